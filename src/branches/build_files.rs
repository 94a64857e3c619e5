//! Takes Lombok out of the build files and the configs that the branch has changed, as the migration has with its own.

use std::path::Path;

use super::checkout::Checkout;
use super::inventory::{build_entries, folder_of};
use super::migration::Migration;
use super::refusal::Refusal;
use super::side::{File, Files, Version};
use crate::base::diagnostic::{FileDiagnostics, Problem};
use crate::config::Options;
use crate::migration::plan::ProblemKind;
use crate::migration::{Change, removal};
use crate::workspace::{LOMBOK_CONFIG, is_build_file, is_lombok_config};

/// Each path has its new bytes, or `None` if the file goes.
pub type Contents = Vec<(String, Option<Vec<u8>>)>;

/// The version is checked out.
pub fn without_lombok(
    checkout: &Checkout,
    migration: &Migration,
    version: &Version,
    files: &Files,
) -> Result<Contents, Refusal> {
    let freed = Vec::from_iter(files.iter().filter(|(path, file)| is_freed(migration, path, file)));
    if freed.is_empty() {
        return Ok(Contents::new());
    }
    let sources = &checkout.sources_to_survey(Options::default())?;
    let (changes, problems) = removal::forecast(sources)?;
    let entries = build_entries(checkout, sources);
    let (mut contents, mut failures) = (Contents::new(), Vec::new());
    for (path, File { origin, .. }) in freed {
        let change = changes.iter().find(|change| checkout.name_of(sources, change.path()) == *path);
        let bytes = |change: &Change| (!matches!(change, Change::Delete { .. })).then(|| change.bytes().into_owned());
        contents.extend(change.map(|change| (path.clone(), bytes(change))));

        // What the base had already is gone on the other side, by hand if need be.
        if entries.get(path) > migration.before.build_entries.get(origin) {
            let own = problems.iter().find(|it| checkout.name_of(sources, &it.file.path) == *path);
            let first = own.or(problems.iter().find(|it| it.kind != ProblemKind::Held).filter(|_| change.is_none()));
            failures.extend(first.map(|problem| checkout.for_user(sources, problem.file.clone())));
            if change.is_none() && own.is_none() {
                let cause = "the branch adds Lombok to this file, and it can't be taken out";
                let remedy = "pass the --unrelated that the migration had, or take it out by hand";
                failures.push(FileDiagnostics::of(Path::new(path), Problem::StillInBuild.in_file(cause, remedy)));
            }
        }
    }
    Refusal::for_any(&version.original, failures)?;
    Ok(contents)
}

/// Tells whether a file is part of the build, and the migrated side has no use for Lombok there.
fn is_freed(migration: &Migration, path: &str, File { origin, entry }: &File) -> bool {
    let Migration { before, after, .. } = migration;
    let has_lost_it = |origin: &String| !after.build_entries.contains_key(migration.path_of(origin));
    if !entry.is_file() || !is_build_file(Path::new(path)) || !has_lost_it(origin) {
        return false;
    }
    before.build_entries.contains_key(origin)
        || (migration.has_cleared(folder_of(path)) && before.build_entries.keys().any(has_lost_it))
}

/// What the branch has said in such a config is in the code now, and the migrated side has no use for the file.
pub fn is_spent_config(migration: &Migration, path: &str, File { origin, .. }: &File) -> bool {
    let was_imported = is_lombok_config(Path::new(path))
        && Path::new(path).extension().is_some_and(|extension| extension == "config")
        && migration.before.tree.contains_key(origin);
    (Path::new(path).ends_with(LOMBOK_CONFIG) || was_imported)
        && !migration.after.tree.contains_key(origin)
        && migration.has_cleared(folder_of(path))
}
