//! A file as it was read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Encoding, Span, Spellings};

pub const MAX_BYTES: u64 = 16 << 20;
const CONVERT: &str = "convert the file to UTF-8, and say so with --encoding or in the build";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ContentHash(u128);

impl ContentHash {
    pub fn of(bytes: &[u8]) -> ContentHash {
        ContentHash(xxh3_128(bytes))
    }
}

#[derive(Clone)]
pub struct Snapshot {
    pub path: PathBuf,
    /// It keeps the file's byte order mark.
    pub text: String,
    pub encoding: Encoding,
    pub hash: ContentHash,
    /// These are the file's bytes, where they differ from those of `text`.
    other_bytes: Option<Vec<u8>>,
    is_valid: bool,
    spellings: Result<Spellings, char>,
}

impl Snapshot {
    /// `encoding` gets the bytes. A byte order mark wins over its answer.
    pub fn of_file(path: &Path, encoding: impl FnOnce(&[u8]) -> Encoding) -> Result<Snapshot, Diagnostic> {
        let file = File::open(path).map_err(|error| Diagnostic::unreadable(&error))?;
        Snapshot::of_input(path, file.metadata().map_or(0, |metadata| metadata.len()), file, encoding)
    }

    pub fn of_input(
        path: &Path,
        size: u64,
        input: impl Read,
        encoding: impl FnOnce(&[u8]) -> Encoding,
    ) -> Result<Snapshot, Diagnostic> {
        let mut bytes = Vec::with_capacity(size.min(MAX_BYTES) as usize + 1);
        let unreadable = |error: io::Error| Diagnostic::unreadable(&error);
        if input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_BYTES {
            let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
            return Err(Problem::Limit.in_file(cause, "split it, or leave it out with --exclude"));
        }
        let encoding = encoding(&bytes);
        Ok(Snapshot::of_bytes(path, bytes, encoding))
    }

    pub fn of_bytes(path: &Path, bytes: Vec<u8>, encoding: Encoding) -> Snapshot {
        let encoding = Encoding::of_byte_order_mark(&bytes).unwrap_or(encoding);
        let (text, is_valid) = encoding.decode(&bytes);
        let (text, hash) = (text.into_owned(), ContentHash::of(&bytes));
        let is_utf_8 = bytes == text.as_bytes();
        let is_irregular = !is_utf_8 && is_valid && *encoding.encode(&text, &Spellings::default()).0 != bytes;
        let spellings = if is_irregular { encoding.spellings_in(&bytes) } else { Ok(Spellings::default()) };
        let other_bytes = (!is_utf_8).then_some(bytes);
        Snapshot { path: path.to_owned(), text, encoding, hash, other_bytes, is_valid, spellings }
    }

    /// Whoever looks only for ASCII and only deletes can work in any encoding that keeps every byte.
    pub fn keeping_every_byte(self) -> Snapshot {
        if self.is_valid { self } else { Snapshot::of_bytes(&self.path, self.bytes().to_vec(), Encoding::ANY_BYTES) }
    }

    pub fn bytes(&self) -> &[u8] {
        self.other_bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Encodes text from this file or its rewrite as the file does.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        self.encoding.encode(text, self.spellings.as_ref().unwrap_or(&Spellings::default())).0
    }

    /// Reading UTF-16 as anything else, or anything else as UTF-16, would hide all of a file's Lombok.
    pub fn check_readable(&self) -> Result<(), Diagnostic> {
        let bytes = self.bytes();
        let has_nul = bytes.iter().take(64).any(|&byte| byte == 0);
        if (!has_nul && self.encoding.is_writable()) || self.text.contains("lombok") {
            return Ok(());
        }
        let letters: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
        if memchr::memmem::find(&letters, b"lombok").is_none() {
            return Ok(());
        }
        let hint = if has_nul { ": its NUL bytes suggest UTF-16 or UTF-32" } else { "" };
        let cause = format!("the file can't be read as {}{hint}", self.encoding);
        Err(Problem::Encoding.in_file(cause, CONVERT))
    }

    /// Fails unless the texts can be written like this file without changing a byte by way of the encoding.
    pub fn check_writable<'a>(&self, mut texts: impl Iterator<Item = &'a String>) -> Result<(), Diagnostic> {
        let encoding = &self.encoding;
        let refuse = |character: Option<char>, cause: String, remedy: &str| {
            let span = character.and_then(|it| self.text.find(it).map(|start| Span::new(start, start + it.len_utf8())));
            Err(Diagnostic { span, ..Problem::Encoding.in_file(cause, remedy) })
        };
        if !encoding.is_writable() {
            return refuse(None, format!("the file is in {encoding}, which unlombok can't write"), CONVERT);
        }
        if !self.is_valid && !encoding.is_known() {
            let cause = format!("the build's encoding is {encoding}, which unlombok doesn't know");
            return refuse(Some(char::REPLACEMENT_CHARACTER), cause, CONVERT);
        }
        if !self.is_valid {
            let cause = format!("the file is not valid {encoding}");
            return refuse(Some(char::REPLACEMENT_CHARACTER), cause, "name its encoding with --encoding");
        }
        let spellings = match &self.spellings {
            Ok(spellings) => spellings,
            Err(character) => {
                let cause = format!("the file writes `{character}` with two different byte sequences of {encoding}");
                return refuse(Some(*character), cause, "save it again in an editor, which picks one of them");
            }
        };
        if self.other_bytes.as_ref().is_some_and(|bytes| self.encode(&self.text) != *bytes) {
            return refuse(None, format!("writing the file in {encoding} again would change its bytes"), CONVERT);
        }
        if texts.any(|text| !encoding.encode(text, spellings).1) {
            return refuse(None, format!("a generated name has a letter that {encoding} lacks"), CONVERT);
        }
        Ok(())
    }
}
