//! The body of `hashCode`, with Lombok's arithmetic.

use crate::base::identifiers::LocalNames;
use crate::handlers::shared::blueprints::{Comparison, SuperHash};
use crate::handlers::shared::read::Included;
use crate::java::model::code::{ARRAYS, DOUBLE, FLOAT, INTEGER, OBJECT};
use crate::java::model::{Code, TypeRef, code};

pub const CACHE: &str = "$hashCodeCache";

pub fn body(comparison: &Comparison) -> Code {
    if comparison.has_constant_hash {
        return "return 1;".into();
    }
    returning_result(&arithmetic(comparison), comparison.caches)
}

/// Gives a body around the statements that leave the hash in `result`.
pub fn returning_result(computation: &Code, caches: bool) -> Code {
    if !caches {
        return code!("{computation}return result;", computation);
    }
    // Zero stands for "not computed yet".
    code!(
        "if ({CACHE} != 0) {{\nreturn {CACHE};\n}}\n{computation}\
         if (result == 0) {{\nresult = {INTEGER}.MIN_VALUE;\n}}\n{CACHE} = result;\nreturn result;",
        CACHE,
        computation,
        INTEGER
    )
}

pub fn array_hash(ty: &TypeRef, array: &Code) -> Code {
    let method = if ty.is_deep_array() { "deepHashCode" } else { "hashCode" };
    code!("{ARRAYS}.{method}({GROUP}{SOFT}{array}{END})", ARRAYS, method, array)
}

/// Leaves the hash in `result`. Each `final` makes javac inline a constant, as it does in Lombok's code.
fn arithmetic(Comparison { members, super_hash, .. }: &Comparison) -> Code {
    let mut body = Code::new();
    if *super_hash == Some(SuperHash::FirstTerm) || !members.is_empty() {
        body += "final int prime = 59;\n";
    }
    body += match super_hash {
        Some(SuperHash::FirstTerm) => "int result = 1;\nresult = result * prime + super.hashCode();\n",
        Some(SuperHash::Start) => "int result = super.hashCode();\n",
        None => "int result = 1;\n",
    };
    let mut locals = LocalNames::besides(&["prime", "result"]);
    for Included { name, read, .. } in members {
        let value = read.unhidden();
        let mut local = |ty: Code, value: &Code| {
            let local = locals.name(name);
            let finality = if read.is_static() { "final " } else { "" };
            body += code!("{finality}{ty} {local} ={FILL}{value};\n", finality, ty, local, value);
            local
        };
        let folded = |bits: String| code!("(int) ({GROUP}{bits} >>> 32{FILL}^ {bits}{END})", bits);
        let term = match read.ty.primitive() {
            Some("boolean") => code!("({value} ? 79 : 97)", value),
            Some("long") => folded(local("long".into(), &value)),
            Some("float") => code!("{FLOAT}.floatToIntBits({value})", FLOAT, value),
            Some("double") => folded(local("long".into(), &code!("{DOUBLE}.doubleToLongBits({value})", DOUBLE, value))),
            Some(_) => value,
            None if read.ty.is_array() => array_hash(&read.ty, &read.unhidden()),
            None => code!(
                "({GROUP}{local} == null ? 43{FILL}: {local}.hashCode(){END})",
                local = local(OBJECT.into(), &value)
            ),
        };
        body += code!("result = result * prime{FILL}+ {term};\n", term);
    }
    body
}
