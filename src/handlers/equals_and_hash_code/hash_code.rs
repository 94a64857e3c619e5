//! The body of `hashCode`: Lombok's arithmetic, or in the idiomatic style `Objects.hash`.

use super::{DOUBLE, FLOAT};
use crate::handlers::Context;
use crate::handlers::field_reads::Read;
use crate::handlers::included_members::Included;
use crate::model::Code;
use crate::model::code::{self, ARRAYS, FILL, INTEGER, Locals, OBJECT, OBJECTS};

pub const CACHE: &str = "$hashCodeCache";

pub fn body(context: &Context, members: &[Included], calls_super: bool, caches: bool) -> Code {
    let computation = match context.is_idiomatic() {
        true if !caches => return format!("return {};", objects_hash(members, calls_super)),
        true => format!("int result = {};\n", objects_hash(members, calls_super)),
        false => arithmetic(members, calls_super, caches),
    };
    if !caches {
        return computation + "return result;";
    }
    // Zero stands for "not computed yet".
    format!(
        "if ({CACHE} != 0) {{\nreturn {CACHE};\n}}\n{computation}\
         if (result == 0) {{\nresult = {INTEGER}.MIN_VALUE;\n}}\n{CACHE} = result;\nreturn result;"
    )
}

fn array_hash(read: &Read) -> Code {
    format!("{ARRAYS}.{}({})", if read.ty.is_deep_array() { "deepHashCode" } else { "hashCode" }, read.unhidden())
}

fn objects_hash(members: &[Included], calls_super: bool) -> Code {
    let inherited = calls_super.then(|| "super.hashCode()".to_owned());
    if members.is_empty() {
        return inherited.unwrap_or_else(|| "1".to_owned());
    }
    let values =
        members.iter().map(|Included { read, .. }| if read.ty.is_array() { array_hash(read) } else { read.unhidden() });
    format!("{OBJECTS}.hash({})", code::comma_list(inherited.into_iter().chain(values)))
}

/// Leaves the hash in `result`. Each `final` makes javac inline a constant, as it does in Lombok's code.
fn arithmetic(members: &[Included], calls_super: bool, caches: bool) -> Code {
    let mut body = Code::from(match (members.is_empty(), caches || calls_super) {
        (true, false) => "final ",
        (true, true) => "",
        (false, _) => "final int prime = 59;\n",
    });
    body += if calls_super { "int result = super.hashCode();\n" } else { "int result = 1;\n" };
    let mut locals = Locals::besides(&["prime", "result"]);
    for Included { name, read, .. } in members {
        let value = read.unhidden();
        let mut local = |ty: &str, value: &str| {
            let local = locals.name(name);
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
            None if read.ty.is_array() => array_hash(read),
            None => format!("({0} == null ? 43 : {0}.hashCode())", local(&OBJECT.to_string(), &value)),
        };
        body += &format!("result = result * prime{FILL}+ {term};\n");
    }
    body
}
