//! The annotations that `lombok.config`, the format or an option puts on every generated member.

use std::sync::Arc;

use super::versions::Versions;
use crate::config::Settings;
use crate::java::model::{Annotation, Changes, Class, Modifiers, Piece, string_literal, string_values};
use crate::java::{Hierarchy, comments_and_quotes};
use crate::lombok::readers::SUPPRESS_FINDBUGS;
use crate::lombok::{Lombok, Quirk, keys};

pub const SUPPRESS_WARNINGS: &str = "java.lang.SuppressWarnings";

pub fn add_configured(versions: &Versions, modifiers: &mut Modifiers) {
    let Settings { lombok: config, format, options, .. } = versions.settings;
    let mut add = |annotation: Arc<Annotation>| {
        if !modifiers.has_named(annotation.name()) {
            modifiers.annotations.push(annotation);
        }
    };
    if format.suppresses_warnings && config.flag(keys::ADD_SUPPRESS_WARNINGS) != Some(false) {
        add(Annotation::with_arguments(SUPPRESS_WARNINGS, "\"all\""));
    }
    if config.is_set(keys::SUPPRESS_FINDBUGS) {
        add(Annotation::with_arguments(SUPPRESS_FINDBUGS, "justification = \"generated code\""));
    }
    // A mark of the user's own choice takes the place of the rest.
    if !format.marks_generated || options.generated_annotation.is_some() {
        return;
    }
    if config.flag(keys::ADD_JAVAX_GENERATED).unwrap_or(config.is_set(keys::ADD_GENERATED)) {
        add(Annotation::with_arguments("javax.annotation.Generated", "\"lombok\""));
    }
    if config.is_set(keys::ADD_JAKARTA_GENERATED) {
        add(Annotation::with_arguments("jakarta.annotation.Generated", "\"lombok\""));
    }
    if has_lomboks_mark(versions) {
        add(Annotation::generated(Lombok::Generated.name()));
    }
}

/// Tells whether Lombok puts `@lombok.Generated` on its members.
pub fn has_lomboks_mark(versions: &Versions) -> bool {
    versions
        .settings
        .lombok
        .flag(keys::ADD_LOMBOK_GENERATED)
        .unwrap_or_else(|| versions.has(Quirk::MarksGeneratedByDefault))
}

pub fn is_marked_by_lombok(settings: &Settings) -> bool {
    has_lomboks_mark(&Versions::new(settings))
}

/// Error Prone passed over Lombok's members for their `"all"`, and NullAway for their mark. `parent` gets the member.
pub fn suppress_checkers(settings: &Settings, parent: &Class, modifiers: &mut Modifiers) {
    let has_all =
        settings.processors.has_error_prone && settings.lombok.flag(keys::ADD_SUPPRESS_WARNINGS) != Some(false);
    let wanted = [has_all.then_some("all"), settings.processors.has_null_away.then_some("NullAway")];
    // What a generated class has covers its members.
    if wanted == [None, None] || parent.site.is_none() {
        return;
    }
    let position = modifiers.annotations.iter().position(|annotation| annotation.is_named(SUPPRESS_WARNINGS));
    let mut names: Vec<String> = Vec::new();
    if let Some(position) = position {
        // Lombok adds none beside one that `onMethod` has brought.
        if modifiers.annotations[position].is_written() {
            return;
        }
        let pieces = modifiers.annotations[position].code.pieces();
        let text =
            String::from_iter(pieces.filter_map(|piece| {
                if let Piece::Text(text) | Piece::Verbatim(text) = piece { Some(text) } else { None }
            }));
        names.extend(comments_and_quotes(&text).iter().map(|literal| literal.of(&text).to_owned()));
        modifiers.annotations.remove(position);
    }
    let literals = wanted.into_iter().flatten().map(string_literal).filter(|literal| !names.contains(literal));
    let list = [names.clone(), literals.collect()].concat();
    let value = if let [only] = &list[..] { only.clone() } else { format!("{{{}}}", list.join(", ")) };
    modifiers.annotations.push(Annotation::with_arguments(SUPPRESS_WARNINGS, value));
}

/// Marks a member that goes into `parent`, if the mark may stand on such a `target`, such as `METHOD`.
pub fn add_chosen(settings: &Settings, hierarchy: &Hierarchy, parent: &Class, target: &str, modifiers: &mut Modifiers) {
    let is_in_generated_class = parent.site.is_none();
    if let Some(mark) = chosen_mark(settings) {
        let targets = hierarchy.annotation_targets(mark.name()).unwrap_or_default();
        // The mark on a generated class covers its members.
        if targets.allows(target) && !(is_in_generated_class && targets.allows("TYPE")) {
            modifiers.annotations.push(mark);
        }
    }
    if is_in_generated_class || target == "FIELD" {
        return;
    }
    if let Some(names) = settings.options.suppress_warnings.as_deref().and_then(string_values)
        && !modifiers.has_named(SUPPRESS_WARNINGS)
    {
        modifiers.annotations.push(Annotation::with_arguments(SUPPRESS_WARNINGS, names));
    }
}

/// A written `@lombok.Generated` keeps code out of coverage, as the chosen mark is to do.
pub fn replace_written(settings: &Settings, changes: &mut Changes) {
    let Some(mark) = chosen_mark(settings) else { return };
    let mut replaced = Vec::new();
    changes.for_each_target(|_, annotations| {
        if !annotations.iter().any(|annotation| annotation.is_named(mark.name())) {
            replaced.extend(annotations.iter().filter(|it| it.is(Lombok::Generated) && changes.expands(it)).cloned());
        }
    });
    // The fields of `int a, b;` share their annotations.
    replaced.dedup_by_key(|annotation| annotation.span);
    for written in &replaced {
        changes.substitute_annotation(written, &mark, false);
    }
}

fn chosen_mark(settings: &Settings) -> Option<Arc<Annotation>> {
    let name = settings.options.generated_annotation.as_ref()?;
    let needs_generator = ["javax.annotation.", "jakarta.annotation."].iter().any(|package| name.starts_with(package));
    Some(if needs_generator { Annotation::with_arguments(name, "\"unlombok\"") } else { Annotation::generated(name) })
}
