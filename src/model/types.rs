use std::rc::Rc;

use super::Annotation;
use super::code::{self, Code, TypeName};

#[derive(Clone, Debug)]
pub struct Type {
    /// The whole type, with its dimensions and without Lombok's annotations.
    pub code: Code,
    /// The name as written, without annotations, arguments or dimensions.
    pub name: String,
    pub arguments: Vec<TypeArgument>,
    pub dimensions: usize,
    /// Type-use annotations on the type as a whole, as in `int @A []` and `java.lang.@A String`.
    pub annotations: Vec<Rc<Annotation>>,
    /// Where such an annotation goes in a written type, unless that is before the type.
    pub annotation_place: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum TypeArgument {
    Exact(Type),
    Extends(Type),
    /// `?` or `? super T`.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: String,
    /// What follows `extends`.
    pub bounds: Option<Code>,
}

impl Type {
    /// A generated type: a primitive, or one that no handler looks into.
    pub fn of(code: impl Into<Code>) -> Type {
        let code = code.into();
        Type {
            name: code.clone(),
            code,
            arguments: Vec::new(),
            dimensions: 0,
            annotations: Vec::new(),
            annotation_place: None,
        }
    }

    pub fn named(name: TypeName) -> Type {
        Type { name: name.0.to_owned(), ..Type::of(name.to_string()) }
    }

    pub fn with_type_use(self, annotation: &Annotation) -> Type {
        let brackets = "[]".repeat(self.dimensions);
        let code = match self.code.strip_suffix(&brackets).filter(|_| self.is_array()) {
            Some(element) => format!("{element} {} {brackets}", annotation.code),
            None => code::with_type_use(&annotation.code, &self.code),
        };
        Type { code, ..self }
    }

    /// The keyword of a primitive type.
    pub fn primitive(&self) -> Option<&str> {
        (self.dimensions == 0 && self.wrapper().is_some()).then_some(&self.name)
    }

    /// The class that boxes this primitive, or this array's primitive elements.
    pub fn wrapper(&self) -> Option<TypeName<'static>> {
        Some(TypeName(match self.name.as_str() {
            "boolean" => "java.lang.Boolean",
            "byte" => "java.lang.Byte",
            "short" => "java.lang.Short",
            "char" => "java.lang.Character",
            "int" => "java.lang.Integer",
            "long" => "java.lang.Long",
            "float" => "java.lang.Float",
            "double" => "java.lang.Double",
            _ => return None,
        }))
    }

    pub fn is_array(&self) -> bool {
        self.dimensions > 0
    }

    /// Whether this is an array of objects or of arrays.
    pub fn is_deep_array(&self) -> bool {
        self.dimensions > 1 || (self.is_array() && self.wrapper().is_none())
    }

    /// Whether this is written as the given class of `java.lang`.
    pub fn is_java_lang(&self, simple_name: &str) -> bool {
        !self.is_array() && self.name.strip_prefix("java.lang.").unwrap_or(&self.name) == simple_name
    }

    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or(&self.name)
    }
}

impl TypeParameter {
    /// `<T extends A, U>`, or nothing.
    pub fn declare(parameters: &[TypeParameter]) -> Code {
        code::angle_list(parameters.iter().map(|parameter| match &parameter.bounds {
            Some(bounds) => format!("{} extends {bounds}", parameter.name),
            None => parameter.name.clone(),
        }))
    }

    /// `<T, U>`, or nothing.
    pub fn names(parameters: &[TypeParameter]) -> Code {
        code::angle_list(parameters.iter().map(|parameter| &parameter.name))
    }

    /// `<>`, or nothing.
    pub fn diamond(parameters: &[TypeParameter]) -> &'static str {
        if parameters.is_empty() { "" } else { "<>" }
    }
}
