//! Finds the instructions that push the arguments of a call.

use crate::verify::listing::Line;

const PUSHES: [&str; 8] = ["aload", "iload", "ldc", "aconstnull", "iconst", "bipush", "sipush", "getstatic"];

/// Gives the first instruction of the expression that ends with the one at `last`, if it is made of plain values,
/// fields and calls.
pub fn start_of(code: &[Line], last: usize) -> Option<usize> {
    let (mut start, mut missing) = (last + 1, 1);
    while missing > 0 {
        start = start.checked_sub(1)?;
        missing = missing - 1 + operands(&code[start].text)?;
    }
    Some(start)
}

fn operands(instruction: &str) -> Option<usize> {
    let arguments = || {
        let list = instruction.split_once('(')?.1.split_once(')')?.0;
        Some(list.split_terminator(',').count())
    };
    match instruction.split(' ').next()? {
        "invokestatic" | "invokedynamic" => arguments(),
        "invokevirtual" | "invokeinterface" => Some(arguments()? + 1),
        "getfield" | "checkcast" | "anewarray" => Some(1),
        mnemonic => PUSHES.iter().any(|push| mnemonic.starts_with(push)).then_some(0),
    }
}
