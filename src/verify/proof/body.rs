//! The decoded code of one method.

use rustc_hash::FxHashMap;

use super::instruction::{Access, Instruction, MemberRef};
use crate::verify::listing::Listing;

#[derive(Clone)]
pub struct Body<'a> {
    /// Each has the position of its line in the listing.
    pub code: Vec<Instruction<'a>>,
    /// The first that fits is taken.
    pub handlers: Vec<Handler<'a>>,
    last_reads: FxHashMap<u16, usize>,
    /// No jump and no exception leads back to an instruction before this one.
    first_repeated: usize,
}

#[derive(Clone)]
pub struct Handler<'a> {
    pub range: std::ops::Range<usize>,
    pub target: usize,
    /// This is `None` if it catches everything.
    pub class: Option<&'a str>,
}

impl<'a> Body<'a> {
    /// The error names the instruction whose meaning is unknown.
    pub fn of(listing: &'a Listing) -> Result<Body<'a>, String> {
        let position = |offset: u32| listing.position(offset);
        let mut code = Vec::new();
        for (index, line) in listing.code.iter().enumerate() {
            let instruction = Instruction::decode(&listing.code[index..], &position);
            code.push(instruction.ok_or_else(|| format!("the proof doesn't know `{}`", line.text))?);
        }
        let handlers = Vec::from_iter(listing.handlers().map(|(class, [start, end, target])| Handler {
            range: start..end,
            target,
            class: class.filter(|&class| class != "java.lang.Throwable"),
        }));

        let mut last_reads = FxHashMap::default();
        for (index, instruction) in code.iter().enumerate() {
            if let Instruction::Load { slot, .. } | Instruction::Increment { slot, .. } = instruction {
                last_reads.insert(*slot, index);
            }
        }
        let lines = listing.code.iter().enumerate();
        let jumps = lines.flat_map(|(index, line)| line.targets.iter().map(move |&offset| (index, position(offset))));
        let throws = handlers.iter().map(|handler| (handler.range.end, handler.target + 1));
        let backward = jumps.chain(throws).filter(|(from, to)| to <= from);
        let first_repeated = backward.map(|(_, to)| to.saturating_sub(1)).min().unwrap_or(usize::MAX);
        Ok(Body { code, handlers, last_reads, first_repeated })
    }

    pub fn may_read(&self, slot: u16, from: usize) -> bool {
        self.last_reads.get(&slot).is_some_and(|&last| last >= from.min(self.first_repeated))
    }

    pub fn members(&self) -> impl Iterator<Item = (Access, MemberRef<'a>)> {
        self.code.iter().filter_map(|instruction| match instruction {
            Instruction::Member(access, member) => Some((*access, *member)),
            _ => None,
        })
    }

    pub fn uses_of(&self, reference: &str) -> usize {
        self.members().filter(|(_, member)| member.text == reference).count()
    }
}
