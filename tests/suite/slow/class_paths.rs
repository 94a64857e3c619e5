//! `--classpath auto`: one run of the build, its cache, and what happens while it runs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use crate::LOMBOK;
use crate::support::jdk::{self, Javac};
use crate::support::maven::{aggregator, dependency_on, module};
#[cfg(target_os = "linux")]
use crate::support::project::UNLOMBOK;
use crate::support::project::{Files, Project, Run};
use crate::support::shim::Shim;
use crate::support::tools;

const DIFF: &[&str] = &["diff", "--classpath", "auto"];
const APPLY: &[&str] = &["apply", "--classpath", "auto"];
const VERIFY: &[&str] = &["verify", "--classpath", "auto"];
const SLF4J: &str =
    "<dependency><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.17</version></dependency>";

fn delegating(class: &str, to: &str) -> String {
    format!("public class {class} {{ @lombok.experimental.Delegate {to} target; }}")
}

/// Each module has a file that needs a library's types, and a file before it that needs none.
fn two_modules() -> Project {
    Project::new([
        ("pom.xml", &*aggregator(&["app", "core"])),
        ("app/pom.xml", &module("app", &dependency_on("core"))),
        ("app/src/main/java/A.java", LOMBOK),
        ("app/src/main/java/Front.java", &delegating("Front", "Back")),
        ("core/pom.xml", &module("core", SLF4J)),
        ("core/src/main/java/Back.java", &delegating("Back", "org.slf4j.IMarkerFactory")),
    ])
}

/// Answers at once with a copy of one library, after `script`.
fn quick_maven(script: &str) -> Shim {
    let answer = "for module in app core; do printf %s \"$SHIM/slf4j.jar\" >$module/unlombok.classpath; done";
    let shim = Shim::new("mvn", &format!("{script}\n{answer}"));
    let jar = tools::libraries().into_iter().find(|jar| jar.to_str().unwrap().contains("slf4j-api")).unwrap();
    shim.0.write("slf4j.jar", fs::read(jar).unwrap());
    shim
}

#[test]
fn diff_verify_and_apply_share_one_run_of_maven() {
    let (project, maven) = (two_modules(), Shim::before("mvn", ""));
    maven.unlombok(&project, VERIFY).exits(0).says(&["running `mvn test-compile`"]);
    project.write("plain.patch", maven.unlombok(&project, DIFF).exits(0).stdout);
    assert_eq!(maven.unlombok(&project, VERIFY).exits(0).text(), "3 classes, 12 methods: identical\n");
    maven.unlombok(&project, APPLY).exits(0).says(&["3 of 3 files"]);
    assert_eq!(maven.take_runs().len(), 1);
    assert_eq!(maven.temporary_folders().len(), 0);
}

#[test]
fn the_build_runs_again_only_when_what_chooses_the_libraries_has_changed() {
    let (project, maven) = (two_modules(), quick_maven(""));
    project.write("pom.xml", aggregator(&["app", "core"]) + "<!-- ${env.CHANNEL}, versions.txt -->");
    let runs = |args: &[&str], channel: &str| {
        Run::of(maven.command(&project, DIFF).arg("core").args(args).env("CHANNEL", channel)).exits(0);
        maven.take_runs().len()
    };
    assert_eq!(runs(&[], "stable"), 1);
    project.write("README.md", "new");
    project.write("app/src/main/java/B.java", "class B {}");
    assert_eq!(runs(&[], "stable"), 0);
    assert_eq!(runs(&["--no-cache"], "stable"), 1);
    assert_eq!(runs(&["--build-arg", "-Pci"], "stable"), 1);
    assert_eq!(runs(&[], "beta"), 1);
    for name in ["app/pom.xml", ".mvn/maven.config", "core/src/main/resources/versions.txt"] {
        project.write(name, fs::read_to_string(project.path(name)).unwrap_or_default() + " ");
        assert_eq!(runs(&[], "stable"), 1, "{name}");
    }
    let library = fs::File::options().write(true).open(maven.0.path("slf4j.jar")).unwrap();
    library.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(runs(&[], "stable"), 1);
}

#[test]
fn generated_classes_are_never_taken_from_before_an_edit_or_from_a_damaged_cache() {
    let maven = quick_maven("mkdir -p core/target/classes; cp \"$SHIM/Made.class\" core/target/classes");
    let project = two_modules();
    project.write("core/src/main/java/Back.java", delegating("Back", "Made"));
    let generate = |method: &str| {
        let source = Files::from([("Made.java".to_owned(), format!("interface Made {{ void {method}(); }}").into())]);
        maven.0.write("Made.class", &Javac::new(8, None).compile(&source).unwrap().files()["Made.class"]);
        project.write("core/src/main/model/made.json", method);
    };
    let expect = |method: &str, runs: usize| {
        let diff = maven.unlombok(&project, &[DIFF, &["core"]].concat()).exits(0).text();
        assert!(diff.contains(&format!("target.{method}()")), "{diff}");
        assert_eq!(maven.take_runs().len(), runs);
    };
    generate("first");
    expect("first", 1);
    expect("first", 0);
    generate("second");
    expect("second", 1);
    for damaged in ["Made.class", "answer.json"] {
        for (name, mut bytes) in maven.0.files() {
            if name.starts_with("cache") && name.ends_with(damaged) {
                let last = bytes.len() - 2;
                bytes[last] ^= 1;
                maven.0.write(name, bytes);
            }
        }
        expect("second", 1);
    }
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let (project, maven) = (two_modules(), quick_maven(""));
    maven.0.write("cache", "no folder");
    maven.unlombok(&project, DIFF).exits(0);
    assert_eq!((maven.take_runs().len(), maven.temporary_folders().len()), (1, 0));
}

#[test]
fn arguments_stay_whole_and_the_command_line_does_not_grow_with_the_modules() {
    let names: Vec<String> = (0..400).map(|index| format!("a-module-with-a-long-name-{index}")).collect();
    let modules: Vec<&str> = names.iter().map(String::as_str).chain(["app", "core"]).collect();
    let (project, maven) = (two_modules(), quick_maven("for word; do echo \"$word\"; done >\"$SHIM/words\""));
    project.write("pom.xml", aggregator(&modules));
    names.iter().for_each(|name| project.write(format!("{name}/pom.xml"), module(name, "")));
    maven.unlombok(&project, &[DIFF, &["--build-arg", "--offline", "--build-arg=-Dx=a b;$(c)"]].concat()).exits(0);
    let words = maven.0.text("words");
    assert!(words.ends_with("--offline\n-Dx=a b;$(c)\n") && words.len() < 1000, "{words}");
}

#[test]
fn the_copy_has_the_history_and_the_original_stays_as_it_is() {
    let script =
        "git describe --tags --dirty >\"$SHIM/version\"; git tag added; git config user.name build; git add -A";
    let (project, maven) = (two_modules(), quick_maven(script));
    project.commit_all();
    project.git(&["tag", "v1.2"]);
    let history = || {
        (
            ["index", "config"].map(|name| fs::read(project.path(".git").join(name)).unwrap()),
            project.git(&["tag"]).text(),
        )
    };
    let before = history();
    // Git sets this for a hook.
    Run::of(maven.command(&project, DIFF).env("GIT_INDEX_FILE", project.path(".git/index"))).exits(0);
    assert_eq!(maven.0.text("version"), "v1.2\n");
    assert_eq!(history(), before);
}

#[test]
fn a_file_that_is_saved_during_the_run_is_reported_and_left() {
    let script = "echo '// saved' >>\"$PROJECT/app/src/main/java/A.java\"; cp app/src/main/java/A.java \"$SHIM/built\"";
    let (project, maven) = (two_modules(), quick_maven(&format!("case \"$*\" in *test-compile*) {script};; esac")));
    let run = maven.unlombok(&project, &[APPLY, &["--jobs", "1", "--remove-dependency"]].concat());
    run.exits(2).says(&["error[changed]", "A.java", "2 of 3 files rewritten"]);
    assert_eq!(project.text("app/src/main/java/A.java"), format!("{LOMBOK}// saved\n"));
    assert!(project.text("app/pom.xml").contains("lombok"));
    assert_eq!(maven.0.text("built"), LOMBOK, "the build saw a project that was half rewritten");
}

#[test]
fn a_module_that_maven_cannot_build_does_not_stop_the_others() {
    let (project, maven) = (two_modules(), Shim::before("mvn", ""));
    project.write("core/src/test/java/Broken.java", "class Broken { @lombok.Getter Gone gone; }");
    let run = maven.unlombok(&project, VERIFY).exits(2).says(&["Maven could not build", "src/test/java", "Gone"]);
    assert_eq!(run.text(), "3 classes, 12 methods: identical, but 1 source root not verified\n");
    assert_eq!(maven.take_runs().len(), 1);
}

#[test]
fn a_lombok_that_the_build_cannot_run_on_this_jdk_is_named() {
    let build = module("app", "").replace(jdk::lomboks()[0].version, "1.18.16");
    let run = Project::new([("pom.xml", &*build), ("src/main/java/A.java", LOMBOK)]).unlombok(VERIFY);
    run.exits(2).says(&[&format!("Lombok 1.18.16 can't run on JDK {}", jdk::version())]);
}

#[test]
fn a_signal_ends_the_build_and_removes_the_private_folders() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let maven = quick_maven("mkfifo \"$SHIM/alive\"; (echo started; exec sleep 600) >\"$SHIM/alive\" & wait");
        let project = two_modules();
        let files = project.files();
        let mut child = maven.command(&project, APPLY).stderr(Stdio::null()).spawn().unwrap();
        while !maven.0.path("alive").exists() {
            assert!(child.try_wait().unwrap().is_none(), "the run ended before its build");
            std::thread::sleep(Duration::from_millis(20));
        }
        let alive = fs::File::open(maven.0.path("alive")).unwrap();
        let modes = maven.temporary_folders().into_iter().map(|it| it.metadata().unwrap().permissions().mode() & 0o777);
        assert_eq!(std::collections::BTreeSet::from_iter(modes), [0o700].into());

        Run::of(&mut project.command("sh", &["-c", "kill -s $0 $1", name, &child.id().to_string()])).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        // The pipe ends only with the build's own child.
        std::io::read_to_string(alive).unwrap();
        assert_eq!((maven.temporary_folders(), project.files()), (vec![], files));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_the_latest_line_of_the_build() {
    let (project, maven) = (two_modules(), quick_maven("echo '[INFO] Building core 1'; sleep 1"));
    let unlombok = maven.command(&project, &[]);
    let mut script = project.command("script", &["-qec", "\"$UNLOMBOK\" apply --classpath auto", "/dev/null"]);
    script.envs(unlombok.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let run = Run::of(script.env("UNLOMBOK", UNLOMBOK).env("TERM", "xterm").stdin(Stdio::piped())).exits(0);
    assert!(run.text().contains("Building core 1"), "{run}");
}

#[test]
fn the_build_decides_which_sibling_is_seen_also_after_an_edit() {
    let answer = "printf %s \"$PWD/other/target/classes\" >app/unlombok.classpath";
    let maven = Shim::new("mvn", &format!("touch core/unlombok.classpath other/unlombok.classpath; {answer}"));
    let project = two_modules();
    project.write("pom.xml", aggregator(&["app", "core", "other"]));
    project.write("other/pom.xml", module("other", ""));
    for method in ["first", "second"] {
        project.write("other/src/main/java/Back.java", format!("interface Back {{ void {method}(int size); }}"));
        let diff = maven.unlombok(&project, &[DIFF, &["app"]].concat()).exits(0).text();
        assert!(diff.contains(&format!("target.{method}(size)")), "{diff}");
    }
    assert_eq!(maven.take_runs().len(), 1);
}

#[test]
fn a_build_that_is_killed_gives_no_answer() {
    let (project, maven) = (two_modules(), quick_maven("trap 'exit 137' EXIT"));
    for _ in 0..2 {
        maven.unlombok(&project, DIFF).exits(1).says(&["Maven could not build"]);
        assert_eq!(maven.take_runs().len(), 1);
    }
}

#[cfg(target_os = "linux")]
mod as_root {
    use super::*;

    #[test]
    #[ignore = "needs root; `.ci/run` runs it"]
    fn an_ignored_file_that_cannot_be_read_does_not_stop_the_build() {
        let (project, maven) = (two_modules(), quick_maven(""));
        project.write(".gitignore", "data\n");
        for name in ["data/secret", "data/closed/secret"] {
            project.write(name, "");
        }
        for name in ["data/secret", "data/closed"] {
            fs::set_permissions(project.path(name), fs::Permissions::from_mode(0o000)).unwrap();
        }
        // Without these two capabilities, root reads only what the modes allow.
        let mut command = project.command("setpriv", &["--bounding-set=-dac_override,-dac_read_search", UNLOMBOK]);
        command.envs(maven.command(&project, &[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
        Run::of(command.args(DIFF)).exits(0);
    }
}
