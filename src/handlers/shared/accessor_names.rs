//! What a field's accessors are called, and the other things that `@Accessors` decides.

use super::context::Context;
use crate::base::identifiers::{decapitalized, upper_case};
use crate::java::model::{Annotation, FieldId, Flags};
use crate::lombok::{Lombok, Quirk, keys};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accessor {
    Getter,
    Setter,
    With,
    WithBy,
}

/// `@Accessors` and `lombok.accessors.*` as they hold for one field.
pub struct Accessors {
    /// The field's name without its prefix; `None` if there are prefixes and none fits.
    property: Option<String>,
    is_boolean: bool,
    is_fluent: bool,
    is_bean_spec: bool,
    /// Whether `fluent` is spelled out, with whatever value, or configured. Jackson's annotations are then copied.
    pub mentions_fluent: bool,
    pub chains: bool,
    /// `final`, or nothing.
    pub finality: Flags,
}

impl Accessors {
    pub fn of(context: &Context, id: FieldId) -> Accessors {
        let (field, config) = (&context[id], &context.config);
        let mut annotations = annotations_around(context, id);
        if annotations.len() > 1 && !context.has(Quirk::MergesAccessors) {
            annotations.truncate(1);
        }
        let explicit = |name: &str| annotations.iter().find_map(|annotation| annotation.boolean(name));
        let is_fluent = explicit("fluent").or(config.flag(keys::ACCESSORS_FLUENT)).unwrap_or(false);
        let is_instance = !field.modifiers.is_static();
        let makes_final = explicit("makeFinal").or(config.flag(keys::ACCESSORS_MAKE_FINAL)).unwrap_or(false);
        Accessors {
            property: without_prefix(context, &field.name, &annotations),
            is_boolean: field.ty.primitive() == Some("boolean") && !config.is_set(keys::NO_IS_PREFIX),
            is_fluent,
            is_bean_spec: is_bean_spec(context),
            mentions_fluent: explicit("fluent").is_some() || config.is_set(keys::ACCESSORS_FLUENT),
            chains: is_instance && explicit("chain").or(config.flag(keys::ACCESSORS_CHAIN)).unwrap_or(is_fluent),
            finality: Flags::FINAL.when(is_instance && makes_final),
        }
    }

    pub fn name(&self, accessor: Accessor) -> Option<String> {
        let property = self.property.as_deref()?;
        let (prefix, suffix) = self.affixes(accessor);
        Some(match self.after_is(property) {
            _ if self.is_bare(accessor) => property.to_owned(),
            Some(rest) => [prefix, rest, suffix].concat(),
            None => join(prefix, property, self.is_bean_spec) + suffix,
        })
    }

    /// Every name under which a method counts as this accessor. A boolean has several.
    pub fn accepted_names(&self, accessor: Accessor) -> Vec<String> {
        let property = match &self.property {
            Some(property) if self.is_boolean => property.as_str(),
            _ => return Vec::from_iter(self.name(accessor)),
        };
        let (prefix, suffix) = self.affixes(accessor);
        let mut names = Vec::new();
        for base in [Some(property), self.after_is(property)].into_iter().flatten() {
            if self.is_bare(accessor) {
                names.push(base.to_owned());
                continue;
            }
            names.push(join(prefix, base, self.is_bean_spec) + suffix);
            names.extend((accessor == Accessor::Getter).then(|| join("get", base, self.is_bean_spec)));
        }
        names
    }

    fn is_bare(&self, accessor: Accessor) -> bool {
        self.is_fluent && matches!(accessor, Accessor::Getter | Accessor::Setter)
    }

    fn affixes(&self, accessor: Accessor) -> (&'static str, &'static str) {
        match accessor {
            Accessor::Getter => (if self.is_boolean { "is" } else { "get" }, ""),
            Accessor::Setter => ("set", ""),
            Accessor::With => ("with", ""),
            Accessor::WithBy => ("with", "By"),
        }
    }

    /// `Open` for the boolean `isOpen`, but nothing for `island`.
    fn after_is<'a>(&self, property: &'a str) -> Option<&'a str> {
        property
            .strip_prefix("is")
            .filter(|rest| self.is_boolean && rest.starts_with(|first: char| !first.is_lowercase()))
    }
}

/// The field's `@Accessors`, then those of the classes around it.
fn annotations_around<'a>(context: &'a Context, id: FieldId) -> Vec<&'a Annotation> {
    let classes = context.changes.outwards(id.class).map(|class| &context[class].modifiers);
    let all = std::iter::once(&context[id].modifiers).chain(classes);
    all.filter_map(|modifiers| modifiers.annotation(Lombok::Accessors)).map(AsRef::as_ref).collect()
}

/// The name of a constructor's parameter or a builder's method for the field.
pub fn property_name(context: &Context, id: FieldId) -> String {
    let field = &context[id];
    // Here Lombok looks no further than the nearest annotated class.
    let mut annotations = annotations_around(context, id);
    annotations.truncate(1 + usize::from(field.modifiers.has(Lombok::Accessors)));
    without_prefix(context, &field.name, &annotations).unwrap_or_else(|| field.name.clone())
}

fn without_prefix(context: &Context, name: &str, annotations: &[&Annotation]) -> Option<String> {
    let configured = context.config.list(keys::ACCESSORS_PREFIX);
    let prefixes = match annotations.iter().find_map(|annotation| annotation.strings("prefix")) {
        Some(prefixes) => prefixes,
        None if configured.is_empty() => Vec::new(),
        None => configured.iter().map(String::as_str).collect(),
    };
    if prefixes.is_empty() {
        return Some(name.to_owned());
    }
    prefixes.into_iter().find_map(|prefix| {
        let rest = name.strip_prefix(prefix)?;
        let first = rest.chars().next()?;
        let splits_a_word = prefix.ends_with(char::is_alphabetic) && first.is_lowercase();
        (!splits_a_word).then(|| if prefix.is_empty() { name.to_owned() } else { decapitalized(rest) })
    })
}

fn is_bean_spec(context: &Context) -> bool {
    context.config.text(keys::CAPITALIZATION) == Some("BEANSPEC")
}

/// `prefix` and `name` in camel case, or just `name` for an empty prefix.
pub fn prefixed(context: &Context, prefix: &str, name: &str) -> String {
    join(prefix, name, is_bean_spec(context))
}

pub fn join(prefix: &str, name: &str, is_bean_spec: bool) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) if !(prefix.is_empty() || is_bean_spec && letters.as_str().starts_with(char::is_uppercase)) => {
            let is_acronym = letters.as_str().starts_with(char::is_uppercase) && letters.clone().count() > 1;
            let capital = if is_acronym { upper_case(first) } else { title_case(first) };
            let mut joined = String::with_capacity(prefix.len() + name.len());
            joined.push_str(prefix);
            joined.push(capital);
            joined + letters.as_str()
        }
        _ => [prefix, name].concat(),
    }
}

/// The capital that starts a word. Digraphs have one of their own, and Georgian has none.
fn title_case(letter: char) -> char {
    match letter {
        'ǆ' | 'ǅ' => 'ǅ',
        'ǉ' | 'ǈ' => 'ǈ',
        'ǌ' | 'ǋ' => 'ǋ',
        'ǳ' | 'ǲ' => 'ǲ',
        'ა'..='ჿ' => letter,
        _ => upper_case(letter),
    }
}
