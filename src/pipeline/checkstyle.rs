//! Finds the suppression that a project's Checkstyle reads. It reads none unless its configuration has a filter for it.

use std::fs;

use roxmltree::{Document, Node, ParsingOptions};

use super::suppressions::Suppression;
use crate::workspace::{Module, Workspace};

const COMMENT_FILTERS: [&str; 2] = ["SuppressionCommentFilter", "SuppressWithPlainTextCommentFilter"];

/// A filter that takes the name of the check comes before one that turns all checks off.
pub fn suppression(check: &str, module: &Module, workspace: &Workspace) -> Option<Suppression> {
    let mut texts = workspace.settings_named_by(module, ".xml");
    // A POM may have the rules itself.
    texts.extend(module.build_files.iter().filter_map(|file| Some((file.clone(), fs::read_to_string(file).ok()?))));
    let options = || ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let documents =
        Vec::from_iter(texts.iter().filter_map(|(_, text)| Document::parse_with_options(text, options()).ok()));
    let modules =
        Vec::from_iter(documents.iter().flat_map(Document::descendants).filter(|node| node.has_tag_name("module")));
    let has = |name: &str| modules.iter().any(|node| name_of(node) == name);
    // A configuration in a jar can't be read here, and the next build shows whether it has this filter.
    if !has("Checker") || (has("SuppressWarningsFilter") && has("SuppressWarningsHolder")) {
        return Some(Suppression::Warning(format!("checkstyle:{check}")));
    }
    let filters = modules.iter().filter(|node| COMMENT_FILTERS.contains(&name_of(node)));
    let mut comments = Vec::from_iter(filters.filter_map(|filter| {
        let format = |name: &str, usual: &str| {
            let property = filter.children().find(|node| node.attribute("name") == Some(name));
            comment_matching(property.and_then(|node| node.attribute("value")).unwrap_or(usual), check)
        };
        Some((format("offCommentFormat", "CHECKSTYLE:OFF")?, format("onCommentFormat", "CHECKSTYLE:ON")?))
    }));
    comments.sort_by_key(|(off, _)| !off.contains(check));
    comments.into_iter().next().map(|(off, on)| Suppression::Comments { off, on })
}

fn name_of<'a>(module: &Node<'a, '_>) -> &'a str {
    module.attribute("name").and_then(|name| name.rsplit('.').next()).unwrap_or_default()
}

/// Gives the text of a comment that a filter's regular expression matches. Its group stands for the check.
fn comment_matching(pattern: &str, check: &str) -> Option<String> {
    let (before, after) = match pattern.split_once('(') {
        Some((before, rest)) => (before, Some(rest.rsplit_once(')')?.1)),
        None => (pattern, None),
    };
    let literal = |part: &str| {
        let spaced = [r"\s*", r"\s+", r"\s?", r"\s", " *", " +", " ?"]
            .iter()
            .fold(part.to_owned(), |text, blank| text.replace(blank, " "));
        let text = spaced.replace(".*", "").replace(['\\', '^', '$'], "");
        text.chars().all(|letter| letter.is_ascii_alphanumeric() || " :.@_-/!".contains(letter)).then_some(text)
    };
    let rest = after.map_or(Some(String::new()), |after| Some(check.to_owned() + &literal(after)?))?;
    Some((literal(before)? + &rest).trim_start_matches(['/', ' ']).trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::comment_matching;

    #[test]
    fn a_comment_is_made_from_the_filters_pattern() {
        let comment = |pattern| comment_matching(pattern, "MagicNumber");
        assert_eq!(comment(r"CHECKSTYLE.OFF\: ([\w\|]+)").unwrap(), "CHECKSTYLE.OFF: MagicNumber");
        assert_eq!(comment(r"//\s*@checkstyle:off").unwrap(), "@checkstyle:off");
        assert_eq!(comment("BEGIN GENERATED CODE").unwrap(), "BEGIN GENERATED CODE");
        assert_eq!(comment("OFF|STOP"), None);
    }
}
