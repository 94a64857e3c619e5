//! Compiles the original with Lombok and the result without it, in a temporary folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use super::source::{Outcome, Source};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;
use crate::base::text::Encoding;
use crate::lombok::jar::explain_lombok_crash;
use crate::types::{self, Compilation};

/// Parameter names are compared because frameworks read them. The first few errors are enough to act on.
const JAVAC_OPTIONS: [&str; 6] = ["-parameters", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "5"];

/// What both sides of one source set are compiled against.
#[derive(Clone)]
pub struct Target {
    pub root: PathBuf,
    pub release: Option<u8>,
    /// This says whether the result rests on types as that release has them.
    pub has_asked_javac: bool,
    pub encoding: Encoding,
    pub lombok: PathBuf,
    pub lombok_version: String,
    /// Lombok is not on it.
    pub class_path: Vec<PathBuf>,
}

/// The class folders that it returns last as long as it does.
pub struct Compiler {
    javac: types::Compiler,
    /// The user's own options may name the release.
    is_level_given: bool,
    scratch: ScratchFolder,
    folders: usize,
}

/// One side of a source set, ready for javac.
struct Side {
    files: Vec<PathBuf>,
    has_lombok: bool,
    /// The result lies in a mirror, and the original where it is.
    mirror: Option<Mirror>,
}

type Compiled = Result<PathBuf, Diagnostic>;

impl Compiler {
    pub fn new(options: &[String]) -> Result<Compiler, Diagnostic> {
        let is_level = |option: &String| matches!(option.split('=').next(), Some("--release" | "--source"));
        let (javac, scratch) = (types::Compiler::start(options)?, ScratchFolder::new()?);
        Ok(Compiler { javac, is_level_given: options.iter().any(is_level), scratch, folders: 0 })
    }

    pub fn both_sides(&mut self, target: &Target, sources: &[&Source]) -> Result<(Compiled, Compiled), Diagnostic> {
        let original = Side::original(sources.iter().map(|source| source.path.clone()).collect());
        let result = self.result(sources, false)?;
        let [before, after] = self.compile(target, [original, result])?;
        Ok((before, after))
    }

    pub fn original(&mut self, target: &Target, files: Vec<PathBuf>) -> Compiled {
        self.compile(target, [Side::original(files)]).and_then(|[classes]| classes)
    }

    pub fn restyled(&mut self, target: &Target, sources: &[&Source]) -> Compiled {
        let result = self.result(sources, true)?;
        self.compile(target, [result]).and_then(|[classes]| classes)
    }

    fn result(&mut self, sources: &[&Source], is_restyled: bool) -> Result<Side, Diagnostic> {
        let mirror = Mirror(self.new_folder()?);
        let has_lombok = sources.iter().any(|source| source.keeps_lombok);
        let mut files = Vec::new();
        for source in sources {
            files.push(match &source.outcome {
                Outcome::Rewritten { restyled: Some(text), .. } if is_restyled => mirror.write(&source.path, text)?,
                Outcome::Rewritten { exact, .. } => mirror.write(&source.path, exact)?,
                _ => source.path.clone(),
            });
        }
        let helpers = sources.iter().flat_map(|source| &source.helper_classes).filter(|_| is_restyled);
        for (path, bytes) in BTreeMap::from_iter(helpers.map(|helper| (&helper.path, &helper.bytes))) {
            files.push(mirror.write(path, bytes)?);
        }
        if has_lombok {
            mirror.link_configs(sources)?;
        }
        Ok(Side { files, has_lombok, mirror: Some(mirror) })
    }

    fn compile<const N: usize>(&mut self, target: &Target, sides: [Side; N]) -> Result<[Compiled; N], Diagnostic> {
        let (mut compilations, mut folders) = (Vec::new(), Vec::new());
        for side in &sides {
            let (classes, lombok) = (self.new_folder()?, side.has_lombok.then_some(target.lombok.as_path()));
            let options = self.options(target, lombok, &classes)?;
            compilations.push(Compilation { files: side.files.clone(), options, encoding: &target.encoding, lombok });
            folders.push(classes);
        }
        let outcomes = self.javac.compile(&compilations)?;
        Ok(std::array::from_fn(|index| match &outcomes[index] {
            Ok(()) => Ok(folders[index].clone()),
            Err(messages) => Err(sides[index].failure(target, messages)),
        }))
    }

    fn options(&mut self, target: &Target, lombok: Option<&Path>, classes: &Path) -> Result<Vec<String>, Diagnostic> {
        // An empty path would mean the current folder, and no source path would mean the class path.
        let nothing = self.new_folder()?;
        let entries = target.class_path.iter().map(PathBuf::as_path).chain(lombok).chain([nothing.as_path()]);
        let class_path = env::join_paths(entries).map_err(|error| {
            Diagnostic::new(format!("cannot form a class path: {error}"), "move the jar or folder to a path without it")
        })?;
        let mut options = Vec::from(JAVAC_OPTIONS.map(String::from));
        for (option, path) in [("-d", classes), ("-sourcepath", &nothing), ("-classpath", Path::new(&class_path))] {
            options.extend([option.to_owned(), path.to_string_lossy().into_owned()]);
        }
        if let Some(release) = target.release
            && !self.is_level_given
        {
            // `--release` hides `sun.misc` from code that its own build lets see it, so it is used only where needed.
            let flags: &[&str] = if target.has_asked_javac { &["--release"] } else { &["-source", "-target"] };
            options.extend(flags.iter().flat_map(|flag| [flag.to_string(), release.to_string()]));
        }
        Ok(options)
    }

    fn new_folder(&mut self) -> Result<PathBuf, Diagnostic> {
        self.folders += 1;
        let folder = self.scratch.path().join(self.folders.to_string());
        fs::create_dir(&folder).map(|()| folder).map_err(Diagnostic::no_scratch_space)
    }
}

impl Side {
    /// The files are compiled where they are, so that Lombok finds each `lombok.config`.
    fn original(files: Vec<PathBuf>) -> Side {
        Side { files, has_lombok: true, mirror: None }
    }

    fn failure(&self, target: &Target, messages: &str) -> Diagnostic {
        let root = target.root.to_string_lossy();
        if let Some(mirror) = &self.mirror {
            let remedy = "don't apply it: `unlombok diff` shows the lines that javac names; please report them";
            return Diagnostic::new(format!("the result for {root} does not compile"), remedy)
                .with_output(messages.replace(&*mirror.path_of(&target.root).to_string_lossy(), &root));
        }
        explain_lombok_crash(messages, Some(&target.lombok_version)).unwrap_or_else(|| {
            let remedy = if messages.contains(".java:") && !messages.contains("\tat ") {
                "pass its libraries with --classpath, or use --classpath auto to ask Maven or Gradle"
            } else {
                "set JAVA_HOME to the JDK that builds the project, and check any --javac-option"
            };
            Diagnostic::new(format!("the original in {root} does not compile"), remedy).with_output(messages)
        })
    }
}

/// A folder that holds the rewritten files under their whole original paths.
struct Mirror(PathBuf);

impl Mirror {
    fn path_of(&self, original: &Path) -> PathBuf {
        let names: PathBuf = original.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        self.0.join("sources").join(names)
    }

    fn write(&self, original: &Path, content: &[u8]) -> Result<PathBuf, Diagnostic> {
        let file = self.path_of(original);
        fs::create_dir_all(file.with_file_name("")).map_err(Diagnostic::no_scratch_space)?;
        fs::write(&file, content).map_err(Diagnostic::no_scratch_space)?;
        Ok(file)
    }

    /// Makes Lombok read the project's configuration here, and nothing from above the mirror. Each file imports
    /// its original, whose own imports may be relative, and repeats its statements for a Lombok that knows no imports.
    fn link_configs(&self, sources: &[&Source]) -> Result<(), Diagnostic> {
        let folders: BTreeSet<_> = sources.iter().flat_map(|source| source.path.ancestors().skip(1)).collect();
        for config in folders.into_iter().map(|folder| folder.join("lombok.config")).filter(|file| file.is_file()) {
            let original = fs::read(&config).map_err(|error| Diagnostic::cannot_read(&config, error))?;
            let mut content = format!("import {}\n", config.display()).into_bytes();
            let lines = original.split_inclusive(|&byte| byte == b'\n');
            content.extend(lines.filter(|line| !line.trim_ascii_start().starts_with(b"import")).flatten());
            self.write(&config, &content)?;
        }
        fs::write(self.0.join("lombok.config"), "config.stopBubbling = true\n").map_err(Diagnostic::no_scratch_space)
    }
}
