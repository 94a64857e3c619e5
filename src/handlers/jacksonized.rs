//! `@Jacksonized` tells Jackson to deserialize through the builder, or to use fluent accessors.
//!
//! ```text
//! @Jacksonized @Builder       @JsonDeserialize(builder = User.UserBuilder.class)
//! class User {}               class User {
//!                                 ...
//!                                 @JsonPOJOBuilder(withPrefix = "", buildMethodName = "build")
//!                                 public static class UserBuilder {
//! ```

use super::shared::arguments::{Handled, misuse};
use super::shared::builders::options::class_name;
use super::shared::context::Context;
use super::shared::copied_annotations;
use crate::java::model::{Annotation, ClassId, Flags, MemberId, MethodId, Modifiers, string_literal};
use crate::lombok::{KnownList, Lombok, Quirk, keys};

const JSON_PROPERTY: &str = "com.fasterxml.jackson.annotation.JsonProperty";
const JSON_IGNORE: &str = "com.fasterxml.jackson.annotation.JsonIgnore";
const DATABIND_PACKAGES: [(&str, &str); 2] =
    [("2", "com.fasterxml.jackson.databind.annotation"), ("3", "tools.jackson.databind.annotation")];

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let modifiers = context[class].modifiers.clone();
    for_builder(context, class, None, &modifiers, annotation)?;
    let is_fluent = modifiers.annotation(Lombok::Accessors).is_some_and(|accessors| accessors.is_set("fluent"));
    if is_fluent && context.has(Quirk::JacksonizesFluentFields) {
        for_fluent_accessors(context, class, annotation)
    } else {
        Ok(())
    }
}

pub fn on_method(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    for_builder(context, method.class, Some(method), &context[method].modifiers.clone(), annotation)
}

fn for_builder(
    context: &mut Context,
    class: ClassId,
    method: Option<MethodId>,
    modifiers: &Modifiers,
    annotation: &Annotation,
) -> Handled {
    let (builder, suffix) = match (modifiers.annotation(Lombok::Builder), modifiers.annotation(Lombok::SuperBuilder)) {
        (None, None) => return Ok(()),
        (Some(builder), None) => (builder, ""),
        (None, Some(builder)) => (builder, "Impl"),
        _ => return Err(misuse(annotation, "has two builders to choose from", "remove `@Builder` or `@SuperBuilder`")),
    };
    let target = &context[class];
    if target.modifiers.is_abstract() {
        return Err(misuse(
            annotation,
            "is on an abstract class, which Jackson can't build",
            "put it on the subclasses",
        ));
    }
    if DATABIND_PACKAGES.iter().any(|(_, package)| target.modifiers.has_named(&format!("{package}.JsonDeserialize"))) {
        return Err(misuse(annotation, "is on a class that has `@JsonDeserialize` already", "remove one of them"));
    }
    let builder_name = class_name(context, class, method, builder)? + suffix;
    // Without the class, the builder's handler has said what is wrong.
    let Some(builder_class) = context.changes.member_class(class, &builder_name) else { return Ok(()) };
    let deserialize_arguments = format!("builder = {}.{builder_name}.class", target.name);
    let (prefix, build) =
        (builder.string("setterPrefix").unwrap_or(""), builder.string("buildMethodName").unwrap_or("build"));
    let builder_arguments =
        format!("withPrefix = {}, buildMethodName = {}", string_literal(prefix), string_literal(build));
    let copied = copied_annotations::listed(context, &target.modifiers, KnownList::BuilderClass);
    // A copy has to count as generated, even on a written builder class.
    for original in copied {
        context.changes.annotate(MemberId::Class(builder_class), original.copy());
    }

    let versions = context.config.list(keys::JACKSON_VERSIONS);
    let is_wanted =
        |version: &str| versions.iter().any(|wanted| wanted == version) || (versions.is_empty() && version == "2");
    for (_, package) in DATABIND_PACKAGES.iter().filter(|(version, _)| is_wanted(version)) {
        context.changes.annotate(
            MemberId::Class(class),
            Annotation::with_arguments(&format!("{package}.JsonDeserialize"), deserialize_arguments.as_str()),
        );
        context.changes.annotate(
            MemberId::Class(builder_class),
            Annotation::with_arguments(&format!("{package}.JsonPOJOBuilder"), builder_arguments.as_str()),
        );
    }
    context.changes.remove_flags(MemberId::Class(builder_class), Flags::PRIVATE.when(!suffix.is_empty()));
    Ok(())
}

/// Jackson doesn't take `name()` for a getter, so each field says what it is called.
fn for_fluent_accessors(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let mut previous_type = None;
    for id in context.changes.fields_where(class, |_| true) {
        let field = &context[id];
        let is_ignored = field.modifiers.has_named(JSON_IGNORE) && context.has(Quirk::JacksonizedHonoursIgnore);
        if field.modifiers.has_named(JSON_PROPERTY) || is_ignored {
            if context.has(Quirk::JacksonizedStopsEarly) {
                break;
            }
            continue;
        }
        let Some(site) = field.site else { continue };
        if previous_type.replace(site.ty) == Some(site.ty) {
            return Err(misuse(
                annotation,
                "can't name fields that are declared together",
                "give each field its own declaration",
            ));
        }
        let added = if field.is_transient() && context.has(Quirk::JacksonizedHonoursIgnore) {
            Annotation::generated(JSON_IGNORE)
        } else {
            Annotation::with_arguments(JSON_PROPERTY, string_literal(&field.name))
        };
        context.changes.annotate(MemberId::Field(id), added);
    }
    Ok(())
}
