//! Turns the findings of the files that may change into edits, and checks what those do to the build.

use std::collections::HashSet;
use std::path::PathBuf;

use super::deletions;
use super::emptied::Cuts;
use super::holds::{Graph, Needs};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Span, splice};
use crate::workspace::{BuildFile, Findings, ProcessorCheck};

pub struct Edits {
    pub of_files: Vec<Vec<Edit>>,
    pub deleted: Vec<PathBuf>,
}

/// Gives the edits of each file, or the files whose edits would change the build.
pub fn of_all(
    files: &[BuildFile],
    graph: &Graph,
    findings: &[Findings],
    is_free: &[bool],
    check: &ProcessorCheck,
    needs: &Needs,
) -> Result<Edits, Vec<(usize, Diagnostic)>> {
    let free = || (0..files.len()).filter(|&index| is_free[index]);
    let (mut cuts, mut replacements) = (vec![Vec::new(); files.len()], vec![Vec::new(); files.len()]);
    for index in free() {
        (cuts[index], replacements[index]) = (findings[index].entries.clone(), findings[index].replacements.clone());
    }
    // A catalog's version goes only after the library that refers to it.
    let (mut has_changed, mut deleted) = (true, Vec::new());
    while std::mem::take(&mut has_changed) {
        for index in free() {
            let unused = unused_definitions(index, graph, findings, &cuts);
            has_changed |= !unused.is_empty();
            cuts[index].extend(unused);
        }
        if has_changed {
            continue;
        }
        for index in free() {
            let cuts_so_far = Cuts { files, findings, spans: &cuts };
            let is_emptied =
                !deleted.contains(&files[index].path) && cuts_so_far.leave_empty(index, &replacements[index]);
            let applications = is_emptied.then(|| cuts_so_far.applications_of(index, needs)).flatten();
            if let Some(applications) = applications.filter(|all| all.iter().all(|(file, _)| is_free[*file])) {
                applications.into_iter().for_each(|(file, span)| cuts[file].push(span));
                deleted.push(files[index].path.clone());
                has_changed = true;
            }
        }
    }
    let edits_with = |replacements: &[Vec<Edit>]| -> Vec<Vec<Edit>> {
        let of_file =
            |index: usize| deletions::edits(&files[index].text, &findings[index], &cuts[index], &replacements[index]);
        (0..files.len()).map(of_file).collect()
    };
    let mut edits = edits_with(&replacements);
    for mend in [ProcessorCheck::switch_off, ProcessorCheck::switch_on] {
        let mends = mend(check, &results(files, &mut edits));
        if !mends.is_empty() {
            mends.into_iter().filter(|(file, _)| is_free[*file]).for_each(|(file, edit)| replacements[file].push(edit));
            edits = edits_with(&replacements);
        }
    }
    let refusals = check.refusals(&results(files, &mut edits));
    if refusals.is_empty() { Ok(Edits { of_files: edits, deleted }) } else { Err(refusals) }
}

/// Edits that overlap leave their file as it is, and are reported when they come into the plan.
fn results(files: &[BuildFile], edits: &mut [Vec<Edit>]) -> Vec<String> {
    files
        .iter()
        .zip(edits)
        .map(|(file, edits)| splice(&file.text, edits).unwrap_or_else(|_| file.text.clone()))
        .collect()
}

/// The definitions of one file that are Lombok's and that nothing which stays refers to.
fn unused_definitions(index: usize, graph: &Graph, findings: &[Findings], cuts: &[Vec<Span>]) -> Vec<Span> {
    let is_cut = |file: usize, span: Span| cuts[file].iter().any(|cut| cut.contains(span));
    let remaining: Vec<_> = findings[index].definitions.iter().filter(|it| !is_cut(index, it.span)).collect();
    if remaining.is_empty() {
        return Vec::new();
    }
    let names: HashSet<&str> = remaining.iter().map(|definition| definition.name.as_str()).collect();
    let (mut used, mut orphaned) = (HashSet::new(), HashSet::new());
    for file in graph.read_together_with(index) {
        for (name, span) in findings[file].references.iter().filter(|(name, _)| names.contains(name.as_str())) {
            // `val lombokVersion: String by project` passes a value on, and doesn't use it.
            let defines_it = findings[file].definitions.iter().any(|it| it.name == *name && it.span.contains(*span));
            if is_cut(file, *span) {
                orphaned.insert(name);
            } else if !defines_it {
                used.insert(name);
            }
        }
    }
    let unused =
        remaining.iter().filter(|it| !used.contains(&it.name) && (it.is_lomboks || orphaned.contains(&it.name)));
    unused.map(|definition| definition.span).collect()
}
