//! Code that javac makes up, and whose form depends on the order of the members in the source.

use std::collections::HashMap;

use super::numbering;
use crate::verify::listing::{Class, Classes, Line};

/// For each enum that a top-level class switches on, the constant that each case number stands for.
type CaseNames = HashMap<(String, String), HashMap<String, String>>;

/// javac numbers the enum constants in `case` labels as it meets them, and keeps the table in a class of its own.
/// This puts the names back.
pub fn name_enum_cases(classes: &mut Classes) {
    let mut tables = CaseNames::new();
    for class in classes.values_mut().filter(|class| is_switch_map(class)) {
        take_tables(class, &mut tables);
    }
    for member in classes.values_mut().flat_map(|class| &mut class.members) {
        name_cases(&mut member.listing.code, &tables);
    }
}

fn is_switch_map(class: &Class) -> bool {
    class.members.iter().any(|member| member.is_synthetic() && member.name.starts_with("$SwitchMap$"))
}

fn take_tables(class: &mut Class, tables: &mut CaseNames) {
    let Some(initializer) = class.members.iter_mut().find(|member| member.name == "<clinit>") else { return };
    let listing = &mut initializer.listing;
    let mut constants = Vec::new();
    for window in listing.code.windows(4) {
        let [constant, ordinal, number, store] = window else { continue };
        if let Some(enum_name) = ordinal_owner(ordinal)
            && store.text == "iastore"
        {
            let number = number.text.trim_start_matches(|c: char| !c.is_ascii_digit());
            let name = constant.text.split(['#', ':']).nth(1).unwrap_or(&constant.text);
            let table = tables.entry((class.name.clone(), enum_name.to_owned())).or_default();
            table.insert(format!("case {number}:"), format!("case {name}:"));
            constants.push(format!("maps {enum_name}#{name}"));
        }
    }
    constants.sort_unstable();
    listing.facts.retain(|fact| fact.targets.is_empty());
    listing.code = constants.into_iter().map(Line::from).collect();
}

fn name_cases(code: &mut [Line], tables: &CaseNames) {
    let mut map_class = None;
    for index in 0..code.len() {
        if let Some((owner, _)) = code[index].text.strip_prefix("getstatic ").and_then(|s| s.split_once("#$SwitchMap$"))
        {
            map_class = Some(owner.to_owned());
        }
        if let [ordinal, load, switch, rest @ ..] = &code[index..]
            && load.text == "iaload"
            && switch.text == "switch, default"
            && let Some(key) = map_class.clone().zip(ordinal_owner(ordinal).map(str::to_owned))
            && let Some(names) = tables.get(&key)
        {
            let count = rest.iter().take_while(|line| line.offset == switch.offset).count();
            let cases = &mut code[index + 3..][..count];
            for case in cases.iter_mut() {
                if let Some(name) = names.get(&case.text) {
                    case.text.clone_from(name);
                }
            }
            cases.sort_by(|a, b| a.text.cmp(&b.text));
        }
    }
}

fn ordinal_owner(instruction: &Line) -> Option<&str> {
    instruction.text.strip_prefix("invokevirtual ")?.strip_suffix("#ordinal(): int")
}

/// Before Java 11, a private constructor is reached through a synthetic one with an unused last parameter, whose type
/// is whichever anonymous class comes first.
pub fn unname_constructor_tags(classes: &mut Classes) {
    let mut calls = HashMap::new();
    for class in classes.values_mut() {
        for member in class.members.iter_mut().filter(|member| member.is_synthetic() && member.name == "<init>") {
            let start = member.descriptor.rfind(", ").map_or(1, |comma| comma + 2);
            if member.descriptor.get(start..).is_some_and(numbering::is_numbered) {
                let call = |descriptor: &str| format!("invokespecial {}#<init>{descriptor}", class.name);
                let tagged = call(&member.descriptor);
                member.descriptor.replace_range(start.., "<anonymous>): void");
                calls.insert(tagged, call(&member.descriptor));
            }
        }
    }
    for instruction in classes.values_mut().flat_map(Class::instructions_mut) {
        if let Some(call) = calls.get(&instruction.text) {
            instruction.text.clone_from(call);
        }
    }
}

/// `$deserializeLambda$` picks one of the class's serializable lambdas by its numbered name. Which lambdas it can
/// make is compared, and not the search.
pub fn sort_lambda_deserializers(classes: &mut Classes) {
    let members = classes.values_mut().flat_map(|class| &mut class.members);
    for member in members.filter(|member| member.is_lambda_deserializer()) {
        let code = &mut member.listing.code;
        code.retain(|line| line.text.starts_with("invokedynamic"));
        code.sort_by(|a, b| a.text.cmp(&b.text));
    }
}
