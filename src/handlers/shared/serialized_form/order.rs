//! Picks the generated members that have to stand where Lombok puts them: after the written ones, and in its order.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::nest::{Nest, WrittenClass, bridges_private_members, written_classes};
use super::private_members::PrivateMembers;
use crate::base::text::Span;
use crate::handlers::shared::context::Context;
use crate::java::model::{Body, ClassId, Flags, MemberId, MethodId};
use crate::java::{self, Mentions};
use crate::lombok::Lombok;

/// A nested class reaches these through a bridge even in a class that extends nothing.
const PROTECTED_IN_OBJECT: [&str; 2] = ["clone", "finalize"];

/// These annotations of a class make members whose order matters. Lombok appends the members of one that is kept, so
/// none after it can be expanded.
pub struct OrderedAnnotations {
    pub class: ClassId,
    pub origins: Vec<Span>,
}

/// A generated method or class.
#[derive(Clone, Copy)]
struct Generated {
    member: MemberId,
    origin: Span,
    is_constructor: bool,
    /// `@Builder.Default` or a lazy getter has moved this code into the method.
    initializer: Option<Span>,
}

/// Most files need neither of the lookups.
struct Analysis<'a> {
    context: &'a Context<'a>,
    written_classes: OnceCell<Vec<WrittenClass>>,
    private_members: OnceCell<PrivateMembers<'a>>,
    /// This holds for each top-level type that has been looked at.
    hashes_bridges: FxHashMap<ClassId, bool>,
}

/// Runs after all handlers.
pub fn keep_where_needed(context: &mut Context) -> Vec<OrderedAnnotations> {
    let (written_classes, private_members, hashes_bridges) = Default::default();
    let mut analysis = Analysis { context, written_classes, private_members, hashes_bridges };
    let (mut ordered, mut last_members) = (Vec::new(), Vec::new());
    for (class, generated) in by_written_class(context) {
        let annotations = |members: &[Generated]| OrderedAnnotations {
            class,
            origins: members.iter().map(|member| member.origin).collect(),
        };
        let constructors = Vec::from_iter(generated.iter().copied().filter(|member| member.is_constructor));
        let last_constructor_matters = constructors.len() > 1 && analysis.has_function_in_initializer(class);
        if last_constructor_matters {
            ordered.push(annotations(&constructors));
        }
        let members = analysis.members_to_order(class, &generated, last_constructor_matters);
        if !members.is_empty() {
            ordered.push(annotations(&members));
            last_members.push((class, Vec::from_iter(members.iter().map(|it| it.member))));
        }
    }
    for (class, members) in last_members {
        context.changes.place_last(class, members);
    }
    ordered
}

/// Each list is in the order in which Lombok makes the members.
fn by_written_class(context: &Context) -> BTreeMap<ClassId, Vec<Generated>> {
    let mut classes: BTreeMap<ClassId, Vec<Generated>> = BTreeMap::new();
    for &(member, origin) in context.changes.origins() {
        let (owner, is_constructor, initializer) = match member {
            MemberId::Class(id) => (context[id].parent, false, None),
            MemberId::Method(id) => {
                (Some(id.class), context[id].is_constructor(), context[id].body.as_deref().and_then(Body::moved_code))
            }
            MemberId::Field(_) => continue,
        };
        if let Some(owner) = owner.filter(|&owner| context[owner].site.is_some()) {
            classes.entry(owner).or_default().push(Generated { member, origin, is_constructor, initializer });
        }
    }
    classes
}

impl Analysis<'_> {
    fn members_to_order(
        &mut self,
        class: ClassId,
        generated: &[Generated],
        last_constructor_matters: bool,
    ) -> Vec<Generated> {
        let context = self.context;
        // Generated classes come last anyway.
        let mut methods = generated.iter().filter(|it| matches!(it.member, MemberId::Method(_)));
        if !methods.any(|method| method.initializer.is_some() || self.may_use_bridge(method)) {
            return Vec::new();
        }
        let top_level = context.changes.outwards(class).last().unwrap_or(class);
        let nest = Nest::new(context, top_level, self.written_classes.get_or_init(|| written_classes(context.file)));
        let bridges_matter = *self.hashes_bridges.entry(top_level).or_insert_with(|| nest.hashes_bridges());

        let initializers = || generated.iter().filter_map(|it| it.initializer);
        let names_matter = initializers().filter(|&code| nest.has_class_in(code)).count() > 1
            && initializers().any(|code| nest.may_write_class_in(code));
        // The javac of Java 8 leaves the method out of the name of a lambda inside another, and numbers such lambdas.
        let may_nest_lambdas = |code: Span| self.mentions(code).functions > 1;
        let lambdas_matter = context.settings.release.is_none_or(|release| release == 8)
            && initializers().filter(|&code| may_nest_lambdas(code)).count() > 1;

        let mut members = Vec::new();
        let mut has_moved_constructor = false;
        for member in generated {
            let is_ordered = match member.initializer {
                Some(code) if lambdas_matter && may_nest_lambdas(code) => true,
                Some(code) if nest.has_class_in(code) => names_matter || bridges_matter,
                Some(code) => bridges_matter && self.may_reach_other_class(class, code),
                None if member.is_constructor && has_moved_constructor && last_constructor_matters => true,
                None => bridges_matter && self.may_use_bridge(member),
            };
            if is_ordered {
                members.push(*member);
                has_moved_constructor |= member.is_constructor;
            }
        }
        members
    }

    /// Tells whether an initializer in `class` may use a private or protected member of another class.
    fn may_reach_other_class(&self, class: ClassId, code: Span) -> bool {
        let Mentions { members, constructed, .. } = self.mentions(code);
        let names_protected = members.iter().any(|name| PROTECTED_IN_OBJECT.contains(&name.as_str()));
        let may_inherit = |outer: ClassId| names_protected || self.context[outer].extends.is_some();
        if !members.is_empty() && self.context.changes.outwards(class).skip(1).any(may_inherit) {
            return true;
        }
        bridges_private_members(self.context)
            && (members.iter().any(|name| self.private_members().may_be_in_other_class(name, class))
                || constructed.iter().any(|name| self.private_members().may_have_constructor(name)))
    }

    /// Tells whether code that is all Lombok's may use a private member of another class.
    fn may_use_bridge(&self, &Generated { member, origin, is_constructor, .. }: &Generated) -> bool {
        let context = self.context;
        if !bridges_private_members(context) {
            return false;
        }
        let annotations = &context.file.annotations;
        let position = annotations.binary_search_by_key(&origin.start, |annotation| annotation.span.start);
        let annotation = position.ok().and_then(|position| annotations[position].lombok);
        let is_for_builder = matches!(annotation, Some(Lombok::Builder | Lombok::SuperBuilder));
        let MemberId::Method(id) = member else { return is_for_builder };
        let class = &context[id.class];
        let is_annotated = || class.declared_modifiers().flat_map(|it| &it.annotations).any(|it| it.span == origin);
        if is_for_builder && !is_annotated() {
            // In a written builder class, only member classes can come after the generated methods.
            return !class.member_classes.is_empty();
        }
        if annotation == Some(Lombok::SuperBuilder) {
            return true;
        }
        if is_constructor {
            return class
                .extends
                .as_ref()
                .is_some_and(|it| self.private_members().may_have_constructor(it.simple_name()));
        }
        is_for_builder && self.returns_builder_with_private_method(id)
    }

    fn returns_builder_with_private_method(&self, id: MethodId) -> bool {
        let context = self.context;
        let builder = context.changes.member_class(id.class, context[id].return_type.simple_name());
        let mut methods = builder.into_iter().flat_map(|builder| context[builder].methods.iter());
        methods.any(|method| method.modifiers.flags.contains(Flags::PRIVATE))
    }

    fn has_function_in_initializer(&self, class: ClassId) -> bool {
        self.context[class].instance_initializers().any(|code| self.mentions(code).functions > 0)
    }

    fn mentions(&self, code: Span) -> Mentions {
        java::mentions(code.of(&self.context.file.source))
    }

    fn private_members(&self) -> &PrivateMembers<'_> {
        self.private_members.get_or_init(|| PrivateMembers::of(&self.context.changes))
    }
}
