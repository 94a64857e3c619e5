//! Prints a whole file that a template wrote.

use std::collections::BTreeSet;

use super::renderer::Renderer;
use crate::java::Environment;
use crate::java::model::{Changes, Code, Import, Kept, ParsedFile};

/// `file` gives the package, the imports and the style.
pub fn new_file(file: &ParsedFile, preamble: &Code, types: &Code, environment: Environment) -> String {
    let changes = Changes::new(file, Kept::default());
    let mut renderer = Renderer::new(&changes, environment);
    let mut printer = renderer.printer("");
    printer.statements(types);
    let types = printer.text;

    let written =
        |import: &Import| (import.is_static, import.path.clone() + if import.is_wildcard { ".*" } else { "" });
    let added = std::mem::take(&mut renderer.type_names.new_imports).into_iter().map(|path| (false, path));
    let imports: BTreeSet<(bool, String)> = file.imports.iter().map(written).chain(added).collect();
    let group = |is_static: bool, keywords: &str| {
        let paths = imports.iter().filter(|import| import.0 == is_static);
        paths.map(|(_, path)| format!("{keywords} {path};\n")).collect::<Code>()
    };
    let package = if file.package.is_empty() { Code::new() } else { format!("package {};", file.package).into() };
    let mut printer = renderer.printer("");
    for part in [preamble, &package, &group(true, "import static"), &group(false, "import")] {
        if !part.is_empty() {
            printer.statements(part);
            printer.blank_line();
        }
    }
    [&printer.text, &types, file.style.line_end].concat().split_off(file.style.line_end.len())
}
