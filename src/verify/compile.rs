//! Compiles the original with Lombok and the result without it, in a temporary folder.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::thread;

use tempfile::TempDir;

use super::source::{Outcome, Source};
use crate::jdk::{self, Failure, Jdk};
use crate::text::Encoding;

/// Parameter names are compared because frameworks read them. The first few errors are enough to act on.
const JAVAC_OPTIONS: [&str; 6] = ["-parameters", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "5"];

/// What both sides of one source set are compiled against.
pub struct Target<'a> {
    pub root: &'a Path,
    pub release: Option<u8>,
    /// Whether the result rests on types as that release has them.
    pub has_asked_javac: bool,
    pub encoding: &'a Encoding,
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
        Ok(Self { jdk, options, scratch: jdk::scratch_folder()? })
    }

    pub fn both_sides(&self, target: &Target, sources: &[&Source]) -> (Compiled, Compiled) {
        let originals: Vec<_> = sources.iter().map(|source| source.path.clone()).collect();
        thread::scope(|scope| {
            let before = scope.spawn(|| self.original(target, &originals));
            let after = self.result(target, sources, false);
            (before.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), after)
        })
    }

    /// The files are compiled where they are, so that Lombok finds each `lombok.config`.
    pub fn original(&self, target: &Target, files: &[PathBuf]) -> Compiled {
        self.javac(target, Some(&target.lombok), files)?.map_err(|messages| {
            let remedy = if messages.contains(".java:") && !messages.contains("\tat ") {
                "pass its libraries with --classpath, or use --classpath auto to ask Maven or Gradle"
            } else {
                "set JAVA_HOME to the JDK that builds the project, or pass a Lombok that supports this JDK with --lombok"
            };
            Failure::new(format!("the original in {} does not compile", target.root.display()), remedy)
                .with_output(messages)
        })
    }

    pub fn result(&self, target: &Target, sources: &[&Source], is_restyled: bool) -> Compiled {
        let mirror = Mirror(self.new_folder()?);
        let keeps_lombok = sources.iter().any(|source| source.keeps_lombok);
        let mut files = Vec::new();
        for source in sources {
            files.push(match &source.outcome {
                Outcome::Rewritten { restyled: Some(text), .. } if is_restyled => mirror.write(&source.path, text)?,
                Outcome::Rewritten { exact, .. } => mirror.write(&source.path, exact)?,
                _ => source.path.clone(),
            });
        }
        if keeps_lombok {
            mirror.link_configs(sources)?;
        }
        self.javac(target, keeps_lombok.then_some(&target.lombok), &files)?.map_err(|messages| {
            let root = target.root.to_string_lossy();
            let remedy = "don't apply it: `unlombok diff` shows the lines that javac names; please report them";
            Failure::new(format!("the result for {root} does not compile"), remedy)
                .with_output(messages.replace(&*mirror.path_of(target.root).to_string_lossy(), &root))
        })
    }

    /// The class folder, or javac's messages.
    fn javac(
        &self,
        target: &Target,
        lombok: Option<&PathBuf>,
        files: &[PathBuf],
    ) -> Result<Result<PathBuf, String>, Failure> {
        let (classes, nothing) = (self.new_folder()?, self.new_folder()?);
        // An empty path would mean the current folder, and no source path would mean the class path.
        let class_path =
            jdk::joined(&Vec::from_iter(target.class_path.iter().chain(lombok).chain([&nothing]).cloned()))?;
        let mut arguments = Vec::from(JAVAC_OPTIONS.map(OsString::from));
        arguments.extend(["-d".into(), classes.clone().into(), "-sourcepath".into(), nothing.into()]);
        arguments.extend(["-classpath".into(), class_path, "-encoding".into(), target.encoding.to_string().into()]);
        // `--release` only where needed, since it hides `sun.misc` from code that its own build lets see it.
        let is_level =
            |option: &String| ["--release", "--source"].iter().any(|name| option.split('=').next() == Some(name));
        if let Some(release) = target.release.filter(|_| !self.options.iter().any(is_level)) {
            let flags: &[&str] = if target.has_asked_javac { &["--release"] } else { &["-source", "-target"] };
            arguments.extend(flags.iter().flat_map(|flag| [flag.into(), release.to_string().into()]));
        }
        match lombok {
            Some(jar) => arguments.extend(["-processorpath".into(), jar.into()]),
            None => arguments.push("-proc:none".into()),
        }
        arguments.extend(self.options.iter().map(OsString::from));
        arguments.extend(files.iter().map(OsString::from));
        let finished = self.jdk.javac(&arguments)?;
        Ok(if finished.succeeded { Ok(classes) } else { Err(finished.output) })
    }

    fn new_folder(&self) -> Result<PathBuf, Failure> {
        TempDir::with_prefix_in("javac-", &self.scratch).map(TempDir::keep).map_err(Failure::no_scratch_space)
    }
}

/// A folder that holds the rewritten files under their whole original paths.
struct Mirror(PathBuf);

impl Mirror {
    fn path_of(&self, original: &Path) -> PathBuf {
        let names: PathBuf = original.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        self.0.join("sources").join(names)
    }

    fn write(&self, original: &Path, content: &[u8]) -> Result<PathBuf, Failure> {
        let file = self.path_of(original);
        fs::create_dir_all(file.with_file_name("")).map_err(Failure::no_scratch_space)?;
        fs::write(&file, content).map_err(Failure::no_scratch_space)?;
        Ok(file)
    }

    /// Makes Lombok read the project's configuration here, and nothing from above the mirror. A copy would not do,
    /// as a `lombok.config` may import others by relative paths.
    fn link_configs(&self, sources: &[&Source]) -> Result<(), Failure> {
        let folders: BTreeSet<_> = sources.iter().flat_map(|source| source.path.ancestors().skip(1)).collect();
        for config in folders.into_iter().map(|folder| folder.join("lombok.config")).filter(|file| file.is_file()) {
            self.write(&config, format!("import {}\n", config.display()).as_bytes())?;
        }
        fs::write(self.0.join("lombok.config"), "config.stopBubbling = true\n").map_err(Failure::no_scratch_space)
    }
}
