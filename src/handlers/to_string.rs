//! `@ToString` prints the class's name and its fields.
//!
//! ```text
//! @ToString                   @Override
//! class Point {               public String toString() {
//!     int x, y;                   return "Point(x=" + x + ", y=" + y + ")";
//! }                           }
//! ```

use super::shared::arguments::Handled;
use super::shared::blueprints::{PrintedValue, Printout};
use super::shared::context::Context;
use super::shared::included_members::Selection;
use super::shared::read::Included;
use super::shared::{added_annotations, class_names, existing_members, included_members};
use crate::java::model::code::{ARRAYS, STRING};
use crate::java::model::{Annotation, ClassId, ClassKind, Code, Flags, Method, Nesting, TypeRef, code, string_literal};
use crate::lombok::keys::Key;
use crate::lombok::{Lombok, Quirk, keys};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    add(context, class, Some(annotation))
}

pub fn add(context: &mut Context, class: ClassId, annotation: Option<&Annotation>) -> Handled {
    let explicit = |name: &str| annotation.and_then(|annotation| annotation.boolean(name));
    let setting = |name: &str, key: Key| explicit(name).or(context.config.flag(key));
    let selection = Selection {
        annotation,
        include: Lombok::ToStringInclude,
        exclude: Lombok::ToStringExclude,
        replaces: "name",
        only_explicit: setting("onlyExplicitlyIncluded", keys::TO_STRING_ONLY_EXPLICIT).unwrap_or(false),
        takes_transient: |_| true,
        uses_getters: !setting("doNotUseGetters", keys::TO_STRING_AVOIDS_GETTERS).unwrap_or(false),
        default_rank: |_| 0,
        follows_ranks: |_| true,
    };
    let members = included_members::select(context, class, &selection)?;
    if !existing_members::has_method(&context[class], "toString", Some(0)) {
        let inherits = !context[class].extends_only_object();
        let calls_super = explicit("callSuper")
            .unwrap_or(inherits && context.config.text(keys::TO_STRING_CALL_SUPER) == Some("CALL"));
        let shows_names = setting("includeFieldNames", keys::TO_STRING_FIELD_NAMES).unwrap_or(true);
        let printout = printout(context, class, members, shows_names, calls_super);
        let added = context.add_method(class, signature(context).with_body(""));
        context.blueprints.printouts.push((added, printout));
    }
    Ok(())
}

pub fn signature(context: &Context) -> Method {
    let method = Method::new(Flags::PUBLIC, TypeRef::named(STRING), "toString")
        .annotated(added_annotations::side_effect_free(context))
        .overriding()
        .annotated(added_annotations::check_result(context));
    added_annotations::non_null_result(context, method)
}

pub fn printout(
    context: &Context,
    class: ClassId,
    members: Vec<Included>,
    shows_names: bool,
    calls_super: bool,
) -> Printout {
    let value = |member: Included| {
        let label = match member.include.as_ref().and_then(|include| include.nonempty("name")) {
            _ if !shows_names => String::new(),
            Some(name) => format!("{name}="),
            None => format!("{}=", member.name),
        };
        PrintedValue { label, array_method: array_method(context, &member.read.ty), member }
    };
    Printout {
        class_name: printed_name(context, class),
        shows_constant: context[class].kind == ClassKind::Enum && context.has(Quirk::ShowsEnumConstant),
        calls_super,
        values: members.into_iter().map(value).collect(),
    }
}

/// `read` gives the expression for a member's value.
pub fn body(
    Printout { class_name, shows_constant, calls_super, values }: &Printout,
    read: impl Fn(&Included) -> Code,
) -> Code {
    let shown = |PrintedValue { member, array_method, .. }: &PrintedValue| match array_method {
        Some(method) => code!("{ARRAYS}.{method}({value})", ARRAYS, method, value = read(member)),
        None => read(member),
    };
    let inherited = calls_super.then(|| ("super=", Code::from("super.toString()")));
    let parts = Vec::from_iter(inherited.into_iter().chain(values.iter().map(|value| (&*value.label, shown(value)))));

    let mut body = Code::from("return ");
    if *shows_constant {
        body += code!("{prefix} + name()", prefix = string_literal(&[class_name, "."].concat()));
    } else if parts.is_empty() {
        body += string_literal(&[class_name, "()"].concat());
    }
    for (position, (label, value)) in parts.iter().enumerate() {
        let opening = match position {
            0 if *shows_constant => ["", "("],
            0 => [class_name, "("],
            _ => ["", ", "],
        };
        if position > 0 || *shows_constant {
            body += code!("{BREAK}+ ");
        }
        let label = string_literal(&[opening[0], opening[1], label].concat());
        let closing = (position + 1 == parts.len()).then(|| code!("{FILL}+ \")\""));
        body += code!("{GROUP}{label}{FILL}+ {value}{closing}{END}", label, value, closing);
    }
    body += ";";
    body
}

fn printed_name(context: &Context, class: ClassId) -> String {
    let name = class_names::qualified(context, class);
    let outermost_named = context.changes.outwards(class).take(name.split('.').count()).last().unwrap_or(class);
    let (Nesting::Member, Some(unnamed)) = (context[outermost_named].nesting, context[outermost_named].parent) else {
        return name;
    };
    if context[unnamed].nesting == Nesting::TopLevel {
        // javac names the implicit class of a compact source file after the file.
        return [context.environment.file_stem, ".", &name].concat();
    }
    if context.has(Quirk::DotsAnonymousOuter) { [".", &name].concat() } else { name }
}

fn array_method(context: &Context, ty: &TypeRef) -> Option<&'static str> {
    let is_array = ty.is_array() && (ty.annotations.is_empty() || context.has(Quirk::SeesAnnotatedArrays));
    is_array.then_some(if ty.is_deep_array() { "deepToString" } else { "toString" })
}
