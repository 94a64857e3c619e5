//! Reads what handlers need to know about statements: blocks, local variables, null checks and calls.

use std::convert::Infallible;

use super::declarations::DeclarationReader;
use super::tokens::Kind;
use super::tree::{self, Node, child_of_kind, children, named_children};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Span;
use crate::java::model::{
    Block, Body, BodySite, Call, ConstructorCall, InferredType, LaterVariable, Local, LocalPlace, LocalValue,
    MemberCall, NullCheckForm, Statements, WrittenAssignment,
};

fn statements_of(block: Node) -> impl Iterator<Item = Node> {
    children(block).filter(|child| !matches!(child.kind(), "{" | "}" | ":" | "switch_label"))
}

fn without_parentheses(mut expression: Node) -> Node {
    while expression.kind() == "parenthesized_expression"
        && let Some(inner) = expression.first_named_child()
    {
        expression = inner;
    }
    expression
}

/// Only the name of a constant shows nothing of being one.
fn may_be_constant(expression: Node) -> bool {
    const NEVER_CONSTANT: [&str; 13] = [
        "method_invocation",
        "object_creation_expression",
        "array_creation_expression",
        "array_access",
        "assignment_expression",
        "update_expression",
        "instanceof_expression",
        "switch_expression",
        "lambda_expression",
        "method_reference",
        "class_literal",
        "null_literal",
        "this",
    ];
    tree::walk(expression, |node, _| if NEVER_CONSTANT.contains(&node.kind()) { Err(()) } else { Ok(true) }).is_ok()
}

impl DeclarationReader<'_> {
    pub fn body(&self, block: Node, header: usize) -> Body {
        let constructor_call = statements_of(block).next().filter(|&first| self.is_constructor_call(first));
        let brace = self.tree.tokens(block).start;
        let site = BodySite {
            header_end: self.tokens.span(brace - 1).end,
            braces: self.tokens.span_of(self.tree.tokens(block)),
            // The parser may have skipped the statements.
            constructor_call: match (self.tokens.text(brace + 1), self.tokens.text(brace + 2)) {
                ("this", "(") => Some(ConstructorCall::This),
                ("super", "(") => Some(ConstructorCall::Super),
                _ => None,
            },
            null_checks: self.leading_null_checks(block),
            assignments: self.leading_assignments(block),
        };
        let statements = Statements::Written(self.rest_of(block, constructor_call, header));
        Body { site: Some(Box::new(site)), ..Body::new(statements) }
    }

    fn leading_assignments(&self, body: Node) -> Vec<WrittenAssignment> {
        let statements = statements_of(body).filter(|&statement| !self.is_constructor_call(statement));
        statements.map_while(|statement| self.field_assignment(statement)).collect()
    }

    /// Reads `this.field = variable;`.
    fn field_assignment(&self, statement: Node) -> Option<WrittenAssignment> {
        let assignment = child_of_kind(statement, "assignment_expression")?;
        let (target, value) = (tree::part(assignment, "left")?, tree::part(assignment, "right")?);
        let is_plain = statement.kind() == "expression_statement"
            && tree::part(assignment, "operator")?.kind() == "="
            && tree::part(target, "object")?.kind() == "this"
            && value.kind() == "identifier";
        let name = |node: Node| self.tokens.name(self.tree.tokens(node).start);
        let field = name(tree::part(target, "field")?);
        is_plain.then(|| WrittenAssignment { field, variable: name(value), variable_span: self.span(value) })
    }

    /// Gives what follows the statement `after` in `block`, or all of the block.
    fn rest_of(&self, block: Node, after: Option<Node>, owner: usize) -> Block {
        let range = self.tree.tokens(block);
        let ends_at_brace = block.kind() != "switch_block_statement_group";
        let first = after.map_or(range.start + 1, |statement| self.tree.tokens(statement).end);
        let end =
            if ends_at_brace { self.tokens.span(range.end - 1).start } else { self.tokens.span(range.end - 1).end };
        Block {
            span: Span::new(self.tokens.span(first - 1).end, end),
            ends_at_brace,
            is_empty: first + usize::from(ends_at_brace) >= range.end,
            first_statement: statements_of(block).next().map(|statement| self.span(statement).start),
            owner,
        }
    }

    fn is_constructor_call(&self, statement: Node) -> bool {
        if statement.kind() != "expression_statement" {
            return statement.kind() == "explicit_constructor_invocation";
        }
        matches!(statement.first_named_child().and_then(|call| self.called_name(call)), Some("this" | "super"))
    }

    fn called_name(&self, call: Node) -> Option<&str> {
        if call.kind() != "method_invocation" {
            return None;
        }
        let name = tree::part(call, "name")?;
        Some(self.tokens.text(self.tree.tokens(name).start))
    }

    /// Gives the variables checked by the first statements, which may stand in `try` and `synchronized` blocks.
    fn leading_null_checks(&self, body: Node) -> Vec<(String, NullCheckForm)> {
        let mut checked = Vec::new();
        let mut next_block = Some(body);
        while let Some(block) = next_block.take() {
            for statement in statements_of(block).filter(|&statement| !self.is_constructor_call(statement)) {
                if matches!(
                    statement.kind(),
                    "try_statement" | "try_with_resources_statement" | "synchronized_statement"
                ) {
                    next_block = tree::part(statement, "body");
                    break;
                }
                let Some(variable) = self.null_checked(statement) else { break };
                let form = match statement.kind() {
                    "if_statement" => NullCheckForm::If,
                    "assert_statement" => NullCheckForm::Assert,
                    _ => NullCheckForm::Call,
                };
                checked.push((self.tokens.name(self.tree.tokens(variable).start), form));
            }
        }
        checked
    }

    fn null_checked<'tree>(&self, statement: Node<'tree>) -> Option<Node<'tree>> {
        let variable = match statement.kind() {
            "if_statement" => {
                let then = tree::part(statement, "consequence")?;
                let first = if then.kind() == "block" { statements_of(then).next()? } else { then };
                if first.kind() != "throw_statement" {
                    return None;
                }
                compared_with_null(tree::part(statement, "condition")?, "==")
            }
            "assert_statement" => compared_with_null(statement.first_named_child()?, "!="),
            "expression_statement" => {
                let expression = statement.first_named_child()?;
                let is_assignment =
                    expression.kind() == "assignment_expression" && tree::part(expression, "operator")?.kind() == "=";
                let call = if is_assignment { tree::part(expression, "right")? } else { expression };
                if !matches!(self.called_name(call)?, "requireNonNull" | "checkNotNull") {
                    return None;
                }
                tree::part(call, "arguments")?.first_named_child()
            }
            _ => None,
        }?;
        (variable.kind() == "identifier" && self.tokens.is_word(self.tree.tokens(variable).start)).then_some(variable)
    }

    /// Records a local variable, a loop variable or a resource if it has something of Lombok's.
    pub fn local(&mut self, node: Node, ancestors: &[Node]) -> Result<(), Diagnostic> {
        let Some(ty) = tree::part(node, "type") else { return Ok(()) };
        let type_start = self.tree.tokens(ty).start;
        let is_for_each = node.kind() == "enhanced_for_statement";
        let start = if is_for_each { self.tree.tokens(node).start + 2 } else { self.range(node).start };
        let inferred_end = self.names.inferred_type(type_start);
        if inferred_end.is_none()
            && !self.annotations.within(start..type_start).iter().any(|entry| entry.annotation.is_expandable)
        {
            return Ok(());
        }
        let mut declarators = named_children(node).filter(|child| child.kind() == "variable_declarator");
        let declarator = declarators.next().unwrap_or(node);
        let later_variables = declarators.map(|later| LaterVariable {
            comma: self.tokens.span(self.tree.tokens(later).start - 1),
            start: self.span(later).start,
            ty: self.types.code(self.tree.tokens(ty)),
            has_value: tree::part(later, "value").is_some(),
        });
        let later_variables: Vec<_> = later_variables.collect();
        let place = match (node.kind(), ancestors) {
            ("enhanced_for_statement", _) => LocalPlace::ForEach,
            ("resource", _) => LocalPlace::Resource,
            (_, [.., parent]) if parent.kind() != "for_statement" => {
                let mut rest = self.rest_of(*parent, Some(node), self.span(*parent).start);
                rest.span.start = later_variables.first().map_or(rest.span.start, |second| second.comma.end);
                LocalPlace::Statement(rest)
            }
            _ => LocalPlace::ForInitializer,
        };
        let value = tree::part(declarator, "value").map(without_parentheses);
        let local = Local {
            name: self.name(declarator)?,
            modifiers: self.modifiers_in(start..type_start),
            inferred_type: inferred_end.map(|end| InferredType {
                span: self.tokens.span_of(type_start..end),
                is_val: self.tokens.previous(end) == "val",
            }),
            place,
            equals_sign: child_of_kind(declarator, "=").map(|sign| self.span(sign)),
            may_be_constant: !is_for_each && value.is_some_and(may_be_constant),
            value: match value.map(|value| value.kind()) {
                None => LocalValue::Missing,
                Some("null_literal") => LocalValue::Null,
                Some("array_initializer") => LocalValue::ArrayLiteral,
                Some("lambda_expression" | "method_reference") => LocalValue::Function,
                Some(_) if value.is_some_and(|value| self.has_evident_type(value)) => LocalValue::EvidentType,
                Some(_) => LocalValue::Other,
            },
            later_variables,
        };
        self.found.locals.push(local);
        Ok(())
    }

    fn has_evident_type(&self, value: Node) -> bool {
        let range = self.tree.tokens(value);
        if range.len() == 1 {
            return self.tokens.kind(range.start) == Some(Kind::Literal) || matches!(value.kind(), "true" | "false");
        }
        let has_diamond = range.clone().any(|index| self.tokens.is(index, b'<') && self.tokens.is(index + 1, b'>'));
        matches!(value.kind(), "object_creation_expression" | "array_creation_expression")
            && self.tokens.text(range.start) == "new"
            && child_of_kind(value, "class_body").is_none()
            && !has_diamond
    }

    /// Records a call if it has a receiver.
    pub fn member_call(&mut self, call: Node) {
        let [Some(receiver), Some(name), Some(arguments)] =
            ["object", "name", "arguments"].map(|field| tree::part(call, field))
        else {
            return;
        };
        let (tokens, parentheses) = (self.tokens, self.tree.tokens(arguments));
        let span = self.span(receiver);
        let type_arguments = tree::part(call, "type_arguments");
        let call = MemberCall {
            receiver: span,
            // A parenthesis can be written as a Unicode escape.
            is_parenthesized: receiver.kind() == "parenthesized_expression"
                && [self.tree.tokens(receiver).start, self.tree.tokens(receiver).end - 1]
                    .iter()
                    .all(|&index| tokens.span(index).range().len() == 1),
            dot: tokens.span(self.tree.tokens(type_arguments.unwrap_or(name)).start - 1).start,
            type_arguments: type_arguments.map(|list| self.span(list)),
            name: self.span(name),
            arguments: tokens.span(parentheses.start).end,
            has_arguments: parentheses.len() > 2,
        };
        self.found.member_calls.push(call);
    }

    /// Gives the calls without a receiver in the statements that follow `statement` in its block.
    pub fn calls_after(&self, statement: Node, ancestors: &[Node]) -> Vec<Call> {
        let mut calls = Vec::new();
        let siblings = ancestors.last().into_iter().flat_map(|&block| statements_of(block));
        for later in siblings.filter(|sibling| sibling.byte_range().start >= statement.byte_range().end) {
            let Ok(()) = tree::walk::<Infallible>(later, |node, around| {
                if let Some(name) = self.called_name(node)
                    && tree::part(node, "object").is_none()
                {
                    let is_in_inner_class = around.iter().any(|outer| outer.kind() == "class_body");
                    let lambdas = (0..around.len()).filter(|&depth| around[depth].kind() == "lambda_expression");
                    let lambda_types = lambdas.map(|depth| self.initialized_type(&around[..depth])).collect();
                    let start = self.span(node).start;
                    calls.push(Call { name: name.to_owned(), start, is_in_inner_class, lambda_types });
                }
                Ok(true)
            });
        }
        calls
    }

    /// Gives the type of the local variable whose value has these ancestors.
    fn initialized_type(&self, ancestors: &[Node]) -> Option<String> {
        let [.., declaration, declarator] = ancestors else { return None };
        if declaration.kind() != "local_variable_declaration" || declarator.kind() != "variable_declarator" {
            return None;
        }
        Some(self.types.read(self.tree.tokens(tree::part(*declaration, "type")?), None).ok()?.name.clone())
    }
}

/// Gives `x` in `x == null` or `x != null`.
fn compared_with_null<'tree>(condition: Node<'tree>, operator: &str) -> Option<Node<'tree>> {
    let comparison = without_parentheses(condition);
    let has = |field: &str, kind: &str| tree::part(comparison, field).is_some_and(|part| part.kind() == kind);
    if has("operator", operator) && has("right", "null_literal") { tree::part(comparison, "left") } else { None }
}
