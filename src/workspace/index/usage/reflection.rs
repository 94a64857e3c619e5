//! Finds signs that reflection reaches a member, which no compiler would check.

use std::path::Path;

use super::files::Usage;
use super::mentions::{FileMentions, Mention};
use crate::java::model::NamedMember;

/// With these, code or Jackson goes through a class's private methods.
const LISTS_METHODS: [&str; 3] = ["getDeclaredMethods", "setVisibility", "JsonAutoDetect"];

impl Usage {
    /// Tells whether a file other than `own` may look the member up by its name.
    pub fn may_look_up(&self, own: &Path, NamedMember { owner, name, .. }: NamedMember) -> bool {
        let (sources, owner) = (&self.sources, Mention::Word(owner));
        // A path such as `app.log` reads like a member, so that counts only beside the name of the class.
        let mut by_path = sources.with_both(Mention::MemberInString(name), owner);
        // Groovy reads private members without a string.
        let mut in_other_language = sources.with_both(Mention::Member(name), owner).filter(|file| !file.is_understood);
        self.unknown.is_some()
            || sources.with(Mention::String(name)).any(|file| file.path != own)
            || by_path.next().is_some()
            || in_other_language.next().is_some()
            || self.resources().with_both(Mention::Word(name), owner).next().is_some()
    }

    pub fn may_list_accessor(&self, accessor: NamedMember, is_setter: bool) -> bool {
        LISTS_METHODS.iter().any(|word| self.sources.has(Mention::Word(word)))
            || self.resources().has(Mention::Word(accessor.owner))
            || (is_setter && self.binder_of(accessor.top_level_class).is_some())
    }

    /// Finds a file that may have a library fill objects of the type, as Jackson does from JSON.
    pub fn binder_of(&self, top_level_type: &str) -> Option<&FileMentions> {
        // A helper of the project's own takes any class, and names none.
        let with_jackson = self.sources.with(Mention::Word("jackson")).next();
        with_jackson.or_else(|| self.sources.user_with(Mention::ImportsLibrary, top_level_type))
    }
}
