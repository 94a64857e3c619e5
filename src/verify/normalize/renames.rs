//! Gives classes and members other names, wherever a listing has them.

use std::collections::{HashMap, HashSet};

use crate::verify::listing::{self, Class, Classes};

/// The keys are classes, and `Class#member` with the [`member_key`]. The values have the plain name of a member.
pub struct Renames(pub HashMap<String, String>);

/// A field and a method may have one name, as in a builder.
pub fn member_key(name: &str, is_method: bool) -> String {
    if is_method { name.to_owned() } else { format!("{name}:") }
}

impl Renames {
    pub fn apply(&self, classes: &mut Classes) {
        self.apply_where(classes, |_| !self.0.is_empty());
    }

    /// This is quicker, and does for names that only the classes within one top-level class can use.
    pub fn apply_in_nests(&self, classes: &mut Classes) {
        let nests: HashSet<&str> = self.0.keys().map(|name| listing::top_level(name)).collect();
        self.apply_where(classes, |name| nests.contains(listing::top_level(name)));
    }

    fn apply_where(&self, classes: &mut Classes, may_use: impl Fn(&str) -> bool) {
        let renamed =
            Vec::from_iter(classes.extract_if(.., |name, _| may_use(name)).map(|(_, class)| self.class(class)));
        classes.extend(renamed.into_iter().map(|class| (class.name.clone(), class)));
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
