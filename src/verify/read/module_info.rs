//! Lists the `Module` attribute, which is a run of 16-bit reader. The class-file library refuses the common one in
//! which a required module has no version.

use noak::reader::cpool::{Index, Item};

use super::error::Result;
use super::pool::Pool;
use crate::verify::listing::Line;

#[derive(Clone, Copy)]
enum Operand {
    Constant,
    Flags,
    /// A count, and that many constants.
    List,
}

const TABLES: [(&str, &[Operand]); 5] = [
    ("requires", &[Operand::Constant, Operand::Flags, Operand::Constant]),
    ("exports", &[Operand::Constant, Operand::Flags, Operand::List]),
    ("opens", &[Operand::Constant, Operand::Flags, Operand::List]),
    ("uses", &[Operand::Constant]),
    ("provides", &[Operand::Constant, Operand::List]),
];

pub fn directives(pool: &Pool, content: &[u8]) -> Result<Vec<Line>> {
    let mut reader = DirectiveReader { pool, rest: content };
    let mut lines = vec![reader.directive("module", &[Operand::Constant, Operand::Flags, Operand::Constant])?];
    for (keyword, layout) in TABLES {
        for _ in 0..reader.next()? {
            lines.push(reader.directive(keyword, layout)?);
        }
    }
    Ok(lines)
}

struct DirectiveReader<'p, 'a> {
    pool: &'p Pool<'a>,
    rest: &'p [u8],
}

impl DirectiveReader<'_, '_> {
    fn directive(&mut self, keyword: &str, layout: &[Operand]) -> Result<Line> {
        let mut parts = vec![keyword.to_owned()];
        for operand in layout {
            match operand {
                Operand::Constant => parts.extend(self.constant()?),
                Operand::Flags => parts.push(format!("flags={:#x}", self.next()?)),
                Operand::List => {
                    for _ in 0..self.next()? {
                        parts.extend(self.constant()?);
                    }
                }
            }
        }
        Ok(parts.join(" ").into())
    }

    fn constant(&mut self) -> Result<Option<String>> {
        Index::<Item>::new(self.next()?).ok().map(|index| self.pool.constant(index)).transpose()
    }

    fn next(&mut self) -> Result<u16> {
        let (word, rest) = self.rest.split_first_chunk().ok_or("its Module attribute is cut short")?;
        self.rest = rest;
        Ok(u16::from_be_bytes(*word))
    }
}
