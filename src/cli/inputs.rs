//! The arguments that say which sources to take and how to read them.

use std::path::PathBuf;

use clap::Args;

use super::progress::BuildProgress;
use super::style::StyleArgs;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::CurrentDir;
use crate::base::text::Encoding;
use crate::config::options::{Options, encoding, feature, lombok_version, release, template_option};
use crate::config::{ClassPathOption, split_paths};
use crate::lombok::LombokVersion;
use crate::workspace::{BuildOptions, CommandLine, Paths, Patterns, RunOptions, Sources};

const MAX_JOBS: i64 = 1024;

#[derive(Args)]
pub struct Inputs {
    /// Java files and folders, or `-` for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Skip what matches, in the syntax of .gitignore; can be repeated
    #[arg(long, value_name = "GLOB")]
    #[arg(help_heading = "Files")]
    pub exclude: Vec<String>,

    /// Mark what matches as no part of the program, such as test data and templates; can be repeated
    ///
    /// Such files are skipped as with --exclude, and don't keep --remove-dependency from taking Lombok out.
    #[arg(long, value_name = "GLOB")]
    #[arg(help_heading = "Files")]
    pub unrelated: Vec<String>,

    /// Say that the paths come from a hook, so that Java among the resources is left alone though it is named
    ///
    /// Under pre-commit this is the default.
    #[arg(long)]
    #[arg(help_heading = "Files")]
    pub hook: bool,

    /// The encoding of the sources [default: from the build files, else UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    #[arg(help_heading = "Project")]
    pub encoding: Option<Encoding>,

    /// The Lombok version to match [default: from the build, or without one the newest]
    #[arg(long, value_name = "VERSION", value_parser = lombok_version)]
    #[arg(help_heading = "Project")]
    pub lombok_version: Option<LombokVersion>,

    /// The Java release that the sources are compiled for [default: from the build, or without one the newest]
    #[arg(long, value_name = "NUMBER", value_parser = release)]
    #[arg(help_heading = "Project")]
    pub release: Option<u8>,

    /// Take only these features, such as Getter,Setter,val
    #[arg(long, value_name = "FEATURES", value_delimiter = ',', value_parser = feature)]
    #[arg(help_heading = "Selection")]
    pub only: Option<Vec<String>>,

    /// Leave these features to Lombok, such as Slf4j,Builder
    #[arg(long, value_name = "FEATURES", value_delimiter = ',', value_parser = feature)]
    #[arg(help_heading = "Selection")]
    pub keep: Option<Vec<String>>,

    /// The libraries that the sources need, or `auto` to run Maven or Gradle in a copy of the project and ask
    ///
    /// With `auto`, the build also tells its Lombok version, Java release, encoding and processors.
    #[arg(long, value_name = "LIST|auto")]
    #[arg(help_heading = "Project")]
    pub classpath: Option<String>,

    /// Folders with sources that the build files don't lead to, for @Delegate, @ExtensionMethod and `val` below Java 10
    #[arg(long, value_name = "LIST")]
    #[arg(help_heading = "Project")]
    pub sourcepath: Option<String>,

    /// One more argument for Maven or Gradle, such as --offline or -Pci; can be repeated
    ///
    /// Profiles and properties count when the build files are read, too.
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    #[arg(help_heading = "Project")]
    pub build_arg: Vec<String>,

    /// With `--classpath auto`, run the build even if its answer is in the cache
    #[arg(long)]
    #[arg(help_heading = "Project")]
    pub no_cache: bool,

    /// Give the templates of unlombok.toml an option; can be repeated
    #[arg(short = 'A', value_name = "KEY=VALUE", value_parser = template_option)]
    #[arg(help_heading = "Project")]
    pub template_options: Vec<(String, String)>,

    /// The path that standard input stands for, which decides its config
    #[arg(long, value_name = "PATH")]
    #[arg(help_heading = "Files")]
    pub stdin_filename: Option<PathBuf>,

    /// The number of threads [default: one per core]
    #[arg(long, short, value_name = "NUMBER", value_parser = clap::value_parser!(u16).range(..=MAX_JOBS))]
    #[arg(help_heading = "Project")]
    pub jobs: Option<u16>,

    #[command(flatten)]
    pub style: StyleArgs,
}

impl Inputs {
    pub fn command_line(&self) -> Result<CommandLine, Diagnostic> {
        let current_dir = CurrentDir::of_process()
            .map_err(|error| Diagnostic::new(format!("can't find the current folder: {error}"), "change to another"))?;
        let paths = if self.paths.is_empty() { vec![PathBuf::from(".")] } else { self.paths.clone() };
        let paths = if self.reads_standard_input()? {
            Paths::StandardInput(self.stdin_filename.clone())
        } else if self.hook || std::env::var_os("PRE_COMMIT").is_some() {
            Paths::FromHook(paths)
        } else {
            Paths::Named(paths)
        };
        Ok(CommandLine {
            current_dir,
            paths,
            patterns: Patterns {
                exclude: self.exclude.clone(),
                unrelated: self.unrelated.clone(),
                ..Patterns::default()
            },
            options: RunOptions { flags: self.options(), ..RunOptions::default() },
            build: BuildOptions {
                arguments: self.build_arg.clone(),
                uses_cache: !self.no_cache,
                progress: &BuildProgress,
            },
            jobs: self.jobs.map_or(0, usize::from),
        })
    }

    fn options(&self) -> Options {
        Options {
            lombok_version: self.lombok_version,
            release: self.release,
            encoding: self.encoding.clone(),
            only: self.only.clone(),
            keep: self.keep.clone(),
            class_path: self.classpath.as_deref().map(split_paths).map(ClassPathOption::new),
            source_path: self.sourcepath.as_deref().map(split_paths),
            for_templates: Some(self.template_options.iter().cloned().collect()),
            ..self.style.options()
        }
    }

    pub fn reads_standard_input(&self) -> Result<bool, Diagnostic> {
        match (self.paths.iter().any(|path| path.as_os_str() == "-"), self.stdin_filename.is_some()) {
            (true, _) if self.paths.len() > 1 => {
                Err(Diagnostic::new("`-` can't be combined with other paths", "run once for each"))
            }
            (false, true) if !self.paths.is_empty() => {
                Err(Diagnostic::new("--stdin-filename is only for standard input", "give `-` as the path"))
            }
            (has_dash, has_name) => Ok(has_dash || has_name),
        }
    }

    pub fn names_one_file(&self) -> bool {
        matches!(self.paths.as_slice(), [only] if !only.is_dir())
    }
}

/// Refuses a command line that names a feature which nothing declares.
pub fn sources_of(command_line: CommandLine) -> Result<Sources, Diagnostic> {
    let sources = Sources::new(command_line)?;
    let places = sources.selection.roots().iter().chain([&sources.current_dir.0]).cloned();
    sources.configuration.unknown_feature_among_flags(places).map_or(Ok(()), Err)?;
    Ok(sources)
}
