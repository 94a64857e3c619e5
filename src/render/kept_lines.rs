//! The edits that `--keep-lines` makes in its own way. Only the file's last brace may leave its line.

use super::members::Member;
use super::one_line::on_one_line;
use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::{Block, Class, ClassSite, Code, Initializer, Piece, Wrapper};

/// This holds the place of written code while the method around it is printed. It is no character of any source.
const PLACEHOLDER: &str = "\0";

impl Renderer<'_> {
    /// Gives each edit as many line ends as it replaces.
    pub fn into_edits_on_kept_lines(self) -> Vec<Edit> {
        let (source, free_from) = (self.source, self.end_of_written_code());
        let mut edits = self.edits.into_vec();
        for Edit { span, text } in edits.iter_mut().filter(|edit| edit.span.start < free_from) {
            if text.contains(lines::LINE_ENDS) {
                *text = on_one_line(text);
                if source[..span.start].ends_with(char::is_whitespace) {
                    *text = text.trim_start().to_owned();
                }
                if source[span.end..].starts_with(char::is_whitespace) {
                    text.truncate(text.trim_end().len());
                }
            }
            let replaced = span.of(source);
            if let Some(last) = replaced.rfind(lines::LINE_ENDS) {
                // A lone CR before an LF would make one line end of two.
                let ends = lines::within(source, *span).zip(lines::within(source, *span).skip(1));
                let ends = ends.map(|(line, next)| &source[line.end..next.start]);
                text.extend(ends.map(|end| if end == "\r" && source.contains('\n') { "\r " } else { end }));
                *text += lines::indent_at(&replaced[last + 1..], 0);
            }
        }
        edits
    }

    /// Nothing but the last brace follows this offset, so new lines there shift nothing.
    fn end_of_written_code(&self) -> usize {
        let sites = self.changes.iter().filter_map(|class| class.site.as_ref());
        // A compact source file ends with its last class, and its own members go after that.
        let Some(last) = sites.max_by_key(|site| (site.body.end, !site.has_braces)) else { return usize::MAX };
        let mut end = self.source[..last.body.end - usize::from(last.has_braces)].trim_ascii_end().len();
        let mut next = last.body.end;
        for comment in Span::new(next, self.source.len()).select(&self.file.comments) {
            if self.source[next..comment.start].trim_ascii().is_empty() {
                next = comment.end;
            }
        }
        if !self.source[next..].trim_ascii().is_empty() {
            end = usize::MAX;
        }
        end
    }

    /// Gives the place for a class's generated methods and classes.
    pub fn end_of_members(&self, site: &ClassSite) -> usize {
        let closing_brace = site.body.end - usize::from(site.has_braces);
        let free_from = self.end_of_written_code();
        if site.body.start < free_from { free_from.min(closing_brace) } else { closing_brace }
    }

    pub fn block_on_its_lines(
        &mut self,
        block: Block,
        prologue: Option<&Code>,
        replacement: Option<&Code>,
        wrappers: &[Wrapper],
    ) {
        let line = |renderer: &mut Self, parts: Vec<&Code>| {
            let mut printer = renderer.printer("");
            parts.into_iter().for_each(|code| printer.statements(code));
            on_one_line(&printer.text)
        };
        let opening = line(self, wrappers.iter().rev().map(|it| &it.open).chain(prologue).chain(replacement).collect());
        let closing = line(self, wrappers.iter().map(|it| &it.close).collect());
        if replacement.is_some() {
            self.edits.take(self.source, block.span);
            self.edits.push(Edit::delete(block.span));
        }
        self.edits.prepend(block.span.start, &opening);
        if !closing.is_empty() {
            self.edits.push(Edit::insert(block.span.end, closing + "\n"));
        }
    }

    /// Prints a method around the initializer that it takes from a field, and tells whether this member is such a one.
    pub fn wraps_initializer(&mut self, class: &Class, site: &ClassSite, member: Member) -> bool {
        let Member::Method(id, method) = member else { return false };
        let Some(value) = method.body.as_ref().and_then(|body| body.moved_code()) else { return false };
        let Some(&(_, declaration)) = site.members.iter().find(|(_, span)| span.contains(value)) else { return false };
        let declared = class.fields.iter().filter(|it| it.site.is_some_and(|it| declaration.contains(it.name)));
        // No method can stand between two variables of one declaration.
        let Some((field, field_site)) = declared.last().and_then(|field| Some((field, field.site?))) else {
            return false;
        };
        let Some(sign) = field_site.equals_sign.filter(|_| field_site.initializer == Some(value)) else { return false };
        let equals_sign =
            Span::new(lines::skip_blanks_back(self.source, sign.start), lines::skip_blanks(self.source, sign.end));
        let mut method = method.clone();
        for code in method.body.iter_mut().flat_map(|body| body.generated_code_mut()) {
            let held = code
                .pieces()
                .map(|piece| if let Piece::Moved(_) = piece { Piece::Verbatim(PLACEHOLDER) } else { piece });
            *code = held.collect();
        }
        let mut printer = self.printer(lines::indent_at(self.source, declaration.start));
        printer.members(class, &[Member::Method(id, &method)]);
        let printed = printer.text;
        let Some((before, after)) = printed.rsplit_once(&format!("{PLACEHOLDER};")) else { return false };

        let before = on_one_line(before);
        match &field.initializer {
            Some(Initializer::Generated(own)) => {
                let own = self.inline(own, value.start);
                self.edits.prepend(value.start, &format!("{own};{before}"));
            }
            _ => self.edits.push(Edit::replace(equals_sign, format!(";{before}"))),
        }
        self.edits.push(Edit::insert(declaration.end, on_one_line(after)));
        self.initializers_in_place.push(value);
        true
    }

    /// Puts all new imports on one line.
    pub fn imports_on_one_line(&mut self, statements: &[String], replaced: Option<Span>) {
        let last_of_header = self.file.imports.iter().rfind(|it| self.changes.import_stays(it)).map(|it| it.span);
        match (replaced, last_of_header.or(self.file.package_span)) {
            (Some(place), _) => self.edits.push(Edit::replace(place, statements.join(" "))),
            (None, Some(last)) => self.edits.insert_ahead(last.end, &format!(" {}", statements.join(" "))),
            (None, None) => {
                self.edits.prepend(self.start_with_comments(self.file.first_token), &(statements.join(" ") + " "))
            }
        }
    }
}
