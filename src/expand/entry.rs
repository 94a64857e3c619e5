//! One function for each question that a command asks about a file.

use super::expansion::Expansion;
use super::pass::Pass;
use super::selection::features::implied_by_kept;
use super::uses::uses;
use crate::base::diagnostic::{Problem, Severity};
use crate::base::text::{Span, splice};
use crate::config::Settings;
use crate::expand::templates::{self, ClassData, CustomAnnotations};
use crate::handlers;
use crate::java::Environment;
use crate::java::model::facts::Types;
use crate::java::model::{Changes, FileSummary, Kept, ParsedFile};
use crate::java::{self, ParseOptions};
use crate::lombok::Lombok;
use crate::render;
use crate::rules::{self, LaterPass};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Finds the uses of Lombok, and what the templates report. It gives no rewrite, and runs no handler of Lombok's.
pub fn analyze(source: &str, environment: Environment, custom: Option<&CustomAnnotations>) -> Expansion {
    without_mark(source, |source| match concerned(custom, source, environment) {
        // What a template reports may depend on what earlier rounds wrote.
        Some(custom) => Expansion { rewrite: None, ..templates::expand(source, environment, custom) },
        None => with_parsed(source, ParseOptions::new(environment), |file| Expansion {
            uses: uses(file, environment),
            implied: implied_by_kept(file, environment.settings),
            ..Expansion::default()
        }),
    })
}

pub fn expand(source: &str, environment: Environment, custom: Option<&CustomAnnotations>) -> Expansion {
    without_mark(source, |source| match concerned(custom, source, environment) {
        Some(custom) => templates::expand(source, environment, custom),
        None => {
            let renames_calls = environment.records.is_some_and(|records| !records.renames.is_empty());
            let options = ParseOptions::new(environment);
            let options = ParseOptions {
                reads_every_class: options.reads_every_class || renames_calls,
                reads_suppressions: !environment.settings.is_selective() && !environment.settings.format.is_for_tools,
                ..options
            };
            with_parsed(source, options, |file| Pass::run(file, environment, LaterPass::None).render())
        }
    })
}

/// Describes the classes with all that they end up with, or as they are written if the expansion fails.
pub fn outline(
    source: &str,
    environment: Environment,
    custom: Option<&CustomAnnotations>,
) -> (Expansion, Vec<ClassData>) {
    let mut classes = Vec::new();
    let expansion = without_mark(source, |source| {
        let expansion;
        (expansion, classes) = templates::outline(source, environment, custom.unwrap_or(&CustomAnnotations::default()));
        expansion
    });
    (expansion, classes)
}

/// Gives the text for javac: all of Lombok is expanded as far as can be, and markers stand for what needs types.
pub fn draft(source: &str, environment: Environment, custom: Option<&CustomAnnotations>) -> String {
    let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let environment = Environment { types: Types::Wanted, ..environment };
    let before_lombok =
        concerned(custom, source, environment).map(|custom| templates::before_lombok(source, environment, custom));
    let source = before_lombok.as_deref().unwrap_or(source);
    let Ok(Some(file)) = java::parse(source, ParseOptions::new(environment)) else { return source.to_owned() };
    let outcome = handlers::plan(Changes::new(&file, Kept::default()), environment);
    let changes = rules::run(outcome, environment, LaterPass::None).0.changes;
    splice(source, &mut render::render(&changes, environment).edits).unwrap_or_else(|_| source.to_owned())
}

/// Gives what other files see of this one, with the members that Lombok adds. Gives `None` for a syntax error.
pub fn summarize(source: &str, settings: &Settings, custom: Option<&CustomAnnotations>) -> Option<FileSummary> {
    let file = java::parse_declarations(source, settings)?;
    let outcome = handlers::plan(Changes::new(&file, Kept::default()), Environment::alone(settings));
    let mut summary = FileSummary::exported(&file, &outcome.changes);
    let has_unlisted_members = file.annotations.iter().any(|annotation| annotation.is(Lombok::Delegate))
        || outcome
            .diagnostics
            .iter()
            .any(|it| it.problem != Problem::NeedsTypes && it.problem.severity() > Severity::Warning)
        || custom.is_some_and(|custom| custom.may_concern(source));
    summary.types.iter_mut().for_each(|it| it.has_unlisted_members = has_unlisted_members);
    Some(summary)
}

/// Templates work in rounds, after which a line is no longer where it was.
fn concerned<'a>(
    custom: Option<&'a CustomAnnotations>,
    source: &str,
    environment: Environment,
) -> Option<&'a CustomAnnotations> {
    custom.filter(|custom| environment.settings.lines.is_none() && custom.may_concern(source))
}

fn with_parsed(source: &str, options: ParseOptions, work: impl FnOnce(&ParsedFile) -> Expansion) -> Expansion {
    match java::parse(source, options) {
        Ok(Some(file)) => work(&file),
        Ok(None) => Expansion::default(),
        Err(diagnostic) => Expansion::failed(diagnostic),
    }
}

/// Does the work on the text after a byte order mark, and then puts the mark back.
fn without_mark(source: &str, work: impl FnOnce(&str) -> Expansion) -> Expansion {
    let Some(rest) = source.strip_prefix(BYTE_ORDER_MARK) else { return work(source) };
    let mut expansion = work(rest);
    let used = expansion.uses.iter_mut().map(|found| &mut found.span);
    let reported = expansion.diagnostics.iter_mut().filter_map(|diagnostic| diagnostic.span.as_mut());
    let edited = expansion.rewrite.iter_mut().flat_map(|rewrite| {
        rewrite.text.insert(0, BYTE_ORDER_MARK);
        let sites = rewrite.new_files.iter_mut().map(|file| &mut file.site);
        rewrite.edits.iter_mut().map(|edit| &mut edit.span).chain(sites)
    });
    let shift = BYTE_ORDER_MARK.len_utf8();
    used.chain(reported).chain(edited).for_each(|span| *span = Span::new(span.start + shift, span.end + shift));
    expansion
}
