//! Finds the JDK.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::base::diagnostic::Diagnostic;
use crate::base::{paths, process};

/// The quick compiler alone suits a JVM that lives for seconds. The messages are UTF-8.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-Xss16m", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

#[derive(Clone)]
pub struct Jdk {
    javac: PathBuf,
}

impl Jdk {
    /// Takes the JDK in `JAVA_HOME` if that is set, and else the one on the `PATH`.
    pub fn find() -> Result<Self, Diagnostic> {
        // To ask a shim takes a start of Java.
        static FOUND: LazyLock<Result<Jdk, Diagnostic>> = LazyLock::new(Jdk::search);
        FOUND.clone()
    }

    fn search() -> Result<Self, Diagnostic> {
        let remedy = "install a JDK (a JRE has no compiler) and set JAVA_HOME to it";
        let javac = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => which::which(Path::new(&home).join("bin").join("javac")).map_err(|_| {
                Diagnostic::new(format!("JAVA_HOME is {}, which has no bin/javac", home.display()), remedy)
            }),
            None => which::which("javac").map_err(|_| Diagnostic::new("javac is not on the PATH", remedy)),
        }?;
        // On the PATH, `java` may lead to another JDK than `javac` does.
        let linked = Jdk { javac: paths::real(&javac).map_err(|error| Diagnostic::cannot_read(&javac, error))? };
        if linked.version().is_some() {
            return Ok(linked);
        }
        Ok(Jdk::behind_shim(&javac).unwrap_or(Jdk { javac }))
    }

    /// macOS, jenv, asdf and Oracle's installer for Windows put a program on the PATH that chooses a JDK.
    fn behind_shim(shim: &Path) -> Option<Jdk> {
        let settings = process::run(Command::new(shim).args(["-J-XshowSettings:properties", "-version"])).ok()?.output;
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        // In JDK 8 that is the folder `jre`.
        let javac = Path::new(home).ancestors().take(2).find_map(|home| which::which(home.join("bin/javac")).ok())?;
        Some(Jdk { javac })
    }

    /// Gives a version such as `17.0.15` or `1.8.0_392`, without starting Java.
    pub fn version(&self) -> Option<String> {
        let home = self.javac.ancestors().nth(2)?;
        // Some builds of JDK 8 have no `release`, and no later JDK has `tools.jar`.
        let Ok(release) = fs::read_to_string(home.join("release")) else {
            return home.join("lib/tools.jar").is_file().then(|| "1.8.0".to_owned());
        };
        let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?;
        Some(version.trim().trim_matches('"').to_owned())
    }

    /// Gives 17 for `17.0.15`, and 8 for `1.8.0_392`.
    pub fn feature(&self) -> Option<u8> {
        let version = self.version()?;
        version.strip_prefix("1.").unwrap_or(&version).split(['.', '-']).next()?.parse().ok()
    }

    pub fn javac(&self) -> Command {
        Command::new(&self.javac)
    }

    pub fn java(&self) -> Command {
        let mut java = Command::new(self.javac.with_file_name("java"));
        java.args(JVM_OPTIONS);
        java
    }
}
