//! What Lombok is: its annotations, its versions with their quirks, and `lombok.config`.

mod annotations;
mod config;
mod declarations;
pub mod jar;
pub mod keys;
mod known_annotations;
mod quirks;
pub mod readers;
mod version;

pub use annotations::{ArgumentType, Definition, Lombok};
pub use config::{ConfigFile, LombokConfig};
pub use declarations::{LOGGERS, LogArgument, LogDeclaration, NullAnnotations, checker_framework_version};
pub use known_annotations::KnownList;
pub use quirks::{QUIRKS, Quirk};
pub use version::{LombokVersion, VersionRange};
