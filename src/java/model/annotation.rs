use std::sync::Arc;

use super::code::{Code, TypeName, code};
use crate::base::identifiers;
use crate::base::text::Span;
use crate::lombok::Lombok;

#[derive(Debug)]
pub struct Annotation {
    /// It may go by any of these names: those that the imports allow, and the written one.
    pub names: Vec<String>,
    /// Lombok takes it for this annotation, whatever alias is written.
    pub lombok: Option<Lombok>,
    /// These are read only if it is expandable.
    pub arguments: Vec<Argument>,
    /// A copy of it has this text.
    pub code: Code,
    /// This is empty for a generated one.
    pub span: Span,
    /// This says whether it is Lombok's or has a template. It then has one name only.
    pub is_expandable: bool,
    /// This says whether it is someone else's type, so that it outlives Lombok.
    pub is_foreign: bool,
    /// This is read only for Lombok's `@NonNull`, which another annotation may have to replace.
    pub annotated_type: Option<AnnotatedType>,
}

/// The written type that an annotation stands before or in.
#[derive(Clone, Copy, Debug)]
pub struct AnnotatedType {
    /// This says whether the annotation is a modifier of a variable or a method, and not just part of a type.
    pub is_declaration: bool,
    pub is_primitive: bool,
    /// This says whether the type is `var` or `val`.
    pub is_inferred: bool,
    pub is_array: bool,
    /// An annotation that is only for types has to move here: into a qualified name, or before an array's brackets.
    pub type_use_place: Option<usize>,
}

#[derive(Debug)]
pub struct Argument {
    pub name: String,
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub struct Value {
    pub kind: ValueKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ValueKind {
    Boolean(bool),
    Integer(i32),
    String(String),
    /// This is the last part of a name such as `AccessLevel.NONE`.
    Name(String),
    /// This is the type before `.class`.
    Class(Span),
    Annotation(Arc<Annotation>),
    Array(Vec<Value>),
    Expression,
}

impl Annotation {
    /// The name given to the `@__` around the annotations of an `onMethod` argument, however it is spelled.
    pub const WRAPPER: &str = "__";

    pub fn generated(name: &str) -> Arc<Annotation> {
        Annotation::foreign(vec![name.to_owned()], code!("@{name}", name = TypeName::new(name)))
    }

    pub fn with_arguments(name: &str, arguments: impl Into<Code>) -> Arc<Annotation> {
        let code = code!("@{name}({arguments})", name = TypeName::new(name), arguments = arguments.into());
        Annotation::foreign(vec![name.to_owned()], code)
    }

    /// Gives the same annotation, generated for another declaration.
    pub fn copy(&self) -> Arc<Annotation> {
        Annotation::foreign(self.names.clone(), self.code.clone())
    }

    fn foreign(names: Vec<String>, code: Code) -> Arc<Annotation> {
        let (lombok, arguments, span, annotated_type) = Default::default();
        Arc::new(Annotation {
            names,
            lombok,
            arguments,
            code,
            span,
            is_expandable: false,
            is_foreign: true,
            annotated_type,
        })
    }

    /// Gives the annotations among its arguments, however deep.
    pub fn nested(&self) -> Vec<&Arc<Annotation>> {
        let values = self.arguments.iter().flat_map(|argument| argument.value.elements());
        values.filter_map(Value::as_annotation).flat_map(|inner| [vec![inner], inner.nested()].concat()).collect()
    }

    pub fn is(&self, annotation: Lombok) -> bool {
        self.lombok == Some(annotation)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    pub fn is_written(&self) -> bool {
        self.span != Span::default()
    }

    /// Gives the qualified name of an expandable annotation.
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Gives the name without its package, such as `Builder.Default`.
    pub fn simple_name(&self) -> &str {
        identifiers::split_package(self.name()).1
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|argument| argument.name == name).map(|argument| &argument.value)
    }

    pub fn boolean(&self, name: &str) -> Option<bool> {
        match self.value(name)?.kind {
            ValueKind::Boolean(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.boolean(name) == Some(true)
    }

    pub fn integer(&self, name: &str) -> Option<i32> {
        match self.value(name)?.kind {
            ValueKind::Integer(value) => Some(value),
            _ => None,
        }
    }

    pub fn string(&self, name: &str) -> Option<&str> {
        self.value(name)?.as_str()
    }

    /// Gives a string argument, unless it is missing or empty.
    pub fn nonempty(&self, name: &str) -> Option<&str> {
        self.string(name).filter(|text| !text.is_empty())
    }

    pub fn strings(&self, name: &str) -> Option<Vec<&str>> {
        Some(self.value(name)?.elements().iter().filter_map(Value::as_str).collect())
    }

    /// Gives the annotations that an argument such as `onMethod` hands on, in any of its spellings.
    pub fn passed_on(&self, name: &str) -> Vec<Arc<Annotation>> {
        let spellings = self.arguments.iter().filter(|argument| argument.name.trim_end_matches('_') == name);
        spellings.filter_map(Argument::annotations).flatten().collect()
    }

    pub fn enum_constant(&self, name: &str) -> Option<&str> {
        match &self.value(name)?.kind {
            ValueKind::Name(constant) => Some(constant),
            _ => None,
        }
    }
}

impl Argument {
    /// Gives the annotations of `onMethod = @__({@A})` or `onMethod_ = {@A}`, if it is written in such a way.
    pub fn annotations(&self) -> Option<Vec<Arc<Annotation>>> {
        let all = |value: &Value| value.elements().iter().map(|element| element.as_annotation().cloned()).collect();
        match self.value.as_annotation().filter(|outer| outer.is_named(Annotation::WRAPPER)) {
            Some(wrapper) => match wrapper.arguments.as_slice() {
                [] => Some(Vec::new()),
                [inner] if inner.name == "value" => all(&inner.value),
                _ => None,
            },
            None if self.name.ends_with('_') || self.value.elements().is_empty() => all(&self.value),
            None => None,
        }
    }
}

impl Value {
    pub fn as_annotation(&self) -> Option<&Arc<Annotation>> {
        match &self.kind {
            ValueKind::Annotation(annotation) => Some(annotation),
            _ => None,
        }
    }

    /// Gives an array's elements. Java lets a single element stand for an array.
    pub fn elements(&self) -> &[Value] {
        match &self.kind {
            ValueKind::Array(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            ValueKind::String(text) => Some(text),
            _ => None,
        }
    }
}
