//! The one walk over folders, and the rules for what it skips.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::locations::{POM, build_root, has_project, has_settings};

/// A run that writes several files together keeps their new content in a file of this name until it is done.
pub const JOURNAL: &str = ".unlombok-unfinished.json";

const TOOL_FOLDERS: &[&str] = &[".git", ".hg", ".svn", ".gradle", ".idea", ".m2", "node_modules"];
/// These parts of a build's output hold class files, or copies of the sources and resources.
const COPIES_IN_OUTPUT: &[&str] = &["classes", "test-classes", "resources", "delombok", "tmp"];
const DOCUMENTS: &[&str] =
    &["adoc", "asciidoc", "bak", "diff", "html", "log", "markdown", "md", "mdx", "orig", "patch", "rej", "rst", "txt"];

/// What a walk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The user's files are what Git doesn't ignore, so this skips only Git's own folder, and links to folders.
    Selection,
    /// Of a build's output only generated sources may need Lombok: they show that a generator writes Lombok code.
    /// The caller decides on each [stray link](is_stray_link).
    LombokUsers,
    /// Types may come from anywhere in a build's output, apart from its copies.
    Types,
    /// A build needs nothing that an earlier one wrote.
    BuildInputs,
    /// This skips nothing, and follows every link.
    Everything,
}

/// Gives `top` and what lies below it, in path order. `is_wanted` is asked about each entry that the scope takes.
pub fn walk<Test: FnMut(&DirEntry) -> bool>(
    top: &Path,
    scope: Scope,
    mut is_wanted: Test,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<Test> {
    let entries = WalkDir::new(top).follow_links(scope != Scope::Selection).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| entry.depth() == 0 || (scope.takes(entry) && is_wanted(entry)))
}

impl Scope {
    fn takes(self, entry: &DirEntry) -> bool {
        let (path, name) = (entry.path(), entry.file_name().to_str().unwrap_or_default());
        // A worktree has a file in the place of the folder.
        if name == ".git" {
            return self == Scope::Everything;
        }
        if !entry.file_type().is_dir() || matches!(self, Scope::Selection | Scope::Everything) {
            return true;
        }
        if TOOL_FOLDERS.contains(&name) {
            return false;
        }
        if self == Scope::BuildInputs {
            return !is_build_output(path);
        }
        if self == Scope::Types && is_stray_link(entry) {
            return false;
        }
        let is_skipped_in_output = match self {
            Scope::Types => COPIES_IN_OUTPUT.contains(&name),
            _ => !name.starts_with("generated"),
        };
        let is_hidden = self == Scope::Types && name.starts_with('.');
        let is_delomboked = name == "delombok" && path.ancestors().any(is_build_output);
        !(is_hidden || is_delomboked || (is_skipped_in_output && path.parent().is_some_and(is_build_output)))
    }
}

/// A link to a folder outside the sources may lead to the whole disk.
pub fn is_stray_link(entry: &DirEntry) -> bool {
    entry.path_is_symlink() && entry.file_type().is_dir() && !entry.path().iter().any(|part| part == "src")
}

/// A package may be called `build` too, but has no build file beside it. A module of that name has one inside.
pub fn is_build_output(folder: &Path) -> bool {
    let Some(module) = folder.parent() else { return false };
    let has_pom = |folder: &Path| folder.join(POM).is_file();
    if folder.ends_with("target") {
        return (has_pom(module) || module.join("build.sbt").is_file()) && !has_pom(folder);
    }
    // A Gradle subproject needs no script of its own.
    let is_in_gradle_project =
        || has_project(module) || (module.join("src").is_dir() && !has_pom(module) && has_settings(build_root(module)));
    folder.ends_with("build") && is_in_gradle_project() && !has_project(folder) && !has_pom(folder)
}

/// This goes by the path alone, as in `src/test/resources`.
pub(super) fn is_resource_folder(folder: &Path) -> bool {
    folder.ends_with("resources") && folder.ancestors().nth(2).is_some_and(|sources| sources.ends_with("src"))
}

pub fn is_java(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "java")
}

/// Documents, logs and patches are for people, and no build reads them unless it names them.
pub fn is_document(path: &Path) -> bool {
    path.extension().and_then(|extension| extension.to_str()).is_some_and(|extension| DOCUMENTS.contains(&extension))
}
