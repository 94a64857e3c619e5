//! Puts the parts of a file together.

use super::annotations::Annotations;
use super::names::Names;
use super::options::ParseOptions;
use super::tokens::Tokens;
use super::{declarations, imports, lexer, links, references, style};
use crate::base::diagnostic::Diagnostic;
use crate::config::Settings;
use crate::java::Environment;
use crate::java::model::ParsedFile;
use crate::lombok::Lombok;

/// Gives `None` for a file that holds nothing to expand.
pub fn parse(source: &str, options: ParseOptions) -> Result<Option<ParsedFile>, Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let custom_words: Vec<&str> = options.custom_names().filter_map(|name| name.rsplit('.').next()).collect();
    let matters = |index: usize| tokens.text(index) == "lombok" || custom_words.contains(&tokens.text(index));
    if !options.reads_every_class && !(0..tokens.len()).any(matters) {
        return Ok(None);
    }
    read(tokens, options).map(Some)
}

/// Reads every class and every block, whatever they hold.
pub fn parse_all(source: &str, options: ParseOptions) -> Result<ParsedFile, Diagnostic> {
    read(lexer::tokenize(source)?, ParseOptions { reads_every_class: true, ..options })
}

/// Does the same for a file of any project, to learn what is written in it. Spans count a byte order mark.
pub fn parse_alone(source: &str) -> Option<ParsedFile> {
    let blanked = source.strip_prefix('\u{feff}').map(|rest| ["   ", rest].concat());
    parse_all(blanked.as_deref().unwrap_or(source), ParseOptions::new(Environment::alone(&Settings::default()))).ok()
}

fn read(tokens: Tokens, options: ParseOptions) -> Result<ParsedFile, Diagnostic> {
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
        identifiers,
        package: header.package,
        package_span: header.package_span,
        imports,
        comments: Tokens::into_comments(tokens),
    })
}
