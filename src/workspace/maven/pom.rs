//! One POM, as it is written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::workspace::coordinates::Coordinates;
use crate::workspace::files::resolve;
use crate::workspace::locations::POM;
use crate::workspace::xml::Element;

#[derive(Clone)]
pub struct Pom {
    pub path: PathBuf,
    pub project: Arc<Element>,
    /// A POM in a local repository is no part of the project.
    pub is_in_repository: bool,
}

impl Coordinates {
    pub(super) fn of(element: &Element, read: impl Fn(&str) -> Option<String>) -> Coordinates {
        let part = |name| element.text_at(name).map(|text| read(text).unwrap_or_else(|| text.to_owned()));
        Coordinates { group: part("groupId"), artifact: part("artifactId"), version: part("version") }
    }
}

/// This quick test passes the text of every POM for which [`Pom::module_paths`] gives any.
pub fn may_have_modules(text: &str) -> bool {
    text.contains("modules") || text.contains("subprojects") || !text.contains(">4.0.0</modelVersion>")
}

impl Pom {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The group and the version default to the parent's.
    pub fn coordinate(&self, name: &str) -> Option<&str> {
        self.project.text_at(name).or_else(|| self.project.find("parent")?.text_at(name))
    }

    /// Tells whether this is the POM that a `<parent>` or `<dependency>` names. Maven 4 lets a parent go unnamed.
    pub fn answers_to(&self, wanted: &Coordinates) -> bool {
        let parts = [("groupId", &wanted.group), ("artifactId", &wanted.artifact), ("version", &wanted.version)];
        parts.iter().all(|(name, wanted)| match (self.coordinate(name), wanted) {
            (Some(own), Some(wanted)) => {
                own == wanted || (*name != "artifactId" && (own.contains('$') || wanted.contains(['$', ','])))
            }
            _ => true,
        })
    }

    /// Gives the POMs that this one aggregates, in any profile.
    pub fn module_paths(&self) -> Vec<PathBuf> {
        self.modules_in(self.project.list("profiles").iter())
    }

    /// Gives the POMs that this one aggregates with these of its profiles.
    pub fn modules_in<'a>(&'a self, profiles: impl Iterator<Item = &'a Element>) -> Vec<PathBuf> {
        let sections = profiles.chain([&*self.project]);
        let listed = sections.flat_map(|section| section.list("modules").iter().chain(section.list("subprojects")));
        let mut paths: Vec<PathBuf> =
            listed.map(|module| self.pom_at(&self.with_own_properties(&module.text))).collect();
        // From its model 4.1.0 on, Maven finds the subprojects of a POM that lists none.
        let finds_them = self.project.text_at("packaging") == Some("pom")
            && self.project.text_at("modelVersion").is_none_or(|version| version > "4.0.0")
            && ["modules", "subprojects"].iter().all(|list| self.project.find(list).is_none());
        if finds_them && paths.is_empty() {
            let folders = self.folder().read_dir().into_iter().flatten().flatten();
            paths.extend(folders.map(|folder| folder.path().join(POM)).filter(|pom| pom.is_file()));
            paths.sort_unstable();
        }
        paths
    }

    fn with_own_properties(&self, text: &str) -> String {
        let mut text = text.replace("${project.basedir}", ".").replace("${basedir}", ".");
        if text.contains("${") {
            for property in self.project.list("properties") {
                text = text.replacen(&format!("${{{}}}", property.name), &property.text, 1);
            }
        }
        text
    }

    pub fn pom_at(&self, written: &str) -> PathBuf {
        let path = resolve(self.folder(), written);
        if written.ends_with(".xml") { path } else { path.join(POM) }
    }
}
