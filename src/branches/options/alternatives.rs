//! The options that differ from the present ones in one flag.

use super::comparison::Hints;
use crate::config::options::annotation_name;
use crate::config::{CodeStyle, Options, Rule, StaticMethod, ValStyle};

/// No more names than these are tried for a flag.
const MAX_NAMES: usize = 4;

pub struct Alternative {
    /// This is how the user would write it.
    pub flag: String,
    /// Only the one key is set.
    pub change: Options,
    /// The user has passed a flag that says otherwise.
    pub is_against_user: bool,
}

/// `options` hold now, and `users` are the user's own flags. Styles come first, so that one wins over its rules.
pub fn all(options: &Options, users: &Options, hints: &[&Hints]) -> Vec<Alternative> {
    let (mut all, none) = (Vec::new(), Options::default);
    let mut add =
        |flag: String, change: Options, is_against_user: bool| all.push(Alternative { flag, change, is_against_user });
    for style in CodeStyle::ALL.into_iter().filter(|&style| style != options.style.unwrap_or(CodeStyle::Exact)) {
        add(format!("--style {}", style.name()), Options { style: Some(style), ..none() }, users.style.is_some());
    }
    // Records take all files to decide, so they are tried only where there is one.
    let has_record = hints.iter().any(|hints| hints.has_record);
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Records || has_record) {
        let with_rule = |rules: &Option<Vec<Rule>>| Some(rules.iter().flatten().copied().chain([rule]).collect());
        let has_rule = |rules: &Option<Vec<Rule>>| rules.iter().flatten().any(|it| *it == rule);
        if options.tidies(rule) {
            let change = Options { no_tidy: with_rule(&options.no_tidy), ..none() };
            add(format!("--no-tidy {}", rule.name()), change, users.tidies(rule));
        } else {
            let change = Options { tidy: with_rule(&options.tidy), ..none() };
            add(format!("--tidy {}", rule.name()), change, has_rule(&users.no_tidy) || users.style.is_some());
        }
    }
    for val in ValStyle::ALL.into_iter().filter(|&val| val != options.val.unwrap_or(ValStyle::FinalVar)) {
        add(format!("--val {}", val.name()), Options { val: Some(val), ..none() }, users.val.is_some());
    }
    if options.final_parameters != Some(true) {
        add("--final-parameters".to_owned(), Options { final_parameters: Some(true), ..none() }, false);
    }
    for name in first_names(hints.iter().flat_map(|it| &it.annotations).filter(|it| annotation_name(it).is_ok())) {
        let change = Options { generated_annotation: Some(name.clone()), ..none() };
        add(format!("--generated-annotation {name}"), change, users.generated_annotation.is_some());
        let change = Options { non_null_annotation: Some(name.clone()), ..none() };
        add(format!("--non-null-annotation {name}"), change, users.non_null_annotation.is_some());
    }
    for name in first_names(hints.iter().flat_map(|it| &it.throwers).filter(|it| StaticMethod::parse(it).is_ok())) {
        let change = Options { sneaky_throw: StaticMethod::parse(name).ok(), ..none() };
        add(format!("--sneaky-throw {name}"), change, users.sneaky_throw.is_some());
    }
    all
}

fn first_names<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
    let mut first = Vec::new();
    for name in names {
        if first.len() < MAX_NAMES && !first.contains(&name) {
            first.push(name);
        }
    }
    first
}
