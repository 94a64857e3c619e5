//! The body of `equals`, as Lombok's series of tests.

use crate::base::identifiers::{LocalNames, capitalized};
use crate::handlers::shared::blueprints::Comparison;
use crate::handlers::shared::context::Context;
use crate::handlers::shared::read::Included;
use crate::java::model::code::{ARRAYS, DOUBLE, FLOAT, OBJECT};
use crate::java::model::{ClassId, Code, TypeName, TypeRef, code};

pub const ACCEPT_SELF: &str = "if (o == this) {\nreturn true;\n}\n";

fn reject_if(condition: Code) -> Code {
    code!("if ({condition}) {{\nreturn false;\n}}\n", condition)
}

pub fn first_tests(context: &Context, id: ClassId, needs_can_equal: bool, calls_super: bool) -> Vec<Code> {
    let mut tests = Vec::new();
    if needs_can_equal {
        let may_be_overloaded = context[id].overloads_can_equal()
            || (context.file.classes.contains(id) && context.hierarchy.may_inherit_can_equal_overload(id));
        tests.push(code!("other.canEqual({cast}this)", cast = may_be_overloaded.then(|| code!("({OBJECT}) ", OBJECT))));
    }
    tests.extend(calls_super.then(|| "super.equals(o)".into()));
    tests
}

/// Gives the statements that reject an `o` of another class, and declare `other`.
pub fn opening(Comparison { raw_type, wildcard_type, needs_other, .. }: &Comparison) -> Code {
    let mut code = Code::from(ACCEPT_SELF);
    code += reject_if(code!("!(o{FILL}instanceof {raw_type})", raw_type));
    if *needs_other {
        code += code!("{wildcard_type} other ={FILL}({wildcard_type}) o;\n", wildcard_type);
    }
    code
}

pub fn body(comparison: &Comparison) -> Code {
    let mut body = opening(comparison);
    body.extend(comparison.first_tests.iter().map(|call| reject_if(code!("!{call}", call))));
    let mut locals = LocalNames::besides(&["o", "other"]);
    body.extend(comparison.members.iter().map(|member| reject_if_different(member, &mut locals)));
    body += "return true;";
    body
}

/// The class whose `compare` tells `NaN` equal to itself, and `0.0` from `-0.0`.
pub fn comparer(ty: &TypeRef) -> Option<TypeName> {
    match ty.primitive()? {
        "float" => Some(FLOAT),
        "double" => Some(DOUBLE),
        _ => None,
    }
}

pub fn array_test(ty: &TypeRef) -> Code {
    code!("{ARRAYS}.{method}", ARRAYS, method = if ty.is_deep_array() { "deepEquals" } else { "equals" })
}

fn reject_if_different(Included { name, read, .. }: &Included, locals: &mut LocalNames) -> Code {
    let (own, other) = (read.unhidden(), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => reject_if(code!("{class}.compare({SOFT}{own},{FILL}{other}) != 0", class, own, other)),
        None if read.ty.primitive().is_some() => reject_if(code!("{own}{FILL}!= {other}", own, other)),
        None if read.ty.is_array() => {
            reject_if(code!("!{array_test}({SOFT}{own},{FILL}{other})", array_test = array_test(&read.ty), own, other))
        }
        None => {
            let capitalized = capitalized(name.trim_start_matches('$'));
            let (left, right) =
                (locals.name(&["this", &capitalized].concat()), locals.name(&["other", &capitalized].concat()));
            let differs = code!(
                "{left} == null{FILL}? {right} != null{FILL}: !{left}.equals({GROUP}{SOFT}{right}{END})",
                left,
                right
            );
            code!(
                "{OBJECT} {left} ={FILL}{own};\n{OBJECT} {right} ={FILL}{other};\n{reject_if}",
                OBJECT,
                left,
                own,
                right,
                other,
                reject_if = reject_if(differs)
            )
        }
    }
}
