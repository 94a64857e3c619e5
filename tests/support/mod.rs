//! What the black-box tests share.

pub mod batch;
pub mod builds;
pub mod cases;
pub mod differential;
pub mod fixture;
pub mod generator;
pub mod jdk;
pub mod maven;
pub mod mutations;
pub mod project;
pub mod samples;
#[cfg(unix)]
pub mod shim;
pub mod snapshots;
pub mod team;
pub mod tools;
