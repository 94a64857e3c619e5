//! Parses each shape of a member once.
//!
//! In a skeleton most members read alike, such as `private a a;`. So they are parsed alone and remembered, as is what
//! remains of the file without them. The pieces then make up the tree that the whole would have had.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::grammar::{self, Entry, Parsed};
use super::skeleton::Skeleton;
use crate::base::diagnostic::Diagnostic;

/// A longer text would hardly come again.
const MAX_SHAPE_BYTES: usize = 200;
const MAX_SHAPES: usize = 2048;
/// The members of a lone class lie below the program, the class and its body.
const MEMBER_DEPTH: u32 = 3;

/// The texts that have parsed, each with what is kept of its tree.
struct Shapes<T>(Mutex<FxHashMap<String, T>>);

static TREES: LazyLock<Shapes<Arc<[Entry]>>> = LazyLock::new(|| Shapes(Mutex::default()));
static VALID: LazyLock<Shapes<()>> = LazyLock::new(|| Shapes(Mutex::default()));

impl<T: Clone> Shapes<T> {
    fn get(&self, text: &str) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(text).cloned()
    }

    fn remember(&self, text: &str, tree: T) {
        if text.len() <= 2 * MAX_SHAPE_BYTES {
            let mut shapes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if shapes.len() == MAX_SHAPES {
                shapes.clear();
            }
            shapes.insert(text.to_owned(), tree);
        }
    }
}

pub fn parse(skeleton: &Skeleton) -> Result<Parsed, Diagnostic> {
    match in_pieces(skeleton)? {
        Some(entries) => Ok(Ok(entries)),
        // Only the whole text shows where its first error is.
        None => grammar::parse(&skeleton.text),
    }
}

fn in_pieces(skeleton: &Skeleton) -> Result<Option<Vec<Entry>>, Diagnostic> {
    let text = &skeleton.text;
    let members = || skeleton.members.iter().filter(|member| member.bytes.len() <= MAX_SHAPE_BYTES);
    let (mut rest, mut origins, mut position) = (String::new(), Vec::new(), 0);
    for gap in members().map(|member| member.bytes.clone()).chain(std::iter::once(text.len()..text.len())) {
        rest.push_str(&text[position..gap.start]);
        origins.extend(position as u32..gap.start as u32);
        position = gap.end;
    }
    if rest.is_empty() {
        return Ok(None);
    }
    let Some(frame) = remembered(&rest)? else { return Ok(None) };
    let (mut entries, mut pending) = (Vec::with_capacity(text.len()), members().peekable());
    for &entry in frame.iter() {
        let (start, end) = (origins[entry.start as usize], origins[entry.end as usize - 1] + 1);
        // The first node after a member is its sibling: another member, or the closing brace.
        while let Some(member) = pending.next_if(|member| member.bytes.start < start as usize) {
            let header = type_header(member.is_in_interface);
            let alone = member_alone(&[&text[member.bytes.clone()]], member.is_in_interface);
            let Some(shape) = remembered(&alone)? else { return Ok(None) };
            let moved = |offset: u32| offset - header.len() as u32 + member.bytes.start as u32;
            for &part in shape.iter().filter(|part| (header.len()..alone.len() - 1).contains(&(part.start as usize))) {
                let depth = part.depth - MEMBER_DEPTH + entry.depth;
                entries.push(Entry { depth, start: moved(part.start), end: moved(part.end), ..part });
            }
        }
        entries.push(Entry { start, end, ..entry });
    }
    Ok(Some(entries))
}

/// Gives a type that has only the member which these parts make up.
pub fn member_alone(parts: &[&str], is_in_interface: bool) -> String {
    let mut alone = String::with_capacity(MAX_SHAPE_BYTES);
    alone.push_str(type_header(is_in_interface));
    alone.extend(parts.iter().copied());
    alone + "}"
}

fn type_header(is_interface: bool) -> &'static str {
    if is_interface { "interface a{" } else { "class a{" }
}

/// Gives `None` for a text with a syntax error.
fn remembered(text: &str) -> Result<Option<Arc<[Entry]>>, Diagnostic> {
    if let Some(known) = TREES.get(text) {
        return Ok(Some(known));
    }
    let Ok(entries) = grammar::parse(text)? else { return Ok(None) };
    let entries: Arc<[Entry]> = entries.into();
    TREES.remember(text, Arc::clone(&entries));
    Ok(Some(entries))
}

pub fn is_valid(text: &str) -> Result<bool, Diagnostic> {
    if VALID.get(text).is_some() {
        return Ok(true);
    }
    let is_valid = TREES.get(text).is_some() || grammar::accepts(text)?;
    if is_valid {
        VALID.remember(text, ());
    }
    Ok(is_valid)
}

#[cfg(test)]
pub mod tests {
    use std::fs;

    use walkdir::WalkDir;

    use super::super::skeleton::Marks;
    use super::super::{imports, lexer};
    use super::*;

    /// Compares with one parse of the whole, once with every block and once without any.
    fn is_parsed_alike(source: &str) -> Option<bool> {
        let tokens = lexer::tokenize(source).ok()?;
        let start = imports::read(&tokens).ok()?.end;
        let mut all_blocks = Marks::new(&tokens);
        all_blocks.set_all_braces(&tokens);
        let skeletons = [all_blocks, Marks::new(&tokens)].map(|it| Skeleton::build(&tokens, &it.counted(), start));
        Some(skeletons.iter().all(|it| parse(it).unwrap() == grammar::parse(&it.text).unwrap()))
    }

    pub fn fixture_sources() -> Vec<String> {
        let entries = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).sort_by_file_name();
        let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
        let sources = paths.filter(|path| path.extension().is_some_and(|extension| extension == "java"));
        sources.filter_map(|path| fs::read_to_string(path).ok()).collect()
    }

    #[test]
    fn the_pieces_make_up_the_tree_of_the_whole() {
        let sources = fixture_sources();
        assert!(sources.len() > 100);
        for source in sources {
            assert_ne!(is_parsed_alike(&source), Some(false), "{source}");
        }
    }

    #[test]
    fn a_source_that_has_lost_a_word_or_a_sign_gets_the_same_tree_or_error() {
        let mut random = fastrand::Rng::with_seed(1);
        for source in fixture_sources() {
            let Ok(tokens) = lexer::tokenize(&source) else { continue };
            let mut damaged = source.clone();
            damaged.replace_range(tokens.span(random.usize(..=tokens.len())).range(), "");
            assert_ne!(is_parsed_alike(&damaged), Some(false), "{damaged}");
        }
    }

    #[test]
    fn a_brace_in_an_initializer_ends_no_member() {
        for members in ["Object a = new Object() {} int b;;", "int[] a = {1}, b = {2};; int c;", "int a;"] {
            for keyword in ["class", "interface", "enum", "@interface"] {
                assert_eq!(is_parsed_alike(&format!("{keyword} A {{ {members} }}")), Some(true), "{keyword} {members}");
            }
        }
    }
}
