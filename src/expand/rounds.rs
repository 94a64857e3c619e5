//! Expands a file under a config with a team's own annotations: a round for each priority and one for Lombok,
//! each on the text that the last one left, until nothing is due.

use rustc_hash::FxHashSet;

use super::history::History;
use super::new_files::NewFiles;
use super::{Expansion, Rewrite, Use, expand_lombok, laid_out, rewrite, with_environment};
use crate::config::{EVERY_CLASS, Format, OwnAnnotations, Settings};
use crate::diagnostic::{Diagnostic, Problem};
use crate::handlers::own::{self, Budget, Origins, Round, Selected, Written};
use crate::java::{self, Environment};
use crate::model::Unit;
use crate::model::facts::Types;
use crate::render;
use crate::text::{Edit, Span};

const MAX_ROUNDS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// A priority up to 0.
    Early(i32),
    Lombok,
    Late(i32),
    /// Imports that only an expanded annotation's arguments needed.
    Imports,
}

/// One file on its way through the rounds.
pub struct Rounds<'a> {
    selected: Selected<'a>,
    budget: &'a mut Budget,
    new_files: &'a mut NewFiles,
    pub text: String,
    history: History,
    origins: Origins,
    /// Without a rewrite, and with its spans in the text as it was given.
    pub expansion: Expansion,
}

pub fn expand(source: &str, settings: &Settings, own: &OwnAnnotations) -> Expansion {
    // The file as a whole is laid out once, at the end.
    let format = Format { indent: None, indents_empty_lines: None, has_header: false, ..settings.format.clone() };
    let selected = Selected { own, settings: &Settings { format, ..settings.clone() } };
    let unit = match parse(source, selected) {
        Ok(unit) => unit,
        Err(diagnostic) => return Expansion::failed(diagnostic),
    };
    let (mut budget, mut new_files) = Default::default();
    let Rounds { text, origins, mut expansion, .. } = Rounds::run(source, selected, &mut budget, &mut new_files);
    let new_files = match expansion.has_failed() {
        true => Vec::new(),
        false => new_files.expand(
            Selected { own, settings: &untyped(selected.settings) },
            &mut budget,
            &mut expansion.diagnostics,
        ),
    };
    expansion.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    if !expansion.has_failed() && (text != source || !new_files.is_empty()) {
        let edits = Vec::from_iter((text != source).then(|| Edit::replace(Span::new(0, source.len()), text.clone())));
        expansion.rewrite = Some(laid_out(Rewrite { text, edits, new_files }, source, &unit, settings));
    }
    if settings.outlines {
        let result =
            expansion.rewrite.as_ref().and_then(|it| Some((parse(&it.text, selected).ok()?, it.text.as_str())));
        let (mut unit, text) = result.unwrap_or((unit, source));
        expansion.classes = own::describe(&mut unit, text, settings, &origins);
    }
    expansion
}

/// For a draft: the text that Lombok's first round gets, to which javac's answers have to refer.
pub fn before_lombok(source: &str, settings: &Settings, own: &OwnAnnotations) -> String {
    Rounds::run(source, Selected { own, settings }, &mut Budget::default(), &mut NewFiles::default()).text
}

/// Reads every class and block, so that each round's unit has the same ones.
fn parse(text: &str, selected: Selected) -> Result<Unit, Diagnostic> {
    with_environment(selected.settings, |environment| {
        let own_annotations = Some(&selected.own.meanings);
        java::parse_all(text, &Environment { own_annotations, ..*environment })
    })
}

impl<'a> Rounds<'a> {
    pub fn run(
        source: &str,
        selected: Selected<'a>,
        budget: &'a mut Budget,
        new_files: &'a mut NewFiles,
    ) -> Rounds<'a> {
        let (history, origins, expansion) = Default::default();
        let mut rounds = Rounds { selected, budget, new_files, text: source.to_owned(), history, origins, expansion };
        let failure = rounds.until_done().err();
        rounds.report(failure);
        rounds
    }

    fn until_done(&mut self) -> Result<(), Diagnostic> {
        let Selected { settings, .. } = self.selected;
        let mut unit = parse(&self.text, self.selected)?;
        self.origins = own::origins(&mut unit, &self.text, settings);
        let mut as_written = Some(expand_lombok(&self.text, settings));
        self.expansion.uses = uses(&unit, self.selected, as_written.as_mut());

        let every_class = self.selected.templates(EVERY_CLASS);
        // What these generate has to be there in the end, or a second run would add it.
        let generates = every_class.is_some_and(|templates| templates.members.is_some() || templates.file.is_some());
        let (mut is_lombok_due, mut is_every_class_due) = (true, true);
        for _ in 0..MAX_ROUNDS {
            let written = self.selected.written_in(&unit).map(|(_, templates)| templates);
            let priority = written.chain(every_class.filter(|_| is_every_class_due)).map(|it| it.priority).min();
            let own =
                priority.map(|priority| if priority > 0 { Stage::Late(priority) } else { Stage::Early(priority) });
            let stage = own.into_iter().chain(is_lombok_due.then_some(Stage::Lombok)).min().unwrap_or(Stage::Imports);
            let (rewrite, written) = match stage {
                Stage::Lombok if matches!(settings.types, Types::Wanted) => return Ok(()),
                Stage::Lombok => (self.lombok_round(as_written.take()), Vec::new()),
                _ => self.own_round(&mut unit, priority, is_every_class_due)?,
            };
            is_lombok_due = stage != Stage::Lombok && (is_lombok_due || rewrite.is_some());
            is_every_class_due &= stage == Stage::Lombok || every_class.map(|it| it.priority) != priority;
            is_every_class_due |= generates && rewrite.is_some();
            if let Some(Rewrite { text, edits, .. }) = rewrite {
                self.history.push(std::mem::replace(&mut self.text, text), edits, written);
            }
            if self.expansion.has_failed() || stage == Stage::Imports {
                return Ok(());
            }
            unit = parse(&self.text, self.selected)?;
        }
        let span = self.selected.written_in(&unit).next().map(|(annotation, _)| annotation.span);
        let cause = format!("there is still more to expand after the limit of {MAX_ROUNDS} rounds");
        Err(Diagnostic { span, ..Problem::Limit.in_file(cause, "look for a template that writes its own annotation") })
    }

    /// `as_written` is there for the first such round, and is its result if no other came before it.
    fn lombok_round(&mut self, as_written: Option<Expansion>) -> Option<Rewrite> {
        let Expansion { rewrite, diagnostics, assumptions, made, .. } = match as_written {
            Some(expansion) if self.history.is_empty() => expansion,
            Some(_) => expand_lombok(&self.text, self.selected.settings),
            None => expand_lombok(&self.text, &untyped(self.selected.settings)),
        };
        self.expansion.assumptions.lombok_version |= assumptions.lombok_version;
        self.expansion.assumptions.release |= assumptions.release;
        self.origins.add(made);
        self.report(diagnostics);
        rewrite
    }

    fn own_round(
        &mut self,
        unit: &mut Unit,
        priority: Option<i32>,
        takes_every_class: bool,
    ) -> Result<(Option<Rewrite>, Vec<Written>), Diagnostic> {
        let (selected, origins, budget) = (self.selected, &mut self.origins, &mut *self.budget);
        let outcome = Round { selected, priority, takes_every_class, origins, budget }.run(unit, &self.text);
        self.report(outcome.diagnostics);
        if self.expansion.has_failed() {
            return Ok((None, Vec::new()));
        }
        self.new_files.add(outcome.files, selected.settings, |site| self.history.source_of(site, &self.text).0)?;
        Ok((rewrite(&self.text, render::render(&self.text, unit, selected.settings))?, outcome.written))
    }

    /// A round may say again what an earlier one said.
    fn report(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let known = &mut self.expansion.diagnostics;
        let said: FxHashSet<_> = known.iter().map(|known| (known.span, known.cause.clone())).collect();
        let traced = diagnostics.into_iter().map(|diagnostic| self.history.traced(diagnostic, &self.text));
        known.extend(traced.filter(|new| !said.contains(&(new.span, new.cause.clone()))));
    }
}

/// javac's answers hold for one text only.
fn untyped(settings: &Settings) -> Settings {
    Settings { types: Types::Unknown, ..settings.clone() }
}

fn uses(unit: &Unit, selected: Selected, lombok: Option<&mut Expansion>) -> Vec<Use> {
    let mut uses = lombok.map(|expansion| std::mem::take(&mut expansion.uses)).unwrap_or_default();
    let own = selected.written_in(unit).map(|(annotation, _)| annotation);
    uses.extend(own.map(|annotation| Use {
        feature: format!("@{}", annotation.simple_name()),
        span: annotation.span,
        is_own: true,
    }));
    uses.sort_by_key(|found| found.span);
    uses
}
