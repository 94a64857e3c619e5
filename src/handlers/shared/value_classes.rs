//! Adds what `@Data` or `@Value` stands for, as the table lists it.

use super::arguments::Handled;
use super::constructors;
use super::context::Context;
use super::setters::Request;
use crate::handlers::{equals_and_hash_code, field_defaults, getter, setter, to_string};
use crate::java::model::{Annotation, ClassId, Flags};
use crate::lombok::Lombok;

pub fn add_implied(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    for &implied in annotation.lombok.map_or(&[][..], |lombok| lombok.definition().implies) {
        if implied.definition().is_constructor {
            add_constructors(context, class, annotation, implied)?;
        }
        if context[class].has(implied) {
            continue;
        }
        match implied {
            Lombok::FieldDefaults => field_defaults::apply(context, class, Flags::PRIVATE, true),
            Lombok::Getter => getter::for_properties(context, class, Flags::PUBLIC, &[]),
            Lombok::Setter => {
                setter::for_properties(context, class, &Request { access: Flags::PUBLIC, ..Request::default() })
            }
            Lombok::EqualsAndHashCode => equals_and_hash_code::add(context, class, None)?,
            Lombok::ToString => to_string::add(context, class, None)?,
            _ => {}
        }
    }
    Ok(())
}

fn add_constructors(context: &mut Context, class: ClassId, annotation: &Annotation, kind: Lombok) -> Handled {
    if !context[class].has(Lombok::Builder) {
        let fields = match kind {
            Lombok::AllArgsConstructor => context.changes.fields_where(class, constructors::is_settable),
            _ => constructors::required_fields(context, class),
        };
        let static_name = annotation.nonempty("staticConstructor");
        let request = constructors::Request { access: Flags::PUBLIC, fields, static_name, ..Default::default() };
        constructors::implied(context, class, &request, annotation)?;
    }
    constructors::extra_private(context, class);
    Ok(())
}
