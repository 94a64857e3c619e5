//! `@SneakyThrows` and `Lombok.sneakyThrow` throw a checked exception without declaring it.
//!
//! ```text
//! @SneakyThrows           void save() {
//! void save() {               try {
//!     out.flush();                out.flush();
//! }                           } catch (Throwable e) {
//!                                 throw sneakyThrow(e);
//!                             }
//!                         }
//! ```
//!
//! Each top-level type gets one private `sneakyThrow`. An interface that may be compiled for Java 8
//! can't have private methods, so there it stands in a member class.

use super::context::misuse;
use super::{Context, Handled};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::code::{self, THROWABLE};
use crate::model::{
    Annotation, Class, ClassId, ClassKind, Code, Flags, MemberId, Method, MethodId, Parameter, Type, TypeName,
    TypeParameter, ValueKind, Wrapper,
};
use crate::text::Edit;

const LOMBOK_METHOD: &str = "lombok.Lombok.sneakyThrow";

pub fn on_method(context: &mut Context, id: MethodId, annotation: &Annotation) -> Handled {
    let method = &context.unit[id];
    if method.modifiers.is_abstract() {
        return Err(misuse(annotation, "is on an abstract method", "put it on the implementations"));
    }
    if method.body.as_ref().is_none_or(|body| body.is_empty()) {
        return Ok(());
    }
    let listed = annotation.value("value").into_iter().flat_map(|value| value.elements());
    let mut caught: Vec<Code> = listed
        .filter_map(|class| if let ValueKind::Class(name) = class.kind { Some(code::copied(name)) } else { None })
        .collect();
    if caught.is_empty() {
        caught.push(THROWABLE.to_string());
    }
    // A compact constructor's parameters are the record's fields.
    let class = &context.unit[id.class];
    let is_component = |name: &str| class.kind == ClassKind::Record && class.fields.position(name).is_some();
    let variable = code::fresh_name("e", |name| {
        method.parameters.iter().any(|parameter| parameter.name == name) || is_component(name)
    });
    let top_level = context.unit.outwards(id.class).last().unwrap_or(id.class);
    let helper = helper(context, top_level).call();
    let wrappers = caught.iter().map(|exception| Wrapper {
        open: "try {".to_owned(),
        close: format!("}} catch ({exception} {variable}) {{\nthrow {helper}({variable});\n}}"),
    });
    if let Some(body) = &mut context.unit[id].body {
        body.wrappers.extend(wrappers);
    }
    Ok(())
}

/// Points written calls at the helper. Any other use of Lombok's classes can't be replaced.
pub fn written_calls(context: &mut Context) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for reference in context.unit.references.clone() {
        match context.unit.top_level_class_at(reference.span.start).filter(|_| reference.name == LOMBOK_METHOD) {
            Some(top_level) => {
                context.maker = reference.span;
                let helper = helper(context, top_level);
                let text =
                    if reference.is_call { helper.call() } else { format!("{}::{}", helper.class_name, helper.name) };
                context.unit.replacements.push(Edit::replace(reference.span, text));
            }
            None if reference.name == "lombok.val" => {
                diagnostics.push(Problem::Misuse.at(
                    reference.span,
                    "`val` works only for local variables",
                    "write the type",
                ));
            }
            None => {
                let cause = format!("the code uses `{}`, for which there is no plain Java", reference.name);
                diagnostics.push(Problem::Unsupported.at(
                    reference.span,
                    cause,
                    "replace this use by hand, then run again",
                ));
            }
        }
    }
    diagnostics
}

struct Helper {
    class_name: String,
    name: String,
    is_in_member_class: bool,
}

impl Helper {
    fn call(&self) -> Code {
        if self.is_in_member_class { format!("{}.{}", self.class_name, self.name) } else { self.name.clone() }
    }
}

/// Finds or adds the helper of a top-level type.
fn helper(context: &mut Context, top_level: ClassId) -> Helper {
    let unit = &context.unit;
    let is_taken = |name: &str| {
        unit.words.contains(name) || unit.imports.iter().any(|import| import.stays && import.simple_name() == name)
    };
    let (name, holder_name) = (code::fresh_name("sneakyThrow", is_taken), code::fresh_name("SneakyThrower", is_taken));
    let is_in_member_class = match unit[top_level].kind {
        ClassKind::Interface => context.settings.release.is_none_or(|release| release < 9),
        kind => kind == ClassKind::Annotation,
    };
    let class = match unit.member_class(top_level, &holder_name) {
        _ if !is_in_member_class => top_level,
        Some(holder) => holder,
        None => {
            let holder =
                context.unit.add_member_class(top_level, Class::new(Flags::FINAL, ClassKind::Class, holder_name));
            context.unit[holder].methods.push(Method::constructor(Flags::PRIVATE).with_body(""));
            context.made(MemberId::Class(holder));
            holder
        }
    };
    if context.unit[class].methods.position(&name).is_none() {
        let is_called_by_hand = context.unit.references.iter().any(|reference| reference.name == LOMBOK_METHOD);
        let index = context.unit[class].methods.push(helper_method(&name, is_called_by_hand));
        context.made(MemberId::Method(MethodId { class, index }));
    }
    Helper { class_name: context.unit[class].name.clone(), name, is_in_member_class }
}

fn helper_method(name: &str, may_get_null: bool) -> Method {
    let null_check =
        format!("if (t == null) {{\nthrow new {}(\"t\");\n}}\n", TypeName("java.lang.NullPointerException"));
    Method {
        type_parameters: vec![TypeParameter { name: "T".to_owned(), bounds: Some(THROWABLE.to_string()) }],
        throws: vec!["T".to_owned()],
        doc: vec!["/** Throws any exception as it is, without the compiler asking for a declaration. */".to_owned()],
        ..Method::new(Flags::PRIVATE | Flags::STATIC, Type::named(TypeName("java.lang.RuntimeException")), name)
    }
    .annotated([Annotation::generated("java.lang.SuppressWarnings", "\"unchecked\"")])
    .with_parameters([Parameter::new(Type::named(THROWABLE), "t")])
    .with_body(if may_get_null { null_check } else { Code::new() } + "throw (T) t;")
}
