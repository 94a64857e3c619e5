//! Reads the width of a line and the encoding from the `.editorconfig` files above a source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ec4rs::{ConfigParser, Section};

use super::lombok_configs::{open, read_text};
use crate::base::paths::Cache;
use crate::base::text::Encoding;
use crate::config::Wrapping;

/// The later ones are IntelliJ's, and win.
const CONTINUATION_KEYS: [&str; 3] =
    ["continuation_indent_size", "ij_continuation_indent_size", "ij_java_continuation_indent_size"];
const WIDTH_KEY: &str = "max_line_length";
const CHARSET_KEY: &str = "charset";
/// The first one that is set counts.
const TAB_KEYS: [&str; 2] = ["tab_width", "indent_size"];

/// Each file's folder comes with its sections, the outermost first.
type Chain = Vec<Arc<(PathBuf, Vec<Section>)>>;

#[derive(Default)]
pub struct EditorConfigs(Cache<Chain>);

impl EditorConfigs {
    /// `file` is absolute. `of_build` counts where these files say nothing.
    pub fn wrapping(&self, file: &Path, of_build: Wrapping) -> Wrapping {
        let chain = self.chain(file.parent().unwrap_or(file));
        let sections = Vec::from_iter(sections_for(file, &chain));
        let value = |key: &str| sections.iter().find_map(|section| value_in(section, key));
        let own = Wrapping {
            width: value(WIDTH_KEY).and_then(|text| Wrapping::parse_width(text).ok()),
            continuation: CONTINUATION_KEYS.into_iter().rev().find_map(|key| Wrapping::parse_indent(value(key)?)),
            tab: TAB_KEYS.into_iter().find_map(value).and_then(Wrapping::parse_indent),
            ..Wrapping::default()
        };
        // `off` gives way to the build, whose formatter or linter would still fail on a longer line.
        let is_off = value(WIDTH_KEY).is_some_and(|text| text.eq_ignore_ascii_case("off"));
        own.or(of_build).or(Wrapping { width: is_off.then_some(usize::MAX), ..Wrapping::default() })
    }

    /// javac doesn't read the `charset`, so it may be untrue. Latin-1 hardly ever looks like UTF-8, and UTF-16 shows
    /// in the bytes.
    pub fn encoding(&self, file: &Path, bytes: &[u8]) -> Option<Encoding> {
        let is_latin_1 = |charset: &str| charset.eq_ignore_ascii_case("latin1");
        let chain = self.chain(file.parent()?);
        // Few projects say so anywhere, and matching the patterns is slow.
        chain
            .iter()
            .flat_map(|config| &config.1)
            .filter_map(|it| value_in(it, CHARSET_KEY))
            .find(|it| is_latin_1(it))?;
        let charset = sections_for(file, &chain).find_map(|section| value_in(section, CHARSET_KEY))?;
        let is_surely_utf_8 = !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
        (is_latin_1(charset) && !is_surely_utf_8).then(|| Encoding::named("ISO-8859-1"))
    }

    /// As in an editor, what can't be read says nothing.
    fn chain(&self, folder: &Path) -> Chain {
        self.0.get(folder, || {
            let text = open(&folder.join(".editorconfig")).and_then(read_text).unwrap_or_default();
            let parser = ConfigParser::new(text.trim_start_matches('\u{feff}').as_bytes()).ok();
            let parent = folder.parent().filter(|_| !parser.as_ref().is_some_and(|parser| parser.is_root));
            let mut chain = parent.map(|parent| self.chain(parent)).unwrap_or_default();
            let sections: Vec<Section> =
                parser.into_iter().flatten().map_while(Result::ok).filter(has_known_key).collect();
            if !sections.is_empty() {
                chain.push(Arc::new((folder.to_owned(), sections)));
            }
            chain
        })
    }
}

/// Gives the sections that match the file, the one that wins first.
fn sections_for<'a>(file: &Path, chain: &'a Chain) -> impl Iterator<Item = &'a Section> {
    chain.iter().rev().map(AsRef::as_ref).flat_map(move |(folder, sections)| {
        let below = file.strip_prefix(folder).unwrap_or(file);
        sections.iter().rev().filter(move |section| section.applies_to(below))
    })
}

fn value_in<'a>(section: &'a Section, key: &str) -> Option<&'a str> {
    section.props().get_raw_for_key(key).into_option()
}

/// Matching a section's pattern is slow.
fn has_known_key(section: &Section) -> bool {
    let mut keys = [WIDTH_KEY, CHARSET_KEY].into_iter().chain(TAB_KEYS).chain(CONTINUATION_KEYS);
    keys.any(|key| value_in(section, key).is_some())
}
