//! Revapi counts Lombok's own annotations as API. One entry in its configuration accepts that they go.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::findings::Finding;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Style};
use crate::migration::Change;
use crate::workspace::Sources;

const ENTRY: &str = r#"
  {
    "extension": "revapi.differences",
    "id": "plain-java",
    "configuration": {
      "ignore": true,
      "justification": "Lombok's annotations have gone with Lombok, and a mark for coverage tools is no API.",
      "differences": [
        {
          "regex": true,
          "code": "java\\.annotation\\.(added|removed)",
          "annotationType": "lombok\\..*|.*\\.Generated"
        }
      ]
    }
  }"#;

/// Gives the file of the module's configuration, if the entry would accept this finding.
pub fn configuration_for(finding: &Finding, sources: &Sources) -> Option<PathBuf> {
    let annotation = finding.message.rsplit_once("annotated with '")?.1.split('\'').next()?;
    if !annotation.starts_with("lombok.") && !annotation.ends_with(".Generated") {
        return None;
    }
    let module = sources.workspace.module_of(finding.path.as_ref()?)?;
    let is_of_revapi = |text: &str| {
        let entries = serde_json::from_str::<Vec<Value>>(text.trim_start_matches('\u{feff}'));
        entries.is_ok_and(|entries| entries.iter().all(|entry| entry["extension"].is_string()))
    };
    let mut files = sources.workspace.settings_named_by(&module, ".json").into_iter();
    Some(files.find(|(path, text)| is_of_revapi(text) && sources.boundary.outside_or_ignored(path).is_none())?.0)
}

pub fn accept_annotations(configuration: &Path, sources: &Sources) -> Result<Change, Diagnostic> {
    let file = sources.read_build_file(configuration)?;
    let entries = file.text.trim_end().trim_end_matches(']').trim_end();
    let entry = if entries.ends_with('[') { format!("{ENTRY}\n") } else { format!(",{ENTRY}") };
    let edit = Edit::insert(entries.len(), entry.replace('\n', Style::line_end_of(&file.text)));
    Change::edit(file, vec![edit])
}
