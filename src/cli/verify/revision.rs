//! `unlombok verify --base`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::report;
use crate::base::diagnostic::Diagnostic;
use crate::cli::exit::Exit;
use crate::cli::messages::{self, counted, printable, shown_path};
use crate::cli::notes;
use crate::verify::{self, Report, Restyled, Verdict};
use crate::workspace::Sources;

pub fn verify(sources: &Sources, revision: &str, shows_all: bool) -> Result<Exit, Diagnostic> {
    if sources.selection.is_standard_input() {
        return Err(Diagnostic::new("verify can't build standard input", "name a folder"));
    }
    let verdict = verify::verify_revision(sources, revision)?;
    let sum = |count: fn(&Report) -> usize| verdict.reports.iter().map(|(_, report)| count(report)).sum::<usize>();
    let (classes, resources) = (sum(|it| it.classes), sum(|it| it.resources));
    let differences = sum(|it| it.differences.len() + it.changed_resources.len());
    let folder = |path: &Path| Some(shown_path(sources.current_dir.shown(path)));
    let reports = Vec::from_iter(verdict.reports.iter().map(|(path, report)| (folder(path), report)));
    report::write(&report::differences(&reports, shows_all));
    messages::print(&(messages::failures(&verdict.broken) + &messages::failures(&verdict.failures)));
    let unverified = verdict.broken.len() + verdict.failures.len();
    // The sources of a module that has failed are not covered either, and that module is named already.
    let uncovered = if unverified == 0 { verdict.uncovered.len() } else { 0 };
    if uncovered > 0 {
        messages::print(&messages::failures(&[not_compared(&verdict, sources)]));
    }
    messages::print(&notes_on(&verdict, sources, revision));

    if classes + resources + differences > 0 {
        let unbuilt = (verdict.unbuilt.len(), "source set", "source sets");
        let changed = (uncovered, "changed source", "changed sources");
        let mut proviso = report::unverified(&[(unverified, "module", "modules"), unbuilt, changed]);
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
        let mut restyled = Restyled::default();
        verdict.reports.iter().for_each(|(_, report)| restyled.add(&report.restyled));
        let (rules, verdict) = (report::restyled(&restyled), report::verdict(differences, &restyled));
        report::write(&format!("{rules}{compared}, {resources}: {verdict}{proviso}\n"));
    } else if unverified + uncovered == 0 {
        let remedy = "name the folder of a module that has sources, and check --exclude";
        return Err(Diagnostic::new("nothing to compare: the build has made no class or resource", remedy));
    }
    let runs_librarys_lombok = verdict.lomboks.iter().any(|lombok| lombok.is_active && lombok.library.is_some());
    Ok(if !verdict.failures.is_empty() || uncovered > 0 {
        Exit::Failed
    } else if differences > 0 || !verdict.broken.is_empty() || runs_librarys_lombok {
        Exit::Found
    } else {
        Exit::Done
    })
}

fn not_compared(verdict: &Verdict, sources: &Sources) -> Diagnostic {
    let files = Vec::from_iter(verdict.uncovered.iter().map(|file| sources.current_dir.shown(file).to_owned()));
    let count = counted(files.len(), "changed source", "changed sources");
    let remedy = "choose a profile that compiles such a file with --build-arg, name its folder too if it has a build of \
                  its own, or leave it out with --exclude";
    Diagnostic::new(format!("the build has made no class of {count}: {}", messages::named(&files)), remedy)
}

fn notes_on(verdict: &Verdict, sources: &Sources, revision: &str) -> String {
    let mut text = notes::lomboks_on_paths(&sources.current_dir, &verdict.lomboks);
    for (module, source_set) in &verdict.unbuilt {
        let module = sources.current_dir.shown_folder(module).display();
        let note =
            format!("the build passes over the {source_set} sources of {module}; --build-arg can choose a profile");
        text += &messages::note(&printable(&note));
    }
    if verdict.changed_files == 0 {
        text += &messages::warning(&printable(&format!("the working tree has the same files as {revision}")));
    }
    if !verdict.volatile.is_empty() {
        let names = messages::named(&Vec::from_iter(verdict.volatile.iter().map(PathBuf::from)));
        text += &messages::note(&format!("set aside what also differs between two builds of the revision, in {names}"));
    }
    text
}
