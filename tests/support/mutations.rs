//! Changes one instruction, operand or exception handler of a class file. Its length stays, and so do its stack maps.

use std::collections::BTreeSet;
use std::ops::Range;

/// Each instruction may become any other of its group.
const GROUPS: [&[u8]; 11] = [
    &[0x02, 0x03, 0x04, 0x05],
    &[0x1a, 0x1b, 0x1c, 0x1d],
    &[0x1e, 0x1f, 0x20, 0x21],
    &[0x2a, 0x2b, 0x2c, 0x2d, 0x01],
    &[0x3b, 0x3c, 0x3d, 0x3e, 0x57],
    &[0x4b, 0x4c, 0x4d, 0x4e, 0x57],
    &[0x60, 0x64, 0x68, 0x70, 0x80, 0x82],
    &[0x61, 0x65, 0x69, 0x83],
    &[0x99, 0x9a, 0x9b, 0x9c, 0x9d, 0x9e],
    &[0x9f, 0xa0, 0xa1, 0xa2, 0xa3, 0xa4],
    &[0xa5, 0xa6],
];
const NULL_TESTS: [u8; 2] = [0xc6, 0xc7];
const NOP: u8 = 0x00;
const POP: u8 = 0x57;
const POP2: u8 = 0x58;

pub struct Mutation {
    pub method: String,
    pub position: usize,
    pub bytes: Vec<u8>,
}

struct Method {
    signature: String,
    code: Range<usize>,
}

struct ClassFile<'a> {
    bytes: &'a [u8],
    /// This has the position of each constant. The first, and the one after a `long` or a `double`, have 0.
    constants: Vec<usize>,
    methods: Vec<Method>,
}

/// Gives the mutations of each method that `original` lacks, or has with other instructions.
pub fn mutations(class: &[u8], original: Option<&[u8]>) -> Vec<Mutation> {
    let (class, original) = (ClassFile::read(class), original.map(ClassFile::read));
    let kept = BTreeSet::from_iter(original.iter().flat_map(|file| file.methods.iter().map(|it| file.outline(it))));
    let mut all = Vec::new();
    for method in class.methods.iter().filter(|method| !kept.contains(&class.outline(method))) {
        let edits =
            class.instructions(method).flat_map(|start| class.edits(start, method)).chain(class.handler_edits(method));
        let changing = edits.filter(|(position, bytes)| !class.bytes[*position..].starts_with(bytes));
        all.extend(changing.map(|(position, bytes)| Mutation { method: method.signature.clone(), position, bytes }));
    }
    all
}

impl<'a> ClassFile<'a> {
    fn read(bytes: &'a [u8]) -> ClassFile<'a> {
        let mut file = ClassFile { bytes, constants: vec![0], methods: Vec::new() };
        let mut position = 10;
        while file.constants.len() < file.short(8) {
            file.constants.push(position);
            file.constants.extend(matches!(bytes[position], 5 | 6).then_some(0));
            position += match bytes[position] {
                1 => 3 + file.short(position + 1),
                5 | 6 => 9,
                7 | 8 | 16 => 3,
                15 => 4,
                _ => 5,
            };
        }
        position += 8 + 2 * file.short(position + 6);
        // The fields come first, and have no code.
        for _ in 0..2 {
            position += 2;
            for _ in 0..file.short(position - 2) {
                let signature = file.text(file.short(position + 2)) + &file.text(file.short(position + 4));
                position += 8;
                for _ in 0..file.short(position - 2) {
                    if file.text(file.short(position)) == "Code" {
                        let code = position + 14..position + 14 + file.int(position + 10);
                        file.methods.push(Method { signature: signature.clone(), code });
                    }
                    position += 6 + file.int(position + 2);
                }
            }
        }
        file
    }

    fn short(&self, position: usize) -> usize {
        usize::from(self.bytes[position]) << 8 | usize::from(self.bytes[position + 1])
    }

    fn int(&self, position: usize) -> usize {
        self.short(position) << 16 | self.short(position + 2)
    }

    fn text(&self, index: usize) -> String {
        let start = self.constants[index];
        String::from_utf8_lossy(&self.bytes[start + 3..][..self.short(start + 1)]).into_owned()
    }

    fn outline(&self, method: &Method) -> (String, Vec<u8>) {
        (method.signature.clone(), self.instructions(method).map(|start| self.bytes[start]).collect())
    }

    fn instructions(&self, method: &Method) -> impl Iterator<Item = usize> {
        let next = |&start: &usize| {
            let table = start + 4 - (start - method.code.start) % 4;
            let end = match self.bytes[start] {
                0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xbc => start + 2,
                0x11 | 0x13 | 0x14 | 0x84 | 0x99..=0xa7 | 0xb2..=0xb8 | 0xbb | 0xbd | 0xc0 | 0xc1 | 0xc6 | 0xc7 => {
                    start + 3
                }
                0xb9 | 0xba => start + 5,
                0xaa => table + 12 + 4 * (self.int(table + 8) - self.int(table + 4) + 1),
                0xab => table + 8 + 8 * self.int(table + 4),
                _ => start + 1,
            };
            (end < method.code.end).then_some(end)
        };
        std::iter::successors(Some(method.code.start), next)
    }

    /// Gives the other constants of its kind. For a member, those are the ones of the same type.
    fn others_like(&self, index: usize) -> impl Iterator<Item = usize> {
        let kind = |index: usize| {
            let start = self.constants[index];
            let is_member = matches!(self.bytes[start], 9..=11 | 18);
            (self.bytes[start], is_member.then(|| self.short(self.constants[self.short(start + 3)] + 3)))
        };
        (1..self.constants.len()).filter(move |&other| self.constants[other] != 0 && kind(other) == kind(index))
    }

    fn edits(&self, start: usize, method: &Method) -> Vec<(usize, Vec<u8>)> {
        let opcode = self.bytes[start];
        let groups = GROUPS.into_iter().chain([&NULL_TESTS[..]]).filter(|group| group.contains(&opcode));
        let mut edits = Vec::from_iter(groups.flatten().map(|&other| (start, vec![other])));
        let operand = |value: usize| (start + 1, (value as u16).to_be_bytes().to_vec());
        let nearby = |position: usize| [1, 255].map(|step| (position, vec![self.bytes[position].wrapping_add(step)]));
        match opcode {
            0x10 | 0x15..=0x19 | 0x36..=0x3a => edits.extend(nearby(start + 1)),
            0x11 | 0x84 => edits.extend(nearby(start + 2)),
            0x12 => {
                let others = self.others_like(self.bytes[start + 1].into()).filter_map(|it| u8::try_from(it).ok());
                edits.extend(others.map(|other| (start + 1, vec![other])));
            }
            0x13 | 0x14 | 0xb2..=0xbb | 0xbd | 0xc0 | 0xc1 => {
                edits.extend(self.others_like(self.short(start + 1)).map(operand));
                let omissions = [NOP, POP, POP2].map(|first| (start, vec![first, NOP, NOP]));
                edits.extend(omissions.into_iter().filter(|_| !matches!(opcode, 0xb9 | 0xba)));
            }
            0x99..=0xa7 | 0xc6 | 0xc7 => {
                edits.extend([POP, POP2].map(|first| (start, vec![first, NOP, NOP])));
                let jumps = self.instructions(method).filter(|&it| matches!(self.bytes[it], 0x99..=0xa7 | 0xc6 | 0xc7));
                let targets = jumps.filter(|&it| self.bytes[it + 1] < 0x80).map(|it| it + self.short(it + 1));
                edits.extend(BTreeSet::from_iter(targets).range(start + 1..).take(3).map(|it| operand(it - start)));
            }
            _ => {}
        }
        edits
    }

    /// A handler covers less, or catches another class. One that covered more could catch its own exception for ever.
    fn handler_edits(&self, method: &Method) -> Vec<(usize, Vec<u8>)> {
        let mut edits = Vec::new();
        for entry in (0..self.short(method.code.end)).map(|number| method.code.end + 2 + 8 * number) {
            let mut edit =
                |field: usize, value: usize| edits.push((entry + field, (value as u16).to_be_bytes().to_vec()));
            let offsets = self.instructions(method).map(|start| start - method.code.start);
            for offset in offsets.filter(|&it| self.short(entry) < it && it < self.short(entry + 2)).step_by(3) {
                edit(0, offset);
                edit(2, offset);
            }
            if self.short(entry + 6) != 0 {
                self.others_like(self.short(entry + 6)).for_each(|class| edit(6, class));
            }
        }
        edits
    }
}
