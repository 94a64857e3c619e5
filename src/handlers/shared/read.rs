//! A value that generated code reads from an instance, and how that is written.

use std::sync::Arc;

use crate::java::model::{Annotation, TypeRef};

/// One way to get a value from an instance.
pub struct Read {
    /// `name` or `name()`.
    pub(super) member: String,
    /// What has to stand before it on the current instance, if anything.
    pub(super) qualifier: Option<String>,
    pub(super) class_name: Option<String>,
    pub(super) is_call: bool,
    /// This says whether a second read may give another value, or have an effect.
    pub is_unsteady: bool,
    pub ty: TypeRef,
}

/// A member that `toString`, `equals` or `hashCode` looks at.
pub struct Included {
    pub name: String,
    pub read: Read,
    pub include: Option<Arc<Annotation>>,
}

impl Read {
    pub fn is_static(&self) -> bool {
        self.class_name.is_some()
    }

    /// On the current instance, where no variable hides the field.
    pub fn plain(&self) -> String {
        self.qualifier.as_ref().map_or_else(|| self.member.clone(), |qualifier| self.on(qualifier))
    }

    /// On the current instance, whatever variables there are.
    pub fn unhidden(&self) -> String {
        match self.class_name.as_deref() {
            _ if self.is_call => self.plain(),
            None | Some("") => self.on("this"),
            Some(class_name) => self.on(class_name),
        }
    }

    /// On the current instance, among these variables.
    pub fn beside(&self, is_variable: impl Fn(&str) -> bool) -> String {
        if is_variable(&self.member) { self.unhidden() } else { self.plain() }
    }

    pub fn on(&self, receiver: &str) -> String {
        [receiver, ".", &self.member].concat()
    }
}
