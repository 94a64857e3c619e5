//! Expands the files of a checkout as the migration would have.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::Checkout;
use super::inventory::folder_of;
use super::migration::{Migration, Selection};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem, Severity};
use crate::config::{Options, Rule};
use crate::migration::plan::StoredChange;
use crate::migration::{self, Change, Destination, Expander, Goal, Plan, Task};
use crate::types::SharedJvm;
use crate::workspace::{SourcePath, Sources};

#[derive(Clone)]
pub struct Replay<'a> {
    pub migration: &'a Migration<'a>,
    pub flags: Options,
    /// Without one, javac is not asked.
    pub jvm: Option<SharedJvm>,
}

/// The results go by their paths. They lie in the spools of the plans, and so take little memory.
#[derive(Default)]
pub struct Expanded {
    plans: Vec<Plan>,
    /// Each has the position of its plan, and its own there.
    positions: BTreeMap<String, (usize, usize)>,
    pub failures: BTreeMap<String, FileDiagnostics>,
}

/// What `apply` would write for one source.
pub struct Written {
    pub source: Change,
    /// Each new file has its path and its bytes.
    pub template_files: Vec<(String, Vec<u8>)>,
    pub helper_classes: Vec<(String, Vec<u8>)>,
}

impl Replay<'_> {
    /// Each file comes as its path and its origin. Those that the migration leaves alone are not in the result.
    pub fn expand(&self, checkout: &Checkout, files: &[(&str, &str)]) -> Result<Expanded, Diagnostic> {
        let sources = checkout.sources(&self.flags)?;
        let mut groups: BTreeMap<Selection, BTreeSet<&str>> = BTreeMap::new();
        for &(path, origin) in files {
            let Some(file) = checkout.source_at(&sources, path) else { continue };
            let options = sources.configuration.options(&file.with_file_name(""))?;
            let everything = self.is_in_freed_module(checkout, &sources, &file).then(|| (None, Vec::new()));
            if let Some(selection) = everything.or_else(|| self.migration.selection(origin, &options)) {
                groups.entry(selection).or_default().insert(path);
            }
        }
        let mut expanded = Expanded::default();
        for ((only, keep), paths) in groups {
            let sources = checkout.sources(&Options { only, keep: Some(keep), ..self.flags.clone() })?;
            self.add_group(&mut expanded, checkout, &sources, &paths)?;
        }
        Ok(expanded)
    }

    /// Whatever the branch brings into such a module would find no Lombok there.
    fn is_in_freed_module(&self, checkout: &Checkout, sources: &Sources, file: &Path) -> bool {
        let Some(module) = sources.workspace.module_of(file) else { return false };
        let own = checkout.name_at(&sources.workspace.own_build_file(&module.root));
        self.migration.has_freed(&own) && self.migration.after.users_below(folder_of(&own)).next().is_none()
    }

    /// Records and their callers are decided for all files at once.
    pub fn makes_records(&self, checkout: &Checkout) -> Result<bool, Diagnostic> {
        Ok(checkout.sources(&self.flags)?.configuration.options(checkout.root())?.tidies(Rule::Records))
    }

    fn add_group(
        &self,
        expanded: &mut Expanded,
        checkout: &Checkout,
        sources: &Sources,
        paths: &BTreeSet<&str>,
    ) -> Result<(), Diagnostic> {
        let files = Vec::from_iter(paths.iter().map(|path| checkout.root().join(path)));
        let listed = files.iter().map(|path| Ok(SourcePath { path: path.clone(), ..SourcePath::default() }));
        let listed = (!self.makes_records(checkout)?).then(|| listed.collect());
        let scope = if listed.is_some() { files } else { sources.selection.roots().to_vec() };
        let mut expander = Expander::of_files(sources, Task::Expand, scope).with_jvm(self.jvm.as_ref());
        let goal = Goal { destination: Destination::Commit, listed, creates_missing: true, ..Goal::default() };
        let mut problems: Vec<FileDiagnostics> = Vec::new();
        let plan = migration::plan(&mut expander, goal, &mut problems)?;
        checkout.pass_notes_on(sources);

        for (position, source) in plan.sources.iter().enumerate() {
            let name = checkout.name_of(sources, &source.path);
            if paths.contains(name.as_str()) {
                expanded.positions.insert(name, (expanded.plans.len(), position));
            }
        }
        expanded.plans.push(plan);
        for mut file in problems {
            let name = checkout.name_of(sources, &file.path);
            file.diagnostics.retain(|found| !self.is_harmless(found, &name));
            if paths.contains(name.as_str()) && !file.diagnostics.is_empty() {
                expanded.failures.insert(name, checkout.for_user(sources, file));
            }
        }
        Ok(())
    }

    /// Annotations that can't be parted from kept ones stay, as they did in the migration.
    fn is_harmless(&self, found: &Diagnostic, path: &str) -> bool {
        match found.problem {
            Problem::Inseparable => true,
            Problem::FieldDefaults => !self.migration.after.has_field_defaults_for(path),
            other => other.severity() == Severity::Warning,
        }
    }
}

impl Expanded {
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.positions.keys()
    }

    /// Counts the places where a rule has held back for want of types.
    pub fn untyped_places(&self) -> usize {
        self.plans.iter().flat_map(|plan| plan.tally.untyped.values()).sum()
    }

    /// Gives `None` for a file that has failed, or that the migration leaves alone.
    pub fn written(&self, checkout: &Checkout, path: &str) -> Result<Option<Written>, Diagnostic> {
        let Some(&(plan, position)) = self.positions.get(path).filter(|_| !self.failures.contains_key(path)) else {
            return Ok(None);
        };
        let plan = &self.plans[plan];
        let load = |new: &StoredChange| {
            let name = checkout.name_at(&plan.current_dir.absolute(&new.path));
            Ok((name, new.load(&plan.spool)?.bytes().into_owned()))
        };
        let planned = &plan.sources[position];
        let template_files = planned.template_files.iter().map(load).collect::<Result<_, Diagnostic>>()?;
        let helper_classes = planned.helper_classes.iter().map(load).collect::<Result<_, Diagnostic>>()?;
        Ok(plan.content_of(planned)?.map(|source| Written { source, template_files, helper_classes }))
    }
}
