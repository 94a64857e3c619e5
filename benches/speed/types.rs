//! The cost of what only javac can tell.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::measure::{self, medians_in_turns};
use super::{UNLOMBOK, row};

pub fn one_file() {
    println!("One file that needs types, beside javac on one small file");
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("Typed.java"), "class Typed { @lombok.experimental.Delegate Runnable task; }")
        .unwrap();
    fs::write(folder.path().join("Small.java"), "class Small {}").unwrap();
    let [ours, javac] =
        [(UNLOMBOK, ["diff", "Typed.java"]), ("javac", ["-proc:none", "Small.java"])].map(|(program, arguments)| {
            let mut command = Command::new(program);
            command.current_dir(folder.path()).args(arguments);
            // This run fills the cache, and shows that the types were found.
            measure::once(&mut command, &[0]);
            command
        });
    let [ours, javac] = medians_in_turns([ours, javac]);
    println!("  {:.2}x the CPU\n", row("unlombok", ours).cpu / row("javac", javac).cpu);
}

pub fn chains_of_variables() {
    println!("diff on Java 8, by number of variables that are each made from the one before");
    let folder = TempDir::new().unwrap();
    let [short, long] = medians_in_turns([20, 200].map(|length| {
        let links = String::from_iter((1..length).map(|at| format!("        val v{at} = v{}.trim();\n", at - 1)));
        let name = format!("Chain{length}.java");
        let source = format!(
            "import lombok.val;\n\nclass Chain {{\n    void run() {{\n        val v0 = \"\";\n{links}    }}\n}}\n"
        );
        fs::create_dir(folder.path().join(length.to_string())).unwrap();
        fs::write(folder.path().join(length.to_string()).join(name), source).unwrap();
        let mut command = diff_on_java_8(Path::new(UNLOMBOK), &folder.path().join(length.to_string()));
        let diff = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_eq!(diff.matches("final String v").count(), length, "{diff}");
        command
    }));
    let short = row("20", short);
    println!("  {:.2}x the time\n", row("200", long).wall / short.wall);
}

pub fn beside_another_build(root: &Path, other: &Path) {
    println!("diff --release 8, with a JDK");
    let mut commands = [Path::new(UNLOMBOK), other].map(|program| diff_on_java_8(program, root));
    // These runs fill the caches too.
    let changed_files = |command: &mut Command| {
        let diff = command.output().unwrap().stdout;
        diff.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"+++ ")).count()
    };
    let [ours, theirs] = commands.each_mut().map(changed_files);
    assert!(ours >= theirs && theirs > 0, "this build changes {ours} files, and the other {theirs}");
    let [ours, theirs] = medians_in_turns(commands);
    println!("  {:.2}x the time\n", row("this build", ours).wall / row("the other", theirs).wall);
}

fn diff_on_java_8(program: &Path, root: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root).args(["diff", "--release", "8"]);
    command
}
