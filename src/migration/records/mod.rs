//! Decides for a whole run which classes become records, since a class and its callers change together or not at all.

mod calls;
mod mentions;
mod survey;

pub use survey::decide;
