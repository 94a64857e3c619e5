//! Splits signatures into the parts that javac always needs, and those that it needs only for code that names them.
//!
//! Each method's types lead javac to further files, so it would read most of a module for one variable.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::skeleton::{Marks, Member, Skeleton};
use super::summary::supertypes;
use super::tokens::Tokens;
use super::{imports, lexer};
use crate::base::text::Span;

/// Statements and annotations use these methods without naming them, and every interface has those of `Object`.
const IMPLIED: [&str; 6] = ["close", "iterator", "value", "equals", "hashCode", "toString"];

pub struct Part {
    /// The part is needed for code that has one of these names, and always if there are none.
    pub names: Vec<String>,
    pub text: String,
}

impl Part {
    pub fn always(text: &str) -> Part {
        Part { names: Vec::new(), text: text.to_owned() }
    }
}

/// Gives the simple names of the interfaces that those of a file extend.
pub fn extended_interfaces(tokens: &Tokens) -> Vec<String> {
    let keywords = (0..tokens.len()).filter(|&index| tokens.text(index) == "interface");
    let names = keywords.flat_map(|keyword| supertypes(tokens, keyword, tokens.len()).0);
    names.map(|name| name.rsplit('.').next().unwrap_or_default().to_owned()).collect()
}

/// The texts of the parts add up to `signatures`. An extended interface keeps its methods, since a lambda may
/// implement the one that a subinterface leaves abstract.
pub fn parts(signatures: &str, extended: &FxHashSet<String>) -> Option<Vec<Part>> {
    let tokens = lexer::tokenize(signatures).ok()?;
    let header = imports::read(&tokens).ok()?;
    let members = optional_members(&tokens, header.end, extended);

    // Each word has the places of the members that use it, or `None` if a part that always stays does.
    let mut users: FxHashMap<String, Option<BTreeSet<usize>>> = FxHashMap::default();
    for index in (header.end..tokens.len()).filter(|&index| tokens.is_word(index)) {
        let place = members.partition_point(|(range, _)| range.end <= index);
        let of_word = users.entry(tokens.name(index)).or_insert_with(|| Some(BTreeSet::new()));
        if !members.get(place).is_some_and(|(range, _)| range.contains(&index)) {
            *of_word = None;
        } else if let Some(places) = of_word {
            places.insert(place);
        }
    }
    let imports = header.imports.iter().filter(|import| !import.is_wildcard).filter_map(|import| {
        let places = users.get(import.simple_name())?.as_ref()?;
        Some((import.span, places.iter().flat_map(|&place| members[place].1.clone()).collect()))
    });
    let members = members.iter().map(|(range, names)| {
        // A comment that deprecates goes with its member.
        let start = tokens.span(range.start - 1).end;
        (Span::new(start, tokens.span(range.end - 1).end), names.clone())
    });

    let (mut parts, mut copied) = (Vec::new(), 0);
    for (span, names) in imports.chain(members) {
        parts.push(Part::always(signatures.get(copied..span.start)?));
        parts.push(Part { names, text: span.of(signatures).to_owned() });
        copied = span.end;
    }
    parts.push(Part::always(&signatures[copied..]));
    Some(parts)
}

/// Gives the tokens and the names of each member that can go without a change to the meaning of code that lacks them.
fn optional_members(tokens: &Tokens, start: usize, extended: &FxHashSet<String>) -> Vec<(Range<usize>, Vec<String>)> {
    // Two abstract methods keep an interface from becoming functional.
    let mut kept: FxHashMap<usize, FxHashSet<String>> = FxHashMap::default();
    let mut optional = Vec::new();
    for Member { tokens: range, owner, is_in_interface, .. } in
        Skeleton::build(tokens, &Marks::new(tokens).counted(), start).members
    {
        let outline = outline(tokens, range.clone());
        let has = |word: &str| outline.iter().any(|&index| tokens.text(index) == word);
        if outline.iter().any(|&index| tokens.declares_type(index)) {
            continue;
        }
        let first = outline.iter().copied().find(|&index| matches!(tokens.text(index), "(" | "=" | ";"));
        if let Some(parameters) = first.filter(|&index| tokens.is(index, b'(')) {
            let (name, owner_name) = (tokens.name(parameters - 1), tokens.name(owner + 1));
            if name == owner_name || IMPLIED.contains(&name.as_str()) {
                continue;
            }
            if is_in_interface && !has("static") {
                let kept = kept.entry(owner).or_default();
                // A default method decides whether an inherited one is abstract.
                if !tokens.is(range.end - 1, b';') || extended.contains(&owner_name) {
                    continue;
                }
                if kept.len() < 2 || kept.contains(&name) {
                    kept.insert(name);
                    continue;
                }
            }
            optional.push((range, vec![name]));
        } else if first.is_some() && has("private") && !(has("final") && has("=")) {
            // A constant stays, since others may rest on it.
            let is_name =
                |&index: &usize| tokens.is_word(index) && matches!(tokens.text(index + 1), "=" | "," | ";" | "[");
            optional.push((range, outline.iter().copied().filter(is_name).map(|index| tokens.name(index)).collect()));
        }
    }
    optional
}

/// Gives a member's tokens outside its annotations and brackets.
fn outline(tokens: &Tokens, member: Range<usize>) -> Vec<usize> {
    let first = tokens.after_annotations(member.start);
    let all = std::iter::successors(Some(first), |&index| Some(tokens.after_annotations(tokens.skip(index))));
    all.take_while(|&index| index < member.end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives what javac sees for code with these names.
    fn seen(source: &str, names: &[&str]) -> String {
        let extended = extended_interfaces(&lexer::tokenize(source).unwrap()).into_iter().collect();
        let parts = parts(source, &extended).unwrap();
        assert_eq!(String::from_iter(parts.iter().map(|part| part.text.as_str())), source);
        let is_seen = |part: &&Part| part.names.is_empty() || part.names.iter().any(|it| names.contains(&it.as_str()));
        parts.iter().filter(is_seen).map(|part| part.text.as_str()).collect()
    }

    #[test]
    fn a_member_and_its_imports_stay_if_it_is_named() {
        let source = "import a.B;import a.C;import a.N;import d.*;class A { @N(1) B f() {} <T> C f(T t) {} \
                      /** @deprecated */ C g() {} private B[] h = {}, i; class J { C k() {} } }";
        assert_eq!(seen(source, &[]), "import d.*;class A { class J { } }");
        assert_eq!(seen(source, &["i"]), "import a.B;import d.*;class A { private B[] h = {}, i; class J { } }");
        assert_eq!(
            seen(source, &["f"]),
            "import a.B;import a.C;import a.N;import d.*;class A { @N(1) B f() {} <T> C f(T t) {} class J { } }"
        );
    }

    #[test]
    fn what_code_can_use_without_its_name_stays() {
        for source in [
            "class A { <T> A(T t) {} public void close() {} static {} B b; private static final int C = f(); }",
            "class A { private class B {} private record C(int d) {} enum E { F(1); void g() {} } }",
            "record A(int b) { private A {} }",
            "interface A { boolean equals(Object o); void b(); void c(); void b(int i); default void d() {} }",
            "interface A { void b(); void c(); void d(); } interface E extends p.A<B> { default void b() {} }",
        ] {
            assert_eq!(seen(source, &[]), source);
        }
    }

    #[test]
    fn an_interface_keeps_two_abstract_methods() {
        let source = "interface A { static A of() {} void b(); void c(); void d(); }";
        assert_eq!(seen(source, &[]), "interface A { void b(); void c(); }");
    }
}
