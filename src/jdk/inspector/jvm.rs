//! The JVM that runs the inspector. One serves all modules of a run, since it takes longer to start than to answer.
//!
//! Each byte on its standard input has it read the request file and write the answers. It ends with that input.

use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use tempfile::TempDir;

use crate::jdk::{Failure, Jdk, process, scratch_folder};

/// The one with `main` comes first.
const SOURCES: &[&str] = &[
    include_str!("Inspector.java"),
    include_str!("Attributed.java"),
    include_str!("Compilation.java"),
    include_str!("Delegates.java"),
    include_str!("Doubts.java"),
    include_str!("Draft.java"),
    include_str!("Edits.java"),
    include_str!("ExtensionCalls.java"),
    include_str!("Outline.java"),
    include_str!("Refusal.java"),
    include_str!("Signature.java"),
    include_str!("Source.java"),
    include_str!("SourcePath.java"),
    include_str!("TypeWriter.java"),
    include_str!("Variables.java"),
];

const PROGRAM: &str = "Inspector.java";
const REQUEST: &str = "request";
const ANSWERS: &str = "answers";
/// Ends a line of its output once the answers are written. The JVM may print there too.
const DONE: &[u8] = b"unlombok$done";

pub struct Jvm {
    child: Child,
    /// Standard output and standard error.
    output: BufReader<PipeReader>,
    folder: TempDir,
}

impl Jvm {
    /// Returns at once, so that the request is written while Java starts.
    pub fn start() -> Result<Jvm, Failure> {
        let jdk = Jdk::find()?;
        let folder = scratch_folder()?;
        let files = [PROGRAM, REQUEST, ANSWERS].map(|name| folder.path().join(name));
        fs::write(&files[0], one_file()).map_err(Failure::no_scratch_space)?;
        let (reader, writer) = io::pipe().map_err(Failure::no_scratch_space)?;
        let mut java = jdk.java(folder.path())?;
        java.args(files).stdin(Stdio::piped());
        java.stdout(writer.try_clone().map_err(Failure::no_scratch_space)?).stderr(writer);
        Ok(Jvm { child: process::start(&mut java)?, output: BufReader::new(reader), folder })
    }

    pub(super) fn request_file(&self) -> PathBuf {
        self.folder.path().join(REQUEST)
    }

    /// The text of the answers, or else what the JVM printed before it ended.
    pub(super) fn answer(&mut self) -> Result<String, String> {
        // If it has ended, its output says why.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(b"\n"));
        let mut printed = Vec::new();
        while self.output.read_until(b'\n', &mut printed).is_ok_and(|length| length > 0) {
            if printed.trim_ascii_end().ends_with(DONE) {
                return fs::read_to_string(self.folder.path().join(ANSWERS)).map_err(|error| error.to_string());
            }
        }
        Err(String::from_utf8_lossy(&printed).into_owned())
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        // Without its input it ends, unless what it still prints blocks it.
        drop(self.child.stdin.take());
        let _ = io::copy(&mut self.output, &mut io::sink());
        let _ = self.child.wait();
    }
}

/// `java` compiles and runs a program by itself if that is one file.
fn one_file() -> String {
    let lines = SOURCES.iter().flat_map(|source| source.split_inclusive('\n'));
    let (imports, rest): (String, String) = lines.partition(|line| line.starts_with("import "));
    imports + &rest
}
