//! Asks the user's javac about types, through the Java program in this folder.
//!
//! In a request the drafts come first. Then each source root that has questions gets three records: its settings, the
//! roots that it sees, each behind the digit of its precedence, and its class path. The program asks for a file's
//! signatures only when javac reads it, and gets a record with the names and the text of each part.

mod answers;

use std::env;
use std::path::{Path, PathBuf};

use super::helpers::USE_OTHER_JDK;
use super::jvm::Jvm;
use crate::base::diagnostic::Diagnostic;
use crate::config::Settings;
use crate::java::Part;
use crate::java::model::facts::Facts;
use crate::lombok::QUIRKS;

const SOURCES: &[&str] = &[
    include_str!("Inspector.java"),
    include_str!("Attributed.java"),
    include_str!("Chain.java"),
    include_str!("CheckedExceptions.java"),
    include_str!("Compilation.java"),
    include_str!("Delegates.java"),
    include_str!("ErrorScanner.java"),
    include_str!("Draft.java"),
    include_str!("Edits.java"),
    include_str!("ExtensionCalls.java"),
    include_str!("Java8Library.java"),
    include_str!("Joins.java"),
    include_str!("MemberNames.java"),
    include_str!("NameQuestions.java"),
    include_str!("ParameterNames.java"),
    include_str!("RecordQuestions.java"),
    include_str!("Refusal.java"),
    include_str!("RuleQuestions.java"),
    include_str!("Signature.java"),
    include_str!("Source.java"),
    include_str!("SourcePath.java"),
    include_str!("TypeWriter.java"),
    include_str!("Variables.java"),
    include_str!("Visibility.java"),
    include_str!("VisibleVariables.java"),
];

/// The questions of one module, or of several.
pub struct Inspection {
    jvm: Jvm,
    asked: usize,
    /// The program asks for signatures by their place in this list.
    paths: Vec<PathBuf>,
}

/// How the types of a root stand to others of the same name. `Source.java` has these in the same order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    OverClassPath,
    UnderClassPath,
    /// Such a root may not be seen at all, so a type that two of them have counts as missing.
    Doubtful,
}

/// What a file offers to others.
#[derive(Clone)]
pub struct Contents {
    pub package: String,
    /// These are the top-level ones.
    pub types: Vec<String>,
}

pub struct Draft<'a> {
    pub root: &'a Path,
    pub path: &'a Path,
    pub contents: &'a Contents,
    /// This is empty for a file that has no questions.
    pub text: &'a str,
    /// Whether its questions are to be answered, or it only shows its types to others.
    pub is_asked: bool,
}

/// These suit seconds of work. The JVM runs only the JDK's classes and ours, so it need not verify them.
const QUICK_OPTIONS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
];

/// Java would refuse our collector beside the user's own choice.
fn jvm_options() -> &'static [&'static str] {
    let is_chosen =
        ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"].iter().any(|name| env::var_os(name).is_some());
    if is_chosen { &[] } else { QUICK_OPTIONS }
}

impl Inspection {
    /// Takes the JVM that an earlier inspection has left, if there is one. `jobs` is 0 for one thread for each core.
    pub fn new(idle: Option<Jvm>, jobs: usize) -> Result<Inspection, Diagnostic> {
        // The main thread works beside those of the pool.
        let pool =
            jobs.checked_sub(1).map(|size| format!("-Djava.util.concurrent.ForkJoinPool.common.parallelism={size}"));
        let options = Vec::from_iter(jvm_options().iter().copied().chain(pool.as_deref()));
        let jvm = idle.map_or_else(|| Jvm::start("Inspector", SOURCES, &options), Ok)?;
        Ok(Inspection { jvm, asked: 0, paths: Vec::new() })
    }

    pub fn add_draft(&mut self, draft: &Draft) -> Result<(), Diagnostic> {
        let (root, name) = (draft.root.to_string_lossy(), draft.path.file_name().unwrap_or_default().to_string_lossy());
        let (id, is_asked) = (self.asked.to_string(), draft.is_asked.to_string());
        self.asked += usize::from(draft.is_asked);
        let (place, package) = (self.paths.len().to_string(), &draft.contents.package);
        self.paths.push(draft.path.to_owned());
        let mut fields = vec!["draft", &root, &id, &is_asked, &name, package, draft.text, &place];
        fields.extend(draft.contents.types.iter().map(String::as_str));
        self.jvm.write(&fields)
    }

    /// Asks the questions of the first of `roots`. Where two of them have the same type, the earlier counts.
    pub fn add_root(
        &mut self,
        roots: &[(Precedence, PathBuf)],
        class_path: &[PathBuf],
        settings: &Settings,
    ) -> Result<(), Diagnostic> {
        let quirks = QUIRKS.iter().filter(|(quirk, _)| quirk.versions().contains(settings.version()));
        let quirks: Vec<String> = quirks.map(|(quirk, _)| format!("{quirk:?}")).collect();
        self.jvm.write(&["root", &settings.release.unwrap_or(u8::MAX).to_string(), &quirks.join(" ")])?;
        self.jvm.write(&Vec::from_iter(
            roots.iter().map(|(precedence, root)| format!("{}{}", *precedence as u8, root.display())),
        ))?;
        self.jvm.write(&Vec::from_iter(class_path.iter().map(|entry| entry.to_string_lossy())))
    }

    /// The facts of the asked drafts, in the order in which they were added, and the JVM for the next module.
    pub fn run(mut self, signatures: &dyn Fn(&Path) -> Vec<Part>) -> Result<(Vec<Facts>, Jvm), Diagnostic> {
        let failure = || Diagnostic::new("javac failed on the module", USE_OTHER_JDK);
        let text = self.jvm.answer(failure(), &|place| {
            let parts = self.paths.get(place).map(|path| signatures(path)).unwrap_or_default();
            parts.into_iter().flat_map(|part| [part.names.join(" "), part.text]).collect()
        })?;
        Ok((answers::read(&text, self.asked).ok_or_else(failure)?, self.jvm))
    }
}
