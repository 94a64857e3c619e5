//! A Java file, and what `apply` would make of it.

use std::path::PathBuf;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::parallel::map_in_order;
use crate::java;
use crate::migration::plan::PlannedSource;
use crate::migration::{Expander, Plan};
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

pub struct HelperClass {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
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
    pub fn all_of(plan: &Plan, expander: &Expander) -> Result<Vec<Source>, Diagnostic> {
        let compiled = plan.sources.iter().filter(|source| source.is_compiled);
        map_in_order(compiled, expander.sources.jobs, |source| Source::of(source, plan, expander)).into_iter().collect()
    }

    fn of(source: &PlannedSource, plan: &Plan, expander: &Expander) -> Result<Source, Diagnostic> {
        let sources = expander.sources;
        let path = sources.current_dir.absolute(&source.path);
        let content = plan.content_of(source)?;
        let package = java::package_of(content.as_ref().map_or("", |content| &content.file().text));
        // Settings that can't be read are among the file's diagnostics already.
        let settings = sources.settings_of(&path).unwrap_or_default();
        let outcome = match content.filter(|_| source.is_rewritten) {
            Some(change) if settings.options.restyles() || source.follows_records => {
                let file = change.file();
                let exact = expander.exact_text(&path, &file.text, &settings).unwrap_or_else(|| file.text.clone());
                let restyled = (change.text() != exact).then(|| change.bytes().into_owned());
                Outcome::Rewritten { exact: file.encode(&exact).into_owned(), restyled }
            }
            Some(change) => Outcome::Rewritten { exact: change.bytes().into_owned(), restyled: None },
            None if source.severity > Some(Severity::Warning) => Outcome::Left,
            None => Outcome::Unchanged,
        };
        let mut helper_classes = Vec::new();
        for class in &source.helper_classes {
            helper_classes
                .push(HelperClass { path: class.path.to_path_buf(), bytes: class.load(&plan.spool)?.bytes().into() });
        }
        Ok(Source {
            root: sources.workspace.source_root_of(&path, &package),
            path,
            asks_build: settings.options.asks_build(),
            keeps_lombok: settings.options.is_selective(),
            has_asked_javac: source.has_asked_javac,
            outcome,
            helper_classes,
        })
    }
}
