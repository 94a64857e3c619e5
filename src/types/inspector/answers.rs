//! Reads the inspector's answers. A line has the draft, the question, a kind and that kind's fields, with tabs between.

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::Span;
use crate::java::model::facts::{ClassFacts, Facts, Inheritance, Signature};
use crate::java::model::marked_text::to_code;
use crate::java::model::{TypeParameter, TypeRef};

const MISSING_TYPES_REMEDY: &str = "pass the libraries with --classpath (`auto` asks Maven or Gradle), and sources outside the build with --sourcepath";

pub fn read(text: &str, drafts: usize) -> Option<Vec<Facts>> {
    let mut all: Vec<Facts> = std::iter::repeat_with(Facts::default).take(drafts).collect();
    for line in text.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let [draft, question, fields @ ..] = fields.as_slice() else { return None };
        let (facts, question) = (all.get_mut(draft.parse::<usize>().ok()?)?, question.parse().ok()?);
        if add_about_file(facts, question, fields) {
            continue;
        }
        let answer = facts.answers.entry(question).or_default();
        match *fields {
            ["done", _] => {}
            ["of-jdk", _] => answer.has_methods_of_jdk = true,
            ["type", ty, suits_var] => (answer.ty, answer.suits_var) = (to_code(ty), suits_var == "true"),
            ["name", is_exact, ty] => (answer.allows_change, answer.ty) = (is_exact == "true", to_code(ty)),
            ["rule", allows_change, thrown] => {
                (answer.allows_change, answer.thrown) = (allows_change == "true", items(thrown).map(to_code).collect())
            }
            ["call", name, provider] => drop(answer.providers.insert(name.parse().ok()?, to_code(provider))),
            ["method", ref signature @ ..] => answer.methods.push(method(signature)?),
            ["refusal", kind, call, cause] => {
                facts.refusal.get_or_insert(refusal(kind, call.parse().unwrap_or(question), cause));
            }
            _ => return None,
        }
    }
    Some(all)
}

/// Tells whether the line is of such a kind.
fn add_about_file(facts: &mut Facts, question: usize, fields: &[&str]) -> bool {
    match *fields {
        ["receiver", class] => drop(facts.receivers.insert(question, Ok(class.to_owned()))),
        ["serializable-reference", ..] => drop(facts.serializable_references.insert(question)),
        ["missing-receiver", class] => drop(facts.receivers.insert(question, Err(class.to_owned()))),
        ["class", name, superclass, is_serializable, methods] => facts.classes.push(ClassFacts {
            name: name.to_owned(),
            superclass: superclass.to_owned(),
            is_serializable: is_serializable.parse().ok(),
            inherited_methods: items(methods).map(str::to_owned).collect(),
        }),
        ["joined", class] => facts.joined_classes.push(class.to_owned()),
        ["scope", names] => facts.names_in_scope = Some(items(names).map(str::to_owned).collect()),
        ["unambiguous", name] => facts.unambiguous_names.push(name.to_owned()),
        ["inheritance", is_serializable, fields, methods, overriding] => {
            let signature = |text: &str| {
                text.split_once(' ').and_then(|(name, count)| Some((name.to_owned(), count.parse().ok()?)))
            };
            let inheritance = Inheritance {
                is_serializable: is_serializable == "true",
                fields: items(fields).map(str::to_owned).collect(),
                methods: items(methods).map(str::to_owned).collect(),
                overriding: items(overriding).filter_map(signature).collect(),
            };
            facts.inheritance.insert(question, inheritance);
        }
        _ => return false,
    }
    true
}

fn method(fields: &[&str]) -> Option<Signature> {
    let &[name, return_type, traits, type_parameters, parameters, throws, found_names] = fields else { return None };
    let has = |wanted: &str| items(traits).any(|own| own == wanted);
    let type_parameter = |declaration: &str| {
        let (name, bounds) = declaration.split_once(" extends ").unzip();
        TypeParameter { name: name.unwrap_or(declaration).to_owned(), bounds: bounds.map(to_code) }
    };
    let parameter = |declaration: &str| {
        declaration.rsplit_once(' ').map(|(ty, name)| (TypeRef::spelled(to_code(ty)), name.to_owned()))
    };
    Some(Signature {
        name: name.to_owned(),
        type_parameters: items(type_parameters).map(type_parameter).collect(),
        return_type: TypeRef::spelled(to_code(return_type)),
        parameters: items(parameters).map(parameter).collect::<Option<_>>()?,
        found_names: items(found_names).map(str::to_owned).collect(),
        throws: items(throws).map(to_code).collect(),
        is_varargs: has("varargs"),
        is_deprecated: has("deprecated"),
        overrides: has("overrides"),
        warnings: items(traits).filter_map(|own| own.strip_prefix("warns:")).map(str::to_owned).collect(),
    })
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split_terminator(';')
}

fn refusal(kind: &str, offset: usize, cause: &str) -> Diagnostic {
    let span = Span::at(offset);
    match kind {
        "misuse" => Problem::Misuse.at(span, cause, "Lombok can't compile this either: change it, or check --release"),
        "crash" => Diagnostic::internal(None, format!("asking javac about this file failed: {cause}")),
        "older-lombok" => Problem::Unsupported.at(span, cause, "upgrade Lombok first, or write these methods by hand"),
        "unsupported" => Problem::Unsupported.at(span, cause, "write the method that has this call by hand"),
        _ => Diagnostic {
            span: Some(span).filter(|_| kind != "crash-unresolved"),
            ..Problem::NeedsTypes.in_file(format!("this can't be expanded, since {cause}"), MISSING_TYPES_REMEDY)
        },
    }
}
