//! The keys of `-f`.

use crate::base::diagnostic::{Diagnostic, suggestion};
use crate::config::Format;

const MAX_INDENT: usize = 31;
const SWITCH: &str = "generate or skip";

struct Key {
    name: &'static str,
    values: &'static str,
    effect: &'static str,
    /// Takes the value in lower case, and gives `None` for one that isn't among `values`.
    set: fn(&mut Format, &str) -> Option<()>,
}

const KEYS: [Key; 9] = [
    Key {
        name: "indent",
        values: "tab, a number of spaces or scan",
        effect: "Indents each changed file anew. Default: scan, which keeps the file's own indent.",
        set: |format, value| indent(value).map(|indent| format.indent = indent),
    },
    Key {
        name: "emptyLines",
        values: "indent, blank or scan",
        effect: "Indents or strips the empty lines of each changed file. Default: scan, which leaves them.",
        set: |format, value| {
            let choices = [("indent", Some(true)), ("blank", Some(false)), ("scan", None)];
            choices.iter().find(|(name, _)| *name == value).map(|&(_, choice)| format.indents_empty_lines = choice)
        },
    },
    Key {
        name: "finalParams",
        values: SWITCH,
        effect: "Makes generated parameters final. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.final_parameters = is_on),
    },
    Key {
        name: "constructorProperties",
        values: SWITCH,
        effect: "Adds @ConstructorProperties where lombok.config asks for it. Default: generate.",
        set: |format, value| is_on(value).map(|is_on| format.omits_constructor_properties = !is_on),
    },
    Key {
        name: "suppressWarnings",
        values: SWITCH,
        effect: "Puts @SuppressWarnings(\"all\") on generated members. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.suppresses_warnings = is_on),
    },
    Key {
        name: "generated",
        values: SWITCH,
        effect: "Puts the @Generated annotations that lombok.config selects on generated members. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.marks_generated = is_on),
    },
    Key {
        name: "danceAroundIdeChecks",
        values: SWITCH,
        effect: "Hides the null test of @Cleanup from an IDE's analysis. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.hides_null_tests = is_on),
    },
    Key {
        name: "generateDelombokComment",
        values: SWITCH,
        effect: "Starts each changed file with a comment that says so. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.has_header = is_on),
    },
    Key {
        name: "javaLangAsFQN",
        values: SWITCH,
        effect: "Writes java.lang.String for String, and so on, in generated code. Default: skip.",
        set: |format, value| is_on(value).map(|is_on| format.qualifies_java_lang = is_on),
    },
];

fn is_on(value: &str) -> Option<bool> {
    matches!(value, "generate" | "skip").then_some(value == "generate")
}

fn indent(value: &str) -> Option<Option<String>> {
    let spelled_out = || value.replace("tab", "\t").replace("\\t", "\t");
    match value.parse() {
        Ok(spaces @ 1..=MAX_INDENT) => Some(Some(" ".repeat(spaces))),
        _ if value == "scan" => Some(None),
        _ => Some(spelled_out()).filter(|indent| indent.trim_matches([' ', '\t']).is_empty()).map(Some),
    }
}

/// A later setting overrules an earlier one. `pretty` only skips what we skip anyway.
pub fn parse(settings: &[String]) -> Result<Format, Diagnostic> {
    let mut format = Format { is_for_tools: true, ..Format::default() };
    for setting in settings.iter().filter(|setting| !setting.eq_ignore_ascii_case("pretty")) {
        let (name, value) = setting.split_once(':').unwrap_or((setting, ""));
        let key = KEYS.iter().find(|key| key.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let remedy = suggestion(name, KEYS.iter().map(|key| key.name).chain(["pretty"]));
            Diagnostic::new(
                format!("-f has no key `{name}`"),
                remedy.as_deref().unwrap_or("--format-help lists the keys"),
            )
        })?;
        if value.is_empty() || (key.set)(&mut format, &value.to_ascii_lowercase()).is_none() {
            let remedy = format!("write `-f {}:VALUE`, where VALUE is {}", key.name, key.values);
            return Err(Diagnostic::new(format!("`-f {setting}` has no valid value"), remedy));
        }
    }
    Ok(format)
}

pub fn help() -> String {
    let keys: String =
        KEYS.iter().map(|key| format!("  {}: {}\n      {}\n", key.name, key.values, key.effect)).collect();
    format!(
        "Keys for -f KEY:VALUE, as in -f indent:4 -f finalParams:generate\n\n{keys}\n-f pretty changes nothing: it is the default.\n"
    )
}
