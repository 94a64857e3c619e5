//! A set of files, indexed by what they mention, so that a question costs no pass over all of them.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::mentions::{FileMentions, Key, Mention, Subclass};

/// Each type has a file that can reach it. The type goes by the key of its name as a word.
type Reached = FxHashMap<Key, usize>;

#[derive(Default)]
pub struct Corpus {
    pub files: Vec<FileMentions>,
    /// Each key comes with the position of a file that has it. They are sorted.
    postings: Vec<(Key, u32)>,
    /// The files that declare each top-level type.
    declaring: FxHashMap<Key, Vec<usize>>,
    /// Each name of a class has its subclasses, by their files and their positions there.
    subclasses: FxHashMap<String, Vec<(usize, usize)>>,
    reached: Mutex<FxHashMap<Key, Reached>>,
}

impl Corpus {
    pub fn new(files: Vec<FileMentions>) -> Corpus {
        let mut corpus = Corpus { files, ..Corpus::default() };
        for (position, file) in corpus.files.iter().enumerate() {
            corpus.postings.extend(file.keys.iter().map(|&key| (key, position as u32)));
            for name in &file.types {
                corpus.declaring.entry(Mention::Word(name).key()).or_default().push(position);
            }
            for (index, subclass) in file.subclasses.iter().enumerate() {
                corpus.subclasses.entry(subclass.superclass.clone()).or_default().push((position, index));
            }
        }
        corpus.postings.sort_unstable();
        corpus
    }

    fn postings(&self, mention: Mention) -> &[(Key, u32)] {
        let key = mention.key();
        let rest = &self.postings[self.postings.partition_point(|posting| posting.0 < key)..];
        &rest[..rest.partition_point(|posting| posting.0 == key)]
    }

    /// Gives the files in their order.
    pub fn with(&self, mention: Mention) -> impl Iterator<Item = &FileMentions> + use<'_> {
        self.postings(mention).iter().map(|&(_, position)| &self.files[position as usize])
    }

    pub fn has(&self, mention: Mention) -> bool {
        !self.postings(mention).is_empty()
    }

    pub fn with_both<'m>(
        &self,
        one: Mention<'m>,
        other: Mention<'m>,
    ) -> impl Iterator<Item = &FileMentions> + use<'_, 'm> {
        let (rare, common) =
            if self.postings(one).len() <= self.postings(other).len() { (one, other) } else { (other, one) };
        self.with(rare).filter(move |file| file.has(common))
    }

    pub fn declaring(&self, top_level_type: &str) -> impl Iterator<Item = &FileMentions> + use<'_> {
        let positions = self.declaring.get(&Mention::Word(top_level_type).key());
        positions.into_iter().flatten().map(|&position| &self.files[position])
    }

    pub fn subclasses_of(&self, class: &str) -> impl Iterator<Item = (&FileMentions, &Subclass)> + use<'_> {
        let places = self.subclasses.get(class).into_iter().flatten();
        places.map(|&(file, index)| (&self.files[file], &self.files[file].subclasses[index]))
    }

    /// Gives the files that name the type, or a type of a file that does.
    pub fn users_of<'a>(&'a self, top_level_type: &'a str) -> Vec<&'a FileMentions> {
        let (mut users, mut met) = (Vec::new(), FxHashSet::default());
        let (mut pending, mut named) = (vec![top_level_type], FxHashSet::from_iter([top_level_type]));
        while let Some(name) = pending.pop() {
            for &(_, position) in self.postings(Mention::Word(name)).iter().filter(|posting| met.insert(posting.1)) {
                let user = &self.files[position as usize];
                pending.extend(user.types.iter().map(String::as_str).filter(|&name| named.insert(name)));
                users.push(user);
            }
        }
        users
    }

    /// Finds one of those users with this mention. One search answers for all types.
    pub fn user_with(&self, mention: Mention, top_level_type: &str) -> Option<&FileMentions> {
        if !self.has(mention) {
            return None;
        }
        let mut searches = self.reached.lock().unwrap_or_else(PoisonError::into_inner);
        let reached = searches.entry(mention.key()).or_insert_with(|| self.reached_from(mention));
        reached.get(&Mention::Word(top_level_type).key()).map(|&position| &self.files[position])
    }

    /// The search goes breadth first, so that each type has the nearest such file.
    fn reached_from(&self, mention: Mention) -> Reached {
        let starts = self.postings(mention).iter().map(|&(_, position)| position as usize);
        let mut queue = Vec::from_iter(starts.map(|position| (position, position)));
        let (mut reached, mut next) = (Reached::default(), 0);
        while let Some(&(position, start)) = queue.get(next) {
            for key in &self.files[position].keys {
                if let Some(declaring) = self.declaring.get(key).filter(|_| !reached.contains_key(key)) {
                    reached.insert(*key, start);
                    queue.extend(declaring.iter().map(|&file| (file, start)));
                }
            }
            next += 1;
        }
        reached
    }
}

/// Gives the names of the class and of all that extend it, directly or not.
pub fn family<'a>(corpora: &[&'a Corpus], class: &'a str) -> Vec<&'a str> {
    let (mut family, mut next) = (vec![class], 0);
    let mut met = FxHashSet::from_iter([class]);
    while let Some(&parent) = family.get(next) {
        let subclasses = corpora.iter().flat_map(|corpus| corpus.subclasses_of(parent));
        family.extend(subclasses.map(|(_, it)| it.name.as_str()).filter(|&name| met.insert(name)));
        next += 1;
    }
    family
}
