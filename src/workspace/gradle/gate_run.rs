//! Runs `gradle check`, and gets past each gate that keeps the sources from being compiled.

use std::collections::HashMap;

use super::gate_script::{GateScript, Task};
use super::run::{self, Answers, CLASS_PATHS, COMPILER, LOMBOK, NO_CACHE, OUTPUTS};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Progress, ScratchFolder};
use crate::workspace::build::{BuildCopy, GateRequest, GateRun, Step};
use crate::workspace::gates::{GATES, Gate, Kind};

/// So many gates that fail one behind the other are passed.
const MAX_RESTARTS: usize = 3;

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
        let script = GateScript::write(build, request.options.runs_tests, copy)?;
        let mut gradle = run::command(arguments, build.root, copy);
        gradle.args([NO_CACHE, "-Dorg.gradle.logging.level=lifecycle", "--init-script"]).arg(script.path());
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
        for (module, task) in script.formatters()? {
            let gate = GATES.iter().find(|gate| matches!(gate.kind, Kind::Formatter(it) if it.task == task));
            run.formatters.extend(copy.original_of(&module).zip(gate));
        }
        let mut logs = logs_by_task(&answers.log);
        let tasks = script.tasks()?;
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
