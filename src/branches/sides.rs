//! Finds out which of the two sides has a migration, and whether the other can be carried across it.

use super::checkout::Checkout;
use super::history::History;
use super::inventory::Inventory;
use super::migration::Migration;
use super::recognition::Recognizer;
use super::refusal::Refusal;
use crate::base::diagnostic::Diagnostic;

/// Where no single commit shows an expansion, so many of the files that have lost Lombok are looked at.
const MAX_TRIED_FILES: usize = 20;
/// These members take all fields of their class. So does a constructor.
const OF_ALL_FIELDS: [&str; 4] = ["equals", "hashCode", "toString", "build"];

pub struct Sides {
    pub base: Inventory,
    pub head: Tip,
    pub revision: Tip,
}

pub struct Tip {
    pub inventory: Inventory,
    pub history: History,
    /// This is `None` without a migration. Otherwise it tells whether that is complete, and counts its files.
    pub size: Option<(bool, usize)>,
}

impl Sides {
    /// The first of the bases is checked out afterwards.
    pub fn survey(checkout: &mut Checkout, bases: &[String], [head, revision]: [&str; 2]) -> Result<Sides, Refusal> {
        let (revision, head) = (Inventory::take(checkout, revision)?, Inventory::take(checkout, head)?);
        let base = Inventory::take(checkout, &bases[0])?;
        let tip = |inventory: Inventory| -> Result<Tip, Diagnostic> {
            let (history, migration) =
                (History::of(checkout, bases, &inventory.commit)?, Migration::between(checkout, &base, &inventory)?);
            let mut is_migrated = migration.is_complete() || migration.has_freed_build_file() || history.has_stages();
            for origin in migration.migrated_files().take(MAX_TRIED_FILES) {
                is_migrated = is_migrated || !expanded_members(checkout, &migration, origin)?.is_empty();
            }
            let size = is_migrated.then(|| (migration.is_complete(), migration.migrated_files().count()));
            Ok(Tip { inventory, history, size })
        };
        Ok(Sides { head: tip(head)?, revision: tip(revision)?, base })
    }

    /// Finds a file of the other side that has Lombok which the migration would have expanded, had it known the change.
    pub fn overtaken_file(
        &self,
        checkout: &Checkout,
        migrated: &Tip,
        other: &Inventory,
    ) -> Result<Option<String>, Diagnostic> {
        if migrated.size.is_none() {
            return Ok(None);
        }
        let migration = Migration::between(checkout, &self.base, &migrated.inventory)?;
        for (path, features) in other.features.iter().filter(|(it, _)| other.tree.get(*it) != self.base.tree.get(*it)) {
            let is_lost = migration.lost_in(path).any(|lost| features.contains_key(lost));
            if migration.has_left_build() || (is_lost && !expanded_members(checkout, &migration, path)?.is_empty()) {
                return Ok(Some(path.clone()));
            }
        }
        Ok(None)
    }

    /// The branch may have a migration of its own. `other` is a state of the side that it is carried to.
    pub fn require_nothing_overtaken(
        &self,
        checkout: &Checkout,
        branch: &Tip,
        other: &Inventory,
    ) -> Result<(), Diagnostic> {
        let Some(path) = self.overtaken_file(checkout, branch, other)? else { return Ok(()) };
        Err(Diagnostic::new(
            format!("both sides have migrated, and one has expanded {path} without the other's changes to it"),
            "give that file its Lombok back on the branch, or expand it on both sides and merge with Git",
        ))
    }
}

fn expanded_members(checkout: &Checkout, migration: &Migration, origin: &str) -> Result<Vec<String>, Diagnostic> {
    let Some([old, new]) = migration.contents(checkout, origin)? else { return Ok(Vec::new()) };
    Ok(Recognizer::new(checkout)?.expanded_members(origin, &old, &new))
}

/// `--lines` can expand an annotation of one class, and leave the same one on another class of the file.
pub fn require_whole_features(checkout: &Checkout, migration: &Migration, origin: &str) -> Result<(), Diagnostic> {
    let (Some(before), Some(after)) =
        (migration.before.features.get(origin), migration.after.features.get(migration.path_of(origin)))
    else {
        return Ok(());
    };
    let Some((feature, _)) = after.iter().find(|(name, count)| before.get(*name) > Some(count)) else { return Ok(()) };
    let takes_all_fields = |key: &String| {
        let Some((class, member)) = key.split_once('#') else { return false };
        let name = member.split('(').next().unwrap_or(member);
        OF_ALL_FIELDS.contains(&name) || class.rsplit('.').next() == Some(name)
    };
    if migration.is_migrated(origin) || !expanded_members(checkout, migration, origin)?.iter().any(takes_all_fields) {
        return Ok(());
    }
    Err(Diagnostic::new(
        format!("the migrated side has expanded only some uses of {feature} in {origin}, which the branch has changed"),
        "expand the others there too, with `unlombok apply`",
    ))
}
