//! How generated code reads a field: directly, or through a getter that may not exist yet.

use super::accessor_names::{Accessor, Accessors};
use super::context::Context;
use super::read::Read;
use crate::java::model::{FieldId, Method, MethodId, TypeRef};
use crate::lombok::Lombok;

impl Read {
    pub fn field(context: &Context, id: FieldId) -> Read {
        let field = &context[id];
        let class_name = field.modifiers.is_static().then(|| context[id.class].name.clone());
        // javac inlines a constant's bare name, but not `this.name`.
        let qualifier =
            (field.is_fixed() && class_name.is_none() && may_be_constant(&field.ty)).then(|| "this".to_owned());
        Read {
            member: field.name.clone(),
            qualifier,
            class_name,
            is_call: false,
            is_generic: false,
            ty: field.ty.clone(),
        }
    }

    pub fn method(context: &Context, id: MethodId) -> Read {
        let method = &context[id];
        let class_name = method.modifiers.is_static().then(|| context[id.class].name.clone());
        Read { class_name, ..Read::result_of(method) }
    }

    fn result_of(method: &Method) -> Read {
        Read { is_generic: !method.type_parameters.is_empty(), ..Read::call(&method.name, &method.return_type) }
    }

    fn call(name: &str, ty: &TypeRef) -> Read {
        // A bare `yield(...)` is no call in newer Java.
        let qualifier = (name == "yield").then(|| "this".to_owned());
        Read { member: name.to_owned(), qualifier, class_name: None, is_call: true, is_generic: false, ty: ty.clone() }
    }

    /// Through the field's getter if it has one or is going to, and `prefers_getter` or the getter is lazy.
    pub fn property(context: &Context, id: FieldId, prefers_getter: bool) -> Read {
        let is_lazy = || context[id].modifiers.annotation(Lombok::Getter).is_some_and(|getter| getter.is_set("lazy"));
        (prefers_getter || is_lazy()).then(|| getter(context, id)).flatten().unwrap_or_else(|| Read::field(context, id))
    }
}

fn may_be_constant(ty: &TypeRef) -> bool {
    ty.primitive().is_some() || ty.is_java_lang("String")
}

fn getter(context: &Context, id: FieldId) -> Option<Read> {
    let (class, field) = (&context[id.class], &context[id]);
    let accessors = Accessors::of(context, id);
    let names = accessors.accepted_names(Accessor::Getter);
    let mut methods = names.iter().flat_map(|name| class.methods.named_ignoring_case(name));
    if let Some(method) = methods.find(|method| method.parameters.is_empty() && !method.modifiers.is_static()) {
        return Some(Read::result_of(method));
    }
    // Lombok doesn't count on the getters of `@Value`, which are there by now if they ever will be.
    let of_class = class.modifiers.annotation(Lombok::Getter).or(class.modifiers.annotation(Lombok::Data));
    let from_class = || if field.is_property() { of_class } else { None };
    let annotation = field.modifiers.annotation(Lombok::Getter).or_else(from_class)?;
    if annotation.enum_constant("value") == Some("NONE") {
        return None;
    }
    let name = accessors.name(Accessor::Getter)?;
    // Lombok calls even a static getter through `this`.
    let is_static =
        field.modifiers.is_static() || class.methods.named(&name).any(|method| method.modifiers.is_static());
    let qualifier = is_static.then(|| "this".to_owned());
    let call = Read::call(&name, &field.ty);
    Some(Read { qualifier: qualifier.or(call.qualifier.clone()), ..call })
}
