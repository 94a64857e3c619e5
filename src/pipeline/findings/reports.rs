//! Reads the XML reports of Checkstyle, PMD, SpotBugs and the tests.

use std::fs;
use std::path::{Path, PathBuf};

use roxmltree::{Document, Node, ParsingOptions};

use super::finding::Finding;

/// Gives the user's file for one that a report names, by its absolute path or by that below its source root.
pub type Locate<'a> = &'a dyn Fn(&str) -> Option<PathBuf>;

/// Takes a report or a folder of them. Gives `None` if there is none that can be read.
pub fn read(path: &Path, locate: Locate) -> Option<Vec<Finding>> {
    if !path.is_dir() {
        return read_file(path, locate);
    }
    let mut files = Vec::from_iter(path.read_dir().ok()?.flatten().map(|entry| entry.path()));
    files.retain(|file| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"TEST-")));
    files.sort_unstable();
    // The output of a test can make its report invalid, and then nothing says that it has passed.
    let unread = |file: &Path| {
        let name = file.file_name().unwrap_or_default().display();
        vec![Finding { message: format!("the report {name} can't be read"), ..Finding::default() }]
    };
    Some(files.iter().flat_map(|file| read_file(file, locate).unwrap_or_else(|| unread(file))).collect())
}

fn read_file(path: &Path, locate: Locate) -> Option<Vec<Finding>> {
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let document =
        Document::parse_with_options(&text, ParsingOptions { allow_dtd: true, ..Default::default() }).ok()?;
    let read: fn(Node, Locate) -> Option<Finding> = match document.root_element().tag_name().name() {
        "checkstyle" => of_checkstyle,
        "pmd" => of_pmd,
        "pmd-cpd" => of_duplication,
        "BugCollection" => of_spotbugs,
        "testsuite" | "testsuites" => of_test,
        _ => return None,
    };
    Some(document.descendants().filter_map(|node| read(node, locate)).collect())
}

fn is(node: &Node, name: &str) -> bool {
    node.tag_name().name() == name
}

fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse().ok().filter(|&line| line > 0)
}

fn of_checkstyle(node: Node, locate: Locate) -> Option<Finding> {
    let severity = node.attribute("severity").filter(|&severity| is(&node, "error") && severity != "ignore")?;
    let check = node.attribute("source")?.rsplit(['.', '#']).next()?;
    Some(Finding {
        path: locate(node.parent()?.attribute("name")?),
        line: number(node, "line"),
        rule: check.strip_suffix("Check").unwrap_or(check).to_owned(),
        message: node.attribute("message")?.to_owned(),
        is_warning: severity != "error",
        ..Finding::default()
    })
}

fn of_pmd(node: Node, locate: Locate) -> Option<Finding> {
    let rule = node.attribute("rule").filter(|_| is(&node, "violation"))?.to_owned();
    let (path, message) = (locate(node.parent()?.attribute("name")?), node.text()?.trim().to_owned());
    Some(Finding { path, line: number(node, "beginline"), rule, message, ..Finding::default() })
}

fn of_duplication(node: Node, locate: Locate) -> Option<Finding> {
    let lines = node.parent().filter(|parent| is(parent, "duplication"))?.attribute("lines")?;
    let (path, message) = (locate(node.attribute("path")?), format!("{lines} lines stand elsewhere too"));
    Some(Finding { path, line: number(node, "line"), message, ..Finding::default() })
}

fn of_spotbugs(node: Node, locate: Locate) -> Option<Finding> {
    let rule = node.attribute("type").filter(|_| is(&node, "BugInstance"))?;
    let child = |name: &str| node.children().find(|child| is(child, name));
    let lines = [Some(node), child("Method"), child("Field"), child("Class")].into_iter().flatten();
    let place = lines.filter_map(|parent| parent.children().find(|child| is(child, "SourceLine"))).next()?;
    let member = child("Method").or(child("Field")).and_then(|member| member.attribute("name"));
    let described = child("LongMessage").and_then(|message| message.text());
    Some(Finding {
        path: locate(place.attribute("sourcepath")?),
        line: number(place, "start"),
        member: member.map(str::to_owned),
        rule: rule.to_owned(),
        message: described.or(member).unwrap_or(rule).to_owned(),
        ..Finding::default()
    })
}

fn of_test(node: Node, locate: Locate) -> Option<Finding> {
    let failure =
        node.children().find(|child| is(&node, "testcase") && (is(child, "failure") || is(child, "error")))?;
    let (class, name) = (node.attribute("classname").unwrap_or_default(), node.attribute("name").unwrap_or_default());
    let top_level = class.split('$').next().unwrap_or(class);
    let frame = format!("({}.java:", top_level.rsplit('.').next().unwrap_or(top_level));
    let line = failure.text().and_then(|trace| trace.split_once(&frame)?.1.split_once(')')?.0.parse().ok());
    let reason = failure.attribute("message").or(failure.attribute("type")).and_then(|reason| reason.lines().next());
    Some(Finding {
        path: locate(&format!("{}.java", top_level.replace('.', "/"))),
        line,
        rule: format!("{class}.{name}"),
        message: reason.unwrap_or("failed").to_owned(),
        ..Finding::default()
    })
}
