//! Runs the parser on a skeleton, and gives its nodes in terms of tokens.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use super::lexer::{self, syntax_error};
use super::skeleton::{MarkCounts, Marks, Skeleton};
use super::tokens::Tokens;
use crate::diagnostic::{Diagnostic, Problem};

const MAX_PARSE_TIME: Duration = Duration::from_secs(10);
/// The parser is slow to recover from errors, and all that it can still give is a better position.
const MAX_RECOVERY_TIME: Duration = Duration::from_millis(500);

thread_local! {
    static PARSER: RefCell<Option<Parser>> = const { RefCell::new(None) };
}

/// A tree without syntax errors.
pub struct SyntaxTree {
    tree: Tree,
    skeleton: Skeleton,
}

/// Parses a whole file, every block included.
pub fn check_syntax(source: &str) -> Result<(), Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let header = super::imports::read(&tokens)?;
    if header.module.is_none() {
        SyntaxTree::parse_every_block(&tokens, header.end)?;
    }
    Ok(())
}

/// Tells whether the grammar takes the text as it is, with the annotations and names that a skeleton hides.
#[cfg(fuzzing)]
pub fn fits_grammar(source: &str) -> bool {
    let Ok(Ok(tree)) = run_parser(source) else { return false };
    // The grammar takes a keyword for a name wherever the keyword can't stand.
    let is_misnamed =
        |node: Node| node.kind().ends_with("identifier") && crate::identifiers::is_keyword(&source[node.byte_range()]);
    !tree.root_node().has_error()
        && walk(tree.root_node(), |node, _| (!is_misnamed(node)).then_some(true).ok_or(())).is_ok()
}

impl SyntaxTree {
    pub fn parse_every_block(tokens: &Tokens, start: usize) -> Result<SyntaxTree, Diagnostic> {
        let mut marks = Marks::new(tokens);
        marks.set_all_braces(tokens);
        SyntaxTree::parse(tokens, &marks.counted(), start)
    }

    pub fn parse(tokens: &Tokens, marks: &MarkCounts, start: usize) -> Result<SyntaxTree, Diagnostic> {
        let skeleton = Skeleton::build(tokens, marks, start);
        let error_at =
            |bytes: Range<usize>, cause: String| syntax_error(tokens.span(skeleton.tokens(bytes).start), cause);
        let tree = match run_parser(&skeleton.text)? {
            Ok(tree) => tree,
            Err(byte) => return Err(error_at(byte..byte, "there is a syntax error shortly before this".to_owned())),
        };
        if let Some(error) = first_error(tree.root_node()) {
            let start = error.start_byte();
            return Err(if error.is_missing() {
                let expected = if error.is_named() { "a name".to_owned() } else { format!("`{}`", error.kind()) };
                error_at(start.saturating_sub(1)..start, format!("syntax error: expected {expected} after this"))
            } else {
                error_at(error.byte_range(), "syntax error here".to_owned())
            });
        }
        Ok(SyntaxTree { tree, skeleton })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Gives the node's tokens, without the annotations before its first one.
    pub fn tokens(&self, node: Node) -> Range<usize> {
        self.skeleton.tokens(node.byte_range())
    }
}

/// The inner error is the offset at which the parser gave up on broken text.
fn run_parser(text: &str) -> Result<Result<Tree, usize>, Diagnostic> {
    let mut parser = match PARSER.take() {
        Some(parser) => parser,
        None => {
            let mut parser = Parser::new();
            let language = tree_sitter_java::LANGUAGE.into();
            parser.set_language(&language).map_err(|error| Diagnostic::internal(None, error.to_string()))?;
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
    while let Some(child) = children(node).find(Node::has_error) {
        node = child;
    }
    Some(node)
}

/// Gives all children, punctuation included.
pub fn children(node: Node) -> impl Iterator<Item = Node> {
    let mut cursor = node.walk();
    let mut has_next = cursor.goto_first_child();
    std::iter::from_fn(move || {
        let child = has_next.then(|| cursor.node())?;
        has_next = cursor.goto_next_sibling();
        Some(child)
    })
}

pub fn named_children(node: Node) -> impl Iterator<Item = Node> {
    children(node).filter(Node::is_named)
}

/// Gives the child in a place that the grammar names. It is quicker than the parser's own, which compares each name in
/// turn.
pub fn part<'tree>(node: Node<'tree>, name: &str) -> Option<Node<'tree>> {
    static IDS: LazyLock<FxHashMap<String, u16>> = LazyLock::new(|| {
        let language = Language::from(tree_sitter_java::LANGUAGE);
        (1..=language.field_count() as u16)
            .filter_map(|id| Some((language.field_name_for_id(id)?.into(), id)))
            .collect()
    });
    node.child_by_field_id(*IDS.get(name)?)
}

pub fn child_of_kind<'tree>(node: Node<'tree>, kind: &str) -> Option<Node<'tree>> {
    children(node).find(|child| child.kind() == kind)
}

/// Visits `root` and what lies below it, with each node's ancestors from `root` down. `visit` says
/// whether to go into a node. It doesn't recurse, since expressions can be very deep.
pub fn walk<'tree, E>(
    root: Node<'tree>,
    mut visit: impl FnMut(Node<'tree>, &[Node<'tree>]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut cursor = root.walk();
    let mut ancestors = Vec::new();
    loop {
        let node = cursor.node();
        if visit(node, &ancestors)? && cursor.goto_first_child() {
            ancestors.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Ok(());
            }
            ancestors.pop();
        }
    }
}
