//! One handler per annotation. A handler changes the model and never touches text.
//!
//! [`table`] lists them. The files named for no annotation hold the rules that handlers share.

mod accessor_names;
mod added_annotations;
mod builder;
mod class_names;
mod cleanup;
mod constructors;
mod context;
mod copied_annotations;
mod data;
mod delegate;
mod equals_and_hash_code;
mod existing_members;
mod extension_method;
mod field_defaults;
mod field_name_constants;
mod field_reads;
mod getter;
mod helper;
mod included_members;
mod jacksonized;
mod javadoc;
mod known_annotations;
mod locks;
mod log;
mod non_null;
mod non_null_substitute;
mod null_checks;
pub mod own;
mod questions;
mod row;
mod setter;
mod sneaky_throws;
mod standard_exception;
mod table;
mod to_string;
mod utility_class;
mod val;
mod validation;
mod with;

use std::rc::Rc;

use crate::config::{Settings, keys};
use crate::diagnostic::Diagnostic;
use crate::model::{Annotation, ClassId, FieldId, MethodId, Unit};
use context::Context;
use row::{Phase, Row};

pub use context::Assumptions;
pub use table::{current_name, names as annotation_names};

/// What a handler gives back. An error leaves the whole file as it is.
type Handled = Result<(), Diagnostic>;

/// What an annotation stands on.
#[derive(Clone, Copy)]
enum Target {
    Class(ClassId),
    Field(FieldId),
    Method(MethodId),
    Parameter(MethodId, usize),
    Local(usize),
}

/// Runs every handler on the file, in Lombok's order.
pub fn run(unit: &mut Unit, source: &str, settings: &Settings) -> (Vec<Diagnostic>, Assumptions) {
    let mut context = Context::new(unit, source, settings);
    let mut diagnostics = Vec::new();
    let phases = validation::check_annotations(&context, &mut diagnostics);
    if diagnostics.is_empty() && !settings.lombok.is_set(keys::DISABLE) {
        for phase in Phase::ALL {
            if phase == Phase::FieldDefaults && context.unit.expands_field_defaults {
                field_defaults::from_config(&mut context);
            }
            if phases.contains(&phase) {
                // Earlier phases generate members whose copied annotations count too.
                for (row, target, annotation) in sites(context.unit, phase) {
                    context.maker = annotation.span;
                    diagnostics.extend(row.handle(&mut context, target, &annotation).err());
                }
            }
        }
    }
    diagnostics.extend((0..context.unit.locals.len()).filter_map(|local| val::on_local(&mut context, local).err()));
    extension_method::redirect_calls(&mut context);
    diagnostics.extend(sneaky_throws::written_calls(&mut context));
    if diagnostics.is_empty() {
        non_null_substitute::apply(&mut context);
        diagnostics.extend(field_defaults::warn_of_second_run(&context));
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup();
    (diagnostics, context.assumptions())
}

/// The annotations of one phase.
fn sites(unit: &Unit, phase: Phase) -> Vec<(&'static Row, Target, Rc<Annotation>)> {
    let mut sites = Vec::new();
    for_each_target(unit, |target, annotations| {
        for annotation in annotations.iter().filter(|annotation| annotation.is_expanded()) {
            let row = table::row(annotation.name()).filter(|row| row.phase == phase);
            sites.extend(row.map(|row| (row, target, Rc::clone(annotation))));
        }
    });
    sites
}

/// Goes class by class, each class before its members.
fn for_each_target(unit: &Unit, mut add: impl FnMut(Target, &[Rc<Annotation>])) {
    for class in unit.class_ids() {
        add(Target::Class(class), &unit[class].modifiers.annotations);
        for (index, field) in unit[class].fields.iter().enumerate() {
            add(Target::Field(FieldId { class, index }), &field.modifiers.annotations);
            add(Target::Field(FieldId { class, index }), &field.ty.annotations);
        }
        for (index, method) in unit[class].methods.iter().enumerate() {
            let id = MethodId { class, index };
            add(Target::Method(id), &method.modifiers.annotations);
            for (position, parameter) in method.parameters.iter().enumerate() {
                add(Target::Parameter(id, position), &parameter.modifiers.annotations);
                add(Target::Parameter(id, position), &parameter.ty.annotations);
            }
        }
    }
    unit.locals.iter().enumerate().for_each(|(index, local)| add(Target::Local(index), &local.modifiers.annotations));
}
