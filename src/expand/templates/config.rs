//! Reads the `[annotations]` table of `unlombok.toml`, and compiles the templates of a team's custom annotations.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::engine::Engines;
use super::sources::{Reader, Sources, named_files, within_limit};
use crate::base::diagnostic::{Diagnostic, Problem, suggestion};
use crate::base::identifiers;
use crate::config::toml_entries::Entry;
use crate::java;
use crate::lombok::Lombok;

/// The templates under this key run on every class.
pub const EVERY_CLASS: &str = "*";
const KEYS: &[&str] = &["alias", "priority", "members", "body", "file", "warn", "error"];

#[derive(Debug, Default)]
pub struct CustomAnnotations {
    pub engines: Engines,
    pub sources: Arc<Sources>,
    pub aliases: Arc<FxHashMap<String, Lombok>>,
    /// These are the qualified names of the annotations that have templates.
    pub templated: FxHashSet<String>,
    pub templates: FxHashMap<String, Templates>,
}

/// These are the names that one annotation's templates have in their engine.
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
    pub fn read(table: &Entry, read: Reader) -> Result<CustomAnnotations, Diagnostic> {
        let sources = Arc::default();
        let mut custom = CustomAnnotations { engines: Engines::new(&sources), sources, ..CustomAnnotations::default() };
        for annotation in table.entries()? {
            let name = annotation.key;
            let mistake = |cause: &str, remedy: &str| Problem::Config.at(annotation.key_span, cause, remedy);
            if (name != EVERY_CLASS && !identifiers::is_qualified_name(name))
                || name.split('.').next() == Some("lombok")
            {
                return Err(mistake("this can't name an annotation of your own", "write its qualified name, or `*`"));
            }
            // TOML takes the parts of a name without quotes for tables inside each other.
            let looks_like_package = !name.contains('.') && name.starts_with(char::is_lowercase);
            let keys = match annotation.known(KEYS) {
                Err(_) if looks_like_package => {
                    return Err(mistake(
                        "a name with dots needs quotes",
                        "write it as in [annotations.\"com.acme.Logger\"]",
                    ));
                }
                keys => keys?,
            };
            match keys.iter().find(|entry| entry.key == "alias") {
                Some(_) if keys.len() > 1 || name == EVERY_CLASS => {
                    return Err(mistake("an alias needs a name, and can have no other key", "remove `alias`"));
                }
                Some(alias) => {
                    Arc::make_mut(&mut custom.aliases).insert(name.to_owned(), alias.one(lombok_annotation)?);
                }
                None => {
                    let templates = custom.read_templates(name, &keys, read)?;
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

    fn read_templates(&mut self, annotation: &str, keys: &[Entry], read: Reader) -> Result<Templates, Diagnostic> {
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
                "body" => templates.body = Some(self.compile(&table, entry, read)?),
                "members" => templates.members = Some(self.compile(&table, entry, read)?),
                "warn" => templates.warn = Some(self.compile(&table, entry, read)?),
                "error" => templates.error = Some(self.compile(&table, entry, read)?),
                _ => {
                    let parts = entry.known(&["name", "template"])?;
                    let mut part = |key: &str| match parts.iter().find(|part| part.key == key) {
                        Some(part) => self.compile(&format!("{table}.file"), part, read),
                        None => Err(entry.wrong("give it both `name` and `template`")),
                    };
                    templates.file = Some(FileTemplates { name: part("name")?, text: part("template")? });
                }
            }
        }
        Ok(templates)
    }

    /// Adds a template that is written out or given as `{ path = "..." }`, and gives its name.
    fn compile(&mut self, table: &str, entry: &Entry, read: Reader) -> Result<String, Diagnostic> {
        let is_report = matches!(entry.key, "warn" | "error");
        let engine = if is_report { &mut self.engines.reports } else { &mut self.engines.code };
        let compiled = if entry.is_table() {
            let path = entry.known(&["path"])?.pop().ok_or_else(|| entry.wrong("give it a `path`"))?.text()?;
            self.sources.request([path.as_str()]);
            self.sources.read_requested(read);
            engine.get_template(&path).map(|template| template.name().to_owned())
        } else {
            let (name, text) = (format!("{table}.{}", entry.key), entry.one(|text| within_limit(text.to_owned()))?);
            self.sources.request(named_files(&text));
            self.sources.read_requested(read);
            engine.add_template_owned(name.clone(), text).map(|()| name)
        };
        compiled.map_err(|error| entry.wrong(format!("correct the template: {error}")))
    }
}

fn lombok_annotation(written: &str) -> Result<Lombok, String> {
    Lombok::ALL.iter().copied().find(|known| known.name() == written).ok_or_else(|| {
        suggestion(written, Lombok::ALL.iter().map(|known| known.name()))
            .unwrap_or_else(|| "name one of Lombok's annotations in full, such as `lombok.Getter`".to_owned())
    })
}
