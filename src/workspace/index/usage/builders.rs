//! Finds a file that could be using a builder.

use super::files::Usage;
use super::words::{ANY_OBJECT, ANYTHING, FileWords};
use crate::java::model::BuilderNames;

impl Usage {
    /// `own` has the words of the builder's file, which may differ from those on disk.
    pub fn possible_use(&self, own: &FileWords, builder: &BuilderNames) -> Option<String> {
        let sources = || [own].into_iter().chain(self.sources.iter().filter(|file| file.path != own.path));
        let family = with_subclasses(builder.owner, &Vec::from_iter(sources()));
        let methods = || builder.static_methods.iter().chain(&builder.instance_methods);
        let names_family = |file: &FileWords| family.iter().any(|class| file.words.contains(class));
        let names_builder = |file: &FileWords| {
            let is_written = |class: &str| file.words.contains(class) || file.commented.contains(class);
            // A name such as `Builder` means this one only beside that of its class.
            builder
                .classes
                .iter()
                .any(|class| is_written(class) && (class.contains(builder.owner) || names_family(file)))
        };
        let is_in_family = |file: &FileWords| {
            file.path == own.path || file.superclasses.iter().any(|(_, it)| family.contains(&it.as_str()))
        };
        let calls_statically = |file: &FileWords, method: &str| {
            let sees_it_plainly = is_in_family(file) || family.iter().any(|class| file.has_member(class, "*"));
            family.iter().any(|class| file.has_member(class, method))
                || (sees_it_plainly && file.has_member("", method))
        };
        let uses = |file: &&FileWords| {
            names_builder(file)
                || builder.static_methods.iter().any(|method| calls_statically(file, method))
                || (!file.is_understood && names_family(file) && methods().any(|method| file.words.contains(method)))
        };
        let said = |file: &FileWords, deed: &str| format!("{} {deed}", self.shown(&file.path));
        if let Some(file) = sources().chain(self.resources()).find(uses) {
            return Some(said(file, "names it"));
        }
        if let Some(file) = sources().find(|file| methods().any(|method| file.literals.contains(method))) {
            return Some(said(file, "may look it up by reflection"));
        }
        let extends_it = |file: &&FileWords| {
            file.superclasses.iter().any(|(_, it)| it == builder.owner) && file.words.contains("SuperBuilder")
        };
        if let Some(file) = sources().find(extends_it).filter(|_| builder.is_inherited) {
            return Some(said(file, "has a subclass with a builder of its own"));
        }
        for file in [own].into_iter().chain(self.users_of(&own.path, builder.top_level_class)) {
            let is_called = |method: &&str| {
                file.has_member(ANYTHING, method)
                    || file.has_member("", method)
                    || (!file.is_understood && file.words.contains(method))
            };
            if builder.instance_methods.iter().any(is_called)
                || builder.static_methods.iter().any(|it| file.has_member(ANY_OBJECT, it) && names_family(file))
            {
                return Some(said(file, "may call it"));
            }
            // MapStruct takes the builder of each type that it meets, also that of a property.
            if file.words.contains("mapstruct") {
                return Some(said(file, "is a MapStruct mapper that may use it"));
            }
        }
        self.unknown_user()
    }
}

fn with_subclasses<'a>(class: &'a str, files: &[&'a FileWords]) -> Vec<&'a str> {
    let (mut family, mut next) = (vec![class], 0);
    while let Some(&parent) = family.get(next) {
        for (child, _) in files.iter().flat_map(|file| &file.superclasses).filter(|(_, it)| it == parent) {
            if !family.contains(&child.as_str()) {
                family.push(child);
            }
        }
        next += 1;
    }
    family
}
