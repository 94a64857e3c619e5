//! `--create-missing` writes the classes that `--sneaky-throw` and `--generated-annotation` name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Project;
use super::source_file::{HelperClass, SourceFile};
use crate::base::identifiers::{split_package, words};
use crate::base::text::{Style, lines};
use crate::config::{Options, StaticMethod};
use crate::java;
use crate::java::model::facts::Types;
use crate::workspace::{SourceRoot, SourceSetRef};

/// The files that need one class, each by its place in the list and with its root.
struct Need {
    text: String,
    users: Vec<(usize, SourceRoot)>,
}

impl Project {
    /// Gives each file the missing classes that its result needs. Files that can see one place share a class there.
    pub fn add_helper_classes(&self, files: &mut [&mut SourceFile]) {
        let mut needs: BTreeMap<String, Need> = BTreeMap::new();
        for (position, file) in files.iter().enumerate() {
            for (name, text, root) in self.missing_for(file) {
                needs.entry(name).or_insert(Need { text, users: Vec::new() }).users.push((position, root));
            }
        }
        for (name, Need { text, mut users }) in needs {
            let below_root = PathBuf::from_iter(name.split('.')).with_extension("java");
            while let Some(home) = self.most_seen(&users) {
                let path = self.shown(&home.folder.join(&below_root)).to_owned();
                for (position, _) in users.extract_if(.., |(_, root)| self.sees(&root.set, &home.set)) {
                    files[position].helper_classes.push(HelperClass { path: path.clone(), text: text.clone() });
                }
            }
        }
    }

    fn missing_for(&self, file: &SourceFile) -> Vec<(String, String, SourceRoot)> {
        let path = self.absolute(&file.path);
        let (Some(rewrite), Ok(settings)) = (&file.expansion.rewrite, self.settings(&path.with_file_name(""))) else {
            return Vec::new();
        };
        let (options, viewer) = (&settings.options, java::package_of(file.text()));
        let is_used = |name: &str| words(&rewrite.text).any(|word| word == split_package(name).1);
        let thrower = options.sneaky_throw.as_ref().filter(|method| is_used(&method.class));
        let mark = options.generated_annotation.as_ref().filter(|name| thrower.is_some() || is_used(name));
        let wanted = thrower.map(|method| (method.class.clone(), thrower_class(method, options))).into_iter();
        let mut missing = Vec::new();
        for (name, text) in wanted.chain(mark.map(|name| (name.clone(), annotation_type(name)))) {
            let (package, simple) = split_package(&name);
            let is_declared = self.in_environment(&path, &settings, Types::Unknown, |environment, _| {
                environment.index.has_type(&viewer, package, simple)
            });
            // The JDK or a library has the well-known ones, and a nested class is part of another.
            let is_ours = !["java.", "javax.", "jakarta."].iter().any(|start| name.starts_with(start));
            if !is_declared && is_ours && !simple.contains('.') {
                let text = laid_out_like(&text, file.text());
                missing.push((name, text, self.workspace.source_root_of(&path, &viewer)));
            }
        }
        missing
    }

    fn sees(&self, viewer: &SourceSetRef, seen: &SourceSetRef) -> bool {
        viewer == seen || self.workspace.seen_from(viewer).certain.contains(seen)
    }

    /// Of the roots that most users see, this gives a user's own, or else the nearest.
    fn most_seen(&self, users: &[(usize, SourceRoot)]) -> Option<SourceRoot> {
        let own: BTreeMap<&SourceSetRef, &SourceRoot> = users.iter().rev().map(|(_, root)| (&root.set, root)).collect();
        let mut viewers: BTreeMap<SourceRoot, usize> = BTreeMap::new();
        for &set in own.keys() {
            for seen in self.workspace.seen_from(set).certain.iter().chain([set]) {
                let declared = || {
                    Some(SourceRoot { set: seen.clone(), folder: seen.roots.iter().find(|it| it.is_dir())?.clone() })
                };
                if let Some(root) = own.get(seen).map(|&root| root.clone()).or_else(declared) {
                    *viewers.entry(root).or_default() += 1;
                }
            }
        }
        let rank = |(root, viewers): &(SourceRoot, usize)| {
            (*viewers, own.contains_key(&root.set), self.workspace.seen_from(&root.set).certain.len())
        };
        viewers.into_iter().max_by_key(rank).map(|(root, _)| root)
    }
}

/// The text is indented with tabs, and gets the indent and the line end of the example.
fn laid_out_like(text: &str, example: &str) -> String {
    let is_indented_code =
        |line: &&str| line.starts_with(lines::BLANKS) && line.trim_start().starts_with(char::is_alphabetic);
    let after_brace = example.find('{').map_or("", |brace| &example[brace..]);
    let indent = after_brace.lines().find(is_indented_code).map_or("    ", |line| lines::indent_at(line, 0));
    text.replace('\t', indent).replace('\n', Style::line_end_of(example))
}

fn annotation_type(name: &str) -> String {
    let (package, simple) = split_package(name);
    format!(
        "package {package};

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks generated code, so that coverage tools skip it. */
@Retention(RetentionPolicy.CLASS)
public @interface {simple} {{
}}
"
    )
}

fn thrower_class(StaticMethod { class, name }: &StaticMethod, options: &Options) -> String {
    let (package, simple) = split_package(class);
    let mark = match options.generated_annotation.as_deref() {
        Some(mark) if mark.starts_with("javax.") || mark.starts_with("jakarta.") => format!("@{mark}(\"unlombok\")\n"),
        Some(mark) if split_package(mark).0 == package => format!("@{}\n", split_package(mark).1),
        Some(mark) => format!("@{mark}\n"),
        None => String::new(),
    };
    format!(
        "package {package};

/** Throws checked exceptions without declaring them. */
{mark}public final class {simple} {{
\tprivate {simple}() {{
\t}}

\t/** Throws the exception as it is, and so never returns. */
\t@SuppressWarnings(\"unchecked\")
\tpublic static <T extends Throwable> RuntimeException {name}(Throwable t)
\t\t\tthrows T {{
\t\tthrow (T) t;
\t}}
}}
"
    )
}
