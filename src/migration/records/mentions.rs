//! Finds the uses of a class that no compiler of Java checks.

use crate::base::identifiers::split_package;
use crate::java::model::RecordCandidate;
use crate::workspace::{FileMentions, Mention, Usage, is_java};

/// With these, Jackson takes the annotations of a class from another.
const MIX_INS: [&str; 7] =
    ["addMixIn", "addMixInAnnotations", "setMixIns", "setMixInAnnotation", "setMixInResolver", "mixIn", "JsonMixin"];
/// A file with one of these words, which are those of packages, may read a property of any object by its name.
const READS_PROPERTIES: [&str; 6] = ["beans", "beanutils", "reflect", "expression", "el", "ognl"];
/// A file with one of these endings can read a property of an object whose class it doesn't name.
const TEMPLATES: [&str; 10] = ["ftl", "ftlh", "vm", "html", "xhtml", "jsp", "jspx", "jte", "peb", "mustache"];

pub fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap_or(qualified)
}

pub fn top_level_name(qualified: &str) -> &str {
    split_package(qualified).1.split('.').next().unwrap_or(qualified)
}

/// `users` can reach the class, and its own file is among them.
pub fn obstacle(candidate: &RecordCandidate, usage: &Usage, users: &[&FileMentions]) -> Option<String> {
    let said = |(file, fault): (&FileMentions, String)| format!("{} {fault}", usage.shown(&file.path));
    let mut resources = usage.resources().files.iter();
    (resources.find_map(|file| Some((file, format!("has `{}`", word_in(file, usage, candidate)?)))).map(said))
        .or_else(|| in_any_string(candidate, usage).map(said))
        .or_else(|| usage.unknown_user())
        .or_else(|| users.iter().find_map(|&file| Some((file, fault_of_user(candidate, file)?.to_owned()))).map(said))
        .or_else(|| of_json(candidate, usage).map(said))
}

/// Reflection and an expression, as in `@Query`, get at an object whose class they don't name.
fn in_any_string<'a>(candidate: &RecordCandidate, usage: &'a Usage) -> Option<(&'a FileMentions, String)> {
    for (getter, field) in &candidate.getters {
        if let Some(file) = usage.sources.with(Mention::CallInString(getter)).next() {
            return Some((file, "calls a getter of that name in a string".to_owned()));
        }
        if let Some(file) = usage.sources.with(Mention::String(getter)).next() {
            return Some((file, "has a getter's name in a string".to_owned()));
        }
        let reads_properties =
            |file: &&FileMentions| READS_PROPERTIES.iter().any(|word| file.has(Mention::Member(word)));
        if let Some(file) = usage.sources.with(Mention::String(field)).find(reads_properties) {
            return Some((file, format!("may read its property `{field}` by a string")));
        }
    }
    None
}

fn fault_of_user(candidate: &RecordCandidate, file: &FileMentions) -> Option<&'static str> {
    let has_word = |word: &str| file.has(Mention::Word(word));
    let is_named = has_word(simple_name(&candidate.name));
    let mut getters = candidate.getters.iter().map(|(getter, _)| getter.as_str());
    let mut fields = candidate.getters.iter().map(|(_, field)| field.as_str());
    // The annotations of its own file name properties in ways that a record keeps.
    let is_own = file.types.iter().any(|name| name == top_level_name(&candidate.name));
    let names_property =
        |field: &str| file.has(Mention::MemberInString(field)) || (!is_own && file.has(Mention::String(field)));
    Some(if !file.is_understood && (is_named || getters.clone().any(has_word)) {
        if is_java(&file.path) { "may use it, and has a syntax error" } else { "may use it, and is no Java" }
    } else if is_named && has_word("mapstruct") {
        "is a mapper that names it"
    } else if is_named && has_word("mybatisplus") {
        "may have MyBatis-Plus read the name of a getter"
    } else if is_named && has_word("lombok") && has_word("Delegate") {
        "may delegate to it"
    } else if getters.any(|getter| file.has(Mention::InString(getter))) {
        "has a getter's name in a string"
    } else if fields.any(names_property) || (is_own && candidate.quotes_property) {
        "has a property's name in a string"
    } else {
        return None;
    })
}

/// Finds what has Jackson treat the record in another way than the class.
fn of_json<'a>(candidate: &RecordCandidate, usage: &'a Usage) -> Option<(&'a FileMentions, String)> {
    let (sources, name) = (&usage.sources, Mention::Word(simple_name(&candidate.name)));
    let registering = Vec::from_iter(MIX_INS.iter().flat_map(|word| sources.with(Mention::Word(word))));
    // A mix-in for an interface or for `Object` works by the names of methods.
    let declaring = |(getter, _): &(String, String)| {
        sources.with_both(Mention::DeclaresMethod(getter), Mention::Word("jackson")).next()
    };
    let mix_in = registering.iter().copied().find(|file| file.has(name));
    if let Some(file) =
        mix_in.or_else(|| candidate.getters.iter().filter(|_| !registering.is_empty()).find_map(declaring))
    {
        return Some((file, "may have a Jackson mix-in for it".to_owned()));
    }
    let file = usage.binder_of(top_level_name(&candidate.name)).filter(|_| candidate.getters.len() == 1)?;
    Some((file, "may have a library read it from a bare JSON value, which a record of one field can't be".to_owned()))
}

/// Gives the word by which a resource may mean the class or a property of it.
fn word_in<'a>(file: &FileMentions, usage: &Usage, candidate: &'a RecordCandidate) -> Option<&'a str> {
    // The simple name is enough, since a mapper or a config may set the package elsewhere.
    let name = simple_name(&candidate.name);
    if file.has(Mention::Word(name)) {
        return Some(name);
    }
    if !is_template(file, usage) {
        return None;
    }
    for (getter, field) in &candidate.getters {
        if file.has(Mention::Word(getter)) {
            return Some(getter);
        }
        if file.has(Mention::Member(field)) {
            return Some(field);
        }
    }
    None
}

/// A page that a server sends as it is reads only JSON, whose keys a record keeps.
fn is_template(file: &FileMentions, usage: &Usage) -> bool {
    let extension = file.path.extension().unwrap_or_default();
    if extension != "html" || file.has(Mention::Word("thymeleaf")) {
        return TEMPLATES.iter().any(|template| extension == *template);
    }
    let path = file.path.strip_prefix(&usage.top).unwrap_or(&file.path);
    let folders: Vec<_> = path.iter().skip_while(|&folder| folder != "resources" && folder != "WEB-INF").collect();
    !folders.is_empty() && folders.get(1).is_none_or(|&folder| folder != "static" && folder != "public")
}
