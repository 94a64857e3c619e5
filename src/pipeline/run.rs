//! The steps of `migrate`, in their order.

use std::path::Path;

use super::builds::{self, Builds};
use super::draft::Draft;
use super::findings::Finding;
use super::helper_choices::{self, SharedThrower};
use super::outcome::{self, ChosenOptions, Counts, Outcome, Proof, ShownFinding, Status};
use super::project::Project;
use super::repairs::{self, Repairs};
use super::stock::Stock;
use super::toml_text::Choice;
use super::{choices, commits, gate_results, toml_places, working_tree};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Repository;
use crate::config::ClassPathOption;
use crate::migration::plan::journal;
use crate::verify::Verdict;
use crate::workspace::{CommandLine, GateOptions, Sources};

/// Each round builds the project once more.
const MAX_REPAIR_ROUNDS: usize = 5;

pub struct Request<'a> {
    pub command_line: CommandLine,
    pub gates: GateOptions,
    pub allows_dirty: bool,
    pub is_dry_run: bool,
    pub is_forced: bool,
    /// With this, the result is committed in steps that each add at most so many lines.
    pub step_lines: Option<usize>,
    pub report: Option<&'a Path>,
    /// This tells the user which step starts.
    pub announce: &'a dyn Fn(&str),
}

/// The last draft, and what became of it.
struct Attempt {
    draft: Draft,
    choices: Vec<Choice>,
    repairs: Repairs,
    rounds: usize,
    verdict: Option<Verdict>,
    findings: Vec<Finding>,
}

pub fn migrate(request: &Request) -> Result<Outcome, Diagnostic> {
    let sources = &without_build(&request.command_line)?;
    let finished = if request.is_dry_run { Default::default() } else { journal::finish_stopped_run(sources)? };
    let sources = &without_build(&request.command_line)?;
    if finished.is_proved && Stock::take(sources)?.java_files.is_empty() {
        return Ok(Outcome {
            status: Status::Migrated,
            written: true,
            finished_stopped_run: true,
            ..Outcome::default()
        });
    }
    if !request.allows_dirty {
        working_tree::require_committed(sources, request.report)?;
    }
    let head = request.step_lines.map(|_| head_to_commit_on(sources)).transpose()?;
    let stock = Stock::take(sources)?;
    if stock.is_empty() {
        return Ok(Outcome::default());
    }

    (request.announce)("Building the project as it is");
    let mut builds = Builds::of_original(sources, &stock, &request.gates)?;
    let attempt = attempt(request, &stock, &mut builds)?;
    let mut outcome = describe(attempt, &builds)?;
    let Some(draft) = outcome.draft.as_ref().filter(|_| outcome.status != Status::NothingToDo) else {
        return Ok(outcome);
    };
    let is_proved = outcome.status == Status::Migrated;
    if let Some(max_lines) = request.step_lines.filter(|_| is_proved) {
        outcome.commits = commits::plan(draft, max_lines)?;
    }
    if request.is_dry_run || !(is_proved || request.is_forced) || draft.changes.is_empty() {
        return Ok(outcome);
    }
    (request.announce)("Writing the result");
    match head.filter(|_| is_proved) {
        Some((repository, head)) => {
            if repository.commit("HEAD")? != head {
                return Err(Diagnostic::new(
                    "the branch has moved during the run, so nothing was written",
                    "run again",
                ));
            }
            working_tree::require_committed(sources, request.report)?;
            let last = commits::make(&mut outcome.commits, draft, &repository, &head)?;
            working_tree::write(draft, is_proved)?;
            if let Err(failure) = repository.advance(&head, &last, "unlombok migrate") {
                let cause = format!("the result is in the working tree, but not committed: {}", failure.cause);
                let failure = Diagnostic::new(cause, format!("run `git reset {last}`, which has its commits"));
                return Ok(Outcome { written: true, ..Outcome::failed(&failure) });
            }
        }
        None => working_tree::write(draft, is_proved)?,
    }
    Ok(Outcome { written: true, ..outcome })
}

/// The first build answers all questions, so nothing before it may start one.
fn without_build(command_line: &CommandLine) -> Result<Sources, Diagnostic> {
    let mut command_line = command_line.clone();
    command_line.options.flags.class_path.take_if(|option| matches!(option, ClassPathOption::Auto));
    Sources::new(command_line)
}

fn head_to_commit_on(sources: &Sources) -> Result<(Repository, String), Diagnostic> {
    let repository = Repository::around(sources.selection.roots().first().unwrap_or(&sources.current_dir.0))?;
    repository.require_identity()?;
    let head = repository.commit("HEAD")?;
    Ok((repository, head))
}

fn attempt(request: &Request, stock: &Stock, builds: &mut Builds) -> Result<Attempt, Diagnostic> {
    (request.announce)("Choosing the options, and expanding");
    let (mut command_line, answers) = (request.command_line.clone(), builds.answers.clone());
    command_line.options.flags.class_path.get_or_insert(ClassPathOption::Auto);
    let sources = Sources::with_answers(command_line, answers.clone())?;
    let project = &Project::new(&sources, stock, builds);
    let new_attempt = |throwers: &[SharedThrower], repairs: Repairs, rounds: usize| -> Result<Attempt, Diagnostic> {
        let choices = choices::choose(project, &request.command_line, throwers, &repairs);
        let mut draft = Draft::new(request.command_line.clone(), &answers, toml_places::changes(project, &choices)?)?;
        repairs.suppress_in(&mut draft)?;
        Ok(Attempt { findings: draft.leftovers(), draft, choices, repairs, rounds, verdict: None })
    };
    let mut attempt = new_attempt(&[], Repairs::default(), 0)?;
    let throwers = &helper_choices::shared_throwers(project, &attempt.draft);
    if !throwers.is_empty() {
        attempt = new_attempt(throwers, Repairs::default(), 0)?;
    }
    while !attempt.draft.changes.is_empty() && (attempt.findings.is_empty() || request.is_forced) {
        (request.announce)("Formatting and building the result");
        let mut findings = builds.run_gates(&mut attempt.draft)?;
        (request.announce)("Proving it against the first build");
        let (verdict, of_proof) = builds.prove(&attempt.draft)?;
        if findings.is_empty() {
            findings = builds::of_broken_modules(&verdict);
        }
        findings.extend(of_proof);
        findings.iter_mut().for_each(|finding| finding.hide_arguments(&request.command_line.build.arguments));
        let mut repairs = attempt.repairs.clone();
        if attempt.rounds == MAX_REPAIR_ROUNDS || !repairs.add(&findings, &attempt.draft, builds) {
            repairs::advise(&mut findings, &attempt.draft);
            attempt.findings.extend(findings);
            return Ok(Attempt { verdict: Some(verdict), ..attempt });
        }
        let count = if findings.len() == 1 { "1 finding".to_owned() } else { format!("{} findings", findings.len()) };
        (request.announce)(&format!(
            "Repairing what it can of {count}, in round {} of at most {MAX_REPAIR_ROUNDS}",
            attempt.rounds + 1
        ));
        attempt = new_attempt(throwers, repairs, attempt.rounds + 1)?;
    }
    Ok(attempt)
}

fn describe(attempt: Attempt, builds: &Builds) -> Result<Outcome, Diagnostic> {
    let Attempt { mut draft, mut choices, repairs, rounds, verdict, findings } = attempt;
    draft.update_plan()?;
    choices.retain(|choice| draft.has_taken(choice));
    let current_dir = &draft.sources.current_dir;
    let runs = builds.all.iter().flat_map(|build| &build.after).map(|after| &after.run);
    let formatters =
        runs.flat_map(|run| run.formatters.iter().filter(|(_, gate)| !run.failed_formatters.contains(gate)));
    Ok(Outcome {
        status: match (findings.is_empty(), draft.changes.is_empty()) {
            (false, _) => Status::Blocked,
            (true, true) => Status::NothingToDo,
            (true, false) => Status::Migrated,
        },
        counts: Counts { builds: builds.starts, repair_rounds: rounds, ..Counts::of(&draft) },
        choices: choices.iter().map(|choice| ChosenOptions::of(choice, current_dir)).collect(),
        repairs: outcome::describe(&repairs),
        formatters: formatters.map(|(_, gate)| gate.name).collect(),
        gates: gate_results::of(builds, &findings, &draft.sources),
        proof: verdict.as_ref().map(Proof::of),
        findings: findings.into_iter().map(|finding| ShownFinding::of(finding, current_dir)).collect(),
        keeps_lombok: draft.keeps_lombok,
        draft: Some(draft),
        ..Outcome::default()
    })
}
