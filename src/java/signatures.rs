//! Cuts a source down to what javac needs of it. Each statement or import would lead it to further files.

use rustc_hash::FxHashSet;

use super::tokens::Tokens;
use super::{imports, lexer, may_mention};
use crate::base::text::{Edit, Span, splice};

/// Gives the declarations without statements, without the imports that only those need, and without comments.
pub fn signatures(source: &str) -> Option<String> {
    let tokens = lexer::tokenize(source).ok()?;
    let header = imports::read(&tokens).ok()?;
    let (blocks, words) = blocks_and_words(&tokens, header.end);
    let unused = header.imports.iter().filter(|import| !import.is_wildcard && !words.contains(import.simple_name()));
    let mut removed = Vec::from_iter(unused.map(|import| import.span).chain(blocks).map(Edit::delete));
    let is_removed = |comment: Span| {
        let before = removed.partition_point(|edit| edit.span.start <= comment.start);
        before > 0 && removed[before - 1].span.end >= comment.end
    };
    // This tag alone makes a member deprecated.
    let is_idle = |comment: &Span| !is_removed(*comment) && !may_mention(comment.of(source), ["@deprecated"]);
    let comments = Vec::from_iter(tokens.comments().iter().copied().filter(is_idle));
    removed.extend(comments.into_iter().map(|comment| Edit::replace(comment, " ")));
    splice(source, &mut removed).ok()
}

/// Empties each outermost block of statements whose text is of no interest.
pub fn without_blocks(source: &str, is_of_interest: impl Fn(&str) -> bool) -> Option<String> {
    let blocks = blocks_and_words(&lexer::tokenize(source).ok()?, 0).0;
    let removed = blocks.into_iter().filter(|block| !is_of_interest(block.of(source)));
    splice(source, &mut Vec::from_iter(removed.map(Edit::delete))).ok()
}

/// Gives what is within the braces of each outermost block, and the words that are outside them.
fn blocks_and_words(tokens: &Tokens, mut index: usize) -> (Vec<Span>, FxHashSet<String>) {
    let (mut blocks, mut words, mut type_body) = (Vec::new(), FxHashSet::default(), None);
    while index < tokens.len() {
        if tokens.is_word(index) {
            words.insert(tokens.name(index));
            if tokens.declares_type(index) {
                type_body = tokens.top_level(index..tokens.len()).find(|&it| tokens.is(it, b'{'));
            }
        } else if tokens.is(index, b'{') && type_body != Some(index) && !starts_array(tokens, index) {
            blocks.push(Span::new(tokens.span(index).end, tokens.span(tokens.partner(index)).start));
            index = tokens.partner(index);
        }
        index += 1;
    }
    (blocks, words)
}

fn starts_array(tokens: &Tokens, brace: usize) -> bool {
    matches!(tokens.previous(brace), "=" | "(" | "," | "]" | "{" | "default")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declarations_and_their_imports_stay() {
        let source = "import a.B;import a.C;import d.*; @N({1}) record R(@N({2}) B b) { static int[] n = {3}; \
                      void f() throws X { C.g(); } enum E { A; void h() { mark(); } } }";
        let expected = "import a.B;import d.*; @N({1}) record R(@N({2}) B b) { static int[] n = {3}; \
                        void f() throws X {} enum E { A; void h() {} } }";
        assert_eq!(signatures(source).unwrap(), expected);
        assert_eq!(without_blocks(source, |block| block.contains("mark")).unwrap(), source.replace(" C.g(); ", ""));
    }

    #[test]
    fn only_a_comment_that_deprecates_stays() {
        let source = "import/*a*/b.C; /** D. */ class/**/E { /** @deprecated */ void f() {/*g*/} } // h";
        assert_eq!(signatures(source).unwrap(), "   class E { /** @deprecated */ void f() {} }  ");
    }
}
