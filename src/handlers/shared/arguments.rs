//! Reads an annotation's arguments, and says what is wrong with its use.

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers::is_identifier;
use crate::java::model::{Annotation, Flags};

/// An error leaves the whole file as it is.
pub type Handled = Result<(), Diagnostic>;

/// Gives an error whose cause continues the annotation's name.
pub fn misuse(annotation: &Annotation, cause: &str, remedy: &str) -> Diagnostic {
    Problem::Misuse.at(annotation.span, format!("`@{}` {cause}", annotation.simple_name()), remedy)
}

/// Gives the keyword for an `AccessLevel` argument. `None` stands for `AccessLevel.NONE`.
pub fn access(annotation: &Annotation, argument: &str, default: Flags) -> Option<Flags> {
    match annotation.enum_constant(argument) {
        None => Some(default),
        Some("PUBLIC") => Some(Flags::PUBLIC),
        Some("PROTECTED") => Some(Flags::PROTECTED),
        Some("PRIVATE") => Some(Flags::PRIVATE),
        Some("NONE") => None,
        Some(_) => Some(Flags::empty()),
    }
}

/// Checks that an argument can name a member.
pub fn require_identifier(annotation: &Annotation, name: &str) -> Handled {
    if !is_identifier(name) {
        let cause = format!("would make a member named {name:?}");
        return Err(misuse(annotation, &cause, "choose a name that is a Java identifier"));
    }
    Ok(())
}
