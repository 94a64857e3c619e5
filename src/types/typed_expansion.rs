//! Expands a file again with the facts that it needs, or says why there are none.

use std::path::Path;

use super::typing::{Asking, Typing};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::config::{ClassPathOption, Settings};
use crate::expand::Expansion;
use crate::java;
use crate::java::model::facts::Types;
use crate::workspace::SourceRoot;

impl Typing<'_> {
    /// Has `run` expand a file again with facts, if `untyped` lacks them.
    pub fn with_types(
        &self,
        path: &Path,
        text: &str,
        settings: &Settings,
        untyped: Expansion,
        mut run: impl FnMut(Types) -> Expansion,
    ) -> Expansion {
        let need = untyped.diagnostics.iter().find(|diagnostic| diagnostic.problem == Problem::NeedsTypes);
        let is_wanted = need.is_some() || untyped.tidied.wants_types;
        if !is_wanted || !self.covers(path) {
            return untyped;
        }
        let asking = Asking { path, text, root: self.sources.workspace.source_root_of(path, &java::package_of(text)) };
        match self.expanded_alike(&asking, &mut run) {
            Ok(mut typed) => {
                for unmet in typed.diagnostics.iter_mut().filter(|diagnostic| diagnostic.problem == Problem::NeedsTypes)
                {
                    unmet.remedy.extend(self.missing_place(&asking.root, settings));
                }
                // What a rule learns from javac holds in any release.
                Expansion { has_asked_javac: need.is_some(), ..typed }
            }
            Err(Diagnostic { cause, output, remedy, .. }) => {
                // A rule does without.
                let Some(need) = need else { return untyped };
                let detail = output.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
                let cause = format!("{}, and {cause}{detail}", need.cause);
                Expansion { diagnostics: vec![Diagnostic { cause, remedy, ..need.clone() }], ..untyped }
            }
        }
    }

    /// Each module that compiles the file has its own types, and the result has to suit all of them.
    fn expanded_alike(
        &self,
        asking: &Asking,
        run: &mut dyn FnMut(Types) -> Expansion,
    ) -> Result<Expansion, Diagnostic> {
        let typed = run(Types::Known(&*self.facts(asking)?));
        let Some(rewrite) = &typed.rewrite else { return Ok(typed) };
        for root in self.sources.workspace.other_roots_of(asking.path, &asking.root) {
            let module = self.sources.current_dir.shown_folder(&root.set.module.root).display().to_string();
            let other = run(Types::Known(&*self.facts(&Asking { root, ..*asking })?));
            if other.rewrite.is_none_or(|other| other.text != rewrite.text) {
                let cause = format!("the module {module} compiles this file too, and has other types or lacks some");
                return Err(Diagnostic::new(
                    cause,
                    "pass --classpath auto if a library is missing, or else expand this by hand",
                ));
            }
        }
        Ok(typed)
    }

    /// Like javac we pass over an entry that isn't there, since build tools list such. It may explain a missing type.
    fn missing_place(&self, root: &SourceRoot, settings: &Settings) -> Option<String> {
        if matches!(settings.options.class_path, Some(ClassPathOption::Withheld)) {
            return Some("; `classpath = \"auto\"` in unlombok.toml starts no build without the flag".to_owned());
        }
        let mut entries = settings.options.source_path.clone().unwrap_or_default();
        entries.extend(settings.options.class_path.iter().flat_map(ClassPathOption::entries).cloned());
        if let Some(missing) = entries.iter().find(|entry| !entry.ends_with("*") && !entry.exists()) {
            return Some(format!("; {} does not exist", missing.display()));
        }
        let absent = self.sources.workspace.absent_modules(&self.sources.workspace.build_root(&root.set.module)?);
        Some(format!("; the module {} is not on disk", self.sources.current_dir.shown(absent.first()?).display()))
    }
}
