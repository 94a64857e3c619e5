#![no_main]

const FILES: &[&str] = &["build.xml", "ivy.xml", "build.properties", "common.xml"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| unlombok::fuzzing::files_named(FILES, input));
