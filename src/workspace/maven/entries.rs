//! Finds what a POM holds of Lombok.

use super::compiler::COMPILER_PLUGIN;
use super::lombok::LOMBOK_GROUP;
use crate::base::diagnostic::Problem;
use crate::base::text::{Edit, Span};
use crate::workspace::entries::{
    Container, Findings, MAPSTRUCT_BINDING, is_lombok, is_processor, needs_lombok, property_references,
};
use crate::workspace::xml::{self, Element};

const LOMBOK_PLUGIN: &str = "lombok-maven-plugin";
const DEFAULT_SOURCES: [&str; 2] = ["src/main/lombok", "src/test/lombok"];

/// Elements that say nothing when they are empty.
const CONTAINERS: &[&str] = &[
    "annotationProcessorPaths",
    "annotationProcessors",
    "build",
    "compilerArgs",
    "compilerPlugins",
    "configuration",
    "dependencies",
    "dependencyManagement",
    "excludes",
    "ignoredDependencies",
    "ignoredUnusedDeclaredDependencies",
    "pluginManagement",
    "pluginOptions",
    "plugins",
    "properties",
    "usedDependencies",
];

/// Elements whose text names or describes something, and makes the build do nothing.
const LABELS: &[&str] = &["id", "name", "description", "url", "artifactId", "module", "finalName", "scm", "message"];

/// `has_sources` tells whether any module that reads this POM has Java files in a folder, as the POM writes it.
pub fn find(source: &str, has_sources: &dyn Fn(&str) -> bool) -> Option<Findings> {
    let project = xml::parse(source)?;
    let mut search = EntrySearch { source, has_sources, delomboked: None, findings: Findings::default() };
    search.delomboked = delombok_output(&project);
    search.note_references(&project);
    search.visit(&project, "", None);
    search.findings.provides = provides_lombok(&project);
    search.findings.parent = project.find("parent").map(|parent| parent.span);
    search.findings.comments.sort_unstable();
    Some(search.findings)
}

struct EntrySearch<'a> {
    source: &'a str,
    has_sources: &'a dyn Fn(&str) -> bool,
    /// The folder to which Lombok's plugin writes, if the POM names one.
    delomboked: Option<&'a str>,
    findings: Findings,
}

pub fn provides_lombok(project: &Element) -> bool {
    let plugins = project.list("build/plugins").iter().chain(project.list("build/pluginManagement/plugins"));
    let processors = plugins.flat_map(|plugin| plugin.list("configuration/annotationProcessorPaths"));
    project.list("dependencies").iter().chain(processors).any(|it| names_lombok(it) && !is_binding(it))
}

fn delombok_output(element: &Element) -> Option<&str> {
    if element.text_at("artifactId") == Some(LOMBOK_PLUGIN) {
        return plugin_setting(element, "outputDirectory").filter(|folder| !folder.is_empty());
    }
    element.children.iter().find_map(delombok_output)
}

fn plugin_setting<'a>(plugin: &'a Element, name: &str) -> Option<&'a str> {
    plugin.list("executions").iter().chain([plugin]).find_map(|owner| owner.find("configuration")?.text_at(name))
}

impl EntrySearch<'_> {
    fn note_references(&mut self, element: &Element) {
        let names = property_references(&element.text);
        self.findings.references.extend(names.map(|name| (name.to_owned(), element.span)));
        self.findings.comments.extend(&element.comments);
        element.children.iter().for_each(|child| self.note_references(child));
    }

    /// `plugin` is the artifact of the plugin that the element belongs to.
    fn visit(&mut self, element: &Element, parent: &str, plugin: Option<&str>) {
        let name = element.name.as_str();
        let is_property = parent == "properties" && plugin.is_none();
        if self.is_entry(element, parent, plugin) {
            self.findings.consumes |= parent == "annotationProcessors";
            self.findings.serves_lombok |= is_binding(element);
            return self.findings.entries.push(element.span);
        }
        if is_property && self.findings.define(name, &element.text, element.span) {
            return;
        }
        if (name == "annotationProcessors" && self.is_plain_text(element))
            || (name == "processor" && self.has_other_processor(element))
        {
            self.cut_processors(element.contents);
        } else if element.text_at("artifactId") == Some(LOMBOK_PLUGIN) && name == "plugin" {
            let cause = "this plugin expands sources that the compiler would not find without it";
            let remedy = "move them to src/main/java, remove the plugin, and run again";
            let artifact = element.find("artifactId").unwrap_or(element);
            return self.findings.left.push(Problem::StillInBuild.at(artifact.span, cause, remedy));
        } else if LABELS.contains(&name) || (keeps_out(name) && !CONTAINERS.contains(&name)) {
            return;
        } else if self.reads_delomboked(&element.text) {
            self.findings.leave(element.span, "delombok");
        } else if needs_lombok(&element.text) {
            self.findings.leave(element.span, &element.text);
        } else if name.to_lowercase().contains("lombok") && element.text == "true" && plugin.is_some() {
            self.findings.leave(element.span, "@lombok.");
        }
        let plugin = if name == "plugin" { element.text_at("artifactId").or(plugin) } else { plugin };
        let handled = match name {
            "compilerArgs" => self.cut_processor_argument(element),
            "processors" => self.cut_processor_elements(element),
            _ => Vec::new(),
        };
        for child in element.children.iter().filter(|child| !handled.contains(&child.span)) {
            self.visit(child, name, plugin);
        }
        self.note_container(element);
    }

    fn is_entry(&self, element: &Element, parent: &str, plugin: Option<&str>) -> bool {
        let text = element.text.as_str();
        match (parent, element.name.as_str()) {
            ("dependencies" | "annotationProcessorPaths", _) => names_lombok(element),
            ("plugins", _) => names_lombok(element) && !self.feeds_the_compiler(element),
            ("excludes", _) => plugin == Some("spring-boot-maven-plugin") && names_lombok(element),
            (_, "excludeArtifactIds" | "excludeGroupIds") => {
                plugin == Some("spring-boot-maven-plugin") && ["lombok", LOMBOK_GROUP].contains(&text)
            }
            ("annotationProcessors", _) => is_processor(text),
            ("compilerArgs", _) => text.starts_with("-Alombok.") && !text.contains(char::is_whitespace),
            ("ignoredDependencies" | "ignoredUnusedDeclaredDependencies" | "usedDependencies", _) => is_lombok(text),
            ("compilerPlugins" | "pluginOptions", _) => text == "lombok" || text.starts_with("lombok:"),
            // Without it, javadoc reads the sources themselves.
            (_, "sourcepath") => {
                plugin == Some("maven-javadoc-plugin") && self.reads_delomboked(text) && !text.contains([';', ':'])
            }
            _ => false,
        }
    }

    /// By default the plugin expands `src/main/lombok`, which the compiler would not find without it.
    fn feeds_the_compiler(&self, plugin: &Element) -> bool {
        let is_compiled_anyway =
            |folder: &str| folder.trim_end_matches('/').ends_with("/java") || folder.contains("ourceDirectory}");
        match plugin_setting(plugin, "sourceDirectory") {
            Some(folder) => !is_compiled_anyway(folder) && (self.has_sources)(folder),
            None => plugin.find("executions").is_some() && DEFAULT_SOURCES.into_iter().any(self.has_sources),
        }
    }

    fn reads_delomboked(&self, text: &str) -> bool {
        text.contains("delombok") || self.delomboked.is_some_and(|folder| text.contains(folder))
    }

    /// `<annotationProcessors>` may hold the names of classes with commas between them.
    fn cut_processors(&mut self, list: Span) {
        let items = Findings::items_of(self.source, list, is_processor);
        self.findings.consumes |= items.iter().any(|(_, is_lomboks)| *is_lomboks);
        self.findings.cut_from_list(self.source, &items);
    }

    fn has_other_processor(&self, list: &Element) -> bool {
        self.is_plain_text(list) && !list.text.split(',').all(|it| is_processor(it.trim()))
    }

    fn is_plain_text(&self, element: &Element) -> bool {
        element.contents.of(self.source).trim() == element.text
    }

    /// Gives the arguments that it has dealt with.
    fn cut_processor_argument(&mut self, arguments: &Element) -> Vec<Span> {
        let is_option = |pair: &&[Element]| pair[0].text == "-processor" && self.is_plain_text(&pair[1]);
        let Some([option, list]) = arguments.children.windows(2).find(is_option) else { return Vec::new() };
        if self.has_other_processor(list) {
            self.cut_processors(list.contents);
        } else {
            // The list has kept all other processors off.
            self.findings.consumes = true;
            self.findings.entries.push(list.span);
            self.findings.replacements.push(Edit::replace(option.contents, "-proc:none"));
        }
        vec![list.span]
    }

    /// A plugin such as `apt-maven-plugin` needs at least one processor. Gives the elements that go.
    fn cut_processor_elements(&mut self, list: &Element) -> Vec<Span> {
        let lomboks = Vec::from_iter(list.children.iter().filter(|it| is_processor(&it.text)).map(|it| it.span));
        if lomboks.len() == list.children.len() {
            return Vec::new();
        }
        self.findings.consumes |= !lomboks.is_empty();
        self.findings.entries.extend(&lomboks);
        lomboks
    }

    fn note_container(&mut self, element: &Element) {
        let contents = match element.find("configuration") {
            // Maven runs the compiler without being told, so a bare mention of its plugin says nothing either.
            Some(configuration) if element.text_at("artifactId") == Some(COMPILER_PLUGIN) => {
                let is_bare = |child: &Element| ["groupId", "artifactId", "configuration"].contains(&&*child.name);
                (element.children.iter().all(is_bare) && element.comments.is_empty()).then_some(configuration.span)
            }
            _ => (CONTAINERS.contains(&&*element.name) && !element.overrides_parent()).then_some(element.contents),
        };
        self.findings.containers.extend(contents.map(|contents| Container { span: element.span, contents }));
    }
}

pub fn names_lombok(element: &Element) -> bool {
    let group = element.text_at("groupId").filter(|group| !group.starts_with("${lombok")).unwrap_or(LOMBOK_GROUP);
    element.text_at("artifactId").is_some_and(|artifact| is_lombok(&format!("{group}:{artifact}")))
}

/// Exclusions and bans are right with or without Lombok in the build.
fn keeps_out(element: &str) -> bool {
    element.starts_with("exclu") || element.starts_with("banned") || element.starts_with("ignore")
}

fn is_binding(element: &Element) -> bool {
    element.text_at("artifactId") == Some(MAPSTRUCT_BINDING)
}
