//! What `--remove-dependency` must do to generated builds.

use crate::support::batch::check_each;
use crate::support::builds::{Build, Tool, describe};
use crate::support::project::{Files, Project, Run, read_files};
use crate::support::tools;

const APPLY: &[&str] = &["apply", "--remove-dependency", "--keep", "Log"];
const DIFF: &[&str] = &["diff", "--remove-dependency", "--keep", "Log"];

fn exit_code(build: &Build) -> i32 {
    i32::from(build.keeper().is_some())
}

fn check_plan(build: &Build) {
    let project = Project::new(&build.files);
    let run = project.unlombok(APPLY);
    let result = project.files();
    let story = format!("{}\n{run}\n{}", describe(&build.files), describe(&result));
    assert!(run.code == Some(exit_code(build)), "{story}");
    assert_eq!(run.stderr.matches("error").count(), exit_code(build) as usize, "{story}");
    match build.keeper() {
        Some(keeper) => {
            for name in &keeper.needed_files {
                assert!(result.get(name) == build.files.get(name), "{name} has changed under {}\n{story}", keeper.name);
            }
        }
        None => assert!(!describe(&result).to_lowercase().contains("lombok"), "Lombok is left\n{story}"),
    }
    for module in build.modules.iter().filter(|module| module.has_sleeping_processor) {
        let poms = project.text("pom.xml") + &project.text(&format!("{}/pom.xml", module.name));
        let sleeps = poms.contains("<proc>none</proc>") || poms.contains("<artifactId>lombok</artifactId>");
        assert!(sleeps, "a processor wakes up in {}\n{story}", module.name);
    }

    let patched = Project::new(&build.files);
    patched.feed("git", &["apply"], patched.unlombok(DIFF).exits(exit_code(build)).stdout).exits(0);
    assert!(patched.files() == result, "the diff gives other files\n{story}");
    assert_eq!(project.unlombok(DIFF).exits(exit_code(build)).text(), "", "{story}");
}

/// Builds a copy with the real tool, and gives the classes and resources of all modules.
fn output_of(build: &Build, files: &Files) -> Files {
    let project = Project::new(files);
    let (program, args, folder) = match build.tool {
        Tool::Maven => (tools::MAVEN, ["--batch-mode", "--quiet", "compile"], "target/classes"),
        Tool::Gradle => ("gradle", ["--no-daemon", "--quiet", "classes"], "build/classes/java/main"),
    };
    let run = Run::of(&mut project.command(program, &args));
    assert!(run.code == Some(0), "{}\n{run}", describe(files));
    let mut output = Files::new();
    for module in &build.modules {
        for (name, bytes) in read_files(&project.path(&module.name).join(folder)) {
            output.insert(if name.ends_with(".class") { name } else { format!("{}/{name}", module.name) }, bytes);
        }
    }
    output
}

fn check_output(build: &Build) {
    let project = Project::new(&build.files);
    project.unlombok(APPLY).exits(exit_code(build));
    let [before, after] = [&build.files, &project.files()].map(|files| output_of(build, files));
    let story = describe(&build.files) + &describe(&project.files());
    assert_eq!(before.keys().collect::<Vec<_>>(), after.keys().collect::<Vec<_>>(), "{story}");
    let [before, after] = [before, after].map(Project::new);
    let [before, after] = [&before, &after].map(|output| output.root().to_str().unwrap());
    let verdict = project.unlombok(&["verify", "--before", before, "--after", after]).exits(0).text();
    assert!(verdict.ends_with("identical\n"), "{verdict}{story}");
}

#[test]
fn lombok_leaves_each_build_file_with_the_last_module_that_needs_it() {
    check_each(&Build::series(Tool::Maven, 150), check_plan);
    check_each(&Build::series(Tool::Gradle, 100), check_plan);
}

mod slow {
    use super::*;

    #[test]
    fn maven_makes_the_same_output_before_and_after() {
        // Two runs of Maven can't fetch into one local repository.
        Build::series(Tool::Maven, 6).iter().for_each(check_output);
    }
}

mod gradle {
    use super::*;

    #[test]
    #[ignore = "needs Gradle; `make test-gradle` runs it"]
    fn gradle_makes_the_same_output_before_and_after() {
        check_each(&Build::series(Tool::Gradle, 4), check_output);
    }
}
