//! unlombok beside delombok and a bare parse. `make bench` runs it, and `docs/performance.md` has the figures.

mod branches;
mod builds;
mod clones;
mod codebase;
mod hook;
mod measure;
mod types;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use clap::{Parser, ValueEnum};
use tempfile::TempDir;
use walkdir::WalkDir;

use measure::{Cost, in_turns, median, median_of, medians_in_turns};

const UNLOMBOK: &str = env!("CARGO_BIN_EXE_unlombok");
const STYLES: [&str; 2] = ["exact", "clean"];
/// unlombok runs this often for each run of delombok.
const RUNS_IN_A_TURN: usize = 15;

#[derive(Parser)]
struct Arguments {
    /// The repository to measure [default: a generated one, and then the rows on scale]
    folder: Option<PathBuf>,
    /// The part of it that delombok gets [default: all]
    #[arg(long)]
    module: Option<PathBuf>,
    #[arg(long, required_unless_present = "bare_parse")]
    lombok: Option<PathBuf>,
    /// Measure only these rows
    #[arg(long, value_enum)]
    only: Option<Rows>,
    /// Measure only what a fresh clone waits for, at HEAD and at this revision
    #[arg(long, value_name = "REVISION")]
    clones: Option<String>,
    /// Measure only the module, or only `types`, in turns with this other build of unlombok
    #[arg(long, value_name = "PROGRAM", requires = "folder")]
    beside: Option<PathBuf>,
    /// Only parse the Lombok files of the current folder
    #[arg(long)]
    bare_parse: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rows {
    /// One file beside delombok
    Hook,
    /// Files that need javac
    Types,
    /// `migrate` and `verify` beside Maven
    Builds,
    /// `rebase`, by the length of the branch
    Branches,
    /// Many files, modules and fields
    Scale,
}

fn main() {
    let arguments = Arguments::parse();
    let Some(lombok) = arguments.lombok.map(|jar| std::path::absolute(jar).unwrap()) else {
        return parse_lombok_files();
    };
    if let Some(revision) = arguments.clones {
        return clones::beside(&revision);
    }
    let Some(folder) = arguments.folder else {
        let all = Rows::value_variants().iter().filter(|&&rows| arguments.only.is_none_or(|only| only == rows));
        return all.for_each(|&rows| on_generated_code(rows, &lombok));
    };
    let module = arguments.module.unwrap_or(".".into());
    match (arguments.only, arguments.beside.map(|program| std::path::absolute(program).unwrap())) {
        (None, None) => side_by_side(&folder, &module, &lombok),
        (None, Some(other)) => beside_another_build(&folder, &module, &other),
        (Some(Rows::Hook), None) => hook::beside_delombok(&folder, &module, &lombok),
        (Some(Rows::Types), Some(other)) => types::beside_another_build(&folder, &other),
        (Some(Rows::Builds), None) => builds::beside_maven(&folder),
        _ => panic!("docs/performance.md lists the arguments that go together"),
    }
}

fn on_generated_code(rows: Rows, lombok: &Path) {
    let folder = TempDir::new().unwrap();
    match rows {
        Rows::Hook => {
            let module = codebase::write_large_reactor(folder.path(), 150);
            hook::beside_delombok(folder.path(), &module, lombok);
        }
        Rows::Types => {
            types::one_file();
            types::chains_of_variables();
        }
        Rows::Builds => {
            codebase::write_buildable(folder.path(), 6);
            builds::beside_maven(folder.path());
        }
        Rows::Branches => branches::by_commits(),
        Rows::Scale => {
            builds::gradle_projects();
            builds::chains();
            many_files();
            wide_classes();
        }
    }
}

fn many_files() {
    let (small, large) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    codebase::write(small.path(), 10_000);
    codebase::write(large.path(), 100_000);
    println!("diff, by number of files");
    let costs = medians_in_turns([&small, &large].map(|folder| checked_diff(folder.path(), Path::new("."))()));
    let (fewer, more) = (row("10,000", costs[0]), row("100,000", costs[1]));
    println!("  {:.1}x the time", more.wall / fewer.wall);
    println!("\napply --remove-dependency of the 100,000, once");
    row("100,000", measure::once(&mut unlombok(large.path(), &["apply", "--remove-dependency"]), &[0]));
    println!();
}

fn beside_another_build(root: &Path, module: &Path, other: &Path) {
    let mut targets = Vec::new();
    for style in STYLES {
        println!(
            "A module of {} files in the style {style}, into a new folder",
            java_files(&root.join(module)).count()
        );
        let [ours, theirs] = in_turns(|| {
            [Path::new(UNLOMBOK), other].map(|program| {
                let command = |source: &Path, target: &Path| {
                    let mut command = Command::new(program);
                    command.current_dir(root).env("JAVA_HOME", "no-jdk");
                    command.args(["apply", "--style", style, "--out"]).arg(target).arg(source);
                    command
                };
                expansion(root, module, command, 1, &mut targets)
            })
        });
        println!("  {:.2}x the time\n", row("this build", ours).wall / row("the other", theirs).wall);
    }
}

fn side_by_side(root: &Path, module: &Path, lombok: &Path) {
    let delombok = |source: &Path, target: &Path| delombok(root, lombok, source, target);
    let styled = |style: &'static str| {
        move |source: &Path, target: &Path| {
            let mut command = unlombok(root, &["apply", "--style", style, "--out"]);
            command.arg(target).arg(source);
            command
        }
    };
    println!("A module of {} files, into a new folder", java_files(&root.join(module)).count());
    // Deleting between runs would leave the file system busy.
    let mut targets = Vec::new();
    rows_beside_delombok(in_turns(|| {
        let theirs = expansion(root, module, delombok, 1, &mut targets);
        let [exact, clean] = STYLES.map(|style| {
            let ours = expansion(root, module, styled(style), RUNS_IN_A_TURN, &mut targets);
            let check = unlombok(targets.last().unwrap().path(), &["check"]).output().unwrap();
            assert!(check.status.success(), "the result still has Lombok");
            ours
        });
        [theirs, exact, clean]
    }));
    println!();
    hook::beside_delombok(root, module, lombok);
    beside_a_bare_parse(root);
    beside_a_diff(root);
}

fn delombok(root: &Path, lombok: &Path, source: &Path, target: &Path) -> Command {
    let mut java = Command::new("java");
    java.current_dir(root).arg("-jar").arg(lombok).args(["delombok", "--nocopy", "--encoding", "UTF-8"]);
    java.arg(source).arg("--target").arg(target);
    java
}

fn rows_beside_delombok([theirs, exact, clean]: [Cost; 3]) {
    row("delombok", theirs);
    for (style, ours) in STYLES.into_iter().zip([exact, clean]) {
        println!("  {:.0}x faster", theirs.wall / row(style, ours).wall);
    }
}

fn beside_a_diff(root: &Path) {
    println!("Commands that generate less than diff");
    let commands: [&[&str]; 3] = [&["diff"], &["check"], &["diff", "--only", "Getter"]];
    let [diff, check, only] = medians_in_turns(commands.map(|arguments| unlombok(root, arguments)));
    for (label, cost) in [("diff", diff), ("check", check), ("--only Getter", only)] {
        row(label, cost);
    }
    println!("  {:.2}x and {:.2}x the CPU of diff\n", check.cpu / diff.cpu, only.cpu / diff.cpu);
}

fn beside_a_bare_parse(root: &Path) {
    println!("diff of all {} files, {} of them with Lombok", java_files(root).count(), lombok_files(root).count());
    let diff = checked_diff(root, Path::new("."));
    let [mut one, mut two] = [diff(), diff()];
    one.arg("--jobs=1");
    two.arg("--jobs=2");
    let mut bare = Command::new(env::current_exe().unwrap());
    bare.current_dir(root).arg("--bare-parse");

    let mut with_jdk = Command::new(UNLOMBOK);
    with_jdk.current_dir(root).args(["diff", "--jobs=2"]);
    let [one, two, bare, with_jdk] = medians_in_turns([one, two, bare, with_jdk]);
    for (label, cost) in [("one thread", one), ("two threads", two), ("with a JDK", with_jdk), ("bare parse", bare)] {
        row(label, cost);
    }
    println!("  {:.2}x the CPU of the bare parse", two.cpu / bare.cpu);
    println!("  a JDK makes it {:.2}x the time, and {:.2}x the CPU", with_jdk.wall / two.wall, with_jdk.cpu / two.cpu);
    println!("  two threads are {:.2}x faster\n", one.wall / two.wall);
}

fn wide_classes() {
    println!("diff of one class with @Data and @Builder, by number of fields");
    let folder = TempDir::new().unwrap();
    for fields in [200, 2_000, 20_000] {
        codebase::write_wide_class(&folder.path().join("Wide.java"), fields);
        row(&fields.to_string(), median(checked_diff(folder.path(), Path::new("Wide.java"))));
    }
}

/// Times a command that expands a source into a new folder, and adds the folder of each run to `targets`.
fn expansion(
    root: &Path,
    source: &Path,
    command: impl Fn(&Path, &Path) -> Command,
    runs: usize,
    targets: &mut Vec<TempDir>,
) -> Cost {
    let cost = median_of(runs, || {
        targets.push(TempDir::new().unwrap());
        command(source, targets.last().unwrap().path())
    });
    let (source, target) = (root.join(source), targets.last().unwrap());
    let statements_in = |file: PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
        text.lines().filter(|line| !line.starts_with("import ")).map(|line| line.matches(';').count()).sum::<usize>()
    };
    let statements = |folder: &Path| java_files(folder).map(statements_in).sum::<usize>();
    assert_eq!(java_files(target.path()).count(), java_files(&source).count(), "files are missing from the result");
    assert!(statements(target.path()) > statements(&source), "nothing was generated");
    cost
}

/// Gives the `diff` command, once it has been seen to add code, and to change 99 in 100 of the Lombok files.
fn checked_diff(root: &Path, path: &Path) -> impl Fn() -> Command {
    let command = move || {
        let mut command = unlombok(root, &["diff"]);
        command.arg(path);
        command
    };
    let mut child = command().stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut changed, mut added) = (0, 0);
    for line in BufReader::new(child.stdout.take().unwrap()).split(b'\n').map(Result::unwrap) {
        changed += usize::from(line.starts_with(b"+++ b/"));
        added += usize::from(line.starts_with(b"+") && line.trim_ascii_end().ends_with(b";"));
    }
    child.wait().unwrap();
    let expected = lombok_files(&root.join(path)).count();
    assert!(changed * 100 >= expected * 99 && added > changed, "{:?} changes {changed} of {expected}", command());
    command
}

/// Without a JDK, a file that needs types is read and reported, and javac's time stays out of ours.
fn unlombok(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(UNLOMBOK);
    command.current_dir(root).args(arguments).env("JAVA_HOME", "no-jdk");
    command
}

fn row(label: &str, cost: Cost) -> Cost {
    println!("  {label:<14}{cost}");
    cost
}

fn parse_lombok_files() {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).unwrap();
    for (_, text) in lombok_files(Path::new(".")) {
        parser.parse(text, None).unwrap();
    }
}

fn lombok_files(folder: &Path) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let files = java_files(folder).map(|path| (path.clone(), fs::read(path).unwrap()));
    files.filter(|(_, text)| memchr::memmem::find(text, b"lombok").is_some())
}

fn java_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "java"))
}
