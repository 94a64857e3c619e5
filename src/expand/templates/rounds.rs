//! Expands a file under a config with custom annotations. Each priority gets a round, and so does Lombok. A round works
//! on the text that the last one left, until nothing is due.

use rustc_hash::FxHashSet;

use super::config::{CustomAnnotations, EVERY_CLASS};
use super::data::{ClassData, Describer};
use super::engine::Budget;
use super::history::History;
use super::new_files::{self, NewFiles};
use super::origins::{Generated, Origins, generated_by_lombok};
use super::round::{Round, Selected};
use super::site::Written;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Edit, Span};
use crate::config::{Format, Settings};
use crate::expand::pass::Pass;
use crate::expand::{Expansion, Use};
use crate::handlers::Context;
use crate::java::Environment;
use crate::java::model::facts::Types;
use crate::java::model::{Changes, Kept, ParsedFile};
use crate::java::{self, ParseOptions};
use crate::render::{self, NewFile, Rewrite};
use crate::rules::LaterPass;

const MAX_ROUNDS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// This is a priority up to 0.
    Early(i32),
    Lombok,
    Late(i32),
    /// This removes the imports that only an expanded annotation's arguments needed.
    Imports,
}

/// This is the state of one file between rounds.
struct Rounds<'a> {
    selected: Selected<'a>,
    budget: &'a mut Budget,
    new_files: &'a mut NewFiles,
    text: String,
    history: History,
    origins: Origins,
    /// It has no rewrite, and its spans point into the text as it was given.
    expansion: Expansion,
}

pub fn expand(source: &str, environment: Environment, custom: &CustomAnnotations) -> Expansion {
    expand_with_origins(source, Selected { custom, environment }).0
}

/// Describes each class that has a name. Lombok's annotations go through the rounds too, which keep their origins.
pub fn outline(source: &str, environment: Environment, custom: &CustomAnnotations) -> (Expansion, Vec<ClassData>) {
    let selected = Selected { custom, environment };
    let (expansion, origins) = expand_with_origins(source, selected);
    let result = expansion.rewrite.as_ref().and_then(|rewrite| parse(&rewrite.text, selected).ok());
    let Some(file) = result.or_else(|| parse(source, selected).ok()) else { return (expansion, Vec::new()) };
    let context = Context::new(Changes::new(&file, Kept::default()), environment);
    let describer = Describer::new(&context, &origins);
    let named = file.classes.ids().filter(|&id| !file.classes[id].name.is_empty());
    (expansion, named.map(|id| describer.class(id)).collect())
}

/// Gives the text that Lombok's first round gets, to which javac's answers have to refer.
pub fn before_lombok(source: &str, environment: Environment, custom: &CustomAnnotations) -> String {
    Rounds::run(source, Selected { custom, environment }, &mut Budget::default(), &mut NewFiles::default()).text
}

fn expand_with_origins(source: &str, selected: Selected) -> (Expansion, Origins) {
    let settings = selected.environment.settings;
    let style = match parse(source, selected) {
        Ok(file) => file.style,
        Err(diagnostic) => return (Expansion::failed(diagnostic), Origins::default()),
    };
    // The file as a whole is laid out once, at the end.
    let format = Format { indent: None, indents_empty_lines: None, has_header: false, ..settings.format.clone() };
    let environment = Environment { settings: &Settings { format, ..settings.clone() }, ..selected.environment };
    let selected = Selected { environment, ..selected };
    let (mut budget, mut requested) = Default::default();
    let Rounds { text, origins, mut expansion, .. } = Rounds::run(source, selected, &mut budget, &mut requested);
    let mut new_files = Vec::new();
    while !expansion.has_failed()
        && let Some((file, template)) = requested.start_next()
    {
        let selected = Selected { environment: untyped(environment), ..selected };
        let rounds = Rounds::run(&file.text, selected, &mut budget, &mut requested);
        let diagnostics = rounds.expansion.diagnostics.into_iter();
        expansion.diagnostics.extend(diagnostics.map(|found| new_files::at_site(found, &file, &template)));
        new_files.push(NewFile { text: rounds.text, ..file });
    }
    expansion.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    if !expansion.has_failed() && (text != source || !new_files.is_empty()) {
        let edits = Vec::from_iter((text != source).then(|| Edit::replace(Span::new(0, source.len()), text.clone())));
        expansion.rewrite = Some(Rewrite { text, edits, new_files }.laid_out(source, &style, &settings.format));
    }
    (expansion, origins)
}

/// Reads every class and block, so that each round has the same ones.
fn parse(text: &str, selected: Selected) -> Result<ParsedFile, Diagnostic> {
    let options =
        ParseOptions { templated: Some(&selected.custom.templated), ..ParseOptions::new(selected.environment) };
    java::parse_all(text, options)
}

/// Runs Lombok's pass, and gives the members that it adds too.
fn lombok_pass(text: &str, environment: Environment) -> (Expansion, Vec<Generated>) {
    match java::parse(text, ParseOptions::new(environment)) {
        Ok(Some(file)) => {
            let pass = Pass::run(&file, environment, LaterPass::Templates);
            let generated = generated_by_lombok(pass.changes());
            (pass.render(), generated)
        }
        Ok(None) => Default::default(),
        Err(diagnostic) => (Expansion::failed(diagnostic), Vec::new()),
    }
}

impl<'a> Rounds<'a> {
    fn run(source: &str, selected: Selected<'a>, budget: &'a mut Budget, new_files: &'a mut NewFiles) -> Rounds<'a> {
        let (history, origins, expansion) = Default::default();
        let mut rounds = Rounds { selected, budget, new_files, text: source.to_owned(), history, origins, expansion };
        let failure = rounds.until_done().err();
        rounds.report(failure);
        rounds
    }

    fn until_done(&mut self) -> Result<(), Diagnostic> {
        let environment = self.selected.environment;
        let mut file = parse(&self.text, self.selected)?;
        self.origins = Origins::written(&Context::new(Changes::new(&file, Kept::default()), environment));
        let mut as_written = Some(lombok_pass(&self.text, environment));
        self.expansion.uses = uses(&file, self.selected, as_written.as_mut().map(|(expansion, _)| expansion));

        let every_class = self.selected.templates(EVERY_CLASS);
        // What these generate has to be there in the end, or a second run would add it.
        let generates = every_class.is_some_and(|templates| templates.members.is_some() || templates.file.is_some());
        let (mut is_lombok_due, mut is_every_class_due) = (true, true);
        for _ in 0..MAX_ROUNDS {
            let written = self.selected.written_in(&file).map(|(_, templates)| templates);
            let due_everywhere = if is_every_class_due { every_class } else { None };
            let priority = written.chain(due_everywhere).map(|it| it.priority).min();
            let custom =
                priority.map(|priority| if priority > 0 { Stage::Late(priority) } else { Stage::Early(priority) });
            let stage =
                custom.into_iter().chain(is_lombok_due.then_some(Stage::Lombok)).min().unwrap_or(Stage::Imports);
            let (rewrite, written) = match stage {
                Stage::Lombok if matches!(environment.types, Types::Wanted) => return Ok(()),
                Stage::Lombok => (self.lombok_round(as_written.take()), Vec::new()),
                _ => self.custom_round(&file, priority, is_every_class_due)?,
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
            file = parse(&self.text, self.selected)?;
        }
        let span = self.selected.written_in(&file).next().map(|(annotation, _)| annotation.span);
        let cause = format!("there is still more to expand after the limit of {MAX_ROUNDS} rounds");
        Err(Diagnostic { span, ..Problem::Limit.in_file(cause, "look for a template that writes its own annotation") })
    }

    /// `as_written` is there for the first such round, and is its result if no other came before it.
    fn lombok_round(&mut self, as_written: Option<(Expansion, Vec<Generated>)>) -> Option<Rewrite> {
        let (Expansion { rewrite, diagnostics, assumptions, tidied, .. }, generated) = match as_written {
            Some(expansion) if self.history.is_empty() => expansion,
            Some(_) => lombok_pass(&self.text, self.selected.environment),
            None => lombok_pass(&self.text, untyped(self.selected.environment)),
        };
        self.expansion.assumptions.add(assumptions);
        self.expansion.tidied.add(&tidied);
        self.origins.add(generated);
        self.report(diagnostics);
        rewrite
    }

    fn custom_round(
        &mut self,
        file: &ParsedFile,
        priority: Option<i32>,
        takes_every_class: bool,
    ) -> Result<(Option<Rewrite>, Vec<Written>), Diagnostic> {
        let (selected, origins, budget) = (self.selected, &mut self.origins, &mut *self.budget);
        let outcome = Round { selected, priority, takes_every_class, origins, budget }.run(file);
        let edits = render::render(&outcome.changes, selected.environment).edits;
        let (diagnostics, files, written) = (outcome.diagnostics, outcome.files, outcome.written);
        self.report(diagnostics);
        if self.expansion.has_failed() {
            return Ok((None, Vec::new()));
        }
        self.new_files.add(files, selected.environment, |site| self.history.source_of(site, &self.text).0)?;
        Ok((Rewrite::of_java(&self.text, edits)?, written))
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
fn untyped(environment: Environment) -> Environment {
    Environment { types: Types::Unknown, ..environment }
}

fn uses(file: &ParsedFile, selected: Selected, lombok: Option<&mut Expansion>) -> Vec<Use> {
    let mut uses = lombok.map(|expansion| std::mem::take(&mut expansion.uses)).unwrap_or_default();
    let custom = selected.written_in(file).map(|(annotation, _)| annotation);
    uses.extend(custom.map(|annotation| Use {
        feature: format!("@{}", annotation.simple_name()),
        span: annotation.span,
        is_custom: true,
    }));
    uses.sort_by_key(|found| found.span);
    uses
}
