//! What stands between a draft and the user's tree: the findings of the gates, of the proof and of the expansion.

mod finding;
mod logs;
mod news;
mod proof;
mod reports;

pub use finding::{Finding, Origin};
pub use news::{GatedBuild, broken_tools, new_findings};
pub use proof::of_verdict;
