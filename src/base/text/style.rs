/// How a file's author lays out code.
#[derive(Clone, Debug)]
pub struct Style {
    /// This is one level of indentation.
    pub indent: String,
    /// How much deeper the written statements go on after a break, if the file shows it.
    pub continuation: Option<String>,
    pub line_end: &'static str,
    pub type_braces: Braces,
    pub method_braces: Braces,
    pub statement_braces: Braces,
    /// This says whether `else`, `catch` and `finally` share a line with the brace before them.
    pub cuddles_else: bool,
    /// A file without other characters may be compiled in any encoding, so it has to stay that way.
    pub is_ascii: bool,
}

/// Where an opening brace stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Braces {
    SameLine,
    OwnLine,
}

impl Style {
    /// Gives the line end that most lines of `text` have.
    pub fn line_end_of(text: &str) -> &'static str {
        let bytes = text.as_bytes();
        let feeds = memchr::memchr_iter(b'\n', bytes).count();
        let returns = memchr::memchr_iter(b'\r', bytes).count();
        match (returns, feeds) {
            (1.., 0) => "\r",
            _ if returns * 2 > feeds => "\r\n",
            _ => "\n",
        }
    }
}
