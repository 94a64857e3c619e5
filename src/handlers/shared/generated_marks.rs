//! The annotations that `lombok.config`, the format or an option puts on every generated member.

use std::sync::Arc;

use super::versions::Versions;
use crate::config::Settings;
use crate::java::Hierarchy;
use crate::java::model::{Annotation, Changes, Class, Modifiers, string_values};
use crate::lombok::{Lombok, Quirk, keys};

const SUPPRESS_WARNINGS: &str = "java.lang.SuppressWarnings";
const SUPPRESS_FINDBUGS: &str = "edu.umd.cs.findbugs.annotations.SuppressFBWarnings";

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
    if config.flag(keys::ADD_LOMBOK_GENERATED).unwrap_or_else(|| versions.has(Quirk::MarksGeneratedByDefault)) {
        add(Annotation::generated(Lombok::Generated.name()));
    }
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
