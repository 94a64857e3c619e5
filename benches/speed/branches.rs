//! `rebase` across a migration, by the length of the branch.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::measure::{in_turns, once};
use crate::{STYLES, row, unlombok};

const POM: &str = "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId>
<version>1</version><properties><maven.compiler.release>17</maven.compiler.release></properties><dependencies>
<dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version></dependency>
</dependencies></project>\n";
const CLASSES: usize = 300;
const CLASSES_IN_A_COMMIT: usize = 3;

pub fn by_commits() {
    for style in STYLES {
        println!(
            "rebase in the style {style}, by number of commits that each add a field to three of {CLASSES} classes"
        );
        let clones = [10, 100].map(|commits| open_branch(commits, style));
        let costs = in_turns(|| {
            clones.each_ref().map(|clone| {
                git(clone.path(), &["checkout", "--quiet", "-B", "work", "unmigrated"]);
                once(&mut unlombok(clone.path(), &["rebase", "main"]), &[0])
            })
        });
        let (short, long) = (row("10", costs[0]), row("100", costs[1]));
        println!(
            "  {:.1}x the CPU, {:.1}x the memory\n",
            long.cpu / short.cpu,
            long.memory as f64 / short.memory as f64
        );
    }
}

fn open_branch(commits: usize, style: &str) -> TempDir {
    let clone = TempDir::new().unwrap();
    let root = clone.path();
    let commit = || {
        git(root, &["add", "--all"]);
        git(root, &["commit", "--quiet", "--message", "Step"]);
    };
    git(root, &["init", "--quiet", "--initial-branch", "main"]);
    git(root, &["config", "user.name", "bench"]);
    git(root, &["config", "user.email", "bench@example.com"]);
    fs::write(root.join("pom.xml"), POM).unwrap();
    (0..CLASSES).for_each(|number| write_class(root, number, 12));
    commit();
    git(root, &["branch", "unmigrated"]);
    fs::write(root.join("unlombok.toml"), format!("style = \"{style}\"\n")).unwrap();
    once(&mut unlombok(root, &["apply", "--remove-dependency"]), &[0]);
    commit();
    git(root, &["checkout", "--quiet", "unmigrated"]);
    for step in 0..commits {
        (0..CLASSES_IN_A_COMMIT).for_each(|place| write_class(root, step * CLASSES_IN_A_COMMIT + place, 13));
        commit();
    }
    clone
}

fn write_class(root: &Path, number: usize, fields: usize) {
    let fields = String::from_iter((0..fields).map(|field| format!("    private String field{field};\n")));
    let folder = root.join("src/main/java/shop");
    fs::create_dir_all(&folder).unwrap();
    let text = format!("package shop;\n\n@lombok.Data\n@lombok.Builder\npublic class Item{number} {{\n{fields}}}\n");
    fs::write(folder.join(format!("Item{number}.java")), text).unwrap();
}

fn git(root: &Path, arguments: &[&str]) {
    assert!(Command::new("git").current_dir(root).args(arguments).status().unwrap().success(), "git {arguments:?}");
}
