//! `unlombok merge` and `unlombok rebase`.

use clap::Args;

use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, counted, printable};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Merge, Repository};
use crate::branches::{Refusal, Setup, StandIns};

const MAX_LISTED_CONFLICTS: usize = 20;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.hide(true)), mut_arg("stdin_filename", |name| name.hide(true)))]
pub struct BranchArgs {
    /// A branch, tag or commit
    #[arg(value_name = "REV")]
    revision: String,

    /// Go on even if the options don't reproduce the migrated code
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    inputs: Inputs,
}

/// What both commands start from.
struct Start<'a> {
    args: &'a BranchArgs,
    setup: Setup<'a>,
    revision: String,
    bases: Vec<String>,
}

pub fn merge(args: &BranchArgs) -> Result<Exit, Diagnostic> {
    run(args, "merge", |start| {
        let (repository, head) = (start.setup.repository, start.setup.repository.commit("HEAD")?);
        let with_bases = |commit: &String| [std::slice::from_ref(commit), &start.bases[1..]].concat();
        let found = match start.stand_ins(&start.revision, &with_bases(&head))? {
            None => start.stand_ins(&head, &with_bases(&start.revision))?,
            found => found,
        };
        let Some(StandIns { trees, .. }) = found else { return Ok(repository.merge_as_usual(&args.revision)?) };
        let stand_in = |commit: &String| match trees.get(commit) {
            Some(tree) => repository.copy_commit(commit, tree, &repository.parents(commit)?),
            None => Ok(commit.clone()),
        };
        let bases = start.bases.iter().map(stand_in).collect::<Result<_, _>>()?;
        Ok(repository
            .merge(&args.revision, &Merge { bases, ours: stand_in(&head)?, theirs: stand_in(&start.revision)? })?)
    })
}

pub fn rebase(args: &BranchArgs) -> Result<Exit, Diagnostic> {
    run(args, "rebase", |start| {
        let (repository, mut steps, mut commits) = (start.setup.repository, Vec::new(), Vec::new());
        for commit in repository.commits_to_rebase(&start.revision)? {
            let parent = repository.parents(&commit)?.pop();
            commits.extend(parent.iter().chain([&commit]).cloned());
            steps.push((parent, commit));
        }
        let Some(StandIns { trees, .. }) = start.stand_ins(&start.revision, &commits)? else {
            return Ok(repository.rebase_as_usual(&start.revision)?);
        };
        let mut picks = Vec::new();
        for (parent, commit) in steps {
            let parent = parent.map(|parent| repository.copy_commit(&parent, &trees[&parent], &[])).transpose()?;
            picks.push(repository.copy_commit(&commit, &trees[&commit], parent.as_slice())?);
        }
        Ok(repository.rebase(&start.revision, &picks)?)
    })
}

/// `operation` tells whether Git has come to its end.
fn run(
    args: &BranchArgs,
    command: &str,
    operation: impl FnOnce(&Start) -> Result<bool, Refusal>,
) -> Result<Exit, Diagnostic> {
    let inputs = &args.inputs;
    if !inputs.paths.is_empty() || inputs.stdin_filename.is_some() {
        return Err(Diagnostic::new(
            format!("{command} takes one revision, and no path"),
            "leave files out with --exclude",
        ));
    }
    let (current_dir, mut flags) = (&inputs.project()?.current_dir, inputs.options());
    flags.resolve_paths(current_dir);
    let repository = &Repository::around(current_dir)?;
    repository.require_clean()?;
    let (build, patterns, jobs) = (inputs.build_options(), inputs.patterns(), inputs.jobs());
    let setup = Setup { repository, current_dir, flags, build, patterns, jobs };
    let start = Start {
        args,
        setup,
        revision: repository.commit(&args.revision)?,
        bases: repository.merge_bases(&args.revision)?,
    };
    match operation(&start) {
        Ok(true) => Ok(Exit::Done),
        Ok(false) => Ok(report_stop(command, &repository.conflicts()?)),
        Err(refusal) => Err(explain(refusal)),
    }
}

impl Start<'_> {
    /// Gives `None` where Git needs no help.
    fn stand_ins(&self, migrated: &str, commits: &[String]) -> Result<Option<StandIns>, Refusal> {
        if self.bases[0] == migrated || commits.iter().all(|commit| self.bases.contains(commit)) {
            return Ok(None);
        }
        let found = StandIns::write(&self.setup, &self.bases[0], migrated, commits, self.args.force)?;
        if let Some(StandIns { files, reproduction, .. }) = &found {
            if let Some(found) = reproduction {
                messages::print(&messages::note(&printable(&format!(
                    "{}; they count as edits by hand",
                    found.summary()
                ))));
            }
            messages::print(&format!("expanded {} of the branch\n", counted(*files, "file", "files")));
        }
        Ok(found)
    }
}

fn explain(refusal: Refusal) -> Diagnostic {
    match refusal {
        Refusal::Failed(diagnostic) => diagnostic,
        Refusal::OtherOptions(found) => {
            let remedy = match &found.better {
                Some(flags) => format!("pass the migration's options, among them probably {flags}, or else --force"),
                None => "pass the options that the migration was made with, or else --force".to_owned(),
            };
            Diagnostic::new(format!("the options don't reproduce the migrated code: {}", found.summary()), remedy)
        }
        Refusal::Unexpandable(commit, files) => {
            files
                .iter()
                .for_each(|file| messages::print(&messages::diagnostics(&file.path, &file.text, &file.diagnostics)));
            Diagnostic::new(
                format!("the commit {commit:.10} can't be expanded, so nothing was changed"),
                "mend or squash that commit, or let a file through as it is with --exclude",
            )
        }
    }
}

fn report_stop(command: &str, conflicts: &[String]) -> Exit {
    if conflicts.is_empty() {
        messages::print(&messages::note(&format!("git has stopped the {command}; `git status` says how to go on")));
        return Exit::Failed;
    }
    for path in conflicts.iter().take(MAX_LISTED_CONFLICTS) {
        messages::print(&format!("conflict: {}\n", printable(path)));
    }
    let files = counted(conflicts.len(), "file", "files");
    messages::print(&format!(
        "conflicts in {files}: resolve them and run `git {command} --continue`, or `git {command} --abort`\n"
    ));
    Exit::Found
}
