//! A JVM that runs one of our Java programs. It serves a whole run, since it takes longer to start than to answer.
//!
//! Each byte on its standard input has it read the request file and write the answers. It ends with that input.
//! A request is a file of records. A record is a count and that many strings, a string is a length and that many
//! bytes of UTF-8, and numbers have four bytes. On its way it may ask for a further record, which it then reads from
//! its standard input.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, PipeReader, Write};
use std::process::Stdio;

use super::helpers;
use crate::base::diagnostic::Diagnostic;
use crate::base::jdk::Jdk;
use crate::base::process::{Child, ScratchFolder};

const REQUEST: &str = "request";
const ANSWERS: &str = "answers";
/// This ends a line of the output once the answers are written. The JVM may print there too.
const DONE: &str = "unlombok$done";
/// This and a number end a line of the output that asks for a record.
const WANTED: &str = "unlombok$wanted$";

pub struct Jvm {
    child: Child,
    /// This has standard output and standard error.
    output: BufReader<PipeReader>,
    request: Option<BufWriter<File>>,
    folder: ScratchFolder,
}

impl Jvm {
    /// Returns at once, so that the request is written while Java starts. The source of `main_class` comes first.
    pub(super) fn start(main_class: &str, sources: &[&str], options: &[&str]) -> Result<Jvm, Diagnostic> {
        let (jdk, folder) = (Jdk::find()?, ScratchFolder::new()?);
        let classes = helpers::compiled(&jdk, main_class, sources, folder.path())?;
        let mut java = jdk.java();
        java.args(options).arg("-classpath").arg(classes).arg(main_class);
        let (reader, writer) = io::pipe().map_err(Diagnostic::no_scratch_space)?;
        java.args([REQUEST, ANSWERS].map(|name| folder.path().join(name))).stdin(Stdio::piped());
        java.stdout(writer.try_clone().map_err(Diagnostic::no_scratch_space)?).stderr(writer);
        Ok(Jvm { child: Child::start(&mut java)?, output: BufReader::new(reader), request: None, folder })
    }

    /// Adds a record to the next request. It goes to disk at once, since a module's drafts can be large.
    pub(super) fn write(&mut self, fields: &[impl AsRef<str>]) -> Result<(), Diagnostic> {
        let mut write = || -> io::Result<()> {
            let request = match &mut self.request {
                Some(request) => request,
                none => none.insert(BufWriter::new(File::create(self.folder.path().join(REQUEST))?)),
            };
            request.write_all(&encoded(fields))
        };
        write().map_err(Diagnostic::no_scratch_space)
    }

    /// Gives the text of the answers. If the JVM ends instead, `crash` gets what it printed.
    pub(super) fn answer(
        &mut self,
        crash: Diagnostic,
        records: &dyn Fn(usize) -> Vec<String>,
    ) -> Result<String, Diagnostic> {
        self.request.take().map_or(Ok(()), |mut request| request.flush()).map_err(Diagnostic::no_scratch_space)?;
        // If it has ended, its output says why.
        let _ = self.child.input().as_mut().map(|input| input.write_all(b"\n"));
        let (mut printed, mut bytes) = (String::new(), Vec::new());
        while self.output.read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
            let line = String::from_utf8_lossy(&bytes);
            if line.trim_end().ends_with(DONE) {
                return fs::read_to_string(self.folder.path().join(ANSWERS)).map_err(Diagnostic::no_scratch_space);
            }
            if let Some((before, wanted)) = line.trim_end().rsplit_once(WANTED) {
                printed.push_str(before);
                let record = encoded(&wanted.parse().map(records).unwrap_or_default());
                let _ = self.child.input().as_mut().map(|input| input.write_all(&record));
            } else {
                printed.push_str(&line);
            }
            bytes.clear();
        }
        self.child.wait();
        Err(crash.with_output(printed))
    }
}

fn encoded(fields: &[impl AsRef<str>]) -> Vec<u8> {
    let number = |count: usize| (count as u32).to_be_bytes();
    let mut record = number(fields.len()).to_vec();
    for field in fields.iter().map(AsRef::as_ref) {
        record.extend(number(field.len()));
        record.extend(field.as_bytes());
    }
    record
}

impl Drop for Jvm {
    fn drop(&mut self) {
        // Without its input it ends, unless what it still prints blocks it.
        drop(self.child.input().take());
        let _ = io::copy(&mut self.output, &mut io::sink());
        self.child.wait();
    }
}
