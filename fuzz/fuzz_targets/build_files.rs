#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| unlombok::fuzzing::build_files(input));
