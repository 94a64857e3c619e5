//! A file's new text, with the edits that lead to it.

use super::records::record_edits;
use super::whole_file::lay_out;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Span, Style, lines, splice};
use crate::config::{Format, Wrapping};
use crate::java;

pub struct Rewrite {
    pub text: String,
    /// These are in order.
    pub edits: Vec<Edit>,
    pub new_files: Vec<NewFile>,
}

/// A file that goes into the folder of its source.
#[derive(Clone)]
pub struct NewFile {
    pub name: String,
    pub text: String,
    /// The annotation here asks for it.
    pub site: Span,
}

impl Rewrite {
    /// Gives `None` for no edits.
    pub fn of(source: &str, mut edits: Vec<Edit>) -> Result<Option<Rewrite>, Diagnostic> {
        if edits.is_empty() {
            return Ok(None);
        }
        let text =
            splice(source, &mut edits).map_err(|span| Diagnostic::internal(Some(span), "two changes overlap here"))?;
        Ok(Some(Rewrite { text, edits, new_files: Vec::new() }))
    }

    /// Does what [`Self::of`] does, and parses the result.
    pub fn of_java(source: &str, edits: Vec<Edit>) -> Result<Option<Rewrite>, Diagnostic> {
        let rewrite = Rewrite::of(source, edits)?;
        let Some(Rewrite { text, edits, .. }) = &rewrite else { return Ok(None) };
        // A block that we didn't need to read may have been broken before.
        if let Err(error) = java::check_result(text, edits)
            && java::check_syntax(source).is_ok()
        {
            let line = error.span.map(|span| &text[lines::start(text, span.start)..span.end]);
            return Err(Diagnostic::internal(None, format!("the result is not valid Java: {} {line:?}", error.cause)));
        }
        Ok(rewrite)
    }

    /// Declares the classes of these names as records. What a record has by itself is left out of them already.
    pub fn with_records(self, source: &str, names: &[String], wrapping: Wrapping) -> Result<Rewrite, Diagnostic> {
        if names.is_empty() {
            return Ok(self);
        }
        let edits = record_edits(&self.text, names, wrapping);
        let text =
            Rewrite::of_java(&self.text, edits)?.ok_or_else(|| Diagnostic::internal(None, "a record is lost"))?.text;
        Ok(self.replacing(source, text))
    }

    fn replacing(self, source: &str, text: String) -> Rewrite {
        Rewrite { edits: vec![Edit::replace(Span::new(0, source.len()), text.clone())], text, ..self }
    }

    /// Applies what the format asks for in all of a file. `style` is that of `source`.
    pub fn laid_out(self, source: &str, style: &Style, format: &Format) -> Rewrite {
        let Some(text) = lay_out(&self.text, style, format) else { return self };
        self.replacing(source, text)
    }
}
