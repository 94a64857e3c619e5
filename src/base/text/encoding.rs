//! The encoding of a source file, under the name that the user or the build gave it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use encoding_rs::{BIG5, EUC_KR, GBK, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_874, WINDOWS_1252};
use rustc_hash::FxHashMap;

type Codec = &'static encoding_rs::Encoding;

/// The web's list of labels lacks these names of Java's, or reads them otherwise.
const JAVA_NAMES: &[(Codec, &[&str])] = &[
    (GBK, &["ms936", "ms-936", "cp936", "windows-936", "x-mswin-936", "euc-cn", "euccn"]),
    (EUC_KR, &["ms949", "ms-949", "windows949", "x-windows-949", "euckr"]),
    (BIG5, &["ms950", "windows-950", "x-windows-950", "ms950-hkscs", "x-ms950-hkscs"]),
    (WINDOWS_874, &["ms874", "ms-874", "x-windows-874", "tis620"]),
    (encoding_rs::SHIFT_JIS, &["windows-932", "cswindows31j"]),
    (encoding_rs::EUC_JP, &["eucjp"]),
    (encoding_rs::X_MAC_CYRILLIC, &["maccyrillic", "x-maccyrillic"]),
    (MACINTOSH, &["macroman", "x-macroman"]),
    (WINDOWS_1252, &["8859-1"]),
    (UTF_16BE, &["utf-16", "utf16"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding {
    name: Cow<'static, str>,
    /// A build may name an encoding that we lack. Its files are read as UTF-8, which keeps ASCII whole.
    codec: Option<Codec>,
}

/// Some encodings have two byte sequences for one character. These are a file's, where the encoder picks the other.
pub type Spellings = FxHashMap<char, Vec<u8>>;

impl Encoding {
    pub const UTF_8: Encoding = Encoding { name: Cow::Borrowed("UTF-8"), codec: Some(UTF_8) };
    /// This one gives every byte a character of its own, so any file survives it.
    pub const ANY_BYTES: Encoding = Encoding { name: Cow::Borrowed("windows-1252"), codec: Some(WINDOWS_1252) };

    pub fn named(name: &str) -> Encoding {
        let name = name.trim();
        // Java writes some names with `_`, as in `ISO_8859_1` and `EUC_JP`.
        let dashed = name.to_ascii_lowercase().replace('_', "-");
        let of_java = JAVA_NAMES.iter().find(|(_, names)| names.contains(&dashed.as_str())).map(|(codec, _)| *codec);
        let of_web = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        Encoding { name: name.to_owned().into(), codec: of_java.or_else(|| of_web(name)).or_else(|| of_web(&dashed)) }
    }

    pub fn of_byte_order_mark(bytes: &[u8]) -> Option<Encoding> {
        let (codec, _) = encoding_rs::Encoding::for_bom(bytes)?;
        Some(Encoding { name: codec.name().into(), codec: Some(codec) })
    }

    pub fn is_known(&self) -> bool {
        self.codec.is_some()
    }

    pub fn is_writable(&self) -> bool {
        ![UTF_16BE, UTF_16LE].contains(&self.codec())
    }

    /// Java knows this name even where it doesn't know the given one.
    pub fn standard_name(&self) -> &'static str {
        self.codec().name()
    }

    fn codec(&self) -> Codec {
        self.codec.unwrap_or(UTF_8)
    }

    /// The text keeps its byte order mark. The flag says whether all bytes were valid.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> (Cow<'a, str>, bool) {
        let (text, has_errors) = self.codec().decode_without_bom_handling(bytes);
        (text, !has_errors)
    }

    /// The flag says whether the encoding has every character of the text.
    pub fn encode<'a>(&self, text: &'a str, spellings: &Spellings) -> (Cow<'a, [u8]>, bool) {
        if spellings.is_empty() {
            let (bytes, _, has_errors) = self.codec().encode(text);
            return (bytes, !has_errors);
        }
        let (mut bytes, mut is_complete) = (Vec::with_capacity(text.len()), true);
        for character in text.chars() {
            if let Some(spelling) = spellings.get(&character) {
                bytes.extend_from_slice(spelling);
            } else {
                let (usual, exists) = self.usual_spelling(character);
                bytes.extend(usual);
                is_complete &= exists;
            }
        }
        (bytes.into(), is_complete)
    }

    /// Fails with a character that the bytes spell in two ways, since an edit could then swap them.
    pub fn spellings_in(&self, bytes: &[u8]) -> Result<Spellings, char> {
        let mut decoder = self.codec().new_decoder_without_bom_handling();
        let (mut spellings, mut start, mut decoded) = (Spellings::default(), 0, String::with_capacity(16));
        for end in 1..=bytes.len() {
            let _ = decoder.decode_to_string(&bytes[end - 1..end], &mut decoded, end == bytes.len());
            if let Some(character) = decoded.chars().next() {
                let spelling = &bytes[start..end];
                if spellings.entry(character).or_insert_with(|| spelling.to_vec()) != spelling {
                    return Err(character);
                }
                start = end;
                decoded.clear();
            }
        }
        spellings.retain(|&character, spelling| *spelling != self.usual_spelling(character).0);
        Ok(spellings)
    }

    fn usual_spelling(&self, character: char) -> (Vec<u8>, bool) {
        let mut buffer = [0; 4];
        let (bytes, _, has_errors) = self.codec().encode(character.encode_utf8(&mut buffer));
        (bytes.into_owned(), !has_errors)
    }
}

impl Display for Encoding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}
