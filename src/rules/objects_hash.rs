//! `objects-hash` writes `Objects.hash`. Equal objects still have equal hashes, but **the values change**.
//!
//! ```text
//! int result = 1;                                 return Objects.hash(id, name);
//! result = result * prime + this.id;
//! ...
//! ```

use super::state::Tidy;
use crate::config::Rule;
use crate::handlers::Included;
use crate::handlers::blueprints::Comparison;
use crate::handlers::hash_code::{array_hash, returning_result};
use crate::java::model::code::OBJECTS;
use crate::java::model::{Code, code, comma_list};

pub fn apply(tidy: &mut Tidy) {
    if tidy.blueprints.comparisons.is_empty() || !tidy.can_name("Objects") {
        return;
    }
    for comparison in &tidy.blueprints.comparisons {
        if tidy.omits(comparison.hash_code) {
            continue;
        }
        let hash = hash(comparison);
        let body = if comparison.caches {
            returning_result(&code!("int result = {hash};\n", hash), true)
        } else {
            code!("return {hash};", hash)
        };
        tidy.set_statements(comparison.hash_code, body);
        tidy.count(Rule::ObjectsHash);
    }
}

fn hash(Comparison { members, super_hash, caches, .. }: &Comparison) -> Code {
    let inherited = super_hash.map(|_| Code::from("super.hashCode()"));
    if members.is_empty() {
        return inherited.unwrap_or_else(|| "1".into());
    }
    let values = members.iter().map(|Included { read, .. }| {
        let value = read.beside(|name| *caches && name == "result");
        if read.ty.is_array() { array_hash(&read.ty, &value) } else { value.into() }
    });
    code!("{OBJECTS}.hash({arguments})", OBJECTS, arguments = comma_list(inherited.into_iter().chain(values)))
}
