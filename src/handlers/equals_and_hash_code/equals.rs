//! The body of `equals`: Lombok's series of tests, or in the idiomatic style one expression.

use super::{DOUBLE, FLOAT};
use crate::handlers::accessor_names::upper_case;
use crate::handlers::included_members::Included;
use crate::handlers::{Context, class_names};
use crate::model::code::{ARRAYS, BREAK, FILL, Locals, OBJECT, OBJECTS};
use crate::model::{ClassId, Code, Type, TypeName};

fn reject_if(condition: &str) -> Code {
    format!("if ({condition}) {{\nreturn false;\n}}\n")
}

pub fn body(context: &Context, id: ClassId, members: &[Included], calls_super: bool, needs_can_equal: bool) -> Code {
    let (raw_type, wildcard_type) = class_names::raw_and_wildcard_types(context, id);
    let mut body =
        format!("if (o == this) {{\nreturn true;\n}}\n{}", reject_if(&format!("!(o instanceof {raw_type})")));
    if needs_can_equal || !members.is_empty() {
        body += &format!("{wildcard_type} other ={FILL}({wildcard_type}) o;\n");
    }
    let class = &context.unit[id];
    let may_be_overloaded = !class.extends_only_object() || class.methods.position("canEqual").is_some();
    let cast = if may_be_overloaded { format!("({OBJECT}) ") } else { Code::new() };
    let calls = [
        needs_can_equal.then(|| format!("other.canEqual({cast}this)")),
        calls_super.then(|| "super.equals(o)".to_owned()),
    ];
    let calls = calls.into_iter().flatten();
    if context.is_idiomatic() {
        let tests: Vec<Code> = calls.chain(members.iter().map(is_equal)).collect();
        let all = if tests.is_empty() { "true".to_owned() } else { tests.join(&format!("{BREAK}&& ")) };
        return format!("{body}return {all};");
    }
    body.extend(calls.map(|call| reject_if(&format!("!{call}"))));
    let mut locals = Locals::besides(&["o", "other"]);
    body.extend(members.iter().map(|member| reject_if_different(member, &mut locals)));
    body + "return true;"
}

/// The class whose `compare` tells `NaN` equal to itself, and `0.0` from `-0.0`.
fn comparer(ty: &Type) -> Option<TypeName<'static>> {
    match ty.primitive()? {
        "float" => Some(FLOAT),
        "double" => Some(DOUBLE),
        _ => None,
    }
}

fn array_test(ty: &Type) -> Code {
    format!("{ARRAYS}.{}", if ty.is_deep_array() { "deepEquals" } else { "equals" })
}

fn is_equal(Included { read, .. }: &Included) -> Code {
    let (own, other) = (read.unhidden(), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => format!("{class}.compare({own}, {other}) == 0"),
        None if read.ty.primitive().is_some() => format!("{own} == {other}"),
        None if read.ty.is_array() => format!("{}({own}, {other})", array_test(&read.ty)),
        None => format!("{OBJECTS}.equals({own},{FILL}{other})"),
    }
}

fn reject_if_different(Included { name, read, .. }: &Included, locals: &mut Locals) -> Code {
    let (own, other) = (read.unhidden(), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => reject_if(&format!("{class}.compare({own},{FILL}{other}) != 0")),
        None if read.ty.primitive().is_some() => reject_if(&format!("{own}{FILL}!= {other}")),
        None if read.ty.is_array() => reject_if(&format!("!{}({own},{FILL}{other})", array_test(&read.ty))),
        None => {
            let mut letters = name.trim_start_matches('$').chars();
            let capitalized: String = letters.next().map(upper_case).into_iter().chain(letters).collect();
            let (left, right) =
                (locals.name(&format!("this{capitalized}")), locals.name(&format!("other{capitalized}")));
            let differs = format!("{left} == null{FILL}? {right} != null{FILL}: !{left}.equals({right})");
            format!("{OBJECT} {left} ={FILL}{own};\n{OBJECT} {right} ={FILL}{other};\n{}", reject_if(&differs))
        }
    }
}
