//! Takes Lombok's imports out and puts new ones in order among the others.

use super::renderer::Renderer;
use crate::model::Import;
use crate::text::{Edit, Span, lines};

fn root_package(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

fn is_jdk(path: &str) -> bool {
    matches!(root_package(path), "java" | "javax")
}

impl Renderer<'_> {
    pub fn imports(&mut self) {
        let (file, changes) = (self.file, self.changes);
        let mut new_imports = std::mem::take(&mut self.type_names.new_imports);
        new_imports.sort();
        let staying: Vec<&Import> =
            file.imports.iter().filter(|import| changes.import_stays(import) && !import.is_static).collect();
        let mut removed: Vec<Span> =
            file.imports.iter().filter(|import| !changes.import_stays(import)).map(|import| import.span).collect();
        let lombok_place = file
            .imports
            .iter()
            .find(|import| !changes.import_stays(import) && !import.is_static)
            .map(|import| import.span);
        let is_one_list = self.has_one_sorted_list();
        let mut homeless = Vec::new();
        for path in &new_imports {
            let statement = self.inline(&format!("import {path};").into(), 0);
            match neighbours(path, &staying, lombok_place.is_some(), is_one_list) {
                (Some(before), _) => self.line_after(before.span, &statement),
                (None, Some(after)) => self.line_before(after.span.start, &statement),
                (None, None) => homeless.push(statement),
            }
        }
        if !homeless.is_empty() {
            let place = lombok_place.filter(|place| place.select(&file.comments).is_empty());
            removed.retain(|&span| Some(span) != place);
            self.first_imports(&homeless, place);
        }
        removed
            .into_iter()
            .chain(changes.module_directives().iter().copied())
            .for_each(|span| self.remove_but_comments(span));
    }

    /// Tells whether the JDK's imports stand in alphabetical order among the others, as in Google's style.
    fn has_one_sorted_list(&self) -> bool {
        let imports: Vec<&Import> = self.file.imports.iter().filter(|import| !import.is_static).collect();
        let follows = |pair: &[&Import]| {
            let gap = Span::new(pair[0].span.end, pair[1].span.start);
            pair[0].path <= pair[1].path && lines::within(self.source, gap).count() <= 2
        };
        imports.windows(2).all(follows) && imports.iter().any(|import| is_jdk(&import.path))
    }

    fn line_after(&mut self, line: Span, statement: &str) {
        let indent = lines::indent_at(self.source, line.start);
        let text = format!("{}{indent}{statement}", self.file.style.line_end);
        self.edits.push(Edit::insert(self.after_trailing_comments(line.end), text));
    }

    fn line_before(&mut self, start: usize, statement: &str) {
        let text = format!("{statement}{}{}", self.file.style.line_end, lines::indent_at(self.source, start));
        self.edits.push(Edit::insert(start, text));
    }

    /// Starts a group of imports, in the `place` of one of Lombok's if there is one.
    fn first_imports(&mut self, statements: &[String], place: Option<Span>) {
        let (file, line_end) = (self.file, self.file.style.line_end);
        let group = statements.join(line_end);
        let last_staying =
            file.imports.iter().rfind(|import| self.changes.import_stays(import)).map(|import| import.span);
        match (place, last_staying.or(file.package_span)) {
            (Some(place), _) => self.edits.push(Edit::replace(place, group)),
            (None, Some(line)) => {
                let end = self.after_trailing_comments(line.end);
                self.edits.push(Edit::insert(end, format!("{line_end}{line_end}{group}")));
            }
            (None, None) => {
                // A compact source file may have gained a member at its very start.
                let start = self.start_with_comments(file.first_token);
                self.edits.prepend(start, &format!("{group}{line_end}{line_end}"));
            }
        }
    }

    /// Gives the start of the line of code at `start`, or of the comments right above it.
    pub fn start_with_comments(&self, mut start: usize) -> usize {
        for comment in Span::new(0, start).select(&self.file.comments).iter().rev() {
            let gap = Span::new(comment.end, start);
            let is_apart = lines::within(self.source, gap).count() > 2 && !comment.of(self.source).starts_with("/**");
            if is_apart || !gap.of(self.source).trim().is_empty() {
                break;
            }
            start = comment.start;
        }
        lines::skip_blanks_back(self.source, start)
    }
}

/// Gives the imports that a new one goes after or, failing that, before. Those of its own root package come first.
/// A library stays out of a list of the JDK's imports if Lombok's leave a place for it.
fn neighbours<'a>(
    path: &str,
    imports: &[&'a Import],
    has_place: bool,
    is_one_list: bool,
) -> (Option<&'a Import>, Option<&'a Import>) {
    let groups: [&dyn Fn(&Import) -> bool; 3] = [
        &|import| is_one_list || root_package(&import.path) == root_package(path),
        &|import| is_jdk(&import.path) == is_jdk(path),
        &|_| is_jdk(path) || !has_place,
    ];
    let Some(belongs) = groups.into_iter().find(|belongs| imports.iter().any(|import| belongs(import))) else {
        return (None, None);
    };
    let mut group = imports.iter().copied().filter(|import| belongs(import));
    (group.clone().rfind(|import| import.path.as_str() < path), group.next())
}
