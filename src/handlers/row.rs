//! What the table says about one annotation.

use super::{Context, Handled, Target};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Annotation, ClassId, FieldId, MethodId};

pub type Handler<Id> = fn(&mut Context, Id, &Annotation) -> Handled;

/// Handlers run phase by phase, and within a phase in source order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    UtilityClass,
    FieldDefaults,
    Builders,
    Value,
    Members,
    NullChecks,
    Wrappers,
    Typed,
}

impl Phase {
    pub const ALL: [Phase; 8] = [
        Phase::UtilityClass,
        Phase::FieldDefaults,
        Phase::Builders,
        Phase::Value,
        Phase::Members,
        Phase::NullChecks,
        Phase::Wrappers,
        Phase::Typed,
    ];
}

/// The type of an annotation's argument.
#[derive(Clone, Copy)]
pub enum Takes {
    Boolean,
    Integer,
    String,
    Strings,
    /// Any constant expression of type `String`.
    Expression,
    Enum(&'static [&'static str]),
    Classes,
    /// `onMethod` and its kin.
    Annotations,
    /// The type, from the given Lombok version on.
    Since(u16, &'static Takes),
}

#[derive(Clone, Copy)]
pub struct Row {
    pub name: &'static str,
    /// Names that it had or has besides.
    pub aliases: &'static [&'static str],
    pub phase: Phase,
    /// The last number of the first Lombok version that has it.
    pub since: u16,
    /// The `lombok.<feature>.flagUsage` keys that can forbid it.
    pub features: &'static [&'static str],
    pub arguments: &'static [(&'static str, Takes)],
    pub class: Option<Handler<ClassId>>,
    pub field: Option<Handler<FieldId>>,
    pub method: Option<Handler<MethodId>>,
    pub constructor: Option<Handler<MethodId>>,
    pub parameter: Option<Handler<(MethodId, usize)>>,
    /// Gets an index into the unit's locals.
    pub local: Option<Handler<usize>>,
}

/// The handler of an annotation that only other handlers read.
pub fn marker<Id>(_: &mut Context, _: Id, _: &Annotation) -> Handled {
    Ok(())
}

impl Row {
    /// An annotation that may stand nowhere as yet.
    pub const NEW: Row = Row {
        name: "",
        aliases: &[],
        phase: Phase::Members,
        since: 0,
        features: &[],
        arguments: &[],
        class: None,
        field: None,
        method: None,
        constructor: None,
        parameter: None,
        local: None,
    };

    pub fn handle(&self, context: &mut Context, target: Target, annotation: &Annotation) -> Handled {
        let handled = match target {
            Target::Class(class) => self.class.map(|handler| handler(context, class, annotation)),
            Target::Field(field) => self.field.map(|handler| handler(context, field, annotation)),
            Target::Method(method) => {
                let handler = if context.unit[method].is_constructor() { self.constructor } else { self.method };
                handler.map(|handler| handler(context, method, annotation))
            }
            Target::Parameter(method, index) => {
                self.parameter.map(|handler| handler(context, (method, index), annotation))
            }
            Target::Local(local) => self.local.map(|handler| handler(context, local, annotation)),
        };
        handled.unwrap_or_else(|| Err(self.misplaced(annotation)))
    }

    pub fn misplaced(&self, annotation: &Annotation) -> Diagnostic {
        let places = [
            (self.class.is_some(), "a type"),
            (self.field.is_some(), "a field"),
            (self.method.is_some(), "a method"),
            (self.constructor.is_some(), "a constructor"),
            (self.parameter.is_some(), "a parameter"),
            (self.local.is_some(), "a local variable"),
        ];
        let places: Vec<&str> =
            places.into_iter().filter_map(|(is_allowed, place)| is_allowed.then_some(place)).collect();
        let cause = format!("`@{}` can't stand here", annotation.simple_name());
        Problem::Misuse.at(annotation.span, cause, format!("put it on {}, or remove it", places.join(" or ")))
    }
}
