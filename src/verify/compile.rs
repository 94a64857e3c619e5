//! Compiles the original with Lombok and the result without it, in a temporary folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use encoding_rs::Encoding;
use tempfile::TempDir;

use super::source::{Outcome, Source};
use crate::jdk::{self, Failure, Jdk};

/// Parameter names are compared because frameworks read them. The first few errors are enough to act on.
const JAVAC_OPTIONS: [&str; 6] = ["-parameters", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "5"];

/// What both sides of one source set are compiled against.
pub struct Target<'a> {
    pub root: &'a Path,
    pub release: Option<u8>,
    pub encoding: &'static Encoding,
    pub lombok: PathBuf,
    /// Without Lombok.
    pub class_path: Vec<PathBuf>,
}

/// The class folders that it returns last as long as it does.
pub struct Compiler<'a> {
    jdk: Jdk,
    options: &'a [String],
    scratch: TempDir,
}

type Compiled = Result<PathBuf, Failure>;

impl<'a> Compiler<'a> {
    pub fn new(jdk: Jdk, options: &'a [String]) -> Result<Self, Failure> {
        Ok(Self { jdk, options, scratch: TempDir::with_prefix("unlombok-").map_err(Failure::no_scratch_space)? })
    }

    pub fn both_sides(&self, target: &Target, sources: &[&Source]) -> (Compiled, Compiled) {
        let originals: Vec<_> = sources.iter().map(|source| source.path.clone()).collect();
        thread::scope(|scope| {
            let before = scope.spawn(|| self.original(target, &originals));
            let after = self.result(target, sources);
            (before.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), after)
        })
    }

    /// The files are compiled where they are, so that Lombok finds each `lombok.config`.
    pub fn original(&self, target: &Target, files: &[PathBuf]) -> Compiled {
        let class_path = [&target.class_path[..], std::slice::from_ref(&target.lombok)].concat();
        let processing = ["-processorpath".into(), target.lombok.clone().into()];
        self.javac(target, &class_path, &processing, files)?.map_err(|messages| {
            let remedy = if messages.contains(".java:") && !messages.contains("\tat ") {
                "pass its libraries with --classpath, or use --classpath auto to ask Maven or Gradle"
            } else {
                "set JAVA_HOME to the JDK that builds the project, or pass a Lombok that supports this JDK with --lombok"
            };
            Failure::new(format!("the original in {} does not compile", target.root.display()), remedy)
                .with_output(messages)
        })
    }

    fn result(&self, target: &Target, sources: &[&Source]) -> Compiled {
        let folder = self.new_folder()?;
        let mut files = Vec::new();
        for source in sources {
            let Outcome::Rewritten(text) = &source.outcome else {
                files.push(source.path.clone());
                continue;
            };
            let file = folder.join(source.path.strip_prefix(target.root).map_err(Failure::no_scratch_space)?);
            fs::create_dir_all(file.parent().unwrap_or(&folder)).map_err(Failure::no_scratch_space)?;
            fs::write(&file, text).map_err(Failure::no_scratch_space)?;
            files.push(file);
        }
        self.javac(target, &target.class_path, &["-proc:none".into()], &files)?.map_err(|messages| {
            let root = target.root.to_string_lossy();
            let remedy = "don't apply it: `unlombok diff` shows the lines that javac names; please report them";
            Failure::new(format!("the result for {root} does not compile"), remedy)
                .with_output(messages.replace(&*folder.to_string_lossy(), &root))
        })
    }

    /// The class folder, or javac's messages.
    fn javac(
        &self,
        target: &Target,
        class_path: &[PathBuf],
        processing: &[OsString],
        files: &[PathBuf],
    ) -> Result<Result<PathBuf, String>, Failure> {
        let (classes, nothing) = (self.new_folder()?, self.new_folder()?);
        // An empty path would mean the current folder, and no source path would mean the class path.
        let class_path = jdk::joined(&[class_path, std::slice::from_ref(&nothing)].concat())?;
        let mut arguments = Vec::from(JAVAC_OPTIONS.map(OsString::from));
        arguments.extend(["-d".into(), classes.clone().into(), "-sourcepath".into(), nothing.into()]);
        arguments.extend(["-classpath".into(), class_path, "-encoding".into(), target.encoding.name().into()]);
        // Not `--release`, which hides `sun.misc` from code that its own build lets see it.
        let level_is_given = self.options.iter().any(|option| option.starts_with("--release"));
        if let Some(release) = target.release.filter(|_| !level_is_given) {
            arguments.extend(["-source", &release.to_string(), "-target", &release.to_string()].map(OsString::from));
        }
        arguments.extend_from_slice(processing);
        arguments.extend(self.options.iter().map(OsString::from));
        arguments.extend(files.iter().map(OsString::from));
        let finished = self.jdk.javac(&arguments)?;
        Ok(if finished.succeeded { Ok(classes) } else { Err(finished.output) })
    }

    fn new_folder(&self) -> Result<PathBuf, Failure> {
        TempDir::with_prefix_in("javac-", &self.scratch).map(TempDir::keep).map_err(Failure::no_scratch_space)
    }
}
