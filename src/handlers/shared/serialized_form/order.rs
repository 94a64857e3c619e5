//! Picks the generated members that have to stand where Lombok puts them: after the written ones, and in its order.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::nest::{Nest, bridges_private_members};
use crate::handlers::shared::context::Context;
use crate::java;
use crate::lombok::Lombok;
use crate::model::{Class, ClassId, FieldKind, Flags, Initializer, MemberId, Method, MethodId, Piece, Statements};
use crate::text::Span;

/// A nested class reaches these through a bridge even in a class that extends nothing.
const PROTECTED_IN_OBJECT: [&str; 2] = ["clone", "finalize"];

/// These annotations of a class make members whose order matters. One that is left to Lombok has its members appended,
/// so none after it can be expanded.
pub struct OrderedAnnotations {
    pub class: ClassId,
    pub origins: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Generated {
    member: MemberId,
    origin: Span,
}

/// Runs after all handlers.
pub fn keep_where_needed(context: &mut Context) -> Vec<OrderedAnnotations> {
    let mut ordered = Vec::new();
    let mut record = |class: ClassId, members: &[Generated]| {
        if members.len() > 1 {
            ordered.push(OrderedAnnotations { class, origins: members.iter().map(|it| it.origin).collect() });
        }
    };
    let mut trailing = Vec::new();
    let bodies = LazyCell::new(|| java::class_bodies(&context.file.source));
    let mut hashes_bridges = FxHashMap::default();
    for (class, generated) in by_written_class(context) {
        let constructors = Vec::from_iter(generated.iter().copied().filter(|it| is_constructor(context, it.member)));
        let last_constructor_matters = constructors.len() > 1 && has_function_in_initializer(context, class);
        if last_constructor_matters {
            record(class, &constructors);
        }
        // Generated classes come last anyway, so most files need no closer look.
        let may_move = |it: &Generated| matches!(it.member, MemberId::Method(id) if moved_code(&context[id]).is_some() || uses_bridge(context, *it));
        if !generated.iter().any(may_move) {
            continue;
        }
        let top_level = context.changes.outwards(class).last().unwrap_or(class);
        let nest = Nest::new(context, top_level, &bodies);
        let bridges_matter = *hashes_bridges.entry(top_level).or_insert_with(|| nest.hashes_bridges());
        let members = in_order(context, &nest, &generated, bridges_matter, last_constructor_matters);
        record(class, &members);
        trailing.push((class, Vec::from_iter(members.iter().map(|it| it.member))));
    }
    drop(bodies);
    for (class, members) in trailing {
        context.changes.place_last(class, members);
    }
    ordered
}

/// Each list is in the order in which Lombok makes the members.
fn by_written_class(context: &Context) -> BTreeMap<ClassId, Vec<Generated>> {
    let mut classes: BTreeMap<ClassId, Vec<Generated>> = BTreeMap::new();
    for &(member, origin) in context.changes.origins() {
        let owner = match member {
            MemberId::Class(id) => context[id].parent,
            MemberId::Method(id) => Some(id.class),
            MemberId::Field(_) => None,
        };
        if let Some(owner) = owner.filter(|&owner| context[owner].site.is_some()) {
            classes.entry(owner).or_default().push(Generated { member, origin });
        }
    }
    classes
}

fn in_order(
    context: &Context,
    nest: &Nest,
    generated: &[Generated],
    bridges_matter: bool,
    last_constructor_matters: bool,
) -> Vec<Generated> {
    let initializer = |it: &Generated| match it.member {
        MemberId::Method(id) => moved_code(&context[id]),
        _ => None,
    };
    let with_classes = Vec::from_iter(generated.iter().filter_map(initializer).filter(|&code| nest.has_class_in(code)));
    let names_matter = with_classes.len() > 1 && with_classes.iter().any(|&code| nest.may_write_class_in(code));

    // The javac of Java 8 leaves the method out of the name of a lambda inside another, and numbers such lambdas.
    let may_nest_lambdas = |code: Span| java::mentions(code.of(&context.file.source)).functions > 1;
    let lambdas_matter = context.settings.release.is_none_or(|release| release == 8)
        && generated.iter().filter_map(initializer).filter(|&code| may_nest_lambdas(code)).count() > 1;

    let mut members = Vec::new();
    let mut has_moved_constructor = false;
    for it in generated {
        let is_constructor = is_constructor(context, it.member);
        let is_ordered = match initializer(it) {
            Some(code) if lambdas_matter && may_nest_lambdas(code) => true,
            Some(code) if nest.has_class_in(code) => names_matter || bridges_matter,
            Some(code) => bridges_matter && may_reach_other_class(context, it.member.class(), code),
            None if is_constructor && has_moved_constructor && last_constructor_matters => true,
            None => bridges_matter && uses_bridge(context, *it),
        };
        if is_ordered {
            members.push(*it);
            has_moved_constructor |= is_constructor;
        }
    }
    members
}

/// Gives the initializer that `@Builder.Default` or a lazy getter has moved into the method.
fn moved_code(method: &Method) -> Option<Span> {
    let Statements::Generated(code) = &method.body.as_ref()?.statements else { return None };
    code.pieces().find_map(|piece| if let Piece::Moved(span) = piece { Some(span) } else { None })
}

/// Tells whether an initializer in `class` may use a private or protected member of another class.
fn may_reach_other_class(context: &Context, class: ClassId, code: Span) -> bool {
    let mentions = java::mentions(code.of(&context.file.source));
    let names_protected = mentions.members.iter().any(|name| PROTECTED_IN_OBJECT.contains(&name.as_str()));
    let has_protected = |outer: ClassId| names_protected || context[outer].extends.is_some();
    if !mentions.members.is_empty() && context.changes.outwards(class).skip(1).any(has_protected) {
        return true;
    }
    // A handler may yet make a member private that has no keyword for its access.
    let may_be_private = |flags: Flags| !flags.intersects(Flags::PUBLIC | Flags::PROTECTED);
    let has_member = |other: &Class, name: &str| {
        let mut fields = other.fields.named(name).filter(|field| field.kind != FieldKind::EnumConstant);
        fields.any(|field| may_be_private(field.modifiers.flags))
            || other.methods.named(name).any(|method| may_be_private(method.modifiers.flags))
            || keeps_annotation(context, other)
    };
    let reaches = |other: &Class| {
        mentions.constructed.contains(&other.name) || mentions.members.iter().any(|name| has_member(other, name))
    };
    let mut others = context.file.classes.ids().filter(|&other| other != class);
    bridges_private_members(context) && others.any(|other| reaches(&context[other]))
}

/// Tells whether code that is all Lombok's may use a private member of another class.
fn uses_bridge(context: &Context, Generated { member, origin }: Generated) -> bool {
    if !bridges_private_members(context) {
        return false;
    }
    let annotations = &context.file.annotations;
    let position = annotations.binary_search_by_key(&origin.start, |annotation| annotation.span.start);
    let maker = position.ok().and_then(|position| annotations[position].lombok);
    let is_of_builder = matches!(maker, Some(Lombok::Builder | Lombok::SuperBuilder));
    let MemberId::Method(id) = member else { return is_of_builder };
    let class = &context[id.class];
    let is_annotated = || class.declared_modifiers().flat_map(|it| &it.annotations).any(|it| it.span == origin);
    match maker {
        // In a written builder class, only member classes can come after the generated methods.
        _ if is_of_builder && !is_annotated() => !class.member_classes.is_empty(),
        Some(Lombok::SuperBuilder) => true,
        _ if context[id].is_constructor() => may_call_private_constructor(context, class),
        _ => is_of_builder && returns_builder_with_private_method(context, id),
    }
}

fn may_call_private_constructor(context: &Context, subclass: &Class) -> bool {
    let Some(superclass) = &subclass.extends else { return false };
    let mut namesakes = context.changes.iter().filter(|class| class.name == superclass.simple_name());
    namesakes.any(|class| class.constructors().any(is_private) || keeps_annotation(context, class))
}

fn returns_builder_with_private_method(context: &Context, id: MethodId) -> bool {
    let builder = context.changes.member_class(id.class, context[id].return_type.simple_name());
    builder.is_some_and(|builder| context[builder].methods.iter().any(is_private))
}

/// Lombok may give such a class private members that the model lacks.
fn keeps_annotation(context: &Context, class: &Class) -> bool {
    let mut annotations = class.declared_modifiers().flat_map(|modifiers| &modifiers.annotations);
    !context.changes.kept.starts.is_empty() && annotations.any(|annotation| context.changes.keeps(annotation.span))
}

/// Looks at the code that runs as part of each constructor.
fn has_function_in_initializer(context: &Context, class: ClassId) -> bool {
    let source = &context.file.source;
    let fields = context[class].fields.iter().filter(|field| !field.modifiers.is_static());
    let values = fields.filter_map(|field| match field.initializer {
        Some(Initializer::Written { span, .. }) => Some(span.of(source)),
        _ => None,
    });
    let members = context[class].site.iter().flat_map(|site| &site.members);
    let blocks = members.map(|(_, span)| span.of(source)).filter(|member| member.starts_with('{'));
    values.chain(blocks).any(|code| java::mentions(code).functions > 0)
}

fn is_constructor(context: &Context, member: MemberId) -> bool {
    matches!(member, MemberId::Method(id) if context[id].is_constructor())
}

fn is_private(method: &Method) -> bool {
    method.modifiers.flags.contains(Flags::PRIVATE)
}
