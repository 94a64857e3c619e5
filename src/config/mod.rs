//! The settings that hold for one file. `project` finds and reads the files that they come from.

mod class_path;
mod declarations;
mod format;
pub mod keys;
mod lombok_config;
pub mod options;
mod own_annotations;
mod toml_entries;
mod unlombok_toml;
mod version;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::facts::Types;

pub use class_path::{ClassPathOption, split_paths};
pub use declarations::{LogArgument, LogDeclaration, NullAnnotations, checker_framework_version};
pub use format::Format;
pub use lombok_config::{ConfigFile, LombokConfig};
pub use options::Options;
pub use own_annotations::{EVERY_CLASS, FileTemplates, OwnAnnotations, Support, Templates, template_source};
pub use unlombok_toml::UnlombokToml;
pub use version::LombokVersion;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub lombok: LombokConfig,
    /// What the flags say, or else `unlombok.toml`.
    pub options: Options,
    pub own_annotations: Option<Arc<OwnAnnotations>>,
    /// Whether the expansion is to describe the classes too.
    pub outlines: bool,
    /// From the options or the build files. `None` where nothing says; the newest is then assumed.
    pub lombok_version: Option<LombokVersion>,
    /// The Java release that the file is compiled for. `None` as above.
    pub release: Option<u8>,
    /// The types that have a file in the same folder. They hide types of `java.lang` and of wildcard imports.
    pub siblings: Arc<FxHashSet<String>>,
    /// What javac has said about this very file.
    pub types: Types,
    pub format: Format,
}

impl Settings {
    pub fn version(&self) -> LombokVersion {
        self.lombok_version.unwrap_or(LombokVersion::NEWEST)
    }

    /// Whether Lombok changes fields even in files that never mention it.
    pub fn has_field_defaults(&self) -> bool {
        self.lombok.is_set(keys::DEFAULT_PRIVATE) || self.lombok.is_set(keys::DEFAULT_FINAL)
    }
}
