//! What the scripts say about a project's source sets: their roots, and what they depend on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::script::{Statement, closing};
use super::tokens::{Kind, Token};
use super::values::Variables;
use crate::paths::normalize;
use crate::workspace::module::{Dependency, MAIN, ModuleName, SourceSet, TEST};

const TEST_FIXTURES: &str = "testFixtures";
/// Each source set has these configurations. The flag says whether dependents see what is in one.
const CONFIGURATIONS: [(&str, bool); 6] = [
    ("Api", true),
    ("CompileOnlyApi", true),
    ("Compile", true),
    ("Implementation", false),
    ("CompileOnly", false),
    ("AnnotationProcessor", false),
];
/// These words stand between a container and the name of its element.
const LOOKUPS: &[&str] = &["create", "register", "named", "getByName", "maybeCreate", "get", "getAt", "JvmTestSuite"];
const WHOLE_CONTAINER: &[&str] = &["all", "each", "forEach", "configureEach", "withType", "matching"];

#[derive(Clone, Default)]
pub struct SourceSets(BTreeMap<String, Declared>);

#[derive(Clone, Default)]
struct Declared {
    /// A relative one starts at the project's folder.
    roots: Vec<PathBuf>,
    dependencies: Vec<Dependency>,
}

/// Gives the source set of a configuration, and whether dependents see what is in it.
pub fn of_configuration<'a>(configuration: &'a str, context: &[&'a str]) -> Option<(&'a str, bool)> {
    let plain = CONFIGURATIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(configuration));
    if let Some((_, is_exported)) = plain {
        return Some((named_in(context).unwrap_or(MAIN), *is_exported));
    }
    let prefixed = CONFIGURATIONS.iter().filter_map(|(name, flag)| Some((configuration.strip_suffix(name)?, *flag)));
    prefixed.min_by_key(|(source_set, _)| source_set.len())
}

/// Gives the source set or test suite that a chain of names leads to.
fn named_in<'a>(path: &[&'a str]) -> Option<&'a str> {
    let container = path.iter().position(|name| ["sourceSets", "suites"].contains(name))?;
    let declared = path.windows(2).find(|pair| ["val", "def"].contains(&pair[0])).map(|pair| pair[1]);
    let following = path[container + 1..].iter().copied().find(|name| !LOOKUPS.contains(name));
    let name = if path.contains(&"by") { declared } else { following }?;
    (!WHOLE_CONTAINER.contains(&name)).then_some(name)
}

/// Gives the project that a dependency's notation names.
pub fn project_in(notation: &[Token], variables: &Variables) -> Option<ModuleName> {
    let position = notation.iter().position(|token| token.is_any(&["project", "projects", "rootProject"]))?;
    let path = match &notation[position..] {
        [word, open, close, ..] if word.is("project") && open.is("(") && close.is(")") => {
            return Some(ModuleName::Same);
        }
        [word] if word.is("project") => return Some(ModuleName::Same),
        [word, open, ..] if word.is("project") && open.is("(") => {
            let arguments = &notation[position..=closing(notation, position + 1)?];
            variables.value(std::slice::from_ref(arguments.iter().find(|token| token.is_string())?))
        }
        [word, rest @ ..] if word.is("projects") => {
            let names = rest.iter().take_while(|token| token.kind == Kind::Word || token.is("."));
            let names = names.filter(|token| token.kind == Kind::Word).map(|token| token.text.as_str());
            names.take_while(|name| *name != "dependencyProject").flat_map(|name| [":", name]).collect()
        }
        [word] | [word, _] if word.is("rootProject") => ":".to_owned(),
        _ => return None,
    };
    Some(ModuleName::Gradle(path))
}

/// Gives the source sets whose output or class path an expression reads.
fn read_in(expression: &[Token]) -> Vec<&str> {
    let names = expression.iter().filter(|token| token.kind != Kind::Symbol).map(|token| token.text.as_str());
    let names: Vec<&str> = names.filter(|name| !LOOKUPS.contains(name)).collect();
    let is_part = |name: &str| ["output", "compileClasspath", "runtimeClasspath"].contains(&name);
    names.windows(2).filter(|pair| is_part(pair[1])).map(|pair| pair[0]).collect()
}

impl SourceSets {
    pub fn note_dependency(&mut self, source_set: &str, is_exported: bool, notation: &[Token], variables: &Variables) {
        let has = |word: &str| notation.iter().any(|token| token.is(word));
        let names_tests = |token: &Token| token.is_string() && token.text.to_lowercase().starts_with(TEST);
        let (read, project) = (read_in(notation), project_in(notation, variables));
        let target = match read.first() {
            Some(name) => name,
            None if project.is_none() => return,
            None if has(TEST_FIXTURES) => TEST_FIXTURES,
            None if notation.iter().any(names_tests) => TEST,
            None => MAIN,
        };
        let module = project.unwrap_or(ModuleName::Same);
        self.entry(source_set).dependencies.push(Dependency { module, source_set: target.to_owned(), is_exported });
    }

    /// Tells whether the statement gives a source set roots or a class path. `folder` follows a written path.
    pub fn note(
        &mut self,
        statement: &Statement,
        context: &[&str],
        folder: impl Fn(&[Token], &Token) -> PathBuf,
    ) -> bool {
        let tokens = statement.head();
        let is_property = |token: &Token| token.is_any(&["srcDir", "srcDirs", "setSrcDirs", "compileClasspath"]);
        let Some(position) = tokens.iter().position(is_property) else { return false };
        let (target, value) = (&tokens[..position], &tokens[position + 1..]);
        let target = target.iter().filter(|token| token.kind != Kind::Symbol).map(|token| token.text.as_str());
        let path: Vec<&str> = context.iter().copied().chain(target).collect();
        let is_assignment = value.iter().take(2).any(|token| token.is("="));
        if tokens[position].is("compileClasspath") {
            let Some(source_set) = named_in(&path).filter(|_| is_assignment) else { return false };
            self.entry(source_set).dependencies.extend(read_in(value).into_iter().map(Dependency::within_module));
        } else if path.last().is_some_and(|language| ["java", "groovy", "kotlin", "scala"].contains(language)) {
            let roots = value.iter().filter(|token| token.is_string()).map(|written| folder(value, written));
            self.entry(named_in(&path).unwrap_or(MAIN)).roots.extend(roots);
        }
        true
    }

    fn entry(&mut self, name: &str) -> &mut Declared {
        self.0.entry(name.to_owned()).or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A default root stays among the roots even where a script replaces it, since it is then seldom on disk.
    pub fn source_set(&self, project: &Path, name: &str) -> SourceSet {
        let declared = self.0.get(name).cloned().unwrap_or_default();
        let mut set = SourceSet::conventional(project, name);
        for root in declared.roots.iter().map(|root| normalize(&project.join(root))) {
            if !set.roots.contains(&root) {
                set.roots.push(root);
            }
        }
        if self.depends_on(MAIN, name) {
            set.dependencies.clear();
        }
        set.dependencies.extend(declared.dependencies);
        // Scripts have many ways to let further tests see the usual ones, and code that compiles names no more.
        let is_custom = ![MAIN, TEST, TEST_FIXTURES].contains(&name);
        let assumed = if is_custom && !self.depends_on(MAIN, name) && !self.depends_on(TEST, name) {
            Some(TEST)
        } else {
            (name == TEST).then_some(TEST_FIXTURES)
        };
        set.dependencies
            .extend(assumed.map(|name| Dependency { is_exported: false, ..Dependency::within_module(name) }));
        set
    }

    fn depends_on(&self, dependent: &str, name: &str) -> bool {
        let is_it = |it: &Dependency| matches!(it.module, ModuleName::Same) && it.source_set == name;
        self.0.get(dependent).is_some_and(|declared| declared.dependencies.iter().any(is_it))
    }
}
