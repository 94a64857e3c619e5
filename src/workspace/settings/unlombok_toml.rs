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
        for entry in
            toml_entries::known(table.get_ref(), &[Options::KEYS, &["exclude", "unrelated", "annotations"]].concat())?
        {
            match entry.key {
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

    /// `file` lies below the folder.
    pub fn excludes(&self, file: &Path) -> bool {
        matches(&self.exclude, file, false)
    }

    /// `path` lies below the folder.
    pub fn marks_unrelated(&self, path: &Path, is_dir: bool) -> bool {
        matches(&self.unrelated, path, is_dir)
    }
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
