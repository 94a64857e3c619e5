//! `file` writes a new source file beside the class, in its package and with the imports that it needs.

use super::not_java;
use crate::java::fragments::{self, FileFragment};
use crate::model::{Import, Nesting, Unit};
use crate::text::Span;

pub struct FileRequest {
    /// An identifier, without `.java`.
    pub name: String,
    pub fragment: FileFragment,
    /// The annotation that asks for it.
    pub site: Span,
    pub template: String,
}

/// The error continues the template's name.
pub fn read(text: &str, source: &Unit) -> Result<FileFragment, String> {
    let mut fragment = fragments::file(text).map_err(not_java)?;
    let unit = &mut fragment.unit;
    if unit.classes.is_empty() {
        return Err("declares no type".to_owned());
    }
    if !unit.package.is_empty() && unit.package != source.package {
        return Err(format!("names the package `{}`, but its file goes beside the class", unit.package));
    }
    unit.package = source.package.clone();
    unit.style = source.style.clone();
    let inherited: Vec<Import> = imports_of(source).filter(|import| is_needed(import, unit)).collect();
    unit.imports.extend(inherited);
    Ok(fragment)
}

/// What gives the types of the source's fields and methods their meaning: its imports, and its own member types.
fn imports_of(source: &Unit) -> impl Iterator<Item = Import> {
    let members = source
        .class_ids()
        .filter(|&id| source[id].nesting == Nesting::Member && !source.is_local(id) && !source.package.is_empty());
    let members = members.map(|id| {
        let path = source.qualified_name(id);
        Import { path, is_static: false, is_wildcard: false, span: Span::default(), stays: true }
    });
    members.chain(source.imports.iter().map(|import| Import { path: import.path.clone(), stays: true, ..*import }))
}

fn is_needed(import: &Import, unit: &Unit) -> bool {
    let name = import.simple_name();
    let is_taken = unit.classes.iter().any(|class| class.name == name)
        || unit.imports.iter().any(|own| !own.is_wildcard && own.simple_name() == name);
    import.is_wildcard || (unit.words.contains(name) && !is_taken)
}
