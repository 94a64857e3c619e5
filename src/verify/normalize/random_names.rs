//! Byte Buddy ends the names of the classes and methods that it adds with eight random letters and digits.

use std::collections::{HashMap, HashSet};

use super::renames::Renames;
use crate::verify::listing::{self, Classes};

const RANDOM_LENGTH: usize = 8;
/// A method that Byte Buddy has wrapped moves to a name with this.
const MOVED_METHOD: &str = "$original";

/// Numbers such names by their first use. Only those count that the other side lacks.
pub fn number(before: &mut Classes, after: &mut Classes) {
    let (old, new) = (random_names(before), random_names(after));
    renames(before, &old - &new).apply(before);
    renames(after, &new - &old).apply(after);
}

fn stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.rsplit_once('$')?;
    (ending.len() == RANDOM_LENGTH && ending.bytes().all(|letter| letter.is_ascii_alphanumeric())).then_some(stem)
}

/// A class that javac has made names its source, and says what it is nested in.
fn random_names(classes: &Classes) -> HashSet<String> {
    let mut names = HashSet::new();
    for class in classes.values() {
        if class.compiled.source_file.is_none() && class.relatives.is_empty() && stem(&class.name).is_some() {
            names.insert(class.name.clone());
        }
        let moved = class.members.iter().filter(|it| stem(&it.name).is_some_and(|stem| stem.ends_with(MOVED_METHOD)));
        names.extend(moved.map(|member| format!("{}#{}", class.name, member.name)));
    }
    names
}

fn renames(classes: &Classes, names: HashSet<String>) -> Renames {
    let (mut renames, mut counts) = (HashMap::new(), HashMap::<&str, usize>::new());
    for class in classes.values().filter(|class| !names.is_empty() && !names.contains(&class.name)) {
        let mut members = Vec::from_iter(&class.members);
        members.sort_by_cached_key(|member| member.signature());
        let listings = [&class.declaration].into_iter().chain(members.into_iter().map(|member| &member.listing));
        let lines = listings.flat_map(|listing| listing.facts.iter().chain(&listing.code));
        for used in lines.flat_map(|line| listing::names(&line.text)) {
            let Some(name) = names.get(used).or_else(|| names.get(used.split('#').next()?)) else { continue };
            let Some(stem) = stem(name).filter(|_| !renames.contains_key(name)) else { continue };
            let count = counts.entry(stem).or_default();
            *count += 1;
            renames.insert(name.clone(), format!("{stem}$random{count}"));
        }
    }
    Renames(renames)
}
