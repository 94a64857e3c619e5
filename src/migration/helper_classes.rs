//! `--create-missing` writes the classes that `--sneaky-throw` and `--generated-annotation` name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::named_classes;
use super::plan::{Observer, Plan, StoredChange};
use super::source_file::SourceFile;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers::split_package;
use crate::base::text::{Span, Style, lines};
use crate::config::{Options, StaticMethod};
use crate::java;
use crate::workspace::{SourceRoot, SourceSetRef, Sources, Workspace};

/// A class that a rewritten file needs, and that neither a source nor the class path has.
pub struct MissingClass {
    name: String,
    text: String,
    /// The root of that file.
    root: SourceRoot,
    is_in_own_package: bool,
}

/// The missing classes of a run, by name.
#[derive(Default)]
pub struct MissingClasses(BTreeMap<String, Need>);

/// The files that need one class, each by its position in the plan and with its root.
struct Need {
    text: String,
    users: Vec<(usize, SourceRoot)>,
    has_users_in_other_packages: bool,
}

impl MissingClasses {
    pub fn add(&mut self, position: usize, classes: Vec<MissingClass>) {
        for MissingClass { name, text, root, is_in_own_package } in classes {
            let need =
                self.0.entry(name).or_insert(Need { text, users: Vec::new(), has_users_in_other_packages: false });
            need.users.push((position, root));
            need.has_users_in_other_packages |= !is_in_own_package;
        }
    }

    /// Gives each source the classes that it needs. Sources that can see one place share a class there.
    /// With `may_hide`, a class that only its own package needs is not public.
    pub fn add_to(
        self,
        plan: &mut Plan,
        sources: &Sources,
        may_hide: bool,
        observer: &mut dyn Observer,
    ) -> Result<(), Diagnostic> {
        let Sources { workspace, boundary, current_dir, .. } = sources;
        for (name, Need { mut text, mut users, has_users_in_other_packages }) in self.0 {
            if may_hide && !has_users_in_other_packages {
                let start = text.rfind("package ").unwrap_or(0);
                text.replace_range(start.., &text[start..].replace("public ", ""));
            }
            let below_root = PathBuf::from_iter(name.split('.')).with_extension("java");
            let may_hold_it = |root: &SourceRoot| boundary.outside(&root.folder.join(&below_root)).is_none();
            users.retain(|(position, _)| plan.sources[*position].is_rewritten);
            while let Some(home) = most_seen(workspace, &users, may_hold_it) {
                let path = current_dir.shown(&home.folder.join(&below_root)).to_owned();
                let served = Vec::from_iter(users.extract_if(.., |(_, root)| sees(workspace, &root.set, &home.set)));
                let Some(first) = plan.content_of(&plan.sources[served[0].0])? else { continue };
                let class = StoredChange::create(&plan.spool, path, &text, first.file())?;
                served.iter().for_each(|(position, _)| plan.sources[*position].helper_classes.push(class.clone()));
            }
            for (position, _) in users {
                let cause = format!("this needs the class {name}, and a link leads out of each place for it");
                let reason = Problem::Outside.in_file(cause, "write that class yourself, or name another package");
                plan.withdraw(position, reason, observer)?;
            }
        }
        Ok(())
    }
}

pub fn missing_for(file: &SourceFile, sources: &Sources) -> Vec<MissingClass> {
    let (Some(rewrite), Ok(settings)) = (&file.expansion.rewrite, sources.settings_of(&file.path)) else {
        return Vec::new();
    };
    let path = sources.current_dir.absolute(&file.path);
    let (options, viewer) = (&settings.options, java::package_of(file.text()));
    let is_used = |name: &str| named_classes::is_used(name, &rewrite.text);
    let thrower = options.sneaky_throw.as_ref().filter(|method| is_used(&method.class));
    let mark = options.generated_annotation.as_ref().filter(|name| thrower.is_some() || is_used(name));
    let wanted = thrower.map(|method| (method.class.clone(), thrower_class(method, options))).into_iter();
    let mut missing = Vec::new();
    for (name, text) in wanted.chain(mark.map(|name| (name.clone(), annotation_type(name)))) {
        if named_classes::can_be_created(&name) && named_classes::exists(&name, file, &settings, sources) != Some(true)
        {
            let text = licence_header(file.text()).to_owned() + &laid_out_like(&text, file.text());
            let (root, is_in_own_package) =
                (sources.workspace.source_root_of(&path, &viewer), split_package(&name).0 == viewer);
            missing.push(MissingClass { name, text, root, is_in_own_package });
        }
    }
    missing
}

fn sees(workspace: &Workspace, viewer: &SourceSetRef, seen: &SourceSetRef) -> bool {
    viewer == seen || workspace.seen_from(viewer).certain.contains(seen)
}

/// Of the roots that most users see, this gives a user's own, or else the nearest.
fn most_seen(
    workspace: &Workspace,
    users: &[(usize, SourceRoot)],
    is_allowed: impl Fn(&SourceRoot) -> bool,
) -> Option<SourceRoot> {
    let own: BTreeMap<&SourceSetRef, &SourceRoot> = users.iter().rev().map(|(_, root)| (&root.set, root)).collect();
    let mut viewers: BTreeMap<SourceSetRef, usize> = BTreeMap::new();
    for &set in own.keys() {
        for seen in workspace.seen_from(set).certain.iter().chain([set]) {
            *viewers.entry(seen.clone()).or_default() += 1;
        }
    }
    let root_of = |set: SourceSetRef| match own.get(&set) {
        Some(&root) => Some(root.clone()),
        None => Some(SourceRoot { folder: set.roots.iter().find(|it| it.is_dir())?.clone(), set }),
    };
    let roots = viewers.into_iter().filter_map(|(set, viewers)| Some((root_of(set).filter(&is_allowed)?, viewers)));
    let rank = |(root, viewers): &(SourceRoot, usize)| {
        (*viewers, own.contains_key(&root.set), workspace.seen_from(&root.set).certain.len())
    };
    roots.max_by_key(rank).map(|(root, _)| root)
}

/// Gives the comments at the top of a source if they are its licence, which a gate may ask of every file.
pub fn licence_header(source: &str) -> &str {
    let source = source.trim_start_matches('\u{feff}');
    let is_comment = |span: &&Span| span.of(source).starts_with('/');
    let lexemes = java::lexemes(source).unwrap_or_default();
    let first_token = lexemes.iter().find(|span| !is_comment(span)).filter(|span| span.of(source) == "package");
    let header = &source[..first_token.map_or(0, |span| span.start)];
    let words = header.to_lowercase();
    if ["copyright", "licen", "(c)"].iter().any(|word| words.contains(word)) { header } else { "" }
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

\t/**
\t * Throws the exception as it is, and so never returns.
\t *
\t * @param <T> the type that the compiler takes the exception for
\t * @param t the exception
\t * @return nothing, though the caller writes {{@code throw}} before the call
\t * @throws T always
\t */
\t@SuppressWarnings(\"unchecked\")
\tpublic static <T extends Throwable> RuntimeException {name}(Throwable t)
\t\t\tthrows T {{
\t\tthrow (T) t;
\t}}
}}
"
    )
}
