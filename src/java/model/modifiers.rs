use std::sync::Arc;

use super::Annotation;
use super::code::{Code, ToCode};
use crate::base::text::Span;
use crate::lombok::{Definition, Lombok};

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

    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        let mut bits = self.bits();
        std::iter::from_fn(move || {
            let keyword = KEYWORDS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*keyword)
        })
    }

    /// These flags if `condition` holds, else none.
    pub fn when(self, condition: bool) -> Flags {
        if condition { self } else { Flags::empty() }
    }
}

/// Each keyword is followed by a space.
impl ToCode for Flags {
    fn append_to(&self, code: &mut Code) {
        for keyword in self.keywords() {
            *code += [keyword, " "];
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    pub flags: Flags,
    pub annotations: Vec<Arc<Annotation>>,
    pub site: Option<Arc<ModifierSite>>,
}

/// The modifiers as written. The fields of `int a, b;` share one.
#[derive(Debug)]
pub struct ModifierSite {
    pub keywords: Vec<(Flags, Span)>,
    /// This runs from the first modifier to the start of what follows the last.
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

    pub fn annotation(&self, wanted: Lombok) -> Option<&Arc<Annotation>> {
        self.annotations.iter().find(|annotation| annotation.is(wanted))
    }

    pub fn has(&self, annotation: Lombok) -> bool {
        self.annotation(annotation).is_some()
    }

    /// Finds one of Lombok's annotations by what the table says about it.
    pub fn find(&self, is_wanted: impl Fn(&Definition) -> bool) -> Option<&Arc<Annotation>> {
        self.annotations.iter().find(|annotation| annotation.lombok.is_some_and(|it| is_wanted(it.definition())))
    }

    /// Tells whether an annotation of another library may have this qualified name.
    pub fn has_named(&self, name: &str) -> bool {
        self.annotations.iter().any(|annotation| annotation.is_named(name))
    }

    /// Gives the annotation `wanted` or, failing that, one that implies it.
    pub fn covering(&self, wanted: Lombok) -> Option<&Arc<Annotation>> {
        let covers = |annotation: &&Arc<Annotation>| annotation.lombok.is_some_and(|lombok| lombok.covers(wanted));
        self.annotation(wanted).or_else(|| self.annotations.iter().find(covers))
    }

    pub fn is_private(&self) -> bool {
        self.flags.contains(Flags::PRIVATE)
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
