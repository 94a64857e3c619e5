//! Finds the options with which the revision was migrated.

mod alternatives;
mod comparison;
mod search;

use super::checkout::Checkout;
use super::replay::Replay;
use super::side::Side;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::TreeChanges;
use crate::branches::inventory::java_files;

pub use search::{Finding, find};

/// Gives the classes that the migration has added for its options, such as a `Generated` annotation.
/// With them in the checkout, only a module that doesn't see one gets its own.
pub fn helper_classes(checkout: &Checkout, replay: &Replay, side: &Side) -> Result<TreeChanges, Diagnostic> {
    let (migration, touched) = (replay.migration, side.paths());
    let (configuration, mut classes) = (checkout.sources(&replay.flags)?.configuration, TreeChanges::new());
    let is_added = |path: &&String| !migration.before.tree.contains_key(*path) && !touched.contains(path.as_str());
    for path in java_files(&migration.after.tree).filter(is_added) {
        let variants = configuration.variants_of_options(&checkout.root().join(path).with_file_name(""))?;
        let named = variants.into_iter().flat_map(|it| [it.generated_annotation, it.sneaky_throw.map(|it| it.class)]);
        if named.flatten().any(|class| format!("/{path}").ends_with(&format!("/{}.java", class.replace('.', "/")))) {
            classes.insert(path.clone(), migration.after.tree.get(path).cloned());
        }
    }
    Ok(classes)
}
