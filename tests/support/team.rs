//! A repository whose `main` is migrated while the branch `work` is open.

use super::project::{Files, Project};

/// Each step ends in a commit. `work` is checked out in the end.
pub fn diverged(files: &Files, on_main: &[&dyn Fn(&Project)], on_work: &[&dyn Fn(&Project)]) -> Project {
    let project = Project::new(files);
    project.commit_all();
    diverge(&project, on_main, on_work);
    project
}

/// Does the same in a repository that has its first commit.
pub fn diverge(project: &Project, on_main: &[&dyn Fn(&Project)], on_work: &[&dyn Fn(&Project)]) {
    project.git(&["branch", "work"]);
    for (branch, steps) in [("main", on_main), ("work", on_work)] {
        project.git(&["checkout", "--quiet", branch]);
        for (number, step) in steps.iter().enumerate() {
            step(project);
            project.commit(&format!("Step {number} of {branch}"));
        }
    }
}

pub fn migrate(project: &Project) {
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
}

/// Gives the files that these steps lead to, one after the other.
pub fn in_sequence(files: &Files, steps: &[&dyn Fn(&Project)]) -> Files {
    let project = Project::new(files);
    project.commit_all();
    steps.iter().for_each(|step| step(&project));
    project.files()
}

#[track_caller]
pub fn assert_same(found: &Files, expected: &Files) {
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()));
    for (name, content) in found {
        let (found, expected) = (String::from_utf8_lossy(content), String::from_utf8_lossy(&expected[name]));
        assert!(found == expected, "{name} is\n{found}\ninstead of\n{expected}");
    }
}
