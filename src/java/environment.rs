//! All that the core may know about a file besides its text.

use crate::config::{Settings, Wrapping};
use crate::java::model::facts::Types;
use crate::java::model::{EmptyIndex, RecordChanges, TypeIndex};

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub settings: &'a Settings,
    /// This lacks `.java`. The implicit class of a compact source file goes by it.
    pub file_stem: &'a str,
    pub index: &'a dyn TypeIndex,
    /// This is what javac has said about this very text.
    pub types: Types<'a>,
    pub wrapping: Wrapping,
    /// This is what the whole run has decided about records, for this very text.
    pub records: Option<&'a RecordChanges>,
}

impl<'a> Environment<'a> {
    /// Gives the environment of a file that sees no other.
    pub fn alone(settings: &'a Settings) -> Environment<'a> {
        let wrapping = Wrapping::default();
        Environment { settings, file_stem: "Main", index: &EmptyIndex, types: Types::Unknown, wrapping, records: None }
    }
}
