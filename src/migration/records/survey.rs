//! Finds the candidates of a run, asks javac about all that could use them, and gives each its verdict.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::calls::{self, Call};
use super::mentions::{self, simple_name, top_level_name};
use crate::base::identifiers::split_package;
use crate::base::parallel::map_in_order;
use crate::base::text::Span;
use crate::base::text::lines::Positions;
use crate::config::{Rule, Settings};
use crate::java;
use crate::java::model::RecordCandidate;
use crate::java::model::facts::Facts;
use crate::migration::expander::Expander;
use crate::migration::verdicts::RecordVerdicts;
use crate::types::Answered;
use crate::workspace::{FileMentions, Mention, SourcePath, Sources, Usage};

const CLASS_PATH_HINT: &str = "a class path, such as --classpath auto, may help";

struct Candidate {
    class: RecordCandidate,
    path: PathBuf,
    text: String,
    usage: Arc<Usage>,
}

/// A file that declares a candidate, or may call or extend one.
struct User {
    /// This has the byte order mark, which the offsets don't count.
    text: String,
    calls: Vec<Call>,
    comments: Vec<Span>,
    facts: Answered,
}

/// The getters that an interface needs, and the new names by file.
type Conversion = (Vec<String>, Vec<(PathBuf, Span, String)>);

struct Survey<'a> {
    expander: &'a Expander<'a>,
    sources: &'a Sources,
    /// The run takes these files.
    taken: HashSet<PathBuf>,
    users: BTreeMap<PathBuf, User>,
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// This comes before any file is expanded. Only the flags and the settings of the arguments' own folders start it.
/// `may_change` tells whether the run could rewrite the file at an absolute path.
pub fn decide(expander: &Expander, may_change: impl Fn(&Path) -> bool) -> RecordVerdicts {
    let Sources { selection, configuration, current_dir, jobs, .. } = expander.sources;
    let mut verdicts = RecordVerdicts::default();
    let is_asked = |root: &PathBuf| configuration.options(root).is_ok_and(|options| options.tidies(Rule::Records));
    if !selection.roots().iter().any(is_asked) {
        return verdicts;
    }
    let is_taken = |source: &SourcePath| source.resources.is_none() && may_change(&current_dir.absolute(&source.path));
    let files = Vec::from_iter(selection.files().flatten().filter(is_taken));
    let found = map_in_order(files.iter(), *jobs, |source| candidates_in(expander, source));
    let candidates = Vec::from_iter(found.into_iter().flatten());
    let taken = files.iter().map(|source| current_dir.absolute(&source.path)).collect();
    let mut survey = Survey { expander, sources: expander.sources, taken, users: BTreeMap::new() };
    let users = Vec::from_iter(candidates.iter().map(Candidate::users));
    let obstacles = Vec::from_iter(
        candidates.iter().zip(&users).map(|(it, users)| mentions::obstacle(&it.class, &it.usage, users)),
    );
    survey.ask_javac(&Vec::from_iter(
        (0..candidates.len()).filter(|&it| obstacles[it].is_none()).map(|it| (&candidates[it], &users[it][..])),
    ));

    for ((candidate, users), obstacle) in candidates.iter().zip(&users).zip(obstacles) {
        let verdict =
            obstacle.map_or_else(|| survey.conversion(candidate, users), Err).map(|(needed_getters, renames)| {
                for (path, span, name) in renames {
                    verdicts.entry(&path, &survey.users[&path].text).renames.push((span, name));
                }
                needed_getters
            });
        verdicts.entry(&candidate.path, &candidate.text).verdicts.insert(candidate.class.body.start, verdict);
    }
    verdicts
}

fn candidates_in(expander: &Expander, source: &SourcePath) -> Vec<Candidate> {
    let sources = expander.sources;
    let is_of_interest = |text: &str| java::may_mention(text, ["Value", "Data", "EqualsAndHashCode"]);
    if !sources.read(&source.path).is_ok_and(|file| is_of_interest(&file.text)) {
        return Vec::new();
    }
    let file = expander.expand_file(source);
    if file.expansion.rewrite.is_none() {
        return Vec::new();
    }
    let path = sources.current_dir.absolute(&source.path);
    let candidate = |class: &RecordCandidate| Candidate {
        class: class.clone(),
        usage: sources.index_for(&path).usage(split_package(&class.name).0),
        path: path.clone(),
        text: file.text().to_owned(),
    };
    file.expansion.tidied.record_candidates.iter().map(candidate).collect()
}

impl Candidate {
    fn users(&self) -> Vec<&FileMentions> {
        let mut users = self.usage.sources.users_of(top_level_name(&self.class.name));
        users.sort_by_key(|file| file.path != self.path);
        users
    }

    fn is_of_concern_to(&self, file: &FileMentions) -> bool {
        let name = simple_name(&self.class.name);
        let has_getter = |(getter, _): &(String, String)| {
            file.has(Mention::Member(getter)) || file.has(Mention::MemberOf { owner: name, name: getter })
        };
        file.is_understood && (file.has(Mention::Word(name)) || self.class.getters.iter().any(has_getter))
    }
}

impl Survey<'_> {
    fn ask_javac(&mut self, candidates: &[(&Candidate, &[&FileMentions])]) {
        let mut wanted: BTreeMap<&Path, (HashSet<&str>, Vec<Span>)> = BTreeMap::new();
        for (candidate, users) in candidates {
            for file in users.iter().filter(|file| candidate.is_of_concern_to(file)) {
                let (getters, own_bodies) = wanted.entry(&file.path).or_default();
                getters.extend(candidate.class.getters.iter().map(|(getter, _)| getter.as_str()));
                own_bodies.extend((file.path == candidate.path).then_some(candidate.class.body));
            }
        }
        let mut by_module: BTreeMap<PathBuf, Vec<(&Path, String)>> = BTreeMap::new();
        for (path, (getters, own_bodies)) in wanted {
            let read = self.sources.read(path).and_then(|file| self.sources.settings_of(path).map(|_| file));
            let text = read.as_ref().map(|file| file.text.clone()).unwrap_or_default();
            let file = java::parse_declarations(without_mark(&text), &Settings::default());
            let calls =
                file.as_ref().map(|file| calls::possible_calls(file, &getters, &own_bodies)).unwrap_or_default();
            let comments = file.map(|file| file.comments).unwrap_or_default();
            if read.is_ok() {
                let module =
                    self.sources.workspace.source_root_of(path, &java::package_of(&text)).set.module.root.clone();
                by_module.entry(module).or_default().push((path, calls::with_markers(without_mark(&text), &calls)));
            }
            self.users.insert(path.to_owned(), User { text, calls, comments, facts: read.map(|_| Arc::default()) });
        }
        for files in by_module.values() {
            for ((path, _), facts) in
                files.iter().zip(self.expander.typing.iter().flat_map(|typing| typing.facts_of(files)))
            {
                self.users.entry(path.to_path_buf()).and_modify(|user| user.facts = facts);
            }
        }
    }

    fn conversion(&self, candidate: &Candidate, users: &[&FileMentions]) -> Result<Conversion, String> {
        let needed = self.needed_getters(candidate)?;
        let mut renames = Vec::new();
        for file in users.iter().filter(|file| candidate.is_of_concern_to(file)) {
            let found = self.renames_in(candidate, file, &needed)?;
            if let Some((span, _)) = found.first() {
                self.require_rewritable(&file.path)
                    .map_err(|fault| format!("{} calls it, and {fault}", self.place(candidate, file, *span)))?;
            }
            renames.extend(found.into_iter().map(|(span, name)| (file.path.clone(), span, name)));
        }
        Ok((needed, renames))
    }

    fn facts(&self, path: &Path) -> Result<&Facts, String> {
        match self.users.get(path).map(|user| &user.facts) {
            Some(Ok(facts)) => Ok(facts),
            Some(Err(failure)) => Err(format!("javac can't be asked about its callers: {}", failure.cause)),
            None => Err("its file lies outside the workspace".to_owned()),
        }
    }

    fn needed_getters(&self, Candidate { class, path, .. }: &Candidate) -> Result<Vec<String>, String> {
        let own = self.facts(path)?.classes.iter().find(|it| it.name == class.name);
        let Some((own, is_serializable)) = own.and_then(|own| Some((own, own.is_serializable?))) else {
            let missing = if class.has_interfaces { "an interface of it" } else { "a type of its file" };
            return Err(format!("javac can't find {missing}; {CLASS_PATH_HINT}"));
        };
        if is_serializable {
            return Err("it is `Serializable`".to_owned());
        }
        if let Some((_, field)) = class.getters.iter().find(|(_, field)| own.inherited_methods.contains(field)) {
            return Err(format!("its accessor `{field}` would override a method of an interface"));
        }
        Ok(class
            .getters
            .iter()
            .map(|(getter, _)| getter.clone())
            .filter(|it| own.inherited_methods.contains(it))
            .collect())
    }

    fn renames_in(
        &self,
        candidate: &Candidate,
        file: &FileMentions,
        needed: &[String],
    ) -> Result<Vec<(Span, String)>, String> {
        let (class, facts, user) = (&candidate.class, self.facts(&file.path)?, &self.users[&file.path]);
        let (text, name, means_it) = (without_mark(&user.text), simple_name(&class.name), self.means(candidate, file));
        if means_it == Some(false) {
            return Ok(Vec::new());
        }
        let is_subclass = |superclass: &String| *superclass == class.name || superclass == name;
        let may_extend = facts.classes.is_empty() && file.subclasses.iter().any(|it| it.superclass == name);
        if may_extend || facts.classes.iter().any(|it| is_subclass(&it.superclass)) {
            return Err(format!("it has a subclass in {}", candidate.usage.shown(&file.path)));
        }
        if facts.joined_classes.contains(&class.name) {
            let file = candidate.usage.shown(&file.path);
            return Err(format!("{file} mixes it with another class, so javac may infer `Record` as their supertype"));
        }
        let mut renames = Vec::new();
        for (getter, field) in class.getters.iter().filter(|(getter, _)| !needed.contains(getter)) {
            for &Call { name: call, .. } in user.calls.iter().filter(|call| call.getter == *getter) {
                match facts.receivers.get(&call.start) {
                    Some(Ok(receiver)) if *receiver != class.name => {}
                    Some(Err(missing)) if simple_name(missing) != name => {}
                    Some(Ok(_)) if facts.serializable_references.contains(&call.start) => {
                        let place = self.place(candidate, file, call);
                        return Err(format!(
                            "a stream may hold the name `{getter}`, for the method reference in {place}"
                        ));
                    }
                    Some(Ok(_)) if means_it.is_some() => renames.push((call, field.clone())),
                    _ => {
                        let place = self.place(candidate, file, call);
                        return Err(format!("javac can't resolve a call of `{getter}` in {place}; {CLASS_PATH_HINT}"));
                    }
                }
            }
            let (package, is_own) = (split_package(&class.name).0, file.path == candidate.path);
            let imports_it = text.contains(&format!("{package}.{}", top_level_name(&class.name)))
                || text.contains(&format!("{package}.*"));
            if file.has(Mention::Commented(getter)) && (file.package == package || imports_it) {
                // The class's own comment comes after whatever ends before it.
                let header = text[..class.body.start.min(text.len())].rfind("/**").filter(|_| is_own);
                let own_range = is_own.then(|| Span::new(header.unwrap_or(class.body.start), class.body.end));
                renames.extend(
                    calls::links(text, &user.comments, name, getter, own_range)
                        .into_iter()
                        .map(|link| (link, field.clone())),
                );
            }
        }
        Ok(renames)
    }

    /// Several modules may have a class of one name. This tells whether a file means the candidate by it, if that is clear.
    fn means(&self, candidate: &Candidate, file: &FileMentions) -> Option<bool> {
        let (package, top_level) = (split_package(&candidate.class.name).0, top_level_name(&candidate.class.name));
        let namesakes =
            Vec::from_iter(candidate.usage.sources.declaring(top_level).filter(|other| other.package == package));
        let set_of = |file: &FileMentions| self.sources.workspace.source_root_of(&file.path, &file.package).set;
        if namesakes.len() <= 1 || namesakes.iter().any(|it| it.path == file.path) {
            return Some(namesakes.len() <= 1 || file.path == candidate.path);
        }
        let (own, seen) = (set_of(file), self.sources.workspace.seen_from(&set_of(file)));
        let is_visible = |other: &&&FileMentions| set_of(other) == own || seen.all().any(|set| *set == set_of(other));
        match Vec::from_iter(namesakes.iter().filter(is_visible))[..] {
            [only] => Some(only.path == candidate.path),
            _ => None,
        }
    }

    fn require_rewritable(&self, path: &Path) -> Result<(), &'static str> {
        if !self.taken.contains(path) {
            return Err("lies outside the paths given");
        }
        let source = SourcePath { path: path.to_owned(), ..SourcePath::default() };
        let file = self.expander.expand_file(&source);
        let toml = self.sources.configuration.toml_files.for_folder(&path.with_file_name(""));
        let has_templates =
            toml.is_ok_and(|toml| toml.annotations.as_ref().is_some_and(|it| it.may_concern(file.text())));
        let is_writable = file.snapshot.as_ref().is_some_and(|it| it.check_writable([&it.text].into_iter()).is_ok());
        if file.expansion.has_failed() || has_templates || !is_writable || java::parse_alone(file.text()).is_none() {
            return Err("can't be rewritten");
        }
        Ok(())
    }

    fn place(&self, candidate: &Candidate, file: &FileMentions, span: Span) -> String {
        let line = Positions::new(without_mark(&self.users[&file.path].text)).at(span.start).0;
        format!("{} in line {line}", candidate.usage.shown(&file.path))
    }
}
