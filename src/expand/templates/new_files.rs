//! The files that templates ask for. Each goes through the rounds itself, and may ask for more.

use super::file::FileRequest;
use super::site::failure;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Span, lines};
use crate::java::Environment;
use crate::render::{self, NewFile};

const MAX_FILES: usize = 1000;

/// Each file has the text that its template wrote, and is paired with the name of that template.
#[derive(Default)]
pub struct NewFiles {
    files: Vec<(NewFile, String)>,
    /// The expansion of this many has begun.
    started: usize,
    /// While a new file is expanded, this is the site in the source that led to it.
    site: Option<Span>,
}

impl NewFiles {
    /// Takes one round's requests. `in_source` leads from that round's text to the file as it is written.
    pub fn add(
        &mut self,
        requests: Vec<FileRequest>,
        environment: Environment,
        in_source: impl Fn(Span) -> Span,
    ) -> Result<(), Diagnostic> {
        let earlier = self.started..self.files.len();
        for FileRequest { name, fragment, site, template } in requests {
            let text = render::new_file(&fragment.file, &fragment.preamble, &fragment.types, environment);
            let file =
                NewFile { name: format!("{name}.java"), text, site: self.site.unwrap_or_else(|| in_source(site)) };
            match self.files.iter().position(|(known, _)| known.name == file.name) {
                None if self.files.len() == MAX_FILES => {
                    return Err(failure(site, &template, &format!("goes past the limit of {MAX_FILES} new files")));
                }
                None => self.files.push((file, template)),
                Some(index) if self.files[index].0.text == file.text => {}
                // The templates for every class run again when the class has changed.
                Some(index) if earlier.contains(&index) && self.files[index].1 == template => {
                    self.files[index].0 = file
                }
                Some(_) => return Err(failure(site, &template, &format!("writes a second, different {}", file.name))),
            }
        }
        Ok(())
    }

    /// Gives the next file to expand, with its template. What that asks for counts as asked for at its site.
    pub fn start_next(&mut self) -> Option<(NewFile, String)> {
        let (file, template) = self.files.get(self.started).cloned()?;
        (self.started, self.site) = (self.started + 1, Some(file.site));
        Some((file, template))
    }
}

/// A diagnostic about a new file points at the annotation that asked for it.
pub fn at_site(diagnostic: Diagnostic, file: &NewFile, template: &str) -> Diagnostic {
    let line = diagnostic.span.map(|span| format!(": {}", lines::excerpt(&file.text, span.start))).unwrap_or_default();
    let name = lines::excerpt(&file.name, 0);
    let cause = format!("{} (the template `{template}` wrote {name}{line})", diagnostic.cause);
    diagnostic.problem.at(file.site, cause, diagnostic.remedy)
}
