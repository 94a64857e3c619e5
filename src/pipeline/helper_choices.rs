//! Chooses the two classes that generated code may share: a `Generated` annotation, and one with `sneakyThrow`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::helper_homes::{Home, Users};
use super::project::Project;
use super::repairs::Repairs;
use super::toml_text::Choice;
use crate::config::CodeStyle;
use crate::handlers::is_marked_by_lombok;
use crate::workspace::gates::Kind;
use crate::workspace::{MAIN, SourceRoot};

/// Fewer copies of `sneakyThrow` than these take less room than a class does.
const MIN_COPIES_TO_SHARE: usize = 3;
/// More packages than these share one public `Generated`.
const MAX_PRIVATE_MARKS: usize = 5;
/// These features add no member that a coverage tool would count.
#[rustfmt::skip]
const WITHOUT_METHODS: [&str; 15] = [
    "import", "val", "var", "NonNull", "Cleanup", "Synchronized",
    "Slf4j", "XSlf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "JBossLog", "Flogger", "CustomLog",
];

/// One class that takes the place of the copies of `sneakyThrow` in a source root.
pub struct SharedThrower {
    root: SourceRoot,
    home: Home,
    copies: usize,
}

/// The draft has been made without any.
pub fn shared_throwers(project: &Project, draft: &Draft) -> Vec<SharedThrower> {
    let has_copy = |(path, features): &(&PathBuf, &BTreeSet<String>)| {
        let is_exact = || draft.sources.settings_of(path).is_ok_and(|it| it.options.style == Some(CodeStyle::Exact));
        features.iter().any(|feature| feature.ends_with("SneakyThrows") || feature.ends_with("sneakyThrow"))
            && !is_exact()
            && draft.migrated(path).is_some_and(|file| file.generated().any(|it| it.name.starts_with("sneakyThrow")))
    };
    let files = project.stock.java_files.iter().filter(has_copy).map(|(path, _)| path);
    let mut throwers = Vec::new();
    for users in Users::by_root(files, project.sources).iter().filter(|users| users.count >= MIN_COPIES_TO_SHARE) {
        let name = if users.root.set.name == MAIN { "SneakyThrower" } else { "SneakyTestThrower" };
        for home in users.homes(name, 1, may_add_package(project), project.sources) {
            throwers.push(SharedThrower { root: users.root.clone(), home, copies: users.count });
        }
    }
    throwers
}

pub fn choose(project: &Project, throwers: &[SharedThrower], repairs: &Repairs) -> Vec<Choice> {
    let mut choices = marks(project, throwers, repairs);
    for SharedThrower { home, copies, .. } in throwers {
        let reason = format!("One shared method takes the place of {copies} copies of sneakyThrow.");
        let choice = Choice::new("sneaky-throw", format!("{}.sneakyThrow", home.class), reason);
        choices.push(Choice { files: home.files.clone(), ..choice });
    }
    choices
}

fn marks(project: &Project, throwers: &[SharedThrower], repairs: &Repairs) -> Vec<Choice> {
    let files = project.stock.java_files.iter();
    let reasons = BTreeMap::from_iter(
        files.filter_map(|(file, features)| Some((file, reason_to_mark(project, file, features, repairs)?))),
    );
    let mut choices = Vec::new();
    for users in Users::by_root(reasons.keys().copied(), project.sources) {
        let Some((_, reason)) = reasons.iter().find(|(file, _)| file.starts_with(&users.root.folder)) else { continue };
        // A public class for `sneakyThrow` gets the mark too, so it has to see that.
        let has_public_thrower = throwers.iter().any(|thrower| thrower.root == users.root && thrower.home.is_public);
        let max_private = if has_public_thrower { 0 } else { MAX_PRIVATE_MARKS };
        let name = if users.root.set.name == MAIN { "Generated" } else { "GeneratedInTests" };
        let homes = match users.own_mark(project.sources) {
            Some(own) => vec![own],
            None => users.homes(name, max_private, may_add_package(project), project.sources),
        };
        for home in homes {
            choices.push(Choice { files: home.files, ..Choice::new("generated-annotation", home.class, reason) });
        }
    }
    choices
}

fn reason_to_mark(project: &Project, file: &Path, features: &BTreeSet<String>, repairs: &Repairs) -> Option<String> {
    let settings = project.sources.settings_of(file).ok().filter(|it| it.options.generated_annotation.is_none())?;
    let set = project.sources.workspace.source_set_of(file.parent()?)?;
    if let Some(reason) = repairs.marked.get(&set) {
        return Some(reason.clone());
    }
    let has_methods = features.iter().any(|feature| !WITHOUT_METHODS.contains(&feature.trim_start_matches('@')));
    let tool = project.coverage_tool().filter(|_| set.name == MAIN && has_methods && is_marked_by_lombok(&settings))?;
    Some(format!("{} has passed over Lombok's members for their mark, and does so for this one.", tool.name))
}

/// A manifest that lists the packages would change.
fn may_add_package(project: &Project) -> bool {
    project.tool(Kind::Osgi).is_none()
}
