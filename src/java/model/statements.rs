//! What handlers need to know about the code inside methods.

use super::{Block, Code, Modifiers};
use crate::base::text::Span;

#[derive(Debug)]
pub struct Local {
    /// This is the first variable of the declaration.
    pub name: String,
    pub modifiers: Modifiers,
    pub inferred_type: Option<InferredType>,
    pub place: LocalPlace,
    pub equals_sign: Option<Span>,
    pub value: LocalValue,
    /// With `final`, javac may take the variable for a constant, and put its value wherever it is used.
    pub may_be_constant: bool,
    pub later_variables: Vec<LaterVariable>,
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
    /// This is the offset after the opening parenthesis.
    pub arguments: usize,
    pub has_arguments: bool,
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
    /// This is a statement, with all that follows its first variable in the block.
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
    /// This is a lambda or a method reference.
    Function,
    /// A literal, or a `new` that spells its type out. Java and Lombok infer the same from it.
    EvidentType,
    Other,
}
