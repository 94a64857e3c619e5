#![no_main]

const FILES: &[&str] = &["MODULE.bazel", "BUILD", "tools/BUILD", "defs.bzl", ".bazelrc"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| unlombok::fuzzing::files_named(FILES, input));
