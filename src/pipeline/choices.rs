//! Chooses the options that a project needs, each with its reason.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use toml::Value;

use super::builds::Builds;
use super::draft::Draft;
use super::helper_homes::Users;
use super::repairs::Repairs;
use super::stock::Stock;
use super::toml_text::{self, Choice, Files};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::repository_of;
use crate::config::{CodeStyle, Rule};
use crate::handlers::is_marked_by_lombok;
use crate::migration::{Change, licence_header};
use crate::workspace::gates::{GATES, Gate, Kind};
use crate::workspace::{CommandLine, MAIN, Sources};

/// Fewer copies of `sneakyThrow` than these take less room than a class does.
const MIN_COPIES_TO_SHARE: usize = 3;
/// More packages than these share one public `Generated`.
const MAX_PRIVATE_MARKS: usize = 5;
/// These features add no member that a coverage tool would count.
const WITHOUT_METHODS: [&str; 15] = [
    "import",
    "val",
    "var",
    "NonNull",
    "Cleanup",
    "Synchronized",
    "Slf4j",
    "XSlf4j",
    "Log",
    "Log4j",
    "Log4j2",
    "CommonsLog",
    "JBossLog",
    "Flogger",
    "CustomLog",
];

pub struct Chooser<'a> {
    /// These have the user's flags, and the answers of the builds.
    sources: &'a Sources,
    command_line: &'a CommandLine,
    stock: &'a Stock,
    /// These tools have run, or the project sets them up.
    tools: BTreeSet<&'static Gate>,
    /// These files would each get a `sneakyThrow` of their own.
    throwers: Vec<PathBuf>,
}

impl<'a> Chooser<'a> {
    pub fn new(sources: &'a Sources, command_line: &'a CommandLine, stock: &'a Stock, builds: &Builds) -> Chooser<'a> {
        let steps = builds.all.iter().flat_map(|build| &build.before.run.steps);
        let mut tools = BTreeSet::from_iter(steps.filter_map(|step| step.gate));
        // CI may measure coverage with a plugin that no build file names.
        let workflows = sources.selection.roots().iter().filter_map(|root| repository_of(root)).flat_map(ci_files);
        for bytes in builds.build_files(sources).into_iter().chain(workflows).filter_map(|file| fs::read(file).ok()) {
            tools.extend(GATES.iter().filter(|gate| gate.line_in(&String::from_utf8_lossy(&bytes)).is_some()));
        }
        Chooser { sources, command_line, stock, tools, throwers: Vec::new() }
    }

    /// Takes note of the copies of `sneakyThrow` in a draft. Tells whether that changes a choice.
    pub fn count_throwers(&mut self, draft: &Draft) -> bool {
        let may_have_one =
            |(_, features): &(&PathBuf, &BTreeSet<String>)| features.iter().any(|it| it.contains("neakyThrow"));
        let has_one = |path: &&PathBuf| {
            let is_exact = draft.sources.settings_of(path).is_ok_and(|it| it.options.style == Some(CodeStyle::Exact));
            !is_exact
                && draft
                    .migrated(path)
                    .is_some_and(|file| file.generated().any(|it| it.name.starts_with("sneakyThrow")))
        };
        self.throwers =
            self.stock.java_files.iter().filter(may_have_one).map(|(path, _)| path).filter(has_one).cloned().collect();
        !self.shared_throwers().is_empty()
    }

    pub fn choose(&self, repairs: &Repairs) -> Vec<Choice> {
        let mut choices = self.of_flags(repairs);
        let clean = "Code as a person writes it, with the same API, results, exceptions and serialized form.";
        choices.push(Choice::new("style", CodeStyle::Clean.name(), clean));
        if self.omits_javadoc(repairs) {
            let reason = "Accessors get no copies of their fields' Javadoc: the build has published none, and no gate asks for them.";
            choices.push(Choice::new("tidy", vec![Rule::BareAccessors.name()], reason));
        }
        if let Some(gate) = repairs.final_parameters {
            choices.push(Choice::new("final-parameters", true, format!("{gate} asks for final parameters.")));
        }
        // The flags come first, and win.
        let mut keys = BTreeSet::new();
        choices.retain(|choice| keys.insert(choice.entries[0].0));
        let throwers = self.shared_throwers();
        choices.extend(self.marks(
            repairs,
            &throwers.iter().filter(|(_, is_public)| *is_public).map(|(it, _)| it).collect::<Vec<_>>(),
        ));
        choices.extend(throwers.into_iter().map(|(choice, _)| choice));
        let mut by_reason = BTreeMap::<&str, Vec<Files>>::new();
        repairs
            .exact
            .iter()
            .for_each(|(file, reason)| by_reason.entry(reason).or_default().push(Files::One(file.clone())));
        for (reason, files) in by_reason {
            let entries = vec![("style", CodeStyle::Exact.name().into()), ("tidy", self.exact_rules(repairs))];
            choices.push(Choice { entries, files, reason: reason.to_owned(), is_flag: false });
        }
        choices
    }

    /// Gives the changes that put the choices into each `unlombok.toml` that counts for a file with Lombok.
    pub fn tomls(&self, choices: &[Choice]) -> Result<Vec<Change>, Diagnostic> {
        let mut folders = BTreeSet::new();
        for file in self.stock.java_files.keys() {
            let toml = self.sources.configuration.toml_files.for_folder(&file.with_file_name(""))?;
            folders.insert(if toml.folder.as_os_str().is_empty() {
                self.folder_for_new_toml(file)
            } else {
                toml.folder.clone()
            });
        }
        let header = self.header();
        folders
            .iter()
            .filter_map(|folder| toml_text::change(folder, choices, &header, self.sources).transpose())
            .collect()
    }

    fn folder_for_new_toml(&self, file: &Path) -> PathBuf {
        let Sources { selection, workspace, current_dir, .. } = self.sources;
        let root = selection.roots().iter().find(|root| file.starts_with(root)).map_or(file, PathBuf::as_path);
        let folder = workspace.module_of(root).map_or(root.to_owned(), |module| module.root.clone());
        let is_here = folder.starts_with(&**current_dir)
            && repository_of(&folder).is_some_and(|top| current_dir.starts_with(top));
        if is_here { current_dir.0.clone() } else { folder }
    }

    /// A gate that wants a licence in every file wants it in the new one too.
    fn header(&self) -> String {
        let first = self.stock.java_files.keys().next().filter(|_| self.has(Kind::Licence).is_some());
        let Some(source) = first.and_then(|file| self.sources.read(file).ok()) else { return String::new() };
        let lines = licence_header(&source.text)
            .trim()
            .lines()
            .map(|line| line.trim().trim_start_matches(['/', '*']).trim_end_matches("*/"));
        lines.map(|line| format!("#{}\n", line.trim_end())).collect()
    }

    fn has(&self, kind: Kind) -> Option<&'static Gate> {
        self.tools.iter().copied().find(|gate| gate.kind == kind)
    }

    /// Javadoc has shown Lombok's accessors only where it ran on delombok's output.
    fn omits_javadoc(&self, repairs: &Repairs) -> bool {
        let was_published = self.has(Kind::Delombok).is_some() && self.has(Kind::Javadoc).is_some();
        let is_refused =
            self.command_line.options.flags.no_tidy.iter().flatten().any(|rule| *rule == Rule::BareAccessors);
        !was_published && !is_refused && repairs.copies_javadoc.is_none()
    }

    /// Leaving comments out changes no class, so a file that goes back to `exact` keeps that rule.
    fn exact_rules(&self, repairs: &Repairs) -> Value {
        Vec::from_iter(self.omits_javadoc(repairs).then_some(Rule::BareAccessors.name())).into()
    }

    fn of_flags(&self, repairs: &Repairs) -> Vec<Choice> {
        let mut flags = self.command_line.options.flags.clone();
        if let Some(rules) =
            flags.tidy.as_mut().filter(|rules| self.omits_javadoc(repairs) && !rules.contains(&Rule::BareAccessors))
        {
            rules.push(Rule::BareAccessors);
        }
        let patterns = &self.command_line.patterns;
        let lists = [("exclude", &patterns.exclude), ("unrelated", &patterns.unrelated)];
        let lists =
            lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| (key, list.clone().into()));
        let choice = |(key, value): (&'static str, Value)| Choice {
            is_flag: true,
            ..Choice::new(key, value, format!("The migration was run with --{key}."))
        };
        flags.entries().into_iter().chain(lists).map(choice).collect()
    }

    /// Each comes with whether its class is public.
    fn shared_throwers(&self) -> Vec<(Choice, bool)> {
        let mut choices = Vec::new();
        for users in
            Users::by_root(self.throwers.iter(), self.sources).iter().filter(|users| users.count >= MIN_COPIES_TO_SHARE)
        {
            let name = if users.root.set.name == MAIN { "SneakyThrower" } else { "SneakyTestThrower" };
            for home in users.homes(name, 1, self.has(Kind::Osgi).is_none(), self.sources) {
                let reason = format!("One shared method takes the place of {} copies of sneakyThrow.", users.count);
                let choice = Choice::new("sneaky-throw", format!("{}.sneakyThrow", home.class), reason);
                choices.push((Choice { files: home.files, ..choice }, home.is_public));
            }
        }
        choices
    }

    /// A public class for `sneakyThrow` gets the mark too, so that has to be public beside it.
    fn marks(&self, repairs: &Repairs, public_throwers: &[&Choice]) -> Vec<Choice> {
        let coverage = self.has(Kind::Coverage).or(self.tools.iter().copied().find(|gate| gate.name == "Sonar"));
        let reason_for = |file: &Path| {
            let settings =
                self.sources.settings_of(file).ok().filter(|it| it.options.generated_annotation.is_none())?;
            let set = self.sources.workspace.source_set_of(file.parent()?)?;
            let by_default = coverage.filter(|_| set.name == MAIN && is_marked_by_lombok(&settings));
            let by_default = by_default.map(|gate| {
                format!("{} has passed over Lombok's members for their mark, and does so for this one.", gate.name)
            });
            by_default.or_else(|| repairs.marked.get(&set).cloned())
        };
        let needs_mark = |(file, features): &(&PathBuf, &BTreeSet<String>)| {
            let is_repaired = || {
                file.parent()
                    .and_then(|it| self.sources.workspace.source_set_of(it))
                    .is_some_and(|set| repairs.marked.contains_key(&set))
            };
            (features.iter().any(|it| !WITHOUT_METHODS.contains(&it.trim_start_matches('@'))) || is_repaired())
                && reason_for(file).is_some()
        };
        let files = Vec::from_iter(self.stock.java_files.iter().filter(needs_mark).map(|(file, _)| file));
        let mut choices = Vec::new();
        for users in Users::by_root(files.iter().copied(), self.sources) {
            let root = &users.root.folder;
            let reason = files
                .iter()
                .filter(|file| file.starts_with(root))
                .find_map(|file| reason_for(file))
                .unwrap_or_default();
            let has_public_thrower =
                public_throwers.iter().any(|it| matches!(&it.files[..], [Files::Below(own)] if own == root));
            let max_private = if has_public_thrower { 0 } else { MAX_PRIVATE_MARKS };
            let name = if users.root.set.name == MAIN { "Generated" } else { "GeneratedForTests" };
            let homes = users.own_mark(self.sources).map(|home| vec![home]);
            for home in
                homes.unwrap_or_else(|| users.homes(name, max_private, self.has(Kind::Osgi).is_none(), self.sources))
            {
                choices.push(Choice { files: home.files, ..Choice::new("generated-annotation", home.class, &reason) });
            }
        }
        choices
    }
}

fn ci_files(repository: &Path) -> Vec<PathBuf> {
    let workflows =
        repository.join(".github/workflows").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let others = [".gitlab-ci.yml", ".travis.yml", "Jenkinsfile", ".circleci/config.yml", "azure-pipelines.yml"];
    workflows.chain(others.map(|name| repository.join(name))).collect()
}
