//! The first step of a run: all that is read of the project, as far as a question needs it.
//!
//! [`module`] has the model, and [`maven`] and [`gradle`] each read and run their build.
//! [`sbt`], [`ant`] and [`bazel`] only read theirs. [`Sources`] puts together what
//! one run works with: the [`selection`] of files, their [`settings`], the [`index`] and the [`boundary`].

mod ant;
mod bazel;
mod boundary;
mod build;
mod compiler_arguments;
mod coordinates;
mod entries;
mod files;
mod formatters;
pub mod gates;
mod gradle;
mod index;
mod jars;
mod libraries;
mod locations;
mod maven;
mod module;
mod modules;
mod notes;
mod other_builds;
mod properties;
mod sbt;
mod selection;
mod settings;
mod source_roots;
mod sources;
#[cfg(test)]
mod tests;
mod tokens;
mod versions;
mod visibility;
mod walk;
mod xml;

pub use boundary::{Boundary, Outside, Unseen};
pub use build::{
    BuildOptions, BuildOutput, Built, BuiltFiles, CopiedFiles, EarlierAnswers, FreshAnswer, GateOptions, GateRun,
    LombokOnPath, Need, Side, Step, Trial, with_wildcards_expanded,
};
pub use entries::{BuildFile, FileKind, Findings, is_build_file};
pub use gradle::{PluginUsers, is_empty as is_empty_gradle_file, replace_supplies};
pub use index::usage::{FileMentions, Mention, Usage, Usages};
pub use jars::LombokJars;
pub use libraries::{LibraryUse, has_file};
pub use maven::ProcessorCheck;
pub use module::{Layout, MAIN, Module, RootFiles, Seen, Setting, SourceSetRef};
pub use modules::Workspace;
pub use notes::{Note, Notes};
pub use other_builds::is_of_other_tool;
pub use selection::{Content, FileSelection, Found, Mirrored, Origin, Paths, Patterns, Skipped, SourcePath};
#[cfg(fuzzing)]
pub use settings::UnlombokToml;
pub use settings::{LOMBOK_CONFIG, RunOptions, UNLOMBOK_TOML, is_lombok_config};
pub use source_roots::{SourceRoot, roots_below};
pub use sources::{CommandLine, Sources};
pub use walk::{JOURNAL, Scope, is_build_output, is_document, is_java, is_stray_link, walk};
