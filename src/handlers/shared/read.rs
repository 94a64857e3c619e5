//! A value that generated code reads from an instance, and how that is written.

use std::sync::Arc;

use crate::java::model::{Annotation, Code, MemberName, TypeRef, code};

/// One way to get a value from an instance.
pub struct Read {
    /// The name of the field or the method.
    pub member: String,
    /// What has to stand before it on the current instance, if anything.
    pub(super) qualifier: Option<String>,
    pub(super) class_name: Option<String>,
    pub is_call: bool,
    /// The method has type parameters, so its result takes whatever type the code around it asks for.
    pub is_generic: bool,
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
    pub fn plain(&self) -> Code {
        match &self.qualifier {
            Some(qualifier) => self.on(qualifier),
            None => code!("{name}{arguments}", name = MemberName(&self.member), arguments = self.arguments()),
        }
    }

    /// On the current instance, whatever variables there are.
    pub fn unhidden(&self) -> Code {
        match self.class_name.as_deref() {
            _ if self.is_call => self.plain(),
            None | Some("") => self.on("this"),
            Some(class_name) => self.on(class_name),
        }
    }

    /// On the current instance, among these variables.
    pub fn beside(&self, variables: &[&str]) -> Code {
        if variables.contains(&self.member.as_str()) { self.unhidden() } else { self.plain() }
    }

    pub fn on(&self, receiver: &str) -> Code {
        code!("{receiver}.{name}{arguments}", receiver, name = MemberName(&self.member), arguments = self.arguments())
    }

    fn arguments(&self) -> &'static str {
        if self.is_call { "()" } else { "" }
    }
}
