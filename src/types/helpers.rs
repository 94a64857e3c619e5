//! Compiles our Java programs, and keeps their classes in the user's cache folder.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::base::diagnostic::Diagnostic;
use crate::base::jdk::Jdk;
use crate::base::paths::cache_folder;
use crate::base::process::{self, ScratchFolder};

const CHECKSUM: &str = "checksum";
pub(super) const USE_OTHER_JDK: &str = "set JAVA_HOME to a JDK 11 or later that builds the project";

/// Gives the folder of the program's classes. Where no cache can be written, that lies in `scratch`.
pub fn compiled(jdk: &Jdk, main_class: &str, sources: &[&str], scratch: &Path) -> Result<PathBuf, Diagnostic> {
    let program = one_file(sources);
    let key = jdk.version().map(|version| xxh3_128([&version, &*program].concat().as_bytes()));
    let entry = cache_folder().zip(key).map(|(cache, key)| cache.join(format!("helpers/{key:032x}")));
    if let Some(entry) = entry.as_ref().filter(|entry| is_whole(entry)) {
        return Ok(entry.clone());
    }
    let parent = entry.as_ref().and_then(|entry| entry.parent()).filter(|parent| fs::create_dir_all(parent).is_ok());
    let Some((entry, staging)) = entry.as_ref().zip(parent.and_then(|parent| ScratchFolder::inside(parent).ok()))
    else {
        return compile(jdk, main_class, &program, scratch).map(|()| scratch.to_owned());
    };
    compile(jdk, main_class, &program, staging.path())?;
    let checksum = checksum(staging.path()).ok_or_else(|| Diagnostic::new("javac wrote no classes", "run again"))?;
    fs::write(staging.path().join(CHECKSUM), checksum).map_err(Diagnostic::no_scratch_space)?;
    if entry.exists() && !is_whole(entry) {
        let _ = fs::remove_dir_all(entry);
    }
    // Another run may have been quicker, and its classes are the same.
    match fs::rename(staging.path(), entry) {
        Err(error) if !is_whole(entry) => Err(Diagnostic::no_scratch_space(error)),
        _ => Ok(entry.clone()),
    }
}

/// A cleaner of caches may have taken some of the files.
fn is_whole(entry: &Path) -> bool {
    fs::read_to_string(entry.join(CHECKSUM)).is_ok_and(|stored| checksum(entry) == Some(stored))
}

fn checksum(folder: &Path) -> Option<String> {
    let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let classes = paths.filter(|path| path.extension().is_some_and(|extension| extension == "class"));
    let hashes: Option<Vec<u128>> = classes.map(|class| Some(xxh3_128(&fs::read(class).ok()?))).collect();
    hashes?.into_iter().reduce(u128::wrapping_add).map(|sum| format!("{sum:032x}"))
}

fn compile(jdk: &Jdk, main_class: &str, program: &str, folder: &Path) -> Result<(), Diagnostic> {
    let source = folder.join(main_class).with_extension("java");
    fs::write(&source, program).map_err(Diagnostic::no_scratch_space)?;
    let mut javac = jdk.javac();
    // A JVM that lives for a second would spend much of it on linking each `+` of strings.
    javac.args([
        "-J-XX:TieredStopAtLevel=1",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-XDstringConcat=inline",
        "-classpath",
    ]);
    let compiled = process::run(javac.arg(folder).arg(source))?;
    if compiled.succeeded {
        Ok(())
    } else if jdk.feature().is_some_and(|feature| feature < 11) {
        Err(Diagnostic::new("this JDK is too old", "set JAVA_HOME to a JDK 11 or later"))
    } else {
        Err(Diagnostic::new("javac failed", USE_OTHER_JDK).with_output(compiled.output))
    }
}

/// The source of the main class comes first.
fn one_file(sources: &[&str]) -> String {
    let sources = sources.iter().chain(&[include_str!("Requests.java")]);
    let lines = sources.flat_map(|source| source.split_inclusive('\n'));
    let (imports, rest): (String, String) = lines.partition(|line| line.starts_with("import "));
    imports + &rest
}
