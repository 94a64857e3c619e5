//! Third-party jars and programs, fetched into `target/tmp` when a test first needs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::project::Run;

pub const MAVEN: &str = if cfg!(windows) { "mvn.cmd" } else { "mvn" };

#[derive(Clone, Copy, PartialEq)]
pub struct Lombok {
    pub version: &'static str,
    /// The newest JDK that this version runs on.
    pub newest_jdk: u32,
}

/// Newest first. Each is also in `tests/java/pom.xml`.
pub const LOMBOKS: [Lombok; 3] = [
    Lombok { version: "1.18.48", newest_jdk: 26 },
    Lombok { version: "1.18.38", newest_jdk: 24 },
    Lombok { version: "1.18.30", newest_jdk: 21 },
];

impl Lombok {
    pub fn jar(self) -> PathBuf {
        JARS.join(format!("lombok/lombok-{}.jar", self.version))
    }

    pub fn is_at_least(self, version: &str) -> bool {
        let numbers = |version: &str| version.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
        numbers(self.version) >= numbers(version)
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
    let pom = repository("tests/java/pom.xml");
    install("jars", &fs::read_to_string(&pom).unwrap(), |folder| {
        let mut maven = Command::new(MAVEN);
        maven.args(["--batch-mode", "--quiet", "validate", "--file"]).arg(&pom);
        Run::of(maven.arg(format!("-Djars={}", folder.display()))).exits(0);
    })
});

/// Fills a folder, unless it has been filled from the same recipe before.
fn install(name: &str, recipe: &str, fill: impl FnOnce(&Path)) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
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
