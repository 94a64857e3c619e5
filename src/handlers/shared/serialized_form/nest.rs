//! Tells what is at stake in a top-level type. Without types this errs to one side: what may be so counts as so.

use crate::handlers::shared::context::Context;
use crate::java::{self, ClassBody};
use crate::lombok::Lombok;
use crate::model::{ClassId, Modifiers};
use crate::text::Span;

/// A top-level type with all written classes inside it, even those that the parser skipped.
pub struct Nest<'a> {
    context: &'a Context<'a>,
    top_level: ClassId,
    span: Span,
    bodies: &'a [ClassBody],
}

/// Tells whether private members may be reached through bridges. What is done about that is right in any release, so
/// an unknown release is no assumption.
pub fn bridges_private_members(context: &Context) -> bool {
    context.settings.release.is_none_or(|release| release < 11)
}

impl<'a> Nest<'a> {
    /// `bodies` are those of the whole file.
    pub fn new(context: &'a Context<'a>, top_level: ClassId, bodies: &'a [ClassBody]) -> Nest<'a> {
        let span = context[top_level].site.as_ref().map_or_else(Span::default, |site| site.body);
        Nest { context, top_level, span, bodies: starting_in(span, bodies) }
    }

    /// Tells whether an ID may depend on the numbers of the bridges.
    pub fn hashes_bridges(&self) -> bool {
        self.bodies.iter().any(|body| self.may_have_bridges(body) && self.has_hashed_id(body))
    }

    /// Tells whether an ID may change if the top-level type gets one more bridge.
    pub fn would_hash_new_bridge(&self) -> bool {
        self.bodies.iter().any(|body| body.span == self.span && self.has_hashed_id(body)) || self.hashes_bridges()
    }

    pub fn is_in_nested_class(&self, code: Span) -> bool {
        self.bodies.iter().any(|body| body.span != self.span && body.span.contains(code))
    }

    pub fn has_class_in(&self, code: Span) -> bool {
        !starting_in(code, self.bodies).is_empty()
    }

    /// Tells whether a stream may name a class in this code, for its own sake or for that of a lambda in it.
    pub fn may_write_class_in(&self, code: Span) -> bool {
        let has_function = |body: &ClassBody| java::mentions(body.span.of(&self.context.file.source)).functions > 0;
        starting_in(code, self.bodies).iter().any(|body| self.may_be_serializable(body) || has_function(body))
    }

    fn has_hashed_id(&self, body: &ClassBody) -> bool {
        body.has_default_id && self.may_be_serializable(body)
    }

    fn may_be_serializable(&self, body: &ClassBody) -> bool {
        let classes = &self.context.file.classes;
        let is_around = |&id: &ClassId| {
            classes[id].site.as_ref().is_some_and(|site| site.body != body.span && site.body.contains(body.span))
        };
        body.supertypes.iter().any(|supertype| {
            let scope = classes.ids().filter(is_around).last();
            self.context.hierarchy.may_be_serializable(supertype, scope)
        })
    }

    fn may_have_bridges(&self, body: &ClassBody) -> bool {
        if starting_in(body.span, self.bodies).len() > 1 {
            return true;
        }
        if !bridges_private_members(self.context) {
            return false;
        }
        if body.span != self.span {
            return !body.is_anonymous || body.has_private_member;
        }
        // A `@SuperBuilder` reads the fields of its class only for `toBuilder`.
        let reaches_in = |modifiers: &Modifiers| {
            modifiers.has(Lombok::Builder)
                || modifiers.annotation(Lombok::SuperBuilder).is_some_and(|it| it.is_set("toBuilder"))
        };
        self.context.file.classes[self.top_level].declared_modifiers().any(reaches_in)
    }
}

fn starting_in(span: Span, bodies: &[ClassBody]) -> &[ClassBody] {
    let rest = &bodies[bodies.partition_point(|body| body.span.start < span.start)..];
    &rest[..rest.partition_point(|body| body.span.start < span.end)]
}
