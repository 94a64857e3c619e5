//! Lists a method's instructions and exception handlers.

use noak::reader::attributes::{Code, RawInstruction as Op};

use super::error::Result;
use super::pool::Pool;
use crate::verify::listing::{Line, Listing};

pub fn list<'a>(pool: &Pool<'a>, code: &Code<'a>, listing: &mut Listing) -> Result<()> {
    for instruction in code.raw_instructions() {
        let (offset, instruction) = instruction?;
        let offset = offset.as_u32();
        let mut push = |text: String, jump: Option<i32>| {
            let targets = jump.map(|jump| offset.wrapping_add_signed(jump)).into_iter().collect();
            listing.code.push(Line { text, offset, targets });
        };
        match cases(&instruction) {
            // Table or lookup is a matter of size, and a table's gaps lead to the default.
            Some((default, cases)) => {
                push("switch, default".to_owned(), Some(default));
                for (key, jump) in cases.into_iter().filter(|(_, jump)| *jump != default) {
                    push(format!("case {key}:"), Some(jump));
                }
            }
            None => push(text(pool, &instruction)?, jump(&instruction)),
        }
    }
    for handler in code.exception_handlers() {
        let caught = handler.catch_type().map_or_else(|| Ok("anything".to_owned()), |class| pool.class(class))?;
        let targets = [handler.start(), handler.end(), handler.handler()].map(|offset| offset.as_u32()).to_vec();
        listing.facts.push(Line { text: format!("catch {caught} from, to, at"), offset: 0, targets });
    }
    Ok(())
}

fn cases(instruction: &Op) -> Option<(i32, Vec<(i32, i32)>)> {
    match instruction {
        Op::LookupSwitch(switch) => {
            Some((switch.default_offset(), switch.pairs().map(|pair| (pair.key(), pair.offset())).collect()))
        }
        Op::TableSwitch(switch) => {
            // The library's iterator runs past a table that ends at `Integer.MAX_VALUE`.
            let pairs = (switch.low()..=switch.high()).zip(switch.pairs());
            Some((switch.default_offset(), pairs.map(|(key, pair)| (key, pair.offset())).collect()))
        }
        _ => None,
    }
}

fn jump(instruction: &Op) -> Option<i32> {
    match *instruction {
        Op::GotoW { offset } | Op::JSrW { offset } => Some(offset),
        Op::Goto { offset }
        | Op::JSr { offset }
        | Op::IfACmpEq { offset }
        | Op::IfACmpNe { offset }
        | Op::IfICmpEq { offset }
        | Op::IfICmpNe { offset }
        | Op::IfICmpLt { offset }
        | Op::IfICmpGe { offset }
        | Op::IfICmpGt { offset }
        | Op::IfICmpLe { offset }
        | Op::IfEq { offset }
        | Op::IfNe { offset }
        | Op::IfLt { offset }
        | Op::IfGe { offset }
        | Op::IfGt { offset }
        | Op::IfLe { offset }
        | Op::IfNonNull { offset }
        | Op::IfNull { offset } => Some(offset.into()),
        _ => None,
    }
}

fn text<'a>(pool: &Pool<'a>, instruction: &Op<'a>) -> Result<String> {
    // The library names its variants after the mnemonics: `AThrow`, `IInc { index: 1, value: -1 }`.
    let spelled = format!("{instruction:?}").to_ascii_lowercase();
    let mut words = spelled.split([' ', ',', '{', '}']).filter(|word| !word.is_empty() && !word.ends_with(':'));
    let mnemonic = words.next().unwrap_or_default();
    let operand = match *instruction {
        // Whether an index needs two bytes depends on the order of the constant pool.
        Op::LdC { index } | Op::LdCW { index } | Op::LdC2W { index } => {
            return Ok(format!("ldc {}", pool.constant(index)?));
        }
        Op::ANewArray { index } | Op::CheckCast { index } | Op::InstanceOf { index } | Op::New { index } => {
            pool.class(index)?
        }
        Op::MultiANewArray { index, dimensions } => format!("{} {dimensions}", pool.class(index)?),
        Op::GetField { index } | Op::GetStatic { index } | Op::PutField { index } | Op::PutStatic { index } => {
            pool.constant(index)?
        }
        Op::InvokeSpecial { index } | Op::InvokeStatic { index } => pool.constant(index)?,
        Op::InvokeVirtual { index } => pool.constant(index)?,
        Op::InvokeInterface { index, .. } => pool.constant(index)?,
        Op::InvokeDynamic { index } => pool.constant(index)?,
        _ if jump(instruction).is_some() => String::new(),
        _ => words.collect::<Vec<_>>().join(" "),
    };
    Ok(if operand.is_empty() { mnemonic.to_owned() } else { format!("{mnemonic} {operand}") })
}
