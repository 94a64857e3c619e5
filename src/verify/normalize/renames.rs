//! Gives classes and members other names, wherever a listing has them.

use std::collections::HashMap;

use crate::verify::listing::{self, Class, Classes};

/// The keys are classes, and `Class#member` with the [`member_key`]. The values have the plain name of a member.
pub struct Renames(pub HashMap<String, String>);

/// A field and a method may have one name, as in a builder.
pub fn member_key(name: &str, is_method: bool) -> String {
    if is_method { name.to_owned() } else { format!("{name}:") }
}

impl Renames {
    pub fn apply(&self, classes: &mut Classes) {
        if !self.0.is_empty() {
            let renamed = std::mem::take(classes).into_values().map(|class| self.class(class));
            *classes = renamed.map(|class| (class.name.clone(), class)).collect();
        }
    }

    fn class(&self, mut class: Class) -> Class {
        for member in &mut class.members {
            member.name = self.member_name(&class.name, &member.name, member.is_method()).to_owned();
            self.text(&mut member.descriptor);
            member.listing.lines_mut().for_each(|line| self.text(&mut line.text));
        }
        class.declaration.lines_mut().for_each(|line| self.text(&mut line.text));
        class.relatives.iter_mut().for_each(|line| self.text(line));
        class.name = self.class_name(&class.name).to_owned();
        class
    }

    fn text(&self, text: &mut String) {
        if !text.contains(['$', '#']) {
            return;
        }
        let mut renamed = String::with_capacity(text.len());
        let mut pieces = listing::pieces(text).peekable();
        while let Some((piece, is_name)) = pieces.next() {
            match piece.split_once('#') {
                _ if !is_name => renamed.push_str(piece),
                Some((class, member)) => {
                    let is_method = pieces.peek().is_none_or(|(next, _)| *next != ":");
                    renamed.extend([self.class_name(class), "#", self.member_name(class, member, is_method)]);
                }
                None => renamed.push_str(self.class_name(piece)),
            }
        }
        drop(pieces);
        *text = renamed;
    }

    fn class_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, String::as_str)
    }

    fn member_name<'a>(&'a self, class: &str, name: &'a str, is_method: bool) -> &'a str {
        let renamed = self.0.get(&format!("{class}#{}", member_key(name, is_method)));
        renamed.and_then(|reference| reference.split_once('#')).map_or(name, |(_, name)| name)
    }
}
