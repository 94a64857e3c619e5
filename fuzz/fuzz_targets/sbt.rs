#![no_main]

const FILES: &[&str] = &["build.sbt", "project/Deps.scala", "core/build.sbt"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| unlombok::fuzzing::files_named(FILES, input));
