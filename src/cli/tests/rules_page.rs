//! Makes `docs/rules.md` of the definitions. `make snapshots` writes it anew.

use std::{env, fs};

use crate::config::{CodeStyle, Rule};
use crate::rules::{Definition, Guarantee, definition};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
const WIDTH: usize = 120;
const HEAD: &str = include_str!("rules_page.md");

fn page() -> String {
    let all = || Rule::ALL.iter().map(|&rule| definition(rule));
    let mut head = HEAD.replace("{table}", &String::from_iter(all().map(row)));
    for (hole, style) in
        [("{exact}", CodeStyle::Exact), ("{clean}", CodeStyle::Clean), ("{idiomatic}", CodeStyle::Idiomatic)]
    {
        let names = Vec::from_iter(style.rules().iter().map(|rule| format!("`{}`", rule.name())));
        head = head.replace(hole, &if names.is_empty() { "None".to_owned() } else { names.join(", ") });
    }
    head + &String::from_iter(all().map(section))
}

fn row(Definition { rule, guarantee, doc, .. }: &Definition) -> String {
    let guarantee = match guarantee {
        Guarantee::SameBehaviour(text) => (*text).to_owned(),
        Guarantee::Changes(text) => format!("**{text}**"),
    };
    format!("| [`{name}`](#{name}) | {result} | {guarantee} |\n", name = rule.name(), result = doc.result)
}

fn section(Definition { rule, doc, .. }: &Definition) -> String {
    let mut text = format!("\n### {}\n\n```diff{}\n```\n", rule.name(), doc.example);
    text.extend(doc.details.split_terminator('\n').map(|paragraph| format!("\n{}", wrapped(paragraph, ""))));
    if !doc.holds_back.is_empty() {
        text += "\nIt holds back:\n\n";
        text.extend(doc.holds_back.iter().map(|reason| wrapped(&format!("- {reason}"), "  ")));
    }
    text
}

fn wrapped(paragraph: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            Some(_) => lines.push([indent, word].concat()),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn the_page_says_what_the_definitions_say() {
    if env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        fs::write(PATH, page()).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == page(), "docs/rules.md is out of date: run `make snapshots`");
}

#[test]
fn clean_has_just_the_rules_that_keep_the_behaviour() {
    for &rule in Rule::ALL {
        assert_eq!(CodeStyle::Clean.rules().contains(&rule), definition(rule).guarantee.keeps_behaviour(), "{rule:?}");
    }
}
