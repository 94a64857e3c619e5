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
    let (mnemonic, operand) = match *instruction {
        // Whether an index needs two bytes depends on the order of the constant pool.
        Op::LdC { index } | Op::LdCW { index } | Op::LdC2W { index } => ("ldc", pool.constant(index)?),
        Op::ANewArray { index } => ("anewarray", pool.class(index)?),
        Op::CheckCast { index } => ("checkcast", pool.class(index)?),
        Op::InstanceOf { index } => ("instanceof", pool.class(index)?),
        Op::New { index } => ("new", pool.class(index)?),
        Op::MultiANewArray { index, dimensions } => ("multianewarray", format!("{} {dimensions}", pool.class(index)?)),
        Op::GetField { index } => ("getfield", pool.constant(index)?),
        Op::GetStatic { index } => ("getstatic", pool.constant(index)?),
        Op::PutField { index } => ("putfield", pool.constant(index)?),
        Op::PutStatic { index } => ("putstatic", pool.constant(index)?),
        Op::InvokeSpecial { index } => ("invokespecial", pool.constant(index)?),
        Op::InvokeStatic { index } => ("invokestatic", pool.constant(index)?),
        Op::InvokeVirtual { index } => ("invokevirtual", pool.constant(index)?),
        Op::InvokeInterface { index, .. } => ("invokeinterface", pool.constant(index)?),
        Op::InvokeDynamic { index } => ("invokedynamic", pool.constant(index)?),
        _ => return Ok(text_without_pool(instruction)),
    };
    Ok([mnemonic, " ", &operand].concat())
}

/// The library names its variants after the mnemonics: `AThrow`, `IInc { index: 1, value: -1 }`.
fn text_without_pool(instruction: &Op) -> String {
    let mut spelled = format!("{instruction:?}");
    spelled.make_ascii_lowercase();
    let Some(end) = spelled.find(' ') else { return spelled };
    if jump(instruction).is_some() {
        spelled.truncate(end);
        return spelled;
    }
    let words = spelled.split([' ', ',', '{', '}']).filter(|word| !word.is_empty() && !word.ends_with(':'));
    Vec::from_iter(words).join(" ")
}
