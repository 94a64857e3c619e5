//! `--steps`: parts a result into commits that each build.
//!
//! A file that is expanded whole compiles with Lombok still there, so files can go one by one. What has to come first,
//! last or together is known from the plan.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::draft::Draft;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Repository;
use crate::base::paths::portable;
use crate::java;
use crate::migration::Change;
use crate::workspace::is_java;

#[derive(Default, Serialize)]
pub struct Commit {
    /// There is none until it is made.
    pub hash: Option<String>,
    pub subject: String,
    pub files: usize,
    pub lines_added: usize,
    #[serde(skip)]
    paths: Vec<PathBuf>,
    #[serde(skip)]
    packages: BTreeSet<String>,
    #[serde(skip)]
    module: Option<PathBuf>,
}

/// Files that can't be parted.
struct Unit {
    paths: Vec<PathBuf>,
    lines: usize,
    /// Other files of the same folder should share its commit.
    folder: PathBuf,
    /// It is `None` for what the sources need, which goes with the first of them.
    module: Option<PathBuf>,
}

pub fn plan(draft: &Draft, max_lines: usize) -> Result<Vec<Commit>, Diagnostic> {
    let (units, removal) = units(draft)?;
    let mut commits: Vec<Commit> = Vec::new();
    for package in units.chunk_by(|left, right| left.folder == right.folder && left.module == right.module) {
        let whole: usize = package.iter().map(|unit| unit.lines).sum();
        for (index, unit) in package.iter().enumerate() {
            let lines = if index == 0 && whole <= max_lines { whole } else { unit.lines };
            let fits = |last: &Commit| {
                last.lines_added + lines <= max_lines && (last.module.is_none() || last.module == unit.module)
            };
            let mut commit = commits.pop_if(|last| fits(last)).unwrap_or_default();
            commit.add(unit, draft);
            commits.push(commit);
        }
    }
    commits.iter_mut().for_each(|commit| commit.subject = subject(commit, draft));
    if !removal.paths.is_empty() {
        let mut last = Commit { subject: "Remove Lombok from the build".to_owned(), ..Commit::default() };
        last.add(&removal, draft);
        commits.push(last);
    }
    Ok(commits)
}

/// Writes the commits on top of `parent`, and moves no branch.
pub fn make(
    commits: &mut [Commit],
    draft: &Draft,
    repository: &Repository,
    parent: &str,
) -> Result<String, Diagnostic> {
    let (mut parent, count) = (parent.to_owned(), commits.len());
    let top = draft.sources.boundary.real_folder(&repository.top);
    for (index, commit) in commits.iter_mut().enumerate() {
        let mut contents = Vec::new();
        for path in &commit.paths {
            let real = draft.sources.boundary.real_path(path);
            let name = real
                .strip_prefix(&top)
                .ok()
                .filter(|_| crate::base::git::repository_of(&real) == Some(&top))
                .ok_or_else(|| {
                    Diagnostic::new(
                        format!("{} belongs to another repository", path.display()),
                        "drop --steps, or run it there",
                    )
                })?;
            let change = &draft.changes[path];
            contents.push((portable(name), (!matches!(change, Change::Delete { .. })).then(|| change.bytes())));
        }
        let files = Vec::from_iter(contents.iter().map(|(name, bytes)| (name.clone(), bytes.as_deref())));
        let message =
            format!("{}\n\nThis is step {} of {count}, made with `unlombok migrate`.\n", commit.subject, index + 1);
        parent = repository.commit_on(&parent, &files, &message)?;
        commit.hash = Some(parent.clone());
    }
    Ok(parent)
}

impl Commit {
    fn add(&mut self, unit: &Unit, draft: &Draft) {
        self.paths.extend_from_slice(&unit.paths);
        self.files += unit.paths.len();
        self.lines_added += unit.lines;
        self.module.clone_from(&unit.module);
        let sources = unit.paths.iter().filter(|path| is_java(path) && unit.module.is_some());
        self.packages.extend(sources.map(|path| java::package_of(draft.changes[path].text())));
    }
}

/// Gives the units in their order, and the one that removes Lombok.
fn units(draft: &Draft) -> Result<(Vec<Unit>, Unit), Diagnostic> {
    let (plan, workspace) = (&draft.plan, &draft.sources.workspace);
    let unit = |paths: Vec<PathBuf>, is_source: bool| {
        let folder = paths.first().map(|path| path.with_file_name("")).unwrap_or_default();
        let module =
            is_source.then(|| workspace.module_of(&folder).map(|module| module.root.clone()).unwrap_or_default());
        Unit { lines: paths.iter().map(|path| draft.changes[path].lines().0).sum(), paths, folder, module }
    };
    let mut rest = BTreeSet::from_iter(draft.changes.keys().cloned());
    let mut take = |paths: &mut dyn Iterator<Item = &Path>| {
        Vec::from_iter(paths.filter_map(|path| rest.take(&plan.current_dir.absolute(path))))
    };

    let mut first = take(&mut draft.preparations.iter().map(PathBuf::as_path));
    // A source lists the mark after the class that may carry it.
    first.extend(take(
        &mut plan.rewritten().flat_map(|source| source.helper_classes.iter().rev()).map(|class| &*class.path),
    ));
    let mut units = Vec::from_iter(first.into_iter().map(|path| unit(vec![path], false)));

    let records_wait = plan.rewritten().any(|source| source.follows_records && source.has_exempt_field);
    let (mut records, mut sorted, mut builders) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
    for source in plan.rewritten() {
        // These hold only once Lombok's config or its jar has gone.
        if source.has_exempt_field
            || source.path.ends_with("module-info.java")
            || (source.follows_records && records_wait)
        {
            continue;
        }
        let paths = take(&mut [&*source.path].into_iter().chain(source.template_files.iter().map(|file| &*file.path)));
        if source.follows_records {
            records.extend(paths);
        } else if !paths.is_empty() {
            // Lombok's `@Delegate` would see more methods in a class that is expanded before it.
            let features = plan.counts_of(source)?.features;
            let has = |name: &str| features.keys().any(|feature| feature.ends_with(name));
            let comes_later = !has("Delegate");
            builders.extend(has("SuperBuilder").then(|| paths[0].clone()));
            let own = unit(paths, true);
            sorted.insert((comes_later, own.module.clone(), own.folder.clone(), own.paths[0].clone()), own);
        }
    }
    units.extend(with_parents_first(sorted.into_values().collect(), &builders, draft));
    units.extend((!records.is_empty()).then(|| unit(records, true)));
    Ok((units, unit(Vec::from_iter(rest), false)))
}

/// The builder of a `@SuperBuilder` names that of its superclass, which Javadoc sees only once it is expanded.
fn with_parents_first(units: Vec<Unit>, builders: &BTreeSet<PathBuf>, draft: &Draft) -> Vec<Unit> {
    let (mut declaring, mut extended) = (BTreeMap::<String, Vec<usize>>::new(), BTreeMap::<usize, Vec<String>>::new());
    for (position, unit) in units.iter().enumerate().filter(|(_, unit)| builders.contains(&unit.paths[0])) {
        let Some(file) = java::parse_alone(&draft.changes[&unit.paths[0]].file().text) else { continue };
        for class in file.classes.iter() {
            declaring.entry(class.name.clone()).or_default().push(position);
            extended.entry(position).or_default().extend(class.extends.iter().map(|it| it.simple_name().to_owned()));
        }
    }
    let (mut left, mut ordered) = (Vec::from_iter(units.into_iter().map(Some)), Vec::new());
    let mut pending = Vec::from_iter((0..left.len()).rev());
    while let Some(position) = pending.pop() {
        match extended.remove(&position) {
            Some(names) => {
                pending.push(position);
                pending.extend(
                    names.iter().filter_map(|name| declaring.get(name)).flatten().filter(|&&it| it != position),
                );
            }
            None => ordered.extend(left[position].take()),
        }
    }
    ordered
}

fn subject(commit: &Commit, draft: &Draft) -> String {
    let Some(module) = &commit.module else { return "Prepare the removal of Lombok".to_owned() };
    let module = portable(draft.sources.current_dir.shown_folder(module));
    let packages = match (commit.packages.first().filter(|first| !first.is_empty()), commit.packages.len()) {
        (None, _) => String::new(),
        (Some(only), 1) => only.clone(),
        (Some(first), count) => format!("{first} and {} more", count - 1),
    };
    let places = Vec::from_iter([module, packages].into_iter().filter(|place| !["", "."].contains(&place.as_str())));
    let places = if places.is_empty() { String::new() } else { format!(" in {}", places.join(", ")) };
    format!("Replace Lombok with plain Java{places}").replace(char::is_control, " ")
}
