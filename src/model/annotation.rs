use std::cell::Cell;
use std::rc::Rc;

use super::code::{self, Code, TypeName};
use crate::text::Span;

#[derive(Debug)]
pub struct Annotation {
    /// The names that it may go by: those that the imports allow, and the written one.
    pub names: Vec<String>,
    /// Read only for the annotations that we expand.
    pub arguments: Vec<Argument>,
    /// The text of a copy of it.
    pub code: Code,
    /// Where it is written; empty for a generated one.
    pub span: Span,
    /// Whether it is one that we expand. Its one name is then the current one, whatever alias was written.
    pub is_lombok: bool,
    /// Whether it is someone else's type, so that it outlives Lombok.
    pub is_foreign: bool,
    /// Whether it is left for Lombok to expand, since it is not selected.
    pub is_kept: Cell<bool>,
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
    /// The last part of a name such as `AccessLevel.NONE`.
    Name(String),
    /// The type before `.class`.
    Class(Span),
    Annotation(Rc<Annotation>),
    Array(Vec<Value>),
    Expression,
}

impl Annotation {
    /// The name given to the `@__` around the annotations of an `onMethod` argument, however it is spelled.
    pub const WRAPPER: &str = "__";

    /// `arguments` is the text between the parentheses, if there are to be any.
    pub fn generated(name: &str, arguments: &str) -> Rc<Annotation> {
        let type_name = TypeName(name);
        let code = if arguments.is_empty() { format!("@{type_name}") } else { format!("@{type_name}({arguments})") };
        Annotation::foreign(vec![name.to_owned()], code)
    }

    /// The same annotation, generated for another declaration.
    pub fn copy(&self) -> Rc<Annotation> {
        Annotation::foreign(self.names.clone(), self.code.clone())
    }

    fn foreign(names: Vec<String>, code: Code) -> Rc<Annotation> {
        let (arguments, span, is_kept) = Default::default();
        Rc::new(Annotation { names, arguments, code, span, is_lombok: false, is_foreign: true, is_kept })
    }

    /// Whether it stands in the result.
    pub fn stays(&self) -> bool {
        self.is_foreign || self.is_kept.get()
    }

    /// Whether its handler runs.
    pub fn is_expanded(&self) -> bool {
        self.is_lombok && !self.is_kept.get()
    }

    /// The annotations among its arguments, however deep.
    pub fn nested(&self) -> Vec<&Rc<Annotation>> {
        let values = self.arguments.iter().flat_map(|argument| argument.value.elements());
        values.filter_map(Value::as_annotation).flat_map(|inner| [vec![inner], inner.nested()].concat()).collect()
    }

    pub fn is(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    pub fn is_written(&self) -> bool {
        self.span != Span::default()
    }

    /// The qualified name of a Lombok annotation.
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// The name without its package, such as `Builder.Default`.
    pub fn simple_name(&self) -> &str {
        code::split_package(self.name()).1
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

    /// A string argument, unless it is missing or empty.
    pub fn nonempty(&self, name: &str) -> Option<&str> {
        self.string(name).filter(|text| !text.is_empty())
    }

    pub fn strings(&self, name: &str) -> Option<Vec<&str>> {
        Some(self.value(name)?.elements().iter().filter_map(Value::as_str).collect())
    }

    /// The annotations that an argument such as `onMethod` hands on, in any of its spellings.
    pub fn passed_on(&self, name: &str) -> Vec<Rc<Annotation>> {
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
    /// The annotations of `onMethod = @__({@A})` or `onMethod_ = {@A}`, if it is written in such a way.
    pub fn annotations(&self) -> Option<Vec<Rc<Annotation>>> {
        let all = |value: &Value| value.elements().iter().map(|element| element.as_annotation().cloned()).collect();
        match self.value.as_annotation().filter(|outer| outer.is(Annotation::WRAPPER)) {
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
    pub fn as_annotation(&self) -> Option<&Rc<Annotation>> {
        match &self.kind {
            ValueKind::Annotation(annotation) => Some(annotation),
            _ => None,
        }
    }

    /// An array's elements. Java lets a single element stand for an array.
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
