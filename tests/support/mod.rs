//! What the black-box tests share.

pub mod batch;
pub mod differential;
pub mod fixture;
pub mod generator;
pub mod jdk;
pub mod project;
pub mod tools;
