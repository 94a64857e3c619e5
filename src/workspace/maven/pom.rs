//! One POM, and the search for others among the modules around it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::invocation::{Artifact, Invocation};
use super::xml::{self, Element};
use super::{POM, Reader};
use crate::workspace::files::resolve;

const MAX_REACTOR_POMS: usize = 10_000;

#[derive(Clone)]
pub struct Pom {
    pub path: PathBuf,
    pub project: Arc<Element>,
    /// A POM in a local repository is no part of the project.
    pub is_in_repository: bool,
}

/// These are a POM and all that it aggregates, by artifact.
pub type Aggregate = HashMap<String, Vec<Pom>>;

#[derive(Clone, Debug)]
pub struct Coordinates {
    pub group: Option<String>,
    pub artifact: Option<String>,
    pub version: Option<String>,
}

impl Coordinates {
    pub(super) fn of(element: &Element, read: impl Fn(&str) -> Option<String>) -> Coordinates {
        let part = |name| element.text_at(name).map(|text| read(text).unwrap_or_else(|| text.to_owned()));
        Coordinates { group: part("groupId"), artifact: part("artifactId"), version: part("version") }
    }

    pub(super) fn is(&self, group: &str, artifact: &str) -> bool {
        self.group.as_deref() == Some(group) && self.artifact.as_deref() == Some(artifact)
    }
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
            paths.sort();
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

impl Reader {
    pub(super) fn pom(&self, path: PathBuf) -> Option<Pom> {
        self.poms.read(&path, xml::parse).map(|project| Pom { path, project, is_in_repository: false })
    }

    pub(super) fn find_in_repository(&self, invocation: &Invocation, wanted: &Coordinates) -> Option<Pom> {
        let (group, name, version) = (wanted.group.as_ref()?, wanted.artifact.as_ref()?, wanted.version.as_ref()?);
        let pom = self.pom(invocation.local_file(&Artifact { group, name, version }, "pom")?)?;
        Some(Pom { is_in_repository: true, ..pom })
    }

    /// Searches for a parent or BOM among the modules, as Maven does before it asks a repository.
    pub(super) fn find_in_reactor(&self, from: &Path, wanted: &Coordinates) -> Option<Pom> {
        // Most of those are another organisation's, and not worth reading every POM for.
        let organisation = |group: &str| group.split('.').take(2).collect::<String>();
        let wanted_organisation = organisation(wanted.group.as_deref()?);
        let tops = self.poms_at_and_above(from);
        let mut groups = tops.iter().filter_map(|pom| pom.coordinate("groupId"));
        if !groups.any(|group| organisation(group) == wanted_organisation) {
            return None;
        }
        self.find_below(&tops, from, wanted)
    }

    /// Gives the folder of the module that a dependency names. `poms` are the dependent's own and its parents.
    pub fn sibling(&self, poms: &[PathBuf], wanted: &Coordinates) -> Option<PathBuf> {
        let from = poms.first()?;
        let mut tops = self.poms_at_and_above(from);
        tops.extend(poms.iter().filter_map(|path| self.pom(path.clone())));
        Some(self.find_below(&tops, from, wanted)?.folder().to_owned())
    }

    fn poms_at_and_above(&self, pom: &Path) -> Vec<Pom> {
        pom.ancestors().skip(1).filter_map(|folder| self.pom(folder.join(POM))).collect()
    }

    fn find_below(&self, tops: &[Pom], from: &Path, wanted: &Coordinates) -> Option<Pom> {
        tops.iter().find_map(|top| {
            let aggregate = self.aggregates.get(&top.path, || Arc::new(self.aggregate(top)));
            let mut namesakes = aggregate.get(wanted.artifact.as_ref()?)?.iter();
            namesakes.find(|pom| pom.path != from && pom.answers_to(wanted)).cloned()
        })
    }

    fn aggregate(&self, top: &Pom) -> Aggregate {
        let (mut aggregate, mut met, mut pending) = (Aggregate::new(), HashSet::new(), vec![top.clone()]);
        while met.len() < MAX_REACTOR_POMS
            && let Some(pom) = pending.pop()
        {
            let unmet = pom.module_paths().into_iter().filter(|path| met.insert(path.clone()));
            pending.extend(unmet.filter_map(|path| self.pom(path)));
            aggregate.entry(pom.project.text_at("artifactId").unwrap_or_default().to_owned()).or_default().push(pom);
        }
        aggregate
    }
}
