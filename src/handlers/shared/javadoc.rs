//! The javadoc that accessors take from their field.
//!
//! A section that starts with a line such as `-- GETTER --` moves to that accessor. Without one, the
//! description is copied, `@return` moves to the getter and `@param` to the setter.

use super::accessor_names::Accessor;
use super::context::Context;
use crate::base::text::{Span, lines};
use crate::config::CodeStyle;
use crate::java::model::{DeadLink, Doc, FieldId};

/// The stars and the indent of a comment in one line seldom take more columns than these.
const COMMENT_MARGIN: usize = 20;

/// The lines of a comment, without their stars.
#[derive(Default)]
pub struct Text {
    lines: Vec<String>,
    is_one_line: bool,
    /// The clean style keeps a short description to one line, and adds nothing to it.
    is_compact: bool,
}

pub fn take_from_field(context: &mut Context, field: FieldId, accessor: Accessor) -> Text {
    let source = &context.file.source;
    let Some(doc) = &context[field].doc else { return Text::default() };
    let texts: Vec<&str> = doc.lines.iter().map(|line| line.span.of(source)).collect();
    let common = texts.iter().position(|text| section_of(text).is_some()).unwrap_or(texts.len());
    let (own_tag, other_tag) = if accessor == Accessor::Getter { ("@return", "@param") } else { ("@param", "@return") };
    let tags = tags_of(&texts[..common]);
    let section = texts.iter().rposition(|text| section_of(text) == Some(accessor));
    let taken: Vec<usize> = match section {
        Some(title) => (title + 1..texts.len()).take_while(|&index| section_of(texts[index]).is_none()).collect(),
        None => (0..common).filter(|&index| !starts_with_tag(tags[index], other_tag)).collect(),
    };
    let text = Text::of(context, doc, taken);
    let moves = |&index: &usize| index >= common || (section.is_none() && starts_with_tag(tags[index], own_tag));
    let moved: Vec<usize> = (0..texts.len()).filter(moves).collect();
    context.changes.move_doc_lines(field, &moved);
    text
}

/// What a method's javadoc says about one parameter.
pub fn of_parameter(context: &Context, doc: Option<&Doc>, name: &str) -> Text {
    let Some(doc) = doc else { return Text::default() };
    let texts: Vec<&str> = doc.lines.iter().map(|line| line.span.of(&context.file.source)).collect();
    let is_about = |tag: &str| tag.split_whitespace().take(2).eq(["@param", name]);
    let tags = tags_of(&texts);
    Text::of(context, doc, (0..tags.len()).filter(|&index| is_about(tags[index])).collect())
}

impl Text {
    fn of(context: &Context, doc: &Doc, indexes: Vec<usize>) -> Text {
        let all = indexes.into_iter().map(|index| without_dead_links(context, doc.lines[index].span));
        let mut lines: Vec<String> = all.skip_while(String::is_empty).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        let room = context.environment.wrapping.width().saturating_sub(COMMENT_MARGIN);
        let is_short = matches!(&lines[..], [only] if only.chars().count() <= room && !only.contains('@'));
        let is_compact = is_short && context.settings.options.style == Some(CodeStyle::Clean);
        Text {
            lines,
            is_compact,
            is_one_line: is_compact || !doc.span.of(&context.file.source).contains(lines::LINE_ENDS),
        }
    }

    /// Says what the method returns, if there is a comment and it doesn't say so yet.
    pub fn returning(mut self, description: &str) -> Text {
        let says_so = self.lines.iter().any(|line| starts_with_tag(line.trim_start(), "@return"));
        if !self.lines.is_empty() && !says_so && !self.is_compact {
            if !self.lines.iter().any(|line| line.starts_with('@')) {
                self.lines.push(String::new());
            }
            self.lines.push(format!("@return {description}"));
        }
        self
    }

    pub fn into_comment(self) -> Vec<String> {
        match self.lines.as_slice() {
            [] => Vec::new(),
            [only] if self.is_one_line => vec![format!("/** {only} */")],
            lines => {
                let starred =
                    lines.iter().map(|line| if line.is_empty() { " *".to_owned() } else { [" * ", line].concat() });
                std::iter::once("/**".to_owned()).chain(starred).chain([" */".to_owned()]).collect()
            }
        }
    }
}

fn without_dead_links(context: &Context, line: Span) -> String {
    let mut text = line.of(&context.file.source).to_owned();
    let links = &context.file.dead_links;
    let first = links.partition_point(|link| link.span.start < line.start);
    let on_line: Vec<&DeadLink> = links[first..].iter().take_while(|link| line.contains(link.span)).collect();
    for link in on_line.into_iter().rev().filter(|link| context.changes.breaks(link)) {
        text.replace_range(link.span.start - line.start..link.span.end - line.start, &link.plain_text);
    }
    text
}

/// For each line, the line that starts its block tag, or nothing within the description.
fn tags_of<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    let mut tag = "";
    let tag_so_far = |text: &&'a str| {
        tag = if text.trim_start().starts_with('@') { text.trim_start() } else { tag };
        tag
    };
    texts.iter().map(tag_so_far).collect()
}

fn starts_with_tag(line: &str, tag: &str) -> bool {
    line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag))
}

fn section_of(line: &str) -> Option<Accessor> {
    let is_rule = |character: char| matches!(character, '-' | '*');
    let line = line.trim();
    if !line.chars().take(2).chain(line.chars().rev().take(2)).all(is_rule) {
        return None;
    }
    let title = line.trim_matches(is_rule).trim();
    let titles = [
        ("GETTER", Accessor::Getter),
        ("SETTER", Accessor::Setter),
        ("WITH", Accessor::With),
        ("WITHER", Accessor::With),
    ];
    titles.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(title)).map(|(_, accessor)| accessor)
}
