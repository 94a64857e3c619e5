//! Tells an expansion from an edit that only deletes or replaces an annotation.

use std::collections::BTreeMap;

use super::checkout::Checkout;
use super::inventory::{self, Features};
use crate::base::diagnostic::Diagnostic;
use crate::config::{CodeStyle, Options, ValStyle};
use crate::java;
use crate::migration::{Expander, Task};
use crate::pipeline::Migrated;
use crate::workspace::Sources;

/// With one of these, at least one member of a file comes out as it does with any other options.
const STYLES: [(CodeStyle, ValStyle); 3] =
    [(CodeStyle::Exact, ValStyle::FinalVar), (CodeStyle::Clean, ValStyle::Var), (CodeStyle::Idiomatic, ValStyle::Type)];

pub struct Recognizer<'a> {
    checkout: &'a Checkout<'a>,
    by_style: Vec<Sources>,
}

impl<'a> Recognizer<'a> {
    /// The files need not be those of the checkout, which only gives them their settings.
    pub fn new(checkout: &'a Checkout<'a>) -> Result<Recognizer<'a>, Diagnostic> {
        let sources = |(style, val): (CodeStyle, ValStyle)| {
            checkout.sources_to_survey(Options { style: Some(style), val: Some(val), ..Options::default() })
        };
        Ok(Recognizer { checkout, by_style: STYLES.into_iter().map(sources).collect::<Result<_, _>>()? })
    }

    pub fn features(&self, path: &str, content: &[u8]) -> Features {
        let analyzer = Expander::new(&self.by_style[0], Task::Analyze);
        inventory::features(&analyzer.expand_input(&self.checkout.root().join(path), content))
    }

    /// Gives the keys of the members that `new` has as an expansion of `old` would have them.
    /// Where `old` can't be expanded without javac, each member counts that the lost features may have given.
    pub fn expanded_members(&self, path: &str, old: &[u8], new: &[u8]) -> Vec<String> {
        let before = self.features(path, old);
        let after = if before.is_empty() { Features::new() } else { self.features(path, new) };
        let lost =
            Vec::from_iter(before.keys().filter(|name| *name != "import" && after.get(*name) < before.get(*name)));
        if lost.is_empty() {
            return Vec::new();
        }
        let file = self.checkout.root().join(path);
        let mut found = Vec::new();
        for (position, sources) in self.by_style.iter().enumerate() {
            let expander = Expander::for_preview(sources).with_jvm(None);
            let (old, new) = (expander.expand_input(&file, old), sources.read_input(&file, new));
            let (written, there) = (bodies(old.text()), new.map(|new| bodies(&new.text)).unwrap_or_default());
            let changed = there.into_iter().filter(|(key, body)| written.get(key) != Some(body));
            match &old.expansion.rewrite {
                Some(rewrite) => {
                    let generated = bodies(&rewrite.text);
                    found.extend(changed.filter(|(key, body)| generated.get(key) == Some(body)).map(|(key, _)| key));
                }
                None if position == 0 => {
                    let changes_bodies = lost.iter().any(|name| is_in_bodies(name));
                    found
                        .extend(changed.map(|(key, _)| key).filter(|key| changes_bodies || !written.contains_key(key)));
                }
                None => {}
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }
}

/// Tells whether a feature changes written methods, where others add members.
pub fn is_in_bodies(feature: &str) -> bool {
    ["val", "var", "ExtensionMethod", "SneakyThrows", "Cleanup", "NonNull", "Synchronized", "Locked"].contains(&feature)
}

/// What can't be read may have some.
pub fn has_added_members(old: &[u8], new: &[u8]) -> bool {
    let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
    Migrated::between(&old, &new).is_none_or(|file| file.generated().next().is_some())
}

/// Each method and field has the tokens of its body or its value.
fn bodies(text: &str) -> BTreeMap<String, Vec<String>> {
    let members = java::parse_alone(text).map(|file| java::member_places(&file)).unwrap_or_default();
    let body = |member: java::MemberPlace| {
        let tokens = java::lexeme_texts(member.after_annotations().of(text)).into_iter();
        (member.key, tokens.skip_while(|token| !["{", "="].contains(token)).map(str::to_owned).collect())
    };
    members.into_iter().filter(|member| member.key.contains('#')).map(body).collect()
}
