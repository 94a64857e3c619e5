//! Describes a class as templates see it and as `outline` prints it. Teams' templates rely on these names.

use serde::Serialize;

use super::origins::{AccessorNames, Keys, Origin, Origins, annotation_names};
use crate::base::text::Span;
use crate::handlers::Context;
use crate::java::model::{
    ClassId, ClassKind, Code, FieldId, FieldKind, MemberId, MethodId, Modifiers, Parameter, TypeParameter, marked_text,
};

/// Classes, fields and methods all have these.
#[derive(Serialize)]
pub struct Declaration {
    pub kind: &'static str,
    pub name: String,
    pub modifiers: Vec<String>,
    #[serde(rename = "static")]
    is_static: bool,
    #[serde(rename = "final")]
    is_final: bool,
    #[serde(flatten)]
    pub origin: Origin,
}

#[derive(Serialize)]
pub struct ClassData {
    #[serde(flatten)]
    pub declaration: Declaration,
    package: String,
    pub qualified_name: String,
    /// The type has the names of the type parameters as its arguments.
    #[serde(rename = "type")]
    ty: String,
    pub type_parameters: String,
    extends: Option<String>,
    implements: Vec<String>,
    pub fields: Vec<FieldData>,
    pub constructors: Vec<MethodData>,
    pub methods: Vec<MethodData>,
}

#[derive(Serialize)]
pub struct FieldData {
    #[serde(flatten)]
    pub declaration: Declaration,
    #[serde(rename = "type")]
    pub ty: String,
    primitive: bool,
    initializer: Option<String>,
    accessors: AccessorNames,
}

#[derive(Serialize)]
pub struct MethodData {
    #[serde(flatten)]
    pub declaration: Declaration,
    /// This is the return type, which a constructor lacks.
    #[serde(rename = "type")]
    pub ty: Option<String>,
    pub type_parameters: String,
    pub parameters: Vec<ParameterData>,
    pub throws: Vec<String>,
}

#[derive(Serialize)]
pub struct ParameterData {
    kind: &'static str,
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    primitive: bool,
    annotations: Vec<String>,
}

pub struct Describer<'a> {
    context: &'a Context<'a>,
    origins: &'a Origins,
    pub keys: Keys<'a>,
}

impl<'a> Describer<'a> {
    pub fn new(context: &'a Context<'a>, origins: &'a Origins) -> Describer<'a> {
        Describer { context, origins, keys: Keys::of(&context.changes) }
    }

    pub fn class(&self, id: ClassId) -> ClassData {
        let classes = &self.context.changes;
        let class = &classes[id];
        let kind = match class.kind {
            ClassKind::Class => "class",
            ClassKind::Enum => "enum",
            ClassKind::Record => "record",
            ClassKind::Interface => "interface",
            ClassKind::Annotation => "annotation",
        };
        let methods = (0..class.methods.len()).map(|index| self.method(MethodId { class: id, index }));
        let (constructors, methods) = methods.partition(|method| method.ty.is_none());
        // Templates see only what follows `extends` in a class, and `implements`.
        let superclass = if class.name.is_empty() { None } else { class.extends.as_ref() };
        let interfaces = if class.is_interface() { &[] } else { &class.implements[..] };
        ClassData {
            declaration: self.declaration(MemberId::Class(id), kind, &class.name, &class.modifiers),
            package: self.context.file.package.clone(),
            qualified_name: classes.qualified_name(&self.context.file.package, id),
            ty: class.name.clone() + &self.text(&TypeParameter::names(&class.type_parameters)),
            type_parameters: self.text(&TypeParameter::declare(&class.type_parameters)),
            extends: superclass.map(|ty| self.text(&ty.code)),
            implements: interfaces.iter().map(|ty| self.text(&ty.code)).collect(),
            fields: (0..class.fields.len()).map(|index| self.field(FieldId { class: id, index })).collect(),
            constructors,
            methods,
        }
    }

    pub fn field(&self, id: FieldId) -> FieldData {
        let field = &self.context[id];
        let kind = if field.kind == FieldKind::EnumConstant { "constant" } else { "field" };
        FieldData {
            declaration: self.declaration(MemberId::Field(id), kind, &field.name, &field.modifiers),
            ty: self.text(&field.ty.code),
            primitive: field.ty.primitive().is_some(),
            initializer: field.site.and_then(|site| site.initializer).map(|span| self.source(span)),
            accessors: self.origins.accessors(self.context, id, &self.keys),
        }
    }

    pub fn method(&self, id: MethodId) -> MethodData {
        let (class, method) = (&self.context[id.class], &self.context[id]);
        let (kind, name) =
            if method.is_constructor() { ("constructor", &class.name) } else { ("method", &method.name) };
        MethodData {
            declaration: self.declaration(MemberId::Method(id), kind, name, &method.modifiers),
            ty: (!method.is_constructor()).then(|| self.text(&method.return_type.code)),
            type_parameters: self.text(&TypeParameter::declare(&method.type_parameters)),
            parameters: method.parameters.iter().map(|parameter| self.parameter(parameter)).collect(),
            throws: method.throws.iter().map(|ty| self.text(ty)).collect(),
        }
    }

    pub fn parameter(&self, parameter: &Parameter) -> ParameterData {
        let ty = self.text(&parameter.ty.code);
        ParameterData {
            kind: "parameter",
            name: parameter.name.clone(),
            ty: match ty.strip_suffix("[]") {
                Some(element) if parameter.is_varargs => format!("{element}..."),
                _ => ty,
            },
            primitive: parameter.ty.primitive().is_some(),
            annotations: annotation_names(&parameter.modifiers, self.context.file.source.as_str()),
        }
    }

    /// Gives source text that a template can write as it is.
    pub fn source(&self, span: Span) -> String {
        self.text(&Code::copied(span))
    }

    fn text(&self, written: &Code) -> String {
        marked_text::escape(&written.to_text(&self.context.file.source)).replace("\r\n", "\n").replace('\r', "\n")
    }

    fn declaration(&self, id: MemberId, kind: &'static str, name: &str, modifiers: &Modifiers) -> Declaration {
        Declaration {
            kind,
            name: name.to_owned(),
            modifiers: modifiers.flags.keywords().map(str::to_owned).collect(),
            is_static: modifiers.is_static(),
            is_final: modifiers.is_final(),
            origin: self.origins.of(id, &self.keys, self.context.file.source.as_str()),
        }
    }
}
