//! Which handler expands each annotation, in which phase, and so where the annotation may stand.

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::{
    all_args_constructor, builder, cleanup, data, delegate, equals_and_hash_code, extension_method, field_defaults,
    field_name_constants, getter, helper, jacksonized, locked, log, no_args_constructor, non_null,
    required_args_constructor, setter, sneaky_throws, standard_exception, super_builder, synchronized, to_string,
    utility_class, value, with, with_by,
};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::java::model::{Annotation, ClassId, FieldId, LocalId, MethodId, Target};
use crate::lombok::Lombok;

type Handler<Id> = fn(&mut Context, Id, &Annotation) -> Handled;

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

#[derive(Clone, Copy)]
pub struct Handlers {
    pub phase: Phase,
    class: Option<Handler<ClassId>>,
    field: Option<Handler<FieldId>>,
    method: Option<Handler<MethodId>>,
    constructor: Option<Handler<MethodId>>,
    parameter: Option<Handler<(MethodId, usize)>>,
    local: Option<Handler<LocalId>>,
}

/// This handles an annotation that only other handlers read.
fn marker<Id>(_: &mut Context, _: Id, _: &Annotation) -> Handled {
    Ok(())
}

const NOWHERE: Handlers = Handlers {
    phase: Phase::Members,
    class: None,
    field: None,
    method: None,
    constructor: None,
    parameter: None,
    local: None,
};
const FIELD_MARKER: Handlers = Handlers { field: Some(marker), ..NOWHERE };
const MEMBER_MARKER: Handlers = Handlers { class: Some(marker), ..FIELD_MARKER.on_executable(marker) };

const fn on_class(handler: Handler<ClassId>) -> Handlers {
    Handlers { class: Some(handler), ..NOWHERE }
}

impl Handlers {
    pub fn of(annotation: Lombok) -> Handlers {
        use Lombok::*;
        match annotation {
            UtilityClass => on_class(utility_class::on_class).during(Phase::UtilityClass),
            FieldDefaults => on_class(field_defaults::on_class).during(Phase::FieldDefaults),
            Builder => on_class(builder::on_class).on_executable(builder::on_method).during(Phase::Builders),
            SuperBuilder => on_class(super_builder::on_class).during(Phase::Builders),
            Value => on_class(value::on_class).during(Phase::Value),
            Jacksonized => on_class(jacksonized::on_class).on_executable(jacksonized::on_method).during(Phase::Value),

            Data => on_class(data::on_class),
            Getter => on_class(getter::on_class).on_field(getter::on_field),
            Setter => on_class(setter::on_class).on_field(setter::on_field),
            With => on_class(with::on_class).on_field(with::on_field),
            WithBy => on_class(with_by::on_class).on_field(with_by::on_field),
            ToString => on_class(to_string::on_class),
            EqualsAndHashCode => on_class(equals_and_hash_code::on_class),
            NoArgsConstructor => on_class(no_args_constructor::on_class),
            RequiredArgsConstructor => on_class(required_args_constructor::on_class),
            AllArgsConstructor => on_class(all_args_constructor::on_class),
            StandardException => on_class(standard_exception::on_class),
            FieldNameConstants => on_class(field_name_constants::on_class).on_field(field_name_constants::on_field),
            Slf4j | XSlf4j | Log | Log4j | Log4j2 | CommonsLog | JBossLog | Flogger | CustomLog => {
                on_class(log::on_class)
            }
            Helper => on_class(helper::on_class),
            Cleanup => Handlers { local: Some(cleanup::on_local), ..NOWHERE },

            NonNull => {
                let anywhere =
                    Handlers { parameter: Some(non_null::on_parameter), local: Some(marker), ..MEMBER_MARKER };
                anywhere.on_field(non_null::on_field).during(Phase::NullChecks)
            }
            SneakyThrows => NOWHERE.on_executable(sneaky_throws::on_method).during(Phase::Wrappers),
            Synchronized => NOWHERE.on_method(synchronized::on_method).during(Phase::Wrappers),
            Locked | LockedRead | LockedWrite => NOWHERE.on_method(locked::on_method).during(Phase::Wrappers),
            Delegate => NOWHERE.on_field(delegate::on_field).on_method(delegate::on_method).during(Phase::Typed),
            ExtensionMethod => on_class(extension_method::on_class).during(Phase::Typed),

            BuilderDefault | ToStringExclude | EqualsExclude | FieldNameInclude | FieldNameExclude => FIELD_MARKER,
            BuilderObtainVia | Singular => Handlers { parameter: Some(marker), ..FIELD_MARKER },
            ToStringInclude | EqualsInclude => FIELD_MARKER.on_method(marker),
            Accessors => on_class(marker).on_field(marker),
            PackagePrivate | Generated => MEMBER_MARKER,
            NonFinal => Handlers { constructor: None, parameter: Some(marker), local: Some(marker), ..MEMBER_MARKER },
            Tolerate => NOWHERE.on_executable(marker),
            CheckReturnValue => NOWHERE.on_method(marker),
        }
    }

    const fn during(self, phase: Phase) -> Handlers {
        Handlers { phase, ..self }
    }

    const fn on_field(self, handler: Handler<FieldId>) -> Handlers {
        Handlers { field: Some(handler), ..self }
    }

    const fn on_method(self, handler: Handler<MethodId>) -> Handlers {
        Handlers { method: Some(handler), ..self }
    }

    /// An executable is a method or a constructor.
    const fn on_executable(self, handler: Handler<MethodId>) -> Handlers {
        Handlers { constructor: Some(handler), ..self.on_method(handler) }
    }

    pub fn handle(&self, context: &mut Context, target: Target, annotation: &Annotation) -> Handled {
        let handled = match target {
            Target::Class(class) => self.class.map(|handler| handler(context, class, annotation)),
            Target::Field(field) => self.field.map(|handler| handler(context, field, annotation)),
            Target::Method(method) => {
                let handler = if context[method].is_constructor() { self.constructor } else { self.method };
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
