//! Carries a branch across a migration. Each of its commits gets a stand-in that is expanded as the migration was, and
//! Git merges or rebases those.

mod carry;
mod checkout;
mod formatting;
mod migration;
mod replay;
mod reproduction;
mod side;
pub mod since;
mod stand_ins;

pub use carry::Carry;
pub use checkout::Setup;
pub use stand_ins::{Refusal, StandIns};
