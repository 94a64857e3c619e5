//! What `@Builder` and `@SuperBuilder` have in common.

pub mod collections;
pub mod english;
pub mod options;
pub mod properties;
pub mod setters;
