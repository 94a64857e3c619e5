//! Reads the width of a line from the formatter or the Checkstyle settings of a build.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node, ParsingOptions};

use super::Workspace;
use super::files::read_text;
use super::module::Module;
use crate::base::paths::normalize;
use crate::config::Wrapping;

/// Each formatter has the words that set it up, its width and its continuation indent.
const FORMATTERS: [(&[&str], usize, usize); 3] = [
    (&["palantirJavaFormat", "palantir-java-format", "com.palantir.java-format"], 120, 8),
    (&["googleJavaFormat", "fmt-maven-plugin", "com.github.sherter.google-java-format"], 100, 4),
    (&["spring-javaformat-maven-plugin", "io.spring.javaformat"], 120, 8),
];
const AOSP_CONTINUATION: usize = 8;
/// Checkstyle's jar has these two.
const BUNDLED_CHECKS: [(&str, usize); 2] = [("google_checks.xml", 100), ("sun_checks.xml", 80)];
const CHECKSTYLE_DEFAULT_WIDTH: &str = "80";
const GRADLE_CHECKS: &str = "config/checkstyle/checkstyle.xml";
const ECLIPSE_PREFIX: &str = "org.eclipse.jdt.core.formatter.";

impl Workspace {
    /// The module's own build file wins over those that it inherits from.
    pub fn wrapping_of(&self, module: &Module) -> Wrapping {
        let of_file = |file: &PathBuf| self.wrappings.get(file, || in_build_file(file, &self.outermost(module)));
        let (formatters, linters): (Vec<_>, Vec<_>) = module.build_files.iter().map(of_file).unzip();
        formatters.into_iter().chain(linters).fold(Wrapping::default(), Wrapping::or)
    }

    /// Gives the path and the text of each file that the module's build files name, and that has this ending.
    pub fn settings_named_by(&self, module: &Module, ending: &str) -> Vec<(PathBuf, String)> {
        let (top, mut found) = (self.outermost(module), Vec::new());
        for file in &module.build_files {
            let text = read_text(file).unwrap_or_default();
            let words = words_outside_comments(&text);
            found.extend(names_of_settings(&words, ending).filter_map(|name| find_settings(file, name, &top)));
        }
        found
    }
}

/// Gives what a formatter says, and what Checkstyle says.
fn in_build_file(file: &Path, top: &Path) -> (Wrapping, Wrapping) {
    let text = read_text(file).unwrap_or_default();
    let (mut formatter, mut linter) = (Wrapping::default(), Wrapping::default());
    if !["ormat", "fmt-maven", "heckstyle", "potless"].iter().any(|part| text.contains(part)) {
        return (formatter, linter);
    }
    let words = words_outside_comments(&text);
    if let Some(&(_, width, continuation)) =
        FORMATTERS.iter().find(|(marks, ..)| marks.iter().any(|it| words.contains(it)))
    {
        let is_aosp = words.iter().any(|word| word.eq_ignore_ascii_case("aosp"));
        let continuation = Some(if is_aosp { AOSP_CONTINUATION } else { continuation });
        formatter = Wrapping { width: Some(width), continuation, ..Wrapping::default() };
    }
    for name in names_of_settings(&words, ".xml") {
        let Some((_, settings)) = find_settings(file, name, top) else {
            let bundled = BUNDLED_CHECKS.iter().find(|(bundled, _)| *bundled == name);
            linter.width = linter.width.or(bundled.map(|&(_, width)| width));
            continue;
        };
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        if let Ok(document) = Document::parse_with_options(&settings, options) {
            formatter = formatter.or(of_eclipse(&document));
            linter = linter.or(of_checkstyle(&document));
        }
    }
    (formatter, linter)
}

fn names_of_settings<'a>(words: &[&'a str], ending: &'a str) -> impl Iterator<Item = &'a str> {
    let by_default = words.contains(&"checkstyle").then_some(GRADLE_CHECKS);
    words
        .iter()
        .copied()
        .filter(|word| !word.ends_with("pom.xml"))
        .chain(by_default)
        .filter(move |name| name.ends_with(ending))
}

fn words_outside_comments(text: &str) -> Vec<&str> {
    let mut parts = text.split("<!--");
    let first = parts.next();
    let code = first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("-->")?.1)));
    let lines = code.flat_map(str::lines).map(str::trim_start).filter(|line| !line.starts_with("//"));
    let words = lines.flat_map(|line| {
        line.split(
            |letter: char| !matches!(letter, 'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '/' | '_' | '-' | '\u{80}'..),
        )
    });
    // The slash of an empty element is no part of its name.
    words.map(|word| word.trim_end_matches('/')).filter(|word| !word.is_empty()).collect()
}

/// A path may start with a variable for some folder of the build, as in `${project.basedir}/` or `$rootDir/`.
fn find_settings(build_file: &Path, name: &str, top: &Path) -> Option<(PathBuf, String)> {
    let after_variable = name.split_once('/').map(|(_, rest)| rest);
    let mut folders = build_file.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
    folders.find_map(|folder| {
        let mut names = [name.trim_start_matches('/')].into_iter().chain(after_variable);
        names.find_map(|name| Some((normalize(&folder.join(name)), read_text(&folder.join(name))?)))
    })
}

fn of_checkstyle(document: &Document) -> Wrapping {
    let module = |name: &str| {
        document.descendants().find(|node| node.has_tag_name("module") && node.attribute("name") == Some(name))
    };
    let tab = module("Checker").and_then(|it| property(it, "tabWidth"));
    Wrapping {
        width: module("LineLength")
            .and_then(|it| Wrapping::parse_width(property(it, "max").unwrap_or(CHECKSTYLE_DEFAULT_WIDTH)).ok()),
        continuation: module("Indentation")
            .and_then(|it| Wrapping::parse_indent(property(it, "lineWrappingIndentation")?)),
        tab: tab.and_then(Wrapping::parse_indent),
        ..Wrapping::default()
    }
}

fn property<'a>(module: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = module.children().find(|node| node.has_tag_name("property") && node.attribute("name") == Some(name))?;
    found.attribute("default").or(found.attribute("value"))
}

fn of_eclipse(document: &Document) -> Wrapping {
    let setting = |name: &str| {
        let is_it = |node: &Node| node.attribute("id").and_then(|id| id.strip_prefix(ECLIPSE_PREFIX)) == Some(name);
        document.descendants().find(is_it)?.attribute("value")
    };
    let number = |name: &str| Wrapping::parse_indent(setting(name)?);
    let tab = number("tabulation.size");
    Wrapping {
        width: setting("lineSplit").and_then(|text| Wrapping::parse_width(text).ok()),
        continuation: number("continuation_indentation").zip(tab).map(|(levels, level)| levels * level),
        tab,
        ..Wrapping::default()
    }
}
