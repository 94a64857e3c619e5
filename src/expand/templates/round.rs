//! A round expands the custom annotations of one priority.
//!
//! It leaves every other annotation standing, so that later rounds and Lombok's annotations take what a template wrote
//! for written code.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::config::{CustomAnnotations, EVERY_CLASS, Templates};
use super::data::Describer;
use super::engine::Budget;
use super::file::FileRequest;
use super::origins::Origins;
use super::site::{Outputs, Site, Written};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers;
use crate::base::text::Span;
use crate::handlers::{Context, misuse};
use crate::java::Environment;
use crate::java::model::{Annotation, Changes, Kept, ParsedFile, Target};

/// A file is parsed with all custom annotations, and this tells which of them the run expands.
#[derive(Clone, Copy)]
pub struct Selected<'a> {
    pub custom: &'a CustomAnnotations,
    pub environment: Environment<'a>,
}

pub struct Round<'a> {
    pub selected: Selected<'a>,
    /// A round that only removes imports has none.
    pub priority: Option<i32>,
    pub takes_every_class: bool,
    pub origins: &'a mut Origins,
    pub budget: &'a mut Budget,
}

pub struct Outcome<'a> {
    pub changes: Changes<'a>,
    pub diagnostics: Vec<Diagnostic>,
    pub files: Vec<FileRequest>,
    pub written: Vec<Written>,
}

impl<'a> Selected<'a> {
    fn selects(self, name: &str) -> bool {
        self.environment.settings.options.selects(&[identifiers::split_package(name).1])
    }

    /// `name` is qualified, or `*`.
    pub fn templates(self, name: &str) -> Option<&'a Templates> {
        let templates = self.custom.templates.get(name)?;
        self.selects(name).then_some(templates)
    }

    pub fn written_in(self, file: &ParsedFile) -> impl Iterator<Item = (&Arc<Annotation>, &'a Templates)> {
        file.annotations.iter().filter_map(move |written| Some((written, self.templates(written.name())?)))
    }
}

impl<'a> Round<'a> {
    pub fn run(self, file: &'a ParsedFile) -> Outcome<'a> {
        let source = file.source.as_str();
        let context = Context::new(Changes::new(file, Kept::default()), self.selected.environment);
        let is_due = |templates: &Templates| Some(templates.priority) == self.priority;
        let due: Vec<Arc<Annotation>> = self
            .selected
            .written_in(file)
            .filter(|(_, it)| is_due(it))
            .map(|(written, _)| Arc::clone(written))
            .collect();
        let mut sites = Vec::new();
        context.changes.for_each_target(|target, annotations| {
            if let Target::Class(class) = target
                && let Some(templates) = self.selected.templates(EVERY_CLASS)
                && (is_due(templates) && self.takes_every_class && !file.classes[class].name.is_empty())
            {
                sites.push(Site::of_class(&file.classes, class, source, templates));
            }
            for annotation in annotations.iter().filter(|annotation| annotation.is_expandable) {
                let templates = self.selected.templates(annotation.name()).filter(|templates| is_due(templates));
                sites.extend(templates.and_then(|templates| Site::new(target, annotation, source, templates)));
            }
        });
        let placed: FxHashSet<Span> = sites.iter().map(|site| site.span).collect();
        let mut diagnostics: Vec<Diagnostic> = (due.iter().filter(|annotation| !placed.contains(&annotation.span)))
            .map(|stray| misuse(stray, "can't stand here", "put it on a type, a field, a method or its parameter"))
            .collect();

        let describer = Describer::new(&context, self.origins);
        let mut outputs = Outputs::new(&context, &describer, &self.selected.custom.engines, self.budget);
        // One failure is enough: the same template would fail at its other sites, and might be slow about it.
        let failure = sites.iter().find_map(|site| outputs.add(site).err());
        let mut results = outputs.into_results();
        let mut changes = Changes::new(file, the_rest(file, self.selected, &due, &results.written));
        diagnostics.extend(failure.into_iter().chain(results.apply(&mut changes)));
        self.origins.add(results.generated);
        Outcome { changes, diagnostics, files: results.files, written: results.written }
    }
}

/// Keeps the other annotations, and the imports that they or the `written` code need.
fn the_rest(file: &ParsedFile, selected: Selected, due: &[Arc<Annotation>], written: &[Written]) -> Kept {
    let mut kept = Kept { module_directives: true, ..Kept::default() };
    let mut names: FxHashSet<&str> = written.iter().flat_map(|written| simple_names(&written.text)).collect();
    let expanded: FxHashSet<Span> = due.iter().map(|annotation| annotation.span).collect();
    for other in file.annotations.iter().filter(|other| !expanded.contains(&other.span)) {
        kept.starts.insert(other.span.start);
        names.extend(simple_names(other.span.of(&file.source)));
    }
    names.iter().for_each(|name| kept.identifiers.insert(name));
    for import in file.imports.iter().filter(|import| import.is_removable) {
        if import.is_lombok() || names.contains(import.simple_name()) || !selected.selects(&import.path) {
            kept.starts.insert(import.span.start);
        }
    }
    kept
}

/// Gives the words that follow no dot. One from a comment or a literal only keeps an import for a round longer.
fn simple_names(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(|letter: char| !identifiers::is_word_part(letter) && letter != '.');
    names.filter_map(|name| name.split('.').next()).filter(|word| identifiers::is_identifier(word))
}
