//! A class file as lines of text.
//!
//! Types are written as in Java, and members as `java.util.List#get(int): java.lang.Object`. String constants stand
//! in double quotes, which occur nowhere else, so that names can be told from text that only looks like one.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use noak::AccessFlags;

/// This follows the lines about a record's components.
pub const END_OF_RECORD: &str = "end of record";

/// Classes by their binary name, such as `shop.Order$Line`.
pub type Classes = BTreeMap<String, Class>;

#[derive(Clone)]
pub struct Class {
    pub name: String,
    pub compiled: Compiled,
    pub declaration: Listing,
    /// Lines that name nested classes and permitted subclasses, in no particular order.
    pub relatives: Vec<String>,
    pub members: Vec<Member>,
}

/// What serialization sees of a class. Normalizing leaves it as javac wrote it.
#[derive(Clone)]
pub struct Compiled {
    pub name: String,
    /// This is the name of the file that it was compiled from, unless javac was told to leave that out.
    pub source_file: Option<String>,
    pub flags: AccessFlags,
    /// The superclass comes first.
    pub supertypes: Vec<String>,
    /// This is its `serialVersionUID` unless it declares one.
    pub default_id: i64,
    pub access_bridges: Vec<String>,
}

#[derive(Clone)]
pub struct Member {
    pub name: String,
    /// `(int, long): void` for a method, `: int` for a field.
    pub descriptor: String,
    /// This is the signature as javac wrote it, which normalizing leaves alone.
    pub compiled_signature: String,
    pub flags: AccessFlags,
    pub listing: Listing,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// Modifiers, attributes and exception handlers.
    pub facts: Vec<Line>,
    pub code: Vec<Line>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// Where an instruction starts in its method.
    pub offset: u32,
    /// The offsets that the line refers to. One whose instruction was removed means the next instruction.
    pub targets: Vec<u32>,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Class {
    /// How instructions refer to a member of this class.
    pub fn reference(&self, member: &Member) -> String {
        format!("{}#{}", self.name, member.signature())
    }

    pub fn members_missing_in(&self, other: &Class) -> impl Iterator<Item = &Member> + use<'_> {
        let others: HashSet<(&str, &str)> = other.members.iter().map(|it| (&*it.name, &*it.descriptor)).collect();
        let missing = self.members.iter().filter(|it| !others.contains(&(&*it.name, &*it.descriptor)));
        Vec::from_iter(missing).into_iter()
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Line> {
        self.members.iter_mut().flat_map(|member| &mut member.listing.code)
    }
}

impl Member {
    pub fn signature(&self) -> String {
        format!("{}{}", self.name, self.descriptor)
    }

    pub fn is_method(&self) -> bool {
        self.descriptor.starts_with('(')
    }

    pub fn is_synthetic(&self) -> bool {
        self.flags.contains(AccessFlags::SYNTHETIC)
    }

    /// A method through which, before Java 11, a nested class reaches a private member.
    pub fn is_access_bridge(&self) -> bool {
        self.is_synthetic() && self.name.starts_with("access$")
    }

    /// The method that makes a class's serializable lambdas again when they are read from a stream.
    pub fn is_lambda_deserializer(&self) -> bool {
        self.is_synthetic() && self.name == "$deserializeLambda$"
    }
}

impl Listing {
    /// Reads code as [`Listing::render`] writes it.
    pub fn assemble<'a>(lines: impl IntoIterator<Item = &'a str>) -> Listing {
        let (mut instructions, mut labels) = (Vec::new(), BTreeMap::new());
        for line in lines {
            match line.strip_suffix(':') {
                Some(label) => drop(labels.insert(label, instructions.len() as u32)),
                None => instructions.push(line),
            }
        }
        let line = |(text, offset): (&str, u32)| {
            let jump = text.rsplit_once(' ').and_then(|(text, label)| Some((text, vec![*labels.get(label)?])));
            let (text, targets) = jump.unwrap_or((text, Vec::new()));
            Line { text: text.to_owned(), offset, targets }
        };
        Listing { facts: Vec::new(), code: instructions.into_iter().zip(0..).map(line).collect() }
    }

    /// Gives each exception handler: the class that it catches, unless it catches anything, and the positions of its
    /// first instruction, of the one after its last, and of its own code.
    pub fn handlers(&self) -> impl Iterator<Item = (Option<&str>, [usize; 3])> {
        self.facts.iter().filter_map(|fact| {
            let offsets: [u32; 3] = fact.targets[..].try_into().ok()?;
            let class = fact.text.strip_prefix("catch ")?.strip_suffix(" from, to, at")?;
            Some(((class != "anything").then_some(class), offsets.map(|offset| self.position(offset))))
        })
    }

    /// Gives the text of these instructions, in which a jump has its distance. Gives `None` if anything else leads
    /// into their middle.
    pub fn excerpt(&self, range: Range<usize>) -> Option<Vec<String>> {
        let outside = self.code[..range.start].iter().chain(self.code.get(range.end..)?).chain(&self.facts);
        let mut entries = outside.flat_map(|line| &line.targets).map(|&offset| self.position(offset));
        if entries.any(|position| range.start < position && position < range.end) {
            return None;
        }
        let text = |position: usize| {
            let distance = |&offset: &u32| format!(" {:+}", self.position(offset) as i64 - position as i64);
            self.code[position].text.clone() + &String::from_iter(self.code[position].targets.iter().map(distance))
        };
        Some(range.map(text).collect())
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.facts.iter().chain(&self.code)
    }

    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut Line> {
        self.facts.iter_mut().chain(&mut self.code)
    }

    /// Gives the place in the code of the instruction that an offset refers to.
    pub fn position(&self, offset: u32) -> usize {
        self.code.partition_point(|line| line.offset < offset)
    }

    /// The text to compare, in which labels stand for offsets.
    pub fn render(&self) -> Vec<String> {
        let position = |offset: &u32| self.position(*offset);
        let positions: BTreeSet<usize> = self.lines().flat_map(|line| &line.targets).map(position).collect();
        let labels: BTreeMap<usize, usize> = positions.into_iter().zip(1..).collect();
        let with_labels = |line: &Line| {
            let targets = line.targets.iter().map(|target| format!(" L{}", labels[&position(target)]));
            line.text.clone() + &targets.collect::<String>()
        };

        let mut text: Vec<String> = self.facts.iter().map(with_labels).collect();
        for index in 0..=self.code.len() {
            text.extend(labels.get(&index).map(|label| format!("L{label}:")));
            text.extend(self.code.get(index).map(with_labels));
        }
        text
    }
}

/// Gives the outermost class around a class or a `Class#member`.
pub fn top_level(name: &str) -> &str {
    name.split(['$', '#']).next().unwrap_or_default()
}

/// Tells whether any code that may use a private member has this reference to it.
pub fn nest_uses(classes: &Classes, reference: &str) -> bool {
    let top_level = top_level(reference);
    let from_top_level = classes.range(top_level.to_owned()..);
    let is_within = |name: &str| name.strip_prefix(top_level).is_some_and(|it| it.is_empty() || it.starts_with('$'));
    let members = from_top_level.take_while(|(name, _)| is_within(name)).flat_map(|(_, class)| &class.members);
    members.flat_map(|member| &member.listing.code).any(|line| line.text.contains(reference))
}

/// Cuts a line into pieces that add up to it, and says of each whether it is a name: a class, or `Class#member`.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_punctuation = |c: char| " ,:=@&()<>[]{}\"".contains(c);
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match first {
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            _ if is_punctuation(first) => 1,
            _ => rest.find(is_punctuation).unwrap_or(rest.len()),
        };
        let (piece, tail) = rest.split_at(length);
        rest = tail;
        Some((piece, !is_punctuation(first)))
    })
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|(piece, is_name)| is_name.then_some(piece))
}
