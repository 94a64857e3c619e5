//! Finds the uses of a class that no compiler of Java checks.

use crate::base::identifiers::split_package;
use crate::java::model::{Identifiers, RecordCandidate};
use crate::workspace::is_java;
use crate::workspace::{ANYTHING, FileWords, Usage};

/// A file with one of these endings can read a property of an object whose class it doesn't name.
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
    if let Some((file, word)) = usage.resources().find_map(|file| Some((file, word_in(file, usage, candidate)?))) {
        return Some(format!("{} has `{word}`", usage.shown(&file.path)));
    }
    // An expression, as in `@Query`, calls a getter of an object whose class it doesn't name.
    if let Some(file) = usage.sources.iter().find(|file| has_getter(&file.quoted_calls)) {
        return Some(format!("{} calls a getter of that name in a string", usage.shown(&file.path)));
    }
    if let Some(unknown) = usage.unknown_user() {
        return Some(unknown);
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

/// Gives the word by which a resource may mean the class or a property of it.
fn word_in<'a>(file: &FileWords, usage: &Usage, candidate: &'a RecordCandidate) -> Option<&'a str> {
    // The simple name is enough, since a mapper or a config may set the package elsewhere.
    let name = simple_name(&candidate.name);
    if file.words.contains(name) {
        return Some(name);
    }
    if !is_template(file, usage) {
        return None;
    }
    for (getter, field) in &candidate.getters {
        if file.words.contains(getter) {
            return Some(getter);
        }
        if file.has_member(ANYTHING, field) {
            return Some(field);
        }
    }
    None
}

/// A page that a server sends as it is reads only JSON, whose keys a record keeps.
fn is_template(file: &FileWords, usage: &Usage) -> bool {
    let extension = file.path.extension().unwrap_or_default();
    if extension != "html" || file.words.contains("thymeleaf") {
        return TEMPLATES.iter().any(|template| extension == *template);
    }
    let path = file.path.strip_prefix(&usage.top).unwrap_or(&file.path);
    let folders: Vec<_> = path.iter().skip_while(|&folder| folder != "resources" && folder != "WEB-INF").collect();
    !folders.is_empty() && folders.get(1).is_none_or(|&folder| folder != "static" && folder != "public")
}
