//! Stable sorts that share one copy of the algorithm.
//!
//! Each call of the standard library's would compile its own, and together those took a tenth of the build's code.

use std::cmp::Ordering;

pub trait Reorder<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.order_by(|left, right| key(left).cmp(&key(right)));
    }
}

impl<T> Reorder<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (left, right) in swaps(self.len(), &mut |left, right| compare(&self[left], &self[right])) {
            self.swap(left, right);
        }
    }
}

fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    if (1..length).all(|index| compare(index - 1, index).is_le()) {
        return Vec::new();
    }
    let mut origins = Vec::from_iter(0..length);
    #[expect(clippy::disallowed_methods, reason = "This is the one copy.")]
    origins.sort_by(|&left, &right| compare(left, right));
    let mut swaps = Vec::with_capacity(length);
    for start in 0..length {
        let mut place = start;
        while origins[place] != start {
            let origin = std::mem::replace(&mut origins[place], place);
            swaps.push((place, origin));
            place = origin;
        }
        origins[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_keep_their_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|index| (random.u8(..10), index)));
            let mut expected = items.clone();
            expected.sort_unstable();
            items.order_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
