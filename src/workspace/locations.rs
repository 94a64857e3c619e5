//! Where Maven and Gradle keep their files. These answers read no build file.

use std::env;
use std::path::{Path, PathBuf};

pub const POM: &str = "pom.xml";

pub fn script_in(folder: &Path, name: &str) -> Option<PathBuf> {
    ["gradle", "gradle.kts"].iter().map(|extension| folder.join(format!("{name}.{extension}"))).find(|it| it.is_file())
}

/// Large builds often name a project's script after its folder.
pub fn build_script(folder: &Path) -> Option<PathBuf> {
    script_in(folder, "build").or_else(|| script_in(folder, folder.file_name()?.to_str()?))
}

pub fn has_settings(folder: &Path) -> bool {
    script_in(folder, "settings").is_some()
}

pub fn has_project(folder: &Path) -> bool {
    build_script(folder).is_some() || has_settings(folder)
}

/// Gives the folder of the settings that a project belongs to.
pub fn build_root(project: &Path) -> &Path {
    project.ancestors().find(|folder| folder.ends_with("buildSrc") || has_settings(folder)).unwrap_or(project)
}

pub fn gradle_user_home() -> Option<PathBuf> {
    env::var_os("GRADLE_USER_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".gradle")))
}
