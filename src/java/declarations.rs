//! Turns the syntax tree into classes.

use std::ops::Range;
use std::sync::Arc;

use super::annotations::Annotations;
use super::javadoc;
use super::lexer::syntax_error;
use super::names::Names;
use super::skeleton::MarkCounts;
use super::tokens::Tokens;
use super::tree::{self, Node, SyntaxTree, child_of_kind, children, named_children};
use super::types::TypeReader;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Span;
use crate::java::model::{
    Class, ClassId, ClassKind, ClassSite, Classes, EnumConstants, Flags, InitializerBlock, Local, MemberCall,
    MemberKind, ModifierSite, Modifiers, Nesting, TypeParameter, TypeRef,
};

#[derive(Default)]
pub struct Found {
    pub classes: Classes,
    pub locals: Vec<Local>,
    pub member_calls: Vec<MemberCall>,
    /// These are the opening braces of method bodies.
    pub method_braces: Vec<usize>,
}

pub struct DeclarationReader<'a> {
    pub tokens: &'a Tokens<'a>,
    pub names: &'a Names<'a>,
    pub annotations: &'a Annotations,
    pub types: TypeReader<'a>,
    pub tree: &'a SyntaxTree,
    marks: &'a MarkCounts,
    pub found: Found,
}

pub fn read(
    tokens: &Tokens,
    names: &Names,
    annotations: &Annotations,
    marks: &MarkCounts,
    start: usize,
) -> Result<Found, Diagnostic> {
    let tree = SyntaxTree::parse(tokens, marks, start)?;
    let types = TypeReader { tokens, annotations };
    let mut reader =
        DeclarationReader { tokens, names, annotations, types, tree: &tree, marks, found: Found::default() };
    let is_member = |node: Node| matches!(node.kind(), "method_declaration" | "local_variable_declaration");
    if let Some(other) = named_children(tree.root()).find(|&node| class_kind(node).is_none() && !is_member(node)) {
        return Err(syntax_error(tokens.span(tree.tokens(other).start), "expected a declaration here"));
    }
    if named_children(tree.root()).any(is_member) {
        reader.implicit_class(tree.root(), tokens.span_of(start..tokens.len()))?;
    } else {
        for node in named_children(tree.root()) {
            reader.class(node, Nesting::TopLevel, None)?;
        }
    }
    Ok(reader.found)
}

fn class_kind(node: Node) -> Option<ClassKind> {
    match node.kind() {
        "class_declaration" => Some(ClassKind::Class),
        "enum_declaration" => Some(ClassKind::Enum),
        "record_declaration" => Some(ClassKind::Record),
        "interface_declaration" => Some(ClassKind::Interface),
        _ => None,
    }
}

impl DeclarationReader<'_> {
    /// Gives the node's tokens with the annotations before them.
    pub fn range(&self, node: Node) -> Range<usize> {
        let range = self.tree.tokens(node);
        self.annotations.start_before(range.start)..range.end
    }

    pub fn span(&self, node: Node) -> Span {
        self.tokens.span_of(self.range(node))
    }

    pub fn field<'tree>(&self, node: Node<'tree>, name: &str) -> Result<Node<'tree>, Diagnostic> {
        tree::part(node, name).ok_or_else(|| syntax_error(self.span(node), format!("this has no {name}")))
    }

    pub fn name(&self, node: Node) -> Result<String, Diagnostic> {
        Ok(self.tokens.name(self.tree.tokens(self.field(node, "name")?).start))
    }

    pub fn class_mut(&mut self, id: ClassId) -> &mut Class {
        &mut self.found.classes[id]
    }

    /// Gives a declaration's modifiers, and their tokens with the one after them.
    pub fn modifiers(&self, node: Node) -> (Modifiers, Range<usize>) {
        let start = self.range(node).start;
        let following = children(node).find(|child| child.kind() != "modifiers");
        let end = following.map_or(start, |child| self.tree.tokens(child).start);
        (self.modifiers_in(start..end), start..end + 1)
    }

    pub fn modifiers_in(&self, range: Range<usize>) -> Modifiers {
        let keyword = |index: usize| Some((Flags::of_keyword(self.tokens.text(index))?, self.tokens.span(index)));
        let keywords: Vec<_> = self.tokens.top_level(range.clone()).filter_map(keyword).collect();
        let span = Span::new(self.tokens.span(range.start).start, self.tokens.span(range.end).start);
        Modifiers {
            flags: keywords.iter().map(|&(flag, _)| flag).collect(),
            annotations: self.annotations.within(range).iter().map(|entry| entry.claim()).collect(),
            site: Some(Arc::new(ModifierSite { keywords, span })),
        }
    }

    pub fn type_parameters(&self, node: Node) -> Vec<TypeParameter> {
        let list = tree::part(node, "type_parameters");
        list.map(|list| self.types.parameters(self.tree.tokens(list))).unwrap_or_default()
    }

    fn types_in(&self, list: Option<Node>) -> Result<Vec<TypeRef>, Diagnostic> {
        list.into_iter().flat_map(named_children).map(|ty| self.types.read(self.tree.tokens(ty), None)).collect()
    }

    fn class(&mut self, node: Node, nesting: Nesting, parent: Option<ClassId>) -> Result<ClassId, Diagnostic> {
        let (modifiers, modifier_tokens) = self.modifiers(node);
        let is_annotation = self.tokens.is(modifier_tokens.end - 1, b'@');
        let kind = if is_annotation { ClassKind::Annotation } else { class_kind(node).unwrap_or(ClassKind::Class) };
        let clause = tree::part(node, "interfaces").or_else(|| child_of_kind(node, "extends_interfaces"));
        let interfaces = clause.and_then(|clause| clause.first_named_child());
        let class = Class {
            nesting,
            parent,
            modifiers,
            type_parameters: self.type_parameters(node),
            extends: self.types_in(tree::part(node, "superclass"))?.pop(),
            implements: self.types_in(interfaces)?,
            ..Class::new(Flags::empty(), kind, self.name(node)?)
        };
        let id = self.found.classes.push(class);
        if let Some(components) = tree::part(node, "parameters") {
            self.record_components(components, id)?;
        }
        let name = self.tree.tokens(self.field(node, "name")?).start;
        let site = ClassSite {
            header: self.tokens.span(modifier_tokens.end - 1).start,
            keyword: self.tokens.span(name - 1),
            name_end: self.tokens.span(self.tokens.after_angles(name + 1) - 1).end,
            javadoc: javadoc::before(self.tokens, modifier_tokens.start),
            is_sealed: child_of_kind(node, "modifiers").is_some_and(|it| child_of_kind(it, "sealed").is_some()),
            ..ClassSite::default()
        };
        self.class_body(self.field(node, "body")?, id, site)?;
        Ok(id)
    }

    /// A compact source file declares the members of a class that has neither a name nor braces.
    fn implicit_class(&mut self, root: Node, body: Span) -> Result<(), Diagnostic> {
        let class = Class { nesting: Nesting::TopLevel, ..Class::new(Flags::FINAL, ClassKind::Class, "") };
        let id = self.found.classes.push(class);
        self.members(Some(root), id, ClassSite { header: body.start, body, ..ClassSite::default() })
    }

    fn class_body(&mut self, body: Node, id: ClassId, header: ClassSite) -> Result<(), Diagnostic> {
        let mut site = ClassSite { body: self.span(body), has_braces: true, ..header };
        let mut declarations = Some(body);
        if body.kind() == "enum_body" {
            site.constants = Some(self.enum_constants(body, id)?);
            declarations = child_of_kind(body, "enum_body_declarations");
        }
        self.members(declarations, id, site)
    }

    fn members(&mut self, declarations: Option<Node>, id: ClassId, mut site: ClassSite) -> Result<(), Diagnostic> {
        for member in declarations.into_iter().flat_map(named_children) {
            let kind = match member.kind() {
                "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                    self.fields(member, id).map(|()| MemberKind::State)?
                }
                "block" | "static_initializer" => {
                    let braces = self
                        .span(child_of_kind(member, "block").filter(|_| member.kind() != "block").unwrap_or(member));
                    site.initializer_blocks.push(InitializerBlock { is_static: member.kind() != "block", braces });
                    self.code(member, Some(id)).map(|()| MemberKind::State)?
                }
                _ if class_kind(member).is_some() => {
                    let inner = self.class(member, Nesting::Member, Some(id))?;
                    self.class_mut(id).member_classes.push(inner);
                    MemberKind::Class
                }
                _ => self.method(member, id)?,
            };
            let mut range = self.range(member);
            // A needless semicolon stays with its member.
            while self.tokens.is(range.end, b';') {
                range.end += 1;
            }
            site.members.push((kind, self.tokens.span_of(range)));
        }
        self.class_mut(id).site = Some(site);
        Ok(())
    }

    fn enum_constants(&mut self, body: Node, id: ClassId) -> Result<EnumConstants, Diagnostic> {
        let mut list = EnumConstants { first: None, end: 0, has_trailing_comma: false, has_semicolon: false };
        for child in children(body).filter(|child| child.kind() != "}") {
            let range = self.range(child);
            list.has_semicolon = child.kind() == "enum_body_declarations";
            list.has_trailing_comma = child.kind() == ",";
            list.end = self.tokens.span(if list.has_semicolon { range.start } else { range.end - 1 }).end;
            if child.kind() == "enum_constant" {
                list.first.get_or_insert(self.tokens.span(range.start).start);
                self.enum_constant(child, id)?;
            }
        }
        Ok(list)
    }

    /// Looks through statements and expressions for classes and for Lombok's local variables.
    pub fn code(&mut self, root: Node, class: Option<ClassId>) -> Result<(), Diagnostic> {
        tree::walk(root, |node, ancestors| {
            if !node.is_named() || !self.marks.any(self.tree.tokens(node)) {
                return Ok(false);
            }
            match node.kind() {
                "class_body" => {
                    let anonymous = Class::new(Flags::empty(), ClassKind::Class, "");
                    let creation = *ancestors.last().unwrap_or(&node);
                    let supertype = tree::part(creation, "type").map(|ty| self.types.read(self.tree.tokens(ty), None));
                    let (nesting, extends) = (Nesting::Anonymous, supertype.transpose()?);
                    let id = self.found.classes.push(Class { nesting, parent: class, extends, ..anonymous });
                    self.class_body(node, id, ClassSite { header: self.span(creation).start, ..ClassSite::default() })?;
                    return Ok(false);
                }
                "local_variable_declaration" | "enhanced_for_statement" | "resource" => self.local(node, ancestors)?,
                "method_invocation" => self.member_call(node),
                _ if class_kind(node).is_some() => {
                    let id = self.class(node, Nesting::Local, class)?;
                    if self.class_mut(id).modifiers.annotations.iter().any(|annotation| annotation.is_expandable) {
                        self.class_mut(id).later_calls = self.calls_after(node, ancestors);
                    }
                    return Ok(false);
                }
                _ => {}
            }
            Ok(true)
        })
    }
}
