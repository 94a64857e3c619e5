//! `--help`, the completions, the man pages, and the links of the docs.

use std::fs;
use std::path::Path;

use crate::LOMBOK;
use crate::support::project::{Project, Run, UNLOMBOK, read_files};
use crate::support::tools::repository;

/// As `--help` lists them.
fn commands() -> Vec<String> {
    let help = Project::empty().unlombok(&["--help"]).exits(0).text();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<String> = names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect();
    assert!(commands.len() > 5, "{help}");
    commands
}

#[test]
fn each_command_has_examples_with_flags_that_it_takes() {
    let project = Project::empty();
    for command in commands() {
        let help = project.unlombok(&[&command, "--help"]).exits(0).text();
        let (_, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{command} has no examples"));
        for example in examples.lines().filter_map(|line| line.strip_prefix("  unlombok ")) {
            let words = example.split(' ').take_while(|word| !["", "<", ">"].contains(word) && !word.starts_with('@'));
            project.unlombok(&words.chain(["--help"]).collect::<Vec<_>>()).exits(0);
        }
    }
}

#[test]
fn each_command_has_a_man_page() {
    let project = Project::empty();
    project.unlombok(&["man", "man1"]).exits(0);
    assert!(project.text("man1/unlombok.1").contains("Exit codes"));
    for command in commands() {
        assert!(project.text(&format!("man1/unlombok-{command}.1")).contains("Examples"), "{command}");
    }
    project.unlombok(&["man", "man1/unlombok.1"]).exits(2).says(&["can't write"]);
}

#[test]
fn each_shell_gets_a_script() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(Project::empty().unlombok(&["completions", shell]).exits(0).text().contains("onlyChanged"), "{shell}");
    }
    Project::empty().unlombok(&["completions", "csh"]).exits(2).says(&["bash"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_value() {
    let project = Project::empty();
    let mut script = project.unlombok(&["completions", "bash"]).exits(0).text();
    script += "COMP_WORDS=(unlombok check --output-format sa) COMP_CWORD=3\n";
    script += "_unlombok unlombok sa --output-format; echo \"${COMPREPLY[@]}\"\n";
    assert_eq!(project.feed("bash", &[], script).exits(0).text(), "sarif\n");
}

#[test]
fn no_command_minds_a_pipe_that_is_closed_from_the_start() {
    let project = Project::new([("A.java", LOMBOK)]);
    for (args, code) in [
        (&["--help"][..], 0),
        (&["completions", "bash"], 0),
        (&["delombok", "--format-help"], 0),
        (&["delombok", "-p", "A.java"], 0),
        (&["check", "--statistics"], 1),
        (&["check", "--output-format", "sarif"], 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::of(project.command(UNLOMBOK, args).stdout(closed)).exits(code);
        assert!(!run.stderr.contains("pipe"), "{run}");
    }
}

/// Gives the anchor that GitHub makes of a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|it| it.is_alphanumeric() || " -_".contains(*it));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

#[test]
fn each_link_of_the_docs_leads_somewhere_and_the_readme_has_each_page() {
    let pages = Vec::from_iter(read_files(&repository("docs")).into_keys().map(|name| format!("docs/{name}")));
    let text = |path: &Path| fs::read_to_string(path).unwrap();
    let readme = text(&repository("README.md"));
    let mut broken = Vec::from_iter(pages.iter().filter(|page| !readme.contains(&format!("]({page})"))).cloned());
    for page in pages.iter().map(String::as_str).chain(["README.md", "CHANGELOG.md", "fixtures/README.md"]) {
        let path = repository(page);
        for link in text(&path).split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || text(&target).lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !(link.starts_with("https://") || target.exists() && (wanted.is_empty() || has_heading())) {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
