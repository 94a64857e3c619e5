//! The little that one file needs to know about another.

use super::{Class, ClassKind, Classes, Flags, Import, Method, Nesting, ParsedFile};
use crate::base::identifiers::words;

const ELEMENT_TYPES: &str = "TYPE FIELD METHOD PARAMETER CONSTRUCTOR LOCAL_VARIABLE ANNOTATION_TYPE PACKAGE \
                             TYPE_PARAMETER TYPE_USE MODULE RECORD_COMPONENT";

#[derive(Debug, Default)]
pub struct FileSummary {
    pub package: String,
    pub imports: Vec<Import>,
    /// Each type has the position of its class in the model.
    pub types: Vec<TypeSummary>,
}

#[derive(Debug, Default)]
pub struct TypeSummary {
    pub name: String,
    /// The position of the type around it.
    pub parent: Option<usize>,
    /// These are as written, without type arguments.
    pub supertypes: Vec<String>,
    pub type_parameters: Vec<String>,
    /// A private member is neither inherited nor imported, so these two lists leave it out.
    pub fields: Vec<String>,
    pub methods: Vec<MethodSummary>,
    /// `@Delegate` or a template may add to those lists.
    pub has_unlisted_members: bool,
    pub may_run_static_code: bool,
    /// This is its `public`, `protected` or `private`, as written.
    pub access: Flags,
    /// It is local or anonymous, so the names around it may be a method's.
    pub is_in_code: bool,
    /// It has a `canEqual` that takes anything but an `Object`.
    pub overloads_can_equal: bool,
    /// Only an annotation type has this.
    pub annotation_targets: Option<AnnotationTargets>,
}

#[derive(Debug)]
pub struct MethodSummary {
    pub name: String,
    /// These include the `public` that an interface implies.
    pub flags: Flags,
    pub is_generic: bool,
    /// Each type's name as it is written, with its dimensions.
    pub parameters: Vec<(String, usize)>,
}

impl FileSummary {
    /// `classes` are those of `file`, perhaps with generated members.
    pub fn of(file: &ParsedFile, classes: &Classes) -> FileSummary {
        FileSummary::with_types(file, classes.iter().map(|class| TypeSummary::of(class, &file.source)))
    }

    /// This is enough to resolve the names of types.
    pub fn without_members(file: &ParsedFile) -> FileSummary {
        FileSummary::with_types(file, file.classes.iter().map(TypeSummary::without_members))
    }

    fn with_types(file: &ParsedFile, types: impl Iterator<Item = TypeSummary>) -> FileSummary {
        FileSummary { package: file.package.clone(), imports: file.imports.clone(), types: types.collect() }
    }

    /// Gives the summary as other files see it, to which a local class has no name.
    pub fn exported(file: &ParsedFile, classes: &Classes) -> FileSummary {
        let summary = |class: &Class| match class.nesting {
            Nesting::TopLevel | Nesting::Member => TypeSummary::of(class, &file.source),
            Nesting::Local | Nesting::Anonymous => TypeSummary::default(),
        };
        FileSummary::with_types(file, classes.iter().map(summary))
    }
}

impl TypeSummary {
    fn without_members(class: &Class) -> TypeSummary {
        TypeSummary {
            name: class.name.clone(),
            parent: class.parent.map(|parent| parent.0),
            supertypes: class.supertypes().map(|supertype| supertype.name.clone()).collect(),
            overloads_can_equal: class.overloads_can_equal(),
            is_in_code: matches!(class.nesting, Nesting::Local | Nesting::Anonymous),
            ..TypeSummary::default()
        }
    }

    fn of(class: &Class, source: &str) -> TypeSummary {
        let fields = class.fields.iter().filter(|field| !field.modifiers.is_private());
        let methods = class.methods.iter().filter(|method| !method.modifiers.is_private() && !method.is_constructor());
        TypeSummary {
            type_parameters: class.type_parameters.iter().map(|parameter| parameter.name.clone()).collect(),
            fields: fields.map(|field| field.name.clone()).collect(),
            methods: methods.map(|method| MethodSummary::of(method, class)).collect(),
            may_run_static_code: class.may_run_static_code(source, |_| true),
            access: class.modifiers.flags & Flags::ACCESS,
            annotation_targets: (class.kind == ClassKind::Annotation).then(|| AnnotationTargets::of(class, source)),
            ..TypeSummary::without_members(class)
        }
    }
}

impl MethodSummary {
    fn of(method: &Method, class: &Class) -> MethodSummary {
        MethodSummary {
            name: method.name.clone(),
            flags: method.modifiers.flags | Flags::PUBLIC.when(class.is_interface()),
            is_generic: !method.type_parameters.is_empty(),
            parameters: method.parameters.iter().map(|it| (it.ty.name.clone(), it.ty.dimensions)).collect(),
        }
    }
}

/// The constants in the `@Target` of an annotation type. It has none if it may stand on every declaration.
#[derive(Clone, Debug, Default)]
pub struct AnnotationTargets(pub Vec<String>);

impl AnnotationTargets {
    fn of(annotation_type: &Class, source: &str) -> AnnotationTargets {
        let target = annotation_type.modifiers.annotations.iter().find(|it| it.is_named("java.lang.annotation.Target"));
        let written = words(target.map_or("", |target| target.span.of(source)));
        let constants = written.filter(|word| ELEMENT_TYPES.split(' ').any(|known| known == *word));
        AnnotationTargets(constants.map(str::to_owned).collect())
    }

    fn names_any(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|target| wanted.contains(&target.as_str()))
    }

    pub fn allows(&self, target: &str) -> bool {
        self.0.is_empty() || self.names_any(&[target])
    }

    pub fn usage(&self) -> AnnotationUse {
        match (self.names_any(&["TYPE_USE"]), self.names_any(&["FIELD", "METHOD", "PARAMETER", "LOCAL_VARIABLE"])) {
            (true, true) => AnnotationUse::Both,
            (true, false) => AnnotationUse::Types,
            (false, _) => AnnotationUse::Declarations,
        }
    }
}

/// Where an annotation may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnnotationUse {
    Declarations,
    Types,
    Both,
}
