//! Each place where a file has a name or a string, with the part that it plays there.
//!
//! What a name refers to takes types. So this errs to one side: what may be a call or a variable counts as one.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer;
use super::tokens::{Kind, Tokens};
use crate::base::identifiers::is_keyword;
use crate::base::text::Span;
use crate::java::model::ParsedFile;

/// No real call has longer type arguments.
const MAX_TYPE_TOKENS: usize = 64;

pub struct Occurrences<'a> {
    all: Vec<Occurrence<'a>>,
    by_text: OnceCell<FxHashMap<Cow<'a, str>, Vec<usize>>>,
}

#[derive(Debug)]
pub struct Occurrence<'a> {
    /// The name as the compiler reads it, or the value of the string.
    pub text: Cow<'a, str>,
    pub span: Span,
    pub role: Role,
    pub receiver: Receiver<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    DeclaresType,
    DeclaresMethod,
    /// It may declare a variable of any kind, or a type parameter.
    DeclaresVariable,
    Assigned,
    Called {
        has_arguments: bool,
    },
    /// It follows `::`.
    Referenced,
    /// A dot follows it.
    Qualifies,
    /// It names a variable or a type in any other way.
    Other,
    /// It is a literal, or a sum of literals.
    String,
}

/// What stands before the dot or the `::`.
#[derive(Debug, PartialEq, Eq)]
pub enum Receiver<'a> {
    None,
    /// A bare `this`.
    This,
    Super,
    /// The last name of a variable, a type or a package.
    Name(Cow<'a, str>),
    Expression,
}

impl Occurrence<'_> {
    pub fn names_method(&self) -> bool {
        matches!(self.role, Role::DeclaresMethod | Role::Called { .. } | Role::Referenced)
    }

    pub fn may_name_variable(&self) -> bool {
        matches!(self.role, Role::DeclaresVariable | Role::Assigned | Role::Qualifies | Role::Other)
    }
}

impl<'a> Occurrences<'a> {
    pub fn of(file: &'a ParsedFile) -> Occurrences<'a> {
        // A file that was parsed has tokens.
        let all = lexer::tokenize(&file.source).map(|tokens| Classifier::new(&tokens, file).all());
        Occurrences { all: all.unwrap_or_default(), by_text: OnceCell::new() }
    }

    /// They are in order.
    pub fn all(&self) -> &[Occurrence<'a>] {
        &self.all
    }

    pub fn within(&self, span: Span) -> &[Occurrence<'a>] {
        let first_from = |offset: usize| self.all.partition_point(|it| it.span.start < offset);
        &self.all[first_from(span.start)..first_from(span.end)]
    }

    /// Gives the places of a name, and of the strings that are just this name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Occurrence<'a>> + Clone + use<'_, 'a> {
        let by_text = self.by_text.get_or_init(|| {
            let mut by_text: FxHashMap<Cow<'a, str>, Vec<usize>> = FxHashMap::default();
            for (position, occurrence) in self.all.iter().enumerate() {
                by_text.entry(occurrence.text.clone()).or_default().push(position);
            }
            by_text
        });
        by_text.get(name).into_iter().flatten().map(|&position| &self.all[position])
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }
}

/// Tells whether a word follows a type and ends a declarator, or is the one parameter of a lambda.
pub fn may_declare_variable(tokens: &Tokens, index: usize) -> bool {
    let follows_type = || match tokens.previous(index) {
        "." => tokens.is(index.wrapping_sub(2), b'.'),
        ">" => !tokens.is(index.wrapping_sub(2), b'-'),
        "]" | "boolean" | "byte" | "short" | "char" | "int" | "long" | "float" | "double" => true,
        previous => tokens.is_word(index.wrapping_sub(1)) && !is_keyword(previous),
    };
    match tokens.kind(index + 1) {
        Some(Kind::Symbol(b'=' | b';' | b',' | b')' | b':' | b'[' | b'&' | b'|' | b'?')) => {
            !tokens.is(index + 2, b':') && follows_type()
        }
        Some(Kind::Symbol(b'-')) => tokens.is(index + 2, b'>'),
        _ => tokens.text(index + 1) == "when" && follows_type(),
    }
}

struct Classifier<'t, 'a> {
    tokens: &'t Tokens<'a>,
    /// The parser has found a method's name at each of these offsets.
    methods: FxHashSet<usize>,
    fields: FxHashSet<usize>,
    /// The tokens of the latest list of a lambda's parameters.
    lambda_parameters: Range<usize>,
}

impl<'t, 'a> Classifier<'t, 'a> {
    fn new(tokens: &'t Tokens<'a>, file: &ParsedFile) -> Classifier<'t, 'a> {
        let methods = file.classes.iter().flat_map(|class| class.methods.iter()).filter_map(|method| method.site);
        let fields = file.classes.iter().flat_map(|class| class.fields.iter()).filter_map(|field| field.site);
        Classifier {
            tokens,
            methods: methods.map(|name| name.start).collect(),
            fields: fields.map(|site| site.name.start).collect(),
            lambda_parameters: 0..0,
        }
    }

    fn all(mut self) -> Vec<Occurrence<'a>> {
        let tokens = self.tokens;
        let mut all = Vec::new();
        for index in 0..tokens.len() {
            match tokens.kind(index) {
                Some(Kind::Word) if !is_keyword(tokens.text(index)) => all.push(Occurrence {
                    text: tokens.name_in_source(index),
                    span: tokens.span(index),
                    role: self.role(index),
                    receiver: self.receiver(index),
                }),
                Some(Kind::Literal) => all.extend(self.strings(index)),
                Some(Kind::Symbol(b'(')) if self.is_arrow(tokens.skip(index)) => {
                    self.lambda_parameters = index..tokens.partner(index)
                }
                _ => {}
            }
        }
        all
    }

    fn is_arrow(&self, index: usize) -> bool {
        self.tokens.is(index, b'-') && self.tokens.is(index + 1, b'>')
    }

    /// Gives a literal, and the sum of literals that it starts.
    fn strings(&self, first: usize) -> impl Iterator<Item = Occurrence<'a>> {
        let tokens = self.tokens;
        let is_joined = |plus: usize| {
            tokens.is(plus, b'+') && tokens.previous(plus).starts_with('"') && tokens.text(plus + 1).starts_with('"')
        };
        let mut end = first + 1;
        while is_joined(end) && !is_joined(first.wrapping_sub(1)) {
            end += 2;
        }
        let ranges = [Some(first..first + 1), (end > first + 1).then_some(first..end)];
        ranges.into_iter().flatten().filter_map(move |range| {
            let text = tokens.string_value(range.clone())?.into();
            Some(Occurrence { text, span: tokens.span_of(range), role: Role::String, receiver: Receiver::None })
        })
    }

    fn role(&self, index: usize) -> Role {
        let (tokens, start) = (self.tokens, self.tokens.span(index).start);
        let is_in_list = matches!(tokens.previous(index), "(" | "," | "<");
        let is_lambda_parameter =
            is_in_list && self.lambda_parameters.contains(&index) && matches!(tokens.text(index + 1), "," | ")");
        if tokens.declares_type(index.wrapping_sub(1)) {
            Role::DeclaresType
        } else if self.fields.contains(&start) {
            Role::DeclaresVariable
        } else if self.methods.contains(&start) || self.has_body(index) {
            Role::DeclaresMethod
        } else if tokens.is(index + 1, b'(') {
            Role::Called { has_arguments: !tokens.is(index + 2, b')') }
        } else if self.follows_colons(self.before_type_arguments(index)) {
            Role::Referenced
        } else if may_declare_variable(tokens, index)
            || is_lambda_parameter
            || (is_in_list && tokens.text(index + 1) == "extends")
        {
            Role::DeclaresVariable
        } else if tokens.is(index + 1, b'=') && !tokens.is(index + 2, b'=') {
            Role::Assigned
        } else if tokens.is(index + 1, b'.') {
            Role::Qualifies
        } else {
            Role::Other
        }
    }

    /// Tells a method in a block that the parser has skipped.
    fn has_body(&self, name: usize) -> bool {
        let tokens = self.tokens;
        tokens.is(name + 1, b'(')
            && !matches!(tokens.previous(name), "new" | ".")
            && matches!(tokens.text(tokens.skip(name + 1)), "{" | "throws")
    }

    fn follows_colons(&self, index: usize) -> bool {
        self.tokens.is(index.wrapping_sub(1), b':') && self.tokens.is(index.wrapping_sub(2), b':')
    }

    /// Type arguments may stand between the dot and the name of a method.
    fn before_type_arguments(&self, name: usize) -> usize {
        let tokens = self.tokens;
        if !tokens.is(name.wrapping_sub(1), b'>') {
            return name;
        }
        let opens = |&index: &usize| tokens.is(index, b'<') && matches!(tokens.previous(index), "." | ":");
        let opening = (name.saturating_sub(MAX_TYPE_TOKENS)..name).rfind(opens);
        opening.filter(|&index| tokens.after_angles(index) == name).unwrap_or(name)
    }

    fn receiver(&self, name: usize) -> Receiver<'a> {
        let (tokens, start) = (self.tokens, self.before_type_arguments(name));
        let last = match tokens.previous(start) {
            "." if !tokens.is(start.wrapping_sub(2), b'.') => start.wrapping_sub(2),
            ":" if self.follows_colons(start) => start.wrapping_sub(3),
            _ => return Receiver::None,
        };
        match tokens.text(last) {
            "this" if tokens.previous(last) != "." => Receiver::This,
            "super" => Receiver::Super,
            word if tokens.is_word(last) && !is_keyword(word) => Receiver::Name(tokens.name_in_source(last)),
            _ => Receiver::Expression,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Settings;
    use crate::java::parse_declarations;

    fn parts_of_x(members: &str) -> String {
        let file = parse_declarations(&format!("abstract class A {{ {members} }}"), &Settings::default()).unwrap();
        let occurrences = Occurrences::of(&file);
        Vec::from_iter(occurrences.named("X").map(|it| format!("{:?} {:?}", it.role, it.receiver))).join(", ")
    }

    #[test]
    fn a_name_has_the_part_that_its_place_gives_it() {
        let called = "Called { has_arguments: false }";
        for (members, expected) in [
            ("abstract List<B> X(); boolean b = 1 > X();", &*format!("DeclaresMethod None, {called} None")),
            (
                "Object o = new B() { int X() { return B.<C>X(); } };",
                &format!("DeclaresMethod None, {called} Name(\"B\")"),
            ),
            ("Object o = f()::X, p = this::<B>X;", "Referenced Expression, Referenced This"),
            ("int a, X; void f() { int b, X; X = 1; }", "DeclaresVariable None, Other None, Assigned None"),
            ("Object o = f((a, X) -> X.b);", "DeclaresVariable None, Qualifies None"),
            (
                "<X extends B> void f(Object o) { if (o instanceof B X && c) {} }",
                "DeclaresVariable None, DeclaresVariable None",
            ),
            (
                "class X {} String s = \"\\u0058\", t = \"\" + \"X\";",
                "DeclaresType None, String None, String None, String None",
            ),
        ] {
            assert_eq!(parts_of_x(members), expected, "{members}");
        }
    }
}
