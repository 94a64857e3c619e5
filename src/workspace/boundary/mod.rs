//! Which files are the user's to change, and what else belongs to the commit.

mod ignores;
mod outside;
mod ownership;
mod unseen;

pub use ignores::Ignores;
pub use outside::Outside;
pub use ownership::Boundary;
pub use unseen::Unseen;
