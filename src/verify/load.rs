//! Finds the class files in a folder or a jar.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::listing::{Class, Classes};
use super::read;
use crate::diagnostic::Diagnostic;
use crate::workspace::{Scope, walk};

/// Far above anything that javac writes; it stops a jar entry that inflates without end.
const MAX_CLASS_BYTES: u64 = 64 << 20;

/// Classes by the folder that their packages start in, such as `META-INF/versions/11`.
pub type ClassRoots = BTreeMap<String, Classes>;

pub fn class_roots(path: &Path) -> Result<ClassRoots, Diagnostic> {
    let is_folder = fs::metadata(path).map_err(|error| Diagnostic::cannot_read(path, error))?.is_dir();
    let roots = if is_folder { in_folder(path)? } else { in_jar(path)? };
    if roots.is_empty() {
        return Err(Diagnostic::new(
            format!("nothing to compare: {} holds no class file", path.display()),
            "build the project first, and name the folder or jar that the compiler wrote",
        ));
    }
    Ok(roots)
}

/// The first class of this name that can be read from these folders and jars.
pub fn from_class_path(class_path: &[PathBuf], name: &str) -> Option<Class> {
    let entry = name.replace('.', "/") + ".class";
    class_path.iter().find_map(|path| {
        if path.is_dir() {
            return read_class(File::open(path.join(&entry)).ok()?).ok();
        }
        let mut jar = ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?;
        read_class(jar.by_name(&entry).ok()?).ok()
    })
}

fn in_folder(folder: &Path) -> Result<ClassRoots, Diagnostic> {
    let mut roots = ClassRoots::new();
    for entry in walk(folder, Scope::Everything, |_| true) {
        let entry = entry.map_err(|error| Diagnostic::cannot_read(folder, error))?;
        let path = entry.path();
        if entry.file_type().is_file() && path.extension().is_some_and(|extension| extension == "class") {
            let file = File::open(path).map_err(|error| Diagnostic::cannot_read(path, error))?;
            let parts: Vec<_> = path.strip_prefix(folder).unwrap_or(path).iter().map(|s| s.to_string_lossy()).collect();
            add(&mut roots, folder, &parts.join("/"), file)?;
        }
    }
    Ok(roots)
}

fn in_jar(jar: &Path) -> Result<ClassRoots, Diagnostic> {
    let not_a_jar = |error| {
        Diagnostic::new(format!("{} is not a jar: {error}", jar.display()), "name a jar or a folder of class files")
    };
    let file = File::open(jar).map_err(|error| Diagnostic::cannot_read(jar, error))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(not_a_jar)?;
    let mut roots = ClassRoots::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(not_a_jar)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if name.ends_with(".class") {
            add(&mut roots, jar, &name, entry)?;
        }
    }
    Ok(roots)
}

fn add(roots: &mut ClassRoots, container: &Path, entry: &str, content: impl Read) -> Result<(), Diagnostic> {
    let invalid = |reason: String| {
        Diagnostic::new(
            format!("{} in {} is not a valid class file: {reason}", entry.escape_debug(), container.display()),
            "clean and rebuild the project",
        )
    };
    let class = read_class(content).map_err(invalid)?;
    let depth = class.name.split('.').count();
    let mut root = entry.rsplitn(depth + 1, '/').nth(depth).unwrap_or("");
    // A stray copy of a class must not hide the class.
    if roots.get(root).is_some_and(|classes| classes.contains_key(&class.name)) {
        root = entry;
    }
    roots.entry(root.to_owned()).or_default().insert(class.name.clone(), class);
    Ok(())
}

fn read_class(content: impl Read) -> Result<Class, String> {
    let mut bytes = Vec::new();
    content.take(MAX_CLASS_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_CLASS_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_CLASS_BYTES >> 20));
    }
    read::class(&bytes).map_err(|error| error.to_string())
}
