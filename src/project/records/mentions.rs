//! Finds the uses of a class that no compiler of Java checks.

use crate::identifiers::split_package;
use crate::model::{Identifiers, RecordCandidate};
use crate::project::usage::{FileWords, Usage};
use crate::workspace::is_java;

/// A file with one of these endings can call a getter of an object whose class it doesn't name.
const TEMPLATES: [&str; 10] = ["ftl", "ftlh", "vm", "html", "xhtml", "jsp", "jspx", "jte", "peb", "mustache"];

pub fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap_or(qualified)
}

pub fn top_level_name(qualified: &str) -> &str {
    split_package(qualified).1.split('.').next().unwrap_or(qualified)
}

/// `users` can reach the class, and its own file is among them.
pub fn obstacle(candidate: &RecordCandidate, usage: &Usage, users: &[&FileWords]) -> Option<String> {
    let name = simple_name(&candidate.name);
    let has_getter = |words: &Identifiers| candidate.getters.iter().any(|(getter, _)| words.contains(getter));
    let is_template =
        |file: &FileWords| file.path.extension().is_some_and(|it| TEMPLATES.iter().any(|known| it == *known));
    // The simple name is enough, since a mapper or a config may set the package elsewhere.
    let names_it = |file: &&FileWords| file.words.contains(name) || (is_template(file) && has_getter(&file.words));
    if let Some(file) = usage.resources().iter().find(names_it) {
        return Some(format!("{} names it or a getter of it", usage.shown(&file.path)));
    }
    users.iter().find_map(|file| {
        let is_named = file.words.contains(name);
        let fault = if !file.is_understood && (is_named || has_getter(&file.words)) {
            if is_java(&file.path) { "may use it, and has a syntax error" } else { "may use it, and is no Java" }
        } else if is_named && file.words.contains("mapstruct") {
            "is a mapper that names it"
        } else if is_named && file.words.contains("lombok") && file.words.contains("Delegate") {
            "may delegate to it"
        } else if has_getter(&file.quoted) {
            "has a getter's name in a string"
        } else {
            return None;
        };
        Some(format!("{} {fault}", usage.shown(&file.path)))
    })
}
