//! Reads `lombok.config` as Lombok does: a line that it can't use is skipped with a warning.

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::{self, Key, Values};
use super::{LombokVersion, Quirk, VersionRange};
use crate::base::diagnostic::{Diagnostic, Problem, suggestion};
use crate::base::text::{Span, lines};

/// One file's statements.
#[derive(Debug, Default)]
pub struct ConfigFile {
    pub imports: Vec<(String, Span)>,
    statements: Vec<Statement>,
}

#[derive(Debug)]
struct Statement {
    /// The key's own spelling, or a `flagUsage` key in lower case.
    name: String,
    key: Key,
    operator: Operator,
    value: String,
    /// A flag whose value is neither `true` nor `false`.
    is_false_by_default: bool,
    /// The line, without its end.
    span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Set,
    Add,
    Remove,
    Clear,
}

/// The values that hold in one folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LombokConfig {
    values: FxHashMap<String, Vec<String>>,
    /// These keys have a statement that only some versions follow.
    versioned: FxHashSet<&'static str>,
}

impl ConfigFile {
    pub fn parse(text: &str) -> (ConfigFile, Vec<Diagnostic>) {
        let (mut file, mut warnings) = (ConfigFile::default(), Vec::new());
        for span in lines::within(text, Span::new(0, text.len())) {
            let earlier = file.statements.len();
            if let Err(warning) = file.read_line(span.of(text).trim_matches(lines::BLANKS), span) {
                warnings.push(Diagnostic { span: Some(span), ..warning });
            } else if file.statements.get(earlier).is_some_and(|statement| statement.is_false_by_default) {
                let remedy = "write `true` or `false` alone, with no quotes and no comment after it";
                warnings.push(Problem::IgnoredConfig.at(span, "Lombok reads this value as `false`", remedy));
            }
        }
        (file, warnings)
    }

    fn read_line(&mut self, line: &str, span: Span) -> Result<(), Diagnostic> {
        let unmarked = line.trim_start_matches('\u{feff}').trim_start();
        if unmarked.is_empty() || unmarked.starts_with('#') {
            return Ok(());
        }
        if line.starts_with('\u{feff}') {
            let remedy = "save the file without a BOM if the line is meant to count";
            return Err(ignored("it starts with a byte order mark (BOM)", remedy));
        }
        match line.split_once(lines::BLANKS) {
            Some(("import", _)) if !self.statements.is_empty() => {
                return Err(ignored("imports must come first", "move it to the top of the file"));
            }
            Some(("import", path)) => self.imports.push((path.trim().to_owned(), span)),
            Some(("clear", name)) => self.statements.push(Statement::read(name.trim(), Operator::Clear, "", span)?),
            _ => {
                let malformed = || ignored("it is no statement", "write `key = value`");
                let (left, value) = line.split_once('=').ok_or_else(malformed)?;
                let (name, operator) = match (left.strip_suffix('+'), left.strip_suffix('-')) {
                    (Some(name), _) => (name, Operator::Add),
                    (_, Some(name)) => (name, Operator::Remove),
                    _ => (left, Operator::Set),
                };
                self.statements.push(Statement::read(name.trim(), operator, value.trim(), span)?);
            }
        }
        Ok(())
    }

    /// Gives the lines that switch a field default on.
    pub fn field_defaults(&self) -> impl Iterator<Item = Span> {
        let keys = [keys::DEFAULT_PRIVATE.name, keys::DEFAULT_FINAL.name];
        let statements = self.statements.iter().filter(move |it| keys.contains(&it.key.name) && it.value == "true");
        statements.map(|statement| statement.span)
    }

    pub fn stops_bubbling(&self) -> bool {
        let last = self.statements.iter().rfind(|statement| statement.name == keys::STOP_BUBBLING.name);
        last.is_some_and(|statement| statement.value == "true")
    }
}

impl Statement {
    fn read(written_name: &str, operator: Operator, value: &str, span: Span) -> Result<Statement, Diagnostic> {
        let lower_name = written_name.to_ascii_lowercase();
        let (name, key) = match keys::all().find(|key| key.name.eq_ignore_ascii_case(written_name)) {
            Some(key) => (key.name.to_owned(), *key),
            None if lower_name.ends_with(".flagusage") => (lower_name, keys::FLAG_USAGE),
            None => {
                let remedy = suggestion(written_name, keys::all().map(|key| key.name));
                return Err(ignored("the key is unknown", remedy.as_deref().unwrap_or("remove the line")));
            }
        };
        if matches!(operator, Operator::Add | Operator::Remove) && !key.is_list {
            return Err(ignored("the key is no list", "use `=`"));
        }
        let is_false_by_default = matches!((key.values, operator), (Values::Boolean, Operator::Set))
            && value.to_ascii_lowercase().parse::<bool>().is_err();
        let value = match key.values {
            _ if operator == Operator::Clear => Ok(String::new()),
            Values::Boolean => Ok(value.eq_ignore_ascii_case("true").to_string()),
            Values::OneOf(constants) => enum_constant(value, constants).ok_or_else(|| constants.join(", ")),
            Values::Text(is_valid, description) => {
                is_valid(value).then(|| value.to_owned()).ok_or(description.to_owned())
            }
        };
        let value = value.map_err(|valid| ignored("the value is not valid", &format!("valid here: {valid}")))?;
        Ok(Statement { name, key, operator, value, is_false_by_default, span })
    }
}

fn ignored(cause: &str, remedy: &str) -> Diagnostic {
    Problem::IgnoredConfig.in_file(format!("Lombok ignores this line: {cause}"), remedy)
}

fn enum_constant(value: &str, constants: &[&str]) -> Option<String> {
    let mut snake_case = String::new();
    for (index, letter) in value.char_indices() {
        snake_case.push_str(if letter.is_uppercase() && index > 0 { "_" } else { "" });
        snake_case.push(letter.to_ascii_uppercase());
    }
    [value.to_owned(), snake_case].into_iter().find(|spelling| constants.contains(&spelling.as_str()))
}

impl LombokConfig {
    /// Lays a file's statements over what is there, as far as that version of Lombok understands them.
    pub fn apply(&mut self, file: &ConfigFile, version: LombokVersion) {
        for Statement { name, key, operator, value, .. } in &file.statements {
            let sets_list = key.is_list && *operator == Operator::Set;
            let versions = if sets_list { Quirk::ConfigAssignsLists.versions() } else { key.versions_with(value) };
            if versions != VersionRange::ALL {
                self.versioned.insert(key.name);
            }
            if !versions.contains(version) {
                continue;
            }
            let values = self.values.entry(name.clone()).or_default();
            values.retain(|old| old != value && matches!(operator, Operator::Add | Operator::Remove));
            if matches!(operator, Operator::Set | Operator::Add) {
                values.push(value.clone());
            }
        }
    }

    /// Notes that the file counts only through an import, which older versions don't follow.
    pub fn note_imported(&mut self, file: &ConfigFile) {
        self.versioned.extend(file.statements.iter().map(|statement| statement.key.name));
    }

    /// Tells whether another version may see another value.
    pub fn depends_on_version(&self, key: Key) -> bool {
        self.versioned.contains(key.name)
    }

    pub fn list(&self, key: Key) -> &[String] {
        self.values.get(key.name).map_or(&[], Vec::as_slice)
    }

    pub fn text(&self, key: Key) -> Option<&str> {
        self.list(key).last().map(String::as_str)
    }

    pub fn flag(&self, key: Key) -> Option<bool> {
        self.text(key).map(|value| value == "true")
    }

    pub fn is_set(&self, key: Key) -> bool {
        self.flag(key) == Some(true)
    }

    /// Whether `lombok.<feature>.flagUsage` makes the feature an error.
    pub fn forbids(&self, feature: &str) -> bool {
        !self.values.is_empty()
            && self
                .values
                .get(&format!("lombok.{feature}.flagusage").to_ascii_lowercase())
                .is_some_and(|values| values == &["ERROR"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(text: &str, patch: u16) -> LombokConfig {
        let mut config = LombokConfig::default();
        config.apply(&ConfigFile::parse(text).0, LombokVersion::new(18, patch));
        config
    }

    #[test]
    fn lists_grow_shrink_and_clear() {
        let text = "lombok.accessors.prefix+=a\r\nclear lombok.accessors.prefix\n\tLOMBOK.accessors.prefix += b\n\
                    lombok.accessors.prefix += c\nlombok.accessors.prefix -= b";
        assert_eq!(config(text, 48).list(keys::ACCESSORS_PREFIX), ["c"]);
    }

    #[test]
    fn older_versions_skip_what_they_do_not_know() {
        let text = "lombok.accessors.prefix = m\nlombok.accessors.makeFinal = TRUE";
        let [old, new] = [22, 48].map(|patch| config(text, patch));
        assert!(old.list(keys::ACCESSORS_PREFIX).is_empty() && !old.is_set(keys::ACCESSORS_MAKE_FINAL));
        assert!(new.list(keys::ACCESSORS_PREFIX) == ["m"] && new.is_set(keys::ACCESSORS_MAKE_FINAL));
    }

    #[test]
    fn lines_that_lombok_skips_are_reported() {
        let text =
            "\u{feff}lombok.accessors.chain = true\nlombok.acessors.chain = true\nlombok.toString.callSuper = no";
        let remedies: Vec<_> = ConfigFile::parse(text).1.into_iter().map(|warning| warning.remedy).collect();
        assert!(remedies[0].contains("BOM"));
        assert_eq!(remedies[1..], ["did you mean `lombok.accessors.chain`?", "valid here: CALL, SKIP, WARN"]);
    }
}
