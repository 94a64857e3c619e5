//! Which `lombok.config` files nothing reads any more.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::mentions::Effect;
use super::selection::Selection;
use super::survey::TextFile;
use crate::project::Project;

impl Project {
    /// Tells whether one of the build files that keep Lombok governs `path`.
    pub(super) fn has_lombok_at(&self, path: &Path, keeping: &HashSet<PathBuf>) -> bool {
        let module = self.workspace.module_of(path);
        module.is_some_and(|module| module.build_files.iter().any(|file| keeping.contains(file.as_path())))
    }

    /// Gives the config files that Lombok reads for the sources at `path`, imported ones too.
    pub(in crate::project) fn configs_for(&self, path: &Path) -> Vec<PathBuf> {
        let chain = self.folders.config_files.for_folder(path).unwrap_or_default();
        chain.iter().map(|config| config.path.clone()).collect()
    }

    /// A config is read for as long as a source below it uses Lombok or is compiled with it.
    pub(super) fn unread_configs(
        &self,
        configs: &[PathBuf],
        selection: &Selection,
        users: &[PathBuf],
        keeping: &HashSet<PathBuf>,
    ) -> Vec<PathBuf> {
        let folder = |path: &Path| path.with_file_name("");
        let stays = |config: &&PathBuf| !selection.may_change(config) || self.has_lombok_at(config, keeping);
        let readers = users.iter().chain(configs.iter().filter(stays)).chain(keeping);
        let mut passed: HashSet<PathBuf> = readers.flat_map(|reader| self.configs_for(&folder(reader))).collect();
        // An import can name any file, or one inside an archive.
        let is_config = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (name.contains("lombok") || name.ends_with(".config"))
                && path.symlink_metadata().is_ok_and(|file| file.is_file())
        };
        // An imported file goes first, since a run after a kill finds it only through its importer.
        let all = configs.iter().flat_map(|config| self.configs_for(&folder(config)).into_iter().rev());
        all.filter(|config| passed.insert(config.clone()) && selection.may_change(config) && is_config(config))
            .collect()
    }

    /// Takes out of `configs` each that a script reads, with all that it imports. Gives those scripts.
    pub(super) fn keep_named_configs(&self, configs: &mut Vec<PathBuf>, texts: &[TextFile]) -> Vec<PathBuf> {
        let (mut scripts, mut staying) = (Vec::new(), HashSet::new());
        for file in texts {
            let is_named = |config: &&PathBuf| file.lines_with(Effect::ReadsConfig).any(|line| may_name(line, config));
            for config in configs.iter().filter(is_named) {
                scripts.push(file.path.clone());
                staying.extend(self.configs_for(&config.with_file_name("")));
            }
        }
        configs.retain(|config| !staying.contains(config));
        scripts
    }
}

/// Tells whether a line may mean this config. It names the file with some of its folders, or through a variable.
fn may_name(line: &str, config: &Path) -> bool {
    let words = line.split(|letter: char| letter.is_whitespace() || "\"'[],()`=".contains(letter));
    words.filter(|word| word.ends_with("lombok.config")).any(|word| {
        let known =
            word.rsplit(['/', '\\']).take_while(|part| !part.contains(['$', '%', '*', '}']) && !part.starts_with('.'));
        let known: Vec<&str> = known.take_while(|part| !part.is_empty()).collect();
        word.starts_with('/') || config.ends_with(known.into_iter().rev().collect::<PathBuf>())
    })
}
