//! Which names stand in which files of a whole workspace, for the rules that must know what could use a member.
//!
//! All of it goes by names, and so errs to one side: it may find a use where there is none.

mod builders;
mod corpus;
mod files;
mod mentions;
mod reflection;
mod usages;

pub use files::Usage;
pub use mentions::{FileMentions, Mention};
pub use usages::Usages;
