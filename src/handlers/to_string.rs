//! `@ToString` prints the class's name and its fields.
//!
//! ```text
//! @ToString                   @Override
//! class Point {               public String toString() {
//!     int x, y;                   return "Point(x=" + x + ", y=" + y + ")";
//! }                           }
//! ```

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::included_members::Selection;
use super::shared::read::Included;
use super::shared::read::Read;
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
        let added = context.add_method(class, method(context, class, &members, shows_names, calls_super));
        context.blueprints.printers.push((added, members.into_iter().map(|member| member.name).collect()));
    }
    Ok(())
}

pub fn method(context: &Context, class: ClassId, members: &[Included], shows_names: bool, calls_super: bool) -> Method {
    let label = |member: &Included| match member.include.as_ref().and_then(|include| include.nonempty("name")) {
        _ if !shows_names => String::new(),
        Some(name) => format!("{name}="),
        None => format!("{}=", member.name),
    };
    let inherited = calls_super.then(|| ("super=".to_owned(), Code::from("super.toString()")));
    let parts = inherited.into_iter().chain(members.iter().map(|member| (label(member), shown(context, &member.read))));

    let is_enum = context[class].kind == ClassKind::Enum && context.has(Quirk::ShowsEnumConstant);
    let name = printed_name(context, class);
    let mut parts = parts.peekable();
    let mut body = Code::from("return ");
    let has_parts = parts.peek().is_some();
    if is_enum {
        body += code!("{prefix} + name()", prefix = string_literal(&[&name, "."].concat()));
    }
    for (position, (label, value)) in parts.enumerate() {
        let opening = if position > 0 {
            ", ".to_owned()
        } else if is_enum {
            "(".to_owned()
        } else {
            [&name, "("].concat()
        };
        if position > 0 || is_enum {
            body += code!("{BREAK}+ ");
        }
        body += code!("{label} + {value}", label = string_literal(&(opening + &label)), value);
    }
    if has_parts {
        body += " + \")\"";
    } else if !is_enum {
        body += string_literal(&(name + "()"));
    }
    body += ";";
    let method = Method::new(Flags::PUBLIC, TypeRef::named(STRING), "toString")
        .annotated(added_annotations::side_effect_free(context))
        .overriding()
        .annotated(added_annotations::check_result(context))
        .with_body(body);
    added_annotations::non_null_result(context, method)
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

fn shown(context: &Context, read: &Read) -> Code {
    let value = read.plain();
    if !read.ty.is_array() || (!read.ty.annotations.is_empty() && !context.has(Quirk::SeesAnnotatedArrays)) {
        return value.into();
    }
    let method = if read.ty.is_deep_array() { "deepToString" } else { "toString" };
    code!("{ARRAYS}.{method}({value})", ARRAYS, method, value)
}
