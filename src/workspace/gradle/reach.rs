//! A script configures many projects, and some only under a condition.

/// How surely a statement configures the project that we ask about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It configures another project. Its variables and plugin versions are inherited all the same.
    Elsewhere,
    Conditional,
    Certain,
}
