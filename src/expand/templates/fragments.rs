//! Reads what a template wrote: members, statements or a file.
//!
//! The text has `\n` for line ends, and no marker but those around type names. An error quotes the line at fault.

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Span, lines};
use crate::config::Settings;
use crate::java::Environment;
use crate::java::model::marked_text::{NAME_END, NAME_START};
use crate::java::model::{Class, ClassKind, Code, MemberKind, ParsedFile};
use crate::java::snippets::{Contents, lay_out};
use crate::java::{self, ParseOptions};

/// The members are read as if a class had just these.
pub struct MemberFragments {
    /// Its first class has them.
    pub file: ParsedFile,
    /// Each has its span in the file, and its code includes its comments.
    pub members: Vec<(MemberKind, Span, Code)>,
}

pub struct FileFragment {
    pub file: ParsedFile,
    /// These are the comments above the package and the imports.
    pub preamble: Code,
    pub types: Code,
}

pub fn members(text: &str, owner: &Class) -> Result<MemberFragments, String> {
    let keyword = if owner.kind == ClassKind::Annotation { "@interface" } else { "class" };
    let header = format!("{keyword} {} {{\n", if owner.name.is_empty() { "Anonymous" } else { &owner.name });
    let whole = enclosed(&header, text, "\n}")?;
    let file = parse(&whole)?;
    let sites = file.classes.iter().next().and_then(|class| class.site.as_ref()).map_or(&[][..], |site| &site.members);
    let mut members = Vec::new();
    let mut start = header.len();
    for (index, &(kind, span)) in sites.iter().enumerate() {
        let end = sites.get(index + 1).map_or(header.len() + text.len(), |(_, next)| {
            let gap = Span::new(span.end, next.start);
            let trailing = Span::new(span.end, lines::end(&whole, span.end)).select(gap.select(&file.comments));
            match trailing.last() {
                Some(comment) if gap.of(&whole).contains('\n') => comment.end,
                _ => span.end,
            }
        });
        members.push((kind, span, laid_out(&whole[start..end], Contents::Members)?));
        start = end;
    }
    Ok(MemberFragments { file, members })
}

pub fn statements(text: &str) -> Result<Code, String> {
    laid_out(text, Contents::Statements)
}

/// Checks statements, and gives the names of the variables that they declare, outside any class.
pub fn declared_variables(text: &str) -> Result<Vec<Span>, String> {
    const HEADER: &str = "class A { A() {\n";
    let whole = unmarked(&enclosed(HEADER, text, "\n} }")?);
    let names = java::fragments::declared_variables(&whole).map_err(|error| explain(&error, &whole))?;
    Ok(names.into_iter().map(|name| Span::new(name.start - HEADER.len(), name.end - HEADER.len())).collect())
}

/// Gives a cause that continues the template's name.
pub fn not_java(cause: String) -> String {
    format!("writes what is not Java ({cause})")
}

pub fn file(text: &str) -> Result<FileFragment, String> {
    let file = parse(text)?;
    let start = java::fragments::header_end(&unmarked(text)).map_err(|error| explain(&error, text))?;
    let comments: Vec<&str> = Span::new(0, start).select(&file.comments).iter().map(|span| span.of(text)).collect();
    let preamble = laid_out(&comments.join("\n"), Contents::Members)?;
    Ok(FileFragment { preamble, types: laid_out(&text[start..], Contents::Members)?, file })
}

/// Puts text inside a declaration, which it can't close, since its brackets have to pair up by themselves.
fn enclosed(before: &str, text: &str, after: &str) -> Result<String, String> {
    java::fragments::check_closed(text).map_err(|error| explain(&error, text))?;
    Ok([before, text, after].concat())
}

/// Every offset stays as it was.
fn unmarked(text: &str) -> String {
    text.replace([NAME_START, NAME_END], " ")
}

fn parse(text: &str) -> Result<ParsedFile, String> {
    let (blanked, settings) = (unmarked(text), Settings::default());
    let options = ParseOptions::new(Environment::alone(&settings));
    let parsed = java::fragments::check(&blanked).and_then(|()| java::parse_all(&blanked, options));
    parsed.map_err(|error| explain(&error, text))
}

fn laid_out(text: &str, contents: Contents) -> Result<Code, String> {
    lay_out(text, contents).map_err(|error| explain(&error, text))
}

fn explain(error: &Diagnostic, text: &str) -> String {
    match error.span {
        Some(span) => {
            format!("{}: {}", error.cause, lines::excerpt(text, span.start).replace([NAME_START, NAME_END], ""))
        }
        None => error.cause.clone(),
    }
}
