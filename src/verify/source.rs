//! A Java file, and what `apply` would make of it.

use std::path::PathBuf;

use crate::java;
use crate::project::{HelperClass, Project, SourceFile};
use crate::workspace::SourceRoot;

pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub root: SourceRoot,
    /// Whether only some features are expanded, so that the result needs Lombok too.
    pub keeps_lombok: bool,
    pub asks_build: bool,
    pub has_asked_javac: bool,
    pub outcome: Outcome,
    /// The restyled result needs these too.
    pub helper_classes: Vec<HelperClass>,
}

pub enum Outcome {
    Unchanged,
    Rewritten {
        /// In the style that compiles to Lombok's class files.
        exact: Vec<u8>,
        /// In the style that was asked for, if that gives other text.
        restyled: Option<Vec<u8>>,
    },
    /// It could not be expanded. Other files may need it, but there is nothing to compare.
    Left,
}

impl Source {
    pub fn of(file: &SourceFile, project: &Project) -> Source {
        let path = project.absolute(&file.path);
        let folder = path.parent().unwrap_or(&path);
        let root = project.workspace.source_root_of(&path, &java::package_of(file.text()));
        // Settings that can't be read are among the file's diagnostics already.
        let settings = project.settings(folder).unwrap_or_default();
        let outcome = match file.snapshot.as_ref().zip(file.expansion.rewrite.as_ref()) {
            Some((snapshot, rewrite)) if settings.options.restyles() || project.follows_records(&path) => {
                let exact = project.exact_text(file, &settings).unwrap_or_else(|| snapshot.text.clone());
                let restyled = (rewrite.text != exact).then(|| file.result_bytes().into_owned());
                Outcome::Rewritten { exact: snapshot.encode(&exact).into_owned(), restyled }
            }
            Some(_) => Outcome::Rewritten { exact: file.result_bytes().into_owned(), restyled: None },
            None if file.expansion.has_failed() => Outcome::Left,
            None => Outcome::Unchanged,
        };
        Source {
            path,
            root,
            asks_build: settings.options.asks_build(),
            keeps_lombok: settings.options.is_selective(),
            has_asked_javac: file.expansion.has_asked_javac,
            outcome,
            helper_classes: file.helper_classes.clone(),
        }
    }
}
