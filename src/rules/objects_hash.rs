//! Writes `hashCode` as one call.

use super::definition::{Definition, Doc, Guarantee};
use super::state::Tidy;
use crate::config::Rule;
use crate::handlers::blueprints::Comparison;
use crate::handlers::hash_code::{array_hash, returning_result};
use crate::handlers::{Included, Read};
use crate::java::model::code::OBJECTS;
use crate::java::model::{Code, code, comma_list};

pub const RULE: Definition = Definition {
    rule: Rule::ObjectsHash,
    guarantee: Guarantee::Changes("Hash values change"),
    doc: Doc {
        result: "`Objects.hash`",
        example: "
-int result = 1;
-result = result * prime + this.id;
-...
+return Objects.hash(id, name);",
        details: "Equal objects still have equal hashes. But a `HashMap` with such keys gets another order, and \
            whatever stores hash codes or shards by them breaks. This rule takes the place of `hash-code`.",
        holds_back: &[],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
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
        tidy.context.changes.set_statements(comparison.hash_code, body);
        tidy.count();
    }
}

fn hash(Comparison { members, super_hash, caches, .. }: &Comparison) -> Code {
    let inherited = super_hash.map(|_| Code::from("super.hashCode()"));
    if members.is_empty() {
        return inherited.unwrap_or_else(|| "1".into());
    }
    let value = |read: &Read| read.beside(if *caches { &["result"] } else { &[] });
    // javac would take a lone generic result for the array of all arguments.
    if let ([Included { read, .. }], None) = (&members[..], &inherited)
        && read.is_generic
        && !read.ty.is_array()
    {
        return code!("{OBJECTS}.hashCode({value})", OBJECTS, value = value(read));
    }
    let values = members.iter().map(|Included { read, .. }| match read.ty.is_array() {
        true => array_hash(&read.ty, &value(read)),
        false => value(read),
    });
    code!("{OBJECTS}.hash({arguments})", OBJECTS, arguments = comma_list(inherited.into_iter().chain(values)))
}
