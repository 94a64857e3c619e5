//! Reads the tables of `unlombok.toml`, so that each mistake points at its line.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::base::diagnostic::{Diagnostic, Problem, suggestion};
use crate::base::text::Span;

/// A key with its value.
pub struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    value: &'a Spanned<DeValue<'a>>,
}

/// Gives the entries of a table that may have only the `known` keys, in any letter case. Each gets its usual spelling.
pub fn known<'a>(table: &'a DeTable<'a>, known: &[&'static str]) -> Result<Vec<Entry<'a>>, Diagnostic> {
    let mut entries = all(table);
    for index in 0..entries.len() {
        let Entry { key: written, key_span, .. } = entries[index];
        let key = known.iter().find(|key| key.eq_ignore_ascii_case(written)).ok_or_else(|| {
            let remedy = suggestion(written, known.iter().copied());
            let remedy = remedy.unwrap_or_else(|| format!("the keys here are `{}`", known.join("`, `")));
            Problem::Config.at(key_span, format!("unknown key `{written}`"), remedy)
        })?;
        if entries[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(Problem::Config.at(key_span, format!("`{key}` is set twice"), "remove one of the two"));
        }
        entries[index].key = key;
    }
    Ok(entries)
}

/// Gives them in the order of the file.
fn all<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let entry =
        |(key, value): (&'a Spanned<DeString>, _)| Entry { key: key.get_ref(), key_span: key.span().into(), value };
    let mut entries: Vec<Entry> = table.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.key_span);
    entries
}

impl<'a> Entry<'a> {
    /// Reads a string, number or boolean like the value of a flag. `parse` fails with the remedy.
    pub fn one<T>(&self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Diagnostic> {
        let text = match self.value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(value) => value.to_string(),
            _ => return Err(self.wrong("give a single value")),
        };
        parse(&text).map_err(|remedy| self.wrong(remedy))
    }

    /// Works like [`Self::one`], for each of the [`Self::elements`].
    pub fn list<T>(&self, mut parse: impl FnMut(&str) -> Result<T, String>) -> Result<Vec<T>, Diagnostic> {
        self.elements().map(|element| element.one(&mut parse)).collect()
    }

    /// A single value stands for an array of one.
    pub fn elements(&self) -> impl Iterator<Item = Entry<'a>> {
        let values = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |array| array);
        values.iter().map(|value| Entry { value, ..*self })
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Gives the entries of a table whose keys are the user's to choose.
    pub fn entries(&self) -> Result<Vec<Entry<'a>>, Diagnostic> {
        self.table().map(all)
    }

    pub fn known(&self, keys: &[&'static str]) -> Result<Vec<Entry<'a>>, Diagnostic> {
        known(self.table()?, keys)
    }

    fn table(&self) -> Result<&'a DeTable<'a>, Diagnostic> {
        self.value.get_ref().as_table().ok_or_else(|| self.wrong("give a table"))
    }

    pub fn text(&self) -> Result<String, Diagnostic> {
        self.one(|text| Ok(text.to_owned()))
    }

    pub fn wrong(&self, remedy: impl Into<String>) -> Diagnostic {
        Problem::Config.at(self.value.span().into(), format!("`{}` can't have this value", self.key), remedy)
    }
}
