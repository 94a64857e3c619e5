//! Carries a branch across a migration. Each of its commits gets a stand-in that is expanded as the migration was, and
//! Git merges or rebases those.
//!
//! [`carry`] has the steps. The [`inventory`] of two commits gives the [`migration`] between them, [`options`] finds how
//! it was made, and [`stand_ins`] has it done again for each version of the other [`side`].

mod afterwork;
mod build_files;
mod carry;
mod catch_up;
mod checkout;
mod dependents;
mod inventory;
mod migration;
mod options;
mod refusal;
mod replay;
mod side;
pub mod since;
mod stand_ins;
mod surroundings;
mod unexpanded;

pub use carry::Carry;
pub use checkout::Setup;
pub use refusal::Refusal;
pub use stand_ins::StandIns;
