//! `@ToString` prints the class's name and its fields.
//!
//! ```text
//! @ToString                   @Override
//! class Point {               public String toString() {
//!     int x, y;                   return "Point(x=" + x + ", y=" + y + ")";
//! }                           }
//! ```

use super::field_reads::Read;
use super::included_members::{self, Included, Selection};
use super::{Context, Handled, added_annotations, class_names, existing_members};
use crate::config::keys::{self, Key};
use crate::model::code::{ARRAYS, BREAK, STRING, string_literal};
use crate::model::{Annotation, ClassId, ClassKind, Code, Flags, Method, Nesting, Type};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    add(context, class, Some(annotation))
}

pub fn add(context: &mut Context, class: ClassId, annotation: Option<&Annotation>) -> Handled {
    let explicit = |name: &str| annotation.and_then(|annotation| annotation.boolean(name));
    let setting = |name: &str, key: Key| explicit(name).or(context.config.flag(key));
    let selection = Selection {
        annotation,
        include: "lombok.ToString.Include",
        exclude: "lombok.ToString.Exclude",
        replaces: "name",
        only_explicit: setting("onlyExplicitlyIncluded", keys::TO_STRING_ONLY_EXPLICIT).unwrap_or(false),
        takes_transient: true,
        uses_getters: !setting("doNotUseGetters", keys::TO_STRING_AVOIDS_GETTERS).unwrap_or(false),
        default_rank: |_| 0,
    };
    let members = included_members::select(context, class, &selection)?;
    if !existing_members::has_method(&context.unit[class], "toString", Some(0)) {
        let inherits = !context.unit[class].extends_only_object();
        let calls_super = explicit("callSuper")
            .unwrap_or(inherits && context.config.text(keys::TO_STRING_CALL_SUPER) == Some("CALL"));
        let shows_names = setting("includeFieldNames", keys::TO_STRING_FIELD_NAMES).unwrap_or(true);
        context.add_method(class, method(context, class, &members, shows_names, calls_super));
    }
    Ok(())
}

pub fn method(context: &Context, class: ClassId, members: &[Included], shows_names: bool, calls_super: bool) -> Method {
    let label = |member: &Included| match member.include.as_ref().and_then(|include| include.nonempty("name")) {
        _ if !shows_names => String::new(),
        Some(name) => format!("{name}="),
        None => format!("{}=", member.name),
    };
    let inherited = calls_super.then(|| ("super=".to_owned(), "super.toString()".to_owned()));
    let parts = inherited.into_iter().chain(members.iter().map(|member| (label(member), shown(context, &member.read))));

    let is_enum = context.unit[class].kind == ClassKind::Enum;
    let name = printed_name(context, class);
    let (mut code, mut pending) = match is_enum {
        true => (format!("return {} + name()", string_literal(&format!("{name}."))), "(".to_owned()),
        false => (Code::new(), format!("{name}(")),
    };
    let push_literal = |code: &mut Code, text: &str, gap: char| match code.is_empty() {
        true => code.extend(["return ", &string_literal(text)]),
        false => code.extend([gap.encode_utf8(&mut [0; 1]) as &str, "+ ", &string_literal(text)]),
    };
    for (label, value) in parts {
        push_literal(&mut code, &(pending + &label), BREAK);
        code.extend([" + ", &value]);
        pending = ", ".to_owned();
    }
    match members.is_empty() && !calls_super {
        true if is_enum => {}
        true => push_literal(&mut code, &(pending + ")"), ' '),
        false => push_literal(&mut code, ")", ' '),
    }
    let method = Method::new(Flags::PUBLIC, Type::named(STRING), "toString")
        .annotated(added_annotations::side_effect_free(context))
        .overriding()
        .annotated(added_annotations::check_result(context))
        .with_body(code + ";");
    added_annotations::non_null_result(context, method)
}

fn printed_name(context: &Context, class: ClassId) -> String {
    let name = class_names::qualified(context, class);
    let outermost_named = context.unit.outwards(class).take(name.split('.').count()).last().unwrap_or(class);
    let is_in_anonymous_class = context.unit[outermost_named].nesting == Nesting::Member;
    if is_in_anonymous_class && !context.since(22) { format!(".{name}") } else { name }
}

fn shown(context: &Context, read: &Read) -> Code {
    let value = read.plain();
    // Older versions don't see an array under a type-use annotation.
    match read.ty.is_array() && (read.ty.annotations.is_empty() || context.since(30)) {
        true if read.ty.is_deep_array() => format!("{ARRAYS}.deepToString({value})"),
        true => format!("{ARRAYS}.toString({value})"),
        false => value,
    }
}
