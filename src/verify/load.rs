//! Reads the class files and the resources in a folder or a jar.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use super::listing::{Class, Classes};
use super::normalize::manifest;
use super::read;
use crate::base::archive;
use crate::base::diagnostic::Diagnostic;
use crate::workspace::{Scope, walk};

/// This is far above anything that javac writes. It stops a jar entry that inflates without end.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// A larger resource is compared by its hash, and shown by its name.
const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Contents {
    /// This is `None` for a jar.
    folder: Option<PathBuf>,
    /// The classes go by the folder that their packages start in, such as `META-INF/versions/11`.
    pub roots: BTreeMap<String, Classes>,
    pub resources: BTreeMap<String, Resource>,
    /// These class files can't be read as such, and are among the resources.
    pub invalid: Vec<Diagnostic>,
}

#[derive(PartialEq, Eq)]
pub struct Resource {
    hash: u128,
    /// This is `None` for a large file.
    bytes: Option<Vec<u8>>,
}

impl Resource {
    /// Gives `None` for a large or a binary file. A text in another encoding than UTF-8 is read as Latin-1.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        let bytes = self.bytes.as_ref().filter(|bytes| !bytes.contains(&0))?;
        Some(str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Cow::from))
    }
}

pub fn contents(path: &Path) -> Result<Contents, Diagnostic> {
    let is_folder = fs::metadata(path).map_err(|error| Diagnostic::cannot_read(path, error))?.is_dir();
    if is_folder { in_folder(path, |_| true) } else { in_jar(path) }
}

/// The first class of this name that can be read from these folders and jars.
pub fn from_class_path(class_path: &[PathBuf], name: &str) -> Option<Class> {
    let entry = name.replace('.', "/") + ".class";
    class_path.iter().find_map(|path| {
        if path.is_dir() {
            return read_class(File::open(path.join(&entry)).ok()?).ok();
        }
        let mut jar = archive::open(path).ok()?;
        read_class(jar.by_name(&entry).ok()?).ok()
    })
}

/// `is_wanted` gets each file's path below the folder.
pub fn in_folder(folder: &Path, mut is_wanted: impl FnMut(&Path) -> bool) -> Result<Contents, Diagnostic> {
    let mut contents = Contents { folder: Some(folder.to_owned()), ..Contents::default() };
    for entry in walk(folder, Scope::Everything, |_| true) {
        let entry = entry.map_err(|error| Diagnostic::cannot_read(folder, error))?;
        let (path, below) = (entry.path(), entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        if entry.file_type().is_file() && is_wanted(below) {
            let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
            let added = File::open(path).and_then(|file| contents.add(folder, parts.join("/"), file));
            added.map_err(|error| Diagnostic::cannot_read(path, error))?;
        }
    }
    Ok(contents)
}

fn in_jar(jar: &Path) -> Result<Contents, Diagnostic> {
    let mut contents = Contents::default();
    archive::each_file(jar, |entry| contents.add(jar, entry.name, entry.content)).map_err(|error| {
        match error.kind() {
            io::ErrorKind::InvalidData => Diagnostic::new(
                format!("{} is not a jar: {error}", jar.display()),
                "name a jar or a folder of class files",
            ),
            io::ErrorKind::FileTooLarge => {
                Diagnostic::new(format!("cannot read {}: {error}", jar.display()), "unpack it, and name the folder")
            }
            _ => Diagnostic::cannot_read(jar, error),
        }
    })?;
    Ok(contents)
}

impl Contents {
    /// In a folder of modules, each is a library of the others.
    pub fn folders_of_roots(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| self.roots.keys().map(|root| folder.join(root))).collect()
    }

    fn add(&mut self, container: &Path, entry: String, mut content: impl Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        content.by_ref().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if entry.ends_with(".class") {
            match read_class(bytes.as_slice()) {
                Ok(class) => {
                    self.add_class(&entry, class);
                    return Ok(());
                }
                Err(reason) => self.invalid.push(Diagnostic::new(
                    format!("{} in {} is not a valid class file: {reason}", entry.escape_debug(), container.display()),
                    "clean and rebuild the project",
                )),
            }
        }
        let bytes = manifest::without_jdk_imports(&entry, &bytes).unwrap_or(bytes);
        let mut hasher = Xxh3Default::new();
        io::copy(&mut bytes.as_slice().chain(content), &mut hasher)?;
        let bytes = (bytes.len() <= MAX_TEXT_BYTES).then_some(bytes);
        self.resources.insert(entry, Resource { hash: hasher.digest128(), bytes });
        Ok(())
    }

    fn add_class(&mut self, entry: &str, class: Class) {
        let depth = class.name.split('.').count();
        let mut root = entry.rsplitn(depth + 1, '/').nth(depth).unwrap_or("");
        // A stray copy of a class must not hide the class.
        if self.roots.get(root).is_some_and(|classes| classes.contains_key(&class.name)) {
            root = entry;
        }
        self.roots.entry(root.to_owned()).or_default().insert(class.name.clone(), class);
    }
}

fn read_class(content: impl Read) -> Result<Class, String> {
    let mut bytes = Vec::new();
    content.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20));
    }
    read::class(&bytes).map_err(|error| error.to_string())
}
