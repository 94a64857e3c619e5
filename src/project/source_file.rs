//! One Java file on its way through a run: its bytes, its text and what the core made of it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::write::create;
use crate::diagnostic::{Diagnostic, Problem};
use crate::expand::{Expansion, NewFile};

const MAX_BYTES: u64 = 16 << 20;

pub struct SourceFile {
    pub path: PathBuf,
    /// Whether all of the file is here.
    pub is_read: bool,
    /// With its byte order mark, if it has one.
    pub text: String,
    /// The file's bytes, where they are not those of `text`.
    other_bytes: Option<Vec<u8>>,
    pub encoding: &'static Encoding,
    pub expansion: Expansion,
    /// Whether its rewrite is to be no file at all.
    pub is_deleted: bool,
}

pub fn unreadable(error: &io::Error) -> Diagnostic {
    Problem::Io.in_file(format!("can't read this: {error}"), "check the path and its permissions")
}

impl SourceFile {
    pub fn unread(path: &Path, diagnostic: Diagnostic) -> SourceFile {
        let expansion = Expansion::failed(diagnostic);
        SourceFile {
            path: path.to_owned(),
            is_read: false,
            text: String::new(),
            other_bytes: None,
            encoding: UTF_8,
            expansion,
            is_deleted: false,
        }
    }

    pub fn read(path: &Path, expected_size: u64, input: impl Read, encoding: &'static Encoding) -> SourceFile {
        let mut bytes = Vec::with_capacity(expected_size.min(MAX_BYTES) as usize + 1);
        match input.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
            Err(error) => return SourceFile::unread(path, unreadable(&error)),
            Ok(size) if size as u64 > MAX_BYTES => {
                let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
                return SourceFile::unread(
                    path,
                    Problem::Limit.in_file(cause, "split it, or leave it out with --exclude"),
                );
            }
            Ok(_) => {}
        }
        let encoding = Encoding::for_bom(&bytes).map_or(encoding, |(marked, _)| marked);
        let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
        let other_bytes = Some(bytes).filter(|bytes| bytes != text.as_bytes());
        SourceFile {
            path: path.to_owned(),
            is_read: true,
            text,
            other_bytes,
            encoding,
            expansion: Expansion::default(),
            is_deleted: false,
        }
    }

    /// Drops a rewrite that would change bytes by way of the encoding.
    pub fn set_expansion(&mut self, expansion: Expansion) {
        self.expansion = expansion;
        let Some(rewrite) = &self.expansion.rewrite else { return };
        let name = self.encoding.name();
        let diagnostic = if self.encoding.output_encoding() != self.encoding {
            Problem::Encoding.in_file(
                format!("the file is in {name}, which unlombok can't write"),
                "convert it to UTF-8, or to what --encoding names",
            )
        } else if self.other_bytes.as_ref().is_some_and(|bytes| self.encode(&self.text) != *bytes) {
            let span = self.text.find(char::REPLACEMENT_CHARACTER).map(|start| (start..start + 3).into());
            Diagnostic {
                span,
                ..Problem::Encoding
                    .in_file(format!("the file is not valid {name}"), "name its encoding with --encoding")
            }
        } else if rewrite
            .new_files
            .iter()
            .map(|new| &new.text)
            .chain([&rewrite.text])
            .any(|text| self.encoding.encode(text).2)
        {
            Problem::Encoding.in_file(
                format!("a generated name has a letter that {name} lacks"),
                "convert the file to UTF-8, and drop --encoding",
            )
        } else {
            return;
        };
        self.expansion.rewrite = None;
        self.expansion.diagnostics.push(diagnostic);
    }

    /// A result that could not be written counts as no rewrite.
    pub fn written(&mut self, outcome: Result<(), Diagnostic>) {
        if let Err(diagnostic) = outcome {
            self.expansion.rewrite = None;
            self.expansion.diagnostics.push(diagnostic);
        }
    }

    /// Text from this file or its rewrite, in the file's encoding.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        self.encoding.encode(text).0
    }

    pub fn rewritten_bytes(&self) -> Option<Cow<'_, [u8]>> {
        Some(self.encode(&self.expansion.rewrite.as_ref()?.text))
    }

    /// The files that come with the rewrite.
    pub fn new_files(&self) -> &[NewFile] {
        self.expansion.rewrite.as_ref().map_or(&[], |rewrite| &rewrite.new_files)
    }

    /// Writes the result to `target` and its new files beside it, with the folders on the way.
    pub fn copy_to(&self, target: &Path) -> Result<(), Diagnostic> {
        self.new_files()
            .iter()
            .try_for_each(|new| create(&target.with_file_name(&new.name), &self.encode(&new.text)))?;
        create(target, &self.result_bytes())
    }

    /// The result for standard output, where no new file can go.
    pub fn printed(&mut self) -> Vec<u8> {
        if let Some(new) = self.new_files().first() {
            let cause = format!("this writes {}, which can't go to standard output", new.name);
            self.written(Err(Problem::Template.at(new.site, cause, "let unlombok write to files, or use `diff`")));
        }
        self.result_bytes().into_owned()
    }

    /// The rewrite if there is one, else the original.
    pub fn result_bytes(&self) -> Cow<'_, [u8]> {
        self.rewritten_bytes().unwrap_or(Cow::Borrowed(self.other_bytes.as_deref().unwrap_or(self.text.as_bytes())))
    }
}
