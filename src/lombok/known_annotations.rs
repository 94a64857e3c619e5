//! Looks annotations up in `known_annotations.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::version::{VersionRange, between, since};

/// The sections of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KnownList {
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

const SECTIONS: [(&str, KnownList); 7] = [
    ("[non-null]", KnownList::NonNull),
    ("[copied]", KnownList::Copied),
    ("[getter]", KnownList::Getter),
    ("[setter]", KnownList::Setter),
    ("[singular-adder]", KnownList::SingularAdder),
    ("[builder-class]", KnownList::BuilderClass),
    ("[result-must-be-used]", KnownList::ResultMustBeUsed),
];

struct Entry {
    list: KnownList,
    package: &'static str,
    versions: VersionRange,
}

static BY_SIMPLE_NAME: LazyLock<FxHashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries: FxHashMap<&str, Vec<Entry>> = FxHashMap::default();
    let mut list = KnownList::NonNull;
    for line in include_str!("known_annotations.txt").lines().filter(|line| !line.starts_with('#')) {
        list = SECTIONS.iter().find(|(title, _)| *title == line).map_or(list, |&(_, section)| section);
        let mut words = line.split(' ');
        let package = words.next().unwrap_or("");
        for word in words {
            let (name, versions) = word.split_once(':').unwrap_or((word, ""));
            let is_checker = package.starts_with("org.checkerframework.");
            let versions = if versions.is_empty() && is_checker { since(18, 6) } else { range(versions) };
            entries.entry(name).or_default().push(Entry { list, package, versions });
        }
    }
    entries
});

/// Reads `24-` or `6-22`. Anything else stands for all versions.
fn range(text: &str) -> VersionRange {
    let (first, last) = text.split_once('-').unwrap_or_default();
    match (first.parse(), last.parse::<u16>()) {
        (Ok(first), Ok(last)) => between((18, first), (18, last + 1)),
        (Ok(first), Err(_)) => since(18, first),
        _ => VersionRange::ALL,
    }
}

impl KnownList {
    /// This quick test passes every annotation of this simple name that the list has in any version.
    pub fn may_have(self, name: &str) -> bool {
        let simple_name = split_last(name).1;
        BY_SIMPLE_NAME.contains_key(simple_name) || self.counts_by_name(simple_name)
    }

    /// Tells whether a Lombok from before the lists counts the annotation. It goes by the simple name, in any case.
    pub fn has_simple_name_of(self, name: &str) -> bool {
        self.counts_by_name(split_last(name).1)
    }

    fn counts_by_name(self, simple_name: &str) -> bool {
        let counted: &[&str] = match self {
            KnownList::NonNull => &["NonNull"],
            KnownList::Copied => &["NonNull", "Nullable", "CheckForNull"],
            _ => &[],
        };
        counted.iter().any(|known| known.eq_ignore_ascii_case(simple_name))
    }

    /// Gives the versions in which the list has the annotation of this qualified name.
    pub fn versions_with(self, name: &str) -> impl Iterator<Item = VersionRange> {
        let (package, simple_name) = split_last(name);
        let entries = BY_SIMPLE_NAME.get(simple_name).into_iter().flatten();
        entries.filter(move |entry| entry.list == self && entry.package == package).map(|entry| entry.versions)
    }
}

/// Gives the package and the simple name.
fn split_last(name: &str) -> (&str, &str) {
    memchr::memrchr(b'.', name.as_bytes()).map_or(("", name), |dot| (&name[..dot], &name[dot + 1..]))
}
