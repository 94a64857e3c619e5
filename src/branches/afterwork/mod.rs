//! What was done to a file's generated code after its expansion: by `migrate`, by a formatter, or by hand.
//!
//! Each version of the branch gets the same. Git would otherwise take it for a change of the migrated side, which
//! conflicts with the branch's where they meet, or takes away what the branch needs.

mod formatting;
mod omissions;
mod suppressed;

use super::checkout::Checkout;
use super::migration::Migration;
use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::Snapshot;
use crate::base::text::Style;
use crate::migration::Change;
use crate::pipeline::Migrated;
use formatting::Formatting;
use omissions::Omissions;
use suppressed::Suppressed;

pub use suppressed::{is_suppression, warnings_of};

pub struct Afterwork {
    omissions: Omissions,
    suppressed: Suppressed,
    /// These are the base's, and the migrated side's.
    line_ends: [&'static str; 2],
    /// This is the base with all of the above.
    unformatted: String,
    migrated: String,
}

/// Gives the text that the migrated side has for this file of the base.
pub fn migrated_text(
    checkout: &Checkout,
    migration: &Migration,
    origin: &str,
    like: &Snapshot,
) -> Result<Option<String>, Diagnostic> {
    let path = migration.path_of(origin);
    let Some(entry) = migration.after.tree.get(path).filter(|_| migration.is_migrated(origin)) else { return Ok(None) };
    let bytes = checkout.files.content(path, &entry.blob)?;
    Ok(Some(Snapshot::of_bytes(&like.path, bytes, like.encoding.clone()).text))
}

impl Afterwork {
    /// `base` is the expansion of the file at the merge base. This gives `None` if nothing was done.
    pub fn of(
        checkout: &Checkout,
        migration: &Migration,
        origin: &str,
        base: &Change,
    ) -> Result<Option<Afterwork>, Diagnostic> {
        let migrated = migrated_text(checkout, migration, origin, base.file())?.filter(|text| text != base.text());
        Ok(migrated.and_then(|migrated| Afterwork::between(&base.file().text, base.text(), migrated)))
    }

    fn between(original: &str, expanded: &str, migrated: String) -> Option<Afterwork> {
        let (ours, theirs) = (Migrated::between(original, expanded)?, Migrated::between(original, &migrated)?);
        let (omissions, suppressed) = (Omissions::between(&ours, &theirs), Suppressed::between(&ours, &theirs));
        let line_ends = [expanded, &migrated].map(Style::line_end_of);
        let afterwork = Afterwork { omissions, suppressed, line_ends, unformatted: String::new(), migrated };
        Some(Afterwork { unformatted: afterwork.apply_to_members(original, expanded)?, ..afterwork })
    }

    /// Gives `None` for a text that is no Java.
    pub fn apply(&self, original: &str, expanded: &str) -> Option<String> {
        Formatting::between(&self.unformatted, &self.migrated)?.apply(&self.apply_to_members(original, expanded)?)
    }

    fn apply_to_members(&self, original: &str, expanded: &str) -> Option<String> {
        let shortened = self.omissions.apply(&Migrated::between(original, expanded)?);
        let text = self.suppressed.apply(&Migrated::between(original, &shortened)?);
        Some(match self.line_ends {
            [old, new] if old != new && Style::line_end_of(&text) == old => {
                text.replace("\r\n", "\n").replace('\n', new)
            }
            _ => text,
        })
    }
}
