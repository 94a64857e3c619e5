//! Makes a record of a class with Lombok's value semantics.
//!
//! The rule runs twice: it names its candidates, `migration::records` looks at their users, and then it converts.

mod annotations;
mod conditions;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{LaterPass, Noun, Tidy};
use crate::config::Rule;
use crate::java::Role;
use crate::java::model::{Body, ClassId, Field, Flags, MemberId, Method, MethodId, MethodKind, RecordCandidate};

pub const RULE: Definition = Definition {
    rule: Rule::Records,
    guarantee: Guarantee::Changes("Accessors' names, hash values and the text of `toString` change"),
    doc: Doc {
        result: "A record for `@Value`, with its callers",
        example: r#"
-@Value
-public class Money {
-    /** In cents. */
-    long amount;
-    @NonNull Currency currency;
+/**
+ * @param amount In cents.
+ */
+public record Money(long amount, Currency currency) {
+    public Money {
+        Objects.requireNonNull(currency, "currency is marked non-null but is null");
+    }
 }
 ...
-    return price.getAmount();
+    return price.amount();"#,
        details: "From Java 16, a final class with `@Value`, or with the same from its parts, becomes a record. \
            Methods, static members, nested types, generics and interfaces stay. `@Builder` and `@With` become \
            plain Java, and a getter stays if an interface needs it. javac finds the calls in every module, so \
            this needs a JDK, and often `--classpath auto`.\n\
            A constructor that `@Builder` made becomes as open as its record, and one with \
            `@ConstructorProperties` stays for that annotation's sake. Jackson needs version 2.12 for records, \
            and Gson 2.10. Jackson may write the keys in another order. A library that lists the bean properties of any object, as some mappers do, finds \
            none on a record.\n\
            The records and their callers are written [together or not at \
            all](commands.md#when-apply-is-stopped). So give the rule as a flag, or in the `unlombok.toml` \
            that holds for the path that you name. Standard input, `delombok`, `merge` and `rebase` make no \
            records.",
        holds_back: &[
            "for a class that is not final, has a superclass, is `Serializable`, or can capture an outer instance \
            or variable;",
            "for a field that is an array, transient, excluded, initialized, mutable, deprecated or not private;",
            "for a field that is not its getter's bean property, such as `isOpen` or `xPos`;",
            "if the class has a method with a field's name, or calls one of an outer class or an import, which \
            the accessor would capture;",
            "for a written getter, `equals` or `hashCode`, and if there is no `toString`;",
            "for a constructor that would become more open, or that sets only some fields;",
            "for an annotation on the class or a field that is not for nullness, Jackson, validation or OpenAPI;",
            "for a class of one field that Jackson or another library may read from JSON. Such a class is read \
            from a bare value, and a record is not;",
            "if a Jackson mix-in may be meant for it, or a string may name a getter or a property;",
            "if a template, a mapper, a config file, or Kotlin, Groovy or Scala names the class, or a template \
            has one of its properties. A page of HTML counts as a template if it names Thymeleaf, or lies below \
            `resources` or `WEB-INF` but not in their `static` or `public`;",
            "if an expression mixes it with another final class, so that `Record` could become part of its type;",
            "for a serializable method reference to a getter;",
            "for a caller that javac can't resolve, or that lies outside the paths given.",
        ],
    },
    untyped: None,
    explains: Some(("converted", Noun { one: "class", many: "classes" })),
    apply,
};

fn apply(tidy: &mut Tidy) {
    for class in tidy.context.file.classes.ids() {
        if tidy.is_draft() || !conditions::has_value_semantics(tidy, class) {
            continue;
        }
        let (body, plan) = (tidy.body_of(class), tidy.context.environment.records);
        let verdict = match conditions::obstacle(tidy, class) {
            Some(obstacle) => Err(obstacle),
            None if tidy.later == LaterPass::Templates => Err("a template works on its file".to_owned()),
            None => plan.and_then(|plan| plan.verdicts.get(&body.start)).cloned().unwrap_or_else(|| {
                tidy.tidied.record_candidates.push(candidate(tidy, class));
                Err("this run can't change its callers; name files or folders, and give --tidy records as a flag"
                    .to_owned())
            }),
        };
        if let Ok(needed_getters) = &verdict {
            convert(tidy, class, needed_getters);
        }
        tidy.decide(class, body.start, verdict.err());
    }
}

/// Callers follow, whatever rules their own folder has.
pub fn rename_calls(tidy: &mut Tidy) {
    for (span, accessor) in tidy.context.environment.records.iter().flat_map(|plan| &plan.renames) {
        tidy.context.changes.replace_reference(*span, accessor.as_str().into());
    }
}

fn candidate(tidy: &Tidy, id: ClassId) -> RecordCandidate {
    let (class, changes) = (&tidy.context[id], &tidy.context.changes);
    let getter =
        |(index, field): (usize, &Field)| Some((conditions::getter(class, index)?.name.clone(), field.name.clone()));
    let fields = || conditions::components(class).map(|(_, field)| field);
    let constructors =
        class.constructors().flat_map(|it| it.parameters.iter().map(|it| &it.modifiers).chain([&it.modifiers]));
    let modifiers = fields().map(|field| &field.modifiers).chain([&class.modifiers]).chain(constructors);
    let annotations = Vec::from_iter(modifiers.flat_map(|it| &it.annotations).map(|annotation| annotation.span));
    let mut quoted = fields().flat_map(|field| tidy.written().named(&field.name)).filter(|it| it.role == Role::String);
    RecordCandidate {
        quotes_property: quoted.any(|string| annotations.iter().all(|annotation| !annotation.contains(string.span))),
        name: changes.qualified_name(&changes.file.package, id),
        body: tidy.body_of(id),
        has_interfaces: !class.implements.is_empty(),
        getters: conditions::components(class).filter_map(getter).collect(),
    }
}

/// Leaves out what a record has by itself. The renderer then moves the fields into the header.
fn convert(tidy: &mut Tidy, class: ClassId, needed_getters: &[String]) {
    for index in 0..tidy.context[class].methods.len() {
        let (id, method) = (MethodId { class, index }, tidy.context[class].methods[index].clone());
        let is_getter =
            conditions::components(&tidy.context[class]).any(|(field, _)| conditions::is_getter(&method, field));
        if method.site.is_some() {
            continue;
        } else if is_getter && needed_getters.contains(&method.name) {
            tidy.context.changes.replace_generated_method(id, Method { doc: Vec::new(), ..method }.overriding());
        } else if is_getter || conditions::is_implied(tidy, id) {
            tidy.context.changes.omit(MemberId::Method(id));
        } else if method.is_constructor() {
            make_compact(tidy, id, method);
        }
    }
    for field in tidy.context.changes.fields_where(class, |field| !field.modifiers.is_static()) {
        tidy.context.changes.restore_doc(field);
    }
    tidy.tidied.records.insert(class);
}

fn make_compact(tidy: &mut Tidy, id: MethodId, mut constructor: Method) {
    let (own, of_class) = (constructor.modifiers.flags, conditions::access_of(tidy, id.class));
    let mut body = constructor.body.take();
    if let Some(body) = &mut body {
        body.planned_steps.clear();
    }
    // A subclass in another package sees a protected record, but not a protected constructor of it.
    let stays_public = of_class == Flags::PROTECTED && own == Flags::PUBLIC;
    let is_annotated = constructor.modifiers.annotations.iter().any(|it| annotations::matters_on_constructor(it));
    if !stays_public && !is_annotated && body.as_deref().is_none_or(Body::is_empty) {
        return tidy.context.changes.omit(MemberId::Method(id));
    }
    constructor.modifiers.flags = if stays_public { own } else { of_class };
    tidy.context
        .changes
        .replace_generated_method(id, Method { kind: MethodKind::CompactConstructor, body, ..constructor });
}
