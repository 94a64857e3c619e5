//! `unlombok verify --base`.

use std::collections::BTreeSet;

use super::report;
use crate::base::diagnostic::Diagnostic;
use crate::cli::exit::Exit;
use crate::cli::messages::{self, counted, printable, shown_path};
use crate::cli::notes;
use crate::verify::{self, Counts, Report, RevisionVerdict};
use crate::workspace::Sources;

pub fn verify(sources: &Sources, revision: &str) -> Result<Exit, Diagnostic> {
    if sources.selection.is_standard_input() {
        return Err(Diagnostic::new("verify can't build standard input", "name a folder"));
    }
    let verdict = verify::verify_revision(sources, revision)?;
    let sum = |count: fn(&Report) -> usize| verdict.reports.iter().map(|(_, report)| count(report)).sum::<usize>();
    let (classes, resources) = (sum(|it| it.classes), sum(|it| it.resources));
    let differences = sum(|it| it.differences.len() + it.changed_resources.len());
    for (folder, report) in &verdict.reports {
        let text = report::differences(report);
        if !text.is_empty() {
            report::write(&format!("In {}:\n{text}", shown_path(sources.current_dir.shown(folder))));
        }
    }
    messages::print(&(messages::failures(&verdict.broken) + &messages::failures(&verdict.failures)));
    messages::print(&notes_on(&verdict, sources, revision));

    let unverified = verdict.broken.len() + verdict.failures.len();
    if classes + resources + differences > 0 {
        let unbuilt = (verdict.unbuilt.len(), "source set", "source sets");
        let mut proviso = report::unverified(&[(unverified, "module", "modules"), unbuilt]);
        let with_lombok: BTreeSet<_> = verdict.lomboks.iter().map(|lombok| &lombok.module).collect();
        if verdict.set_aside > 0 {
            proviso += &format!("; {} set aside", counted(verdict.set_aside, "file", "files"));
        }
        if !with_lombok.is_empty() {
            proviso +=
                &format!("; Lombok is still on the class path of {}", counted(with_lombok.len(), "module", "modules"));
        }
        let compared = report::classes_and_methods(classes, sum(|it| it.methods));
        let resources = counted(resources, "resource", "resources");
        let mut restyled = Counts::new();
        for (rule, count) in verdict.reports.iter().flat_map(|(_, report)| &report.restyled) {
            *restyled.entry(rule).or_default() += count;
        }
        let (rules, verdict) = (report::restyled(&restyled), report::verdict(differences, &restyled));
        report::write(&format!("{rules}{compared}, {resources}: {verdict}{proviso}\n"));
    } else if unverified == 0 {
        let remedy = "name the folder of a module that has sources, and check --exclude";
        return Err(Diagnostic::new("nothing to compare: the build has made no class or resource", remedy));
    }
    let runs_librarys_lombok = verdict.lomboks.iter().any(|lombok| lombok.is_active && lombok.library.is_some());
    Ok(if !verdict.failures.is_empty() {
        Exit::Failed
    } else if differences > 0 || !verdict.broken.is_empty() || runs_librarys_lombok {
        Exit::Found
    } else {
        Exit::Done
    })
}

fn notes_on(verdict: &RevisionVerdict, sources: &Sources, revision: &str) -> String {
    let mut text = notes::lomboks_on_paths(&sources.current_dir, &verdict.lomboks);
    for (module, source_set) in &verdict.unbuilt {
        let module = sources.current_dir.shown_folder(module).display();
        let note =
            format!("the build passes over the {source_set} sources of {module}; --build-arg can choose a profile");
        text += &messages::note(&printable(&note));
    }
    for submodule in &verdict.changed_submodules {
        let submodule = shown_path(sources.current_dir.shown(submodule));
        text += &messages::warning(&format!(
            "the submodule {submodule} has changed too, but both sides have it as it is now"
        ));
    }
    if verdict.changed_files == 0 {
        text += &messages::warning(&printable(&format!("the working tree has the same files as {revision}")));
    }
    if let Some((name, _)) = verdict.reports.iter().flat_map(|(_, report)| &report.changed_resources).next() {
        let note = format!(
            "if a file differs between any two builds, as with a time stamp, set it aside with --exclude '{name}'"
        );
        text += &messages::note(&printable(&note));
    }
    text
}
