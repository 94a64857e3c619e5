//! What holds for one file. `project` finds and reads the files that it comes from.

mod class_path;
mod environment;
mod format;
pub mod options;
mod settings;
pub mod toml_entries;

pub use class_path::{ClassPathOption, split_paths};
pub use environment::Environment;
pub use format::Format;
pub use options::Options;
pub use settings::Settings;
