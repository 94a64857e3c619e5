//! A team's own annotations, expanded by the templates in `unlombok.toml`.
//!
//! A round expands those of one priority and leaves every other annotation standing, so that later rounds
//! and Lombok's annotations take what a template wrote for written code.

mod body;
mod data;
mod engine;
mod file;
mod members;
mod origins;
mod site;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::context::misuse;
use super::{Context, Target, for_each_target};
use crate::config::{EVERY_CLASS, OwnAnnotations, Settings, Templates};
use crate::diagnostic::Diagnostic;
use crate::model::{Annotation, Unit, code};
use crate::text::Span;
use data::Describer;
use site::{Outputs, Site};

pub use data::{ClassData, Declaration, MethodData};
pub use engine::{Budget, support};
pub use file::FileRequest;
pub use origins::{Made, Origins, made_by_lombok};
pub use site::{Written, failure};

/// The annotations that a run expands, in a unit that was parsed with all of them.
#[derive(Clone, Copy)]
pub struct Selected<'a> {
    pub own: &'a OwnAnnotations,
    pub settings: &'a Settings,
}

pub struct Round<'a> {
    pub selected: Selected<'a>,
    /// `None` for a round that only takes out imports.
    pub priority: Option<i32>,
    pub takes_every_class: bool,
    pub origins: &'a mut Origins,
    pub budget: &'a mut Budget,
}

pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    pub files: Vec<FileRequest>,
    pub written: Vec<Written>,
}

impl<'a> Selected<'a> {
    fn selects(self, name: &str) -> bool {
        self.settings.options.selects(&[code::split_package(name).1.to_owned()])
    }

    /// `name` is qualified, or `*`.
    pub fn templates(self, name: &str) -> Option<&'a Templates> {
        self.own.templates.get(name).filter(|_| self.selects(name))
    }

    pub fn written_in(self, unit: &Unit) -> impl Iterator<Item = (&Rc<Annotation>, &'a Templates)> {
        unit.lombok_annotations.iter().filter_map(move |written| Some((written, self.templates(written.name())?)))
    }
}

impl Round<'_> {
    /// Leaves the unit with nothing to render but this round's changes.
    pub fn run(self, unit: &mut Unit, source: &str) -> Outcome {
        let is_due = |templates: &Templates| Some(templates.priority) == self.priority;
        let due: Vec<Rc<Annotation>> = self
            .selected
            .written_in(unit)
            .filter(|(_, it)| is_due(it))
            .map(|(written, _)| Rc::clone(written))
            .collect();
        let mut sites = Vec::new();
        for_each_target(unit, |target, annotations| {
            if let Target::Class(class) = target
                && let Some(templates) = self.selected.templates(EVERY_CLASS)
                && (is_due(templates) && self.takes_every_class && !unit[class].name.is_empty())
            {
                sites.push(Site::of_class(unit, class, source, templates));
            }
            for annotation in annotations.iter().filter(|annotation| annotation.is_lombok) {
                let templates = self.selected.templates(annotation.name()).filter(|templates| is_due(templates));
                sites.extend(templates.and_then(|templates| Site::new(target, annotation, source, templates)));
            }
        });
        let placed: FxHashSet<Span> = sites.iter().map(|site| site.span).collect();
        let mut diagnostics: Vec<Diagnostic> = (due.iter().filter(|annotation| !placed.contains(&annotation.span)))
            .map(|stray| misuse(stray, "can't stand here", "put it on a type, a field, a method or its parameter"))
            .collect();

        let context = Context::new(unit, source, self.selected.settings);
        let describer = Describer::new(&context, self.origins);
        let mut outputs = Outputs::new(&context, &describer, &self.selected.own.engine, self.budget);
        // One failure is enough: the same template would fail at its other sites, and might be slow about it.
        let failure = sites.iter().find_map(|site| outputs.add(site).err());
        let mut changes = outputs.into_changes();
        diagnostics.extend(failure.into_iter().chain(changes.apply(unit)));
        self.origins.add(changes.made);
        leave_the_rest(unit, source, self.selected, due, &changes.written);
        Outcome { diagnostics, files: changes.files, written: changes.written }
    }
}

/// Keeps the other annotations, and the imports that they or the `written` code need.
fn leave_the_rest(unit: &mut Unit, source: &str, selected: Selected, due: Vec<Rc<Annotation>>, written: &[Written]) {
    let mut words: FxHashSet<String> = written.iter().flat_map(|written| simple_names(&written.text)).collect();
    let expanded: FxHashSet<Span> = due.iter().map(|annotation| annotation.span).collect();
    let others = std::mem::replace(&mut unit.lombok_annotations, due);
    for other in others.iter().filter(|other| !expanded.contains(&other.span)) {
        words.extend(simple_names(other.span.of(source)));
    }
    words.iter().for_each(|word| unit.words.insert(word));
    for import in unit.imports.iter_mut().filter(|import| !import.stays) {
        import.stays = import.is_lombok() || words.contains(import.simple_name()) || !selected.selects(&import.path);
    }
    unit.dead_links.clear();
    unit.module_directives.clear();
}

/// The words that follow no dot. One from a comment or a literal only keeps an import for a round longer.
fn simple_names(text: &str) -> impl Iterator<Item = String> {
    let names = text.split(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter));
    names.filter_map(|name| name.split('.').next()).filter(|word| code::is_identifier(word)).map(str::to_owned)
}

fn not_java(cause: String) -> String {
    format!("writes what is not Java ({cause})")
}

/// Takes note of the file as it is written.
pub fn origins(unit: &mut Unit, source: &str, settings: &Settings) -> Origins {
    Origins::written(&Context::new(unit, source, settings))
}

/// Every class that has a name.
pub fn describe(unit: &mut Unit, source: &str, settings: &Settings, origins: &Origins) -> Vec<ClassData> {
    let context = Context::new(unit, source, settings);
    let describer = Describer::new(&context, origins);
    let named = context.unit.class_ids().filter(|&id| !context.unit[id].name.is_empty());
    named.map(|id| describer.class(id)).collect()
}
