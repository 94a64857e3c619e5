//! Asks the user's javac about types, through the Java program in this folder.
//!
//! The request is a file of records. A record is a count and that many strings, a string is a length and that many
//! bytes of UTF-8, and numbers have four bytes. First come the drafts, then three records for each source root that
//! has questions: its settings, the roots that it sees, and its class path.

mod answers;
mod jvm;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::config::Settings;
use crate::java::Contents;
use crate::model::facts::Facts;

pub use jvm::Jvm;

/// The questions of one module. Drafts go to disk as they come.
pub struct Inspection {
    jvm: Jvm,
    request: BufWriter<File>,
    asked: usize,
}

pub struct Draft<'a> {
    pub root: &'a Path,
    pub path: &'a Path,
    pub contents: &'a Contents,
    pub text: &'a str,
    /// Whether its questions are to be answered, or it only shows its types to others.
    pub is_asked: bool,
}

impl Inspection {
    pub fn new(jvm: Jvm) -> Result<Inspection, Failure> {
        let request = File::create(jvm.request_file()).map_err(Failure::no_scratch_space)?;
        Ok(Inspection { jvm, request: BufWriter::new(request), asked: 0 })
    }

    pub fn add_draft(&mut self, draft: &Draft) -> Result<(), Failure> {
        let (root, name) = (draft.root.to_string_lossy(), draft.path.file_name().unwrap_or_default().to_string_lossy());
        let (id, is_asked) = (self.asked.to_string(), draft.is_asked.to_string());
        self.asked += usize::from(draft.is_asked);
        let mut fields = vec!["draft", &root, &id, &is_asked, &name, &draft.contents.package, draft.text];
        fields.extend(draft.contents.types.iter().map(String::as_str));
        self.write(&fields)
    }

    /// Asks the questions of the first of `roots`. Where two of them have the same type, the earlier counts.
    pub fn add_root(&mut self, roots: &[&Path], class_path: &[PathBuf], settings: &Settings) -> Result<(), Failure> {
        let (release, lombok) = (settings.release.unwrap_or(u8::MAX), settings.version().to_string());
        self.write(&["root", &release.to_string(), lombok.rsplit('.').next().unwrap_or("")])?;
        self.write(&Vec::from_iter(roots.iter().map(|root| root.to_string_lossy())))?;
        self.write(&Vec::from_iter(class_path.iter().map(|entry| entry.to_string_lossy())))
    }

    fn write(&mut self, fields: &[impl AsRef<str>]) -> Result<(), Failure> {
        let number = |count: usize| (count as u32).to_be_bytes();
        let mut write = || -> io::Result<()> {
            self.request.write_all(&number(fields.len()))?;
            fields.iter().map(AsRef::as_ref).try_for_each(|field| {
                self.request.write_all(&number(field.len()))?;
                self.request.write_all(field.as_bytes())
            })
        };
        write().map_err(Failure::no_scratch_space)
    }

    /// The facts of the asked drafts, in the order in which they were added, and the JVM for the next module.
    pub fn run(mut self) -> Result<(Vec<Facts>, Jvm), Failure> {
        self.request.flush().map_err(Failure::no_scratch_space)?;
        let failure =
            || Failure::new("javac failed on the module", "set JAVA_HOME to a JDK 11 or later that builds the project");
        let text = self.jvm.answer().map_err(|output| failure().with_output(&output))?;
        Ok((answers::read(&text, self.asked).ok_or_else(failure)?, self.jvm))
    }
}
