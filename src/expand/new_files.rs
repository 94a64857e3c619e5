//! The files that templates ask for. Each goes through the rounds itself, and may ask for more.

use super::NewFile;
use super::rounds::Rounds;
use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::handlers::own::{Budget, FileRequest, Selected, failure};
use crate::render;
use crate::text::{Span, lines};

const MAX_FILES: usize = 1000;

/// As their templates wrote them.
#[derive(Default)]
pub struct NewFiles {
    files: Vec<(NewFile, String)>,
    /// How many of them are expanded or being so.
    started: usize,
    /// While a new file is expanded, the site in the source that led to it.
    site: Option<Span>,
}

impl NewFiles {
    /// Takes one round's requests. `in_source` leads from that round's text to the file as it is written.
    pub fn add(
        &mut self,
        requests: Vec<FileRequest>,
        settings: &Settings,
        in_source: impl Fn(Span) -> Span,
    ) -> Result<(), Diagnostic> {
        let earlier = self.started..self.files.len();
        for FileRequest { name, fragment, site, template } in requests {
            let text = render::new_file(&fragment.unit, &fragment.preamble, &fragment.types, settings);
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

    pub fn expand(
        mut self,
        selected: Selected,
        budget: &mut Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<NewFile> {
        let mut expanded = Vec::new();
        while let Some((file, template)) = self.files.get(self.started).cloned() {
            (self.started, self.site) = (self.started + 1, Some(file.site));
            let Rounds { text, expansion, .. } = Rounds::run(&file.text, selected, budget, &mut self);
            let has_failed = expansion.has_failed();
            diagnostics.extend(expansion.diagnostics.into_iter().map(|found| moved(found, &file, &template)));
            if has_failed {
                break;
            }
            expanded.push(NewFile { text, ..file });
        }
        expanded
    }
}

/// A diagnostic about a new file points at the annotation that asked for it.
fn moved(diagnostic: Diagnostic, file: &NewFile, template: &str) -> Diagnostic {
    let line = diagnostic.span.map(|span| format!(": {}", lines::excerpt(&file.text, span.start))).unwrap_or_default();
    let name = lines::excerpt(&file.name, 0);
    let cause = format!("{} (the template `{template}` wrote {name}{line})", diagnostic.cause);
    diagnostic.problem.at(file.site, cause, diagnostic.remedy)
}
