//! The client of `tests/java/CompileServer.java`: one JVM of each JDK for all the tests.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::{env, fs};

use super::batch::notice;
use super::project::{Files, Project, Run};
use super::tools::{self, LOMBOKS, Lombok};

/// The packages of javac that a Lombok before 1.18.20 can't open for itself.
const JAVAC_PACKAGES: [&str; 10] =
    ["code", "comp", "file", "jvm", "main", "model", "parser", "processing", "tree", "util"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Jdk {
    /// The one in `JAVA_HOME`, or else on the `PATH`.
    Default,
    /// The one in `JDK11_HOME`.
    Java11,
    /// The one in `JDK8_HOME`.
    Java8,
}

impl Jdk {
    /// The JDK that projects with this Lombok are built on.
    pub fn of(lombok: Lombok) -> Jdk {
        if lombok.is_at_least("1.18.22") {
            Jdk::Default
        } else if lombok.is_at_least("1.18.4") {
            Jdk::Java11
        } else {
            Jdk::Java8
        }
    }

    /// `release`, or the newest one that an older JDK has.
    pub fn limit(self, release: u32) -> u32 {
        match self {
            Jdk::Default => release,
            Jdk::Java11 => release.min(11),
            Jdk::Java8 => release.min(8),
        }
    }

    pub fn home(self) -> Option<PathBuf> {
        let required = |name| env::var_os(name).unwrap_or_else(|| panic!("an older Lombok needs a JDK in {name}"));
        match self {
            Jdk::Default => env::var_os("JAVA_HOME").map(PathBuf::from),
            Jdk::Java11 => Some(required("JDK11_HOME").into()),
            Jdk::Java8 => Some(required("JDK8_HOME").into()),
        }
    }

    pub fn program(self, name: &str) -> PathBuf {
        self.home().map_or(name.into(), |home| home.join("bin").join(name))
    }

    fn server(self) -> &'static Mutex<Server> {
        static SERVERS: [OnceLock<Mutex<Server>>; 3] = [const { OnceLock::new() }; 3];
        SERVERS[self as usize].get_or_init(|| Mutex::new(Server::start(self)))
    }
}

/// How to compile a set of files.
#[derive(Clone)]
pub struct Javac {
    pub jdk: Jdk,
    pub release: u32,
    pub lombok: Option<Lombok>,
    pub mapstruct: bool,
    pub options: Vec<String>,
}

impl Javac {
    pub fn new(release: u32, lombok: Option<Lombok>) -> Javac {
        Javac { jdk: Jdk::Default, release, lombok, mapstruct: false, options: Vec::new() }
    }

    /// The folder of class files, or javac's messages.
    pub fn compile(&self, files: &Files) -> Result<Project, String> {
        let (sources, classes) = (Project::new(files), Project::empty());
        let lombok: Vec<_> = self.lombok.iter().map(|lombok| lombok.jar()).collect();
        let mut processors = lombok.clone();
        if self.mapstruct {
            processors.extend(self.lombok.map(|_| tools::processor("lombok-mapstruct-binding")));
            processors.push(tools::processor("mapstruct-processor"));
        }
        let class_path = search_path(&[tools::libraries(), lombok.clone()].concat());
        let (output, release) = (text(classes.root()), self.release.to_string());

        let mut request = vec!["compile".to_owned(), search_path(&processors)];
        request.extend(["-parameters", "-nowarn", "-d", &output].map(String::from));
        if self.jdk != Jdk::Java8 {
            request.extend(["--release".to_owned(), release]);
        }
        if files.keys().any(|name| name.ends_with("module-info.java")) {
            request.extend(["--module-path".to_owned(), search_path(&lombok)]);
        }
        request.extend(["-classpath".to_owned(), class_path]);
        request.extend(self.options.iter().cloned());
        request.push("--".to_owned());
        request.extend(files.keys().filter(|name| name.ends_with(".java")).map(|name| text(&sources.path(name))));
        ask(self.jdk, &request).map(|_| classes).map_err(|messages| messages.replace(&text(&sources.path("")), ""))
    }
}

/// What `Main` prints, or its stack trace.
pub fn run_main(classes: &Project) -> Result<String, String> {
    ask(Jdk::Default, &["run".to_owned(), search_path(&tools::libraries()), text(classes.root())])
        .map(|output| output.replace("\r\n", "\n"))
}

/// What a statement prints for each `type` of the JDK whose binary name matches the pattern.
pub fn print_for_each_class(pattern: &str, statement: &str) -> String {
    let main = format!(
        r#"import java.nio.file.*; import java.lang.reflect.Modifier;
public class Main {{
    public static void main(String[] args) throws Exception {{
        for (Path file : Files.walk(Path.of(java.net.URI.create("jrt:/"))).toList()) {{
            String name = file.toString().replaceAll("^/modules/[^/]+/", "").replace('/', '.');
            if (!name.matches("{pattern}[.]class")) continue;
            Class<?> type = Class.forName(name.replaceAll("[.]class$", ""), false, ClassLoader.getSystemClassLoader());
            {statement}
        }}
    }}
}}"#
    );
    run_main(&Javac::new(17, None).compile(&Files::from([("Main.java".to_owned(), main.into())])).unwrap()).unwrap()
}

/// Runs `tests/java/Exerciser.java`, which prints how many results it has compared.
pub fn exercise(seed: u64, before: &Project, after: &Project) -> Run {
    Run::of(exerciser().args(["Exerciser", &seed.to_string()]).args([before.root(), after.root()]))
}

/// Runs `tests/java/Mutants.java`, and gives its word for each folder.
pub fn run_mutants(seed: u64, before: &Project, after: &Project, folders: &[String]) -> Vec<String> {
    let mut words = Vec::new();
    while words.len() < folders.len() {
        let list = Project::new([("list", folders[words.len()..].join("\n"))]);
        let arguments = [before.root(), after.root(), &list.path("list")];
        let run = Run::of(exerciser().args(["Mutants", &seed.to_string()]).args(arguments)).exits(0);
        words.extend(run.text().lines().filter_map(|line| line.strip_prefix("mutant ")).map(str::to_owned));
    }
    words
}

fn exerciser() -> Command {
    let sources = ["Exerciser", "Mutants"].map(|name| tools::repository(&format!("tests/java/{name}.java")));
    let recipe = String::from_iter(sources.iter().map(|source| fs::read_to_string(source).unwrap()));
    let exerciser = tools::install("exerciser", &recipe, |folder| {
        Run::of(Command::new(Jdk::Default.program("javac")).args(["--release", "17", "-d"]).arg(folder).args(&sources))
            .exits(0);
    });
    let mut java = Command::new(Jdk::Default.program("java"));
    java.args(["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2", "-XX:-ShowCodeDetailsInExceptionMessages"]);
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss256k", "-classpath"]);
    java.arg(search_path(&[tools::libraries(), vec![exerciser, lomboks()[0].jar()]].concat()));
    java
}

/// The feature version of the JDK in `JAVA_HOME`, or else on the `PATH`.
pub fn version() -> u32 {
    Jdk::Default.server().lock().unwrap().version
}

/// The Lombok versions to compare with: those in `LOMBOK_VERSIONS`, or else all that run on this JDK.
pub fn lomboks() -> &'static [Lombok] {
    static SELECTED: LazyLock<Vec<Lombok>> = LazyLock::new(|| {
        if let Ok(versions) = env::var("LOMBOK_VERSIONS") {
            return versions.leak().split(',').map(|version| Lombok { version }).collect();
        }
        let (usable, too_old): (Vec<_>, _) = LOMBOKS.into_iter().partition(|lombok| lombok.runs_on(version()));
        for lombok in too_old {
            notice(&format!("Lombok {} does not run on JDK {} and is left out", lombok.version, version()));
        }
        usable
    });
    &SELECTED
}

/// The real `java -jar lombok.jar delombok`. `args` start with that last word.
pub fn delombok(project: &Project, args: &[&str]) -> Run {
    let java = Jdk::Default.program("java");
    Run::of(project.command(java, &["-XX:TieredStopAtLevel=1", "-jar"]).arg(lomboks()[0].jar()).args(args))
}

struct Server {
    /// It ends when its standard input closes, with this process.
    process: Child,
    answers: BufReader<ChildStdout>,
    version: u32,
}

impl Server {
    fn start(jdk: Jdk) -> Server {
        let source = tools::repository("tests/java/CompileServer.java");
        let mut java = Command::new(jdk.program("java"));
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Dfile.encoding=UTF-8"]);
        if jdk == Jdk::Java8 {
            // This JDK can't run a source file.
            let classes = tools::install("compile-server", &fs::read_to_string(&source).unwrap(), |folder| {
                fs::create_dir(folder).unwrap();
                Run::of(Command::new(jdk.program("javac")).arg("-d").arg(folder).arg(&source)).exits(0);
            });
            java.arg("-classpath").arg(classes).arg("CompileServer");
        } else {
            java.args(
                JAVAC_PACKAGES.map(|name| format!("--add-opens=jdk.compiler/com.sun.tools.javac.{name}=ALL-UNNAMED")),
            );
            java.arg(source);
        }
        let process = java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.expect("the tests need JDK 17 or later, in JAVA_HOME or on the PATH");
        let mut answers = BufReader::new(process.stdout.take().unwrap());
        let version = read_line(&mut answers).parse().unwrap();
        Server { process, answers, version }
    }
}

fn ask(jdk: Jdk, request: &[String]) -> Result<String, String> {
    let mut server = jdk.server().lock().unwrap();
    server.process.stdin.as_mut().unwrap().write_all((request.join("\t") + "\n").as_bytes()).unwrap();
    let header = read_line(&mut server.answers);
    let (succeeded, length) = header.split_once(' ').unwrap();
    let mut output = vec![0; length.parse().unwrap()];
    server.answers.read_exact(&mut output).unwrap();
    let output = String::from_utf8_lossy(&output).into_owned();
    if succeeded == "true" { Ok(output) } else { Err(output) }
}

fn read_line(answers: &mut impl BufRead) -> String {
    answers.lines().next().expect("the compile server has ended").unwrap()
}

fn search_path(jars: &[PathBuf]) -> String {
    env::join_paths(jars).unwrap().into_string().unwrap()
}

fn text(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}
