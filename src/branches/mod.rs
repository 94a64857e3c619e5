//! Carries a branch across a migration. Each of its commits gets a stand-in that is expanded as the migration was, and
//! Git merges or rebases those.
//!
//! [`carry`] has the two commands. [`sides`] finds the migration, and [`history`] its [`stages`]. For each stage, the
//! other [`side`] is put on top of what came before it. [`options`] finds how that [`migration`] was made, and
//! [`stand_ins`] has it made again for each version.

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
mod report;
mod side;
mod sides;
pub mod since;
mod stages;
mod stand_ins;
mod surroundings;
mod unexpanded;

pub use carry::Carry;
pub use checkout::Setup;
pub use refusal::Refusal;
pub use report::Report;
