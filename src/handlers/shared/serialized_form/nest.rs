//! Tells what is at stake in a top-level type. Without types this errs to one side: what may be so counts as so.

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::handlers::shared::context::Context;
use crate::java::model::{ClassId, Modifiers, ParsedFile};
use crate::java::{self, ClassBody};
use crate::lombok::Lombok;

/// A class of the file, which the parser may have skipped.
pub struct WrittenClass {
    body: ClassBody,
    /// This is the nearest class around it that the model has.
    scope: Option<ClassId>,
}

/// A top-level type with the written classes inside it.
pub struct Nest<'a> {
    context: &'a Context<'a>,
    top_level: ClassId,
    span: Span,
    classes: &'a [WrittenClass],
}

/// Tells whether private members may be reached through bridges. What is done about that is right in any release, so
/// an unknown release is no assumption.
pub fn bridges_private_members(context: &Context) -> bool {
    context.settings.release.is_none_or(|release| release < 11)
}

pub fn written_classes(file: &ParsedFile) -> Vec<WrittenClass> {
    let body_of = |id: ClassId| file.classes[id].site.as_ref().map_or_else(Span::default, |site| site.body);
    let parsed: FxHashMap<usize, ClassId> = file.classes.ids().map(|id| (body_of(id).start, id)).collect();
    // The class of a compact source file has no body of its own, so the search starts there.
    let mut latest = file.classes.ids().next();
    let with_scope = |body: ClassBody| {
        let mut around = latest.into_iter().flat_map(|latest| file.classes.outwards(latest));
        let scope = around.find(|&id| body_of(id) != body.span && body_of(id).contains(body.span));
        latest = parsed.get(&body.span.start).copied().or(scope);
        WrittenClass { body, scope }
    };
    java::class_bodies(&file.source).into_iter().map(with_scope).collect()
}

impl<'a> Nest<'a> {
    /// `classes` are those of the whole file.
    pub fn new(context: &'a Context<'a>, top_level: ClassId, classes: &'a [WrittenClass]) -> Nest<'a> {
        let span = context[top_level].site.as_ref().map_or_else(Span::default, |site| site.body);
        Nest { context, top_level, span, classes: starting_in(span, classes) }
    }

    /// Tells whether an ID may depend on the numbers of the bridges.
    pub fn hashes_bridges(&self) -> bool {
        self.classes.iter().any(|class| self.may_have_bridges(&class.body) && self.has_hashed_id(class))
    }

    /// Tells whether an ID may change if the top-level type gets one more bridge.
    pub fn would_hash_new_bridge(&self) -> bool {
        self.classes.iter().any(|it| it.body.span == self.span && self.has_hashed_id(it)) || self.hashes_bridges()
    }

    pub fn is_in_nested_class(&self, code: Span) -> bool {
        self.classes.iter().any(|class| class.body.span != self.span && class.body.span.contains(code))
    }

    pub fn has_class_in(&self, code: Span) -> bool {
        !starting_in(code, self.classes).is_empty()
    }

    /// Tells whether a stream may name a class in this code, for its own sake or for that of a lambda in it.
    pub fn may_write_class_in(&self, code: Span) -> bool {
        let has_function = |body: &ClassBody| java::mentions(body.span.of(&self.context.file.source)).functions > 0;
        starting_in(code, self.classes).iter().any(|class| self.may_be_serializable(class) || has_function(&class.body))
    }

    fn has_hashed_id(&self, class: &WrittenClass) -> bool {
        class.body.has_default_id && self.may_be_serializable(class)
    }

    fn may_be_serializable(&self, class: &WrittenClass) -> bool {
        class.body.supertypes.iter().any(|supertype| self.context.hierarchy.may_be_serializable(supertype, class.scope))
    }

    fn may_have_bridges(&self, body: &ClassBody) -> bool {
        if starting_in(body.span, self.classes).len() > 1 {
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

fn starting_in(span: Span, classes: &[WrittenClass]) -> &[WrittenClass] {
    let rest = &classes[classes.partition_point(|class| class.body.span.start < span.start)..];
    &rest[..rest.partition_point(|class| class.body.span.start < span.end)]
}
