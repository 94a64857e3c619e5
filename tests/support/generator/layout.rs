//! Gives generated declarations a package, imports and a style.

use std::collections::{BTreeMap, BTreeSet};

use super::dice::Dice;

pub fn file(dice: &mut Dice, package: &str, more_imports: &BTreeSet<String>, declarations: &str) -> String {
    let (imports, declarations) = shorten_names(dice, declarations);
    let imports: String = imports.union(more_imports).map(|name| format!("import {name};\n")).collect();
    let head = if package.is_empty() { String::new() } else { format!("package {package};\n\n") };
    let text = format!("{head}import java.util.*;\n{imports}\n{}", indent(dice, &declarations));
    if dice.chance(10) { text.trim_end().to_owned() } else { text }
}

/// Leaves each of Lombok's qualified names as it is, or imports it singly or by wildcard.
fn shorten_names(dice: &mut Dice, text: &str) -> (BTreeSet<String>, String) {
    let mut choices = BTreeMap::new();
    let mut pieces = text.split("lombok.");
    let mut result = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let name = piece.split(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap();
        let start = name.find(char::is_uppercase).unwrap_or(0);
        let (package, class) = (&name[..start], name[start..].split('.').next().unwrap());
        let import = choices.entry(class).or_insert_with(|| {
            dice.pick(&[None, Some("*"), Some(class), Some(class), Some(class)])
                .map(|last| format!("lombok.{package}{last}"))
        });
        // `lombok.*` has a SuperBuilder too.
        if class == "SuperBuilder" && import.is_some() {
            *import = Some(format!("lombok.{package}{class}"));
        }
        result += &if import.is_some() { piece[start..].to_owned() } else { format!("lombok.{piece}") };
    }
    (choices.into_values().flatten().collect(), result)
}

fn indent(dice: &mut Dice, text: &str) -> String {
    let unit = dice.pick(&["    ", "    ", "  ", "\t"]);
    let text = if dice.chance(20) { text.replace(" {\n", "\n{\n") } else { text.to_owned() };
    let mut depth = 0;
    let mut result = String::new();
    for line in text.lines() {
        depth -= usize::from(line.starts_with('}'));
        if !line.is_empty() {
            result += &unit.repeat(depth);
        }
        result += &format!("{line}\n");
        depth += usize::from(line.ends_with('{'));
    }
    result
}
