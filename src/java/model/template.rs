//! Splits the template of a `code!` while unlombok is compiled. So a mistake in one fails the build.

/// A stretch of text, and what follows it.
#[derive(Clone, Copy)]
pub struct Part {
    pub start: u16,
    pub end: u16,
    pub hole: Hole,
}

#[derive(Clone, Copy)]
pub enum Hole {
    None,
    /// This has the position of its name in the list.
    Value(u8),
    Fill,
    Soft,
    Break,
    Chain,
    Group,
    End,
}

pub const fn part_count(template: &str) -> usize {
    let (mut count, mut start) = (0, 0);
    while start < template.len() {
        (count, start) = (count + 1, next_part(template.as_bytes(), start).2);
    }
    count
}

pub const fn parts<const COUNT: usize>(template: &str, names: &[&str]) -> [Part; COUNT] {
    let mut parts = [Part { start: 0, end: 0, hole: Hole::None }; COUNT];
    let (mut index, mut start, mut unused) = (0, 0, (1_u64 << names.len()) - 1);
    while index < COUNT {
        let (end, name, next) = next_part(template.as_bytes(), start);
        let hole = match name {
            b"" => Hole::None,
            b"FILL" => Hole::Fill,
            b"SOFT" => Hole::Soft,
            b"GROUP" => Hole::Group,
            b"END" => Hole::End,
            b"BREAK" => Hole::Break,
            b"CHAIN" => Hole::Chain,
            _ => {
                let position = position_of(name, names);
                unused &= !(1 << position);
                Hole::Value(position as u8)
            }
        };
        parts[index] = Part { start: start as u16, end: end as u16, hole };
        (index, start) = (index + 1, next);
    }
    assert!(unused == 0, "a listed name is not in the template");
    parts
}

/// Gives the end of the text, the name in braces after it, and the start of the next part. A doubled brace is text.
const fn next_part(template: &[u8], start: usize) -> (usize, &[u8], usize) {
    let mut brace = start;
    while brace < template.len() && !matches!(template[brace], b'{' | b'}') {
        brace += 1;
    }
    if brace == template.len() {
        return (brace, b"", brace);
    }
    if template[brace + 1] == template[brace] {
        return (brace + 1, b"", brace + 2);
    }
    let mut close = brace + 1;
    while template[close] != b'}' {
        close += 1;
    }
    (brace, template.split_at(close).0.split_at(brace + 1).1, close + 1)
}

const fn position_of(name: &[u8], names: &[&str]) -> usize {
    let mut position = 0;
    while position < names.len() {
        let (listed, mut common) = (names[position].as_bytes(), 0);
        while common < name.len() && common < listed.len() && name[common] == listed[common] {
            common += 1;
        }
        if common == name.len() && common == listed.len() {
            return position;
        }
        position += 1;
    }
    panic!("a name in the template is not listed")
}
