//! Third-party jars and programs, fetched into `target/tmp` when a test first needs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::project::Run;

pub const MAVEN: &str = if cfg!(windows) { "mvn.cmd" } else { "mvn" };
const POM: &str = "tests/java/pom.xml";

#[derive(Clone, Copy, PartialEq)]
pub struct Lombok {
    pub version: &'static str,
}

/// The versions that every run compares with, newest first.
pub const LOMBOKS: [Lombok; 3] =
    [Lombok { version: "1.18.48" }, Lombok { version: "1.18.38" }, Lombok { version: "1.18.30" }];

/// The versions that run only on an older JDK, which `make test-older` compares with.
pub const OLDER_LOMBOKS: [Lombok; 5] = [
    Lombok { version: "1.18.20" },
    Lombok { version: "1.18.12" },
    Lombok { version: "1.18.2" },
    Lombok { version: "1.16.22" },
    Lombok { version: "1.16.18" },
];

impl Lombok {
    pub fn jar(self) -> PathBuf {
        let name = format!("lombok-{}", self.version);
        let version = format!("-Dlombok={}", self.version);
        let folder = install(&name, &version, |folder| maven(folder, &["dependency:copy@lombok", &version]));
        folder.join(name + ".jar")
    }

    pub fn is_at_least(self, version: &str) -> bool {
        let numbers = |version: &str| version.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
        numbers(self.version) >= numbers(version)
    }

    pub fn runs_on(self, jdk: u32) -> bool {
        self.is_at_least(match jdk {
            ..=17 => "1.18.22",
            18..=21 => "1.18.30",
            22..=24 => "1.18.38",
            _ => "1.18.48",
        })
    }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The jars on the class path of every compilation.
pub fn libraries() -> Vec<PathBuf> {
    let mut jars: Vec<_> = fs::read_dir(JARS.join("libraries")).unwrap().map(|jar| jar.unwrap().path()).collect();
    jars.sort();
    jars
}

pub fn processor(artifact: &str) -> PathBuf {
    JARS.join(format!("processors/{artifact}.jar"))
}

/// The `pre-commit` program, in a Python environment of its own.
pub fn pre_commit() -> PathBuf {
    let requirement = "pre-commit==4.3.0";
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let environment = install("pre-commit", requirement, |folder| {
        Run::of(Command::new(python).args(["-m", "venv"]).arg(folder)).exits(0);
        Run::of(Command::new(folder.join(programs).join("pip")).args(["install", "--quiet", requirement])).exits(0);
    });
    environment.join(programs).join("pre-commit")
}

static JARS: LazyLock<PathBuf> = LazyLock::new(|| {
    install("jars", &fs::read_to_string(repository(POM)).unwrap(), |folder| maven(folder, &["validate"]))
});

fn maven(folder: &Path, args: &[&str]) {
    let mut maven = Command::new(MAVEN);
    maven.args(["--batch-mode", "--quiet", "--file"]).arg(repository(POM)).args(args);
    Run::of(maven.arg(format!("-Djars={}", folder.display()))).exits(0);
}

/// Fills a folder, unless it has been filled from the same recipe before.
pub fn install(name: &str, recipe: &str, fill: impl FnOnce(&Path)) -> PathBuf {
    let tools = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Other threads and test programs may want the same folder.
    let lock = fs::File::create(tools.join(format!("{name}.lock"))).unwrap();
    lock.lock().unwrap();
    let folder = tools.join(name);
    let stamp = folder.join("installed-from");
    if fs::read_to_string(&stamp).ok().as_deref() != Some(recipe) {
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        fill(&folder);
        fs::write(stamp, recipe).unwrap();
    }
    folder
}
