//! What the scripts say about a project's source sets: their roots, and what they depend on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::forms::Dependencies;
use super::reach::Reach;
use super::script::Statement;
use super::values::Variables;
use crate::base::paths::{normalize, spelled_as_on_disk};
use crate::workspace::module::{Dependency, MAIN, ModuleName, SourceSet, TEST, TEST_FIXTURES, Visibility};
use crate::workspace::tokens::{Kind, Token, closing};

/// Each source set has these configurations, and its class path has them in this order.
const CONFIGURATIONS: [(&str, Visibility); 6] = [
    ("CompileOnly", Visibility::Private),
    ("CompileOnlyApi", Visibility::Exported),
    ("Implementation", Visibility::Private),
    ("Api", Visibility::Exported),
    ("Compile", Visibility::Exported),
    ("RuntimeOnly", Visibility::Possible),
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
    replaces_default_root: bool,
    /// Each has the position of its configuration.
    dependencies: Vec<(usize, Dependency)>,
}

/// Gives the source set of a configuration, its position and its visibility. A team's own may extend any other.
pub fn of_configuration<'a>(configuration: &'a str, context: &[&'a str]) -> (&'a str, usize, Visibility) {
    if let Some(position) = CONFIGURATIONS.iter().position(|(name, _)| name.eq_ignore_ascii_case(configuration)) {
        return (named_in(context).unwrap_or(MAIN), position, CONFIGURATIONS[position].1);
    }
    let prefixed = CONFIGURATIONS
        .iter()
        .enumerate()
        .filter_map(|(position, &(name, visibility))| Some((configuration.strip_suffix(name)?, position, visibility)));
    if let Some(found) = prefixed.min_by_key(|(source_set, ..)| source_set.len()) {
        return found;
    }
    let source_set = if configuration.to_lowercase().contains(TEST) { TEST } else { MAIN };
    (source_set, usize::MAX, Visibility::Possible)
}

/// Gives the modules that the block of a dependency excludes.
fn exclusions_in(statement: &Statement) -> Vec<String> {
    let exclusion = |child: &Statement| match &child.tokens[..] {
        [name, .., value] if name.is_any(&["transitive", "isTransitive"]) && value.is("false") => Some("*".to_owned()),
        [name, rest @ ..] if name.is("exclude") => {
            Some(rest.iter().skip_while(|token| !token.is("module")).find(|token| token.is_string())?.text.clone())
        }
        _ => None,
    };
    statement.children().filter_map(exclusion).collect()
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
    pub fn note_dependencies(
        &mut self,
        statement: &Statement,
        line: &Dependencies,
        context: &[&str],
        variables: &Variables,
        reach: Reach,
    ) {
        let is_processor = line.configuration.to_lowercase().ends_with("annotationprocessor");
        if reach == Reach::Elsewhere || is_processor || context.contains(&"constraints") {
            return;
        }
        let (source_set, position, visibility) = of_configuration(line.configuration, context);
        let visibility = if reach == Reach::Conditional { Visibility::Possible } else { visibility };
        for (notation, _) in &line.notations {
            let has = |word: &str| notation.iter().any(|token| token.is(word));
            // The first string is the project's path, and the second its configuration.
            let mut configurations = notation.iter().filter(|token| token.is_string()).skip(1);
            let project = project_in(notation, variables);
            let target = match read_in(notation).first() {
                Some(name) => name,
                None if project.is_none() || has("platform") || has("enforcedPlatform") => continue,
                None if has(TEST_FIXTURES) => TEST_FIXTURES,
                None if configurations.any(|name| name.text.starts_with(TEST)) => TEST,
                None => MAIN,
            };
            let (module, exclusions) = (project.unwrap_or(ModuleName::Same), exclusions_in(statement));
            let dependency = Dependency { module, source_set: target.to_owned(), visibility, exclusions };
            self.entry(source_set).dependencies.push((position, dependency));
        }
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
            let added = read_in(value).into_iter().map(|name| (usize::MAX, Dependency::within_module(name)));
            self.entry(source_set).dependencies.extend(added);
        } else if path.last().is_some_and(|language| ["java", "groovy", "kotlin", "scala"].contains(language)) {
            let roots = value.iter().filter(|token| token.is_string()).map(|written| folder(value, written));
            let (roots, declared): (Vec<PathBuf>, _) = (roots.collect(), self.entry(named_in(&path).unwrap_or(MAIN)));
            let is_replacement = tokens[position].is("setSrcDirs") || value.first().is_some_and(|token| token.is("="));
            declared.replaces_default_root |= is_replacement && !roots.is_empty();
            declared.roots.extend(roots);
        }
        true
    }

    fn entry(&mut self, name: &str) -> &mut Declared {
        self.0.entry(name.to_owned()).or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn source_set(&self, project: &Path, name: &str) -> SourceSet {
        let mut declared = self.0.get(name).cloned().unwrap_or_default();
        let mut set = SourceSet::conventional(project, name);
        if declared.replaces_default_root {
            set.roots.clear();
        }
        for root in
            declared.roots.iter().map(|root| normalize(&project.join(spelled_as_on_disk(project, root.as_ref()))))
        {
            if !set.roots.contains(&root) {
                set.roots.push(root);
            }
        }
        if self.depends_on(MAIN, name) {
            set.dependencies.clear();
        }
        if name == TEST {
            set.dependencies.push(Dependency::within_module(TEST_FIXTURES));
        }
        declared.dependencies.sort_by_key(|(position, _)| *position);
        set.dependencies.extend(declared.dependencies.into_iter().map(|(_, dependency)| dependency));
        // Scripts have many ways to let further tests see the usual ones.
        if ![MAIN, TEST, TEST_FIXTURES].contains(&name) && !self.depends_on(MAIN, name) && !self.depends_on(TEST, name)
        {
            set.dependencies.push(Dependency::possibly_within_module(TEST));
        }
        set
    }

    fn depends_on(&self, dependent: &str, name: &str) -> bool {
        let is_it = |(_, it): &(usize, Dependency)| matches!(it.module, ModuleName::Same) && it.source_set == name;
        self.0.get(dependent).is_some_and(|declared| declared.dependencies.iter().any(is_it))
    }
}
