//! Prints a whole file that a template wrote.

use std::collections::BTreeSet;

use super::Renderer;
use crate::config::Settings;
use crate::model::{Import, Unit};

/// `unit` gives the package, the imports and the style. `preamble` and `types` are code.
pub fn new_file(unit: &Unit, preamble: &str, types: &str, settings: &Settings) -> String {
    let mut renderer = Renderer::new("", unit, settings);
    let mut printer = renderer.printer("");
    printer.statements(types);
    let types = printer.text;

    let written =
        |import: &Import| (import.is_static, import.path.clone() + if import.is_wildcard { ".*" } else { "" });
    let added = std::mem::take(&mut renderer.type_names.new_imports).into_iter().map(|path| (false, path));
    let imports: BTreeSet<(bool, String)> = unit.imports.iter().map(written).chain(added).collect();
    let group = |is_static: bool, keywords: &str| {
        let paths = imports.iter().filter(|import| import.0 == is_static);
        paths.map(|(_, path)| format!("{keywords} {path};\n")).collect::<String>()
    };
    let package = if unit.package.is_empty() { String::new() } else { format!("package {};", unit.package) };
    let mut printer = renderer.printer("");
    for part in [preamble, &package, &group(true, "import static"), &group(false, "import")] {
        if !part.is_empty() {
            printer.statements(part);
            printer.blank_line();
        }
    }
    [&printer.text, &types, unit.style.line_end].concat().split_off(unit.style.line_end.len())
}
