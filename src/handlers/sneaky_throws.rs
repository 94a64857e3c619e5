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
//! Unless `--sneaky-throw` names a method, each top-level type gets one private `sneakyThrow`. An interface that may be compiled for Java 8
//! can't have private methods, so there it stands in a member class. It does so too, and is not private, where
//! javac's bridge to it would change a `serialVersionUID`.

use super::shared::arguments::{Handled, misuse};
use super::shared::blueprints::SneakyHelper;
use super::shared::context::Context;
use super::shared::serialized_form::nest::{Nest, bridges_private_members, written_classes};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers::fresh_name;
use crate::java::model::code::THROWABLE;
use crate::java::model::{
    Annotation, Class, ClassId, ClassKind, Code, Flags, MemberId, Method, MethodId, Parameter, Reference, TypeName,
    TypeParameter, TypeRef, ValueKind, Wrapper, code,
};
use crate::lombok::Lombok;

pub fn on_method(context: &mut Context, id: MethodId, annotation: &Annotation) -> Handled {
    let method = &context[id];
    if method.modifiers.is_abstract() {
        return Err(misuse(annotation, "is on an abstract method", "put it on the implementations"));
    }
    if method.body.as_ref().is_none_or(|body| body.is_empty()) {
        return Ok(());
    }
    let listed = annotation.value("value").into_iter().flat_map(|value| value.elements());
    let mut caught: Vec<Code> = listed
        .filter_map(|class| if let ValueKind::Class(name) = class.kind { Some(Code::copied(name)) } else { None })
        .collect();
    if caught.is_empty() {
        caught.push(THROWABLE.into());
    }
    // A compact constructor's parameters are the record's fields.
    let class = &context[id.class];
    let is_component = |name: &str| class.kind == ClassKind::Record && class.fields.position(name).is_some();
    let variable =
        fresh_name("e", |name| method.parameters.iter().any(|parameter| parameter.name == name) || is_component(name));
    let first = method.body.as_ref().map_or(0, |body| body.wrappers.len());
    context.blueprints.sneaky_wrappers.push((id, first..first + caught.len()));
    let top_level = context.changes.outwards(id.class).last().unwrap_or(id.class);
    let helper = helper(context, top_level).call();
    for exception in caught {
        let close =
            code!("}} catch ({exception} {variable}) {{\nthrow {helper}({variable});\n}}", exception, variable, helper);
        context.changes.wrap_body(id, Wrapper { open: "try {".into(), close });
    }
    Ok(())
}

/// Points written calls at the helper. Any other use of Lombok's classes can't be replaced.
pub fn written_calls(context: &mut Context) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for reference in Vec::from_iter(context.changes.references()) {
        match context.changes.top_level_class_at(reference.span.start) {
            Some(top_level) if reference.is_sneaky_throw() => {
                context.origin = reference.span;
                let helper = helper(context, top_level);
                let Helper { class, name, .. } = &helper;
                let code = if reference.is_call { helper.call() } else { code!("{class}::{name}", class, name) };
                context.changes.replace_reference(reference.span, code);
            }
            _ if reference.name == "lombok.val" => {
                diagnostics.push(Problem::Misuse.at(
                    reference.span,
                    "`val` works only for local variables",
                    "write the type",
                ));
            }
            _ => {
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
    class: Code,
    name: String,
    is_in_other_class: bool,
}

impl Helper {
    fn call(&self) -> Code {
        let Helper { class, name, is_in_other_class } = self;
        if *is_in_other_class { code!("{class}.{name}", class, name) } else { name.as_str().into() }
    }
}

/// Finds or adds the helper of a top-level type.
fn helper(context: &mut Context, top_level: ClassId) -> Helper {
    if let Some(method) = &context.settings.options.sneaky_throw {
        return Helper {
            class: TypeName::new(&method.class).into(),
            name: method.name.clone(),
            is_in_other_class: true,
        };
    }
    let changes = &context.changes;
    let is_taken = |name: &str| {
        changes.uses_name(name)
            || context.file.imports.iter().any(|import| changes.import_stays(import) && import.simple_name() == name)
            || context.hierarchy.inherits_method(name)
            || context.hierarchy.has_member_in_scope(name)
    };
    let (name, holder_name) = (fresh_name("sneakyThrow", is_taken), fresh_name("SneakyThrower", is_taken));
    let class = match changes.member_class(top_level, &holder_name) {
        Some(holder) => holder,
        None if context[top_level].methods.position(&name).is_some() => top_level,
        None => add_helper(context, top_level, &name, holder_name),
    };
    Helper { class: context[class].name.as_str().into(), name, is_in_other_class: class != top_level }
}

/// Gives the class that it stands in.
fn add_helper(context: &mut Context, top_level: ClassId, name: &str, holder_name: String) -> ClassId {
    let (changes, origin) = (&context.changes, context.origin);
    let is_called_by_hand = changes.references().any(Reference::is_sneaky_throw);
    let must_avoid_bridge = bridge_would_change_id(context, top_level);
    let needs_holder = match context[top_level].kind {
        ClassKind::Interface => !context.versions.surely_has_release(9),
        ClassKind::Annotation => true,
        // A method reference has to name a class, which a compact source file can't.
        _ => context[top_level].name.is_empty() && changes.references().any(|reference| !reference.is_call),
    };
    let mut class = top_level;
    if needs_holder || must_avoid_bridge {
        let flags = (Flags::PRIVATE.when(must_avoid_bridge) | Flags::STATIC).when(!context[top_level].is_interface());
        let mut holder = Class::new(flags | Flags::FINAL, ClassKind::Class, holder_name);
        context.mark_as_chosen(top_level, "TYPE", &mut holder.modifiers);
        class = context.changes.add_class(top_level, holder, origin);
        context.changes.add_method(class, Method::constructor(Flags::PRIVATE).with_body(""), origin);
    }
    let flags = Flags::PRIVATE.when(!must_avoid_bridge) | Flags::STATIC;
    let mut helper = helper_method(flags, name, is_called_by_hand);
    context.mark_as_chosen(class, "METHOD", &mut helper.modifiers);
    let method = context.changes.add_method(class, helper, origin);
    let member = if class == top_level { MemberId::Method(method) } else { MemberId::Class(class) };
    context.blueprints.sneaky_helpers.push(SneakyHelper { top_level, method, member });
    class
}

/// Before Java 11, each call from another class reaches a private helper through a bridge.
fn bridge_would_change_id(context: &Context, top_level: ClassId) -> bool {
    let (file, changes) = (context.file, &context.changes);
    if !bridges_private_members(context) || context[top_level].name.is_empty() {
        return false;
    }
    let mut nested = changes.ids().filter(|&id| id != top_level && changes.outwards(id).last() == Some(top_level));
    // The helper of an interface stands in a class of its own.
    let is_called_from_outside = context[top_level].is_interface()
        || nested.any(|id| context[id].methods.iter().any(|method| method.modifiers.has(Lombok::SneakyThrows)));
    if !is_called_from_outside && file.references.is_empty() {
        return false;
    }
    let classes = written_classes(file);
    let nest = Nest::new(context, top_level, &classes);
    (is_called_from_outside || file.references.iter().any(|reference| nest.is_in_nested_class(reference.span)))
        && nest.would_hash_new_bridge()
}

fn helper_method(flags: Flags, name: &str, may_get_null: bool) -> Method {
    let null_check = code!(
        "if (t == null) {{\nthrow new {exception}(\"t\");\n}}\n",
        exception = TypeName::of("java.lang.NullPointerException")
    );
    Method {
        type_parameters: vec![TypeParameter { name: "T".to_owned(), bounds: Some(THROWABLE.into()) }],
        throws: vec!["T".into()],
        doc: vec!["/** Throws any exception as it is, without declaring it. */".to_owned()],
        ..Method::new(flags, TypeRef::named(TypeName::of("java.lang.RuntimeException")), name)
    }
    .annotated([Annotation::with_arguments("java.lang.SuppressWarnings", "\"unchecked\"")])
    .with_parameters([Parameter::new(TypeRef::named(THROWABLE), "t")])
    .with_body(code!("{null_check}throw (T) t;", null_check = may_get_null.then_some(null_check)))
}
