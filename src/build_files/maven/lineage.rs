//! A POM with its parents, and the properties that they define together.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::xml::{self, Element};
use super::{POM, Reader};
use crate::build_files::files::resolve;
use crate::build_files::versions;

pub const SPRING_BOOT_GROUP: &str = "org.springframework.boot";

const MAX_PARENTS: usize = 32;
const MAX_REACTOR_POMS: usize = 10_000;
const MAX_SUBSTITUTIONS: usize = 32;
const MAX_VALUE_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Pom {
    pub path: PathBuf,
    pub project: Arc<Element>,
}

impl Pom {
    fn dir(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The group and the version default to the parent's.
    fn coordinate(&self, name: &str) -> Option<&str> {
        self.project.text_at(name).or_else(|| self.project.find("parent")?.text_at(name))
    }

    /// Whether this is the POM that a `<parent>` or `<dependency>` names. Maven 4 lets a parent go unnamed.
    fn answers_to(&self, wanted: &Coordinates) -> bool {
        [("groupId", &wanted.group), ("artifactId", &wanted.artifact), ("version", &wanted.version)].iter().all(
            |(name, wanted)| match (self.coordinate(name), wanted) {
                (Some(own), Some(wanted)) => {
                    own == wanted || (*name == "version" && (own.contains('$') || wanted.contains(['$', ','])))
                }
                _ => true,
            },
        )
    }

    /// The POMs that this one aggregates, in any profile.
    pub fn module_paths(&self) -> impl Iterator<Item = PathBuf> {
        let sections = self.project.list("profiles").iter().chain([&*self.project]);
        sections
            .flat_map(|section| section.list("modules").iter().chain(section.list("subprojects")))
            .map(|module| self.pom_at(&module.text))
    }

    fn pom_at(&self, written: &str) -> PathBuf {
        let path = resolve(self.dir(), written);
        if written.ends_with(".xml") { path } else { path.join(POM) }
    }
}

pub struct Coordinates {
    pub group: Option<String>,
    pub artifact: Option<String>,
    pub version: Option<String>,
}

impl Coordinates {
    pub fn of(element: &Element, read: impl Fn(&str) -> Option<String>) -> Coordinates {
        let part = |name| element.text_at(name).map(|text| read(text).unwrap_or_else(|| text.to_owned()));
        Coordinates { group: part("groupId"), artifact: part("artifactId"), version: part("version") }
    }

    pub fn is(&self, group: &str, artifact: &str) -> bool {
        self.group.as_deref() == Some(group) && self.artifact.as_deref() == Some(artifact)
    }
}

pub struct Lineage {
    /// The module's own POM first.
    pub poms: Vec<Pom>,
    /// The first ancestor that is not in the tree.
    pub outside_parent: Option<Coordinates>,
}

/// The folder of the outermost POM that builds this module, if it is a Maven module.
/// A profile may be inactive, so its modules don't count.
pub fn reactor(module: &Path) -> Option<PathBuf> {
    let reader = Reader::default();
    let lists = |outer: &Path, inner: &Path| {
        reader.pom(outer.join(POM)).is_some_and(|pom| {
            pom.project.list("modules").iter().any(|listed| pom.pom_at(&listed.text) == inner.join(POM))
        })
    };
    let widen = |inner, outer| if lists(outer, inner) { outer } else { inner };
    module.join(POM).is_file().then(|| module.ancestors().skip(1).fold(module, widen).to_owned())
}

impl Reader {
    pub(super) fn pom(&self, path: PathBuf) -> Option<Pom> {
        self.poms.read(&path, xml::parse).map(|project| Pom { path, project })
    }

    /// `None` if the parents form a cycle.
    pub(super) fn lineage(&self, pom: Pom) -> Option<Lineage> {
        let mut poms = vec![pom];
        while poms.len() <= MAX_PARENTS {
            let child = poms.last()?;
            let Some(parent) = child.project.find("parent") else {
                return Some(Lineage { poms, outside_parent: None });
            };
            let wanted = Coordinates::of(parent, |_| None);
            let relative_path = Some(parent.text_at("relativePath").unwrap_or("..")).filter(|path| !path.is_empty());
            let found = relative_path
                .and_then(|path| self.pom(child.pom_at(path)))
                .filter(|pom| pom.answers_to(&wanted))
                .or_else(|| self.find_in_reactor(child, &wanted));
            match found {
                Some(parent) => poms.push(parent),
                None => return Some(Lineage { poms, outside_parent: Some(wanted) }),
            }
        }
        None
    }

    /// Searches the modules of the POMs at and above `from`, as Maven does before it asks a repository.
    pub(super) fn find_in_reactor(&self, from: &Pom, wanted: &Coordinates) -> Option<Pom> {
        // Most parents and BOMs are another organisation's, and those are not worth reading every POM for.
        let organisation = |group: &str| group.split('.').take(2).collect::<String>();
        let wanted_organisation = organisation(wanted.group.as_deref()?);
        let mut pending: Vec<Pom> = from.dir().ancestors().filter_map(|dir| self.pom(dir.join(POM))).collect();
        if !pending
            .iter()
            .filter_map(|pom| pom.coordinate("groupId"))
            .any(|own| organisation(own) == wanted_organisation)
        {
            return None;
        }
        let mut seen = HashSet::new();
        while let Some(pom) = pending.pop().filter(|_| seen.len() < MAX_REACTOR_POMS) {
            if pom.path != from.path && pom.answers_to(wanted) {
                return Some(pom);
            }
            pending
                .extend(pom.module_paths().filter(|path| seen.insert(path.clone())).filter_map(|path| self.pom(path)));
        }
        None
    }
}

impl Lineage {
    /// Each `<project>` and the profiles that are active by default, the one that wins first.
    pub fn sections(&self) -> impl Iterator<Item = &Element> {
        self.poms.iter().flat_map(|pom| {
            let profiles = pom.project.list("profiles").iter().rev();
            profiles
                .filter(|profile| profile.text_at("activation/activeByDefault") == Some("true"))
                .chain([&*pom.project])
        })
    }

    /// Replaces each `${name}`. `None` if a name is unknown, or the properties form a cycle.
    pub fn interpolate(&self, text: &str) -> Option<String> {
        let mut text = text.to_owned();
        for _ in 0..MAX_SUBSTITUTIONS {
            let Some(start) = text.rfind("${") else { return Some(text) };
            let end = start + text[start..].find('}')?;
            let value = self.property(&text[start + 2..end]).filter(|value| value.len() <= MAX_VALUE_BYTES)?;
            text.replace_range(start..=end, value);
        }
        None
    }

    /// A property as it is written, not yet interpolated.
    pub fn property(&self, name: &str) -> Option<&str> {
        let own = self.poms.first()?;
        match name.strip_prefix("project.").unwrap_or(name) {
            "basedir" => return Some("."),
            "parent.version" => return own.project.text_at("parent/version"),
            "parent.groupId" => return own.project.text_at("parent/groupId"),
            part @ ("version" | "groupId" | "artifactId") if part != name => return own.coordinate(part),
            _ => {}
        }
        let mut defined = self.sections().flat_map(|section| section.list("properties"));
        defined.find(|property| property.name == name).map(|property| &*property.text).or_else(|| self.inherited(name))
    }

    /// What `spring-boot-starter-parent` says about the language level.
    fn inherited(&self, name: &str) -> Option<&'static str> {
        let parent =
            self.outside_parent.as_ref().filter(|it| it.is(SPRING_BOOT_GROUP, "spring-boot-starter-parent"))?;
        let boot = versions::numbers(parent.version.as_deref()?.split('-').next()?)?;
        let level = if boot < [3, 1, 0] { "maven.compiler.source" } else { "maven.compiler.release" };
        match name {
            "java.version" if boot >= [2, 0, 0] => Some(if boot < [3, 0, 0] { "1.8" } else { "17" }),
            _ => (name == level).then_some("${java.version}"),
        }
    }
}
