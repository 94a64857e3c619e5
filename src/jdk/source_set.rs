//! The files that javac compiles together.

use std::path::{Path, PathBuf};

/// Both paths are absolute.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceSet {
    /// The folder of the nearest Maven or Gradle build file.
    pub module: Option<PathBuf>,
    /// The folder that the packages start in, such as `src/main/java`.
    pub root: PathBuf,
}

/// The folder that a file's package starts in. For a file that is not where its package says, it is the file's folder.
pub fn source_root<'a>(file: &'a Path, package: &str) -> &'a Path {
    let folder = file.parent().unwrap_or(file);
    let package: PathBuf = package.split_terminator('.').collect();
    let root = folder.ancestors().nth(package.iter().count());
    root.filter(|_| folder.ends_with(&package)).unwrap_or(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_above_the_package() {
        let file = Path::new("shop/src/com/acme/Order.java");
        assert_eq!(source_root(file, "com.acme"), Path::new("shop/src"));
        assert_eq!(source_root(file, ""), Path::new("shop/src/com/acme"));
        assert_eq!(source_root(file, "org.other"), Path::new("shop/src/com/acme"));
    }
}
