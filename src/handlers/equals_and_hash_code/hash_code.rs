//! The body of `hashCode`: Lombok's arithmetic, or in the idiomatic style `Objects.hash`.

use crate::handlers::shared::context::Context;
use crate::handlers::shared::field_reads::Read;
use crate::handlers::shared::included_members::Included;
use crate::identifiers::LocalNames;
use crate::lombok::Quirk;
use crate::model::code::{ARRAYS, DOUBLE, FLOAT, INTEGER, OBJECT, OBJECTS};
use crate::model::{Code, code, comma_list};

pub const CACHE: &str = "$hashCodeCache";

pub fn body(context: &Context, members: &[Included], calls_super: bool, caches: bool) -> Code {
    if context.is_idiomatic() && !caches {
        return code!("return {hash};", hash = objects_hash(members, calls_super));
    }
    let computation = if context.is_idiomatic() {
        code!("int result = {hash};\n", hash = objects_hash(members, calls_super))
    } else {
        arithmetic(context, members, calls_super, caches)
    };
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

fn array_hash(read: &Read) -> Code {
    let method = if read.ty.is_deep_array() { "deepHashCode" } else { "hashCode" };
    code!("{ARRAYS}.{method}({array})", ARRAYS, method, array = read.unhidden())
}

fn objects_hash(members: &[Included], calls_super: bool) -> Code {
    let inherited = calls_super.then(|| Code::from("super.hashCode()"));
    if members.is_empty() {
        return inherited.unwrap_or_else(|| "1".into());
    }
    let values = members
        .iter()
        .map(|Included { read, .. }| if read.ty.is_array() { array_hash(read) } else { read.unhidden().into() });
    code!("{OBJECTS}.hash({arguments})", OBJECTS, arguments = comma_list(inherited.into_iter().chain(values)))
}

/// Leaves the hash in `result`. Each `final` makes javac inline a constant, as it does in Lombok's code.
fn arithmetic(context: &Context, members: &[Included], calls_super: bool, caches: bool) -> Code {
    let is_super_a_term = calls_super && context.has(Quirk::SuperHashIsATerm);
    let mut body = Code::new();
    if is_super_a_term || !members.is_empty() {
        body += "final int prime = 59;\n";
    } else if !caches && !calls_super && context.has(Quirk::EmptyHashIsConstant) {
        body += "final ";
    }
    body += if is_super_a_term {
        "int result = 1;\nresult = result * prime + super.hashCode();\n"
    } else if calls_super {
        "int result = super.hashCode();\n"
    } else {
        "int result = 1;\n"
    };
    let mut locals = LocalNames::besides(&["prime", "result"]);
    for Included { name, read, .. } in members {
        let value = Code::from(read.unhidden());
        let mut local = |ty: Code, value: &Code| {
            let local = locals.name(name);
            let finality = if read.is_static() { "final " } else { "" };
            body += code!("{finality}{ty} {local} ={FILL}{value};\n", finality, ty, local, value);
            local
        };
        let folded = |bits: String| code!("(int) ({bits} >>> 32 ^ {bits})", bits);
        let term = match read.ty.primitive() {
            Some("boolean") => code!("({value} ? 79 : 97)", value),
            Some("long") => folded(local("long".into(), &value)),
            Some("float") => code!("{FLOAT}.floatToIntBits({value})", FLOAT, value),
            Some("double") => folded(local("long".into(), &code!("{DOUBLE}.doubleToLongBits({value})", DOUBLE, value))),
            Some(_) => value,
            None if read.ty.is_array() => array_hash(read),
            None => code!("({local} == null ? 43 : {local}.hashCode())", local = local(OBJECT.into(), &value)),
        };
        body += code!("result = result * prime{FILL}+ {term};\n", term);
    }
    body
}
