use std::sync::Arc;

use super::members::Named;
use super::{Annotation, Body, BodySite, Code, Doc, Flags, Modifiers, Statements, Step, TypeParameter, TypeRef};
use crate::base::text::Span;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub kind: FieldKind,
    pub ty: TypeRef,
    pub modifiers: Modifiers,
    pub initializer: Option<Initializer>,
    pub doc: Option<Doc>,
    /// This says whether a handler has replaced the written type.
    pub is_retyped: bool,
    pub site: Option<FieldSite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Plain,
    EnumConstant,
    RecordComponent,
}

#[derive(Clone, Debug)]
pub enum Initializer {
    Written { span: Span, is_array_literal: bool },
    Generated(Code),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FieldSite {
    pub ty: Span,
    pub name: Span,
    /// These are the brackets after the name, or an empty span.
    pub dimensions: Span,
    pub equals_sign: Option<Span>,
    pub initializer: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// This is [`Method::CONSTRUCTOR`] for a constructor.
    pub name: String,
    pub kind: MethodKind,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    /// This is `void` for a constructor.
    pub return_type: TypeRef,
    /// This is the type of a generated `this` parameter.
    pub receiver: Option<Code>,
    pub parameters: Vec<Parameter>,
    pub throws: Vec<Code>,
    /// The box keeps a method small, since handlers pass it on by value.
    pub body: Option<Box<Body>>,
    pub written_doc: Option<Doc>,
    /// These are the lines of a generated method's javadoc, with their stars.
    pub doc: Vec<String>,
    /// This is the index of the field that a generated accessor is for.
    pub accessor_of: Option<usize>,
    /// This is the written name.
    pub site: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method,
    Constructor,
    CompactConstructor,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// This is an array type for a variable-arity parameter.
    pub ty: TypeRef,
    pub modifiers: Modifiers,
    pub is_varargs: bool,
}

impl Field {
    pub fn new(flags: Flags, ty: TypeRef, name: impl Into<String>) -> Field {
        Field {
            name: name.into(),
            kind: FieldKind::Plain,
            ty,
            modifiers: Modifiers::new(flags),
            initializer: None,
            doc: None,
            is_retyped: false,
            site: None,
        }
    }

    pub fn initialized(self, value: impl Into<Code>) -> Field {
        Field { initializer: Some(Initializer::Generated(value.into())), ..self }
    }

    /// Tells whether annotations on the class apply to it: it is not static, and its name doesn't start with `$`.
    pub fn is_property(&self) -> bool {
        !self.modifiers.is_static() && !self.name.starts_with('$')
    }

    /// Tells whether it is final and has its value already, so that no constructor can set it.
    pub fn is_fixed(&self) -> bool {
        self.modifiers.is_final() && self.initializer.is_some()
    }

    pub fn is_transient(&self) -> bool {
        self.modifiers.flags.contains(Flags::TRANSIENT)
    }

    pub fn is_deprecated(&self) -> bool {
        self.modifiers.has_named("java.lang.Deprecated") || self.doc.as_ref().is_some_and(|doc| doc.deprecates)
    }
}

impl Method {
    pub const CONSTRUCTOR: &str = "<init>";

    /// Gives a generated method, as yet without parameters or body.
    pub fn new(flags: Flags, return_type: TypeRef, name: impl Into<String>) -> Method {
        Method {
            name: name.into(),
            kind: MethodKind::Method,
            modifiers: Modifiers::new(flags),
            type_parameters: Vec::new(),
            return_type,
            receiver: None,
            parameters: Vec::new(),
            throws: Vec::new(),
            body: None,
            written_doc: None,
            doc: Vec::new(),
            accessor_of: None,
            site: None,
        }
    }

    pub fn constructor(flags: Flags) -> Method {
        Method { kind: MethodKind::Constructor, ..Method::new(flags, TypeRef::simple("void"), Method::CONSTRUCTOR) }
    }

    pub fn with_parameters(self, parameters: impl IntoIterator<Item = Parameter>) -> Method {
        Method { parameters: parameters.into_iter().collect(), ..self }
    }

    pub fn with_body(self, statements: impl Into<Code>) -> Method {
        Method { body: Some(Box::new(Body::new(Statements::Generated(statements.into())))), ..self }
    }

    pub fn with_steps(self, planned_steps: Vec<Step>) -> Method {
        Method { body: Some(Box::new(Body { planned_steps, ..Body::new(Statements::Generated(Code::new())) })), ..self }
    }

    #[inline]
    pub fn annotated(mut self, annotations: impl IntoIterator<Item = Arc<Annotation>>) -> Method {
        self.modifiers.annotations.extend(annotations);
        self
    }

    pub fn overriding(self) -> Method {
        self.annotated([Annotation::generated("java.lang.Override")])
    }

    pub fn is_constructor(&self) -> bool {
        self.kind != MethodKind::Method
    }

    pub fn body_site(&self) -> Option<&BodySite> {
        self.body.as_ref()?.site.as_deref()
    }

    pub fn accepts(&self, argument_count: usize) -> bool {
        match self.parameters.last() {
            Some(last) if last.is_varargs => argument_count + 1 >= self.parameters.len(),
            _ => argument_count == self.parameters.len(),
        }
    }
}

impl Parameter {
    pub fn new(ty: TypeRef, name: impl Into<String>) -> Parameter {
        Parameter { name: name.into(), ty, modifiers: Modifiers::default(), is_varargs: false }
    }

    pub fn annotated(mut self, annotations: impl IntoIterator<Item = Arc<Annotation>>) -> Parameter {
        self.modifiers.annotations.extend(annotations);
        self
    }
}

impl Named for Field {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Method {
    fn name(&self) -> &str {
        &self.name
    }
}
