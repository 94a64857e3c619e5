//! Finds the classes of the original that lie outside a comparison, and follows a class's supertypes.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::listing::{Class, Classes};
use super::load;
use crate::java::serializable::is_serializable_jdk_type;

pub enum Serializable {
    No,
    Yes,
    /// It depends on this supertype, whose class file is not at hand.
    Unknown(String),
}

pub struct Hierarchy<'a> {
    /// These are of the compared classes.
    supertypes: HashMap<String, Vec<String>>,
    /// A class that is nowhere to be found has `None`.
    loaded: HashMap<String, Option<Class>>,
    class_path: &'a [PathBuf],
}

impl<'a> Hierarchy<'a> {
    pub fn new<'c>(classes: impl Iterator<Item = &'c Class>, class_path: &'a [PathBuf]) -> Self {
        let supertypes = classes.map(|class| (class.name.clone(), class.compiled.supertypes.clone()));
        Hierarchy { supertypes: supertypes.collect(), loaded: HashMap::new(), class_path }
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

    /// Visits each supertype, direct or not. One of the JDK comes without its class, and its own are left out.
    /// Gives `None` if any other is neither among `known` nor on the class path.
    pub fn visit_supertypes(
        &mut self,
        class: &Class,
        known: &Classes,
        mut visit: impl FnMut(&str, Option<&Class>),
    ) -> Option<()> {
        let (mut pending, mut seen) = (class.compiled.supertypes.clone(), HashSet::new());
        while let Some(name) = pending.pop() {
            if name.starts_with("java.") {
                visit(&name, None);
            } else if seen.insert(name.clone()) {
                let supertype = known.get(&name).or_else(|| self.on_class_path(&name))?;
                visit(&name, Some(supertype));
                pending.extend_from_slice(&supertype.compiled.supertypes);
            }
        }
        Some(())
    }

    pub fn on_class_path(&mut self, name: &str) -> Option<&Class> {
        self.loaded.entry(name.to_owned()).or_insert_with(|| load::from_class_path(self.class_path, name)).as_ref()
    }

    fn supertypes_of(&mut self, name: &str) -> Option<&[String]> {
        if self.supertypes.contains_key(name) {
            return Some(&self.supertypes[name]);
        }
        Some(&self.on_class_path(name)?.compiled.supertypes)
    }
}
