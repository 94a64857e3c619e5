//! Finds what a Gradle script, a version catalog or `gradle.properties` holds of Lombok.

use std::path::Path;

use super::catalog::{self, Entry};
use super::forms::{self, Assignment};
use super::script::{Script, Statement};
use super::script_files::is_catalog;
use super::values::{Variables, accessor, name_in, template_parts};
use crate::base::text::{Edit, Span, lines};
use crate::lombok::jar::is_lombok_jar;
use crate::workspace::entries::{
    Container, Findings, MAPSTRUCT_BINDING, is_lombok, is_processor, needs_lombok, with_comma,
};
use crate::workspace::tokens::{Kind, Token, span_of};

/// Blocks that do nothing when they are empty.
const CONTAINERS: &[&str] = &[
    "afterEvaluate",
    "allprojects",
    "buildscript",
    "configurations",
    "constraints",
    "dependencies",
    "dependencyManagement",
    "dependencyResolutionManagement",
    "ext",
    "pluginManagement",
    "plugins",
    "subprojects",
    "tasks",
    "versionCatalogs",
];

/// Words that lead to a task or an extension that exists already.
const LOOKUPS: &[&str] = &[
    "configure",
    "extensions",
    "findByName",
    "getByName",
    "it",
    "named",
    "pluginManager",
    "plugins",
    "project",
    "subproject",
    "tasks",
    "withId",
    "withPlugin",
    "withType",
];

/// The most parts that the name of a variable or a catalog entry is taken to have.
const MAX_NAME_PARTS: usize = 6;

/// `variables` are those of the project that the script belongs to.
pub fn find_in_script(path: &Path, source: &str, variables: Variables) -> Option<Findings> {
    let script = Script::parse(path, source)?;
    let findings = Findings { comments: script.comments, ..Findings::default() };
    let mut search = EntrySearch { source, variables, findings };
    for statement in &script.statements {
        search.visit(statement, &mut Vec::new(), false);
    }
    Some(search.findings)
}

struct EntrySearch<'a> {
    source: &'a str,
    variables: Variables,
    findings: Findings,
}

impl EntrySearch<'_> {
    /// `is_listed` says that an enclosing statement goes or is reported, and this one with it.
    fn visit<'s>(&mut self, statement: &'s Statement, context: &mut Vec<&'s str>, mut is_listed: bool) {
        // An exclusion is right with or without Lombok in the build.
        if let Some(exclusion) = statement.head().iter().position(|token| token.is("exclude")) {
            let needed = chains(&statement.head()[..exclusion]).find(|chain| !is_listed && self.needs_lombok(chain));
            if let Some(span) = needed.and_then(span_of) {
                self.findings.leave(span, span.of(self.source));
            }
            return;
        }
        if context.contains(&"versionCatalogs")
            && let Some(entry) = catalog::in_settings(statement, &self.variables)
        {
            let is_lomboks = |name: &str| self.variables.in_catalog(name).is_some_and(is_lombok);
            return note_catalog_entry(self.source, &entry, true, &is_lomboks, &mut self.findings);
        }
        self.note_references(&statement.tokens);
        self.note_application(statement, context);
        if !is_listed {
            let mut gone = self.remove(statement, context);
            gone.extend(self.cut_processors(statement.head()));
            let stays = |token: &Token| !gone.iter().any(|span| span.contains(token.span));
            let needed = chains(&statement.tokens).find(|chain| stays(&chain[0]) && self.needs_lombok(chain));
            if let Some(span) = needed.and_then(span_of) {
                self.findings.leave(span, span.of(self.source));
            }
            is_listed = needed.is_some() || gone.iter().any(|span| span.contains(statement.span));
        }
        let outer = context.len();
        statement.enter(context);
        for child in statement.children() {
            self.visit(child, context, is_listed);
        }
        context.truncate(outer);
        if let Some(block) = statement.tokens.last()
            && block.is("{")
            && statement.blocks.len() == 1
            && (does_nothing_when_empty(statement) || context.last() == Some(&"versionCatalogs"))
        {
            // A closure's parameters are no part of its contents.
            let before = |child: &Statement| self.source.floor_char_boundary(child.span.start - 1);
            let first = statement.children().next().map_or(block.span.start, before);
            let has_parameters = self.source[block.span.start..first].contains("->");
            let start = if has_parameters { first } else { block.span.start };
            self.note_container(statement.span, Span::new(start, block.span.end));
        }
    }

    /// Records what goes of a statement, and returns it.
    fn remove(&mut self, statement: &Statement, context: &[&str]) -> Vec<Span> {
        if let Some(variable) = forms::variable(statement, context, &self.variables) {
            return self.define(statement, &variable);
        }
        let known = self.findings.entries.len();
        let notations = forms::dependencies(statement, context, &self.variables).map(|line| line.notations);
        let values = || notations.iter().flatten().map(|(_, value)| value);
        let has_binding = values().any(|value| value.contains(MAPSTRUCT_BINDING));
        let brings_lombok =
            values().any(|value| is_lombok(value) && (value.contains(',') || !value.contains(MAPSTRUCT_BINDING)));
        let notations = notations
            .iter()
            .flatten()
            .filter_map(|(tokens, value)| Some((span_of(tokens)?, is_lombok(value) || is_its_jar(tokens))));
        let notations: Vec<_> = notations.collect();
        let plugin = forms::plugin(statement, context, &self.variables).filter(|plugin| is_lombok(&plugin.id));
        let is_dependency = !notations.is_empty() && notations.iter().all(|(_, is_lombok)| *is_lombok);
        let configures = plugin.is_none() && !is_dependency && configures_the_plugin(statement, context);
        let is_optional = statement.names().any(|name| ["findByName", "withId", "withPlugin"].contains(&name));
        self.findings.consumes |= configures && !is_optional;
        self.findings.provides |= ((brings_lombok || (is_dependency && !has_binding))
            && !context.contains(&"constraints"))
            || plugin.as_ref().is_some_and(|plugin| plugin.is_applied);
        self.findings.serves_lombok |= has_binding;
        if plugin.is_some() || is_dependency || configures || declares_config_as_input(statement) {
            self.findings.entries.push(statement.span);
        } else {
            self.findings.cut_from_list(self.source, &notations);
        }
        self.findings.entries[known..].to_vec()
    }

    fn note_application(&mut self, statement: &Statement, context: &[&str]) {
        let is_catalog = context.contains(&"versionCatalogs") && statement.tokens[0].is("from");
        let path = forms::applied(statement, "from").or(is_catalog.then_some(statement.head()));
        let name = match path.and_then(|tokens| tokens.iter().rfind(|token| token.is_string())) {
            Some(path) => path.text.rsplit('/').next().map(str::to_owned),
            None => forms::plugin(statement, context, &self.variables).map(|plugin| plugin.id),
        };
        self.findings.applications.extend(name.map(|name| (name, statement.span)));
    }

    /// Takes Lombok out of the list that follows `-processor`, and gives the strings that it has dealt with.
    fn cut_processors(&mut self, tokens: &[Token]) -> Vec<Span> {
        let strings = Vec::from_iter(tokens.iter().filter(|token| token.is_string()));
        let mut handled = Vec::new();
        for (position, list) in strings.iter().enumerate() {
            let quote = (list.span.range().len() - list.text.len()) / 2;
            let inner = Span::new(list.span.start + quote, list.span.end - quote);
            let items = Findings::items_of(self.source, inner, is_processor);
            let option = position.checked_sub(1).map(|before| strings[before]).filter(|it| it.text == "-processor");
            let following = &tokens[tokens.partition_point(|token| token.span.start < list.span.end)..];
            match (items.iter().filter(|(_, goes)| *goes).count(), option) {
                (0, _) => continue,
                (lomboks, _) if lomboks == items.len() && following.first().is_some_and(|next| next.is("+")) => {
                    let Some(rest) = following.get(1).filter(|_| list.text.ends_with(',')) else { continue };
                    self.findings.entries.push(Span::new(list.span.start, rest.span.start));
                }
                (lomboks, _) if lomboks < items.len() => self.findings.cut_from_list(self.source, &items),
                // The list has kept all other processors off.
                (_, Some(option)) => {
                    let both = Span::new(option.span.start, list.span.end);
                    let switch = option.span.of(self.source).replace("-processor", "-proc:none");
                    self.findings.entries.push(both);
                    self.findings.replacements.push(Edit::replace(both, switch));
                }
                (_, None) => continue,
            }
            self.findings.consumes = true;
            handled.push(list.span);
        }
        handled
    }

    fn define(&mut self, statement: &Statement, variable: &Assignment) -> Vec<Span> {
        forms::define(&mut self.variables, variable);
        let (mut defined, whole) = (Vec::new(), self.with_annotations(statement.span));
        let mut define = |name: &str, value: &[Token], span: Span| {
            // `val delombok by tasks.registering` does more than give a name to a value.
            let is_plain = !name.to_lowercase().contains("delombok")
                && !value.iter().any(|token| token.is_any(&["{", "tasks", "configurations"]));
            if is_plain && self.findings.define(name, &self.variables.value(value), span) {
                defined.push(span);
            }
        };
        let entries = forms::map_entries(variable.value);
        if entries.is_empty() {
            define(&variable.name, variable.value, whole);
        }
        for entry in &entries {
            if let (Some((key, value)), Some(span)) = (forms::key_and_value(entry), span_of(entry)) {
                define(key, value, with_comma(self.source, span));
            }
        }
        let brackets = variable.value.iter().position(|token| token.is_any(&["(", "["]));
        if let Some(brackets) = brackets.and_then(|opening| span_of(&variable.value[opening..]))
            && !entries.is_empty()
        {
            self.note_container(statement.span, brackets);
        }
        defined
    }

    /// The annotations and the doc comment above a constant are statements and comments of their own to the parser.
    fn with_annotations(&self, mut declaration: Span) -> Span {
        loop {
            let end = self.source[..declaration.start].trim_end().len();
            let comment = self.findings.comments.iter().find(|comment| comment.end == end);
            let start =
                comment.map_or_else(|| lines::skip_blanks(self.source, lines::start(self.source, end)), |it| it.start);
            let above = self.source.get(start..end).unwrap_or_default();
            let is_annotation = above.starts_with('@') && !above.starts_with("@file") && !above.contains(" = ");
            if start == 0 || !(is_annotation || above.starts_with("/**")) {
                return declaration;
            }
            declaration.start = start;
        }
    }

    fn note_container(&mut self, span: Span, brackets: Span) {
        self.findings.containers.push(Container { span, contents: Span::new(brackets.start + 1, brackets.end - 1) });
    }

    fn needs_lombok(&self, chain: &[Token]) -> bool {
        let is_needed = |name: &str| match self.variables.get(name) {
            Some(value) if name != "lombok.version" => is_lombok(value),
            _ => !name.contains("versions.") && name.split('.').any(is_the_plugins),
        };
        match chain {
            [string] if string.is_string() => {
                let mut names = template_parts(&string.text).into_iter().filter_map(|(_, code)| name_in(code?));
                needs_lombok(&string.text)
                    || (string.text != "lombok" && is_the_plugins(&string.text))
                    || names.any(|name| is_needed(&name))
            }
            _ => is_needed(words(chain).join(".").trim_end_matches(".get")),
        }
    }

    /// Whatever could be a name counts as one: a wrong guess only keeps a definition.
    fn note_references(&mut self, tokens: &[Token]) {
        for chain in chains(tokens) {
            let (first, mut names) = (&chain[0], Vec::new());
            if first.is_string() {
                let expressions = template_parts(&first.text).into_iter().filter_map(|(_, code)| code);
                let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
                for expression in expressions {
                    names.extend(runs(&expression.split(is_separator).filter(|it| !it.is_empty()).collect::<Vec<_>>()));
                }
                let alias = accessor(&first.text);
                names.extend(["", "versions.", "plugins.", "bundles."].map(|table| format!("{table}{alias}")));
                names.push(first.text.clone());
            } else {
                names = runs(&words(chain));
            }
            self.findings.references.extend(names.into_iter().map(|name| (name, first.span)));
        }
    }
}

/// Tells whether a statement is one of the usual blocks, a loop over a written list, or sets up compile tasks.
fn does_nothing_when_empty(statement: &Statement) -> bool {
    let (head, names): (&[Token], Vec<&str>) = (statement.head(), statement.names().collect());
    let is_list = head.first().is_some_and(|first| first.is_any(&["[", "listOf", "setOf", "arrayOf"]));
    match names[..] {
        [.., last] if head.len() <= 3 && CONTAINERS.contains(&last) => true,
        [.., "forEach" | "each"] => is_list,
        ["for", ..] => true,
        ["compileJava" | "compileTestJava"] => true,
        ["tasks", "compileJava"] | ["tasks", "withType" | "named", ..] => names.iter().any(|it| it.contains("ompile")),
        _ => false,
    }
}

/// For `files("libs/lombok.jar")`.
fn is_its_jar(notation: &[Token]) -> bool {
    matches!(notation, [call, _, file, _] if call.is("files") && is_lombok_jar(Path::new(&file.text)))
}

/// Gradle fails on an input that doesn't exist, and this one has only made it compile again after a change.
fn declares_config_as_input(statement: &Statement) -> bool {
    let names: Vec<&str> = statement.names().collect();
    let is_input = names.windows(2).any(|pair| matches!(pair, ["inputs", "file" | "files"]));
    let files = statement.tokens.iter().take_while(|token| !token.text.starts_with("with"));
    let files: Vec<&Token> = files.filter(|token| token.is_string()).collect();
    is_input && statement.blocks.is_empty() && matches!(files[..], [file] if file.text.ends_with("lombok.config"))
}

/// Each string, and each run of words with dots between them.
fn chains(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let links = |word: &Token, dot: &Token| word.kind == Kind::Word && dot.is(".");
    let chains = tokens.chunk_by(move |last, next| links(last, next) || links(next, last));
    chains.filter(|chain| chain.iter().any(|token| token.kind != Kind::Symbol))
}

fn words(chain: &[Token]) -> Vec<&str> {
    chain.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text.as_str()).collect()
}

/// `a`, `b` and `a.b` for `a.b`.
fn runs(words: &[&str]) -> Vec<String> {
    (1..=MAX_NAME_PARTS).flat_map(|length| words.windows(length)).map(|run| run.join(".")).collect()
}

/// The extensions, tasks and types that Lombok's plugins add.
fn is_the_plugins(name: &str) -> bool {
    ["lombok", "kotlinLombok", "installLombok", "verifyLombok", "LombokExtension", "LombokConfig"].contains(&name)
        || name.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("delombok"))
        || (name.starts_with("generate") && name.ends_with("LombokConfig"))
}

/// Whether all that a statement does is to set up something of the plugin's, which goes with the plugin.
fn configures_the_plugin(statement: &Statement, context: &[&str]) -> bool {
    let mut names = statement.names().skip_while(|name| LOOKUPS.contains(name));
    let is_statement = statement.tokens.len() > 1 || context.last() == Some(&"configurations");
    match names.next() {
        Some("import" | "io") => names.take(5).any(|package| package == "lombok"),
        // `project("lombok")` is the user's own.
        Some(_) if matches!(statement.head(), [word, open, ..] if word.is("project") && open.is("(")) => false,
        Some(name) => is_statement && (is_the_plugins(name) || is_lombok(name)),
        None => false,
    }
}

pub fn find_in_properties(source: &str) -> Findings {
    let mut findings = Findings::default();
    for entry in catalog::properties(source) {
        if !findings.define(&entry.name, &entry.value, entry.span) && needs_lombok(&entry.value) {
            findings.leave(entry.span, &entry.value);
        }
    }
    findings.comments = hash_comments(source);
    findings
}

pub fn find_in_catalog(source: &str) -> Option<Findings> {
    let entries = catalog::catalog(source)?;
    let mut findings = Findings { comments: hash_comments(source), ..Findings::default() };
    let is_lomboks = |name: &str| entries.iter().any(|entry| entry.name == name && is_lombok(&entry.value));
    for entry in &entries {
        note_catalog_entry(source, entry, stands_alone(source, entry), &is_lomboks, &mut findings);
    }
    let is_header = |line: &Span| line.of(source).trim_start_matches(['\u{feff}', ' ', '\t']).starts_with('[');
    let mut headers = lines::within(source, Span::new(0, source.len())).filter(is_header).peekable();
    while let Some(header) = headers.next() {
        let end = source[..headers.peek().map_or(source.len(), |next| next.start)].trim_end().len().max(header.end);
        let start = header.end - header.of(source).trim_start_matches('\u{feff}').len();
        findings.containers.push(Container { span: Span::new(start, end), contents: Span::new(header.end, end) });
    }
    Some(findings)
}

/// `is_lomboks` is asked about the members of a bundle.
fn note_catalog_entry(
    source: &str,
    entry: &Entry,
    can_go: bool,
    is_lomboks: &dyn Fn(&str) -> bool,
    findings: &mut Findings,
) {
    findings.references.extend(entry.references.iter().cloned());
    if entry.name.starts_with("bundles.") && !is_lombok(&entry.value) {
        let members: Vec<_> = entry.references.iter().map(|(name, span)| (*span, is_lomboks(name))).collect();
        findings.cut_from_list(source, &members);
    } else if !(can_go && findings.define(&entry.name, &entry.value, entry.span)) && needs_lombok(&entry.value) {
        findings.leave(entry.span, &entry.value);
    }
}

/// Tells whether a script or a catalog does nothing.
pub fn is_empty(path: &Path, source: &str) -> bool {
    if is_catalog(path) {
        return catalog::catalog(source).is_some_and(|entries| entries.is_empty());
    }
    let is_header = |statement: &Statement| statement.tokens[0].is_any(&["package", "import"]);
    Script::parse(path, source).is_some_and(|script| script.statements.iter().all(is_header))
}

/// An entry that is spread over a table of its own or over dotted keys has no one span.
fn stands_alone(source: &str, entry: &Entry) -> bool {
    let line_start = &source[lines::start(source, entry.span.start)..entry.span.start];
    line_start.trim().is_empty() && entry.span.of(source).contains('=')
}

/// What follows the last quote of a line, from `#` on.
fn hash_comments(source: &str) -> Vec<Span> {
    let comments = lines::within(source, Span::new(0, source.len())).filter_map(|line| {
        let text = line.of(source);
        let code = if text.trim_start().starts_with('#') { 0 } else { text.rfind(['"', '\''])? };
        Some(Span::new(line.start + code + text[code..].find('#')?, line.end))
    });
    comments.collect()
}
