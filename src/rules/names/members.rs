//! Renames the private members that Lombok gives a `$`, in generated and in written code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::identifiers::{capitalized, is_identifier};
use crate::base::text::Span;
use crate::handlers;
use crate::handlers::blueprints::{Build, BuildArgument};
use crate::java::model::{ClassId, Code, Flags, MemberId, Method, code, comma_list};
use crate::java::{self, Occurrence, Receiver, Role};
use crate::rules::state::Tidy;

/// Gives the names that a member of Lombok's may get, the best first. The last one may be numbered.
///
/// `$lock` and `$hashCodeCache` get none, since they are part of an object that libraries look into.
fn plain_names(lomboks: &str, is_map_part: bool) -> Vec<String> {
    let fixed = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    if let Some(property) = lomboks.strip_prefix("$default$") {
        return vec![format!("default{}", capitalized(property))];
    }
    match lomboks.rsplit_once('$') {
        Some(("", "LOCK")) => fixed(&["LOCK", "METHOD_LOCK"]),
        Some(("", "fillValuesFromInstanceIntoBuilder")) => fixed(&["fillOwnValues"]),
        Some(("", _)) => Vec::new(),
        Some((property, "set")) => vec![format!("{property}Set")],
        Some((property, "key")) => vec![format!("{property}Keys")],
        Some((property, "value")) if is_map_part => vec![format!("{property}Values")],
        Some((property, "value")) => vec![property.to_owned(), format!("{property}Value")],
        _ => Vec::new(),
    }
}

pub fn rename(tidy: &mut Tidy) {
    let classes = Vec::from_iter(tidy.context.changes.ids().filter(|&class| !candidates(tidy, class).is_empty()));
    for (method, build) in &tidy.blueprints.builds {
        if build.arguments.iter().any(|argument| matches!(argument, BuildArgument::Defaulted { .. })) {
            tidy.context.changes.set_statements(*method, with_choices_in_call(build));
        }
    }
    // Each class that declares or uses a member has that member's new name here.
    let mut new_names: FxHashMap<ClassId, FxHashMap<String, String>> = FxHashMap::default();
    for class in classes {
        let mut given: FxHashSet<String> = FxHashSet::default();
        for (member, old) in candidates(tidy, class) {
            if tidy.may_be_looked_up(class, &old) || stream_has_name(tidy, member) {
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
            tidy.count();
        }
    }
    // Lombok's own code has the old names too.
    handlers::write_bodies(&mut tidy.context, tidy.blueprints);
    for (class, new_names) in &new_names {
        tidy.context.changes.rename_generated(*class, new_names);
    }
}

/// Lombok's local variables for the defaults would hide the renamed fields.
fn with_choices_in_call(Build { collections, call, arguments }: &Build) -> Code {
    let values = arguments.iter().map(|argument| match argument {
        BuildArgument::Plain(value) => value.clone(),
        BuildArgument::Defaulted { field, flag, default, .. } => handlers::choice(flag, field, default),
    });
    code!("{collections}{call}({values});", collections, call, values = comma_list(values))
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
        if site.is_none() && modifiers.is_private() && name.contains('$') && !plain_names(name, false).is_empty() {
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
                && tidy.is_serializable(field.class) != Some(false)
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

/// Gives `None` if what a class inherits is unknown.
fn new_name(tidy: &mut Tidy, member: MemberId, old: &str, given: &FxHashSet<String>) -> Option<String> {
    let fields = &tidy.context[member.class()].fields;
    let is_map_part = old.strip_suffix("$value").is_some_and(|it| fields.position(&format!("{it}$key")).is_some());
    let names = plain_names(old, is_map_part);
    let last = names.last()?.clone();
    for name in names.into_iter().chain((2..).map(|number| format!("{last}{number}"))) {
        if !given.contains(&name)
            && !is_taken_in_file(tidy, member, old, &name)
            && !is_inherited(tidy, member, old, &name)?
        {
            return is_identifier(&name).then_some(name);
        }
    }
    None
}

fn is_taken_in_file(tidy: &Tidy, member: MemberId, old: &str, name: &str) -> bool {
    let (context, class) = (&tidy.context, member.class());
    // `build` has a variable for each map of `@Singular`.
    if [name, &format!("{name}$key")].iter().any(|field| context[class].fields.position(field).is_some()) {
        return true;
    }
    // Within its builder the name of a property's field means nothing else.
    let has_property = |built: ClassId| context[built].fields.named(name).any(|field| !field.modifiers.is_static());
    let is_built = context[class].parent.is_some_and(has_property);
    if is_built && old.strip_suffix("$value") == Some(name) {
        return false;
    }
    let is_method = matches!(member, MemberId::Method(_));
    let has_method = |user: ClassId| context[user].methods.position(name).is_some();
    tidy.written().named(name).any(|it| if is_method { it.names_method() } else { it.may_name_variable() })
        || context.file.imports.iter().any(|import| import.is_static && import.simple_name() == name)
        || (is_method && users(tidy, class, old).into_iter().any(has_method))
}

/// A private member would clash with an inherited one, or hide it from subclasses, or be hidden by it in a builder.
fn is_inherited(tidy: &mut Tidy, member: MemberId, old: &str, name: &str) -> Option<bool> {
    if let MemberId::Field(field) = member {
        return tidy.inherits_field(field.class, name);
    }
    let (index, package) = (tidy.context.environment.index, &tidy.context.file.package);
    let mut is_inherited =
        !tidy.is_draft() && index.may_shadow_default(package, tidy.named_member(member.class(), name));
    for user in users(tidy, member.class(), old) {
        // The builder of `@SuperBuilder` leaves the defaults to the constructor.
        let is_super_builder = tidy.context[user].site.is_none() && tidy.context[user].extends.is_some();
        if user == member.class() || !is_super_builder {
            is_inherited |= tidy.inherits_method(user, name)?;
        }
    }
    Some(is_inherited)
}

/// Gives the places where written code names the member, each with its new text, or `None` if one can't follow.
fn written_uses(tidy: &Tidy, class: ClassId, old: &str, new: &str) -> Option<Vec<(Span, String)>> {
    let changes = &tidy.context.changes;
    let is_in_annotation = |place: Span| changes.file.annotations.iter().any(|it| it.span.contains(place));
    let declares =
        |other: ClassId| changes[other].fields.position(old).or(changes[other].methods.position(old)).is_some();
    let mut uses = Vec::new();
    for Occurrence { span, receiver, role, .. } in tidy.written().named(old) {
        let is_declaration = matches!(role, Role::DeclaresVariable | Role::DeclaresMethod | Role::DeclaresType);
        if is_declaration || is_in_annotation(*span) {
            return None;
        }
        let owners = Vec::from_iter(changes.ids().filter(|&other| declares(other)));
        let innermost = owners.iter().rfind(|&&owner| tidy.body_of(owner).contains(*span));
        let is_own = matches!(receiver, Receiver::None | Receiver::This);
        // A static member may as well be another file's.
        let may_be_foreign = old.starts_with('$') && *receiver != Receiver::Name(changes[class].name.as_str().into());
        match innermost {
            Some(&owner) if is_own && owner != class => continue,
            Some(_) if is_own => {}
            _ if owners.len() == 1 && *receiver != Receiver::None && !may_be_foreign => {}
            _ => return None,
        }
        let needs_this = *receiver == Receiver::None && may_be_hidden_at(tidy, class, *span, new)?;
        uses.push((*span, if needs_this { format!("this.{new}") } else { new.to_owned() }));
    }
    Some(uses)
}

/// Tells whether the written member around `place` has the name too. Gives `None` if that has a class, which may
/// inherit the name, and in which `this` means another object.
fn may_be_hidden_at(tidy: &Tidy, class: ClassId, place: Span, name: &str) -> Option<bool> {
    let &(_, member) = tidy.context[class].site.as_ref()?.members.iter().find(|(_, member)| member.contains(place))?;
    let mut bodies = tidy.context[class].methods.iter().filter_map(|method| Some(method.body_site()?.braces));
    let code = bodies.find(|body| body.contains(place)).unwrap_or(member);
    if java::mentions(code.of(&tidy.context.file.source)).has_class {
        return None;
    }
    Some(tidy.written().named(name).any(|it| member.contains(it.span) && it.may_name_variable()))
}
