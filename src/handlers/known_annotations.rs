//! Looks annotations up in `known_annotations.txt`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Context;
use crate::model::Annotation;

/// The sections of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    /// A field with one of these gets null checks.
    NonNull,
    /// Copied to getters and to every parameter that stands for the field.
    Copied,
    Getter,
    Setter,
    SingularAdder,
    BuilderClass,
    ResultMustBeUsed,
}

const SECTIONS: [(&str, List); 7] = [
    ("[non-null]", List::NonNull),
    ("[copied]", List::Copied),
    ("[getter]", List::Getter),
    ("[setter]", List::Setter),
    ("[singular-adder]", List::SingularAdder),
    ("[builder-class]", List::BuilderClass),
    ("[result-must-be-used]", List::ResultMustBeUsed),
];

struct Entry {
    list: List,
    package: &'static str,
    /// The Lombok versions that know it, unless all do.
    versions: Option<RangeInclusive<u16>>,
}

static BY_SIMPLE_NAME: LazyLock<FxHashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries: FxHashMap<&str, Vec<Entry>> = FxHashMap::default();
    let mut list = List::NonNull;
    for line in include_str!("known_annotations.txt").lines().filter(|line| !line.starts_with('#')) {
        list = SECTIONS.iter().find(|(title, _)| *title == line).map_or(list, |&(_, section)| section);
        let mut words = line.split(' ');
        let package = words.next().unwrap_or("");
        for word in words {
            let (name, versions) = word.split_once(':').unwrap_or((word, ""));
            let versions = versions
                .split_once('-')
                .map(|(first, last)| first.parse().unwrap_or(0)..=last.parse().unwrap_or(u16::MAX - 1));
            entries.entry(name).or_default().push(Entry { list, package, versions });
        }
    }
    entries
});

impl List {
    pub fn contains(self, context: &Context, annotation: &Annotation) -> bool {
        let is_known_now =
            |versions: &RangeInclusive<u16>| context.since(*versions.start()) && !context.since(versions.end() + 1);
        annotation.names.iter().filter_map(|name| name.rsplit_once('.')).any(|(package, simple_name)| {
            let mut entries = BY_SIMPLE_NAME.get(simple_name).into_iter().flatten();
            entries.any(|entry| {
                entry.list == self && entry.package == package && entry.versions.as_ref().is_none_or(is_known_now)
            })
        })
    }
}
