//! `unlombok.toml`. Every later release has to open what this one does, so a key never changes its meaning.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toml::de::DeTable;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers;
use crate::config::Options;
use crate::config::toml_entries::{self, Entry};
use crate::expand::templates::{CustomAnnotations, Reader};

#[derive(Default)]
pub struct UnlombokToml {
    pub folder: PathBuf,
    pub options: Options,
    pub annotations: Option<Arc<CustomAnnotations>>,
    /// Each has the options for the files that its patterns match. A later one wins.
    overrides: Vec<(Gitignore, Options)>,
    exclude: Option<Gitignore>,
    unrelated: Option<Gitignore>,
}

impl UnlombokToml {
    /// `folder` is where the file lies.
    pub fn parse(text: &str, folder: &Path, read_template: Reader) -> Result<UnlombokToml, Diagnostic> {
        let table = DeTable::parse(text).map_err(|error| {
            let cause = format!("this is not valid TOML: {}", error.message());
            Diagnostic { span: error.span().map(Into::into), ..Problem::Config.in_file(cause, "correct it") }
        })?;
        let mut toml = UnlombokToml { folder: folder.to_owned(), ..UnlombokToml::default() };
        let keys = [Options::KEYS, &["exclude", "unrelated", "annotations", "overrides"]].concat();
        for entry in toml_entries::known(table.get_ref(), &keys)? {
            match entry.key {
                "overrides" => {
                    toml.overrides = entry.elements().map(|it| overriding(&it, folder)).collect::<Result<_, _>>()?;
                }
                "exclude" => toml.exclude = Some(patterns(&entry, folder)?),
                "unrelated" => toml.unrelated = Some(patterns(&entry, folder)?),
                "annotations" => toml.annotations = Some(Arc::new(CustomAnnotations::read(&entry, read_template)?)),
                _ => toml.options.set(&entry)?,
            }
        }
        toml.options.resolve_paths(folder);
        Ok(toml)
    }

    /// The simple names of the team's own annotations. An alias goes by Lombok's name.
    pub fn custom_features(&self) -> impl Iterator<Item = &str> {
        self.annotations
            .iter()
            .flat_map(|custom| custom.templates.keys())
            .map(|name| identifiers::split_package(name).1)
    }

    /// Gives `None` for a file that no override matches. It lies below the folder.
    pub fn options_of(&self, file: &Path) -> Option<Options> {
        let matching =
            self.overrides.iter().filter(|(files, _)| files.matched_path_or_any_parents(file, false).is_ignore());
        let overriding = matching.map(|(_, options)| options.clone()).reduce(|earlier, later| later.or(earlier))?;
        Some(overriding.or(self.options.clone()))
    }

    /// Gives the options under each override.
    pub fn variants(&self) -> impl Iterator<Item = Options> {
        self.overrides.iter().map(|(_, options)| options.clone().or(self.options.clone()))
    }

    /// `file` lies below the folder.
    pub fn excludes(&self, file: &Path) -> bool {
        matches(&self.exclude, file, false)
    }

    /// `path` lies below the folder.
    pub fn marks_unrelated(&self, path: &Path, is_dir: bool) -> bool {
        matches(&self.unrelated, path, is_dir)
    }
}

fn overriding(table: &Entry, folder: &Path) -> Result<(Gitignore, Options), Diagnostic> {
    let (mut files, mut options) = (None, Options::default());
    for entry in table.known(&[&["files"], Options::STYLE_KEYS].concat())? {
        match entry.key {
            "files" => files = Some(patterns(&entry, folder)?),
            _ => options.set(&entry)?,
        }
    }
    Ok((files.ok_or_else(|| table.wrong("give it `files`, with the patterns of the files that it is for"))?, options))
}

fn matches(patterns: &Option<Gitignore>, path: &Path, is_dir: bool) -> bool {
    patterns.as_ref().is_some_and(|patterns| patterns.matched_path_or_any_parents(path, is_dir).is_ignore())
}

fn patterns(entry: &Entry, folder: &Path) -> Result<Gitignore, Diagnostic> {
    let remedy = |error: ignore::Error| format!("use the syntax of .gitignore ({error})");
    let mut builder = GitignoreBuilder::new(folder);
    entry.list(|pattern| {
        builder.add_line(None, pattern.strip_prefix("./").unwrap_or(pattern)).map(drop).map_err(remedy)
    })?;
    builder.build().map_err(|error| entry.wrong(remedy(error)))
}
