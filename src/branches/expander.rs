//! Expands the files of a checkout as the migration would have.

use std::collections::BTreeMap;
use std::path::Path;

use super::checkout::{Checkout, Setup};
use super::migration::{Migration, Selection};
use crate::base::diagnostic::Diagnostic;
use crate::config::Options;
use crate::lombok::LombokVersion;
use crate::plan::Change;
use crate::project::{MigratedFiles, SourceFile, Task};

#[derive(Clone, Copy)]
pub struct Expander<'a> {
    pub setup: &'a Setup<'a>,
    pub migration: &'a Migration,
}

impl Expander<'_> {
    /// Each file comes with its path at the base. Those that the migration leaves alone are not in the result.
    pub fn sources(
        self,
        checkout: &Checkout,
        flags: &Options,
        files: &[(&str, &str)],
    ) -> Result<BTreeMap<String, SourceFile>, Diagnostic> {
        let project = checkout.project(flags.clone(), Task::Expand);
        let mut groups: BTreeMap<Selection, Vec<&str>> = BTreeMap::new();
        for &(path, origin) in files {
            let options = project.options(&checkout.root.join(path).with_file_name(""))?;
            if let Some(selection) = self.migration.selection(origin, &options) {
                groups.entry(selection).or_default().push(path);
            }
        }
        let mut expanded = BTreeMap::new();
        for ((only, keep), paths) in groups {
            let project = checkout.project(Options { only, keep: Some(keep), ..flags.clone() }, Task::Expand);
            expanded.extend(checkout.each_source(project, &paths, |file| file)?);
        }
        Ok(expanded)
    }

    /// Gives the content that each build file has once Lombok is out of it.
    pub fn build_files(self, checkout: &Checkout) -> Result<BTreeMap<String, Vec<u8>>, Diagnostic> {
        let project = checkout.project(self.setup.flags.clone(), Task::Expand);
        let removal = project.remove_dependency(&checkout.walk(&project)?, &MigratedFiles::all(), self.setup.jobs)?;
        let edited = |change: &Change| match change {
            Change::Edit { file, text, .. } => {
                Some((checkout.name_of(&project, &file.path), file.encode(text).into_owned()))
            }
            _ => None,
        };
        Ok(removal.plan.changes.iter().filter_map(edited).collect())
    }

    /// Gives the Lombok version and the release of each of these sources.
    pub fn build_settings(
        self,
        checkout: &Checkout,
        paths: &[&String],
    ) -> Vec<Option<(Option<LombokVersion>, Option<u8>)>> {
        let project = checkout.project(self.setup.flags.clone(), Task::Analyze);
        let of_folder = |folder: &Path| project.settings(folder).ok().map(|it| (it.lombok_version, it.release));
        paths.iter().map(|path| of_folder(&checkout.root.join(path).with_file_name(""))).collect()
    }
}
