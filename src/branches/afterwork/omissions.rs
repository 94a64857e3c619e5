//! The generated members and imports that the migrated side lacks, such as a logger that javac showed to be unused.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::identifiers::split_package;
use crate::base::text::{Edit, Span, lines, splice};
use crate::java::{self, MemberPlace, below_top_level};
use crate::pipeline::Migrated;

/// Each has how often the rest of the base names it. A version that names it more often needs it.
pub struct Omissions(BTreeMap<Part, usize>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// This stands for all members of a name in a class.
    Members {
        owner: String,
        name: String,
    },
    Import(String),
}

impl Part {
    fn of(member: &MemberPlace) -> Option<Part> {
        Some(Part::Members { owner: below_top_level(member.owner.as_ref()?).to_owned(), name: member.name.clone() })
    }

    fn name(&self) -> &str {
        match self {
            Part::Members { name, .. } => name,
            Part::Import(path) => split_package(path).1,
        }
    }
}

impl Omissions {
    pub fn between(expanded: &Migrated, migrated: &Migrated) -> Omissions {
        let imports = migrated.file.imports.iter().map(|import| Part::Import(import.path.clone()));
        let present = BTreeSet::from_iter(migrated.members.iter().filter_map(Part::of).chain(imports));
        let mut omitted = generated_parts(expanded);
        omitted.retain(|(part, _)| !present.contains(part));
        let mentions = mentions_outside(&omitted, &expanded.file.source);
        Omissions(omitted.iter().map(|(part, _)| (part.clone(), mentions[part.name()])).collect())
    }

    pub fn apply(&self, file: &Migrated) -> String {
        let (text, mut omitted) = (&file.file.source, generated_parts(file));
        omitted.retain(|(part, _)| self.0.contains_key(part));
        // What has to stay may need others in turn.
        loop {
            let mentions = mentions_outside(&omitted, text);
            let is_unneeded = |(part, _): &&(Part, Span)| mentions[part.name()] <= self.0[part];
            let unneeded = Vec::from_iter(omitted.iter().filter(is_unneeded).cloned());
            if unneeded.len() == omitted.len() {
                break;
            }
            omitted = unneeded;
        }
        // A member that stays keeps its class, and one that goes takes its members with it.
        let is_inside = |span: Span| omitted.iter().any(|(_, other)| *other != span && other.contains(span));
        let mut edits =
            Vec::from_iter(omitted.iter().filter(|it| !is_inside(it.1)).map(|(_, span)| Edit::delete(*span)));
        splice(text, &mut edits).unwrap_or_else(|_| text.clone())
    }
}

/// Gives each with its whole lines, and a member with the blank line above it.
fn generated_parts(file: &Migrated) -> Vec<(Part, Span)> {
    let text = &file.file.source;
    let whole_lines = |start: usize, end: usize| {
        let end = lines::next_if_rest_is_blank(text, end)?;
        lines::is_first_on_line(text, start).then(|| Span::new(lines::start(text, start), end))
    };
    let of_member = |member: &MemberPlace| {
        let mut span = whole_lines(member.doc_start, member.span.end)?;
        if span.start > 0 && lines::follows_blank_line(text, span.start) {
            span.start = lines::start(text, text[..span.start - 1].trim_end_matches('\r').len());
        }
        Some((Part::of(member)?, span))
    };
    let imports = file.added_imports().filter(|import| !import.is_wildcard);
    let imports =
        imports.filter_map(|it| Some((Part::Import(it.path.clone()), whole_lines(it.span.start, it.span.end)?)));
    file.generated().filter_map(of_member).chain(imports).collect()
}

/// Counts the name of each part in the code around those parts.
fn mentions_outside<'a>(parts: &'a [(Part, Span)], text: &str) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::from_iter(parts.iter().map(|(part, _)| (part.name(), 0)));
    for lexeme in java::lexemes(text).unwrap_or_default() {
        if let Some(count) = counts.get_mut(lexeme.of(text))
            && !parts.iter().any(|(_, span)| span.contains(lexeme))
        {
            *count += 1;
        }
    }
    counts
}
