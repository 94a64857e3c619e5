//! Runs `gradle check`, and gets past each gate that keeps the sources from being compiled.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::run::{self, Answers, CLASS_PATHS, COMPILER, LOMBOK, NO_CACHE, OUTPUTS};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Progress, ScratchFolder};
use crate::workspace::build::{BuildCopy, GateRequest, GateRun, Request, Step};
use crate::workspace::gates::{GATES, Gate, Kind};

const INIT_SCRIPT: &str = include_str!("gates.gradle");
/// So many gates that fail one behind the other are passed.
const MAX_RESTARTS: usize = 3;

/// What the script says about a task that has ended.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    module: PathBuf,
    path: String,
    name: String,
    types: Vec<String>,
    report: Option<PathBuf>,
    is_skipped: bool,
    failure: Option<String>,
}

pub fn run_gates(
    arguments: &[String],
    request: &GateRequest,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<GateRun, Diagnostic> {
    let (build, temporary) = (&request.build, ScratchFolder::new()?);
    let (mut run, mut excluded) = (GateRun::default(), Vec::<String>::new());
    let questions = if request.gives_facts { &[COMPILER, CLASS_PATHS, OUTPUTS][..] } else { &[LOMBOK, OUTPUTS] };
    loop {
        let folder = write_script(build, request.options.runs_tests, copy)?;
        let mut gradle = run::command(arguments, build.root, copy);
        gradle
            .args([NO_CACHE, "-Dorg.gradle.logging.level=lifecycle", "--init-script"])
            .arg(folder.path().join("gates.gradle"));
        if request.formats && run.starts == 0 {
            // Nothing may read a source before it is formatted.
            gradle.args(["--no-parallel", ":unlombokFormat"]);
        }
        gradle.args(&request.options.goals).args(request.options.goals.is_empty().then_some(":unlombokGates"));
        gradle.args(excluded.iter().flat_map(|task| ["--exclude-task", task]));
        if request.options.runs_tests {
            gradle.use_temporary_folder(temporary.path());
        }
        let goals = if request.options.goals.is_empty() { "check".to_owned() } else { request.options.goals.join(" ") };
        let again = if run.starts > 0 { ", again without the gates that have failed" } else { "" };
        let announcement = format!("running `gradle {goals}` in a copy, on {}{again}", build.subject);
        let answers = Answers::to(questions, [build.modules, build.changed], gradle, copy, &announcement, progress)?;
        run.starts += 1;
        run.built = run::built(&answers)?;
        for (module, task) in read_lines::<(PathBuf, String)>(&folder.path().join("formatters"))? {
            let gate = GATES.iter().find(|gate| matches!(gate.kind, Kind::Formatter(it) if it.task == task));
            run.formatters.extend(copy.original_of(&module).zip(gate));
        }
        let mut logs = logs_by_task(&answers.log);
        let tasks = read_lines::<Task>(&folder.path().join("tasks"))?;
        let steps =
            tasks.into_iter().filter_map(|task| step(logs.remove(task.path.as_str()).unwrap_or_default(), task, copy));
        let steps = Vec::from_iter(steps);
        let count = excluded.len();
        if run.built.outputs.iter().any(|output| output.folders.is_none()) {
            let failed =
                steps.iter().filter(|step| step.failure.is_some() && step.gate.is_some() && !step.is(Kind::Compiler));
            excluded.extend(failed.map(|step| step.id.clone()));
        }
        let is_compiled = !steps.iter().any(|step| step.failure.is_some() && step.is(Kind::Compiler));
        let formats = |step: &&Step| step.failure.is_some() && !step.name.to_lowercase().contains("check");
        let gates = steps.iter().filter(formats).filter_map(|step| step.gate);
        run.failed_formatters.extend(gates.filter(|gate| matches!(gate.kind, Kind::Formatter(_))));
        run.add_steps(steps);
        if excluded.len() == count || !is_compiled || run.starts > MAX_RESTARTS {
            run.outcome = request.gives_facts.then(|| run::outcome(&answers)).transpose()?;
            return Ok(run);
        }
    }
}

/// Runs the formatters and nothing else. Gives the user's modules that have one.
pub fn format(
    arguments: &[String],
    request: &Request,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let (folder, mut gradle) = (write_script(request, false, copy)?, run::command(arguments, request.root, copy));
    gradle.args([":unlombokFormat", "--init-script"]).arg(folder.path().join("gates.gradle"));
    let finished =
        copy.run(&gradle, &format!("running Gradle's formatter in a copy, on {}", request.subject), progress)?;
    if !finished.succeeded {
        return Err(Diagnostic::formatter_failed(finished.output));
    }
    let formatters = read_lines::<(PathBuf, String)>(&folder.path().join("formatters"))?;
    Ok(formatters.iter().filter_map(|(module, _)| copy.original_of(module)).collect())
}

fn write_script(request: &Request, runs_tests: bool, copy: &BuildCopy) -> Result<ScratchFolder, Diagnostic> {
    let formatter = |gate: &Gate| match gate.kind {
        Kind::Formatter(formatter) => Some(json!({"task": formatter.task, "plugins": gate.words})),
        _ => None,
    };
    let description = json!({
        "modules": Vec::from_iter(request.modules.iter().map(|module| copy.path_of(module).display().to_string())),
        "runsTests": runs_tests,
        "formatters": Vec::from_iter(GATES.iter().filter_map(formatter)),
    });
    let folder = ScratchFolder::new()?;
    for (name, text) in
        [("gates.gradle", INIT_SCRIPT), ("request.json", &description.to_string()), ("tasks", ""), ("formatters", "")]
    {
        fs::write(folder.path().join(name), text).map_err(Diagnostic::no_scratch_space)?;
    }
    Ok(folder)
}

fn read_lines<T: DeserializeOwned>(file: &Path) -> Result<Vec<T>, Diagnostic> {
    let text = fs::read_to_string(file).map_err(|error| Diagnostic::cannot_read(file, error))?;
    text.lines().map(|line| serde_json::from_str(line).map_err(|error| Diagnostic::cannot_read(file, error))).collect()
}

fn step(log: String, task: Task, copy: &BuildCopy) -> Option<Step> {
    let gate = Gate::of_task(&task.types);
    Some(Step {
        is_lenient: gate.is_some_and(|gate| gate.kind == Kind::Tests),
        module: copy.original_of(&task.module)?,
        gate,
        id: task.path,
        name: task.name,
        is_skipped: task.is_skipped,
        failure: task.failure.map(|failure| copy.with_original_paths(&failure)),
        log,
        report: task.report.and_then(|report| copy.original_of(&report)),
    })
}

/// Gradle puts `> Task :path` above each part of a task's output.
fn logs_by_task(log: &str) -> HashMap<&str, String> {
    let (mut logs, mut task) = (HashMap::<&str, String>::new(), "");
    for line in log.lines().take_while(|line| !line.starts_with("FAILURE: ")) {
        match line.strip_prefix("> Task ") {
            Some(header) => task = header.split(' ').next().unwrap_or(header),
            None => logs.entry(task).or_default().extend([line, "\n"]),
        }
    }
    logs
}
