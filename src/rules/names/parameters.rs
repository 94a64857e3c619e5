//! Names the parameters of a delegate's methods, where a class file has only `arg0`.

use crate::base::identifiers::{LocalNames, capitalized, is_identifier, split_package};
use crate::handlers::blueprints::Forwarding;
use crate::java::model::TypeRef;
use crate::rules::state::Tidy;

pub fn rename(tidy: &mut Tidy) {
    for Forwarding { method, found_names, .. } in &tidy.blueprints.forwarding_methods {
        let parameters = &tidy.context[*method].parameters;
        let is_nameless = parameters.iter().enumerate().all(|(index, it)| it.name == format!("arg{index}"));
        if parameters.is_empty() || !is_nameless {
            continue;
        }
        // Debug information of another language may have names that Java can't write.
        let names = if found_names.len() == parameters.len() && found_names.iter().all(|name| is_identifier(name)) {
            found_names.clone()
        } else {
            made_up_names(parameters.iter().map(|parameter| &parameter.ty))
        };
        tidy.context.changes.rename_parameters(*method, names);
        tidy.count();
    }
}

fn made_up_names<'a>(types: impl Iterator<Item = &'a TypeRef>) -> Vec<String> {
    let mut taken = LocalNames::besides(&[]);
    let name = |ty: &TypeRef| match name_for(ty) {
        name if taken.contains(&name) => taken.name(&format!("other{}", capitalized(&name))),
        name => taken.name(&name),
    };
    types.map(name).collect()
}

fn name_for(ty: &TypeRef) -> String {
    let raw = ty.name.split('<').next().unwrap_or(&ty.name);
    let simple = split_package(raw).1.rsplit(['.', ' ']).next().unwrap_or(raw);
    let name = match simple {
        "boolean" | "Boolean" => "flag".to_owned(),
        "byte" | "char" if ty.is_array() => simple.to_owned(),
        "char" => "character".to_owned(),
        "byte" | "short" | "int" | "long" | "float" | "double" => "number".to_owned(),
        "String" | "CharSequence" => "text".to_owned(),
        "Object" => "value".to_owned(),
        "Class" => "type".to_owned(),
        "E" => "element".to_owned(),
        "K" => "key".to_owned(),
        _ if simple.chars().count() == 1 => "value".to_owned(),
        _ => with_small_start(simple),
    };
    let name = if ty.is_array() && !name.ends_with('s') { name + "s" } else { name };
    if is_identifier(&name) { name } else { "value".to_owned() }
}

/// Makes `ioControl` of `IOControl`, and `url` of `URL`.
fn with_small_start(name: &str) -> String {
    let capitals = name.chars().take_while(|letter| letter.is_uppercase()).count();
    let starts_word = capitals > 1 && name.chars().nth(capitals).is_some_and(char::is_lowercase);
    let start = String::from_iter(name.chars().take(capitals - usize::from(starts_word)));
    start.to_lowercase() + &name[start.len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_name_reads_as_a_typed_one() {
        let types =
            ["a.IOControl", "java.net.URL", "java.lang.String", "java.util.Map", "java.util.Map"].map(TypeRef::simple);
        assert_eq!(made_up_names(types.iter()), ["ioControl", "url", "text", "map", "otherMap"]);
    }
}
