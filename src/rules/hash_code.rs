//! `hash-code` gives Lombok's values, in one line for each field.
//!
//! A written getter and a volatile field are still read once, through a local variable.
//!
//! ```text
//! long id = getId();                                      result = 59 * result + Long.hashCode(getId());
//! result = result * prime + (int) (id >>> 32 ^ id);
//! ```

use super::state::Tidy;
use crate::base::identifiers::LocalNames;
use crate::config::Rule;
use crate::handlers::blueprints::{Comparison, SuperHash};
use crate::handlers::hash_code::{array_hash, returning_result};
use crate::handlers::{Included, Read};
use crate::java::model::code::OBJECT;
use crate::java::model::{Code, code};

pub fn apply(tidy: &mut Tidy) {
    let is_replaced = tidy.context.settings.options.tidies(Rule::ObjectsHash);
    if tidy.blueprints.comparisons.is_empty() || is_replaced || !tidy.can_name("Long") {
        return;
    }
    for comparison in &tidy.blueprints.comparisons {
        if tidy.omits(comparison.hash_code) {
            continue;
        }
        tidy.set_statements(comparison.hash_code, body(comparison));
        tidy.count(Rule::HashCode);
    }
}

fn body(Comparison { members, super_hash, caches, .. }: &Comparison) -> Code {
    let start = if *super_hash == Some(SuperHash::Start) { "super.hashCode()" } else { "1" };
    let mut steps = Code::new();
    if *super_hash == Some(SuperHash::FirstTerm) {
        steps += "result = 59 * result + super.hashCode();\n";
    }
    let mut locals = LocalNames::besides(&["result"]);
    for Included { name, read, .. } in members {
        let mut value = read.beside(|name| locals.contains(name));
        if read.is_unsteady && read.ty.primitive().is_none() && !read.ty.is_array() {
            value = locals.name(name);
            steps += code!("{OBJECT} {value} ={FILL}{read};\n", OBJECT, value, read = read.unhidden());
        }
        steps += code!("result = 59 * result{FILL}+ {term};\n", term = term(read, &value));
    }
    if steps.is_empty() && !caches {
        return code!("return {start};", start);
    }
    returning_result(&code!("int result = {start};\n{steps}", start, steps), *caches)
}

fn term(read: &Read, value: &str) -> Code {
    match read.ty.primitive() {
        Some("boolean") => code!("({value} ? 79 : 97)", value),
        Some("long" | "float" | "double") => code!("{class}.hashCode({value})", class = read.ty.wrapper(), value),
        Some(_) => value.into(),
        None if read.ty.is_array() => array_hash(&read.ty, value),
        None => code!("({value} == null ? 43 : {value}.hashCode())", value),
    }
}
