//! The annotations that `lombok.config`, the format or `--generated-annotation` puts on every generated member.

use std::sync::Arc;

use super::versions::Versions;
use crate::config::Settings;
use crate::lombok::{Lombok, Quirk, keys};
use crate::model::{Annotation, Class, Modifiers};

const SUPPRESS_FINDBUGS: &str = "edu.umd.cs.findbugs.annotations.SuppressFBWarnings";

pub fn add_configured(versions: &Versions, modifiers: &mut Modifiers) {
    let Settings { lombok: config, format, options, .. } = versions.settings;
    let mut add = |annotation: Arc<Annotation>| {
        if !modifiers.has_named(annotation.name()) {
            modifiers.annotations.push(annotation);
        }
    };
    if format.suppresses_warnings && config.flag(keys::ADD_SUPPRESS_WARNINGS) != Some(false) {
        add(Annotation::with_arguments("java.lang.SuppressWarnings", "\"all\""));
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

/// Marks a method or class that goes into `parent`. The mark on a generated class covers its members.
pub fn add_chosen(settings: &Settings, parent: &Class, modifiers: &mut Modifiers) {
    let Some(name) = &settings.options.generated_annotation else { return };
    if parent.site.is_none() {
        return;
    }
    let needs_generator = ["javax.annotation.", "jakarta.annotation."].iter().any(|package| name.starts_with(package));
    let mark =
        if needs_generator { Annotation::with_arguments(name, "\"unlombok\"") } else { Annotation::generated(name) };
    modifiers.annotations.push(mark);
}
