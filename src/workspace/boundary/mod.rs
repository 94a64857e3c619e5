//! Which files are the user's to change, and what else belongs to the commit.

mod ignores;
mod ownership;
mod unseen;

pub use ignores::Ignores;
pub use ownership::{Boundary, Outside};
pub use unseen::Unseen;
