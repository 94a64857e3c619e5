use super::{ClassId, Code, Field, Flags, Initializer, Members, Method, Modifiers, TypeParameter, TypeRef};
use crate::base::text::Span;
use crate::lombok::Lombok;

/// A member that a template wrote. Handlers see it in the next round, as a written one.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub kind: MemberKind,
    pub code: Code,
    /// This says whether it has to be initialised after the written fields, and not before them.
    pub follows_fields: bool,
}

/// A type declaration of any kind.
#[derive(Clone, Debug)]
pub struct Class {
    /// An anonymous class has an empty name, and so has the implicit class of a compact source file.
    pub name: String,
    pub kind: ClassKind,
    pub nesting: Nesting,
    /// This is the nearest class around it.
    pub parent: Option<ClassId>,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    /// For an anonymous class this is the type after `new`, which may be an interface.
    pub extends: Option<TypeRef>,
    /// For an interface these are the ones that it extends.
    pub implements: Vec<TypeRef>,
    pub fields: Members<Field>,
    /// Constructors are among these.
    pub methods: Members<Method>,
    pub member_classes: Vec<ClassId>,
    pub snippets: Vec<Snippet>,
    /// For a local class with a Lombok annotation, these are the unqualified calls in the rest of its block.
    pub later_calls: Vec<Call>,
    pub site: Option<ClassSite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Enum,
    Record,
    Interface,
    Annotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    pub start: usize,
    pub is_in_inner_class: bool,
    /// Each lambda around it has the name of its type here, if it is the value of a local variable.
    pub lambda_types: Vec<Option<String>>,
}

#[derive(Clone, Debug, Default)]
pub struct ClassSite {
    /// This is an offset on the line where the declaration starts.
    pub header: usize,
    /// `class`, `enum` and so on. An anonymous or implicit class has none.
    pub keyword: Span,
    /// The offset after the name and the type parameters.
    pub name_end: usize,
    pub javadoc: Option<Span>,
    pub is_sealed: bool,
    /// This takes in the braces, if there are any.
    pub body: Span,
    /// Only the implicit class of a compact source file has none.
    pub has_braces: bool,
    pub constants: Option<EnumConstants>,
    /// These are the written members in order, enum constants aside.
    pub members: Vec<(MemberKind, Span)>,
    pub initializer_blocks: Vec<InitializerBlock>,
}

#[derive(Clone, Copy, Debug)]
pub struct InitializerBlock {
    pub is_static: bool,
    pub braces: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct EnumConstants {
    pub first: Option<usize>,
    /// This is the end of the list: after its semicolon, last comma or last constant, else after the opening brace.
    pub end: usize,
    pub has_trailing_comma: bool,
    pub has_semicolon: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    /// This is a field or an initializer block.
    State,
    Constructor,
    Method,
    Class,
}

impl Class {
    /// Gives a generated member class, as yet empty.
    pub fn new(flags: Flags, kind: ClassKind, name: impl Into<String>) -> Class {
        Class {
            name: name.into(),
            kind,
            nesting: Nesting::Member,
            parent: None,
            modifiers: Modifiers::new(flags),
            type_parameters: Vec::new(),
            extends: None,
            implements: Vec::new(),
            fields: Members::default(),
            methods: Members::default(),
            member_classes: Vec::new(),
            snippets: Vec::new(),
            later_calls: Vec::new(),
            site: None,
        }
    }

    /// Gives those of its fields and methods, then its own.
    pub fn declared_modifiers(&self) -> impl Iterator<Item = &Modifiers> {
        let fields = self.fields.iter().map(|field| &field.modifiers);
        fields.chain(self.methods.iter().map(|method| &method.modifiers)).chain([&self.modifiers])
    }

    pub fn has(&self, annotation: Lombok) -> bool {
        self.modifiers.has(annotation)
    }

    pub fn is_interface(&self) -> bool {
        matches!(self.kind, ClassKind::Interface | ClassKind::Annotation)
    }

    /// Lombok sees no superclass in an anonymous class.
    pub fn extends_only_object(&self) -> bool {
        self.name.is_empty() || self.extends.as_ref().is_none_or(|superclass| superclass.is_java_lang("Object"))
    }

    pub fn overloads_can_equal(&self) -> bool {
        let mut parameters = self.methods.named("canEqual").flat_map(|method| &method.parameters);
        parameters.any(|parameter| !parameter.ty.is_java_lang("Object"))
    }

    pub fn declares_serial_id(&self) -> bool {
        let is_constant = |field: &&Field| field.modifiers.flags.contains(Flags::STATIC | Flags::FINAL);
        self.fields.named("serialVersionUID").filter(is_constant).any(|field| field.ty.primitive() == Some("long"))
    }

    pub fn initializer_blocks(&self) -> impl Iterator<Item = &InitializerBlock> {
        self.site.iter().flat_map(|site| &site.initializer_blocks)
    }

    /// Tells whether the class's initialization may do more than store literals. Only fields for which `stays` holds count.
    pub fn may_run_static_code(&self, source: &str, stays: impl Fn(usize) -> bool) -> bool {
        let is_literal = |span: Span| !span.of(source).contains(['(', '.']);
        let is_computed = |field: &Field| {
            (field.modifiers.is_static() || self.is_interface())
                && field.initializer.is_some()
                && !field.site.and_then(|site| site.initializer).is_some_and(is_literal)
        };
        self.kind == ClassKind::Enum
            || self.initializer_blocks().any(|block| block.is_static)
            || self.fields.iter().enumerate().any(|(index, field)| is_computed(field) && stays(index))
    }

    /// Gives the written code that runs as part of each constructor: the values of fields, and the blocks.
    pub fn instance_initializers(&self) -> impl Iterator<Item = Span> {
        let fields = self.fields.iter().filter(|field| !field.modifiers.is_static());
        let values = fields.filter_map(|field| match field.initializer {
            Some(Initializer::Written { span, .. }) => Some(span),
            _ => None,
        });
        values.chain(self.initializer_blocks().filter(|block| !block.is_static).map(|block| block.braces))
    }

    pub fn supertypes(&self) -> impl Iterator<Item = &TypeRef> {
        self.extends.iter().chain(&self.implements)
    }

    pub fn constructors(&self) -> impl Iterator<Item = &Method> {
        self.methods.named(Method::CONSTRUCTOR)
    }
}
