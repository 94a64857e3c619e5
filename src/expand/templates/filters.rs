//! The filters that templates have besides MiniJinja's.

use minijinja::{Environment, Error, ErrorKind, State, Value};

use crate::base::identifiers;
use crate::handlers::accessor_names::join;
use crate::java;
use crate::java::model::marked_text::{self, NAME_END, NAME_START};
use crate::java::model::string_literal;

pub fn add_to(engine: &mut Environment) {
    engine.add_filter("literal", literal);
    engine.add_filter("unquote", unquote);
    engine.add_filter("import", import);
    for (filter, prefix) in [("getter", "get"), ("setter", "set"), ("wither", "with")] {
        engine.add_filter(filter, move |state: &State, field: &Value| accessor(state, field, filter, prefix));
    }
}

pub fn invalid(cause: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, cause)
}

/// Splits what follows a `NAME_START` into the type name that `import` marked and the rest, if that filter wrote it.
pub fn after_marked_name(text: &str) -> Option<(&str, &str)> {
    text.split_once(NAME_END).filter(|(name, _)| identifiers::is_qualified_name(name))
}

/// A type name loses its markers here. The same characters stay where they are part of the text.
fn literal(text: String) -> String {
    let mut parts = text.split(NAME_START);
    let mut unmarked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match after_marked_name(part) {
            Some((name, rest)) => unmarked.extend([name, rest]),
            None => unmarked += &format!("{NAME_START}{part}"),
        }
    }
    string_literal(&unmarked)
}

/// Reads a literal, or a sum of literals, as javac does.
fn unquote(source: &str) -> Result<String, Error> {
    let value = java::fragments::string_value(source);
    let value = value.ok_or_else(|| invalid(format!("`{source}` is no string literal")))?;
    // A Rust string can't hold half of a surrogate pair, so the lexer has replaced it.
    let written = source.matches(char::REPLACEMENT_CHARACTER).count() + source.to_lowercase().matches("ufffd").count();
    if value.matches(char::REPLACEMENT_CHARACTER).count() > written {
        return Err(invalid(format!("`{source}` has half of a surrogate pair")));
    }
    Ok(value)
}

fn import(name: &str) -> Result<String, Error> {
    if !identifiers::is_qualified_name(name) {
        return Err(invalid(format!("`{name}` is no name of a type")));
    }
    Ok(marked_text::mark(name))
}

/// Takes a field or a name. The name of one of the class's fields stands for that field.
fn accessor(state: &State, field: &Value, filter: &str, prefix: &str) -> Result<Value, Error> {
    let Some(name) = field.as_str() else { return field.get_attr("accessors")?.get_attr(filter) };
    let fields = state.lookup("class").unwrap_or_default().get_attr("fields")?;
    state.consume_fuel(fields.len().unwrap_or(0) as u64 / 16)?;
    match fields.try_iter()?.find(|other| other.get_attr("name").is_ok_and(|other_name| other_name == *field)) {
        Some(field) => accessor(state, &field, filter, prefix),
        None => Ok(join(prefix, name, false).into()),
    }
}
