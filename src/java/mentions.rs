//! Tells what a stretch of code may refer to, without knowing any type.

use super::lexer;
use super::tokens::Tokens;
use crate::base::identifiers::is_keyword;

#[derive(Default)]
pub struct Mentions {
    /// These may name a field or a method.
    pub members: Vec<String>,
    /// These simple names may be those of classes whose constructor it calls.
    pub constructed: Vec<String>,
    /// This counts lambdas and method references.
    pub functions: usize,
    /// It declares a class, perhaps an anonymous one.
    pub has_class: bool,
    /// It has `this`, `super` or a call without a receiver, by which it may hand on the object around it.
    pub may_use_this: bool,
    /// This says whether the code as a whole is a lambda.
    pub is_lambda: bool,
    /// This says whether the code as a whole is a reference to a method of a named type or variable.
    pub is_method_reference: bool,
}

/// The brackets in `code` have to pair up.
pub fn mentions(code: &str) -> Mentions {
    let mut found = Mentions::default();
    let Ok(tokens) = lexer::tokenize(code) else { return found };
    found.is_lambda = tokens.is(tokens.skip(0), b'-') && tokens.is(tokens.skip(0) + 1, b'>');
    found.is_method_reference = tokens.is(tokens.name_end(0), b':') && tokens.name_end(0) + 3 == tokens.len();
    let mut index = 0;
    while index < tokens.len() {
        found.has_class |= tokens.declares_type(index) || opens_anonymous_class(&tokens, index);
        let is_call = tokens.is_word(index) && !is_keyword(tokens.text(index)) && tokens.is(index + 1, b'(');
        found.may_use_this |=
            matches!(tokens.text(index), "this" | "super") || (is_call && tokens.previous(index) != ".");
        match (tokens.text(index), tokens.text(index + 1)) {
            ("-", ">") | (":", ":") => found.functions += 1,
            ("new", _) if tokens.is_word(index + 1) => {
                index = tokens.name_end(index + 1) - 1;
                found.constructed.push(tokens.name(index));
            }
            (word, next) if tokens.is_word(index) && !is_keyword(word) => {
                found.members.push(tokens.name(index));
                // A class may also be named as in `new @Tainted Part()` and `Part<T>::new`.
                if matches!(next, "(" | "<" | ":") {
                    found.constructed.push(tokens.name(index));
                }
            }
            _ => {}
        }
        index += 1;
    }
    found
}

fn opens_anonymous_class(tokens: &Tokens, brace: usize) -> bool {
    if !tokens.is(brace, b'{') || !tokens.is(brace.wrapping_sub(1), b')') {
        return false;
    }
    // A statement has a keyword before its parentheses.
    !is_keyword(tokens.previous(tokens.partner(brace - 1)))
}
