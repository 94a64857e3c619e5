//! The features that `--only` and `--keep` name, and what it takes to keep some of them in a file.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::{Diagnostic, Problem, suggestion};
use crate::base::identifiers::words;
use crate::base::text::Span;
use crate::config::{Options, Settings};
use crate::java;
use crate::java::model::{Annotation, ClassId, Import, Kept, Modifiers, ParsedFile};
use crate::lombok::Lombok;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature<'a> {
    Annotation(Lombok),
    Val,
    Var,
    /// This is anything else of Lombok's, which has no plain Java.
    Other(&'a str),
}

/// One use of a feature.
pub struct Site<'a> {
    pub span: Span,
    pub feature: Feature<'a>,
    /// It is a part of this feature, as `@Singular` is of `@Builder`. Either of the two selects it.
    pub owner: Feature<'a>,
    pub class: Option<ClassId>,
    /// A parameter's null check doesn't go with those of the class's fields.
    pub is_parameter_check: bool,
    /// This says whether it can be kept or expanded whatever becomes of the others.
    pub is_independent: bool,
}

impl<'a> Feature<'a> {
    fn all() -> impl Iterator<Item = Feature<'a>> {
        Lombok::ALL.iter().copied().map(Feature::Annotation).chain([Feature::Val, Feature::Var])
    }

    pub fn name(self) -> &'a str {
        match self {
            Feature::Annotation(lombok) => lombok.simple_name(),
            Feature::Val => "val",
            Feature::Var => "var",
            Feature::Other(name) => name,
        }
    }

    /// Gives it as it is written in Java.
    pub fn label(self) -> String {
        let name = self.name();
        if name.starts_with(char::is_uppercase) { format!("`@{name}`") } else { format!("`{name}`") }
    }
}

impl<'a> Site<'a> {
    fn outside_declarations(span: Span, feature: Feature<'a>, is_independent: bool) -> Site<'a> {
        Site { span, feature, owner: feature, class: None, is_parameter_check: false, is_independent }
    }

    pub fn is_selected(&self, settings: &Settings) -> bool {
        settings.options.selects(&[self.feature.name(), self.owner.name()])
    }
}

/// Reports the first name in `only` or `keep` that is neither Lombok's nor among the `custom` ones.
pub fn unknown_feature<'a>(options: &Options, custom: impl Iterator<Item = &'a str>) -> Option<Diagnostic> {
    let known: Vec<&str> = custom.chain(Feature::all().map(Feature::name)).collect();
    let unknown = options.features().find(|feature| !known.iter().any(|name| name.eq_ignore_ascii_case(feature)))?;
    let remedy = suggestion(unknown, known).unwrap_or_else(|| "name an annotation such as Getter, or val".to_owned());
    Some(Problem::Config.in_file(format!("`{unknown}` is no feature to select"), remedy))
}

/// Pairs each feature of `--only` with the annotation that stands for it here, as `@Data` does for `@Getter`.
pub fn implied_by_kept(file: &ParsedFile, Settings { options, .. }: &Settings) -> BTreeSet<(Lombok, Lombok)> {
    let selects = |annotation: &Lombok| options.selects(&[annotation.simple_name()]);
    let mut pairs = BTreeSet::new();
    if options.only.is_some() {
        for whole in file.annotations.iter().filter_map(|annotation| annotation.lombok).filter(|it| !selects(it)) {
            pairs.extend(whole.definition().implies.iter().copied().filter(selects).map(|part| (part, whole)));
        }
    }
    pairs
}

pub fn sites(file: &ParsedFile) -> Vec<Site<'_>> {
    let mut places: FxHashMap<Span, (ClassId, bool)> = FxHashMap::default();
    for id in file.classes.ids() {
        let mut add = |modifiers: &Modifiers, is_parameter: bool| {
            for annotation in
                modifiers.annotations.iter().filter(|annotation| !annotation.is_foreign || annotation.is_expandable)
            {
                places.insert(annotation.span, (id, is_parameter && annotation.is(Lombok::NonNull)));
            }
        };
        file.classes[id].declared_modifiers().for_each(|modifiers| add(modifiers, false));
        let parameters = file.classes[id].methods.iter().flat_map(|method| &method.parameters);
        parameters.for_each(|parameter| add(&parameter.modifiers, true));
    }
    let mut sites = Vec::new();
    for outer in &file.annotations {
        let (class, is_parameter_check) = places.get(&outer.span).copied().unzip();
        for annotation in [outer].into_iter().chain(outer.nested().into_iter().filter(|inner| inner.is_expandable)) {
            let site = of_annotation(annotation, class.map(|class| &file.classes[class].modifiers));
            sites.push(Site { class, is_parameter_check: is_parameter_check == Some(true), ..site });
        }
    }
    for inferred in file.locals.iter().filter_map(|local| local.inferred_type) {
        let feature = if inferred.is_val { Feature::Val } else { Feature::Var };
        sites.push(Site::outside_declarations(inferred.span, feature, true));
    }
    for reference in &file.references {
        let is_sneaky = reference.is_sneaky_throw();
        let feature =
            if is_sneaky { Feature::Annotation(Lombok::SneakyThrows) } else { Feature::Other(&reference.name) };
        sites.push(Site::outside_declarations(reference.span, feature, !is_sneaky));
    }
    sites
}

fn of_annotation<'a>(annotation: &'a Annotation, class: Option<&Modifiers>) -> Site<'a> {
    let Some(lombok) = annotation.lombok else {
        return Site::outside_declarations(
            annotation.span,
            Feature::Other(annotation.simple_name()),
            annotation.is_expandable,
        );
    };
    let wholes = lombok.definition().part_of;
    let on_class = wholes.iter().find_map(|&whole| class?.covering(whole)?.lombok);
    let owner = Feature::Annotation(on_class.or(wholes.first().copied()).unwrap_or(lombok));
    let site =
        Site::outside_declarations(annotation.span, Feature::Annotation(lombok), lombok.definition().is_independent);
    Site { owner, ..site }
}

/// Gives what the options leave to Lombok, as yet without its imports.
pub fn unselected(sites: &[Site], settings: &Settings) -> Kept {
    Kept {
        starts: sites.iter().filter(|site| !site.is_selected(settings)).map(|site| site.span.start).collect(),
        field_defaults: settings.lines.is_some() || !settings.options.selects(&[Lombok::FieldDefaults.simple_name()]),
        module_directives: true,
        ..Kept::default()
    }
}

/// Keeps the imports that the kept sites need, and the unused ones of features that are not selected.
pub fn keep_imports(kept: &mut Kept, file: &ParsedFile, sites: &[Site], settings: &Settings) {
    let (mut kept_words, mut all_words) = (FxHashSet::default(), FxHashSet::default());
    for site in sites {
        let site_words = || words(site.span.of(&file.source)).filter(|word| !word.is_empty());
        all_words.extend(site_words());
        if kept.starts.contains(&site.span.start) {
            kept_words.extend(site_words());
            kept.identifiers.insert(site_words().next().unwrap_or(""));
        }
    }
    let is_imported_singly = |word: &str| file.imports.iter().any(|it| !it.is_wildcard && it.simple_name() == word);
    let brings = |import: &Import, word: &str| {
        let annotation = Lombok::named(&[&import.path, ".", word].concat());
        let is_member = java::is_wildcard_member(&import.path, word)
            || (import.path == "lombok" && matches!(word, "val" | "var"))
            || annotation.is_some_and(|it| it.definition().versions.contains(settings.version()));
        is_member && !is_imported_singly(word)
    };
    for import in file.imports.iter().filter(|import| import.is_removable) {
        let is_needed_by = |words: &FxHashSet<&str>| {
            if import.is_wildcard {
                words.iter().any(|word| brings(import, word))
            } else {
                words.contains(import.simple_name())
            }
        };
        if is_needed_by(&kept_words)
            || (!is_needed_by(&all_words)
                && (settings.lines.is_some() || !settings.options.selects(&[import.simple_name()])))
        {
            kept.starts.insert(import.span.start);
        }
    }
}
