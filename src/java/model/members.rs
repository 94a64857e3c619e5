use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

pub trait Named {
    fn name(&self) -> &str;
}

/// A class's fields or methods in order, indexed by name so that big classes take linear time.
///
/// A copy shares each member with the original until one of them changes it. A member's name must not change.
#[derive(Clone, Debug)]
pub struct Members<T> {
    list: Vec<Entry<T>>,
    /// Each name, whatever its letter case, has the first and the last member of a chain.
    chains: FxHashMap<u64, (usize, usize)>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    member: Arc<T>,
    next_in_chain: Option<usize>,
}

impl<T: Named> Members<T> {
    pub fn push(&mut self, member: T) -> usize {
        let index = self.list.len();
        let (_, last) = self.chains.entry(folded_hash(member.name())).or_insert((index, index));
        if let Some(previous) = self.list.get_mut(std::mem::replace(last, index)) {
            previous.next_in_chain = Some(index);
        }
        self.list.push(Entry { member: Arc::new(member), next_in_chain: None });
        index
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.list.iter().map(|entry| &*entry.member)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.chain(name).find(|&index| self[index].name() == name)
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a T> {
        self.chain(name).map(|index| &self[index]).filter(move |member| member.name() == name)
    }

    pub fn named_ignoring_case<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a T> {
        let is_alike = move |other: &str| other == name || folded(other).eq(folded(name));
        self.chain(name).map(|index| &self[index]).filter(move |member| is_alike(member.name()))
    }

    fn chain(&self, name: &str) -> impl Iterator<Item = usize> {
        let first = self.chains.get(&folded_hash(name)).map(|&(first, _)| first);
        std::iter::successors(first, |&index| self.list[index].next_in_chain)
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|letter| {
        if letter.is_ascii() { letter.to_ascii_lowercase() } else { letter.to_lowercase().next().unwrap_or(letter) }
    })
}

fn folded_hash(name: &str) -> u64 {
    /// An ASCII letter differs from its capital in this bit alone.
    const CASE_BITS: u64 = u64::from_ne_bytes([0x20; 8]);
    let name: Cow<str> = if name.is_ascii() { name.into() } else { folded(name).collect() };
    let (words, rest) = name.as_bytes().as_chunks();
    let mut hasher = FxHasher::default();
    for &word in words {
        hasher.write_u64(u64::from_ne_bytes(word) | CASE_BITS);
    }
    hasher.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)) | CASE_BITS);
    hasher.finish()
}

impl<T: Named> FromIterator<T> for Members<T> {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Members<T> {
        let mut members = Members::default();
        for member in all {
            members.push(member);
        }
        members
    }
}

impl<T> Default for Members<T> {
    fn default() -> Members<T> {
        Members { list: Vec::new(), chains: FxHashMap::default() }
    }
}

impl<T> Index<usize> for Members<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.list[index].member
    }
}

impl<T: Clone> IndexMut<usize> for Members<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        Arc::make_mut(&mut self.list[index].member)
    }
}
