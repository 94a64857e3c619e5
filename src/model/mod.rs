//! A source file as handlers see it.
//!
//! Written and generated members stand in the same lists. A written one has a `site`, which only
//! the renderer reads; a generated one has none.

mod annotation;
mod body;
mod class;
pub mod code;
mod doc;
pub mod facts;
mod member;
mod members;
mod modifiers;
mod types;
mod unit;

pub use annotation::{Annotation, Argument, Value, ValueKind};
pub use body::{Block, Body, Statements, Wrapper};
pub use class::{
    Call, Class, ClassId, ClassKind, ClassSite, EnumConstants, FieldId, MemberId, MemberKind, MethodId, Nesting,
    Snippet,
};
pub use code::{Code, TypeName};
pub use doc::{Doc, DocLine};
pub use member::{Field, FieldKind, FieldSite, Initializer, Method, MethodKind, Parameter};
pub use members::Members;
pub use modifiers::{Flags, ModifierSite, Modifiers};
pub use types::{Type, TypeArgument, TypeParameter};
pub use unit::{
    DeadLink, Import, InferredType, LaterVariable, Local, LocalPlace, LocalValue, MemberCall, Reference, Unit, Words,
};
