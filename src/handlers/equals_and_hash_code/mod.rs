//! `@EqualsAndHashCode` compares and hashes the fields, primitives first.
//!
//! ```text
//! @EqualsAndHashCode      @Override
//! final class Id {        public boolean equals(Object o) {
//!     int value;              ...
//! }                           Id other = (Id) o;
//!                             if (this.value != other.value) {
//!                                 return false;
//!                             }
//!                             return true;
//!                         }
//! ```
//!
//! Unless the class is final and has no superclass it also gets `canEqual`, so that a subclass can
//! refuse to equal its parent.

pub mod equals;
pub mod hash_code;

use super::shared::arguments::{Handled, misuse};
use super::shared::blueprints::{Comparison, SuperHash};
use super::shared::context::Context;
use super::shared::existing_members::has_method;
use super::shared::included_members::Selection;
use super::shared::{added_annotations, class_names, included_members};
use crate::java::model::code::OBJECT;
use crate::java::model::{Annotation, ClassId, ClassKind, Field, Flags, Method, MethodId, Parameter, TypeRef, code};
use crate::lombok::{Lombok, Quirk, keys};
use hash_code::CACHE;

const WRAPPERS: [&str; 8] = ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    add(context, class, Some(annotation))
}

pub fn add(context: &mut Context, id: ClassId, annotation: Option<&Annotation>) -> Handled {
    let explicit = |name: &str| annotation.and_then(|annotation| annotation.boolean(name));
    let selection = Selection {
        annotation,
        include: Lombok::EqualsInclude,
        exclude: Lombok::EqualsExclude,
        replaces: "replaces",
        only_explicit: explicit("onlyExplicitlyIncluded").unwrap_or(false),
        takes_transient: |context| context.has(Quirk::ComparesTransientFields),
        uses_getters: !explicit("doNotUseGetters").unwrap_or(context.config.is_set(keys::EQUALS_AVOIDS_GETTERS)),
        default_rank,
        follows_ranks: |context| context.has(Quirk::PrimitivesHashFirst),
    };
    let mut members = included_members::select(context, id, &selection)?;
    for member in &mut members {
        overlook_annotated_array(context, &mut member.read.ty);
    }
    let class = &context[id];
    if has_method(class, "equals", Some(1)) || has_method(class, "hashCode", Some(0)) {
        return Ok(());
    }
    let inherits = !class.extends_only_object();
    let calls_super =
        explicit("callSuper").unwrap_or(inherits && context.config.text(keys::EQUALS_CALL_SUPER) == Some("CALL"));
    if let Some(annotation) = annotation
        && calls_super
        && !inherits
    {
        return Err(misuse(annotation, "has no superclass to call", "remove `callSuper = true`"));
    }
    let needs_can_equal = inherits || !class.modifiers.is_final();
    let adds_can_equal = needs_can_equal && !has_method(class, "canEqual", Some(1));
    let caches = annotation.is_some_and(|annotation| annotation.enum_constant("cacheStrategy") == Some("LAZY"))
        && class.fields.position(CACHE).is_none();
    let parameter = |name: &str| {
        let parameter = Parameter::new(TypeRef::named(OBJECT), name)
            .annotated(annotation.iter().flat_map(|annotation| annotation.passed_on("onParam")));
        [added_annotations::parameter_nullity(context, parameter, true)]
    };
    let overriding = |return_type: &str, name: &str, is_pure: bool| {
        let purity =
            if is_pure { added_annotations::pure(context) } else { added_annotations::side_effect_free(context) };
        Method::new(Flags::PUBLIC, TypeRef::simple(return_type), name)
            .annotated(purity)
            .overriding()
            .annotated(added_annotations::check_result(context))
    };
    let (raw_type, wildcard_type) = class_names::raw_and_wildcard_types(context, id);
    let first_index = class.methods.len();
    let comparison = Comparison {
        equals: MethodId { class: id, index: first_index },
        hash_code: MethodId { class: id, index: first_index + 1 + usize::from(adds_can_equal) },
        first_tests: equals::first_tests(context, id, needs_can_equal, calls_super),
        raw_type,
        wildcard_type,
        needs_other: needs_can_equal || !members.is_empty(),
        origin: context.origin,
        has_constant_hash: members.is_empty() && !calls_super && !caches && context.has(Quirk::EmptyHashIsConstant),
        super_hash: calls_super
            .then(|| if context.has(Quirk::SuperHashIsATerm) { SuperHash::FirstTerm } else { SuperHash::Start }),
        members,
        caches,
    };
    let equals = overriding("boolean", "equals", false).with_parameters(parameter("o")).with_body("");
    let can_equal = adds_can_equal.then(|| {
        let body = code!("return other{FILL}instanceof {ty};", ty = comparison.raw_type);
        Method::new(Flags::PROTECTED, TypeRef::simple("boolean"), "canEqual")
            .annotated(added_annotations::pure(context))
            .with_parameters(parameter("other"))
            .with_body(body)
    });
    let hash_code = overriding("int", "hashCode", caches).with_body("");
    for method in [Some(equals), can_equal, Some(hash_code)].into_iter().flatten() {
        context.add_method(id, method);
    }
    context.blueprints.comparisons.push(comparison);
    if caches {
        context.add_field(id, Field::new(Flags::PRIVATE | Flags::TRANSIENT, TypeRef::simple("int"), CACHE));
    }
    Ok(())
}

/// An older Lombok takes an array under a type annotation for any object.
fn overlook_annotated_array(context: &Context, ty: &mut TypeRef) {
    if ty.is_array() && !ty.annotations.is_empty() && !context.has(Quirk::ComparesAnnotatedArrays) {
        *ty = TypeRef::named(OBJECT);
    }
}

/// Cheap comparisons come first.
fn default_rank(ty: &TypeRef) -> i32 {
    match ty.primitive() {
        Some(_) => 1000,
        None if ty.annotations.is_empty() && WRAPPERS.iter().any(|wrapper| ty.is_java_lang(wrapper)) => 800,
        None => 0,
    }
}
