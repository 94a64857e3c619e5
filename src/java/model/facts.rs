//! What javac knows about a file's types, and the markers by which a draft of the file asks for it.
//!
//! A question is known by an offset in the source: that of a delegate's name, of a `val`, of a later variable in the
//! same declaration, or of an `@ExtensionMethod`. A rule asks by that of a method's name, a class's body or a `@Cleanup`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, TypeParameter, TypeRef};
use crate::base::diagnostic::Diagnostic;

/// Each of these starts a name that ends in a question. `Draft.java` has them too.
pub const DELEGATE_MARKER: &str = "unlombok$delegate$";
pub const EXTENSION_MARKER: &str = "unlombok$extension$";
pub const VAL_MARKER: &str = "unlombok$val$";
/// This names the variable of a `catch`, to ask which checked exceptions its `try` block can throw.
pub const THROWN_MARKER: &str = "unlombok$ask$thrown$";
/// This names a method, to ask what its class inherits.
pub const INHERITANCE_MARKER: &str = "unlombok$ask$inheritance$";
/// This starts a comment after a `var`, to ask for the name of the variable's type.
pub const TYPE_MARKER: &str = "/*unlombok$ask$type$";
/// This starts a comment with simple names, to ask which of them only one of the file's wildcard imports brings.
/// It also asks which names libraries bring into scope.
pub const WILDCARDS_MARKER: &str = "/*unlombok$ask$wildcards ";
/// This labels the test of a variable for null, to ask whether the variable can be a resource.
pub const RESOURCE_MARKER: &str = "unlombok$ask$resource$";
/// This starts a comment before the name of a getter, to ask which class it is called on.
pub const RECEIVER_MARKER: &str = "/*unlombok$ask$receiver$";
/// This comment asks for the supertypes of all the classes of its file.
pub const CLASSES_MARKER: &str = "/*unlombok$ask$classes*/";
/// Starts a comment that ends in the offset of a called method's name.
pub const CALL_MARKER: &str = "/*unlombok$";

pub fn has_markers(draft: &str) -> bool {
    let of_rules = [THROWN_MARKER, INHERITANCE_MARKER, RESOURCE_MARKER, TYPE_MARKER, WILDCARDS_MARKER];
    [DELEGATE_MARKER, EXTENSION_MARKER, VAL_MARKER].iter().chain(&of_rules).any(|marker| draft.contains(marker))
}

#[derive(Clone, Copy, Debug)]
pub enum Types<'a> {
    /// What needs them is reported.
    Unknown,
    /// What needs them becomes a marker.
    Wanted,
    Known(&'a Facts),
}

impl<'a> Types<'a> {
    /// Gives the answers, unless there are none that count.
    pub fn facts(self) -> Option<&'a Facts> {
        match self {
            Types::Known(facts) if facts.refusal.is_none() => Some(facts),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Facts {
    pub answers: FxHashMap<usize, Answer>,
    /// Questions depend on each other, so with one of these no answer counts. Its span is empty.
    pub refusal: Option<Diagnostic>,
    /// Each call has the qualified name of its receiver's class. Of a missing class, only the written name is known.
    pub receivers: FxHashMap<usize, Result<String, String>>,
    /// These calls are method references that a stream can hold.
    pub serializable_references: FxHashSet<usize>,
    pub classes: Vec<ClassFacts>,
    /// javac may infer a common supertype for each of these and another class that is or may become a record.
    pub joined_classes: Vec<String>,
    /// A class is missing here if one of its supertypes is.
    pub inheritance: FxHashMap<usize, Inheritance>,
    /// Only one wildcard import brings each of these simple names.
    pub unambiguous_names: Vec<String>,
    /// The file's classes inherit, or its static wildcards bring, types and fields of these capitalised names. This is
    /// `None` if a supertype is missing.
    pub names_in_scope: Option<Vec<String>>,
}

#[derive(Debug)]
pub struct Inheritance {
    pub is_serializable: bool,
    /// The names of what its supertypes have, but for what is private.
    pub fields: FxHashSet<String>,
    pub methods: FxHashSet<String>,
    /// Each of its methods with such a name and number of parameters overrides or implements one.
    pub overriding: FxHashSet<(String, usize)>,
}

#[derive(Debug)]
pub struct ClassFacts {
    /// This is qualified, and empty for an anonymous class.
    pub name: String,
    pub superclass: String,
    /// This is `None` if a supertype is missing.
    pub is_serializable: Option<bool>,
    /// Its interfaces have instance methods of these names, without parameters.
    pub inherited_methods: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// This answers for a variable.
    pub ty: Code,
    /// Java's `var` gives the variable that type too.
    pub suits_var: bool,
    /// These answer for `@Delegate`.
    pub methods: Vec<Signature>,
    /// The JDK declares some of those, and has more with each release.
    pub has_methods_of_jdk: bool,
    /// For `@ExtensionMethod`, this has the class that a call goes to, by the offset of the method's name.
    pub providers: FxHashMap<usize, Code>,
    /// The variable can be a resource, or the method can declare what is thrown, or `ty` is the variable's very type.
    pub allows_change: bool,
    /// These checked exceptions need the wrapper.
    pub thrown: Vec<Code>,
}

/// A method of another type, as the asking class has to write it.
#[derive(Clone, Debug)]
pub struct Signature {
    pub name: String,
    pub type_parameters: Vec<TypeParameter>,
    pub return_type: TypeRef,
    /// Types and names.
    pub parameters: Vec<(TypeRef, String)>,
    /// The names that sources or debug information give to nameless parameters, or none.
    pub found_names: Vec<String>,
    pub throws: Vec<Code>,
    pub is_varargs: bool,
    pub is_deprecated: bool,
    /// This says whether a supertype of the asking class has it too.
    pub overrides: bool,
    /// These are the keys of the warnings that its declaration causes.
    pub warnings: Vec<String>,
}
