//! The `[annotations]` table of `unlombok.toml`: a team's own annotations, with their templates compiled.

use std::sync::Arc;

use minijinja::Environment;
use minijinja::syntax::SyntaxConfig;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::toml_entries::Entry;
use crate::diagnostic::{Diagnostic, Problem, suggestion};
use crate::lombok::Lombok;
use crate::{identifiers, java};

/// The key whose templates run on every class.
pub const EVERY_CLASS: &str = "*";
/// MiniJinja counts no steps while it compiles, and takes quadratic time over a long expression.
const MAX_TEMPLATE_BYTES: usize = 16 << 10;
const KEYS: &[&str] = &["alias", "priority", "members", "body", "file", "warn", "error"];

#[derive(Debug, Default)]
pub struct CustomAnnotations {
    pub engine: Environment<'static>,
    pub aliases: Arc<FxHashMap<String, Lombok>>,
    /// These are the qualified names of the annotations that have templates.
    pub templated: FxHashSet<String>,
    pub templates: FxHashMap<String, Templates>,
}

/// One annotation's templates, by their names in the engine.
#[derive(Debug, Default)]
pub struct Templates {
    pub priority: i32,
    pub members: Option<String>,
    pub body: Option<String>,
    pub file: Option<FileTemplates>,
    pub warn: Option<String>,
    pub error: Option<String>,
}

#[derive(Debug)]
pub struct FileTemplates {
    pub name: String,
    pub text: String,
}

impl CustomAnnotations {
    pub fn read(table: &Entry, engine: Environment<'static>) -> Result<CustomAnnotations, Diagnostic> {
        let mut custom = CustomAnnotations { engine, ..CustomAnnotations::default() };
        for annotation in table.entries()? {
            let name = annotation.key;
            let mistake = |cause: &str, remedy: &str| Problem::Config.at(annotation.key_span, cause, remedy);
            if (name != EVERY_CLASS && !identifiers::is_qualified_name(name))
                || name.split('.').next() == Some("lombok")
            {
                return Err(mistake("this can't name an annotation of your own", "write its qualified name, or `*`"));
            }
            let keys = annotation.known(KEYS).map_err(|error| match name.contains(['.', '*']) {
                false if name.starts_with(char::is_lowercase) => {
                    mistake("a name with dots needs quotes", "write it as in [annotations.\"com.acme.Logger\"]")
                }
                _ => error,
            })?;
            match keys.iter().find(|entry| entry.key == "alias") {
                Some(_) if keys.len() > 1 || name == EVERY_CLASS => {
                    return Err(mistake("an alias needs a name, and can have no other key", "remove `alias`"));
                }
                Some(alias) => {
                    Arc::make_mut(&mut custom.aliases).insert(name.to_owned(), alias.one(lombok_annotation)?);
                }
                None => {
                    let templates = custom.read_templates(name, &keys)?;
                    custom.templates.insert(name.to_owned(), templates);
                    custom.templated.extend((name != EVERY_CLASS).then(|| name.to_owned()));
                }
            }
        }
        Ok(custom)
    }

    /// This quick test never misses a file with one of the annotations, or with a class for `*`.
    pub fn may_concern(&self, source: &str) -> bool {
        let simple_names = self.aliases.keys().chain(&self.templated).filter_map(|name| name.rsplit('.').next());
        self.templates.contains_key(EVERY_CLASS) || java::may_mention(source, simple_names)
    }

    fn read_templates(&mut self, annotation: &str, keys: &[Entry]) -> Result<Templates, Diagnostic> {
        let mut templates = Templates::default();
        let table = format!("annotations.\"{annotation}\"");
        for entry in keys {
            match entry.key {
                "priority" => {
                    templates.priority = entry.one(|text| text.parse().map_err(|_| "give a whole number".to_owned()))?
                }
                "body" if annotation == EVERY_CLASS => {
                    let cause = "`*` stands for classes, which have no body to wrap";
                    return Err(Problem::Config.at(entry.key_span, cause, "give `body` to an annotation"));
                }
                "body" => templates.body = Some(self.compile(&table, entry)?),
                "members" => templates.members = Some(self.compile(&table, entry)?),
                "warn" => templates.warn = Some(self.compile(&table, entry)?),
                "error" => templates.error = Some(self.compile(&table, entry)?),
                _ => {
                    let parts = entry.known(&["name", "template"])?;
                    let mut part = |key: &str| match parts.iter().find(|part| part.key == key) {
                        Some(part) => self.compile(&format!("{table}.file"), part),
                        None => Err(entry.wrong("give it both `name` and `template`")),
                    };
                    templates.file = Some(FileTemplates { name: part("name")?, text: part("template")? });
                }
            }
        }
        Ok(templates)
    }

    /// Adds a template that is written out or given as `{ path = "..." }`, and gives its name.
    fn compile(&mut self, table: &str, entry: &Entry) -> Result<String, Diagnostic> {
        // In code, a line that has only a tag leaves no trace. In a report, each line end parts two messages.
        let is_code = !matches!(entry.key, "warn" | "error");
        let syntax = SyntaxConfig::builder().trim_blocks(is_code).lstrip_blocks(is_code).build();
        self.engine.set_syntax(syntax.unwrap_or_default());
        let compiled = if entry.is_table() {
            let path = entry.known(&["path"])?.pop().ok_or_else(|| entry.wrong("give it a `path`"))?.text()?;
            self.engine.get_template(&path).map(|template| template.name().to_owned())
        } else {
            let name = format!("{table}.{}", entry.key);
            self.engine
                .add_template_owned(name.clone(), entry.one(|text| template_source(text.to_owned()))?)
                .map(|()| name)
        };
        compiled.map_err(|error| entry.wrong(format!("correct the template: {error}")))
    }
}

pub fn template_source(text: String) -> Result<String, String> {
    match text.len() <= MAX_TEMPLATE_BYTES {
        true => Ok(text),
        false => Err(format!("a template has a limit of {} KiB: split it with `include`", MAX_TEMPLATE_BYTES >> 10)),
    }
}

fn lombok_annotation(written: &str) -> Result<Lombok, String> {
    Lombok::ALL.iter().copied().find(|known| known.name() == written).ok_or_else(|| {
        suggestion(written, Lombok::ALL.iter().map(|known| known.name()))
            .unwrap_or_else(|| "name one of Lombok's annotations in full, such as `lombok.Getter`".to_owned())
    })
}
