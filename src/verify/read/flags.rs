//! Spells out access flags.

use noak::AccessFlags;

/// The names of the access flags from the lowest bit up. A bit means different things in different places.
pub type FlagNames = &'static str;
pub const CLASS_FLAGS: FlagNames =
    "public private protected static final super - - - interface abstract - synthetic annotation enum module";
pub const FIELD_FLAGS: FlagNames =
    "public private protected static final - volatile transient - - - - synthetic - enum -";
pub const METHOD_FLAGS: FlagNames = "public private protected static final synchronized bridge varargs native - abstract strictfp synthetic - - mandated";

pub fn modifiers(flags: AccessFlags, names: FlagNames) -> String {
    let set = names.split(' ').enumerate().filter(|(bit, _)| flags.bits() >> bit & 1 == 1);
    set.fold("modifiers".to_owned(), |text, (_, name)| text + " " + name)
}
