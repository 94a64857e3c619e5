//! Tells what is at stake in a top-level type. Without types this errs to one side: what may be so counts as so.

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::handlers::shared::context::Context;
use crate::java;
use crate::java::model::{ClassId, ClassKind, Modifiers, Nesting, ParsedFile};
use crate::lombok::Lombok;

/// A class of the file, which may lie in a block that the file's model leaves out.
pub struct WrittenClass {
    /// The braces are part of it.
    body: Span,
    /// `None` stands for all that the parser can't read.
    supertypes: Option<Vec<String>>,
    is_anonymous: bool,
    has_default_id: bool,
    has_private_member: bool,
    /// The nearest class around it that the model has.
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

/// They come in the order of their opening braces.
pub fn written_classes(file: &ParsedFile) -> Vec<WrittenClass> {
    let body_of =
        |file: &ParsedFile, id: ClassId| file.classes[id].site.as_ref().map_or_else(Span::default, |it| it.body);
    let Some(whole) = java::parse_alone(&file.source) else {
        return file.classes.ids().flat_map(|id| unreadable(body_of(file, id))).collect();
    };
    let modelled: FxHashMap<Span, ClassId> = file.classes.ids().map(|id| (body_of(file, id), id)).collect();
    let read = |id: ClassId| {
        let class = &whole.classes[id];
        let is_constant_body = class.nesting == Nesting::Anonymous && class.extends.is_none();
        WrittenClass {
            body: body_of(&whole, id),
            supertypes: Some(class.supertypes().map(|supertype| supertype.name.clone()).collect()),
            is_anonymous: class.nesting == Nesting::Anonymous,
            has_default_id: class.kind == ClassKind::Class && !is_constant_body && !class.declares_serial_id(),
            has_private_member: whole.classes.members(id).any(|it| whole.classes.declaration(it).0.is_private()),
            scope: whole.classes.outwards(id).skip(1).find_map(|outer| modelled.get(&body_of(&whole, outer)).copied()),
        }
    };
    let mut classes = Vec::from_iter(whole.classes.ids().map(read));
    classes.sort_by_key(|class| class.body.start);
    classes
}

/// Stands for a class with a block that the grammar rejects, and for a class that the block may hold.
fn unreadable(body: Span) -> [WrittenClass; 2] {
    [body, Span::new(body.start + 1, body.end)].map(|body| WrittenClass {
        body,
        supertypes: None,
        is_anonymous: false,
        has_default_id: true,
        has_private_member: true,
        scope: None,
    })
}

impl<'a> Nest<'a> {
    /// `classes` are those of the whole file.
    pub fn new(context: &'a Context<'a>, top_level: ClassId, classes: &'a [WrittenClass]) -> Nest<'a> {
        let span = context[top_level].site.as_ref().map_or_else(Span::default, |site| site.body);
        Nest { context, top_level, span, classes: starting_in(span, classes) }
    }

    /// Tells whether an ID may depend on the numbers of the bridges.
    pub fn hashes_bridges(&self) -> bool {
        self.classes.iter().any(|class| self.may_have_bridges(class) && self.has_hashed_id(class))
    }

    /// Tells whether an ID may change if the top-level type gets one more bridge.
    pub fn would_hash_new_bridge(&self) -> bool {
        self.classes.iter().any(|it| it.body == self.span && self.has_hashed_id(it)) || self.hashes_bridges()
    }

    pub fn is_in_nested_class(&self, code: Span) -> bool {
        self.classes.iter().any(|class| class.body != self.span && class.body.contains(code))
    }

    pub fn has_class_in(&self, code: Span) -> bool {
        !starting_in(code, self.classes).is_empty()
    }

    /// Tells whether a stream may name a class in this code, for its own sake or for that of a lambda in it.
    pub fn may_write_class_in(&self, code: Span) -> bool {
        let has_function =
            |class: &WrittenClass| java::mentions(class.body.of(&self.context.file.source)).functions > 0;
        starting_in(code, self.classes).iter().any(|class| self.may_be_serializable(class) || has_function(class))
    }

    fn has_hashed_id(&self, class: &WrittenClass) -> bool {
        class.has_default_id && self.may_be_serializable(class)
    }

    fn may_be_serializable(&self, class: &WrittenClass) -> bool {
        let may_be = |supertype: &String| self.context.hierarchy.may_be_serializable(supertype, class.scope);
        class.supertypes.as_ref().is_none_or(|supertypes| supertypes.iter().any(may_be))
    }

    fn may_have_bridges(&self, class: &WrittenClass) -> bool {
        if starting_in(class.body, self.classes).len() > 1 {
            return true;
        }
        if !bridges_private_members(self.context) {
            return false;
        }
        if class.body != self.span {
            return !class.is_anonymous || class.has_private_member;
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
    let rest = &classes[classes.partition_point(|class| class.body.start < span.start)..];
    &rest[..rest.partition_point(|class| class.body.start < span.end)]
}
