//! Keeps the numbers that javac gives out, where a stream of serialized objects would show them.
//!
//! The result has Lombok's members, and so the same default `serialVersionUID`, but for what javac adds:
//!
//! - A nested class reaches a protected member from another package through a bridge, such as `access$100`. Before
//!   Java 11 it reaches a private one so too. Bridges count towards the ID, and the classes in one top-level type number
//!   theirs together, by first use.
//! - Each class numbers its anonymous and local classes as they come, and a stream holds their names.
//! - The name of a serializable lambda in an instance initializer depends on the last constructor.
//!
//! Lombok appends its members in the order in which it makes them. [`order`] asks for that order where it may matter,
//! and [`nest`] tells where that is.

pub mod nest;
pub mod order;
mod private_members;
