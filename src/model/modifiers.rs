use std::rc::Rc;

use super::{Annotation, Code};
use crate::text::Span;

bitflags::bitflags! {
    /// Modifier keywords, in their customary order.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Flags: u16 {
        const PUBLIC = 1;
        const PROTECTED = 1 << 1;
        const PRIVATE = 1 << 2;
        const ABSTRACT = 1 << 3;
        const DEFAULT = 1 << 4;
        const STATIC = 1 << 5;
        const FINAL = 1 << 6;
        const TRANSIENT = 1 << 7;
        const VOLATILE = 1 << 8;
        const SYNCHRONIZED = 1 << 9;
        const NATIVE = 1 << 10;
        const STRICTFP = 1 << 11;
    }
}

const KEYWORDS: [&str; 12] = [
    "public",
    "protected",
    "private",
    "abstract",
    "default",
    "static",
    "final",
    "transient",
    "volatile",
    "synchronized",
    "native",
    "strictfp",
];

impl Flags {
    pub const ACCESS: Flags = Flags::PUBLIC.union(Flags::PROTECTED).union(Flags::PRIVATE);

    pub fn of_keyword(word: &str) -> Option<Flags> {
        KEYWORDS.iter().position(|keyword| *keyword == word).map(|bit| Flags::from_bits_retain(1 << bit))
    }

    /// The keywords, each followed by a space.
    pub fn keywords(self) -> String {
        let present = KEYWORDS.iter().enumerate().filter(|(bit, _)| self.bits() & (1 << bit) != 0);
        present.flat_map(|(_, keyword)| [keyword, " "]).collect()
    }

    /// These flags if `condition` holds, else none.
    pub fn when(self, condition: bool) -> Flags {
        if condition { self } else { Flags::empty() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    pub flags: Flags,
    pub annotations: Vec<Rc<Annotation>>,
    pub site: Option<Rc<ModifierSite>>,
}

/// The modifiers as written. The fields of `int a, b;` share one.
#[derive(Debug)]
pub struct ModifierSite {
    pub keywords: Vec<(Flags, Span)>,
    /// From the first modifier to the start of what follows the last.
    pub span: Span,
}

impl ModifierSite {
    pub fn flags(&self) -> Flags {
        self.keywords.iter().map(|&(flag, _)| flag).collect()
    }
}

impl Modifiers {
    pub fn new(flags: Flags) -> Modifiers {
        Modifiers { flags, ..Modifiers::default() }
    }

    pub fn annotation(&self, name: &str) -> Option<&Rc<Annotation>> {
        self.annotations.iter().find(|annotation| annotation.is(name))
    }

    pub fn has(&self, annotation_name: &str) -> bool {
        self.annotation(annotation_name).is_some()
    }

    /// The annotations and keywords that stand in the result, each followed by a space.
    pub fn code(&self) -> Code {
        self.annotation_code() + &self.flags.keywords()
    }

    pub fn annotation_code(&self) -> Code {
        let staying = self.annotations.iter().filter(|annotation| annotation.stays());
        staying.flat_map(|annotation| [&annotation.code, " "]).collect()
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    pub fn is_final(&self) -> bool {
        self.flags.contains(Flags::FINAL)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.contains(Flags::ABSTRACT)
    }
}
