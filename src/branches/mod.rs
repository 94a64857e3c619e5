//! Carries a branch across a migration. Each of its commits gets a stand-in that is expanded as the migration was, and
//! Git merges or rebases those.

mod checkout;
mod expander;
mod formatting;
mod migration;
mod reproduction;
mod side;
pub mod since;
mod stand_ins;

pub use checkout::Setup;
pub use stand_ins::{Refusal, StandIns};
