use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    Annotation, Block, Class, ClassId, ClassKind, Code, Field, FieldId, MemberId, Method, MethodId, Modifiers, Nesting,
    Wrapper,
};
use crate::text::{Edit, Span, Style};

/// One source file.
#[derive(Debug)]
pub struct Unit {
    pub package: String,
    pub package_span: Option<Span>,
    pub imports: Vec<Import>,
    /// Every class, after the one around it.
    pub classes: Vec<Class>,
    /// The local variables that have something of Lombok's.
    pub locals: Vec<Local>,
    /// Complete only in a file with `@ExtensionMethod`. A call comes before those inside it.
    pub member_calls: Vec<MemberCall>,
    /// Every written Lombok annotation that is not an argument of another, in order.
    pub lombok_annotations: Vec<Rc<Annotation>>,
    /// Those of them that belong to no declaration above.
    pub stray_annotations: Vec<Rc<Annotation>>,
    /// Generated members, each with the annotation that made it. Those of a generated class may be missing.
    pub makers: Vec<(MemberId, Span)>,
    pub references: Vec<Reference>,
    /// `requires lombok;` in a module declaration.
    pub module_directives: Vec<Span>,
    /// Changes inside expressions and statements. Their text is [`Code`](super::Code).
    pub replacements: Vec<Edit>,
    /// In order.
    pub dead_links: Vec<DeadLink>,
    pub comments: Vec<Span>,
    /// Whether `lombok.fieldDefaults.*` is to be written out, and not left to Lombok.
    pub expands_field_defaults: bool,
    pub first_token: usize,
    pub words: Words,
    pub style: Style,
}

#[derive(Debug)]
pub struct Import {
    /// Without the `.*` of a wildcard import.
    pub path: String,
    pub is_static: bool,
    pub is_wildcard: bool,
    pub span: Span,
    /// Whether it stands in the result.
    pub stays: bool,
}

/// A javadoc link that needs one of Lombok's imports.
#[derive(Debug)]
pub struct DeadLink {
    /// The imported name.
    pub name: String,
    /// Makes plain text of it.
    pub edit: Edit,
}

/// A name in code, outside imports and Lombok's annotations, that means something of Lombok's.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Qualified, such as `lombok.Lombok.sneakyThrow`.
    pub name: String,
    pub span: Span,
    pub is_call: bool,
}

#[derive(Debug)]
pub struct Local {
    /// The first variable of the declaration.
    pub name: String,
    pub modifiers: Modifiers,
    pub inferred_type: Option<InferredType>,
    pub place: LocalPlace,
    pub value: LocalValue,
    pub later_variables: Vec<LaterVariable>,
    /// Goes around the rest of the block.
    pub wrapper: Option<Wrapper>,
}

/// The `, b` of `Type a, b;`.
#[derive(Clone, Debug)]
pub struct LaterVariable {
    pub comma: Span,
    pub start: usize,
    pub ty: Code,
    pub has_value: bool,
}

/// `receiver.name(arguments)`.
#[derive(Debug)]
pub struct MemberCall {
    pub receiver: Span,
    pub is_parenthesized: bool,
    pub dot: usize,
    pub type_arguments: Option<Span>,
    pub name: Span,
    /// The offset after the opening parenthesis.
    pub arguments: usize,
    pub has_arguments: bool,
    /// The class whose static method it stands for.
    pub provider: Option<Code>,
}

/// Lombok's `val` or `var`.
#[derive(Clone, Copy, Debug)]
pub struct InferredType {
    pub span: Span,
    pub is_val: bool,
}

impl InferredType {
    pub fn word(self) -> &'static str {
        if self.is_val { "val" } else { "var" }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum LocalPlace {
    /// A statement, with all that follows its first variable in the block.
    Statement(Block),
    ForInitializer,
    ForEach,
    Resource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalValue {
    Missing,
    Null,
    ArrayLiteral,
    /// A lambda or a method reference.
    Function,
    AnonymousClass,
    Other,
}

/// The simple names that the code uses, leaving out what is Lombok's.
/// It keeps only hashes: a collision costs no more than a longer name in the result.
#[derive(Debug, Default)]
pub struct Words(FxHashSet<u64>);

impl Words {
    pub fn insert(&mut self, word: &str) {
        self.0.insert(FxBuildHasher.hash_one(word));
    }

    pub fn contains(&self, word: &str) -> bool {
        self.0.contains(&FxBuildHasher.hash_one(word))
    }
}

impl Import {
    pub fn simple_name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or(&self.path)
    }

    pub fn is_lombok(&self) -> bool {
        self.path.split('.').next() == Some("lombok")
    }
}

impl Unit {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId)
    }

    /// The class, then each class around it.
    pub fn outwards(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&inner| self[inner].parent)
    }

    /// With the names of the classes around it.
    pub fn qualified_name(&self, class: ClassId) -> String {
        let mut names: Vec<&str> = self.outwards(class).map(|outer| self[outer].name.as_str()).collect();
        names.push(&self.package);
        names.into_iter().rev().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(".")
    }

    pub fn members(&self, class: ClassId) -> impl Iterator<Item = MemberId> {
        let fields = (0..self[class].fields.len()).map(move |index| MemberId::Field(FieldId { class, index }));
        let methods = (0..self[class].methods.len()).map(move |index| MemberId::Method(MethodId { class, index }));
        fields.chain(methods).chain(self[class].member_classes.iter().copied().map(MemberId::Class))
    }

    /// A member's modifiers and, if it is written, an offset on the line of its name.
    pub fn declaration(&self, member: MemberId) -> (&Modifiers, Option<usize>) {
        match member {
            MemberId::Class(id) => (&self[id].modifiers, self[id].site.as_ref().map(|site| site.header)),
            MemberId::Field(id) => (&self[id].modifiers, self[id].site.map(|site| site.name.start)),
            MemberId::Method(id) => (&self[id].modifiers, self[id].site.map(|name| name.start)),
        }
    }

    /// The class's fields for which `keep` holds.
    pub fn fields_where(&self, class: ClassId, keep: impl Fn(&Field) -> bool) -> Vec<FieldId> {
        (0..self[class].fields.len()).map(|index| FieldId { class, index }).filter(|&id| keep(&self[id])).collect()
    }

    pub fn field_named(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self[class].fields.position(name).map(|index| FieldId { class, index })
    }

    pub fn member_class(&self, class: ClassId, name: &str) -> Option<ClassId> {
        self[class].member_classes.iter().copied().find(|&member| self[member].name == name)
    }

    pub fn add_member_class(&mut self, parent: ClassId, class: Class) -> ClassId {
        let id = ClassId(self.classes.len());
        self.classes.push(Class { parent: Some(parent), ..class });
        self[parent].member_classes.push(id);
        id
    }

    /// Whether instances of the class have no enclosing instance.
    pub fn is_static(&self, id: ClassId) -> bool {
        let class = &self[id];
        let is_in_interface = class.parent.is_some_and(|parent| self[parent].is_interface());
        match class.nesting {
            Nesting::TopLevel => true,
            Nesting::Member => class.kind != ClassKind::Class || class.modifiers.is_static() || is_in_interface,
            Nesting::Local | Nesting::Anonymous => class.kind != ClassKind::Class,
        }
    }

    /// Whether the class is local or anonymous, or lies inside such a class.
    pub fn is_local(&self, class: ClassId) -> bool {
        self.outwards(class).any(|outer| matches!(self[outer].nesting, Nesting::Local | Nesting::Anonymous))
    }

    pub fn top_level_class_at(&self, offset: usize) -> Option<ClassId> {
        let holds_offset = |class: &Class| class.site.as_ref().is_some_and(|site| site.body.range().contains(&offset));
        self.classes.iter().position(holds_offset).map(ClassId)
    }
}

macro_rules! index_by {
    ($id:ident: $id_type:ty => $output:ty, $($path:tt)*) => {
        impl Index<$id_type> for Unit {
            type Output = $output;

            fn index(&self, $id: $id_type) -> &$output {
                &self.$($path)*
            }
        }

        impl IndexMut<$id_type> for Unit {
            fn index_mut(&mut self, $id: $id_type) -> &mut $output {
                &mut self.$($path)*
            }
        }
    };
}

index_by!(id: ClassId => Class, classes[id.0]);
index_by!(id: FieldId => Field, classes[id.class.0].fields[id.index]);
index_by!(id: MethodId => Method, classes[id.class.0].methods[id.index]);
