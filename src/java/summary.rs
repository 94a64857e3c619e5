//! Reads a [`FileSummary`] from the tokens alone, which is several times quicker than parsing.

use std::ops::Range;

use memchr::memmem;

use super::tokens::Tokens;
use super::{escapes, imports, lexer};
use crate::base::identifiers::is_word_part;
use crate::java::model::{AnnotationTargets, FileSummary, TypeSummary};

const ELEMENT_TYPES: &str = "TYPE FIELD METHOD PARAMETER CONSTRUCTOR LOCAL_VARIABLE ANNOTATION_TYPE PACKAGE \
                             TYPE_PARAMETER TYPE_USE MODULE RECORD_COMPONENT";

/// Gives `None` for a file that is too broken to tell.
pub fn summarize(source: &str) -> Option<FileSummary> {
    let tokens = lexer::tokenize(source.trim_start_matches('\u{feff}')).ok()?;
    let header = imports::read(&tokens).ok()?;
    let mut reader = Reader { tokens: &tokens, types: Vec::new() };
    reader.members(header.end..tokens.len(), None);
    Some(FileSummary { package: header.package, imports: header.imports, types: reader.types })
}

/// Gives each word after a keyword that declares a type, even in a comment. That is quicker still, and misses no type.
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

/// Reads the header of a type from its keyword, and gives the index of the opening brace too.
pub(super) fn supertypes(tokens: &Tokens, keyword: usize, limit: usize) -> (Vec<String>, usize) {
    let mut supertypes = Vec::new();
    let mut index = keyword + 1;
    let mut is_permitted = false;
    while index < limit && !tokens.is(index, b'{') {
        is_permitted |= tokens.text(index) == "permits" && index > keyword + 1;
        if matches!(tokens.text(index), "extends" | "implements" | ",") && !is_permitted {
            supertypes.push(type_name(tokens, index + 1).0);
        }
        index = tokens.after_angles(tokens.skip(index));
    }
    (supertypes, index)
}

/// Leaves out annotations and type arguments, and gives the index after the type too.
pub(super) fn type_name(tokens: &Tokens, start: usize) -> (String, usize) {
    let mut parts = Vec::new();
    let mut index = tokens.after_annotations(start);
    while tokens.is_word(index) {
        parts.push(tokens.name(index));
        index = tokens.after_angles(index + 1);
        if !tokens.is(index, b'.') {
            break;
        }
        index = tokens.after_annotations(index + 1);
    }
    (parts.join("."), index)
}

/// Tells whether the parameter list that opens here has one `Object`, or no parameter at all.
fn takes_object(tokens: &Tokens, open: usize) -> bool {
    let close = tokens.partner(open);
    let has_several = tokens.top_level(open + 1..close).any(|index| tokens.is(index, b','));
    close == open + 1 || (tokens.previous(close - 1) == "Object" && !has_several)
}

struct Reader<'a> {
    tokens: &'a Tokens<'a>,
    types: Vec<TypeSummary>,
}

impl Reader<'_> {
    fn members(&mut self, body: Range<usize>, owner: Option<usize>) {
        let mut start = body.start;
        while start < body.end {
            start = self.member(start..body.end, owner);
        }
    }

    /// Reads the member that opens `rest`, and gives the index after it.
    fn member(&mut self, rest: Range<usize>, owner: Option<usize>) -> usize {
        let tokens = self.tokens;
        let (mut is_private, mut is_method, mut has_value) = (false, false, false);
        let mut index = tokens.after_annotations(rest.start);
        while index < rest.end && !tokens.is(index, b';') {
            match tokens.text(index) {
                "{" if !has_value => return tokens.skip(index),
                _ if is_method => {}
                "=" => has_value = true,
                "private" => is_private = true,
                _ if !has_value && tokens.declares_type(index) => {
                    return self.declared_type(rest.start..index, rest.end, owner, is_private);
                }
                _ if !tokens.is_word(index) || (has_value && tokens.previous(index) != ",") => {}
                _ => {
                    is_method = !has_value && tokens.is(index + 1, b'(');
                    if let Some(owner) = owner
                        && !is_private
                    {
                        self.add_name(owner, index, is_method);
                    }
                }
            }
            let next = if has_value { tokens.skip(index) } else { tokens.after_angles(tokens.skip(index)) };
            index = tokens.after_annotations(next);
        }
        index + 1
    }

    fn add_name(&mut self, owner: usize, word: usize, is_method: bool) {
        let tokens = self.tokens;
        let after_brackets = tokens.top_level(word + 1..tokens.len()).find(|&index| !tokens.is(index, b'['));
        if is_method {
            self.types[owner].methods.push(tokens.name(word));
            self.types[owner].overloads_can_equal |= tokens.text(word) == "canEqual" && !takes_object(tokens, word + 1);
        } else if after_brackets.is_some_and(|index| matches!(tokens.text(index), "=" | "," | ";")) {
            self.types[owner].fields.push(tokens.name(word));
        }
    }

    /// `modifiers` ends at the keyword. Gives the index after the type.
    fn declared_type(
        &mut self,
        modifiers: Range<usize>,
        limit: usize,
        parent: Option<usize>,
        is_private: bool,
    ) -> usize {
        let (tokens, keyword) = (self.tokens, modifiers.end);
        let (supertypes, index) = supertypes(tokens, keyword, limit);
        if index >= limit {
            return limit;
        }
        let annotation_targets = (tokens.previous(keyword) == "@").then(|| self.annotation_targets(modifiers));
        let (name, owner) = (tokens.name(keyword + 1), self.types.len());
        self.types.push(TypeSummary {
            name,
            parent,
            supertypes,
            is_private,
            annotation_targets,
            ..TypeSummary::default()
        });
        let mut body = index + 1..tokens.partner(index);
        if tokens.text(keyword) == "enum" {
            body.start = self.enum_constants(body.clone(), owner);
        }
        self.members(body, Some(owner));
        tokens.skip(index)
    }

    /// Gives the index after them.
    fn enum_constants(&mut self, body: Range<usize>, owner: usize) -> usize {
        let tokens = self.tokens;
        let end = tokens.top_level(body.clone()).find(|&index| tokens.is(index, b';')).unwrap_or(body.end);
        let starts =
            tokens.top_level(body.start..end).filter(|&index| index == body.start || tokens.is(index - 1, b','));
        let names = starts.map(|start| tokens.after_annotations(start)).filter(|&index| tokens.is_word(index));
        self.types[owner].fields.extend(names.map(|index| tokens.name(index)));
        end
    }

    fn annotation_targets(&self, modifiers: Range<usize>) -> AnnotationTargets {
        let is_target = |word: &&str| ELEMENT_TYPES.split(' ').any(|known| known == *word);
        AnnotationTargets(modifiers.map(|index| self.tokens.text(index)).filter(is_target).map(str::to_owned).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_has_what_another_file_can_inherit() {
        let source = "package p; @Deprecated public sealed class A<T extends X, U> extends q.B<T, U>.C implements @N D, E permits F {
            Map<String, Object> one = new HashMap<String, Long>() { int hidden; }, two[];
            String[] three; private int four; static { int five; }
            <R> R six(int seven) throws X, Y { return null; } private void eight() {}
            enum G { H(1) { }, @N I; int nine; }
        } interface Second { void ten() throws Z; }";
        let types = summarize(source).unwrap().types;
        let shown = types
            .iter()
            .map(|it| format!("{} {:?} {:?} {:?} {:?}", it.name, it.parent, it.supertypes, it.fields, it.methods));
        let expected = [
            r#"A None ["q.B.C", "D", "E"] ["one", "two", "three"] ["six"]"#,
            r#"G Some(0) [] ["H", "I", "nine"] []"#,
            r#"Second None [] [] ["ten"]"#,
        ];
        assert_eq!(Vec::from_iter(shown), expected);
    }

    #[test]
    fn the_quick_search_misses_no_type() {
        let source = "class /* a */ // b\n A {} enum\tB {} \\u0072ecord C() {} classes D";
        assert_eq!(possible_type_names(source), ["A", "B", "C"]);
    }
}
