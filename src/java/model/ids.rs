//! The places of declarations in their lists.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId {
    pub class: ClassId,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodId {
    pub class: ClassId,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberId {
    Class(ClassId),
    Field(FieldId),
    Method(MethodId),
}

impl MemberId {
    /// Gives the class that it is, or else the one that it belongs to.
    pub fn class(self) -> ClassId {
        match self {
            MemberId::Class(class)
            | MemberId::Field(FieldId { class, .. })
            | MemberId::Method(MethodId { class, .. }) => class,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalId(pub usize);

/// What an annotation stands on.
#[derive(Clone, Copy)]
pub enum Target {
    Class(ClassId),
    Field(FieldId),
    Method(MethodId),
    Parameter(MethodId, usize),
    Local(LocalId),
}
