//! Lists where a file depends on the selected features of Lombok, without expanding them.

use super::selection::features;
use crate::base::text::Span;
use crate::handlers;
use crate::java::Environment;
use crate::java::model::{Changes, Field, FieldKind, Kept, ParsedFile};

pub const FIELD_DEFAULTS: &str = "lombok.fieldDefaults";

/// One place where the file depends on Lombok.
pub struct Use {
    /// This reads like `@Getter`, `val` or `import`.
    pub feature: String,
    pub span: Span,
    /// This says whether a template stands behind it, and not Lombok.
    pub is_custom: bool,
}

/// Gives them in order.
pub fn uses(file: &ParsedFile, environment: Environment) -> Vec<Use> {
    let settings = environment.settings;
    let kept = if settings.options.is_selective() {
        features::unselected(&features::sites(file), settings)
    } else {
        Kept::default()
    };
    let mut uses = Vec::new();
    let mut add = |feature: String, span: Span| {
        if !kept.starts.contains(&span.start) {
            uses.push(Use { feature, span, is_custom: false });
        }
    };
    for annotation in &file.annotations {
        if annotation.is_expandable {
            add(["@", annotation.simple_name()].concat(), annotation.span);
        } else {
            add(annotation.span.of(&file.source).split('(').next().unwrap_or("").to_owned(), annotation.span);
        }
    }
    for inferred in file.locals.iter().filter_map(|local| local.inferred_type) {
        add(inferred.word().to_owned(), inferred.span);
    }
    for reference in &file.references {
        add(reference.name.clone(), reference.span);
    }
    if !kept.module_directives {
        file.module_directives.iter().for_each(|&span| add("requires lombok".to_owned(), span));
    }
    if uses.is_empty() {
        uses = silent_uses(file, environment, kept);
    }
    uses.sort_by_key(|found| found.span);
    uses
}

/// Imports and configured field defaults matter only where nothing else shows that the file needs Lombok.
fn silent_uses(file: &ParsedFile, environment: Environment, mut kept: Kept) -> Vec<Use> {
    let found = |feature: &str, span: Span| Use { feature: feature.to_owned(), span, is_custom: false };
    if environment.settings.options.is_selective() {
        features::keep_imports(&mut kept, file, &features::sites(file), environment.settings);
    }
    let removed = file.imports.iter().filter(|import| import.is_removable && !kept.starts.contains(&import.span.start));
    let mut uses: Vec<Use> = removed.map(|import| found("import", import.span)).collect();
    if environment.settings.has_field_defaults() {
        let changes = handlers::run(Changes::new(file, kept), environment).changes;
        let changed = changes.iter().flat_map(|class| class.fields.iter()).filter(|field| has_new_flags(field));
        uses.extend(changed.filter_map(|field| Some(found(FIELD_DEFAULTS, field.site?.name))));
    }
    uses
}

fn has_new_flags(field: &Field) -> bool {
    field.kind == FieldKind::Plain
        && field.modifiers.site.as_ref().is_some_and(|site| site.flags() != field.modifiers.flags)
}
