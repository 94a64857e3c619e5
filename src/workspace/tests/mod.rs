//! Reading: small trees of build files, and what the module in `app` (or at the root) makes of them.

mod gradle;
mod maven;

use std::fs;

use super::{Setting, Workspace};

type Answer = (Option<String>, Option<u8>);

fn tree(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn read(files: &[(&str, &str)]) -> Answer {
    read_with(files, "main", &[])
}

fn read_with(files: &[(&str, &str)], source_set: &str, arguments: &[&str]) -> Answer {
    let set = source_set_with(files, source_set, arguments);
    (set.lombok_version.known().cloned(), set.release.known().copied())
}

/// The user's own settings and repository have no say.
fn source_set_with(files: &[(&str, &str)], source_set: &str, arguments: &[&str]) -> super::SourceSetRef {
    let root = tree(files);
    let own = [
        format!("--settings={}", root.path().join("settings.xml").display()),
        format!("-Dmaven.repo.local={}", root.path().join("repository").display()),
    ];
    let arguments: Vec<String> = own.into_iter().chain(arguments.iter().map(|it| it.to_string())).collect();
    Workspace::new(&arguments).source_set_of(&root.path().join(format!("app/src/{source_set}/java/shop"))).unwrap()
}

fn encoding(files: &[(&str, &str)], source_set: &str) -> Option<String> {
    source_set_with(files, source_set, &[]).encoding.known().map(ToString::to_string)
}

/// Gives what the source set of a folder sees, as `module:name`, with `?` where that is only possible.
fn seen(files: &[(&str, &str)], folder: &str) -> String {
    let (root, workspace) = (tree(files), Workspace::default());
    let seen = workspace.seen_from(&workspace.source_set_of(&root.path().join(folder)).unwrap());
    let name = |set: &super::SourceSetRef| format!("{}:{}", set.module.root.file_name().unwrap().display(), set.name);
    let possible = seen.possible.iter().map(|set| name(set) + "?");
    seen.certain.iter().map(name).chain(possible).collect::<Vec<_>>().join(" ")
}

fn absent(files: &[(&str, &str)]) -> Vec<String> {
    let root = tree(files);
    let absent = Workspace::default().absent_modules(root.path());
    absent.iter().map(|folder| folder.file_name().unwrap().display().to_string()).collect()
}

fn both(version: &str, release: u8) -> Answer {
    (Some(version.to_owned()), Some(release))
}

fn pom(artifact: &str, body: &str) -> String {
    format!(
        "<project><groupId>org.shop</groupId><artifactId>{artifact}</artifactId><version>1</version>{body}</project>"
    )
}

fn coordinates(gav: &str) -> String {
    let parts = ["groupId", "artifactId", "version"].iter().zip(gav.split(':'));
    parts.map(|(name, value)| format!("<{name}>{value}</{name}>")).collect()
}

fn parent(gav: &str) -> String {
    format!("<parent>{}</parent>", coordinates(gav))
}

fn dependency(gav: &str, more: &str) -> String {
    format!("<dependencies><dependency>{}{more}</dependency></dependencies>", coordinates(gav))
}

fn managed(gav: &str, more: &str) -> String {
    format!("<dependencyManagement>{}</dependencyManagement>", dependency(gav, more))
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each: String = pairs.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
    format!("<properties>{each}</properties>")
}

const IMPORT: &str = "<type>pom</type><scope>import</scope>";
