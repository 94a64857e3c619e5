//! Reads each POM once, and searches for one among the modules around it or in the local repository.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::invocation::{Artifact, Invocation};
use super::pom::{Pom, may_have_modules};
use crate::base::paths::Cache;
use crate::workspace::coordinates::Coordinates;
use crate::workspace::files::Parsed;
use crate::workspace::locations::POM;
use crate::workspace::xml::{self, Element};

const MAX_REACTOR_POMS: usize = 10_000;

/// The paths of a POM and of all that it aggregates, by artifact.
type Aggregate = HashMap<String, Vec<PathBuf>>;

/// What a search among the modules needs of a POM.
struct Outline {
    artifact: String,
    modules: Vec<PathBuf>,
    may_name_kotlin: bool,
}

#[derive(Default)]
pub struct Reader {
    pub(super) arguments: Vec<String>,
    poms: Parsed<Element>,
    outlines: Parsed<Outline>,
    aggregates: Cache<Arc<Aggregate>>,
    /// Each folder has that of the nearest `.mvn`.
    invocations: Cache<Arc<Invocation>>,
    poms_at_and_above: Cache<Arc<[Pom]>>,
}

impl Reader {
    pub fn new(arguments: &[String]) -> Reader {
        Reader { arguments: arguments.to_vec(), ..Reader::default() }
    }

    /// Gives a reader for which these POMs have these texts, whatever is on disk.
    pub(super) fn with_texts<'a>(&self, texts: impl Iterator<Item = (&'a Path, &'a str)>) -> Reader {
        let reader = Reader::new(&self.arguments);
        for (path, text) in texts {
            reader.poms.get(path, || xml::parse(text).map(Arc::new));
        }
        reader
    }

    /// Like Maven, this takes the nearest `.mvn` at or above the folder.
    pub fn invocation(&self, folder: &Path) -> Arc<Invocation> {
        self.invocations.get(folder, || {
            if folder.join(".mvn").is_dir() {
                return Arc::new(Invocation::read(Some(folder), &self.arguments));
            }
            match folder.parent() {
                Some(parent) => self.invocation(parent),
                None => Arc::new(Invocation::read(None, &self.arguments)),
            }
        })
    }

    pub(super) fn pom(&self, path: PathBuf) -> Option<Pom> {
        self.poms.read(&path, xml::parse).map(|project| Pom { path, project, is_in_repository: false })
    }

    /// A search goes through all modules of a build. Most list no others, and need not be parsed to their end.
    fn outline(&self, path: &Path) -> Option<Arc<Outline>> {
        self.outlines.read(path, |text| {
            let may_name_kotlin = text.contains("kotlin");
            if !may_have_modules(text)
                && let Some(artifact) = xml::artifact_of(text)
            {
                return Some(Outline { artifact: artifact.to_owned(), modules: Vec::new(), may_name_kotlin });
            }
            let pom = self.pom(path.to_owned())?;
            let artifact = pom.project.text_at("artifactId").unwrap_or_default().to_owned();
            Some(Outline { artifact, modules: pom.module_paths(), may_name_kotlin })
        })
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
        self.find_below(tops.iter().map(|pom| &pom.path), from, wanted)
    }

    /// Gives the folder of the module that a dependency names. `poms` are the dependent's own and its parents.
    pub fn sibling(&self, poms: &[PathBuf], wanted: &Coordinates) -> Option<PathBuf> {
        let from = poms.first()?;
        let above = self.poms_at_and_above(from);
        Some(self.find_below(above.iter().map(|pom| &pom.path).chain(poms), from, wanted)?.folder().to_owned())
    }

    fn poms_at_and_above(&self, pom: &Path) -> Arc<[Pom]> {
        let folders = pom.ancestors().skip(1);
        self.poms_at_and_above.get(pom, || folders.filter_map(|folder| self.pom(folder.join(POM))).collect())
    }

    fn find_below<'a>(
        &self,
        mut tops: impl Iterator<Item = &'a PathBuf>,
        from: &Path,
        wanted: &Coordinates,
    ) -> Option<Pom> {
        tops.find_map(|top| {
            let aggregate = self.aggregate(top);
            let namesakes = aggregate.get(wanted.artifact.as_ref()?)?.iter().filter(|path| *path != from);
            namesakes.filter_map(|path| self.pom(path.clone())).find(|pom| pom.answers_to(wanted))
        })
    }

    /// Gives the paths of a POM and of all that it aggregates.
    pub(super) fn aggregated_poms(&self, top: &Path) -> Vec<PathBuf> {
        self.aggregate(top).values().flatten().cloned().collect()
    }

    pub(super) fn may_name_kotlin(&self, pom: &Path) -> bool {
        self.outline(pom).is_none_or(|outline| outline.may_name_kotlin)
    }

    fn aggregate(&self, top: &Path) -> Arc<Aggregate> {
        self.aggregates.get(top, || {
            let (mut aggregate, mut met, mut pending) = (Aggregate::new(), FxHashSet::default(), vec![top.to_owned()]);
            while met.len() < MAX_REACTOR_POMS
                && let Some(path) = pending.pop()
            {
                let Some(outline) = self.outline(&path) else { continue };
                let unmet = outline.modules.iter().filter(|module| met.insert(module.as_os_str().to_owned()));
                pending.extend(unmet.cloned());
                aggregate.entry(outline.artifact.clone()).or_default().push(path);
            }
            Arc::new(aggregate)
        })
    }
}
