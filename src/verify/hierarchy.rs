//! Follows a class's supertypes to tell whether serialization writes its name and ID into a stream.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::listing::Class;
use super::load;
use crate::java::serializable::is_serializable_jdk_type;

pub enum Serializable {
    No,
    Yes,
    /// It depends on this supertype, whose class file is not at hand.
    Unknown(String),
}

pub struct Hierarchy<'a> {
    /// A class that is nowhere to be found has `None`.
    supertypes: HashMap<String, Option<Vec<String>>>,
    class_path: &'a [PathBuf],
}

impl<'a> Hierarchy<'a> {
    pub fn new<'c>(classes: impl Iterator<Item = &'c Class>, class_path: &'a [PathBuf]) -> Self {
        let supertypes = classes.map(|class| (class.name.clone(), Some(class.compiled.supertypes.clone())));
        Hierarchy { supertypes: supertypes.collect(), class_path }
    }

    /// An enum constant is written as its name alone, so the classes of an enum count as not serializable.
    pub fn serializable(&mut self, class: &Class) -> Serializable {
        let mut answer = Serializable::No;
        let mut pending = class.compiled.supertypes.clone();
        let mut seen = HashSet::new();
        while let Some(name) = pending.pop() {
            if name == "java.lang.Enum" {
                return Serializable::No;
            }
            if !seen.insert(name.clone()) {
                continue;
            }
            match is_serializable_jdk_type(&name) {
                Some(true) => answer = Serializable::Yes,
                Some(false) => {}
                None => match self.supertypes_of(&name) {
                    Some(supertypes) => pending.extend_from_slice(supertypes),
                    None if matches!(answer, Serializable::Yes) => {}
                    None => answer = Serializable::Unknown(name),
                },
            }
        }
        answer
    }

    fn supertypes_of(&mut self, name: &str) -> Option<&[String]> {
        let class_path = self.class_path;
        let on_class_path = || Some(load::from_class_path(class_path, name)?.compiled.supertypes);
        self.supertypes.entry(name.to_owned()).or_insert_with(on_class_path).as_deref()
    }
}
