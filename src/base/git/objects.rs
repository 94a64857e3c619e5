//! Reads and writes blobs, trees and commits. No branch moves.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use super::command::{listing, output, with_input, with_own_index};
use super::repository::{Repository, failure};
use super::working_tree::{FILE_MODES, SUBMODULE_MODE};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;

/// The entries of a commit, by their paths.
pub type Tree = BTreeMap<String, Entry>;
/// Each path has its new entry, or `None` if it goes.
pub type TreeChanges = BTreeMap<String, Option<Entry>>;

#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    pub mode: String,
    /// A submodule has its commit here.
    pub blob: String,
}

impl Entry {
    pub fn of_file(blob: String) -> Entry {
        Entry { mode: "100644".to_owned(), blob }
    }

    pub fn is_file(&self) -> bool {
        self.mode.starts_with(FILE_MODES)
    }

    pub fn is_submodule(&self) -> bool {
        self.mode == SUBMODULE_MODE
    }
}

impl Repository {
    /// Gives the files, the links and the submodules of a commit.
    pub fn entries(&self, commit: &str) -> Result<Tree, Diagnostic> {
        let entry = |line: String| {
            let (details, path) = line.split_once('\t')?;
            let [mode, _, blob] = details.split(' ').collect::<Vec<_>>()[..] else { return None };
            Some((path.to_owned(), Entry { mode: mode.to_owned(), blob: blob.to_owned() }))
        };
        let lines = listing(&mut self.git(&["ls-tree", "-r", "-z", "--full-tree", commit])).map_err(failure)?;
        Ok(lines.into_iter().filter_map(entry).collect())
    }

    pub fn empty_tree(&self) -> Result<String, Diagnostic> {
        Ok(self.lines(self.git(&["hash-object", "-t", "tree", "--stdin"]).stdin(Stdio::null()))?.concat())
    }

    /// Gives a blob with the line ends, the encoding and the filters that it has at this path of the working tree.
    pub(super) fn content_on_disk(&self, path: &str, blob: &str) -> Result<Vec<u8>, Diagnostic> {
        output(&mut self.git(&["cat-file", "--filters", &format!("--path={path}"), blob])).map_err(failure)
    }

    /// `take` gets each blob's place in the list, and its content. This fails where a partial clone would have to fetch one.
    pub fn read_local_blobs(
        &self,
        blobs: &[&str],
        take: impl FnMut(usize, &mut dyn Read) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let mut command = self.git(&["cat-file", "--batch"]);
        // Git before 2.44 knows only the second.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").stderr(Stdio::null());
        Repository::read_batch(command, blobs, take)
    }

    fn read_batch(
        mut command: Command,
        blobs: &[&str],
        mut take: impl FnMut(usize, &mut dyn Read) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        with_input(&mut command, blobs.join("\n").as_bytes()).map_err(failure)?.stdout(Stdio::piped());
        let mut read = || -> io::Result<()> {
            let mut child = command.spawn()?;
            let mut answers = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
            for index in 0..blobs.len() {
                let mut header = String::new();
                answers.read_line(&mut header)?;
                let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
                let mut content = (&mut answers).take(size.ok_or_else(|| io::Error::other(header.trim_end()))?);
                take(index, &mut content)?;
                io::copy(&mut content, &mut io::sink())?;
                answers.read_line(&mut header)?;
            }
            child.wait().map(drop)
        };
        read().map_err(|error| failure(error.to_string()))
    }

    pub fn contents(&self, blobs: &[&str]) -> Result<Vec<Vec<u8>>, Diagnostic> {
        let mut contents = vec![Vec::new(); blobs.len()];
        Repository::read_batch(self.git(&["cat-file", "--batch"]), blobs, |index, content| {
            content.read_to_end(&mut contents[index]).map(drop)
        })?;
        Ok(contents)
    }

    /// The bytes are those of the file on disk, and go through its filters.
    pub(super) fn write_blob(&self, path: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
        let mut hash = self.git(&["hash-object", "-w", "--stdin", &format!("--path={path}")]);
        Ok(self.lines(with_input(&mut hash, bytes).map_err(failure)?)?.concat())
    }

    /// Writes the tree of a commit with these changes.
    pub fn write_tree(&self, commit: &str, changes: &TreeChanges) -> Result<String, Diagnostic> {
        let scratch = ScratchFolder::new()?;
        let in_index = |arguments: &[&str]| {
            let mut command = self.git(&[]);
            with_own_index(&mut command, scratch.path()).args(arguments);
            command
        };
        let line = |(path, entry): (&String, &Option<Entry>)| match entry {
            Some(Entry { mode, blob }) => format!("{mode} {blob}\t{path}\0"),
            None => format!("0 {}\t{path}\0", "0".repeat(commit.len())),
        };
        let entries: String = changes.iter().map(line).collect();
        self.lines(&mut in_index(&["read-tree", "--no-recurse-submodules", commit]))?;
        self.lines(
            with_input(&mut in_index(&["update-index", "-z", "--index-info"]), entries.as_bytes()).map_err(failure)?,
        )?;
        Ok(self.lines(&mut in_index(&["write-tree"]))?.concat())
    }

    /// Writes a child of a commit that has these changes.
    pub fn commit_with(&self, parent: &str, changes: &TreeChanges) -> Result<String, Diagnostic> {
        self.copy_commit(parent, &self.write_tree(parent, changes)?, &[parent.to_owned()])
    }

    /// Writes a commit with the author, the dates and the message of another. A signature would no longer hold.
    pub fn copy_commit(&self, original: &str, tree: &str, parents: &[String]) -> Result<String, Diagnostic> {
        let object = output(&mut self.git(&["cat-file", "commit", original])).map_err(failure)?;
        let (header, message) =
            object.split_at(memchr::memmem::find(&object, b"\n\n").map_or(object.len(), |it| it + 1));
        let mut copy = format!("tree {tree}\n").into_bytes();
        copy.extend(parents.iter().flat_map(|parent| format!("parent {parent}\n").into_bytes()));
        for line in header.split_inclusive(|&byte| byte == b'\n') {
            if [&b"author "[..], b"committer ", b"encoding "].iter().any(|key| line.starts_with(key)) {
                copy.extend(line);
            }
        }
        copy.extend(message);
        let mut command = self.git(&["hash-object", "-w", "-t", "commit", "--stdin"]);
        Ok(self.lines(with_input(&mut command, &copy).map_err(failure)?)?.concat())
    }
}
