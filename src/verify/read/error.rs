//! What goes wrong in a class file is only ever shown, so any error will do.

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
