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

use rustc_hash::FxHashSet;

use super::accessor_names::upper_case;
use super::context::misuse;
use super::existing_members::has_method;
use super::included_members::{self, Included, Selection};
use super::{Context, Handled, added_annotations, class_names};
use crate::config::keys;
use crate::model::code::{self, ARRAYS, FILL, INTEGER, OBJECT};
use crate::model::{Annotation, ClassId, ClassKind, Code, Field, Flags, Method, Parameter, Type, TypeName};

const CACHE: &str = "$hashCodeCache";
const WRAPPERS: [&str; 8] = ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];
const FLOAT: TypeName = TypeName("java.lang.Float");
const DOUBLE: TypeName = TypeName("java.lang.Double");

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    add(context, class, Some(annotation))
}

pub fn add(context: &mut Context, id: ClassId, annotation: Option<&Annotation>) -> Handled {
    let explicit = |name: &str| annotation.and_then(|annotation| annotation.boolean(name));
    let selection = Selection {
        annotation,
        include: "lombok.EqualsAndHashCode.Include",
        exclude: "lombok.EqualsAndHashCode.Exclude",
        replaces: "replaces",
        only_explicit: explicit("onlyExplicitlyIncluded").unwrap_or(false),
        takes_transient: false,
        uses_getters: !explicit("doNotUseGetters").unwrap_or(context.config.is_set(keys::EQUALS_AVOIDS_GETTERS)),
        default_rank,
    };
    let members = included_members::select(context, id, &selection)?;
    let class = &context.unit[id];
    if has_method(class, "equals", Some(1)) || has_method(class, "hashCode", Some(0)) {
        return Ok(());
    }
    let inherits = !class.extends_only_object();
    let calls_super =
        explicit("callSuper").unwrap_or(inherits && context.config.text(keys::EQUALS_CALL_SUPER) == Some("CALL"));
    if let Some(annotation) = annotation.filter(|_| calls_super && !inherits) {
        return Err(misuse(annotation, "has no superclass to call", "remove `callSuper = true`"));
    }
    let needs_can_equal = inherits || !class.modifiers.is_final();
    let adds_can_equal = needs_can_equal && !has_method(class, "canEqual", Some(1));
    let caches = annotation.is_some_and(|annotation| annotation.enum_constant("cacheStrategy") == Some("LAZY"))
        && class.fields.position(CACHE).is_none();
    let parameter = |name: &str| {
        let parameter = Parameter::new(Type::named(OBJECT), name)
            .annotated(annotation.iter().flat_map(|annotation| annotation.passed_on("onParam")));
        [added_annotations::parameter_nullity(context, parameter, true)]
    };
    let overriding = |return_type: &str, name: &str, is_pure: bool| {
        let purity =
            if is_pure { added_annotations::pure(context) } else { added_annotations::side_effect_free(context) };
        Method::new(Flags::PUBLIC, Type::of(return_type), name)
            .annotated(purity)
            .overriding()
            .annotated(added_annotations::check_result(context))
    };
    let equals = overriding("boolean", "equals", false).with_parameters(parameter("o")).with_body(equals_body(
        context,
        id,
        &members,
        calls_super,
        needs_can_equal,
    ));
    let can_equal = adds_can_equal.then(|| {
        let body = format!("return other instanceof {};", class_names::raw_and_wildcard_types(context, id).0);
        Method::new(Flags::PROTECTED, Type::of("boolean"), "canEqual")
            .annotated(added_annotations::pure(context))
            .with_parameters(parameter("other"))
            .with_body(body)
    });
    let hash_code = overriding("int", "hashCode", caches).with_body(hash_code_body(&members, calls_super, caches));
    for method in [Some(equals), can_equal, Some(hash_code)].into_iter().flatten() {
        context.add_method(id, method);
    }
    if caches {
        context.add_field(id, Field::new(Flags::PRIVATE | Flags::TRANSIENT, Type::of("int"), CACHE));
    }
    Ok(())
}

/// Cheap comparisons come first.
fn default_rank(ty: &Type) -> i32 {
    match ty.primitive() {
        Some(_) => 1000,
        None if ty.annotations.is_empty() && WRAPPERS.iter().any(|wrapper| ty.is_java_lang(wrapper)) => 800,
        None => 0,
    }
}

/// Hands out names for local variables.
struct Locals(FxHashSet<String>);

impl Locals {
    fn besides(taken: &[&str]) -> Locals {
        Locals(taken.iter().map(|&name| name.to_owned()).collect())
    }

    fn name(&mut self, wanted: &str) -> String {
        let without_dollar = Some(wanted.trim_start_matches('$')).filter(|name| code::is_identifier(name));
        let name = code::fresh_name(without_dollar.unwrap_or("value"), |name| self.0.contains(name));
        self.0.insert(name.clone());
        name
    }
}

fn equals_body(context: &Context, id: ClassId, members: &[Included], calls_super: bool, needs_can_equal: bool) -> Code {
    let (raw_type, wildcard_type) = class_names::raw_and_wildcard_types(context, id);
    let mut body = "if (o == this) {\nreturn true;\n}\n".to_owned();
    let reject_if = |body: &mut Code, condition: &str| body.extend(["if (", condition, ") {\nreturn false;\n}\n"]);
    reject_if(&mut body, &format!("!(o instanceof {raw_type})"));
    if needs_can_equal || !members.is_empty() {
        body += &format!("{wildcard_type} other ={FILL}({wildcard_type}) o;\n");
    }
    if needs_can_equal {
        let class = &context.unit[id];
        let may_be_overloaded = !class.extends_only_object() || class.methods.position("canEqual").is_some();
        reject_if(
            &mut body,
            &if may_be_overloaded {
                format!("!other.canEqual(({OBJECT}) this)")
            } else {
                "!other.canEqual(this)".to_owned()
            },
        );
    }
    if calls_super {
        reject_if(&mut body, "!super.equals(o)");
    }
    let mut locals = Locals::besides(&["o", "other"]);
    for Included { name, read, .. } in members {
        let (own, other) = (read.unhidden(), read.on("other"));
        let condition = match read.ty.primitive() {
            Some("float") => format!("{FLOAT}.compare({own},{FILL}{other}) != 0"),
            Some("double") => format!("{DOUBLE}.compare({own},{FILL}{other}) != 0"),
            Some(_) => format!("{own}{FILL}!= {other}"),
            None if read.ty.is_deep_array() => format!("!{ARRAYS}.deepEquals({own},{FILL}{other})"),
            None if read.ty.is_array() => format!("!{ARRAYS}.equals({own},{FILL}{other})"),
            None => {
                let mut letters = name.trim_start_matches('$').chars();
                let capitalized: String = letters.next().map(upper_case).into_iter().chain(letters).collect();
                let (left, right) =
                    (locals.name(&format!("this{capitalized}")), locals.name(&format!("other{capitalized}")));
                body += &format!("{OBJECT} {left} ={FILL}{own};\n{OBJECT} {right} ={FILL}{other};\n");
                format!("{left} == null{FILL}? {right} != null{FILL}: !{left}.equals({right})")
            }
        };
        reject_if(&mut body, &condition);
    }
    body + "return true;"
}

fn hash_code_body(members: &[Included], calls_super: bool, caches: bool) -> Code {
    let mut body = Code::new();
    if caches {
        body += &format!("if ({CACHE} != 0) {{\nreturn {CACHE};\n}}\n");
    }
    body += if members.is_empty() { "" } else { "final int prime = 59;\n" };
    // The `final` makes javac inline the result, as it does for Lombok.
    body += if members.is_empty() && !caches && !calls_super { "final " } else { "" };
    body += if calls_super { "int result = super.hashCode();\n" } else { "int result = 1;\n" };
    let mut locals = Locals::besides(&["prime", "result"]);
    for Included { name, read, .. } in members {
        let value = read.unhidden();
        let mut local = |ty: &str, value: &str| {
            let local = locals.name(name);
            // So does this one for a constant.
            body += &format!("{}{ty} {local} ={FILL}{value};\n", if read.is_static() { "final " } else { "" });
            local
        };
        let folded = |bits: String| format!("(int) ({bits} >>> 32 ^ {bits})");
        let term = match read.ty.primitive() {
            Some("boolean") => format!("({value} ? 79 : 97)"),
            Some("long") => folded(local("long", &value)),
            Some("float") => format!("{FLOAT}.floatToIntBits({value})"),
            Some("double") => folded(local("long", &format!("{DOUBLE}.doubleToLongBits({value})"))),
            Some(_) => value,
            None if read.ty.is_deep_array() => format!("{ARRAYS}.deepHashCode({value})"),
            None if read.ty.is_array() => format!("{ARRAYS}.hashCode({value})"),
            None => format!("({0} == null ? 43 : {0}.hashCode())", local(&OBJECT.to_string(), &value)),
        };
        body += &format!("result = result * prime{FILL}+ {term};\n");
    }
    if caches {
        body += &format!("if (result == 0) {{\nresult = {INTEGER}.MIN_VALUE;\n}}\n{CACHE} = result;\n");
    }
    body + "return result;"
}
