//! Tells the members and the lines that a person wrote from those that the migration has added.

use std::collections::HashSet;

use serde::Serialize;

use crate::base::text::{Span, align, lines};
use crate::java::model::{Import, ParsedFile};
use crate::java::{self, MemberPlace};
use crate::migration::Change;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Author {
    Person,
    Unlombok,
}

/// A Java file as the migration leaves it.
pub struct Migrated<'a> {
    original: &'a str,
    pub file: ParsedFile,
    pub members: Vec<MemberPlace>,
    written: HashSet<String>,
    written_imports: HashSet<String>,
}

impl<'a> Migrated<'a> {
    /// Gives `None` for a file that is no Java.
    pub fn of(change: &'a Change) -> Option<Migrated<'a>> {
        let original = if matches!(change, Change::Create { .. }) { "" } else { &change.file().text };
        Migrated::between(original, change.text())
    }

    pub fn between(original: &'a str, result: &str) -> Option<Migrated<'a>> {
        let (before, file) = (java::parse_alone(original)?, java::parse_alone(result)?);
        let written = java::member_places(&before).into_iter().map(|member| member.key).collect();
        let written_imports = before.imports.iter().map(|import| import.path.clone()).collect();
        Some(Migrated { original, members: java::member_places(&file), file, written, written_imports })
    }

    pub fn generated(&self) -> impl Iterator<Item = &MemberPlace> {
        self.members.iter().filter(|member| !self.written.contains(&member.key))
    }

    pub fn added_imports(&self) -> impl Iterator<Item = &Import> {
        self.file.imports.iter().filter(|import| !self.written_imports.contains(&import.path))
    }

    /// Gives the innermost one. Lines count from 1.
    pub fn generated_at(&self, line: usize) -> Option<&MemberPlace> {
        let line = self.line(line)?;
        let around = self.generated().filter(|member| member.doc_start <= line.end && line.start < member.span.end);
        around.min_by_key(|member| member.span.range().len())
    }

    pub fn line_of(&self, member: &MemberPlace) -> usize {
        lines::Positions::new(&self.file.source).at(member.span.start).0
    }

    /// A line is a person's if the original has all of its words, however a formatter has laid them out.
    pub fn author_of(&self, line: usize) -> Author {
        if self.generated_at(line).is_some() {
            return Author::Unlombok;
        }
        let (text, Some(line)) = (&self.file.source, self.line(line)) else { return Author::Person };
        let generated = Vec::from_iter(self.generated().map(|member| member.doc_start..member.span.end));
        let mut lexemes = java::lexemes(text).unwrap_or_default();
        lexemes.retain(|span| !span.of(text).starts_with("/*") && !generated.iter().any(|it| it.contains(&span.start)));
        let places =
            align(&java::lexeme_texts(self.original), &Vec::from_iter(lexemes.iter().map(|span| span.of(text))));
        let is_new = |(span, place): (&Span, Option<usize>)| place.is_none() && line.contains(*span);
        if lexemes.iter().zip(places).any(is_new) { Author::Unlombok } else { Author::Person }
    }

    fn line(&self, number: usize) -> Option<Span> {
        let text = &self.file.source;
        lines::within(text, Span::new(0, text.len())).nth(number.checked_sub(1)?)
    }
}
