//! Puts suppressions on generated members, and nowhere else.

use std::collections::{BTreeMap, BTreeSet};

use super::authorship::Migrated;
use crate::base::identifiers::split_package;
use crate::base::text::{Edit, Span, Style, lines, splice};
use crate::handlers::SUPPRESS_WARNINGS;
use crate::java::model::{ParsedFile, string_literal};
use crate::java::{self, MemberPlace};
use crate::lombok::readers::SUPPRESS_FINDBUGS;

/// If so many members of a generated class need one suppression, the class gets it.
const MIN_FOR_CLASS: usize = 3;
const MAX_WIDTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suppression {
    /// This is a name for `@SuppressWarnings`.
    Warning(String),
    /// This is a name for SpotBugs' `@SuppressFBWarnings`.
    Bug(String),
    /// These comments go above and below the member.
    Comments { off: String, on: String },
}

/// The suppressions of one file, by the keys of its members.
pub type Suppressions = BTreeMap<String, BTreeSet<Suppression>>;

/// Gives the file's text with them.
pub fn add(file: &Migrated, wanted: &Suppressions) -> String {
    let (text, mut edits) = (&file.file.source, Vec::new());
    let wanted = gathered_on_classes(file, wanted);
    let mut has_bug = false;
    for member in file.generated() {
        let (mut warnings, mut bugs, mut comments) = (Vec::new(), Vec::new(), Vec::new());
        for suppression in wanted.get(&member.key).into_iter().flatten() {
            match suppression {
                Suppression::Warning(name) => warnings.push(string_literal(name)),
                Suppression::Bug(name) => bugs.push(string_literal(name)),
                Suppression::Comments { off, on } => comments.push((off, on)),
            }
        }
        let new_line = format!("{}{}", Style::line_end_of(text), lines::indent_at(text, member.span.start));
        for (off, on) in comments {
            edits.push(Edit::insert(member.doc_start, format!("// {off}{new_line}")));
            edits.push(Edit::insert(member.span.end, format!("{new_line}// {on}")));
        }
        has_bug |= !bugs.is_empty() && !member.annotations.iter().any(|it| it.is_named(SUPPRESS_FINDBUGS));
        edits.extend(annotate(member, SUPPRESS_WARNINGS, warnings, text, &new_line));
        edits.extend(annotate(member, SUPPRESS_FINDBUGS, bugs, text, &new_line));
    }
    edits.extend(has_bug.then(|| import(&file.file, SUPPRESS_FINDBUGS)).flatten());
    splice(text, &mut edits).unwrap_or_else(|_| text.clone())
}

/// SpotBugs knows a nested class as a class of its own, and wants the narrowest place.
fn gathered_on_classes(file: &Migrated, wanted: &Suppressions) -> Suppressions {
    let mut gathered = wanted.clone();
    for class in file.generated() {
        let members = Vec::from_iter(file.members.iter().filter(|member| member.owner.as_ref() == Some(&class.key)));
        let all = Vec::from_iter(members.iter().filter_map(|member| wanted.get(&member.key)).flatten());
        for &suppression in all.iter().filter(|it| !matches!(it, Suppression::Bug(_))) {
            let is_on_class = wanted.get(&class.key).is_some_and(|own| own.contains(suppression));
            if is_on_class || all.iter().filter(|other| **other == suppression).count() >= MIN_FOR_CLASS {
                for member in &members {
                    gathered.entry(member.key.clone()).or_default().remove(suppression);
                }
                gathered.entry(class.key.clone()).or_default().insert(suppression.clone());
            }
        }
    }
    gathered
}

/// An annotation can't stand twice, so the names join one that is there.
fn annotate(
    member: &MemberPlace,
    annotation: &str,
    mut names: Vec<String>,
    text: &str,
    new_line: &str,
) -> Option<Edit> {
    let present = member.annotations.iter().find(|it| it.is_named(annotation));
    // One without names, as Lombok writes it for SpotBugs, covers all.
    if names.is_empty() || (annotation == SUPPRESS_FINDBUGS && present.is_some()) {
        return None;
    }
    let literals =
        present.into_iter().flat_map(|it| java::lexeme_texts(it.span.of(text))).filter(|it| it.starts_with('"'));
    let literals = Vec::from_iter(literals.map(str::to_owned));
    names.retain(|name| !literals.contains(name));
    let names = [literals, names].concat();
    let written = |list: String| format!("@{}({list})", split_package(annotation).1);
    let mut code = written(if let [only] = &names[..] { only.clone() } else { format!("{{{}}}", names.join(", ")) });
    if new_line.len() + code.len() > MAX_WIDTH && names.len() > 1 {
        let deeper = format!("{new_line}{}", if new_line.ends_with('\t') { "\t" } else { "    " });
        code = written(format!("{{{deeper}{}{new_line}}}", names.join(&format!(",{deeper}"))));
    }
    Some(match present {
        Some(present) => Edit::replace(present.span, code),
        None => Edit::insert(member.span.start, code + new_line),
    })
}

fn import(file: &ParsedFile, class: &str) -> Option<Edit> {
    let imports = Vec::from_iter(file.imports.iter().filter(|import| !import.is_static));
    if imports.iter().any(|import| import.path == class) {
        return None;
    }
    let (line, line_end) = (format!("import {class};"), Style::line_end_of(&file.source));
    let after = |span: Span, gap: &str| Edit::insert(span.end, format!("{gap}{line}"));
    Some(match (imports.iter().rfind(|import| import.path.as_str() < class), imports.first(), file.package_span) {
        (Some(earlier), ..) => after(earlier.span, line_end),
        (None, Some(first), _) => Edit::insert(first.span.start, format!("{line}{line_end}")),
        (None, None, Some(package)) => after(package, &line_end.repeat(2)),
        (None, None, None) => Edit::insert(
            file.source.len() - file.source.trim_start_matches('\u{feff}').len(),
            line.clone() + &line_end.repeat(2),
        ),
    })
}
