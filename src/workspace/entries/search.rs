//! Has each build file searched by the reader of its kind.

use std::path::Path;
use std::sync::Arc;

use super::build_file::BuildFile;
use super::findings::Findings;
use crate::base::diagnostic::Problem;
use crate::base::text::Span;
use crate::workspace::locations::POM;
use crate::workspace::walk::{Scope, is_java, walk};
use crate::workspace::{Module, Workspace, gradle, maven};

impl Workspace {
    /// The file's names are looked up in `module`. `readers` gives the modules that the file configures.
    pub fn entries_in<'a>(
        &self,
        file: &BuildFile,
        module: Option<&Arc<Module>>,
        readers: impl Fn() -> Vec<&'a Arc<Module>>,
    ) -> Findings {
        let has_sources = |written: &str| {
            let mut folders = readers().into_iter().map(|reader| self.maven.folder_in(&reader.root, written));
            folders.any(|folder| folder.is_none_or(|it| may_hold_java(&it)))
        };
        find(file, module, &has_sources)
    }

    pub fn processor_check<'a>(&'a self, files: &'a [BuildFile]) -> maven::ProcessorCheck<'a> {
        maven::ProcessorCheck::new(&self.maven, files)
    }

    pub fn note_parent_with_lombok(&self, file: &BuildFile, findings: &mut Findings) {
        if file.path.ends_with(POM)
            && let Some(span) = findings.parent
            && let Some(parent) = self.maven.parent_with_lombok(&file.path)
        {
            let name = parent.file_stem().unwrap_or_default().to_string_lossy();
            let cause = format!("the parent {name}, which is no part of this project, brings Lombok");
            findings.left.push(Problem::StillInBuild.at(
                span,
                cause,
                "move to a release of it without Lombok, and run again",
            ));
        }
    }
}

/// Sources that an earlier step of the build generates are not on disk yet.
fn may_hold_java(folder: &Path) -> bool {
    folder.iter().any(|part| part.to_string_lossy().starts_with("generated"))
        || walk(folder, Scope::Types, |_| true).flatten().any(|entry| is_java(entry.path()))
}

fn find(file: &BuildFile, module: Option<&Arc<Module>>, has_sources: &dyn Fn(&str) -> bool) -> Findings {
    let found = match file.path.extension().and_then(|extension| extension.to_str()) {
        Some("xml") => maven::find(&file.text, has_sources),
        Some("toml") => gradle::find_in_catalog(&file.text),
        Some("properties") => Some(gradle::find_in_properties(&file.text)),
        _ => gradle::find_in_script(&file.path, &file.text, module.map(|it| it.variables.clone()).unwrap_or_default()),
    };
    found.unwrap_or_else(|| {
        let mention = file.text.to_ascii_lowercase().find("lombok").map(|at| Span::new(at, at + "lombok".len()));
        let cause = "this file names Lombok, but it is not well-formed or is nested too deeply to be edited";
        let left = mention.map(|span| Problem::StillInBuild.at(span, cause, "remove Lombok from it by hand"));
        Findings { left: left.into_iter().collect(), ..Findings::default() }
    })
}
