//! Finds the JDK and runs its compiler.

use std::env;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::NamedTempFile;

use super::Failure;
use super::process::{self, Finished};

/// The quick compiler alone suits a JVM that lives for seconds. The argument file and the messages are UTF-8.
const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-Xss16m", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

pub struct Jdk {
    javac: PathBuf,
}

impl Jdk {
    /// The JDK in `JAVA_HOME` if that is set, and else the one on the `PATH`.
    pub fn find() -> Result<Self, Failure> {
        let remedy = "install a JDK (a JRE has no compiler) and set JAVA_HOME to it";
        let javac = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => which::which(Path::new(&home).join("bin").join("javac"))
                .map_err(|_| Failure::new(format!("JAVA_HOME is {}, which has no bin/javac", home.display()), remedy)),
            None => which::which("javac").map_err(|_| Failure::new("javac is not on the PATH", remedy)),
        };
        Ok(Self { javac: javac? })
    }

    /// The arguments go through a file, as a class path and thousands of sources outgrow any command line.
    pub fn javac(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Finished, Failure> {
        let lines: String = arguments.iter().map(|argument| quoted(&argument.as_ref().to_string_lossy())).collect();
        let mut file = NamedTempFile::new().map_err(Failure::no_scratch_space)?;
        file.write_all(lines.as_bytes()).map_err(Failure::no_scratch_space)?;
        let mut reference = OsStr::new("@").to_owned();
        reference.push(file.path());
        process::run(Command::new(&self.javac).args(JVM_OPTIONS.map(|option| format!("-J{option}"))).arg(reference))
    }

    /// The `java` command, with nothing but `class_folder` on its class path.
    pub fn java(&self, class_folder: &Path) -> Result<Command, Failure> {
        // On the PATH, `java` may lead to another JDK than `javac` does.
        let javac = self.javac.canonicalize().map_err(|error| Failure::unreadable(&self.javac, error))?;
        let is_in_jdk = javac.ends_with(Path::new("bin").join(self.javac.file_name().unwrap_or_default()));
        let mut java = Command::new(if is_in_jdk { &javac } else { &self.javac }.with_file_name("java"));
        java.args(JVM_OPTIONS).arg("-classpath").arg(class_folder);
        Ok(java)
    }
}

/// One line of an argument file.
fn quoted(argument: &str) -> String {
    let escaped = argument.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
    format!("\"{escaped}\"\n")
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn an_argument_stays_one_argument() {
        assert_eq!(quoted("C:\\a b\\\"c\"\n-d #"), "\"C:\\\\a b\\\\\\\"c\\\"\\n-d #\"\n");
    }
}
