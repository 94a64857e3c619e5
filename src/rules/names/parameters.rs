//! Names the parameters of a delegate's methods after their types, where a class file has only `arg0`.

use rustc_hash::FxHashMap;

use crate::base::identifiers::{LocalNames, decapitalized, is_identifier, split_package};
use crate::config::Rule;
use crate::handlers::blueprints::Forwarding;
use crate::java::model::TypeRef;
use crate::rules::state::Tidy;

pub fn rename(tidy: &mut Tidy) {
    for Forwarding { method: id, target } in &tidy.blueprints.forwarding_methods {
        let mut method = tidy.context[*id].clone();
        let is_nameless = method.parameters.iter().enumerate().all(|(index, it)| it.name == format!("arg{index}"));
        let is_clear = method.parameters.iter().all(|it| it.name != *target && it.name != method.name);
        if method.parameters.is_empty() || !is_nameless || !is_clear {
            continue;
        }
        let (mut locals, mut new_names) = (LocalNames::besides(&[target]), FxHashMap::default());
        for parameter in &mut method.parameters {
            let new = locals.name(&name_for(&parameter.ty));
            new_names.insert(std::mem::replace(&mut parameter.name, new.clone()), new);
        }
        for code in method.body.iter_mut().flat_map(|body| body.generated_code_mut()) {
            *code = code.renamed(|word| new_names.get(word).map(String::as_str));
        }
        tidy.context.changes.replace_generated_method(*id, method);
        tidy.count(Rule::Names);
    }
}

fn name_for(ty: &TypeRef) -> String {
    let raw = ty.name.split('<').next().unwrap_or(&ty.name);
    let simple = split_package(raw).1.rsplit(['.', ' ']).next().unwrap_or(raw);
    let name = match simple {
        "boolean" | "Boolean" => "flag".to_owned(),
        "byte" | "char" if ty.is_array() => simple.to_owned(),
        "char" => "character".to_owned(),
        "byte" | "short" | "int" | "long" | "float" | "double" => "number".to_owned(),
        "Class" => "type".to_owned(),
        "E" => "element".to_owned(),
        "K" => "key".to_owned(),
        _ if simple.chars().count() == 1 => "value".to_owned(),
        _ if !simple.contains(char::is_lowercase) => simple.to_lowercase(),
        _ => decapitalized(simple),
    };
    let name = if ty.is_array() && !name.ends_with('s') { name + "s" } else { name };
    if is_identifier(&name) { name } else { "value".to_owned() }
}
