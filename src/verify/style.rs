//! What the options let the classes of a result differ in.

use crate::config::{Options, Rule, StaticMethod};

/// A class doesn't tell which override of `unlombok.toml` its source was under, so what any of them allows counts.
#[derive(Clone, Default)]
pub struct Style {
    pub options: Options,
    pub generated_annotations: Vec<String>,
    pub sneaky_throws: Vec<StaticMethod>,
}

impl Style {
    pub fn of(variants: &[Options]) -> Style {
        let rules = Rule::ALL.iter().copied().filter(|&rule| variants.iter().any(|options| options.tidies(rule)));
        let options = variants.iter().cloned().reduce(Options::or).unwrap_or_default();
        let mut style = Style {
            options: Options { style: None, tidy: Some(rules.collect()), no_tidy: None, ..options },
            ..Style::default()
        };
        for options in variants {
            let mark = options.generated_annotation.clone().filter(|it| !style.generated_annotations.contains(it));
            style.generated_annotations.extend(mark);
            let thrower = options.sneaky_throw.clone().filter(|it| !style.sneaky_throws.contains(it));
            style.sneaky_throws.extend(thrower);
        }
        style
    }

    pub fn with_all_rules(&self) -> Style {
        Style { options: Options { tidy: Some(Rule::ALL.to_vec()), ..self.options.clone() }, ..self.clone() }
    }
}
