//! Writes the choices into `unlombok.toml`, and keeps every byte that the file has.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{glob_escaped, portable, relative};
use crate::base::snapshot::Snapshot;
use crate::base::text::{Edit, Encoding, Style};
use crate::config::Options;
use crate::migration::Change;
use crate::workspace::{Sources, UNLOMBOK_TOML};

const MAX_COMMENT_WIDTH: usize = 100;

/// Keys that belong together, and why they have these values.
#[derive(Clone)]
pub struct Choice {
    pub entries: Vec<(&'static str, Value)>,
    /// Without any, it holds for all files.
    pub files: Vec<Files>,
    pub reason: String,
    /// The user has asked for it, so it wins over a key of the file.
    pub is_flag: bool,
}

/// All paths are absolute.
#[derive(Clone)]
pub enum Files {
    Below(PathBuf),
    Package(PathBuf),
    One(PathBuf),
}

impl Choice {
    pub fn new(key: &'static str, value: impl Into<Value>, reason: impl Into<String>) -> Choice {
        Choice { entries: vec![(key, value.into())], files: Vec::new(), reason: reason.into(), is_flag: false }
    }

    pub fn comment(&self) -> String {
        comment(&self.reason)
    }
}

impl Files {
    /// Gives `None` if they lie elsewhere than below the folder.
    pub fn pattern(&self, folder: &Path) -> Option<String> {
        let (path, ending) = match self {
            Files::Below(path) if folder.starts_with(path) => return Some("*".to_owned()),
            Files::Below(path) => (path, "/"),
            Files::Package(path) => (path, "/*.java"),
            Files::One(path) => (path, ""),
        };
        let below = glob_escaped(&portable(&relative(path, folder)));
        path.starts_with(folder).then(|| format!("/{below}{ending}").replace("/./", "/").replace("//", "/"))
    }
}

/// Gives `None` if the file needs no change. `header` is a comment for the top of a new one.
pub fn change(
    folder: &Path,
    choices: &[Choice],
    header: &str,
    sources: &Sources,
) -> Result<Option<Change>, Diagnostic> {
    let path = folder.join(UNLOMBOK_TOML);
    let old = path.exists().then(|| sources.read_build_file(&path)).transpose()?;
    let text = old.as_ref().map_or("", |old| &old.text);
    // A mistake in it has ended the run before.
    let table: Table = text.trim_start_matches('\u{feff}').parse().unwrap_or_default();
    let existing = |key: &str| table.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value);

    let tables = || existing("overrides").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table);
    let is_overridden = |key: &str| tables().any(|table| table.keys().any(|name| name.eq_ignore_ascii_case(key)));
    let (mut keys, mut overrides) = (Vec::new(), Vec::new());
    for choice in choices {
        let mut patterns = Vec::from_iter(choice.files.iter().filter_map(|files| files.pattern(folder)));
        if choice.files.is_empty() {
            let (key, value) = &choice.entries[0];
            match existing(key) {
                _ if choice.is_flag && is_overridden(key) => patterns.push("*".to_owned()),
                None => keys.push(choice.comment() + &assignments(&choice.entries)),
                Some(other) if choice.is_flag && other != value && Options::STYLE_KEYS.contains(key) => {
                    patterns.push("*".to_owned())
                }
                Some(_) => {}
            }
        }
        if !patterns.is_empty() {
            let entries = [&[("files", Value::from(patterns))], &choice.entries[..]].concat();
            overrides.push(format!("{}[[overrides]]\n{}", choice.comment(), assignments(&entries)));
        }
    }
    if keys.is_empty() && overrides.is_empty() {
        return Ok(None);
    }
    if let Some(outside) = sources.boundary.outside(&path) {
        let cause =
            format!("the options can't be written to {}: {}", path.display(), outside.cause(&sources.current_dir));
        return Err(Diagnostic::new(cause, "give the project an unlombok.toml of its own"));
    }
    let Some(old) = old else {
        let text = [header.to_owned()].into_iter().chain(keys).chain(overrides).filter(|part| !part.is_empty());
        let bytes = Vec::from_iter(text).join("\n").into_bytes();
        return Ok(Some(Change::Create {
            file: Snapshot::of_bytes(sources.current_dir.shown(&path), bytes, Encoding::UTF_8),
        }));
    };
    // A key that comes after a table would belong to that.
    let has_table = table.values().any(|value| value.is_table() || value.get(0).is_some_and(Value::is_table));
    let (above, below) = if has_table { (keys, overrides) } else { (Vec::new(), [keys, overrides].concat()) };
    let above: String = above.iter().map(|part| format!("{part}\n")).collect();
    let mut below: String = below.iter().map(|part| format!("\n{part}")).collect();
    if !below.is_empty() && !old.text.is_empty() && !old.text.ends_with('\n') {
        below.insert(0, '\n');
    }
    let (start, line_end) =
        (old.text.len() - old.text.trim_start_matches('\u{feff}').len(), Style::line_end_of(&old.text));
    let edits = vec![
        Edit::insert(start, above.replace('\n', line_end)),
        Edit::insert(old.text.len(), below.replace('\n', line_end)),
    ];
    let change = Change::edit(old, edits)?;
    if change.text().trim_start_matches('\u{feff}').parse::<Table>().is_err() {
        let cause = format!("no table can be added to the `overrides` in {}", path.display());
        return Err(Diagnostic::new(cause, "write each of them as a table of its own, below a line `[[overrides]]`"));
    }
    Ok(Some(change))
}

fn assignments(entries: &[(&str, Value)]) -> String {
    let assignment = |(key, value): &(&str, Value)| match value
        .as_array()
        .filter(|_| value.to_string().len() > MAX_COMMENT_WIDTH)
    {
        Some(values) => format!("{key} = [\n{}]\n", String::from_iter(values.iter().map(|it| format!("    {it},\n")))),
        None => format!("{key} = {value}\n"),
    };
    entries.iter().map(assignment).collect()
}

fn comment(text: &str) -> String {
    let mut lines = vec!["#".to_owned()];
    for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()).filter(|word| !word.is_empty())
    {
        match lines.last_mut().filter(|line| line.len() == 1 || line.len() + word.len() < MAX_COMMENT_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
