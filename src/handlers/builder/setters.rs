//! The inside of a builder class: its fields, the methods that set them, and `toString`.

use super::properties::{Origin, Property};
use crate::handlers::accessor_names::{Accessor, Accessors, prefixed};
use crate::handlers::existing_members::counts;
use crate::handlers::field_reads::Read;
use crate::handlers::included_members::Included;
use crate::handlers::known_annotations::List;
use crate::handlers::setter::{self, Chain, Request};
use crate::handlers::{Context, copied_annotations, javadoc, to_string};
use crate::model::{ClassId, Field, FieldId, Flags, Method, Type};

/// What all setters of one builder share.
pub struct Setters<'a> {
    pub builder: ClassId,
    pub access: Flags,
    pub prefix: &'a str,
    pub chain: Chain,
}

impl Setters<'_> {
    /// Adds what the class doesn't have yet, and gives the fields that hold values.
    pub fn add(&self, context: &mut Context, properties: &[Property]) -> Vec<FieldId> {
        let mut value_fields = Vec::new();
        for property in properties {
            if let Some(singular) = &property.singular {
                value_fields.extend(singular.fields().into_iter().map(|field| context.add_field(self.builder, field)));
                for method in singular.methods(context, self, property) {
                    context.add_method(self.builder, method);
                }
                continue;
            }
            let field = self.field(context, &property.value_field(), &property.ty);
            if property.default_provider.is_some() {
                self.field(context, &property.set_flag(), &Type::of("boolean"));
            }
            self.add_setter(context, property, field);
            value_fields.push(field);
        }
        value_fields
    }

    fn field(&self, context: &mut Context, name: &str, ty: &Type) -> FieldId {
        let existing = context.unit.field_named(self.builder, name);
        existing.unwrap_or_else(|| context.add_field(self.builder, Field::new(Flags::PRIVATE, ty.clone(), name)))
    }

    fn add_setter(&self, context: &mut Context, property: &Property, field: FieldId) {
        let name = prefixed(context, self.prefix, &property.name);
        if context.unit[self.builder].methods.named(&name).any(counts) {
            return;
        }
        let doc = match property.origin {
            Origin::Field(original) => javadoc::take_from_field(context, original, Accessor::Setter),
            Origin::ParameterOf(method) => {
                javadoc::of_parameter(context, context.unit[method].written_doc.as_ref(), &property.name)
            }
        };
        let deprecation =
            copied_annotations::deprecation(property.is_deprecated && !context.unit[field].is_deprecated());
        let request = Request {
            access: self.access,
            on_method: deprecation
                .into_iter()
                .chain(copied_annotations::listed(context, &property.modifiers, List::Setter))
                .collect(),
            on_parameter: copied_annotations::copyable(context, &property.modifiers),
        };
        let afterwards = property
            .default_provider
            .as_ref()
            .map(|_| format!("this.{} = true;\n", property.set_flag()))
            .unwrap_or_default();
        let accessors = Accessors::of(context, field);
        let setter = setter::method(
            context,
            field,
            &accessors,
            &request,
            (&name, &property.name),
            Some(self.chain.clone()),
            &afterwards,
        );
        context.add_method(self.builder, Method { doc: doc.returning("this builder").into_comment(), ..setter });
    }
}

pub fn add_to_string(context: &mut Context, builder: ClassId, value_fields: &[FieldId], calls_super: bool) {
    let included = |&field: &FieldId| Included {
        name: context.unit[field].name.clone(),
        read: Read::field(context, field),
        include: None,
    };
    let members: Vec<Included> = value_fields.iter().map(included).collect();
    context.add_method(builder, to_string::method(context, builder, &members, true, calls_super));
}
