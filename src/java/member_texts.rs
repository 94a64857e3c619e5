//! The members of a file as text that no formatter changes, so that two versions of the file can be compared.

use std::ops::Range;

use super::lexer::tokenize;
use crate::java::model::{ClassId, MemberKind, ParsedFile};

/// A field, an initializer, a constructor or a method. A blank parts its tokens.
pub struct MemberText {
    pub class: ClassId,
    pub header: String,
    /// This starts at the first brace outside parentheses, if there is one.
    pub body: String,
}

/// A local or anonymous class is part of the member that it stands in.
pub fn member_texts(file: &ParsedFile) -> Vec<MemberText> {
    let Ok(tokens) = tokenize(&file.source) else { return Vec::new() };
    let text = |range: Range<usize>| Vec::from_iter(range.map(|index| tokens.text(index))).join(" ");
    let mut texts = Vec::new();
    for class in file.classes.ids().filter(|&class| !file.classes.is_local(class)) {
        let members = file.classes[class].site.iter().flat_map(|site| &site.members);
        for (_, span) in members.filter(|(kind, _)| *kind != MemberKind::Class) {
            let all = tokens.within(*span);
            let brace = tokens.top_level(all.clone()).find(|&index| tokens.is(index, b'{')).unwrap_or(all.end);
            texts.push(MemberText { class, header: text(all.start..brace), body: text(brace..all.end) });
        }
    }
    texts
}
