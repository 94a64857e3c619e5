//! Carries a branch across a migration. Each of its commits gets a stand-in that is expanded as the migration was, and
//! Git merges or rebases those.
//!
//! [`carry`] has the steps. [`sides`] finds the migration, and [`history`] what the migrated side was before it. The
//! other [`side`] is put on top of that. [`options`] finds how the [`migration`] was made, and [`stand_ins`] has it made
//! again for each version.

mod afterwork;
mod build_files;
mod carry;
mod checkout;
mod dependents;
mod formatter;
mod history;
mod inventory;
mod migration;
mod options;
mod recognition;
mod refusal;
mod replay;
mod side;
mod sides;
pub mod since;
mod stand_ins;
mod surroundings;
mod unexpanded;

pub use carry::Carry;
pub use checkout::Setup;
pub use refusal::Refusal;
pub use stand_ins::StandIns;
