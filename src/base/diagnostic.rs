//! Every problem, of a file or of a whole run, is a [`Diagnostic`]. `cli` decides how it looks.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub problem: Problem,
    pub span: Option<Span>,
    pub cause: String,
    pub remedy: String,
    /// This is what another program had to say, if the problem is that it failed.
    pub output: String,
}

/// The spans of the diagnostics point into `text`.
#[derive(Clone)]
pub struct FileDiagnostics {
    pub path: PathBuf,
    pub text: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl FileDiagnostics {
    /// For a problem of a whole file, whose text need not be shown.
    pub fn of(path: &Path, diagnostic: Diagnostic) -> FileDiagnostics {
        FileDiagnostics { path: path.to_owned(), text: String::new(), diagnostics: vec![diagnostic] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The file can't be read or written.
    Io,
    /// Somebody saved the file after the run had read it.
    Changed,
    Encoding,
    Syntax,
    /// The file is past a limit of size, nesting or parse time.
    Limit,
    /// This is a mistake in `unlombok.toml`.
    Config,
    /// The file's `unlombok.toml` has a mistake, which is reported once for all its files.
    UnderBrokenConfig,
    /// A template fails, or what it writes can't be used.
    Template,
    /// This is what a `warn` template says.
    CustomWarning,
    /// This is what an `error` template says.
    CustomError,
    /// Lombok itself rejects this.
    Misuse,
    /// Plain Java for this depends on types that the file doesn't show.
    NeedsTypes,
    /// Lombok accepts this, but there is no plain Java to put in its place.
    Unsupported,
    /// The build's Lombok is older than any that we know.
    OldLombok,
    /// The result depends on a Lombok version or a Java release that the build files don't show.
    Unknown,
    /// Another tool reads one of Lombok's annotations here, and would do something else without it.
    Reader,
    /// An option names a class that the project doesn't have.
    MissingClass,
    /// Lombok can't be taken out of the build yet.
    StillInBuild,
    /// A selected annotation can't be expanded apart from one that is kept.
    Inseparable,
    /// This is a line of `lombok.config` that Lombok skips.
    IgnoredConfig,
    /// `lombok.fieldDefaults.*` would change the result again.
    FieldDefaults,
    /// The same holds, and the file stays as it is since the keys have to.
    FieldDefaultsStay,
    /// Lombok lies where the run may not write: in a submodule, or behind a link.
    Outside,
    /// This is a path that was named but holds no Java.
    NotJava,
    /// A command or a tool that it needs can't go on, and no single file is the cause.
    Run,
    /// This is a fault of ours.
    Internal,
}

/// What a problem means for the run, from harmless to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    LombokLeft,
    Failure,
}

impl Problem {
    /// Gives the stable code that reports show.
    pub fn code(self) -> &'static str {
        match self {
            Problem::Io | Problem::Run => "io",
            Problem::Changed => "changed",
            Problem::Encoding => "encoding",
            Problem::Syntax => "syntax",
            Problem::Limit => "limit",
            Problem::Config | Problem::UnderBrokenConfig => "config",
            Problem::Template => "template",
            Problem::CustomWarning => "own-warning",
            Problem::CustomError => "own-error",
            Problem::Misuse => "misuse",
            Problem::NeedsTypes => "needs-types",
            Problem::Unsupported | Problem::OldLombok => "unsupported",
            Problem::Unknown => "unknown",
            Problem::Reader => "reader",
            Problem::MissingClass => "missing-class",
            Problem::StillInBuild => "still-in-build",
            Problem::Inseparable => "inseparable",
            Problem::IgnoredConfig => "ignored-config",
            Problem::FieldDefaults | Problem::FieldDefaultsStay => "field-defaults",
            Problem::Outside => "outside",
            Problem::NotJava => "not-java",
            Problem::Internal => "internal",
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Problem::IgnoredConfig | Problem::FieldDefaults | Problem::NotJava => Severity::Warning,
            Problem::Misuse
            | Problem::Inseparable
            | Problem::NeedsTypes
            | Problem::Unsupported
            | Problem::OldLombok
            | Problem::Unknown
            | Problem::Reader
            | Problem::MissingClass
            | Problem::FieldDefaultsStay
            | Problem::Outside
            | Problem::StillInBuild => Severity::LombokLeft,
            Problem::Io | Problem::Encoding | Problem::Syntax | Problem::Limit | Problem::Internal => Severity::Failure,
            Problem::Changed | Problem::Config | Problem::UnderBrokenConfig | Problem::Template => Severity::Failure,
            Problem::Run => Severity::Failure,
            Problem::CustomWarning => Severity::Warning,
            Problem::CustomError => Severity::LombokLeft,
        }
    }

    /// Tells whether many files tend to have it for one cause, so that a run says it once, at its end.
    pub fn is_shared(self) -> bool {
        matches!(self, Problem::OldLombok | Problem::Unknown | Problem::Reader | Problem::MissingClass)
    }

    pub fn at(self, span: Span, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(span), ..self.in_file(cause, remedy) }
    }

    pub fn in_file(self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { problem: self, span: None, cause: cause.into(), remedy: remedy.into(), output: String::new() }
    }
}

impl Diagnostic {
    /// Describes a problem of the run as a whole.
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Problem::Run.in_file(cause, remedy)
    }

    pub fn with_output(self, output: impl Into<String>) -> Diagnostic {
        Diagnostic { output: output.into(), ..self }
    }

    pub fn cannot_read(path: &Path, error: impl Display) -> Diagnostic {
        Diagnostic::new(format!("cannot read {}: {error}", path.display()), "check the path and its permissions")
    }

    pub fn cannot_build_both(cause: String) -> Diagnostic {
        Diagnostic::new(cause, "build both sides yourself, and compare them with --before and --after")
    }

    pub fn formatter_failed(output: String) -> Diagnostic {
        Diagnostic::new("the project's formatter has failed", "make it work, or turn it off with --build-arg")
            .with_output(output)
    }

    pub fn no_scratch_space(error: impl Display) -> Diagnostic {
        let remedy = "free some space, or set TMPDIR to another folder";
        Diagnostic::new(format!("cannot write a temporary file: {error}"), remedy)
    }

    pub fn unreadable(error: &io::Error) -> Diagnostic {
        Problem::Io.in_file(format!("can't read this: {error}"), "check the path and its permissions")
    }

    pub fn internal(span: Option<Span>, cause: impl Into<String>) -> Diagnostic {
        let remedy = "this is a fault in unlombok: please report it, with the file if you can";
        Diagnostic { span, ..Problem::Internal.in_file(cause, remedy) }
    }
}

/// Gives "did you mean" text for the known name that is nearest to a mistyped one, if any is near.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = typed.to_lowercase();
    // The distance takes quadratic time, and what was typed can be of any length.
    let may_be_near = known.into_iter().filter(|name| typed.len() <= 2 * name.len());
    let distances = may_be_near.map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    let (distance, nearest) = distances.min()?;
    (distance <= nearest.len().div_ceil(3)).then(|| format!("did you mean `{nearest}`?"))
}
