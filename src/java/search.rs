//! Quick searches in the text of a file, which spare reading it. They may find too much, and miss nothing.

use memchr::memmem;

use super::tokens::Tokens;
use super::{escapes, lexer};
use crate::base::identifiers::is_word_part;

pub fn may_mention<'a>(source: &str, words: impl IntoIterator<Item = &'a str>) -> bool {
    let text = escapes::translate(source).0;
    words.into_iter().any(|word| memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

/// Tells whether `lombok` is a name in the code. A file that can't be split into tokens counts if it has the word.
pub fn names_lombok(source: &str) -> bool {
    let has_name = |tokens: Tokens| (0..tokens.len()).any(|index| tokens.text(index) == "lombok");
    may_mention(source, ["lombok"]) && lexer::tokenize(source.trim_start_matches('\u{feff}')).map_or(true, has_name)
}

/// Gives each word after a keyword that declares a type, even in a comment.
pub fn possible_type_names(source: &str) -> Vec<String> {
    let text = escapes::translate(source).0;
    let mut names = Vec::new();
    for keyword in ["class", "interface", "enum", "record"] {
        for start in memmem::find_iter(text.as_bytes(), keyword) {
            let after = &text[start + keyword.len()..];
            if after.starts_with(is_word_part) {
                continue;
            }
            let name = after_comments(after).split(|letter: char| !is_word_part(letter)).next();
            names.extend(name.filter(|name| !name.is_empty()).map(str::to_owned));
        }
    }
    names
}

/// It gives up on long comments, since the search would take quadratic time in a file that is full of keywords.
fn after_comments(text: &str) -> &str {
    const MAX_COMMENT_BYTES: usize = 1000;
    let mut rest = text.trim_start();
    while rest.starts_with('/') && text.len() - rest.len() < MAX_COMMENT_BYTES {
        let closer = if rest.starts_with("/*") { "*/" } else { "\n" };
        let Some(end) = rest[..rest.floor_char_boundary(MAX_COMMENT_BYTES)].find(closer) else { break };
        rest = rest[end + closer.len()..].trim_start();
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_misses_no_type() {
        let source = "class /* a */ // b\n A {} enum\tB {} \\u0072ecord C() {} classes D";
        assert_eq!(possible_type_names(source), ["A", "B", "C"]);
    }
}
