//! Reads a source file into the model. The only user of tree-sitter.
//!
//! The text is split into [`tokens`]; [`imports`] and [`annotations`] are read from those. The
//! parser sees only a [`skeleton`] of the rest, and [`declarations`] turns its tree into classes.

mod annotations;
mod declarations;
mod escapes;
mod fingerprint;
pub mod fragments;
mod imports;
mod javadoc;
mod layout;
mod lexer;
mod links;
mod members;
mod names;
mod references;
mod skeleton;
mod statements;
mod style;
mod tokens;
mod tree;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::model::Unit;
use crate::text::Span;
use annotations::Annotations;
use names::Names;
use tokens::Tokens;

pub use escapes::string_value;
pub use fingerprint::{Fingerprint, fingerprint};
pub use references::is_wildcard_member;
pub use tree::check_syntax;
#[cfg(fuzzing)]
pub use tree::fits_grammar;

/// What the parser has to know about a file's surroundings.
pub struct Environment<'a> {
    /// Gives the current name of one of Lombok's annotations, for any of its qualified names.
    pub lombok_annotation: &'a dyn Fn(&str) -> Option<&'static str>,
    /// The team's own annotations that count like Lombok's, each with the name that it acts under.
    pub own_annotations: Option<&'a FxHashMap<String, String>>,
    /// The other types of the file's package.
    pub siblings: &'a FxHashSet<String>,
    /// Whether `var` means Java's own.
    pub var_is_keyword: bool,
    /// Whether classes matter even where nothing of Lombok's is written.
    pub reads_every_class: bool,
}

/// A quick test that never misses a file with one of these words in its code.
pub fn may_mention<'a>(source: &str, words: impl IntoIterator<Item = &'a str>) -> bool {
    let text = escapes::translate(source).0;
    words.into_iter().any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

/// The declared package. It is empty for the unnamed package, and for a file that is too broken to tell.
pub fn package_of(source: &str) -> String {
    contents(source).package
}

/// Where the indent of a line is part of a value.
pub fn text_blocks(source: &str) -> Vec<Span> {
    let Ok(tokens) = lexer::tokenize(source) else { return Vec::new() };
    (0..tokens.len())
        .filter(|&index| tokens.text(index).starts_with("\"\"\""))
        .map(|index| tokens.span(index))
        .collect()
}

/// What a file offers to others.
#[derive(Default)]
pub struct Contents {
    pub package: String,
    /// The top-level ones.
    pub types: Vec<String>,
}

pub fn contents(source: &str) -> Contents {
    let Ok(tokens) = lexer::tokenize(source.trim_start_matches('\u{feff}')) else { return Contents::default() };
    let header = imports::read(&tokens).unwrap_or_default();
    let keywords = tokens.top_level(header.end..tokens.len()).filter(|&index| tokens.declares_type(index));
    let types = keywords.filter(|&index| tokens.is_word(index + 1)).map(|index| tokens.name(index + 1)).collect();
    Contents { package: header.package, types }
}

/// Gives `None` for a file that holds nothing to expand.
pub fn parse(source: &str, environment: &Environment) -> Result<Option<Unit>, Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let own_names = environment.own_annotations.into_iter().flatten().filter_map(|(name, _)| name.rsplit('.').next());
    let own_words: Vec<&str> = own_names.collect();
    let matters = |index: usize| tokens.text(index) == "lombok" || own_words.contains(&tokens.text(index));
    match environment.reads_every_class || (0..tokens.len()).any(matters) {
        true => read(tokens, environment).map(Some),
        false => Ok(None),
    }
}

/// Reads every class and every block, whatever they hold.
pub fn parse_all(source: &str, environment: &Environment) -> Result<Unit, Diagnostic> {
    read(lexer::tokenize(source)?, &Environment { reads_every_class: true, ..*environment })
}

fn read(tokens: Tokens, environment: &Environment) -> Result<Unit, Diagnostic> {
    let header = imports::read(&tokens)?;
    let names = Names::new(&tokens, &header, environment);
    let annotations = Annotations::read(&tokens, &names, header.end)?;
    let mut marks = annotations.marks(&tokens);
    for index in (header.end..tokens.len()).filter(|&index| names.inferred_type(index).is_some()) {
        marks.set(index);
    }
    if annotations.of_lombok().any(|annotation| annotation.is("lombok.experimental.ExtensionMethod")) {
        (header.end..tokens.len()).filter(|&index| tokens.is(index, b'.')).for_each(|index| marks.set(index));
    }
    if environment.reads_every_class {
        marks.set_all_braces(&tokens);
    }
    let found = match header.module {
        Some(_) => declarations::Found::default(),
        None => declarations::read(&tokens, &names, &annotations, &marks.counted(), header.end)?,
    };
    let (references, words) = references::read(&tokens, &names, &annotations, &found, header.end);
    let dead_links = links::to_lombok(&tokens, &names);
    let own = environment.own_annotations;
    let mut imports = header.imports;
    for import in imports.iter_mut().filter(|import| own.is_some_and(|own| own.contains_key(&import.path))) {
        import.stays = import.is_wildcard || words.contains(import.simple_name());
    }
    Ok(Unit {
        style: style::detect(&tokens, &found),
        first_token: tokens.span(0).start,
        lombok_annotations: annotations.of_lombok().cloned().collect(),
        stray_annotations: annotations.unclaimed(),
        module_directives: header.module.map(|body| imports::lombok_directives(&tokens, body)).unwrap_or_default(),
        classes: found.classes,
        locals: found.locals,
        member_calls: found.member_calls,
        replacements: Vec::new(),
        makers: Vec::new(),
        expands_field_defaults: true,
        references,
        dead_links,
        words,
        package: header.package,
        package_span: header.package_span,
        imports,
        comments: Tokens::into_comments(tokens),
    })
}
