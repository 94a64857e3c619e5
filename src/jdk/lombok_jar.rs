//! Finds the jar of a Lombok version.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use super::{Failure, maven, scratch_folder};

/// Jars that had to be fetched last as long as this value.
#[derive(Default)]
pub struct LombokJars {
    fetched: Vec<TempDir>,
}

impl LombokJars {
    /// Looks in the caches of Maven and Gradle, and then asks Maven.
    pub fn find(&mut self, version: &str) -> Result<PathBuf, Failure> {
        let name = format!("lombok-{version}.jar");
        let fetched = self.fetched.iter().map(|folder| folder.path().to_owned());
        let mut candidates = cache_folders(version).into_iter().chain(fetched).map(|folder| folder.join(&name));
        if let Some(jar) = candidates.find(|jar| jar.is_file()) {
            return Ok(jar);
        }
        let folder = scratch_folder()?;
        maven::fetch(&format!("org.projectlombok:lombok:{version}"), folder.path()).map_err(|failure| {
            let cause = format!("Lombok {version} is in no Maven or Gradle cache, and {}", failure.cause);
            Failure::new(cause, "pass its jar with --lombok").with_output(failure.output)
        })?;
        let jar = folder.path().join(name);
        self.fetched.push(folder);
        Ok(jar)
    }
}

fn cache_folders(version: &str) -> Vec<PathBuf> {
    let in_home = |folder: &str| env::home_dir().map(|home| home.join(folder));
    let maven = in_home(".m2/repository/org/projectlombok/lombok").map(|folder| folder.join(version));
    // Gradle keeps each file in a folder that is named after its hash.
    let gradle = env::var_os("GRADLE_USER_HOME").map(PathBuf::from).or_else(|| in_home(".gradle"));
    let gradle = gradle.map(|home| home.join("caches/modules-2/files-2.1/org.projectlombok/lombok").join(version));
    let hashed = gradle.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    maven.into_iter().chain(hashed.map(|entry| entry.path())).collect()
}

/// The version in the jar's manifest.
pub fn lombok_version_of(jar: &Path) -> Result<String, Failure> {
    let file = File::open(jar).map_err(|error| Failure::unreadable(jar, error))?;
    let version = || {
        let mut archive = ZipArchive::new(BufReader::new(file)).ok()?;
        let manifest = io::read_to_string(archive.by_name("META-INF/MANIFEST.MF").ok()?).ok()?;
        manifest.lines().find_map(|line| line.strip_prefix("Lombok-Version: ")).map(str::to_owned)
    };
    version().ok_or_else(|| {
        Failure::new(format!("{} is not a Lombok jar", jar.display()), "pass lombok-VERSION.jar with --lombok")
    })
}

/// `lombok.jar` or `lombok-1.18.30.jar`, but not `lombok-mapstruct-binding-0.2.0.jar`.
pub fn is_lombok_jar(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_version = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.ends_with(".jar");
    name == "lombok.jar" || name.strip_prefix("lombok-").is_some_and(is_version)
}
