//! Writes `hashCode` in one line for each field, with a helper for the values that may be null.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{Noun, Tidy};
use crate::base::identifiers::fresh_name;
use crate::config::Rule;
use crate::handlers::blueprints::{Comparison, SuperHash};
use crate::handlers::hash_code::{array_hash, returning_result};
use crate::handlers::nest::{Nest, WrittenClass, bridges_private_members, written_classes};
use crate::handlers::{Included, Read};
use crate::java::model::code::OBJECT;
use crate::java::model::{ClassId, Code, Flags, Method, Parameter, TypeRef, code};

pub const RULE: Definition = Definition {
    rule: Rule::HashCode,
    guarantee: Guarantee::SameBehaviour(
        "The same values, from one read of each field or getter. A class may gain a private method",
    ),
    doc: Doc {
        result: "One line for each field",
        example: "
-long id = getId();
-result = result * prime + (int) (id >>> 32 ^ id);
-Object name = getName();
-result = result * prime + (name == null ? 43 : name.hashCode());
+result = 59 * result + Long.hashCode(getId());
+result = 59 * result + hashOf(getName());",
        details: "`hashOf` is a private method, which gives Lombok's 43 for `null`. The classes within a top-level \
            class share one, unless that could run a static initializer sooner, or change a default \
            `serialVersionUID`.",
        holds_back: &["for a class that may inherit a method called `hashOf`."],
    },
    untyped: Some(Noun { one: "long `hashCode`", many: "long `hashCode` methods" }),
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    let is_replaced = tidy.context.settings.options.tidies(Rule::ObjectsHash);
    if tidy.blueprints.comparisons.is_empty() || is_replaced || !tidy.can_name("Long") {
        return;
    }
    let helper = helper_name(tidy);
    let mut by_top_level: BTreeMap<ClassId, Vec<&Comparison>> = BTreeMap::new();
    for comparison in &tidy.blueprints.comparisons {
        let class = comparison.hash_code.class;
        if tidy.omits(comparison.hash_code) {
            continue;
        }
        if comparison.members.iter().any(|member| needs_helper(&member.read)) {
            if tidy.inherits_method(class, &helper) != Some(false) {
                continue;
            }
            by_top_level.entry(tidy.context.changes.top_level_of(class)).or_default().push(comparison);
        }
        tidy.context.changes.set_statements(comparison.hash_code, body(comparison, &helper));
        tidy.count();
    }
    let (mut written, mut is_clear) = (None, FxHashMap::default());
    for (top_level, users) in by_top_level {
        let is_shared = users.len() > 1
            && can_serve_nested_classes(tidy, top_level, &mut written)
            && users.iter().all(|user| is_in_scope(tidy, user.hash_code.class, &helper, &mut is_clear));
        for user in &users[..if is_shared { 1 } else { users.len() }] {
            add_helper(tidy, if is_shared { top_level } else { user.hash_code.class }, &helper, user);
        }
    }
}

fn needs_helper(read: &Read) -> bool {
    read.ty.primitive().is_none() && !read.ty.is_array()
}

fn helper_name(tidy: &Tidy) -> String {
    let changes = &tidy.context.changes;
    let is_taken =
        |name: &str| changes.uses_name(name) || changes.iter().any(|class| class.methods.position(name).is_some());
    fresh_name("hashOf", is_taken)
}

/// `written` keeps the file's classes once they are read.
fn can_serve_nested_classes(tidy: &Tidy, top_level: ClassId, written: &mut Option<Vec<WrittenClass>>) -> bool {
    let context = &tidy.context;
    // A call of the helper initializes its class.
    if context[top_level].is_interface() || tidy.may_run_static_code(top_level) {
        return false;
    }
    !bridges_private_members(context)
        || !Nest::new(context, top_level, written.get_or_insert_with(|| written_classes(context.file)))
            .would_hash_new_bridge()
}

/// Tells whether no class around this one inherits a method that would hide the helper of the outermost.
fn is_in_scope(tidy: &mut Tidy, class: ClassId, helper: &str, is_clear: &mut FxHashMap<ClassId, bool>) -> bool {
    let around = Vec::from_iter(tidy.context.changes.outwards(class).skip(1));
    around
        .into_iter()
        .all(|outer| *is_clear.entry(outer).or_insert_with(|| tidy.inherits_method(outer, helper) == Some(false)))
}

fn add_helper(tidy: &mut Tidy, class: ClassId, name: &str, user: &Comparison) {
    let context = &mut tidy.context;
    // An inner class can have static methods only from Java 16 on.
    let is_static = context.changes.is_static(class) || context.settings.release.is_some_and(|release| release >= 16);
    let mut helper = Method::new(Flags::PRIVATE | Flags::STATIC.when(is_static), TypeRef::simple("int"), name)
        .with_parameters([Parameter::new(TypeRef::named(OBJECT), "value")])
        .with_body("return value == null ? 43 : value.hashCode();");
    context.mark_as_chosen(class, "METHOD", &mut helper.modifiers);
    context.changes.add_method(class, helper, user.origin);
}

fn body(Comparison { members, super_hash, caches, .. }: &Comparison, helper: &str) -> Code {
    let start = if *super_hash == Some(SuperHash::Start) { "super.hashCode()" } else { "1" };
    let mut steps = Code::new();
    if *super_hash == Some(SuperHash::FirstTerm) {
        steps += "result = 59 * result + super.hashCode();\n";
    }
    for Included { read, .. } in members {
        steps += code!("result = 59 * result{FILL}+ {term};\n", term = term(read, helper));
    }
    if steps.is_empty() && !caches {
        return code!("return {start};", start);
    }
    returning_result(&code!("int result = {start};\n{steps}", start, steps), *caches)
}

fn term(read: &Read, helper: &str) -> Code {
    let value = read.beside(&["result"]);
    match read.ty.primitive() {
        Some("boolean") => code!("({value} ? 79 : 97)", value),
        Some("long" | "float" | "double") => code!("{class}.hashCode({value})", class = read.ty.wrapper(), value),
        Some(_) => value,
        None if read.ty.is_array() => array_hash(&read.ty, &value),
        None => code!("{helper}({value})", helper, value),
    }
}
