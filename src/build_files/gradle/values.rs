//! Evaluates the plain expressions in which scripts name versions: strings, variables and catalog entries.

use std::collections::HashMap;

use super::script::split;
use super::tokens::{Dialect, Kind, Token, tokenize};

/// Stands for each part of a value that can't be known, so `org.projectlombok:lombok:?` is still Lombok.
pub const UNKNOWN: &str = "?";
const MAX_VALUE_BYTES: usize = 4096;

/// Words whose string argument is the name of a variable.
const LOOKUPS: &[&str] = &[
    "ext",
    "extra",
    "property",
    "properties",
    "findProperty",
    "getProperty",
    "gradleProperty",
    "findLibrary",
    "project",
    "rootProject",
];

/// Words that convert or unwrap a value and leave its text as it is.
const CONVERSIONS: &[&str] = &[
    "providers",
    "get",
    "asProvider",
    "requiredVersion",
    "pluginId",
    "as",
    "String",
    "Int",
    "int",
    "Integer",
    "toString",
    "toInt",
    "toInteger",
    "parseInt",
    "valueOf",
    "JavaVersion",
    "toVersion",
    "majorVersion",
    "JavaLanguageVersion",
    "of",
    "platform",
    "enforcedPlatform",
];

#[derive(Clone, Debug, Default)]
pub struct Variables {
    named: HashMap<String, String>,
    /// By accessor without the catalog's name: `lombok`, `versions.lombok`, `plugins.lombok`.
    catalog: HashMap<String, String>,
}

impl Variables {
    pub fn define(&mut self, name: &str, value: &str) {
        let value = if value.len() <= MAX_VALUE_BYTES { value } else { UNKNOWN };
        self.named.insert(name.to_owned(), value.to_owned());
    }

    pub fn define_in_catalog(&mut self, accessor: &str, value: &str) {
        self.catalog.insert(accessor.to_owned(), value.to_owned());
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let in_catalog = || self.catalog.get(&accessor(name.split_once('.')?.1));
        self.named.get(name).or_else(in_catalog).map(String::as_str)
    }

    pub fn value(&self, expression: &[Token]) -> String {
        let mut value = String::new();
        for (index, term) in split(expression, "+").into_iter().enumerate() {
            let text = self.term(term).unwrap_or_else(|| UNKNOWN.to_owned());
            // Numbers are added, not joined.
            if value.len() > MAX_VALUE_BYTES || (index > 0 && value.parse::<u32>().is_ok()) {
                return UNKNOWN.to_owned();
            }
            value += &text;
        }
        value
    }

    fn term(&self, tokens: &[Token]) -> Option<String> {
        let is_lookup = tokens.iter().any(|token| token.is_any(LOOKUPS));
        match significant(tokens)?[..] {
            [token] if token.kind == Kind::Template && !is_lookup => Some(self.interpolate(&token.text)),
            [token] if !is_lookup && is_constant(token) => Some(token.text.clone()),
            _ => self.get(&name_of(tokens)?).map(str::to_owned),
        }
    }

    fn interpolate(&self, template: &str) -> String {
        let mut value = String::new();
        for (text, expression) in template_parts(template) {
            value += text;
            if let Some(expression) = expression {
                value += name_in(expression).and_then(|name| self.get(&name)).unwrap_or(UNKNOWN);
            }
            if value.len() > MAX_VALUE_BYTES {
                return UNKNOWN.to_owned();
            }
        }
        value
    }
}

fn is_constant(token: &Token) -> bool {
    token.kind == Kind::Literal || token.text.starts_with("VERSION_") || token.text.starts_with(char::is_numeric)
}

/// The words and strings of a chain of accesses and calls. `None` if it holds any operator.
fn significant(tokens: &[Token]) -> Option<Vec<&Token>> {
    let is_plain = |token: &Token| token.kind != Kind::Symbol || token.is_any(&[".", "(", ")", "[", "]", "!"]);
    let counts = |token: &&Token| token.kind != Kind::Symbol && !token.is_any(LOOKUPS) && !token.is_any(CONVERSIONS);
    tokens.iter().all(is_plain).then(|| tokens.iter().filter(counts).collect())
}

/// The variable that an expression reads or assigns: `versions.lombok` for `rootProject.ext.versions['lombok']`.
pub fn name_of(tokens: &[Token]) -> Option<String> {
    let parts = significant(tokens)?.into_iter().map(|token| match token.text.as_str() {
        "findVersion" => "versions",
        "findPlugin" => "plugins",
        "findBundle" => "bundles",
        other => other,
    });
    Some(parts.collect::<Vec<_>>().join(".")).filter(|name| !name.is_empty())
}

/// The variable that an expression inside a template reads.
pub fn name_in(expression: &str) -> Option<String> {
    name_of(&tokenize(expression, Dialect::Groovy)?)
}

/// Each run of plain text, with the expression that follows it.
pub fn template_parts(mut template: &str) -> Vec<(&str, Option<&str>)> {
    let mut parts = Vec::new();
    while let Some((text, rest)) = template.split_once('$') {
        let (expression, rest) = match rest.strip_prefix('{') {
            Some(braced) => braced.split_once('}').unwrap_or((braced, "")),
            None => rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(rest.len())),
        };
        parts.push((text, Some(expression)));
        template = rest;
    }
    parts.push((template, None));
    parts
}

/// How scripts spell a catalog's alias.
pub fn accessor(alias: &str) -> String {
    alias.replace(['-', '_'], ".")
}
