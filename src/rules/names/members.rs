//! Renames the private members that Lombok gives a `$`, in generated and in written code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::identifiers::{capitalized, fresh_name, is_identifier};
use crate::base::text::Span;
use crate::config::Rule;
use crate::java;
use crate::java::model::{ClassId, Flags, MemberId, Method};
use crate::rules::state::Tidy;

/// Gives the names that a member of Lombok's may get, the best first. The last one may be numbered.
pub fn plain_names(lomboks: &str, is_map_part: bool) -> Vec<String> {
    let fixed = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    if let Some(property) = lomboks.strip_prefix("$default$") {
        return vec![format!("default{}", capitalized(property))];
    }
    match lomboks.rsplit_once('$') {
        Some(("", "lock")) => fixed(&["lock", "methodLock"]),
        Some(("", "LOCK")) => fixed(&["LOCK", "METHOD_LOCK"]),
        Some(("", "hashCodeCache")) => fixed(&["hashCodeCache"]),
        Some(("", "fillValuesFromInstanceIntoBuilder")) => fixed(&["fillOwnValues"]),
        Some((property, "set")) => vec![format!("{property}Set")],
        Some((property, "key")) => vec![format!("{property}Keys")],
        Some((property, "value")) if is_map_part => vec![format!("{property}Values")],
        Some((property, "value")) => vec![property.to_owned(), format!("{property}Value")],
        _ => Vec::new(),
    }
}

pub fn rename(tidy: &mut Tidy) {
    let classes = Vec::from_iter(tidy.context.changes.ids().filter(|&class| !candidates(tidy, class).is_empty()));
    for build in &tidy.blueprints.builds {
        tidy.set_statements(build.method, build.with_choices_in_call.clone());
    }
    // Each class that declares or uses a member has that member's new name here.
    let mut new_names: FxHashMap<ClassId, FxHashMap<String, String>> = FxHashMap::default();
    for class in classes {
        let mut given: FxHashSet<String> = FxHashSet::default();
        for (member, old) in candidates(tidy, class) {
            if stream_has_name(tidy, member) {
                continue;
            }
            let Some(new) = new_name(tidy, member, &old, &given) else { continue };
            let Some(written_uses) = written_uses(tidy, class, &old, &new) else { continue };
            for (span, code) in written_uses {
                tidy.context.changes.replace_reference(span, code.into());
            }
            for user in users(tidy, class, &old) {
                new_names.entry(user).or_default().insert(old.clone(), new.clone());
            }
            given.insert(new);
            tidy.count(Rule::Names);
        }
    }
    for (class, new_names) in &new_names {
        tidy.context.changes.rename_generated(*class, new_names);
    }
}

fn candidates(tidy: &Tidy, class: ClassId) -> Vec<(MemberId, String)> {
    let changes = &tidy.context.changes;
    let mut found = Vec::new();
    for member in changes.members(class).filter(|&member| !changes.omits(member)) {
        let name = match member {
            MemberId::Field(field) => &changes[field].name,
            MemberId::Method(method) => &changes[method].name,
            MemberId::Class(_) => continue,
        };
        let (modifiers, site) = changes.declaration(member);
        if name.contains('$') && site.is_none() && modifiers.flags.contains(Flags::PRIVATE) {
            found.push((member, name.clone()));
        }
    }
    // Lombok passes over a field with a `$` in front, and looks for its own members by their names.
    if !found.is_empty() && changes.outwards(class).take(2).any(|class| changes.keeps_any_in(class)) {
        found.clear();
    }
    found
}

fn stream_has_name(tidy: &mut Tidy, member: MemberId) -> bool {
    match member {
        MemberId::Field(field) => {
            !tidy.context[field].modifiers.flags.intersects(Flags::STATIC | Flags::TRANSIENT)
                && tidy.is_serializable(Rule::Names, field.class) != Some(false)
        }
        MemberId::Method(method) => may_name_serializable_lambda(tidy, method.class, &tidy.context[method]),
        MemberId::Class(_) => true,
    }
}

/// A lambda is named after the method that it stands in.
fn may_name_serializable_lambda(tidy: &Tidy, class: ClassId, method: &Method) -> bool {
    let Some(code) = method.body.as_ref().and_then(|body| body.moved_code()) else { return false };
    let mentions = java::mentions(code.of(&tidy.context.file.source));
    let is_plain = (mentions.is_lambda || mentions.is_method_reference)
        && !tidy.context.hierarchy.may_be_serializable(&method.return_type.name, Some(class));
    mentions.functions > usize::from(is_plain)
}

/// Gives the class, and those whose generated code may use its member of this name.
fn users(tidy: &Tidy, class: ClassId, name: &str) -> Vec<ClassId> {
    let changes = &tidy.context.changes;
    let has_own =
        |other: ClassId| changes[other].fields.position(name).or(changes[other].methods.position(name)).is_some();
    let builders = changes[class].member_classes.iter().copied().filter(|_| name.starts_with("$default$"));
    // The constructor of `@SuperBuilder` reads the fields of its abstract builder.
    let built = changes[class].parent.filter(|_| changes[class].modifiers.is_abstract() && !name.starts_with('$'));
    builders.chain(built).filter(|&other| !has_own(other)).chain([class]).collect()
}

fn new_name(tidy: &Tidy, member: MemberId, old: &str, given: &FxHashSet<String>) -> Option<String> {
    let (context, class) = (&tidy.context, member.class());
    let property = old.strip_suffix("$value");
    let is_map_part = property.is_some_and(|it| context[class].fields.position(&format!("{it}$key")).is_some());
    let is_written = context[class].site.is_some();
    let is_taken = |name: &str| {
        if given.contains(name) || context[class].fields.position(name).is_some() {
            return true;
        }
        // Within its builder a property's name means nothing else, unless the builder inherits it.
        if Some(name) == property {
            return is_written && (context[class].extends.is_some() || !context[class].implements.is_empty());
        }
        let is_method = matches!(member, MemberId::Method(_));
        let has_method = |user: ClassId| context[user].methods.position(name).is_some();
        // Several classes of the JDK have a protected `lock`, which a private one would hide from subclasses.
        let may_hide = name == "lock" && is_written && context.hierarchy.extends_library(class, |_| false);
        is_written_as(tidy, name, is_method)
            || may_hide
            || context.file.imports.iter().any(|import| import.is_static && import.simple_name() == name)
            || context.hierarchy.has_member_in_scope(name)
            || (is_method
                && (users(tidy, class, old).into_iter().any(has_method) || context.hierarchy.inherits_method(name)))
    };
    let names = plain_names(old, is_map_part);
    let name =
        names.iter().find(|name| !is_taken(name)).cloned().or_else(|| Some(fresh_name(names.last()?, is_taken)))?;
    is_identifier(&name).then_some(name)
}

/// Methods and variables have names of their own.
fn is_written_as(tidy: &Tidy, name: &str, is_method: bool) -> bool {
    let written = tidy.written();
    let is_call = |index: usize| written.tokens.is(index + 1, b'(') || written.tokens.previous(index) == ":";
    let is_variable = |index: usize| !written.tokens.is(index + 1, b'(');
    let mut words = written.places(name).iter().copied().filter(|&index| written.tokens.is_word(index));
    words.any(|index| if is_method { is_call(index) } else { is_variable(index) })
}

/// Gives the places where written code names the member, each with its new text, or `None` if one can't follow.
fn written_uses(tidy: &Tidy, class: ClassId, old: &str, new: &str) -> Option<Vec<(Span, String)>> {
    let (changes, written) = (&tidy.context.changes, tidy.written());
    let tokens = &written.tokens;
    let is_in_annotation = |place: Span| changes.file.annotations.iter().any(|it| it.span.contains(place));
    let declares =
        |other: ClassId| changes[other].fields.position(old).or(changes[other].methods.position(old)).is_some();
    let mut uses = Vec::new();
    for &index in written.places(old) {
        let place = tokens.span(index);
        if !tokens.is_word(index) || is_in_annotation(place) {
            return None;
        }
        let owners = Vec::from_iter(changes.ids().filter(|&other| declares(other)));
        let is_qualified = tokens.previous(index) == ".";
        let innermost = owners.iter().rfind(|&&owner| tidy.body_of(owner).contains(place));
        let is_own = !is_qualified || tokens.text(index.wrapping_sub(2)) == "this";
        // A static member may as well be another file's.
        let may_be_foreign = old.starts_with('$') && tokens.text(index.wrapping_sub(2)) != changes[class].name;
        match innermost {
            Some(&owner) if is_own && owner != class => continue,
            Some(_) if is_own => {}
            _ if owners.len() == 1 && is_qualified && !may_be_foreign => {}
            _ => return None,
        }
        let needs_this = !is_qualified && may_be_hidden_at(tidy, class, place, new)?;
        uses.push((place, if needs_this { format!("this.{new}") } else { new.to_owned() }));
    }
    Some(uses)
}

/// Tells whether the written member around `place` has the name too. Gives `None` if `this` may mean another object.
fn may_be_hidden_at(tidy: &Tidy, class: ClassId, place: Span, name: &str) -> Option<bool> {
    let written = tidy.written();
    let &(_, member) = tidy.context[class].site.as_ref()?.members.iter().find(|(_, member)| member.contains(place))?;
    let is_variable =
        |&index: &usize| member.contains(written.tokens.span(index)) && !written.tokens.is(index + 1, b'(');
    if !written.places(name).iter().any(is_variable) {
        return Some(false);
    }
    java::class_bodies(member.of(&tidy.context.file.source)).is_empty().then_some(true)
}
