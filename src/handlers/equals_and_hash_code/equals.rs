//! The body of `equals`: Lombok's series of tests, or in the idiomatic style one expression.

use crate::handlers::shared::class_names;
use crate::handlers::shared::context::Context;
use crate::handlers::shared::included_members::Included;
use crate::identifiers::{LocalNames, upper_case};
use crate::model::code::{ARRAYS, DOUBLE, FLOAT, OBJECT, OBJECTS};
use crate::model::{ClassId, Code, TypeName, TypeRef, code};

fn reject_if(condition: Code) -> Code {
    code!("if ({condition}) {{\nreturn false;\n}}\n", condition)
}

pub fn body(context: &Context, id: ClassId, members: &[Included], calls_super: bool, needs_can_equal: bool) -> Code {
    let (raw_type, wildcard_type) = class_names::raw_and_wildcard_types(context, id);
    let mut body = Code::from("if (o == this) {\nreturn true;\n}\n");
    body += reject_if(code!("!(o instanceof {raw_type})", raw_type));
    if needs_can_equal || !members.is_empty() {
        body += code!("{wildcard_type} other ={FILL}({wildcard_type}) o;\n", wildcard_type);
    }
    let class = &context[id];
    let may_be_overloaded = !class.extends_only_object() || class.methods.position("canEqual").is_some();
    let cast = if may_be_overloaded { code!("({OBJECT}) ", OBJECT) } else { Code::new() };
    let calls = [
        needs_can_equal.then(|| code!("other.canEqual({cast}this)", cast)),
        calls_super.then(|| "super.equals(o)".into()),
    ];
    let calls = calls.into_iter().flatten();
    if context.is_idiomatic() {
        let tests: Vec<Code> = calls.chain(members.iter().map(is_equal)).collect();
        let all = if tests.is_empty() { "true".into() } else { Code::join(tests, code!("{BREAK}&& ")) };
        return code!("{body}return {all};", body, all);
    }
    body.extend(calls.map(|call| reject_if(code!("!{call}", call))));
    let mut locals = LocalNames::besides(&["o", "other"]);
    body.extend(members.iter().map(|member| reject_if_different(member, &mut locals)));
    body += "return true;";
    body
}

/// The class whose `compare` tells `NaN` equal to itself, and `0.0` from `-0.0`.
fn comparer(ty: &TypeRef) -> Option<TypeName> {
    match ty.primitive()? {
        "float" => Some(FLOAT),
        "double" => Some(DOUBLE),
        _ => None,
    }
}

fn array_test(ty: &TypeRef) -> Code {
    code!("{ARRAYS}.{method}", ARRAYS, method = if ty.is_deep_array() { "deepEquals" } else { "equals" })
}

fn is_equal(Included { read, .. }: &Included) -> Code {
    let (own, other) = (read.unhidden(), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => code!("{class}.compare({own}, {other}) == 0", class, own, other),
        None if read.ty.primitive().is_some() => code!("{own} == {other}", own, other),
        None if read.ty.is_array() => {
            code!("{array_test}({own}, {other})", array_test = array_test(&read.ty), own, other)
        }
        None => code!("{OBJECTS}.equals({own},{FILL}{other})", OBJECTS, own, other),
    }
}

fn reject_if_different(Included { name, read, .. }: &Included, locals: &mut LocalNames) -> Code {
    let (own, other) = (read.unhidden(), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => reject_if(code!("{class}.compare({own},{FILL}{other}) != 0", class, own, other)),
        None if read.ty.primitive().is_some() => reject_if(code!("{own}{FILL}!= {other}", own, other)),
        None if read.ty.is_array() => {
            reject_if(code!("!{array_test}({own},{FILL}{other})", array_test = array_test(&read.ty), own, other))
        }
        None => {
            let mut letters = name.trim_start_matches('$').chars();
            let capitalized: String = letters.next().map(upper_case).into_iter().chain(letters).collect();
            let (left, right) =
                (locals.name(&format!("this{capitalized}")), locals.name(&format!("other{capitalized}")));
            let differs = code!("{left} == null{FILL}? {right} != null{FILL}: !{left}.equals({right})", left, right);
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
