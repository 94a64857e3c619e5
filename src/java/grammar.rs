//! Runs tree-sitter on a text, and gives its nodes as a plain list.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use crate::base::diagnostic::{Diagnostic, Problem};

const MAX_PARSE_TIME: Duration = Duration::from_secs(10);
/// The parser is slow to recover from errors, and all that it can still give is a better position.
const MAX_RECOVERY_TIME: Duration = Duration::from_millis(500);

static JAVA: LazyLock<Language> = LazyLock::new(|| tree_sitter_java::LANGUAGE.into());

/// These go by id. The library would measure and check a name each time that it is asked.
static KINDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    (0..JAVA.node_kind_count() as u16).map(|id| JAVA.node_kind_for_id(id).unwrap_or_default()).collect()
});

thread_local! {
    static PARSER: RefCell<Option<Parser>> = const { RefCell::new(None) };
}

/// A node in a list in which each is followed by all that lies below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: &'static str,
    /// This is the grammar's name for its place in its parent, or empty.
    pub field: &'static str,
    pub is_named: bool,
    pub depth: u32,
    pub start: u32,
    pub end: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub bytes: Range<usize>,
    pub cause: String,
}

pub type Parsed = Result<Vec<Entry>, SyntaxError>;

/// The outer error is not the text's fault.
pub fn parse(text: &str) -> Result<Parsed, Diagnostic> {
    let tree = match run_parser(text)? {
        Ok(tree) => tree,
        Err(byte) => {
            let cause = "there is a syntax error shortly before this".to_owned();
            return Ok(Err(SyntaxError { bytes: byte..byte, cause }));
        }
    };
    let Some(error) = first_error(tree.root_node()) else { return Ok(Ok(entries(&tree))) };
    if !error.is_missing() {
        return Ok(Err(SyntaxError { bytes: error.byte_range(), cause: "syntax error here".to_owned() }));
    }
    let expected = if error.is_named() { "a name".to_owned() } else { format!("`{}`", error.kind()) };
    let (start, cause) = (error.start_byte(), format!("syntax error: expected {expected} after this"));
    Ok(Err(SyntaxError { bytes: start.saturating_sub(1)..start, cause }))
}

pub fn accepts(text: &str) -> Result<bool, Diagnostic> {
    Ok(run_parser(text)?.is_ok_and(|tree| !tree.root_node().has_error()))
}

/// Tells whether the grammar takes the text as it is, with the annotations and names that a skeleton hides.
#[cfg(fuzzing)]
pub fn fits_grammar(source: &str) -> bool {
    let Ok(Ok(entries)) = parse(source) else { return false };
    // The grammar takes a keyword for a name wherever the keyword can't stand.
    let mut names = entries.iter().filter(|entry| entry.kind.ends_with("identifier"));
    !names.any(|name| crate::base::identifiers::is_keyword(&source[name.start as usize..name.end as usize]))
}

/// The inner error is the offset at which the parser gave up on broken text.
fn run_parser(text: &str) -> Result<Result<Tree, usize>, Diagnostic> {
    let mut parser = match PARSER.take() {
        Some(parser) => parser,
        None => {
            let mut parser = Parser::new();
            parser.set_language(&JAVA).map_err(|error| Diagnostic::internal(None, error.to_string()))?;
            parser
        }
    };
    let mut deadline = Instant::now() + MAX_PARSE_TIME;
    let mut broken_at = None;
    let mut watch = |state: &ParseState| {
        if state.has_error() && broken_at.is_none() {
            broken_at = Some(state.current_byte_offset());
            deadline = Instant::now() + MAX_RECOVERY_TIME;
        }
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    match (
        parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch))),
        broken_at,
    ) {
        (Some(tree), _) => {
            // A parser that was stopped would go on with the old text, so only one that finished is kept.
            PARSER.set(Some(parser));
            Ok(Ok(tree))
        }
        (None, Some(offset)) => Ok(Err(offset)),
        (None, None) => {
            let cause = format!("parsing takes longer than the limit of {} seconds", MAX_PARSE_TIME.as_secs());
            Err(Problem::Limit.in_file(cause, "split the file, or leave it out with --exclude"))
        }
    }
}

fn first_error(root: Node) -> Option<Node> {
    let mut node = Some(root).filter(Node::has_error)?;
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    Some(node)
}

/// It doesn't recurse, since expressions can be very deep.
fn entries(tree: &Tree) -> Vec<Entry> {
    let (mut cursor, mut depth) = (tree.walk(), 0);
    let mut entries = Vec::with_capacity(cursor.node().descendant_count());
    loop {
        let node = cursor.node();
        entries.push(Entry {
            kind: KINDS.get(usize::from(node.kind_id())).copied().unwrap_or_default(),
            field: cursor.field_id().and_then(|id| JAVA.field_name_for_id(id.get())).unwrap_or_default(),
            is_named: node.is_named(),
            depth,
            start: node.start_byte() as u32,
            end: node.end_byte() as u32,
        });
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return entries;
            }
            depth -= 1;
        }
    }
}
