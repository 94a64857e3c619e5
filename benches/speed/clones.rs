//! What a newcomer waits for in a fresh clone: the README's first command, and `make test`.

use std::process::Command;

use tempfile::TempDir;

use super::measure::{Cost, once};
use super::row;

/// The style is left out of the first, since an old revision doesn't have it.
const COMMANDS: [&[&str]; 2] = [&["cargo", "run", "--", "diff", "fixtures/demo"], &["make", "test"]];

pub fn beside(revision: &str) {
    for command in COMMANDS {
        println!("{}, in a fresh clone", command.join(" "));
        let [new, old] = ["HEAD", revision].map(|revision| row(revision, in_fresh_clone(revision, command)));
        println!("  {:.2}x the time\n", new.wall / old.wall);
    }
}

fn in_fresh_clone(revision: &str, command: &[&str]) -> Cost {
    let clone = TempDir::new().unwrap();
    let run = |words: &[&str]| {
        once(Command::new(words[0]).args(&words[1..]).current_dir(&clone).env_remove("CARGO_TARGET_DIR"), &[0])
    };
    run(&["git", "clone", env!("CARGO_MANIFEST_DIR"), "."]);
    run(&["git", "checkout", revision]);
    run(&["cargo", "fetch"]);
    run(command)
}
