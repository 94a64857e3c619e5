//! The named rules that a style is made of. `rules` has the definition of each.

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::suggestion;

/// Declares each rule once, with the name that users give it by.
macro_rules! rules {
    ($($rule:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$rule),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Rule::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    Equals = "equals",
    HashCode = "hash-code",
    NullChecks = "null-checks",
    SneakyThrows = "sneaky-throws",
    Names = "names",
    UnusedLoggers = "unused-loggers",
    ObjectsHash = "objects-hash",
    TryWithResources = "try-with-resources",
    Records = "records",
    UnusedBuilders = "unused-builders",
    BareAccessors = "bare-accessors",
    UnusedMethods = "unused-methods",
    KeepToString = "keep-to-string",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeStyle {
    /// This compiles to Lombok's instructions.
    Exact,
    Clean,
    Idiomatic,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Rule, String> {
        let names = || Rule::ALL.iter().map(|rule| rule.name());
        let found = Rule::ALL.iter().find(|rule| rule.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            suggestion(text, names()).unwrap_or_else(|| format!("the rules are {}", Vec::from_iter(names()).join(", ")))
        })
    }
}

impl CodeStyle {
    pub const ALL: [CodeStyle; 3] = [CodeStyle::Exact, CodeStyle::Clean, CodeStyle::Idiomatic];

    pub fn name(self) -> &'static str {
        match self {
            CodeStyle::Exact => "exact",
            CodeStyle::Clean => "clean",
            CodeStyle::Idiomatic => "idiomatic",
        }
    }

    pub fn parse(text: &str) -> Result<CodeStyle, String> {
        let found = CodeStyle::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| "expected exact, clean or idiomatic".to_owned())
    }

    pub fn rules(self) -> &'static [Rule] {
        use Rule::*;
        match self {
            CodeStyle::Exact => &[],
            CodeStyle::Clean => &[Equals, HashCode, NullChecks, SneakyThrows, Names, UnusedLoggers, UnusedMethods],
            CodeStyle::Idiomatic => &[Equals, ObjectsHash, NullChecks],
        }
    }
}
