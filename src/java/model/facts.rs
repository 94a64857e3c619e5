//! What javac knows about a file's types, and the markers by which a draft of the file asks for it.
//!
//! A question is known by an offset in the source: that of a delegate's name, of a `val`, of a later variable in the
//! same declaration, or of an `@ExtensionMethod`. A rule asks by that of a method's name, a class's body or a `@Cleanup`.

use rustc_hash::FxHashMap;

use super::{Code, TypeParameter, TypeRef};
use crate::base::diagnostic::Diagnostic;

/// Each of these starts a name that ends in a question. `Draft.java` has them too.
pub const DELEGATE_MARKER: &str = "unlombok$delegate$";
pub const EXTENSION_MARKER: &str = "unlombok$extension$";
pub const VAL_MARKER: &str = "unlombok$val$";
/// This names the variable of a `catch`, to ask which checked exceptions its `try` block can throw.
pub const THROWN_MARKER: &str = "unlombok$ask$thrown$";
/// This names a method, to ask whether its class is serializable.
pub const SERIALIZABLE_MARKER: &str = "unlombok$ask$serializable$";
/// This labels the test of a variable for null, to ask whether the variable can be a resource.
pub const RESOURCE_MARKER: &str = "unlombok$ask$resource$";
/// This starts a comment before the name of a getter, to ask which class it is called on.
pub const RECEIVER_MARKER: &str = "/*unlombok$ask$receiver$";
/// This comment asks for the supertypes of all the classes of its file.
pub const CLASSES_MARKER: &str = "/*unlombok$ask$classes*/";
/// Starts a comment that ends in the offset of a called method's name.
pub const CALL_MARKER: &str = "/*unlombok$";

pub fn has_markers(draft: &str) -> bool {
    let of_rules = [THROWN_MARKER, SERIALIZABLE_MARKER, RESOURCE_MARKER];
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

#[derive(Debug, Default)]
pub struct Facts {
    pub answers: FxHashMap<usize, Answer>,
    /// Questions depend on each other, so with one of these no answer counts. Its span is empty.
    pub refusal: Option<Diagnostic>,
    /// Each call has the qualified name of its receiver's class. Of a missing class, only the written name is known.
    pub receivers: FxHashMap<usize, Result<String, String>>,
    pub classes: Vec<ClassFacts>,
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
    /// For `@ExtensionMethod`, this has the class that a call goes to, by the offset of the method's name.
    pub providers: FxHashMap<usize, Code>,
    /// This answers a rule's question. For a wrapper it says whether the method may declare what is thrown.
    pub is_so: bool,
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
    pub throws: Vec<Code>,
    pub is_varargs: bool,
    pub is_deprecated: bool,
    /// This says whether a supertype of the asking class has it too.
    pub overrides: bool,
    /// These are the keys of the warnings that its declaration causes.
    pub warnings: Vec<String>,
}
