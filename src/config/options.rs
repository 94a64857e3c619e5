//! What both a flag and `unlombok.toml` can decide.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Value;

use super::toml_entries::Entry;
use super::{ClassPathOption, CodeStyle, NullCheck, Rule, StaticMethod, ValStyle, Wrapping, split_paths};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers;
use crate::base::text::Encoding;
use crate::lombok::LombokVersion;

/// Declares each option once: its key, its field, and how to read it from an entry of the file.
macro_rules! options {
    ($($key:literal => $field:ident: $type:ty = $read:expr;)*) => {
        /// `None` where nothing was said.
        #[derive(Clone, Debug, Default)]
        pub struct Options {
            $(pub $field: Option<$type>,)*
        }

        impl Options {
            pub const KEYS: &[&str] = &[$($key),*];

            /// These options, and those of `weaker` where these say nothing.
            pub fn or(self, weaker: Options) -> Options {
                Options { $($field: self.$field.or(weaker.$field),)* }
            }

            pub fn set(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
                $(if entry.key == $key {
                    let read: fn(&Entry) -> Result<$type, Diagnostic> = $read;
                    self.$field = Some(read(entry)?);
                })*
                Ok(())
            }
        }
    };
}

options! {
    "lombok-version" => lombok_version: LombokVersion = |entry| entry.one(lombok_version);
    "release" => release: u8 = |entry| entry.one(release);
    "encoding" => encoding: Encoding = |entry| entry.one(encoding);
    "only" => only: Vec<String> = |entry| entry.list(feature);
    "keep" => keep: Vec<String> = |entry| entry.list(feature);
    "style" => style: CodeStyle = |entry| entry.one(CodeStyle::parse);
    "tidy" => tidy: Vec<Rule> = |entry| entry.list(Rule::parse);
    "no-tidy" => no_tidy: Vec<Rule> = |entry| entry.list(Rule::parse);
    "val" => val: ValStyle = |entry| entry.one(ValStyle::parse);
    "null-check" => null_check: NullCheck = |entry| entry.one(NullCheck::parse);
    "sneaky-throw" => sneaky_throw: StaticMethod = |entry| entry.one(StaticMethod::parse);
    "non-null-annotation" => non_null_annotation: String = |entry| entry.one(annotation_name);
    "generated-annotation" => generated_annotation: String = |entry| entry.one(annotation_name);
    "suppress-warnings" => suppress_warnings: Vec<String> = |entry| entry.list(warning_name);
    "line-width" => line_width: usize = |entry| entry.one(Wrapping::parse_width);
    "final-parameters" => final_parameters: bool = |entry| entry.one(switch);
    "classpath" => class_path: ClassPathOption = |entry| paths(entry).map(ClassPathOption::new);
    "sourcepath" => source_path: Vec<PathBuf> = paths;
    "options" => for_templates: BTreeMap<String, String> =
        |entry| entry.entries()?.iter().map(|option| Ok((option.key.to_owned(), option.text()?))).collect();
}

impl Options {
    /// These say what the generated code looks like, so they may differ from file to file.
    pub const STYLE_KEYS: &[&str] = &[
        "style",
        "tidy",
        "no-tidy",
        "val",
        "null-check",
        "sneaky-throw",
        "non-null-annotation",
        "generated-annotation",
        "suppress-warnings",
        "line-width",
        "final-parameters",
    ];

    /// Gives what is set, as `unlombok.toml` would have it. Paths belong to one machine, and are left out.
    pub fn entries(&self) -> Vec<(&'static str, Value)> {
        let rules = |rules: &Vec<Rule>| Value::from(Vec::from_iter(rules.iter().map(|rule| rule.name())));
        let entries = [
            ("lombok-version", self.lombok_version.map(|version| version.to_string().into())),
            ("release", self.release.map(Value::from)),
            ("encoding", self.encoding.as_ref().map(|encoding| encoding.to_string().into())),
            ("only", self.only.clone().map(Value::from)),
            ("keep", self.keep.clone().map(Value::from)),
            ("style", self.style.map(|style| style.name().into())),
            ("tidy", self.tidy.as_ref().map(rules)),
            ("no-tidy", self.no_tidy.as_ref().map(rules)),
            ("val", self.val.map(|val| val.name().into())),
            ("null-check", self.null_check.as_ref().map(|it| format!("{}({})", it.method, it.arguments).into())),
            ("sneaky-throw", self.sneaky_throw.as_ref().map(|method| method.to_string().into())),
            ("non-null-annotation", self.non_null_annotation.clone().map(Value::from)),
            ("generated-annotation", self.generated_annotation.clone().map(Value::from)),
            ("suppress-warnings", self.suppress_warnings.clone().map(Value::from)),
            ("line-width", self.line_width.map(|width| Value::from(width as i64))),
            ("final-parameters", self.final_parameters.map(Value::from)),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// Keeps the options that are not among the [`Self::STYLE_KEYS`].
    pub fn without_style(self) -> Options {
        let Options { lombok_version, release, encoding, only, keep, class_path, source_path, for_templates, .. } =
            self;
        Options {
            lombok_version,
            release,
            encoding,
            only,
            keep,
            class_path,
            source_path,
            for_templates,
            ..Options::default()
        }
    }

    /// Works like [`Self::or`], and a feature or a rule that the flags ask for is not held back by the file.
    pub fn over_file(mut self, mut file: Options) -> Options {
        if let (Some(only), Some(keep)) = (&self.only, &mut file.keep) {
            keep.retain(|kept| !only.iter().any(|wanted| wanted.eq_ignore_ascii_case(kept)));
        }
        if let (Some(added), Some(dropped)) = (&self.tidy, &mut file.no_tidy) {
            dropped.retain(|rule| !added.contains(rule));
        }
        file.for_templates.get_or_insert_default().extend(self.for_templates.take().into_iter().flatten());
        self.or(file)
    }

    /// The paths in a file start at its folder.
    pub fn resolve_paths(&mut self, folder: &Path) {
        let libraries = match &mut self.class_path {
            Some(ClassPathOption::Given(entries)) => &mut entries[..],
            _ => &mut [],
        };
        for path in libraries.iter_mut().chain(self.source_path.iter_mut().flatten()) {
            *path = folder.join(&path);
        }
    }

    pub fn asks_build(&self) -> bool {
        matches!(self.class_path, Some(ClassPathOption::Auto))
    }

    pub fn is_selective(&self) -> bool {
        self.only.is_some() || self.keep.as_ref().is_some_and(|keep| !keep.is_empty())
    }

    /// Tells whether something that goes by these feature names is to be expanded.
    pub fn selects(&self, names: &[&str]) -> bool {
        let mentions =
            |list: &Vec<String>| list.iter().any(|listed| names.iter().any(|name| name.eq_ignore_ascii_case(listed)));
        self.only.as_ref().is_none_or(mentions) && !self.keep.as_ref().is_some_and(mentions)
    }

    pub fn features(&self) -> impl Iterator<Item = &String> {
        self.only.iter().chain(&self.keep).flatten()
    }

    pub fn tidies(&self, rule: Rule) -> bool {
        let is_listed = |list: &Option<Vec<Rule>>| list.as_ref().is_some_and(|rules| rules.contains(&rule));
        let is_in_style = self.style.is_some_and(|style| style.rules().contains(&rule));
        (is_in_style || is_listed(&self.tidy)) && !is_listed(&self.no_tidy)
    }

    /// Tells whether the result is meant to differ from Lombok's class files.
    pub fn restyles(&self) -> bool {
        Rule::ALL.iter().any(|&rule| self.tidies(rule))
            || self.null_check.is_some()
            || self.sneaky_throw.is_some()
            || self.non_null_annotation.is_some()
            || self.generated_annotation.is_some()
    }

    pub fn without_restyling(self) -> Options {
        Options {
            style: None,
            tidy: None,
            null_check: None,
            sneaky_throw: None,
            non_null_annotation: None,
            generated_annotation: None,
            ..self
        }
    }
}

fn paths(entry: &Entry) -> Result<Vec<PathBuf>, Diagnostic> {
    Ok(entry.list(|text| Ok(split_paths(text)))?.concat())
}

/// Gives an annotation's name without `@` and its package, or `val` or `var`.
pub fn feature(text: &str) -> Result<String, String> {
    let name = identifiers::split_package(text.trim().trim_start_matches('@')).1;
    if identifiers::is_qualified_name(name) {
        Ok(if name.eq_ignore_ascii_case("Wither") { "With" } else { name }.to_owned())
    } else {
        Err("expected a feature such as Getter, Builder or val".to_owned())
    }
}

fn switch(text: &str) -> Result<bool, String> {
    text.to_ascii_lowercase().parse().map_err(|_| "expected true or false".to_owned())
}

pub fn warning_name(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("expected the name of a warning, such as checkstyle:MissingJavadocMethod".to_owned()),
        name => Ok(name.to_owned()),
    }
}

pub fn annotation_name(text: &str) -> Result<String, String> {
    let name = text.trim_start_matches('@');
    if identifiers::is_qualified_name(name) && name.contains('.') && !name.starts_with("lombok.") {
        Ok(name.to_owned())
    } else {
        Err("expected the qualified name of an annotation that is not Lombok's".to_owned())
    }
}

pub fn encoding(name: &str) -> Result<Encoding, String> {
    let encoding = Encoding::named(name);
    if !encoding.is_known() {
        return Err("this encoding is unknown; try a name such as UTF-8, ISO-8859-1, windows-1252 or GBK".to_owned());
    }
    Ok(encoding)
}

pub fn lombok_version(text: &str) -> Result<LombokVersion, String> {
    let supported = LombokVersion::parse(text).filter(|&version| version >= LombokVersion::OLDEST);
    supported.ok_or_else(|| {
        format!("expected a version from {} on, such as {}", LombokVersion::OLDEST, LombokVersion::NEWEST)
    })
}

pub fn release(text: &str) -> Result<u8, String> {
    let number = text.strip_prefix("1.").unwrap_or(text).parse().ok();
    number.filter(|&release| release >= 8).ok_or_else(|| "expected a Java release from 8 on, such as 17".to_owned())
}

/// Reads `key=value`. A key alone is `true`.
pub fn template_option(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').unwrap_or((text, "true"));
    if key.is_empty() { Err("expected KEY=VALUE".to_owned()) } else { Ok((key.to_owned(), value.to_owned())) }
}
