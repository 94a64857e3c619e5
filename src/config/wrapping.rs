//! How long a generated line may be, and how it goes on.

/// The numbers are columns, and `None` where nothing says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrapping {
    pub width: Option<usize>,
    /// A wrapped line goes on this much deeper.
    pub continuation: Option<usize>,
    pub tab: Option<usize>,
    /// Every written token has to stay on its line, so no line is added between two of them.
    pub keeps_lines: bool,
}

impl Wrapping {
    /// No Java fits into fewer columns.
    pub const MIN_WIDTH: usize = 40;
    const DEFAULT_WIDTH: usize = 120;

    pub fn width(self) -> usize {
        self.width.unwrap_or(Wrapping::DEFAULT_WIDTH)
    }

    pub fn or(self, weaker: Wrapping) -> Wrapping {
        Wrapping {
            width: self.width.or(weaker.width),
            continuation: self.continuation.or(weaker.continuation),
            tab: self.tab.or(weaker.tab),
            keeps_lines: self.keeps_lines || weaker.keeps_lines,
        }
    }

    pub fn parse_width(text: &str) -> Result<usize, String> {
        let width = text.trim().parse().ok().filter(|&width| width >= Wrapping::MIN_WIDTH);
        width.ok_or_else(|| format!("expected a number of columns from {} on, such as 100", Wrapping::MIN_WIDTH))
    }

    pub fn parse_indent(text: &str) -> Option<usize> {
        text.trim().parse().ok().filter(|columns| (1..=32).contains(columns))
    }
}
