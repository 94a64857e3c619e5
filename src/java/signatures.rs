//! Cuts a source down to what javac needs of it.
//!
//! Each statement, import and method's type leads javac to further files, so it would read most of a module for one
//! variable.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::occurrences::{Occurrences, Role};
use super::{may_mention, parse_declarations};
use crate::base::text::{Edit, Span, splice};
use crate::config::Settings;
use crate::java::model::{Class, ClassKind, Field, MemberKind, Method, ParsedFile};

/// Statements and annotations use these methods without naming them, and every interface has those of `Object`.
const IMPLIED: [&str; 6] = ["close", "iterator", "value", "equals", "hashCode", "toString"];
/// This stands for the value of a field that can be no constant.
const ANY_VALUE: &str = "null";

#[derive(Clone)]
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

/// A member that can go without a change to the meaning of code that lacks its names.
struct Optional {
    span: Span,
    names: Vec<String>,
}

/// Gives the declarations without statements and comments, and without the imports that only those need.
///
/// An `extended` interface keeps its methods, since a lambda may implement the one that a subinterface leaves abstract.
pub fn signatures(source: &str, extended: &FxHashSet<String>) -> Option<Vec<Part>> {
    let file = parse_declarations(source, &Settings::default())?;
    let mut omitted = Vec::from_iter(blocks(&file).map(Edit::delete));
    for field in outer_classes(&file).flat_map(|class| class.fields.iter()) {
        let value = field.site.and_then(|site| site.initializer).filter(|_| !may_be_constant(field));
        omitted.extend(value.map(|value| Edit::replace(value, ANY_VALUE)));
    }
    omitted.sort_by_key(|edit| edit.span);
    let is_omitted = |span: Span| covering(&omitted, |edit| edit.span, span).is_some();

    let mut members = Vec::from_iter(outer_classes(&file).flat_map(|class| optional_members(class, extended)));
    members.sort_by_key(|member| member.span);
    let imports = imports(&file, &members, is_omitted);
    // This tag alone makes a member deprecated.
    let is_idle = |comment: &Span| !is_omitted(*comment) && !may_mention(comment.of(source), ["@deprecated"]);
    let comments = Vec::from_iter(file.comments.iter().copied().filter(is_idle));
    omitted.extend(comments.into_iter().map(|comment| Edit::replace(comment, " ")));
    omitted.sort_by_key(|edit| edit.span);

    let mut edits = omitted.into_iter().peekable();
    let mut text_of = |span: Span| {
        let (mut text, mut copied) = (String::new(), span.start);
        while let Some(edit) = edits.next_if(|edit| edit.span.start < span.end) {
            text.extend([file.source.get(copied..edit.span.start)?, &edit.text]);
            copied = edit.span.end;
        }
        Some(text + file.source.get(copied..span.end)?)
    };
    let (mut parts, mut copied) = (Vec::new(), 0);
    for Optional { span, names } in imports.into_iter().chain(members) {
        parts.push(Part::always(&text_of(Span::new(copied, span.start))?));
        let text = text_of(span)?;
        parts.extend((!names.is_empty()).then_some(Part { names, text }));
        copied = span.end;
    }
    parts.push(Part::always(&text_of(Span::new(copied, source.len()))?));
    Some(parts)
}

/// Empties each body of a method or an initializer whose text is of no interest.
pub fn without_blocks(source: &str, is_of_interest: impl Fn(&str) -> bool) -> Option<String> {
    let file = parse_declarations(source, &Settings::default())?;
    let removed = blocks(&file).filter(|block| !is_of_interest(block.of(source)));
    splice(source, &mut Vec::from_iter(removed.map(Edit::delete))).ok()
}

fn outer_classes(file: &ParsedFile) -> impl Iterator<Item = &Class> {
    file.classes.ids().filter(|&class| !file.classes.is_local(class)).map(|class| &file.classes[class])
}

/// Gives what is within the braces of the outermost methods and initializers.
fn blocks(file: &ParsedFile) -> impl Iterator<Item = Span> {
    let braces = outer_classes(file).flat_map(|class| {
        let bodies = class.methods.iter().filter_map(|method| Some(method.body_site()?.braces));
        bodies.chain(class.initializer_blocks().map(|block| block.braces))
    });
    // A brace may be written as an escape.
    let has_plain_braces =
        |braces: &Span| braces.of(&file.source).starts_with('{') && braces.of(&file.source).ends_with('}');
    braces.filter(has_plain_braces).map(|braces| Span::new(braces.start + 1, braces.end - 1))
}

fn may_be_constant(field: &Field) -> bool {
    field.ty.primitive().is_some() || field.ty.is_java_lang("String")
}

/// Gives the position of the item that `span` lies in. The items are in order.
fn covering<T>(items: &[T], span_of: impl Fn(&T) -> Span, span: Span) -> Option<usize> {
    let position = items.partition_point(|item| span_of(item).start <= span.start).checked_sub(1)?;
    span_of(&items[position]).contains(span).then_some(position)
}

/// Gives the imports that no lasting part needs, each with the names of the members that do.
fn imports(file: &ParsedFile, members: &[Optional], is_omitted: impl Fn(Span) -> bool) -> Vec<Optional> {
    let occurrences = Occurrences::of(file);
    let after_imports = Span::new(file.imports.last().map_or(0, |import| import.span.end), file.source.len());
    // Each name has the positions of the members that use it, or `None` if a part that always stays does.
    let mut users: FxHashMap<&str, Option<BTreeSet<usize>>> = FxHashMap::default();
    for name in occurrences.within(after_imports).iter().filter(|it| it.role != Role::String && !is_omitted(it.span)) {
        let of_name = users.entry(&name.text).or_insert_with(|| Some(BTreeSet::new()));
        match (covering(members, |member| member.span, name.span), of_name) {
            (Some(member), Some(positions)) => drop(positions.insert(member)),
            (_, of_name) => *of_name = None,
        }
    }
    let single = file.imports.iter().filter(|import| !import.is_wildcard);
    let optional = single.filter_map(|import| {
        let positions = users.get(import.simple_name()).map_or(Some(BTreeSet::new()), Option::clone)?;
        let names = positions.into_iter().flat_map(|position| members[position].names.clone());
        Some(Optional { span: import.span, names: names.collect() })
    });
    optional.collect()
}

fn optional_members(class: &Class, extended: &FxHashSet<String>) -> Vec<Optional> {
    // An enum's constants may override its methods.
    let Some(site) = class.site.as_ref().filter(|site| site.has_braces && class.kind != ClassKind::Enum) else {
        return Vec::new();
    };
    let mut methods = class.methods.iter();
    let mut fields = class.fields.iter().filter_map(|field| Some((field, field.site?.name))).peekable();
    let (mut optional, mut kept_abstract, mut start) = (Vec::new(), FxHashSet::default(), site.body.start + 1);
    for &(kind, member) in &site.members {
        let mut declared = Vec::new();
        while let Some((field, name)) = fields.next_if(|(_, name)| name.start < member.end) {
            declared.extend(member.contains(name).then_some(field));
        }
        let names = match kind {
            MemberKind::Method | MemberKind::Constructor => {
                let method = methods.next().filter(|method| is_optional(method, class, extended, &mut kept_abstract));
                Vec::from_iter(method.map(|method| method.name.clone()))
            }
            // A constant stays, since others may rest on it.
            MemberKind::State if declared.iter().all(|field| field.modifiers.is_private() && !field.is_fixed()) => {
                declared.iter().map(|field| field.name.clone()).collect()
            }
            MemberKind::State | MemberKind::Class => Vec::new(),
        };
        // A comment that deprecates goes with its member.
        let span = Span::new(std::mem::replace(&mut start, member.end), member.end);
        optional.extend((!names.is_empty()).then_some(Optional { span, names }));
    }
    optional
}

/// `kept_abstract` collects two methods of an interface, which keep it from becoming functional.
fn is_optional<'a>(
    method: &'a Method,
    class: &Class,
    extended: &FxHashSet<String>,
    kept_abstract: &mut FxHashSet<&'a str>,
) -> bool {
    if method.is_constructor() || IMPLIED.contains(&method.name.as_str()) {
        return false;
    }
    if !class.is_interface() || method.modifiers.is_static() {
        return true;
    }
    // A default method decides whether an inherited one is abstract.
    if method.body.is_some() || extended.contains(&class.name) {
        return false;
    }
    if kept_abstract.len() < 2 {
        kept_abstract.insert(&method.name);
    }
    !kept_abstract.contains(method.name.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives what javac sees for code with these names.
    fn seen(source: &str, names: &[&str]) -> String {
        let parts = signatures(source, &FxHashSet::from_iter(["Extended".to_owned()])).unwrap();
        let is_seen = |part: &&Part| part.names.is_empty() || part.names.iter().any(|it| names.contains(&it.as_str()));
        parts.iter().filter(is_seen).map(|part| part.text.as_str()).collect()
    }

    #[test]
    fn only_declarations_and_their_imports_stay() {
        let source = "import a.B;import a.C;import d.*; @N({1}) record R(@N({2}) B b) { static Object n = C.of(); \
                      void f() throws X { C.g(); } enum E { A; void h() { mark(); } } }";
        let expected = "import a.B;import d.*; @N({1}) record R(@N({2}) B b) { static Object n = null; \
                        void f() throws X {} enum E { A; void h() {} } }";
        assert_eq!(seen(source, &["f"]), expected);
        assert_eq!(without_blocks(source, |block| block.contains("mark")).unwrap(), source.replace(" C.g(); ", ""));
    }

    #[test]
    fn only_a_comment_that_deprecates_stays() {
        let source = "import/*a*/b.C; /** D. */ class/**/E { /** @deprecated */ void f() {/*g*/} } // h";
        assert_eq!(seen(source, &["f"]), "   class E { /** @deprecated */ void f() {} }  ");
    }

    #[test]
    fn a_member_and_its_imports_stay_if_it_is_named() {
        let source = "import a.B;import a.C;import a.N;import d.*;class A { @N(1) B f() {} <T> C f(T t) {} \
                      /** @deprecated */ C g() {} private B[] h, i; class J { C k() {} } }";
        assert_eq!(seen(source, &[]), "import d.*;class A { class J { } }");
        assert_eq!(seen(source, &["i"]), "import a.B;import d.*;class A { private B[] h, i; class J { } }");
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
            "interface Extended { void b(); void c(); void d(); }",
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
