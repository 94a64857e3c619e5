//! Leaves out a private accessor that nothing can reach.

use rustc_hash::FxHashSet;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{LaterPass, Tidy};
use crate::config::Rule;
use crate::java::model::{Annotation, MemberId, MethodId};
use crate::lombok::KnownList;

pub const RULE: Definition = Definition {
    rule: Rule::UnusedMethods,
    guarantee: Guarantee::SameBehaviour("Only code that lists a class's private methods can tell"),
    doc: Doc {
        result: "No private accessor that nothing calls",
        example: "
-@Getter(AccessLevel.PRIVATE)
 private int size;",
        details: "",
        holds_back: &[
            "if a string or a resource anywhere in the workspace may name the method;",
            "if the method, its field or its class has an annotation, which a framework may act on;",
            "if the workspace lists methods by reflection, or a resource names the class;",
            "for a setter, if Jackson or another library may fill objects of the class.",
        ],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    if tidy.later == LaterPass::Templates || tidy.is_draft() {
        return;
    }
    let (changes, blueprints) = (&tidy.context.changes, tidy.blueprints);
    let methods = changes.ids().flat_map(|class| changes.method_ids(class));
    let is_private_accessor = |&id: &MethodId| changes[id].accessor_of.is_some() && changes[id].modifiers.is_private();
    let candidates = Vec::from_iter(methods.filter(is_private_accessor));
    if candidates.is_empty() {
        return;
    }
    let read = blueprints.reads().map(|(class, read)| (class, read.member.as_str()));
    let forwarded = blueprints.forwarding_methods.iter().map(|it| (it.method.class, it.target.as_str()));
    let called: FxHashSet<_> = read.chain(forwarded).collect();
    for id in candidates {
        let name = &tidy.context[id].name;
        let is_named = called.contains(&(id.class, name.as_str())) || tidy.written().has(name);
        if !is_named && !tidy.omits(id) && !takes_written_text(tidy, id) && !may_be_found_by_reflection(tidy, id) {
            tidy.context.changes.omit(MemberId::Method(id));
            tidy.count();
        }
    }
}

/// A lazy getter has its field's initializer, and any accessor may have lines of its field's Javadoc.
fn takes_written_text(tidy: &Tidy, id: MethodId) -> bool {
    let method = &tidy.context[id];
    let doc = method.accessor_of.and_then(|field| tidy.context[id.class].fields[field].doc.as_ref());
    method.body.as_ref().is_some_and(|body| body.moved_code().is_some())
        || doc.is_some_and(|doc| doc.lines.iter().any(|line| line.moved))
}

fn may_be_found_by_reflection(tidy: &Tidy, id: MethodId) -> bool {
    let (context, method) = (&tidy.context, &tidy.context[id]);
    let field = method.accessor_of.map(|field| &context[id.class].fields[field].modifiers);
    let is_inert = |annotation: &Annotation| {
        ["java.lang.SuppressWarnings", "java.lang.Deprecated"].iter().any(|name| annotation.is_named(name))
            || context.knows(KnownList::NonNull, annotation)
    };
    let around = [&method.modifiers, &context[id.class].modifiers].into_iter().chain(field);
    let mut written = around.flat_map(|it| &it.annotations).filter(|it| it.is_foreign && it.is_written());
    let accessor = tidy.named_member(id.class, &method.name);
    // What stays of Lombok may call it too.
    context.changes.keeps_any_in(id.class)
        || written.any(|annotation| !is_inert(annotation))
        || tidy.may_be_looked_up(id.class, &method.name)
        || context.environment.index.may_list_accessor(&context.file.package, accessor, !method.parameters.is_empty())
}
