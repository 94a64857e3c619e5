//! The tree of a skeleton, with its nodes in terms of tokens.

use std::ops::Range;

use super::grammar::Entry;
use super::lexer::syntax_error;
use super::shapes;
use super::skeleton::{MarkCounts, Marks, Skeleton};
use super::tokens::Tokens;
use crate::base::diagnostic::Diagnostic;

/// A tree without syntax errors.
pub struct SyntaxTree {
    entries: Vec<Entry>,
    /// For each entry, this has the index after all that lies below it.
    subtree_ends: Vec<usize>,
    skeleton: Skeleton,
}

#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree SyntaxTree,
    index: usize,
}

impl SyntaxTree {
    pub fn parse_every_block(tokens: &Tokens, start: usize) -> Result<SyntaxTree, Diagnostic> {
        let mut marks = Marks::new(tokens);
        marks.set_all_braces(tokens);
        SyntaxTree::parse(tokens, &marks.counted(), start)
    }

    pub fn parse(tokens: &Tokens, marks: &MarkCounts, start: usize) -> Result<SyntaxTree, Diagnostic> {
        let skeleton = Skeleton::build(tokens, marks, start);
        let entries = shapes::parse(&skeleton)?
            .map_err(|error| syntax_error(tokens.span(skeleton.tokens(error.bytes).start), error.cause))?;
        Ok(SyntaxTree { subtree_ends: subtree_ends(&entries), entries, skeleton })
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// Gives the node's tokens, without the annotations before its first one.
    pub fn tokens(&self, node: Node) -> Range<usize> {
        self.skeleton.tokens(node.byte_range())
    }
}

fn subtree_ends(entries: &[Entry]) -> Vec<usize> {
    let mut ends = vec![0; entries.len()];
    for (index, entry) in entries.iter().enumerate().rev() {
        let mut end = index + 1;
        while entries.get(end).is_some_and(|next| next.depth > entry.depth) {
            end = ends[end];
        }
        ends[index] = end;
    }
    ends
}

impl<'tree> Node<'tree> {
    fn entry(self) -> &'tree Entry {
        &self.tree.entries[self.index]
    }

    fn subtree_end(self) -> usize {
        self.tree.subtree_ends[self.index]
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    /// Gives its place in the skeleton.
    pub fn byte_range(self) -> Range<usize> {
        self.entry().start as usize..self.entry().end as usize
    }

    pub fn first_named_child(self) -> Option<Node<'tree>> {
        named_children(self).next()
    }
}

/// Gives all children, punctuation included.
#[inline]
pub fn children(node: Node) -> impl Iterator<Item = Node> {
    let (mut index, end) = (node.index + 1, node.subtree_end());
    std::iter::from_fn(move || {
        let child = (index < end).then_some(Node { index, ..node })?;
        index = child.subtree_end();
        Some(child)
    })
}

pub fn named_children(node: Node) -> impl Iterator<Item = Node> {
    children(node).filter(|child| child.is_named())
}

/// Gives the child in a place that the grammar names.
#[inline]
pub fn part<'tree>(node: Node<'tree>, name: &str) -> Option<Node<'tree>> {
    children(node).find(|child| child.entry().field == name)
}

pub fn child_of_kind<'tree>(node: Node<'tree>, kind: &str) -> Option<Node<'tree>> {
    children(node).find(|child| child.kind() == kind)
}

/// Visits `root` and what lies below it, with each node's ancestors from `root` down. `visit` says
/// whether to go into a node.
pub fn walk<'tree, E>(
    root: Node<'tree>,
    mut visit: impl FnMut(Node<'tree>, &[Node<'tree>]) -> Result<bool, E>,
) -> Result<(), E> {
    let (mut node, mut ancestors) = (root, Vec::new());
    while node.index < root.subtree_end() {
        ancestors.truncate((node.entry().depth - root.entry().depth) as usize);
        let goes_in = visit(node, &ancestors)?;
        ancestors.push(node);
        node.index = if goes_in { node.index + 1 } else { node.subtree_end() };
    }
    Ok(())
}
