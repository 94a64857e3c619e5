//! The little that one file needs to know about another, and the index that finds it.

use std::sync::Arc;

use super::{Import, ImportOrder};

#[derive(Debug, Default)]
pub struct FileSummary {
    pub package: String,
    pub imports: Vec<Import>,
    /// Every type comes after the one around it.
    pub types: Vec<TypeSummary>,
}

#[derive(Debug, Default)]
pub struct TypeSummary {
    pub name: String,
    /// This is the place of the type around it in the list.
    pub parent: Option<usize>,
    /// These are as written, without type arguments.
    pub supertypes: Vec<String>,
    /// A private member is neither inherited nor imported, so these two lists leave it out.
    pub fields: Vec<String>,
    pub methods: Vec<String>,
    pub is_private: bool,
    /// This says whether it has a `canEqual` that takes anything but an `Object`.
    pub overloads_can_equal: bool,
    /// Only an annotation type has this.
    pub annotation_targets: Option<AnnotationTargets>,
}

/// The constants in the `@Target` of an annotation type. It has none if it may stand on every declaration.
#[derive(Clone, Debug, Default)]
pub struct AnnotationTargets(pub Vec<String>);

impl AnnotationTargets {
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

/// The names by which code gets at a builder.
pub struct BuilderNames<'a> {
    pub top_level_class: &'a str,
    pub owner: &'a str,
    pub classes: Vec<&'a str>,
    pub static_methods: Vec<&'a str>,
    pub instance_methods: Vec<&'a str>,
    /// This says whether the builder of a subclass would extend it.
    pub is_inherited: bool,
}

/// The sources that one file can see. `viewer` is that file's package, which tells where its source root is.
pub trait TypeIndex {
    /// Tells whether a package has a top-level type of this name.
    fn has_type(&self, viewer: &str, package: &str, name: &str) -> bool;

    /// Gives the summary of the file that declares such a type.
    fn file_of(&self, viewer: &str, package: &str, name: &str) -> Option<Arc<FileSummary>>;

    /// Gives the order that the files nearby have their imports in.
    fn import_order(&self, viewer: &str) -> Option<ImportOrder>;

    /// Tells whether the word stands in another file of the workspace that may reach a top-level type of this one.
    fn is_named_by_user_of(&self, viewer: &str, top_level_type: &str, word: &str) -> bool;

    /// Says which file of the workspace could be using a builder of this source, and how.
    fn possible_use(&self, viewer: &str, source: &str, builder: &BuilderNames) -> Option<String>;
}

/// The index of a file that stands alone.
pub struct EmptyIndex;

impl TypeIndex for EmptyIndex {
    fn has_type(&self, _: &str, _: &str, _: &str) -> bool {
        false
    }

    fn file_of(&self, _: &str, _: &str, _: &str) -> Option<Arc<FileSummary>> {
        None
    }

    fn import_order(&self, _: &str) -> Option<ImportOrder> {
        None
    }

    fn is_named_by_user_of(&self, _: &str, _: &str, _: &str) -> bool {
        false
    }

    fn possible_use(&self, _: &str, _: &str, _: &BuilderNames) -> Option<String> {
        Some("the files around it are unknown".to_owned())
    }
}
