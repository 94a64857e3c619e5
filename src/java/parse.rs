//! Puts the parts of a file together.

use std::borrow::Cow;

use super::annotations::Annotations;
use super::names::Names;
use super::options::ParseOptions;
use super::tokens::Tokens;
use super::{declarations, imports, lexer, links, references, style, suppressions};
use crate::base::diagnostic::Diagnostic;
use crate::config::Settings;
use crate::java::Environment;
use crate::java::model::ParsedFile;
use crate::lombok::Lombok;

/// The parser looks into the blocks that hold one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Lombok,
    /// Something of Lombok's, or the declaration of a class.
    NamedClasses,
}

/// Gives `None` for a file that holds nothing to expand.
pub fn parse(source: &str, options: ParseOptions) -> Result<Option<ParsedFile>, Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let custom_words: Vec<&str> = options.custom_names().filter_map(|name| name.rsplit('.').next()).collect();
    let matters = |index: usize| {
        let text = tokens.text(index);
        text == "lombok"
            || custom_words.contains(&text)
            || (options.reads_suppressions && suppressions::is_of_lombok(text))
    };
    if !options.reads_every_class && !(0..tokens.len()).any(matters) {
        return Ok(None);
    }
    read(tokens, options, Extent::Lombok).map(Some)
}

/// Reads every class and every block, whatever they hold.
pub fn parse_all(source: &str, options: ParseOptions) -> Result<ParsedFile, Diagnostic> {
    read(lexer::tokenize(source)?, ParseOptions { reads_every_class: true, ..options }, Extent::Lombok)
}

/// Reads what other files can see of a file, and its local classes. Spans count a byte order mark.
pub fn parse_declarations(source: &str, settings: &Settings) -> Option<ParsedFile> {
    let options = ParseOptions { reads_every_class: false, ..ParseOptions::new(Environment::alone(settings)) };
    read(lexer::tokenize(&with_blank_mark(source)).ok()?, options, Extent::NamedClasses).ok()
}

fn with_blank_mark(source: &str) -> Cow<'_, str> {
    source.strip_prefix('\u{feff}').map_or(source.into(), |rest| ["   ", rest].concat().into())
}

/// Does the same for a file of any project, to learn what is written in it. Spans count a byte order mark.
pub fn parse_alone(source: &str) -> Option<ParsedFile> {
    parse_all(&with_blank_mark(source), ParseOptions::new(Environment::alone(&Settings::default()))).ok()
}

fn read(tokens: Tokens, options: ParseOptions, extent: Extent) -> Result<ParsedFile, Diagnostic> {
    let header = imports::read(&tokens)?;
    let names = Names::new(&tokens, &header, options);
    let annotations = Annotations::read(&tokens, &names, header.end)?;
    let mut marks = annotations.marks(&tokens);
    for index in
        (header.end..tokens.len()).filter(|&index| tokens.is_word(index) && names.inferred_type(index).is_some())
    {
        marks.set(index);
    }
    if annotations.of_lombok().any(|annotation| annotation.is(Lombok::ExtensionMethod)) {
        (header.end..tokens.len()).filter(|&index| tokens.is(index, b'.')).for_each(|index| marks.set(index));
    }
    if options.reads_every_class {
        marks.set_all_braces(&tokens);
    }
    if extent == Extent::NamedClasses {
        (header.end..tokens.len()).filter(|&index| tokens.declares_type(index)).for_each(|index| marks.set(index));
    }
    let found = match header.module {
        Some(_) => declarations::Found::default(),
        None => declarations::read(&tokens, &names, &annotations, &marks.counted(), header.end)?,
    };
    let (references, identifiers) = references::read(&tokens, &names, &annotations, &found, header.end);
    let dead_links = links::to_lombok(&tokens, &names);
    let mut imports = header.imports;
    for import in imports.iter_mut().filter(|import| options.custom(&import.path).is_some()) {
        import.is_removable = !import.is_wildcard && !identifiers.contains(import.simple_name());
    }
    Ok(ParsedFile {
        source: tokens.source.to_owned(),
        style: style::detect(&tokens, &found),
        first_token: tokens.span(0).start,
        annotations: annotations.of_lombok().cloned().collect(),
        stray_annotations: annotations.unclaimed(),
        module_directives: header.module.map(|body| imports::lombok_directives(&tokens, body)).unwrap_or_default(),
        classes: found.classes,
        locals: found.locals,
        member_calls: found.member_calls,
        declared_names: references::declared_names(&tokens, &annotations),
        references,
        dead_links,
        suppressions: suppressions::of_lombok(&tokens, &annotations),
        identifiers,
        package: header.package,
        package_span: header.package_span,
        imports,
        comments: Tokens::into_comments(tokens),
    })
}
