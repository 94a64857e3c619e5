//! The rules that write a whole method anew. The new one has to be declared alike, and to use the same members.
//!
//! That it gives the same results is proved by the tests, which run both.

use std::collections::BTreeSet;

use crate::config::{Options, Rule};
use crate::verify::listing::Listing;

/// Each `equals` of Lombok's starts with these.
const EQUALS_START: [&str; 6] = ["aload1", "aload0", "ifacmpne", "iconst1", "ireturn", "aload1"];
/// An annotation on the type of a local variable goes with that variable.
const ON_LOCAL_VARIABLE: &str = " on type LocalVariable";
const HASH_ARITHMETIC: [&str; 12] =
    ["aload", "iload", "lload", "astore", "istore", "lstore", "iadd", "imul", "lushr", "lxor", "l2i", "ireturn"];

pub fn rule_for(options: &Options, signature: &str, before: &Listing, after: &Listing) -> Option<Rule> {
    let rule = match signature {
        "equals(java.lang.Object): boolean" => Rule::Equals,
        "hashCode(): int" if options.tidies(Rule::ObjectsHash) => Rule::ObjectsHash,
        "hashCode(): int" => Rule::HashCode,
        _ => Rule::Names,
    };
    let facts = |listing: &Listing| -> Vec<String> {
        listing.facts.iter().map(|fact| fact.text.clone()).filter(|it| !it.contains(ON_LOCAL_VARIABLE)).collect()
    };
    let is_alike = options.tidies(rule)
        && facts(before) == facts(after)
        && match rule {
            Rule::Equals => compare_alike(before, after),
            Rule::ObjectsHash => is_lomboks_hash(before) && own_reads(before) == own_reads(after),
            Rule::HashCode => {
                is_lomboks_hash(before)
                    && own_reads(before) == own_reads(after)
                    && constants(before) == constants(after)
            }
            _ => build_alike(before, after),
        };
    is_alike.then_some(rule)
}

fn instructions(listing: &Listing) -> impl Iterator<Item = &str> {
    listing.code.iter().map(|line| line.text.as_str())
}

fn compare_alike(before: &Listing, after: &Listing) -> bool {
    let steps = |listing: &Listing| -> Vec<String> {
        let significant = instructions(listing).filter(|it| it.contains('#') || it.starts_with("instanceof"));
        let is_of_values = |it: &str| {
            it.starts_with("invokevirtual java.lang.Object#equals(")
                || it.starts_with("invokestatic java.util.Objects#equals(")
        };
        significant.map(|it| if is_of_values(it) { "equals".to_owned() } else { it.to_owned() }).collect()
    };
    is_lomboks_equals(before) && is_lomboks_equals(after) && steps(before) == steps(after)
}

pub fn is_lomboks_equals(listing: &Listing) -> bool {
    instructions(listing).take(EQUALS_START.len()).eq(EQUALS_START)
}

/// A written `hashCode` of another kind is no business of a rule.
pub fn is_lomboks_hash(listing: &Listing) -> bool {
    instructions(listing).all(|instruction| {
        let starts = ["if", "goto", "get", "put", "invoke", "iconst", "bipush", "ldc", "checkcast", "pop"];
        HASH_ARITHMETIC.iter().chain(&starts).any(|start| instruction.starts_with(start))
    }) && (instructions(listing).any(|it| it == "bipush 59") || !instructions(listing).any(|it| it == "imul"))
}

/// Gives the members that a hash is made of, in their order. The calls that hash them are left out.
fn own_reads(listing: &Listing) -> Vec<&str> {
    let is_hashing = |instruction: &str| {
        instruction.starts_with("invokestatic java.lang.")
            || instruction.starts_with("invokestatic java.util.Objects#hash(")
            || instruction.starts_with("invokestatic java.util.Objects#hashCode(")
            || (instruction.ends_with("#hashCode(): int") && !instruction.starts_with("invokespecial"))
    };
    instructions(listing).filter(|it| it.contains('#') && !is_hashing(it)).collect()
}

/// Lombok folds a `long` by 32 bits where `Long.hashCode` does that.
fn constants(listing: &Listing) -> BTreeSet<&str> {
    let is_constant = |it: &&str| ["iconst", "bipush", "sipush", "ldc"].iter().any(|push| it.starts_with(push));
    instructions(listing).filter(is_constant).filter(|it| *it != "bipush 32").collect()
}

/// `build` chooses its defaults within the call.
fn build_alike(before: &Listing, after: &Listing) -> bool {
    let used = |listing: &Listing| {
        let mut all: Vec<String> =
            instructions(listing).filter(|it| it.contains(['#', '"'])).map(str::to_owned).collect();
        all.sort_unstable();
        all
    };
    let calls = |listing: &Listing| -> Vec<String> {
        instructions(listing).filter(|it| it.starts_with("invoke")).map(str::to_owned).collect()
    };
    instructions(before).any(|it| it.starts_with("getfield") && it.ends_with("$set: boolean"))
        && used(before) == used(after)
        && calls(before) == calls(after)
}
