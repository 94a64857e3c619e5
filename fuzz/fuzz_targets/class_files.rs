#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

// Bytes that are no class file would crowd out those that get as far as the proof.
fuzz_target!(|input: &[u8]| -> Corpus {
    if unlombok::fuzzing::class_files(input) { Corpus::Keep } else { Corpus::Reject }
});
