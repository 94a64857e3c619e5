//! Chooses the options that a project needs, each with its reason.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;

use super::helper_choices::{self, SharedThrower};
use super::project::Project;
use super::repairs::Repairs;
use super::toml_text::{Choice, Files};
use crate::config::{CodeStyle, Rule};
use crate::workspace::CommandLine;
use crate::workspace::gates::Kind;

const WHY_CLEAN: &str = "Code as a person writes it, with the same API, results, exceptions and serialized form.";
const WHY_BARE: &str =
    "Accessors get no copies of their fields' Javadoc: the build has published none, and no gate asks for them.";

pub fn choose(
    project: &Project,
    command_line: &CommandLine,
    throwers: &[SharedThrower],
    repairs: &Repairs,
) -> Vec<Choice> {
    // Javadoc has shown Lombok's accessors only where it ran on delombok's output.
    let was_published = project.tool(Kind::Delombok).is_some() && project.tool(Kind::Javadoc).is_some();
    let is_wanted = command_line.options.flags.no_tidy.iter().flatten().any(|rule| *rule == Rule::BareAccessors);
    let omits_javadoc = !was_published && !is_wanted && repairs.copies_javadoc.is_none();
    let bare = Vec::from_iter(omits_javadoc.then_some(Rule::BareAccessors.name()));

    let mut choices = of_flags(command_line, omits_javadoc);
    choices.push(Choice::new("style", CodeStyle::Clean.name(), WHY_CLEAN));
    choices.extend(omits_javadoc.then(|| Choice::new("tidy", bare.clone(), WHY_BARE)));
    if let Some(gate) = repairs.final_parameters {
        choices.push(Choice::new("final-parameters", true, format!("{gate} asks for final parameters.")));
    }
    // The flags come first, and win.
    let mut keys = BTreeSet::new();
    choices.retain(|choice| keys.insert(choice.entries[0].0));
    choices.extend(helper_choices::choose(project, throwers, repairs));

    let mut by_reason = BTreeMap::<&str, Vec<Files>>::new();
    for (file, reason) in &repairs.exact {
        by_reason.entry(reason).or_default().push(Files::One(file.clone()));
    }
    for (reason, files) in by_reason {
        // Leaving comments out changes no class, so that rule stays.
        let entries = vec![("style", CodeStyle::Exact.name().into()), ("tidy", bare.clone().into())];
        choices.push(Choice { entries, files, reason: reason.to_owned(), is_flag: false });
    }
    choices
}

fn of_flags(command_line: &CommandLine, omits_javadoc: bool) -> Vec<Choice> {
    let mut flags = command_line.options.flags.clone();
    if let Some(rules) = flags.tidy.as_mut().filter(|rules| omits_javadoc && !rules.contains(&Rule::BareAccessors)) {
        rules.push(Rule::BareAccessors);
    }
    let patterns = &command_line.patterns;
    let lists = [("exclude", &patterns.exclude), ("unrelated", &patterns.unrelated)];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| (key, list.clone().into()));
    let choice = |(key, value): (&'static str, Value)| Choice {
        is_flag: true,
        ..Choice::new(key, value, format!("The migration was run with --{key}."))
    };
    flags.entries().into_iter().chain(lists).map(choice).collect()
}
