//! What both a flag and `unlombok.toml` can decide.

use encoding_rs::Encoding;

use super::LombokVersion;
use super::toml_entries::Entry;
use crate::diagnostic::Diagnostic;

/// Declares each option once: its key, its field, and how to read it from an entry of the file.
macro_rules! options {
    ($($key:literal => $field:ident: $type:ty = $read:expr;)*) => {
        /// `None` where nothing was said.
        #[derive(Clone, Debug, Default)]
        pub struct Options {
            $(pub $field: Option<$type>,)*
        }

        impl Options {
            pub(super) const KEYS: &[&str] = &[$($key),*];

            /// These options, and those of `weaker` where these say nothing.
            pub fn or(self, weaker: Options) -> Options {
                Options { $($field: self.$field.or(weaker.$field),)* }
            }

            pub(super) fn set(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
                $(if entry.key == $key {
                    let read: fn(&Entry) -> Result<$type, Diagnostic> = $read;
                    self.$field = Some(read(entry)?);
                })*
                Ok(())
            }
        }
    };
}

options! {
    "lombok-version" => lombok_version: LombokVersion = |entry| entry.one(lombok_version);
    "release" => release: u8 = |entry| entry.one(release);
    "encoding" => encoding: &'static Encoding = |entry| entry.one(encoding);
}

pub fn encoding(name: &str) -> Result<&'static Encoding, String> {
    // Java writes some names with `_`, as in `ISO_8859_1` and `EUC_JP`.
    let found = [name.to_owned(), name.replace('_', "-")]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found
        .ok_or_else(|| "this encoding is unknown; try a name such as UTF-8, ISO-8859-1, windows-1252 or GBK".to_owned())
}

pub fn lombok_version(text: &str) -> Result<LombokVersion, String> {
    let supported = LombokVersion::parse(text).filter(|&version| version >= LombokVersion::OLDEST);
    supported.ok_or_else(|| {
        format!("expected a version from {} on, such as {}", LombokVersion::OLDEST, LombokVersion::NEWEST)
    })
}

pub fn release(text: &str) -> Result<u8, String> {
    let number = text.strip_prefix("1.").unwrap_or(text).parse().ok();
    number.filter(|&release| release >= 8).ok_or_else(|| "expected a Java release from 8 on, such as 17".to_owned())
}
