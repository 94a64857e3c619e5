//! The client of `tests/java/CompileServer.java`: one JVM for all the tests.

use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use super::batch::notice;
use super::project::{Files, Project, Run};
use super::tools::{self, LOMBOKS, Lombok};

/// How to compile a set of files.
#[derive(Clone)]
pub struct Javac {
    pub release: u32,
    pub lombok: Option<Lombok>,
    pub mapstruct: bool,
    pub options: Vec<String>,
}

impl Javac {
    pub fn new(release: u32, lombok: Option<Lombok>) -> Javac {
        Javac { release, lombok, mapstruct: false, options: Vec::new() }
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
        request.extend(["-parameters", "-nowarn", "--release", &release, "-d", &output].map(String::from));
        if files.keys().any(|name| name.ends_with("module-info.java")) {
            request.extend(["--module-path".to_owned(), search_path(&lombok)]);
        }
        request.extend(["-classpath".to_owned(), class_path]);
        request.extend(self.options.iter().cloned());
        request.push("--".to_owned());
        request.extend(files.keys().filter(|name| name.ends_with(".java")).map(|name| text(&sources.path(name))));
        ask(&request).map(|_| classes).map_err(|messages| messages.replace(&text(&sources.path("")), ""))
    }
}

/// What `Main` prints, or its stack trace.
pub fn run_main(classes: &Project) -> Result<String, String> {
    ask(&["run".to_owned(), search_path(&tools::libraries()), text(classes.root())])
        .map(|output| output.replace("\r\n", "\n"))
}

/// The feature version of the JDK in `JAVA_HOME`, or else on the `PATH`.
pub fn version() -> u32 {
    SERVER.lock().unwrap().version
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
    Run::of(project.command(java(), &["-XX:TieredStopAtLevel=1", "-jar"]).arg(lomboks()[0].jar()).args(args))
}

fn java() -> PathBuf {
    env::var_os("JAVA_HOME").map_or("java".into(), |home| Path::new(&home).join("bin/java"))
}

struct Server {
    /// It ends when its standard input closes, with this process.
    process: Child,
    answers: BufReader<ChildStdout>,
    version: u32,
}

static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(|| {
    let mut process = Command::new(java())
        .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Dfile.encoding=UTF-8"])
        .arg(tools::repository("tests/java/CompileServer.java"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the tests need JDK 17 or later, in JAVA_HOME or on the PATH");
    let mut answers = BufReader::new(process.stdout.take().unwrap());
    let version = read_line(&mut answers).parse().unwrap();
    Mutex::new(Server { process, answers, version })
});

fn ask(request: &[String]) -> Result<String, String> {
    let mut server = SERVER.lock().unwrap();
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
