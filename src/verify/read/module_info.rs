//! Lists the `Module` attribute, which is a run of 16-bit words. The class-file library refuses the common one in
//! which a required module has no version.

use noak::reader::cpool::{Index, Item};

use super::error::Result;
use super::pool::Pool;
use crate::verify::listing::Line;

#[derive(Clone, Copy)]
enum Word {
    Constant,
    Flags,
    /// A count, and that many constants.
    List,
}

const TABLES: [(&str, &[Word]); 5] = [
    ("requires", &[Word::Constant, Word::Flags, Word::Constant]),
    ("exports", &[Word::Constant, Word::Flags, Word::List]),
    ("opens", &[Word::Constant, Word::Flags, Word::List]),
    ("uses", &[Word::Constant]),
    ("provides", &[Word::Constant, Word::List]),
];

pub fn directives(pool: &Pool, content: &[u8]) -> Result<Vec<Line>> {
    let mut words = Words { pool, rest: content };
    let mut lines = vec![words.directive("module", &[Word::Constant, Word::Flags, Word::Constant])?];
    for (keyword, layout) in TABLES {
        for _ in 0..words.next()? {
            lines.push(words.directive(keyword, layout)?);
        }
    }
    Ok(lines)
}

struct Words<'p, 'a> {
    pool: &'p Pool<'a>,
    rest: &'p [u8],
}

impl Words<'_, '_> {
    fn directive(&mut self, keyword: &str, layout: &[Word]) -> Result<Line> {
        let mut parts = vec![keyword.to_owned()];
        for word in layout {
            match word {
                Word::Constant => parts.extend(self.constant()?),
                Word::Flags => parts.push(format!("flags={:#x}", self.next()?)),
                Word::List => {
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
