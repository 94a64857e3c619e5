//! `objects-hash` changes how values are mixed, and not which. So its call is put back into Lombok's arithmetic here,
//! and the proof then shows that both sides hash the same values in the same order.

use crate::verify::listing::{Line, Listing};
use crate::verify::proof::{Access, Body, Constant, Instruction, LOMBOKS_HASH};

const HASH_OF_ALL: &str = "java.util.Objects#hash(java.lang.Object[]): int";
const HASH_OF_ONE: &str = "java.util.Objects#hashCode(java.lang.Object): int";

/// This is the code that pushes a value, and its type before boxing.
type Argument<'a> = (Vec<String>, &'a str);

/// Gives the code that adds a value of this type to a hash. `value` pushes it.
pub fn lomboks_step(value: &[String], ty: &str) -> Vec<String> {
    let term = match ty {
        "int" | "short" | "char" | "byte" => None,
        "long" | "float" | "double" | "boolean" => Some(ty),
        _ => Some("java.lang.Object"),
    };
    let call = term.map(|ty| format!("invokestatic {LOMBOKS_HASH}({ty}): int"));
    ["bipush 59", "imul"]
        .map(String::from)
        .into_iter()
        .chain(value.to_vec())
        .chain(call)
        .chain(["iadd".into()])
        .collect()
}

/// Gives each form that Lombok's code may have had. Its versions treat the superclass's hash in two ways.
pub fn in_lomboks_arithmetic(listing: &Listing) -> Vec<Listing> {
    let Ok(Body { code, .. }) = Body::of(listing) else { return Vec::new() };
    let call_of = |reference: &str| code.iter().position(|it| it.member().is_some_and(|it| it.text == reference));
    let replaced = |start: usize, end: usize, texts: Vec<String>| {
        let (mut changed, offset) = (listing.clone(), listing.code[start].offset);
        changed.code.splice(start..=end, texts.into_iter().map(|text| Line { text, offset, targets: Vec::new() }));
        changed
    };
    let Some(call) = call_of(HASH_OF_ALL) else {
        // One value, or the superclass's hash alone, needs no array.
        let is_super =
            |it: &Instruction| matches!(it, Instruction::Member(Access::InvokeSpecial, it) if it.name == "hashCode");
        let one =
            call_of(HASH_OF_ONE).map(|call| (call, format!("invokestatic {LOMBOKS_HASH}(java.lang.Object): int")));
        let inherited = code.iter().position(is_super).map(|call| (call, listing.code[call].text.clone()));
        let added_to_one = ["iconst1", "bipush 59", "imul", "iadd"].map(String::from);
        let as_first_step = |(call, term): (usize, String)| replaced(call, call, [&[term], &added_to_one[..]].concat());
        return one.or(inherited).map(as_first_step).into_iter().chain([listing.clone()]).collect();
    };
    let Some((start, values)) = arguments(listing, &code, call) else { return Vec::new() };
    let steps = |values: &[Argument]| Vec::from_iter(values.iter().flat_map(|(it, ty)| lomboks_step(it, ty)));
    let mut forms = vec![replaced(start, call, [vec!["iconst1".to_owned()], steps(&values)].concat())];
    if let [(first, "int"), rest @ ..] = &values[..]
        && first.last().is_some_and(|last| last.starts_with("invokespecial "))
    {
        forms.push(replaced(start, call, [first.clone(), steps(rest)].concat()));
    }
    forms
}

/// Gives where the array of arguments starts to be made, and its elements.
fn arguments<'a>(listing: &Listing, code: &[Instruction<'a>], call: usize) -> Option<(usize, Vec<Argument<'a>>)> {
    let text = |position: usize| listing.code.get(position).map(|line| line.text.as_str());
    let start = (0..call).find(|&position| text(position + 1) == Some("anewarray java.lang.Object"))?;
    let Instruction::Constant(Constant::Int(count)) = code[start] else { return None };
    let (mut position, mut values) = (start + 2, Vec::new());
    for index in 0..count {
        if text(position)? != "dup" || *code.get(position + 1)? != Instruction::Constant(Constant::Int(index)) {
            return None;
        }
        let (first, mut depth) = (position + 2, 0_usize);
        position = first;
        while depth != 1 || text(position)? != "aastore" {
            let (takes, gives) = code.get(position)?.stack_effect()?;
            depth = depth.checked_sub(takes)? + gives;
            position += 1;
        }
        let primitive = code[position - 1].member().and_then(|method| method.boxed_type());
        let lines = &listing.code[first..position - usize::from(primitive.is_some())];
        values.push((lines.iter().map(|line| line.text.clone()).collect(), primitive.unwrap_or("java.lang.Object")));
        position += 1;
    }
    (position == call && listing.excerpt(start..call + 1).is_some()).then_some((start, values))
}
