//! The pure core: source and settings in, new source and diagnostics out.

mod features;
mod history;
mod new_files;
mod rounds;
mod selection;

use crate::config::{EVERY_CLASS, OwnAnnotations, Settings};
use crate::diagnostic::{Diagnostic, Severity};
use crate::handlers::own::{self, ClassData, Made};
use crate::handlers::{self, Assumptions};
use crate::java::{self, Environment};
use crate::model::facts::Types;
use crate::model::{Field, FieldKind, Unit};
use crate::render;
use crate::text::{Edit, Span, lines, splice};

use features::Kept;

pub use features::unknown_feature;

const BYTE_ORDER_MARK: char = '\u{feff}';
pub const FIELD_DEFAULTS: &str = "lombok.fieldDefaults";

#[derive(Default)]
pub struct Expansion {
    /// In order. They are known even where the file can't be rewritten, as long as it parses.
    pub uses: Vec<Use>,
    /// `None` if there is nothing to change, or if a diagnostic is more than a warning.
    pub rewrite: Option<Rewrite>,
    pub diagnostics: Vec<Diagnostic>,
    pub assumptions: Assumptions,
    /// Whether the result rests on facts about types.
    pub has_asked_javac: bool,
    /// The classes with all that they end up with, if the settings ask for an outline.
    pub classes: Vec<ClassData>,
    /// What Lombok's annotations added, for a later round to know.
    pub made: Vec<Made>,
}

/// One place where the file depends on Lombok.
pub struct Use {
    /// Such as `@Getter`, `val` or `import`.
    pub feature: String,
    pub span: Span,
    /// Whether a template of the team's stands behind it, and not Lombok.
    pub is_own: bool,
}

pub struct Rewrite {
    pub text: String,
    /// The edits that lead to it, in order.
    pub edits: Vec<Edit>,
    pub new_files: Vec<NewFile>,
}

/// A file that goes into the folder of its source.
#[derive(Clone)]
pub struct NewFile {
    pub name: String,
    pub text: String,
    /// The annotation that asks for it.
    pub site: Span,
}

impl Rewrite {
    /// `None` for no edits.
    pub fn of(source: &str, mut edits: Vec<Edit>) -> Result<Option<Rewrite>, Diagnostic> {
        if edits.is_empty() {
            return Ok(None);
        }
        let text =
            splice(source, &mut edits).map_err(|span| Diagnostic::internal(Some(span), "two changes overlap here"))?;
        Ok(Some(Rewrite { text, edits, new_files: Vec::new() }))
    }
}

impl Expansion {
    pub fn failed(diagnostic: Diagnostic) -> Expansion {
        Expansion { diagnostics: vec![diagnostic], ..Expansion::default() }
    }

    /// Whether a diagnostic rules out a rewrite.
    pub fn has_failed(&self) -> bool {
        self.severity() > Some(Severity::Warning)
    }

    pub fn severity(&self) -> Option<Severity> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.problem.severity()).max()
    }
}

pub fn expand(source: &str, settings: &Settings) -> Expansion {
    let Some(rest) = source.strip_prefix(BYTE_ORDER_MARK) else { return expand_unmarked(source, settings) };
    let mut expansion = expand_unmarked(rest, settings);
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

/// The text for javac: all of Lombok is expanded as far as can be, and markers stand for what needs types.
pub fn draft(source: &str, settings: &Settings) -> String {
    let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let settings = &Settings { types: Types::Wanted, ..settings.clone() };
    let own = settings.own_annotations.as_deref().filter(|own| may_concern(own, source));
    let before_lombok = own.map(|own| rounds::before_lombok(source, settings, own));
    let source = before_lombok.as_deref().unwrap_or(source);
    let unit = parse(source, settings).ok().flatten();
    let drafted = unit.and_then(|mut unit| {
        handlers::run(&mut unit, source, settings);
        splice(source, &mut render::render(source, &unit, settings)).ok()
    });
    drafted.unwrap_or_else(|| source.to_owned())
}

/// A quick test that never misses a file with one of the team's own annotations, or with a class for `*`.
pub fn may_concern(own: &OwnAnnotations, source: &str) -> bool {
    own.templates.contains_key(EVERY_CLASS) || java::may_mention(source, own.words())
}

fn expand_unmarked(source: &str, settings: &Settings) -> Expansion {
    match settings.own_annotations.as_deref() {
        Some(own) if settings.outlines || may_concern(own, source) => rounds::expand(source, settings, own),
        None if settings.outlines => rounds::expand(source, settings, &OwnAnnotations::default()),
        _ => expand_lombok(source, settings),
    }
}

/// Lombok's annotations and their aliases, in one pass.
fn expand_lombok(source: &str, settings: &Settings) -> Expansion {
    match settings.options.is_selective() {
        true => selection::expand(source, settings),
        false => expand_keeping(source, settings, &Kept::default()),
    }
}

fn with_environment<T>(settings: &Settings, read: impl FnOnce(&Environment) -> T) -> T {
    read(&Environment {
        lombok_annotation: &|name| handlers::current_name(name, settings.version()),
        own_annotations: settings.own_annotations.as_ref().map(|own| &own.aliases),
        siblings: &settings.siblings,
        var_is_keyword: settings.release.is_none_or(|release| release >= 10),
        reads_every_class: settings.has_field_defaults(),
    })
}

fn parse(source: &str, settings: &Settings) -> Result<Option<Unit>, Diagnostic> {
    with_environment(settings, |environment| java::parse(source, environment))
}

fn expand_keeping(source: &str, settings: &Settings, kept: &Kept) -> Expansion {
    let mut unit = match parse(source, settings) {
        Ok(Some(unit)) => unit,
        Ok(None) => return Expansion::default(),
        Err(diagnostic) => return Expansion::failed(diagnostic),
    };
    kept.apply(&mut unit, source, settings);
    let (diagnostics, assumptions) = handlers::run(&mut unit, source, settings);
    let mut expansion = Expansion { uses: uses(&unit, source), diagnostics, assumptions, ..Expansion::default() };
    if settings.outlines || settings.own_annotations.is_some() {
        expansion.made = own::made_by_lombok(&unit, source);
    }
    if expansion.has_failed() {
        return expansion;
    }
    match rewrite(source, render::render(source, &unit, settings)) {
        Ok(rewrite) => expansion.rewrite = rewrite.map(|rewrite| laid_out(rewrite, source, &unit, settings)),
        Err(diagnostic) => expansion.diagnostics.push(diagnostic),
    }
    expansion
}

fn rewrite(source: &str, edits: Vec<Edit>) -> Result<Option<Rewrite>, Diagnostic> {
    let rewrite = Rewrite::of(source, edits)?;
    // A block that we didn't need to read may have been broken before.
    if cfg!(debug_assertions)
        && let Some(Rewrite { text, .. }) = &rewrite
        && let Err(error) = java::check_syntax(text)
        && java::check_syntax(source).is_ok()
    {
        let line = error.span.map(|span| &text[lines::start(text, span.start)..span.end]);
        return Err(Diagnostic::internal(None, format!("the result is not valid Java: {} {line:?}", error.cause)));
    }
    Ok(rewrite)
}

fn laid_out(rewrite: Rewrite, source: &str, unit: &Unit, settings: &Settings) -> Rewrite {
    match render::lay_out(&rewrite.text, &unit.style, &settings.format) {
        Some(text) => Rewrite { edits: vec![Edit::replace(Span::new(0, source.len()), text.clone())], text, ..rewrite },
        None => rewrite,
    }
}

fn uses(unit: &Unit, source: &str) -> Vec<Use> {
    let found = |feature: &str, span: Span| Use { feature: feature.to_owned(), span, is_own: false };
    let annotations =
        unit.lombok_annotations.iter().filter(|annotation| !annotation.is_kept.get()).map(
            |annotation| match annotation.is_lombok {
                true => found(&format!("@{}", annotation.simple_name()), annotation.span),
                false => found(annotation.span.of(source).split('(').next().unwrap_or(""), annotation.span),
            },
        );
    let inferred = unit.locals.iter().filter_map(|local| local.inferred_type);
    let mut uses: Vec<Use> = annotations
        .chain(inferred.map(|inferred| found(inferred.word(), inferred.span)))
        .chain(unit.references.iter().map(|reference| found(&reference.name, reference.span)))
        .chain(unit.module_directives.iter().map(|&span| found("requires lombok", span)))
        .collect();
    // These two matter only where nothing else shows that the file needs Lombok.
    if uses.is_empty() {
        uses.extend(unit.imports.iter().filter(|import| !import.stays).map(|import| found("import", import.span)));
        let changed = unit.classes.iter().flat_map(|class| class.fields.iter()).filter(|field| has_new_flags(field));
        uses.extend(changed.filter_map(|field| Some(found(FIELD_DEFAULTS, field.site?.name))));
    }
    uses.sort_by_key(|found| found.span);
    uses
}

fn has_new_flags(field: &Field) -> bool {
    field.kind == FieldKind::Plain
        && field.modifiers.site.as_ref().is_some_and(|site| site.flags() != field.modifiers.flags)
}
