#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

// Sources that are refused would crowd out those that get as far as the renderer.
fuzz_target!(|input: &[u8]| -> Corpus { if unlombok::fuzzing::java(input) { Corpus::Keep } else { Corpus::Reject } });

/// Pieces that are valid between many tokens.
const PIECES: &str = include_str!("../java-pieces.txt");

// Few changes of single bytes leave Java valid, so most changes are made between words.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let cuts: Vec<usize> = (4..size).filter(|&at| !is_word(data[at - 1]) || !is_word(data[at])).collect();
    let statements: Vec<usize> = cuts.iter().copied().filter(|&at| b";{}\n".contains(&data[at - 1])).collect();
    let cuts = if random.bool() { cuts } else { statements };
    if cuts.len() < 2 || random.u8(..4) == 0 {
        return fuzzer_mutate(data, size, max_size);
    }
    let [here, other] = [(); 2].map(|()| random.usize(1..cuts.len())).map(|index| cuts[index - 1]..cuts[index]);
    let piece = random.choice(PIECES.lines().collect::<Vec<_>>()).unwrap_or_default().replace("\\n", "\n");
    let piece = piece.replace("\\r", "\r") + " ";
    let (removed, added) = match random.u8(..6) {
        0 => (here, &[][..]),
        1 => (here, &data[other]),
        2 => (here.start..here.start, &data[other]),
        _ => (here.start..here.start, piece.as_bytes()),
    };
    let changed = [&data[..removed.start], added, &data[removed.end..size]].concat();
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
});
