//! All tests here run real builds or older Lomboks. `make test` skips this module, and every other of its name.

#[cfg(unix)]
mod class_paths;
mod hooks;
mod quirks;
mod verify_revision;
