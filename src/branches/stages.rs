//! Takes the branch across each stage of a migration in turn, as its author would have by merging in between.

use std::collections::BTreeSet;

use super::checkout::Checkout;
use super::history::Cut;
use super::inventory::Inventory;
use super::migration::Migration;
use super::recognition::has_added_members;
use super::refusal::Refusal;
use super::report::Report;
use super::side::{Side, Step};
use super::sides::{Sides, Tip, require_whole_features};
use super::stand_ins::StandIns;
use crate::base::diagnostic::Diagnostic;

pub struct Crossing {
    /// Each step now leads from one stand-in to another.
    pub steps: Vec<Step>,
    pub report: Report,
}

/// `steps` are those of the other side. This gives `None` if there is nothing to carry them across.
pub fn cross(
    checkout: &mut Checkout,
    sides: &Sides,
    [migrated, other]: [&Tip; 2],
    steps: Vec<Step>,
    require_settings: &dyn Fn() -> Result<(), Diagnostic>,
) -> Result<Option<Crossing>, Refusal> {
    if migrated.size.is_none() {
        return Ok(None);
    }
    let differences = checkout.setup.repository.differences(&sides.base.commit, &other.inventory.commit)?;
    let touched = BTreeSet::from_iter(differences.into_iter().filter_map(|it| it.old).map(|(path, _)| path));
    let mut cuts = migrated.history.cuts(checkout)?;
    let mut before = match cuts.first() {
        Some(first) if first.commit != sides.base.commit => Inventory::take(checkout, &first.commit)?,
        _ => sides.base.clone(),
    };
    if cuts.is_empty() || has_written_members(checkout, &Migration::between(checkout, &sides.base, &before)?, &touched)?
    {
        cuts.insert(0, Cut { commit: sides.base.commit.clone(), edited_later: BTreeSet::new() });
        before = sides.base.clone();
    }
    let (mut crossing, mut has_crossed) = (Crossing { steps, report: Report::default() }, false);
    for (index, cut) in cuts.iter().enumerate() {
        let after = match cuts.get(index + 1) {
            Some(next) => Inventory::take(checkout, &next.commit)?,
            None => migrated.inventory.clone(),
        };
        let migration = Migration::between(checkout, &before, &after)?;
        touched.iter().try_for_each(|path| require_whole_features(checkout, &migration, path))?;
        if !migration.is_empty() {
            require_settings()?;
            sides.require_nothing_overtaken(checkout, other, &before)?;
            let side = Side::on_top_of(checkout, cut, &crossing.steps)?;
            let stand_ins = StandIns::write(checkout, &migration, &side)?;
            crossing.steps = steps_between(checkout, &side, &stand_ins.trees, &crossing.steps)?;
            crossing.report.add(stand_ins.report);
            has_crossed = true;
        }
        before = after;
    }
    Ok(has_crossed.then_some(crossing))
}

/// Tells whether members have taken the place of Lombok in one of these files, in a commit that looks like no expansion.
fn has_written_members(
    checkout: &Checkout,
    migration: &Migration,
    origins: &BTreeSet<String>,
) -> Result<bool, Diagnostic> {
    for origin in origins.iter().filter(|origin| migration.is_migrated(origin)) {
        if migration.contents(checkout, origin)?.is_some_and(|[old, new]| has_added_members(&old, &new)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Makes a commit of each stand-in, with the author and the message of its original.
fn steps_between(
    checkout: &mut Checkout,
    side: &Side,
    trees: &[String],
    earlier: &[Step],
) -> Result<Vec<Step>, Diagnostic> {
    let (repository, mut commits) = (checkout.setup.repository, Vec::<String>::new());
    for (version, tree) in side.versions.iter().zip(trees) {
        commits.push(repository.copy_commit(&version.original, tree, &commits[commits.len().saturating_sub(1)..])?);
    }
    for (version, around) in side.versions[1..].iter().zip(commits.windows(3)) {
        if !version.conflicted.is_empty() {
            require_same_conflicts(checkout, &version.conflicted, around)?;
        }
    }
    let pairs = side.versions[1..].iter().zip(commits.windows(2)).filter(|(version, _)| version.is_step);
    let step = |((_, pair), step): ((_, &[String]), &Step)| Step {
        bases: vec![pair[0].clone()],
        commit: pair[1].clone(),
        ..step.clone()
    };
    Ok(pairs.zip(earlier).map(step).collect())
}

/// A conflict between two annotations may be gone once they are expanded, though neither knows the other side's fields.
/// `commits` are the stand-ins of one side, of the base and of the other side.
fn require_same_conflicts(checkout: &mut Checkout, paths: &[String], commits: &[String]) -> Result<(), Diagnostic> {
    let expanded = checkout.merge(&commits[1..2], [&commits[0], &commits[2]], &commits[2])?;
    let Some(path) = paths.iter().find(|path| !expanded.conflicted.contains(path)) else { return Ok(()) };
    Err(Diagnostic::new(
        format!("the two sides have a conflict in {path}, which its expansion would hide"),
        "resolve it first, with Git's own merge or rebase and the last commit before the migration",
    ))
}
