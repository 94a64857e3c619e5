//! Types as values. A name is kept as it is written, so two types are equal if they are written alike.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Annotation;
use super::code::{Code, Piece, ToCode, TypeName, angle_list, code, comma_list};

/// A copy shares its parts, since most generated members repeat the type of a field.
#[derive(Clone, Debug, Default)]
pub struct TypeRef(Arc<TypeParts>);

#[derive(Clone, Debug, Default)]
pub struct TypeParts {
    /// This is the name without annotations, arguments or dimensions.
    pub name: String,
    pub arguments: Vec<TypeArgument>,
    pub dimensions: usize,
    /// These stand on the type as a whole, as in `int @A []` and `java.lang.@A String`.
    pub annotations: Vec<Arc<Annotation>>,
    /// This spells the whole type, with all its annotations but Lombok's.
    pub code: Code,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeArgument {
    Exact(TypeRef),
    Extends(TypeRef),
    Super(TypeRef),
    Wildcard,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: String,
    /// This is what follows `extends`.
    pub bounds: Option<Code>,
}

impl From<TypeParts> for TypeRef {
    fn from(parts: TypeParts) -> TypeRef {
        TypeRef(Arc::new(parts))
    }
}

impl Deref for TypeRef {
    type Target = TypeParts;

    fn deref(&self) -> &TypeParts {
        &self.0
    }
}

impl DerefMut for TypeRef {
    fn deref_mut(&mut self) -> &mut TypeParts {
        Arc::make_mut(&mut self.0)
    }
}

/// Annotations and spelling make no difference.
impl PartialEq for TypeRef {
    fn eq(&self, other: &TypeRef) -> bool {
        self.has_erasure_of(other) && self.arguments == other.arguments
    }
}

impl ToCode for TypeRef {
    fn append_to(&self, code: &mut Code) {
        *code += &self.code;
    }
}

impl ToCode for TypeArgument {
    fn append_to(&self, code: &mut Code) {
        match self {
            TypeArgument::Exact(ty) => *code += ty,
            TypeArgument::Extends(bound) => *code += code!("? extends {bound}", bound),
            TypeArgument::Super(bound) => *code += code!("? super {bound}", bound),
            TypeArgument::Wildcard => *code += "?",
        }
    }
}

impl TypeRef {
    /// Gives a primitive, a type variable, or a class whose name needs no import.
    pub fn simple(name: impl Into<String>) -> TypeRef {
        let name = name.into();
        TypeParts { code: name.as_str().into(), name, ..TypeParts::default() }.into()
    }

    pub fn named(name: TypeName) -> TypeRef {
        TypeParts { name: name.0.to_string(), code: name.into(), ..TypeParts::default() }.into()
    }

    /// Gives a type that javac has spelled out. Its arguments count as part of its name.
    pub fn spelled(code: Code) -> TypeRef {
        let text = code.to_text("");
        let name = text.trim_end_matches("[]");
        let dimensions = (text.len() - name.len()) / 2;
        TypeParts { name: name.to_owned(), dimensions, code, ..TypeParts::default() }.into()
    }

    /// Gives the member type of this name, as yet without arguments.
    pub fn member(self, name: &str) -> TypeRef {
        let code = code!("{outer}.{name}", outer = self, name);
        TypeParts { name: format!("{}.{name}", self.name), code, ..TypeParts::default() }.into()
    }

    /// The type has no arguments yet.
    pub fn with_arguments(mut self, arguments: impl IntoIterator<Item = TypeArgument>) -> TypeRef {
        let parts = &mut *self;
        parts.arguments.extend(arguments);
        parts.code += angle_list(&parts.arguments);
        self
    }

    /// Does the same for a superclass, whose arguments may well be too many for one line.
    pub fn with_wrapping_arguments(self, arguments: impl IntoIterator<Item = TypeRef>) -> TypeRef {
        let arguments = Vec::from_iter(arguments);
        let code = code!("{name}<{list}>", name = self, list = comma_list(&arguments));
        self.of(arguments).with_code(code)
    }

    pub fn of(self, arguments: impl IntoIterator<Item = TypeRef>) -> TypeRef {
        self.with_arguments(arguments.into_iter().map(TypeArgument::Exact))
    }

    pub fn with_type_use(mut self, annotation: &Annotation) -> TypeRef {
        let brackets = "[]".repeat(self.dimensions);
        let code = if self.is_array() && self.code.remove_suffix(&brackets) {
            code!("{element} {annotation} {brackets}", element = self, annotation = annotation.code, brackets)
        } else {
            let (start, end) = (Piece::TypeUseStart, Piece::TypeUseEnd);
            code!("{start}{annotation} {end}{ty}", start, annotation = annotation.code, end, ty = self)
        };
        self.with_code(code)
    }

    /// Gives the same type in another spelling.
    pub fn with_code(mut self, code: Code) -> TypeRef {
        self.code = code;
        self
    }

    pub fn has_erasure_of(&self, other: &TypeRef) -> bool {
        self.name == other.name && self.dimensions == other.dimensions
    }

    pub fn is_void(&self) -> bool {
        self.name == "void"
    }

    /// Gives the keyword of a primitive type.
    pub fn primitive(&self) -> Option<&str> {
        (self.dimensions == 0 && self.wrapper().is_some()).then_some(&self.name)
    }

    /// Gives the class that boxes this primitive, or this array's primitive elements.
    pub fn wrapper(&self) -> Option<TypeName> {
        Some(TypeName::of(match self.name.as_str() {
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

    /// Tells whether this is an array of objects or of arrays.
    pub fn is_deep_array(&self) -> bool {
        self.dimensions > 1 || (self.is_array() && self.wrapper().is_none())
    }

    /// Tells whether this is written as the given class of `java.lang`.
    pub fn is_java_lang(&self, simple_name: &str) -> bool {
        !self.is_array() && self.name.strip_prefix("java.lang.").unwrap_or(&self.name) == simple_name
    }

    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or(&self.name)
    }
}

impl TypeParameter {
    /// Gives `<T extends A, U>`, or nothing.
    pub fn declare(parameters: &[TypeParameter]) -> Code {
        angle_list(parameters.iter().map(TypeParameter::declaration))
    }

    pub fn declaration(&self) -> Code {
        match &self.bounds {
            Some(bounds) => code!("{name} extends {bounds}", name = self.name, bounds),
            None => self.name.as_str().into(),
        }
    }

    /// Gives `<T, U>`, or nothing.
    pub fn names(parameters: &[TypeParameter]) -> Code {
        angle_list(parameters.iter().map(|parameter| &parameter.name))
    }

    pub fn variables(parameters: &[TypeParameter]) -> impl Iterator<Item = TypeRef> {
        parameters.iter().map(|parameter| TypeRef::simple(&parameter.name))
    }

    /// Gives `<>`, or nothing.
    pub fn diamond(parameters: &[TypeParameter]) -> &'static str {
        if parameters.is_empty() { "" } else { "<>" }
    }
}
