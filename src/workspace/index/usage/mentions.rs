//! What one file names, as far as that shows without types.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use crate::base::identifiers::{is_word_part, split_package, words};
use crate::config::Settings;
use crate::java::model::ParsedFile;
use crate::java::{self, Occurrence, Occurrences, Receiver, Role};
use crate::workspace::is_java;

/// One way in which a file has a name. Names of types are simple ones.
#[derive(Clone, Copy, Hash)]
pub enum Mention<'a> {
    /// In Java it stands in code or in a string, and in any other file anywhere. Each part of `A$B` counts too.
    Word(&'a str),
    Commented(&'a str),
    /// It is all of a string, as in reflection.
    String(&'a str),
    /// It is a word of a string.
    InString(&'a str),
    /// A string has it after a dot or a `#`, as an expression language names a property.
    MemberInString(&'a str),
    /// A string has it before `()`.
    CallInString(&'a str),
    /// It follows a name in code or in a Javadoc link. A link within a class has an empty owner.
    MemberOf {
        owner: &'a str,
        name: &'a str,
    },
    /// It follows any dot or `::`, or in a template a brace.
    Member(&'a str),
    /// It is called without arguments, or referred to, on what may be an object.
    CallOnObject(&'a str),
    /// It is called without a receiver.
    PlainCall(&'a str),
    DeclaresMethod(&'a str),
    /// It may name a variable or a type parameter.
    Variable(&'a str),
    /// The file may hand an object to a library other than the JDK.
    ImportsLibrary,
}

/// A mention goes by its hash. A collision can only find a use where there is none.
pub(super) type Key = u64;

impl Mention<'_> {
    pub(super) fn key(self) -> Key {
        FxBuildHasher.hash_one(self)
    }
}

#[derive(Clone, Default)]
pub struct FileMentions {
    pub path: PathBuf,
    /// Other files, and Java with a syntax error, show only their words.
    pub is_understood: bool,
    pub package: String,
    /// Other files reach what it has through these names.
    pub types: Vec<String>,
    pub subclasses: Vec<Subclass>,
    /// These are sorted.
    pub(super) keys: Vec<Key>,
    /// Each is a name before a dot, with the [`Mention::CallOnObject`] that holds if that name is a variable's.
    pub(super) receivers: Vec<(String, Key)>,
    pub(super) imported_packages: Vec<String>,
}

/// A named class that extends another.
#[derive(Clone)]
pub struct Subclass {
    pub name: String,
    pub superclass: String,
    pub has_interfaces: bool,
}

impl FileMentions {
    pub fn of(path: &Path, text: &str) -> FileMentions {
        match is_java(path).then(|| java::parse_declarations(text, &Settings::default())).flatten() {
            Some(file) => FileMentions::of_java(path, &file),
            None => FileMentions::of_text(path, text),
        }
    }

    pub fn of_java(path: &Path, file: &ParsedFile) -> FileMentions {
        let mut mentions =
            FileMentions { is_understood: true, package: file.package.clone(), ..FileMentions::empty(path) };
        for class in file.classes.iter().filter(|class| !class.name.is_empty()) {
            mentions.types.extend(class.parent.is_none().then(|| class.name.clone()));
            mentions.subclasses.extend(class.extends.as_ref().map(|superclass| Subclass {
                name: class.name.clone(),
                superclass: superclass.simple_name().to_owned(),
                has_interfaces: !class.implements.is_empty(),
            }));
        }
        for import in file.imports.iter().filter(|import| !import.is_lombok() && !import.path.starts_with("java.")) {
            let (package, member) = split_package(&import.path);
            let is_package = import.is_wildcard && !member.starts_with(char::is_uppercase);
            mentions.imported_packages.push(if is_package { &import.path } else { package }.to_owned());
        }
        Occurrences::of(file).all().iter().for_each(|occurrence| mentions.read_occurrence(occurrence));
        file.comments.iter().for_each(|comment| mentions.read_comment(comment.of(&file.source)));
        mentions.sorted()
    }

    /// A template reads a property as `order.total`, or as `{{total}}`.
    fn of_text(path: &Path, text: &str) -> FileMentions {
        let mut mentions = FileMentions::empty(path);
        with_parts(text).for_each(|word| mentions.add(Mention::Word(word)));
        for (start, sign) in text.match_indices(['.', '{', '"', '\'']) {
            let rest = &text[start + 1..];
            if matches!(sign, "." | "{") {
                mentions.add(Mention::Member(first_word(rest.trim_start_matches(['#', '^', ' ']))));
            } else if rest[first_word(rest).len()..].starts_with(sign) {
                mentions.add(Mention::String(first_word(rest)));
            }
        }
        mentions.sorted()
    }

    fn empty(path: &Path) -> FileMentions {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        FileMentions { path: path.to_owned(), types: vec![stem], ..FileMentions::default() }
    }

    pub fn has(&self, mention: Mention) -> bool {
        self.keys.binary_search(&mention.key()).is_ok()
    }

    pub(super) fn sorted(mut self) -> FileMentions {
        self.keys.sort_unstable();
        self.keys.dedup();
        self.keys.shrink_to_fit();
        self.receivers.sort_unstable();
        self.receivers.dedup();
        self.types.sort_unstable();
        self.types.dedup();
        self
    }

    fn add(&mut self, mention: Mention) {
        self.keys.push(mention.key());
    }

    fn read_occurrence(&mut self, Occurrence { text: name, role, receiver, .. }: &Occurrence) {
        match (role, receiver) {
            (Role::String, _) => return self.read_string(name),
            (Role::DeclaresVariable | Role::Assigned, _) => self.add(Mention::Variable(name)),
            (Role::DeclaresMethod, _) => self.add(Mention::DeclaresMethod(name)),
            (Role::Called { .. }, Receiver::None) => self.add(Mention::PlainCall(name)),
            (Role::Called { has_arguments: false } | Role::Referenced, Receiver::Name(owner)) => {
                self.receivers.push((owner.to_string(), Mention::CallOnObject(name).key()))
            }
            (Role::Called { has_arguments: false } | Role::Referenced, _) => self.add(Mention::CallOnObject(name)),
            _ => {}
        }
        self.add(Mention::Word(name));
        if *receiver != Receiver::None {
            self.add(Mention::Member(name));
        }
        if let Receiver::Name(owner) = receiver {
            self.add(Mention::MemberOf { owner, name });
        }
    }

    fn read_string(&mut self, text: &str) {
        self.add(Mention::String(text));
        for word in with_parts(text) {
            self.add(Mention::Word(word));
            self.add(Mention::InString(word));
        }
        for (dot, _) in text.match_indices(['.', '#']) {
            self.add(Mention::MemberInString(first_word(&text[dot + 1..])));
        }
        for (end, _) in text.match_indices("()") {
            self.add(Mention::CallInString(last_word(&text[..end])));
        }
    }

    fn read_comment(&mut self, comment: &str) {
        words(comment).filter(|word| !word.is_empty()).for_each(|word| self.add(Mention::Commented(word)));
        for (hash, _) in comment.match_indices('#') {
            self.add(Mention::MemberOf { owner: last_word(&comment[..hash]), name: first_word(&comment[hash + 1..]) });
        }
    }
}

fn with_parts(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| !word.is_empty()).flat_map(|word| word.split('$').chain([word]))
}

fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or("")
}

fn last_word(text: &str) -> &str {
    text.rsplit(|letter: char| !is_word_part(letter)).next().unwrap_or("")
}
