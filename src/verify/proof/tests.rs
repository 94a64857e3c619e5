use std::collections::{BTreeSet, HashMap};

use super::lockstep::Proof;
use super::*;
use crate::verify::listing::Listing;

fn proof_of(original: &str, result: &str) -> Result<Proof, String> {
    let [original, result] = [original, result].map(|code| Listing::assemble(code.split("; ")));
    let premises = Premises {
        method: MemberRef::parse("A#f(int, int): int").unwrap(),
        is_static: false,
        helpers: &HashMap::new(),
        inert_classes: &BTreeSet::new(),
        may_assume: Assumptions::new(),
        may_suppress: false,
    };
    prove(Body::of(&original)?, Body::of(&result)?, &premises)
}

#[test]
fn ten_times_the_fields_take_ten_times_the_steps() {
    let steps = |fields: usize| {
        let hash = |product: &str| {
            let step = |n: usize| {
                format!(
                    "{product}; imul; aload0; getfield A#f{n}: boolean; ifeq N{n}; bipush 79; goto E{n}; N{n}:; bipush 97; E{n}:; iadd; istore1; "
                )
            };
            format!("iconst1; istore1; {}iload1; ireturn", String::from_iter((0..fields).map(step)))
        };
        proof_of(&hash("iload1; bipush 59"), &hash("bipush 59; iload1")).unwrap().steps
    };
    assert!(steps(200) < 11 * steps(20));
}

#[test]
fn a_loop_is_followed_until_nothing_is_new() {
    // The two variables are equal in the first two rounds, and no longer in the third.
    let with_result = |slot: usize| {
        format!(
            "iconst0; dup; dup; dup; istore 4; istore 5; istore 6; istore 7; \
             L1:; invokestatic A#goesOn(): boolean; ifeq L2; \
             iload 6; istore 5; iload 7; istore 6; iinc 7 1; goto L1; L2:; iload {slot}; ireturn"
        )
    };
    assert!(proof_of(&with_result(5), &with_result(5)).is_ok());
    assert!(proof_of(&with_result(4), &with_result(5)).is_err());
}

#[test]
fn what_cannot_be_followed_is_not_proved() {
    for code in ["L1:; goto L1", "pop; return", "iload 9; ireturn", "iconst0", "jsr L1; L1:; return"] {
        assert!(proof_of(code, code).is_err(), "{code}");
    }
}

#[test]
fn a_loop_on_one_side_alone_ends_the_proof() {
    let counting = "L1:; iload1; ifle L2; iinc 1 -1; goto L1; L2:; iconst0; ireturn";
    assert_eq!(proof_of("iconst0; ireturn", counting).err().unwrap(), "it has too many paths to follow");
}

#[test]
fn a_division_may_throw_even_if_nothing_uses_it() {
    assert!(proof_of("iload1; iload2; imul; pop; iconst0; ireturn", "iconst0; ireturn").is_ok());
    assert!(proof_of("iload1; iload2; idiv; pop; iconst0; ireturn", "iconst0; ireturn").is_err());
}
