use std::hash::Hasher;
use std::ops::{Deref, DerefMut};

use rustc_hash::{FxHashMap, FxHasher};

pub trait Named {
    fn name(&self) -> &str;
}

/// A class's fields or methods in order, indexed by name so that big classes take linear time.
/// A member's name must not change once it is in the list.
#[derive(Debug)]
pub struct Members<T> {
    list: Vec<T>,
    by_folded_name: FxHashMap<u64, Vec<usize>>,
}

impl<T: Named> Members<T> {
    pub fn push(&mut self, member: T) -> usize {
        let index = self.list.len();
        self.by_folded_name.entry(folded_hash(member.name())).or_default().push(index);
        self.list.push(member);
        index
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.candidates(name).iter().copied().find(|&index| self.list[index].name() == name)
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a T> {
        self.candidates(name).iter().map(|&index| &self.list[index]).filter(move |member| member.name() == name)
    }

    pub fn named_ignoring_case<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a T> {
        let candidates = self.candidates(name).iter().map(|&index| &self.list[index]);
        candidates.filter(move |member| folded(member.name()).eq(folded(name)))
    }

    fn candidates(&self, name: &str) -> &[usize] {
        self.by_folded_name.get(&folded_hash(name)).map_or(&[], Vec::as_slice)
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|letter| match letter.is_ascii() {
        true => letter.to_ascii_lowercase(),
        false => letter.to_lowercase().next().unwrap_or(letter),
    })
}

fn folded_hash(name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    folded(name).for_each(|letter| hasher.write_u32(letter.into()));
    hasher.finish()
}

impl<T> Default for Members<T> {
    fn default() -> Members<T> {
        Members { list: Vec::new(), by_folded_name: FxHashMap::default() }
    }
}

impl<T> Deref for Members<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}

impl<T> DerefMut for Members<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.list
    }
}
