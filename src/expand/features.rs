//! The features that `--only` and `--keep` name, and what it takes to keep some of them in a file.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::{Options, Settings};
use crate::diagnostic::{Diagnostic, Problem, suggestion};
use crate::model::{Annotation, Class, ClassId, Import, Unit, code};
use crate::text::Span;
use crate::{handlers, java};

/// One use of a feature.
pub struct Site {
    pub span: Span,
    /// What it can be selected by. The last is the feature that it belongs to, such as `Builder` for `Singular`.
    pub names: Vec<String>,
    /// Where it stands, and whether that is on a parameter. The sites of one feature in one place go together.
    pub place: Option<(ClassId, bool)>,
    /// Whether it can be kept or expanded whatever becomes of the others.
    pub is_independent: bool,
}

/// The sites that are left to Lombok, by their start.
#[derive(Clone, Default)]
pub struct Kept {
    pub sites: FxHashSet<usize>,
    pub field_defaults: bool,
    /// Whether Lombok stays in the module, so that its directive and unused imports of unselected features stay too.
    pub is_partial: bool,
}

impl Site {
    pub fn feature(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    /// As written in Java.
    pub fn label(&self) -> String {
        let name = self.names.first().map_or("", String::as_str);
        if name.starts_with(char::is_uppercase) { format!("`@{name}`") } else { format!("`{name}`") }
    }
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    handlers::annotation_names().map(|name| code::split_package(name).1).chain(["val", "var"])
}

/// Reports the first name in `only` or `keep` that is neither Lombok's nor among the team's `own`.
pub fn unknown_feature<'a>(options: &Options, own: impl Iterator<Item = &'a str>) -> Option<Diagnostic> {
    let mut known: Vec<&str> = own.collect();
    known.extend(built_in_names().map(|name| -> &str { name }));
    let unknown = options.features().find(|feature| !known.iter().any(|name| name.eq_ignore_ascii_case(feature)))?;
    let remedy = suggestion(unknown, known).unwrap_or_else(|| "name an annotation such as Getter, or val".to_owned());
    Some(Problem::Config.in_file(format!("`{unknown}` is no feature to select"), remedy))
}

pub fn sites(unit: &Unit) -> Vec<Site> {
    let mut places: FxHashMap<Span, (ClassId, bool)> = FxHashMap::default();
    for id in unit.class_ids() {
        let class = &unit[id];
        let parameters =
            class.methods.iter().flat_map(|method| &method.parameters).map(|parameter| (&parameter.modifiers, true));
        for (modifiers, is_parameter) in
            class.declared_modifiers().map(|modifiers| (modifiers, false)).chain(parameters)
        {
            let is_checked_alone = |annotation: &Annotation| is_parameter && annotation.is("lombok.NonNull");
            places.extend(
                modifiers.annotations.iter().map(|annotation| (annotation.span, (id, is_checked_alone(annotation)))),
            );
        }
    }
    let mut sites = Vec::new();
    for outer in &unit.lombok_annotations {
        let place = places.get(&outer.span).copied();
        for annotation in [outer].into_iter().chain(outer.nested().into_iter().filter(|inner| inner.is_lombok)) {
            let name = annotation.simple_name();
            let owner = owner(name, place.map(|(class, _)| &unit[class]));
            let is_independent = matches!(name, "Delegate" | "ExtensionMethod")
                || (name == owner
                    && annotation.name().starts_with("lombok.")
                    && !built_in_names().any(|known| known == name));
            sites.push(Site {
                span: annotation.span,
                names: vec![name.to_owned(), owner.to_owned()],
                place,
                is_independent,
            });
        }
    }
    let other = |span: Span, name: &str, is_independent: bool| Site {
        span,
        names: vec![name.to_owned()],
        place: None,
        is_independent,
    };
    let inferred = unit.locals.iter().filter_map(|local| local.inferred_type);
    sites.extend(inferred.map(|inferred| other(inferred.span, inferred.word(), true)));
    sites.extend(unit.references.iter().map(|reference| match reference.name.as_str() {
        "lombok.Lombok.sneakyThrow" => other(reference.span, "SneakyThrows", false),
        name => other(reference.span, name, true),
    }));
    sites
}

/// The annotation that reads this one.
fn owner<'a>(name: &'a str, class: Option<&Class>) -> &'a str {
    let is_on_class = |feature: &&str| {
        class.is_some_and(|class| {
            class
                .modifiers
                .annotations
                .iter()
                .any(|annotation| annotation.is_lombok && annotation.simple_name() == *feature)
        })
    };
    let outer = name.split('.').next().unwrap_or(name);
    let candidates = match name {
        "Singular" | "Builder.Default" | "Builder.ObtainVia" => {
            return Some("SuperBuilder").filter(is_on_class).unwrap_or("Builder");
        }
        _ if outer != name && matches!(outer, "ToString" | "EqualsAndHashCode") => [outer, "Data", "Value"],
        _ => return outer,
    };
    candidates.into_iter().find(is_on_class).unwrap_or(outer)
}

impl Kept {
    /// Marks what is kept, so that handlers and the renderer leave it alone.
    pub fn apply(&self, unit: &mut Unit, source: &str, settings: &Settings) {
        if !self.is_partial {
            return;
        }
        let (mut kept_words, mut all_words) = (FxHashSet::default(), FxHashSet::default());
        for site in sites(unit) {
            let words = || code::words(site.span.of(source));
            all_words.extend(words());
            kept_words.extend(words().filter(|_| self.sites.contains(&site.span.start)));
        }
        let is_kept = |span: Span| self.sites.contains(&span.start);
        for outer in &unit.lombok_annotations {
            outer
                .nested()
                .into_iter()
                .chain([outer])
                .for_each(|annotation| annotation.is_kept.set(is_kept(annotation.span)));
        }
        unit.locals
            .iter_mut()
            .for_each(|local| local.inferred_type = local.inferred_type.filter(|inferred| !is_kept(inferred.span)));
        unit.references.retain(|reference| !is_kept(reference.span));
        unit.module_directives.clear();
        unit.expands_field_defaults = !self.field_defaults;

        let imported_singly: FxHashSet<String> = unit
            .imports
            .iter()
            .filter(|import| !import.is_wildcard)
            .map(|import| import.simple_name().to_owned())
            .collect();
        let brings = |import: &Import, word: &str| {
            let is_member = java::is_wildcard_member(&import.path, word)
                || (import.path == "lombok" && matches!(word, "val" | "var"));
            !imported_singly.contains(word)
                && (is_member
                    || handlers::current_name(&format!("{}.{word}", import.path), settings.version()).is_some())
        };
        for import in unit.imports.iter_mut().filter(|import| !import.stays) {
            let name = import.simple_name();
            let (is_needed, was_needed) = match import.is_wildcard {
                true => (
                    kept_words.iter().any(|word| brings(import, word)),
                    all_words.iter().any(|word| brings(import, word)),
                ),
                false => (kept_words.contains(name), all_words.contains(name)),
            };
            import.stays = is_needed || (!was_needed && !settings.options.selects(&[name.to_owned()]));
        }
        let imports = &unit.imports;
        unit.dead_links.retain(|link| {
            imports.iter().any(|import| !import.stays && (import.is_wildcard || import.simple_name() == link.name))
        });
    }
}
