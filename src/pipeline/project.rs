//! What the choices rest on: the project with the user's flags, its Lombok, and the tools that it uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::builds::Builds;
use super::stock::Stock;
use crate::base::git::repository_of;
use crate::workspace::Sources;
use crate::workspace::gates::{Gate, Kind};

pub struct Project<'a> {
    /// These have the answers of the builds.
    pub sources: &'a Sources,
    pub stock: &'a Stock,
    /// These have run, or the project sets them up.
    tools: BTreeSet<&'static Gate>,
}

impl<'a> Project<'a> {
    pub fn new(sources: &'a Sources, stock: &'a Stock, builds: &Builds) -> Project<'a> {
        let steps = builds.all.iter().flat_map(|build| &build.before.run.steps);
        let mut tools = BTreeSet::from_iter(steps.filter_map(|step| step.gate));
        // CI may measure coverage with a plugin that no build file names.
        let workflows = sources.selection.roots().iter().filter_map(|root| repository_of(root)).flat_map(ci_files);
        tools.extend(Gate::set_up_in(builds.build_files(sources).into_iter().chain(workflows)));
        Project { sources, stock, tools }
    }

    pub fn tool(&self, kind: Kind) -> Option<&'static Gate> {
        self.tools.iter().copied().find(|gate| gate.kind == kind)
    }

    /// Sonar shows the coverage that CI has measured.
    pub fn coverage_tool(&self) -> Option<&'static Gate> {
        self.tool(Kind::Coverage).or(self.tool(Kind::Sonar))
    }
}

fn ci_files(repository: &Path) -> Vec<PathBuf> {
    let workflows =
        repository.join(".github/workflows").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let others = [".gitlab-ci.yml", ".travis.yml", "Jenkinsfile", ".circleci/config.yml", "azure-pipelines.yml"];
    workflows.chain(others.map(|name| repository.join(name))).collect()
}
