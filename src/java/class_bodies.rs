//! Finds every class of a file from its tokens alone, since the parser skips the blocks that hold nothing of Lombok's.

use super::lexer;
use super::summary::{supertypes, type_name};
use super::tokens::Tokens;
use crate::base::text::Span;

pub struct ClassBody {
    /// The braces are part of it.
    pub span: Span,
    /// These are the names as they are written, without type arguments.
    pub supertypes: Vec<String>,
    pub is_anonymous: bool,
    /// This holds for a class that declares no `serialVersionUID`, and never for an enum, a record or an interface.
    pub has_default_id: bool,
    pub has_private_member: bool,
}

/// They come in the order of their opening braces.
pub fn class_bodies(source: &str) -> Vec<ClassBody> {
    let Ok(tokens) = lexer::tokenize(source) else { return Vec::new() };
    let mut bodies = Vec::new();
    for index in 0..tokens.len() {
        if tokens.declares_type(index) {
            add_declared(&tokens, index, &mut bodies);
        } else if tokens.text(index) == "new" {
            bodies.extend(anonymous(&tokens, index));
        }
    }
    bodies.sort_by_key(|body| body.span.start);
    bodies
}

fn add_declared(tokens: &Tokens, keyword: usize, bodies: &mut Vec<ClassBody>) {
    let (supertypes, open) = supertypes(tokens, keyword, tokens.len());
    if !tokens.is(open, b'{') {
        return;
    }
    let mut declared = ClassBody { supertypes, ..body(tokens, open) };
    declared.has_default_id &= tokens.text(keyword) == "class";
    bodies.push(declared);
    if tokens.text(keyword) == "enum" {
        let constants = tokens.top_level(open + 1..tokens.partner(open)).take_while(|&index| !tokens.is(index, b';'));
        let of_constant = |open| ClassBody { is_anonymous: true, has_default_id: false, ..body(tokens, open) };
        bodies.extend(constants.filter(|&index| tokens.is(index, b'{')).map(of_constant));
    }
}

fn anonymous(tokens: &Tokens, keyword: usize) -> Option<ClassBody> {
    let (supertype, arguments) = type_name(tokens, tokens.after_angles(keyword + 1));
    let open = tokens.skip(arguments);
    let has_body = tokens.is(arguments, b'(') && tokens.is(open, b'{');
    has_body.then(|| ClassBody { supertypes: vec![supertype], is_anonymous: true, ..body(tokens, open) })
}

fn body(tokens: &Tokens, open: usize) -> ClassBody {
    let close = tokens.partner(open);
    let members = || tokens.top_level(open + 1..close);
    let declares_id = members().filter(|&index| tokens.text(index) == "serialVersionUID").any(|name| {
        let words = || (open..name).rev().take_while(|&index| tokens.is_word(index)).map(|index| tokens.text(index));
        ["static", "final", "long"].iter().all(|wanted| words().any(|word| word == *wanted))
    });
    ClassBody {
        span: tokens.span_of(open..close + 1),
        supertypes: Vec::new(),
        is_anonymous: false,
        has_default_id: !declares_id,
        has_private_member: members().any(|index| tokens.text(index) == "private"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_classes_wherever_they_stand() {
        let source = "class A<T extends X> extends B<T> implements C {
            private static final long serialVersionUID = 1;
            void f() {
                class L implements D { static final Long serialVersionUID = 1L; }
                g(A.class, A::new, new int[] {1}, new E(), new <T> @N q.F<>(1) { private int i; });
            }
            enum G { H(1) { }, I; void j() { } }
        }";
        let shown = class_bodies(source).into_iter().map(|it| {
            format!("{:?} {} {} {}", it.supertypes, it.is_anonymous, it.has_default_id, it.has_private_member)
        });
        let expected = [
            r#"["B", "C"] false false true"#,
            r#"["D"] false true false"#,
            r#"["q.F"] true true true"#,
            "[] false false false",
            "[] true false false",
        ];
        assert_eq!(Vec::from_iter(shown), expected);
    }
}
