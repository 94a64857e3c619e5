use crate::base::text::Span;

/// A written javadoc comment.
#[derive(Clone, Debug)]
pub struct Doc {
    pub span: Span,
    /// These run from the first line with text to the last.
    pub lines: Vec<DocLine>,
    /// This says whether it has a `@deprecated` tag, which deprecates a member as the annotation does.
    pub deprecates: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct DocLine {
    /// This is the text, without the star and the space before it.
    pub span: Span,
    /// This says whether the line now documents an accessor instead.
    pub moved: bool,
}

impl Doc {
    /// Tells whether its `@deprecated` tag has moved to an accessor.
    pub fn loses_deprecation(&self, source: &str) -> bool {
        self.deprecates && self.lines.iter().any(|line| line.moved && line.span.of(source).contains("@deprecated"))
    }
}
