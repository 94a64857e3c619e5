//! An XML build file as a tree of elements with their positions.

use quick_xml::events::Event;

use crate::base::text::Span;

const MAX_DEPTH: usize = 64;

pub struct Element {
    pub name: String,
    /// The element's own text, trimmed.
    pub text: String,
    pub span: Span,
    /// What stands between the tags.
    pub contents: Span,
    pub children: Vec<Element>,
    pub comments: Vec<Span>,
    pub attributes: Vec<(String, String)>,
}

/// Parses a POM. Fails on malformed XML, on another root than `<project>` and on nesting that no real POM has.
pub fn parse(source: &str) -> Option<Element> {
    parse_any(source).filter(|root| root.name == "project")
}

/// Reads a POM only as far as its own `artifactId`. Gives `None` unless that is plain text.
pub fn artifact_of(pom: &str) -> Option<&str> {
    // The reader's positions don't count a byte order mark.
    let pom = pom.trim_start_matches('\u{feff}');
    let mut reader = quick_xml::Reader::from_str(pom);
    let mut is_in_project = false;
    loop {
        match reader.read_event().ok()? {
            Event::Start(_) if !is_in_project => is_in_project = true,
            Event::Start(child) => {
                let contents = reader.read_to_end(child.name()).ok()?;
                if child.name().as_ref() == "artifactId" {
                    let text = pom.get(contents.start as usize..contents.end as usize)?;
                    return Some(text.trim()).filter(|text| !text.contains(['<', '&']));
                }
            }
            Event::End(_) | Event::Eof => return None,
            _ => {}
        }
    }
}

pub fn parse_any(source: &str) -> Option<Element> {
    // Maven knows HTML's entities and XML doesn't. With `&` masked these parse, and no entity is ever expanded.
    let masked = source.replace('&', "_");
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&masked, options).ok()?;
    convert(document.root_element(), 0)
}

fn convert(node: roxmltree::Node, depth: usize) -> Option<Element> {
    if depth > MAX_DEPTH {
        return None;
    }
    let (mut text, mut children, mut comments) = (String::new(), Vec::new(), Vec::new());
    for child in node.children() {
        if child.is_element() {
            children.push(convert(child, depth + 1)?);
        } else if child.is_comment() {
            comments.push(child.range().into());
        } else if let Some(part) = child.text() {
            text += if text.is_empty() { part.trim_start() } else { part };
        }
    }
    text.truncate(text.trim_end().len());
    let span = Span::from(node.range());
    let end_tag = node.document().input_text()[..span.end].rfind('<')?;
    Some(Element {
        name: node.tag_name().name().to_owned(),
        text,
        span,
        contents: Span::new(node.first_child().map_or(end_tag, |first| first.range().start), end_tag),
        comments,
        attributes: node.attributes().map(|it| (it.name().to_owned(), it.value().to_owned())).collect(),
        children,
    })
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// With Maven's `combine.self`, even an empty element means something.
    pub fn overrides_parent(&self) -> bool {
        self.attribute("combine.self").is_some()
    }

    /// This is `None` without Maven's `combine.children`, and a parent's choice then holds.
    pub fn appends_to_parent(&self) -> Option<bool> {
        self.attribute("combine.children").map(|mode| mode == "append")
    }

    /// Gives this element and all below it, in the order of the file.
    pub fn descendants(&self) -> Vec<&Element> {
        [self].into_iter().chain(self.children.iter().flat_map(Element::descendants)).collect()
    }

    /// The first element at a path such as `build/plugins`.
    pub fn find(&self, path: &str) -> Option<&Element> {
        // Splitting bytes is much quicker than splitting a text, and this runs for each pair of two lists of dependencies.
        let mut names = path.as_bytes().split(|&byte| byte == b'/');
        names.try_fold(self, |element, name| element.children.iter().find(|child| child.name.as_bytes() == name))
    }

    /// Tells whether that very element lies in this one.
    pub fn holds(&self, other: &Element) -> bool {
        std::ptr::eq(self, other)
            || self.children.iter().any(|child| child.span.contains(other.span) && child.holds(other))
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.find(path).map(|element| element.text.as_str())
    }

    /// The children of the element at `path`, whatever their names.
    pub fn list(&self, path: &str) -> &[Element] {
        self.find(path).map_or(&[], |element| &element.children)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_artifact_is_the_projects_own_and_plain_text() {
        let before = "<!-- <artifactId>a</artifactId> --><parent><artifactId>b</artifactId></parent><name/>";
        for start in ["", "\u{feff}<?xml version='1.0'?>\r\n"] {
            let pom = format!("{start}<project>{before}<artifactId> own </artifactId></project>");
            assert_eq!(artifact_of(&pom), Some("own"), "{pom}");
        }
        assert_eq!(artifact_of(&format!("<project>{before}</project>")), None);
        assert_eq!(artifact_of("<project><artifactId><![CDATA[own]]></artifactId></project>"), None);
    }
}
