//! Reads fields, methods and constructors.

use super::declarations::DeclarationReader;
use super::javadoc;
use super::tree::{self, Node, child_of_kind, named_children};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Span;
use crate::java::model::{
    ClassId, Field, FieldKind, FieldSite, Flags, Initializer, MemberKind, Method, MethodKind, Parameter, TypeRef,
};

impl DeclarationReader<'_> {
    /// Gives the type in `ty`, with the brackets that `declarator` has after its name.
    fn declared_type(&self, ty: Node, declarator: Node) -> Result<TypeRef, Diagnostic> {
        let brackets = tree::part(declarator, "dimensions").map(|brackets| self.tree.tokens(brackets));
        self.types.read(self.tree.tokens(ty), brackets)
    }

    pub fn fields(&mut self, node: Node, class: ClassId) -> Result<(), Diagnostic> {
        for declarator in named_children(node).filter(|child| child.kind() == "variable_declarator") {
            let field = self.variable(node, declarator)?;
            self.class_mut(class).fields.push(field);
            tree::part(declarator, "value").map_or(Ok(()), |value| self.code(value, Some(class)))?;
        }
        Ok(())
    }

    pub fn record_components(&mut self, list: Node, class: ClassId) -> Result<(), Diagnostic> {
        for component in named_children(list) {
            let mut field = Field { kind: FieldKind::RecordComponent, ..self.variable(component, component)? };
            field.modifiers.flags = Flags::PRIVATE | Flags::FINAL;
            self.class_mut(class).fields.push(field);
        }
        Ok(())
    }

    pub fn enum_constant(&mut self, node: Node, class: ClassId) -> Result<(), Diagnostic> {
        let name = self.tokens.span_of(self.tree.tokens(self.field(node, "name")?));
        let ty = TypeRef::simple(self.class_mut(class).name.clone());
        let mut modifiers = self.modifiers(node).0;
        modifiers.flags = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
        let site = Some(FieldSite { ty: name, name, dimensions: Span::at(name.end), ..FieldSite::default() });
        let constant = Field::new(modifiers.flags, ty, self.name(node)?);
        self.class_mut(class).fields.push(Field { kind: FieldKind::EnumConstant, modifiers, site, ..constant });
        self.code(node, Some(class))
    }

    fn variable(&self, declaration: Node, declarator: Node) -> Result<Field, Diagnostic> {
        let (modifiers, modifier_tokens) = self.modifiers(declaration);
        let ty = self.field(declaration, "type")?;
        let name = self.span(self.field(declarator, "name")?);
        let brackets = tree::part(declarator, "dimensions").map(|brackets| self.span(brackets));
        let value = tree::part(declarator, "value");
        let site = FieldSite {
            ty: self.tokens.span_of(self.tree.tokens(ty)),
            name,
            dimensions: brackets.unwrap_or(Span::at(name.end)),
            equals_sign: child_of_kind(declarator, "=").map(|sign| self.span(sign)),
            initializer: value.map(|value| self.span(value)),
        };
        let is_array_literal = value.is_some_and(|value| value.kind() == "array_initializer");
        Ok(Field {
            initializer: site.initializer.map(|span| Initializer::Written { span, is_array_literal }),
            doc: javadoc::read(self.tokens, modifier_tokens),
            modifiers,
            site: Some(site),
            ..Field::new(Flags::empty(), self.declared_type(ty, declarator)?, self.name(declarator)?)
        })
    }

    pub fn method(&mut self, node: Node, class: ClassId) -> Result<MemberKind, Diagnostic> {
        let (mut modifiers, modifier_tokens) = self.modifiers(node);
        let name = self.tree.tokens(self.field(node, "name")?).start;
        let mut method = match tree::part(node, "type") {
            Some(ty) => {
                // Annotations between the type parameters and the return type are modifiers too.
                let late = self.range(ty).start.max(modifier_tokens.end)..self.tree.tokens(ty).start;
                modifiers.annotations.extend(self.annotations.within(late).iter().map(|entry| entry.claim()));
                Method::new(Flags::empty(), self.declared_type(ty, node)?, self.tokens.name(name))
            }
            None if self.tokens.name(name) != self.class_mut(class).name => {
                let cause = "this method has no return type, and is not named as a constructor";
                return Err(super::lexer::syntax_error(self.tokens.span(name), cause));
            }
            None => Method::constructor(Flags::empty()),
        };
        match tree::part(node, "parameters") {
            Some(list) => method.parameters = self.parameters(list)?,
            None => method.kind = MethodKind::CompactConstructor,
        }
        let thrown = child_of_kind(node, "throws").into_iter().flat_map(named_children);
        method.throws = thrown.map(|ty| self.types.code(self.range(ty))).collect();
        method.type_parameters = self.type_parameters(node);
        method.site = Some(self.tokens.span(name));
        let header = self.tokens.span(modifier_tokens.end - 1).start;
        if modifiers.annotations.iter().any(|annotation| annotation.is_expandable) {
            method.written_doc = javadoc::read(self.tokens, modifier_tokens);
        }
        method.modifiers = modifiers;
        if let Some(block) = tree::part(node, "body") {
            self.found.method_braces.push(self.tree.tokens(block).start);
            method.body = Some(Box::new(self.body(block, header)));
            self.code(block, Some(class))?;
        }
        let kind = if method.is_constructor() { MemberKind::Constructor } else { MemberKind::Method };
        self.class_mut(class).methods.push(method);
        Ok(kind)
    }

    fn parameters(&self, list: Node) -> Result<Vec<Parameter>, Diagnostic> {
        let is_receiver = |node: &Node| self.tokens.previous(self.tree.tokens(*node).end) == "this";
        let read = |node: Node| {
            let ty = self.field(node, "type")?;
            Ok(Parameter {
                modifiers: self.modifiers(node).0,
                is_varargs: self.tokens.previous(self.tree.tokens(ty).end) == ".",
                ..Parameter::new(self.declared_type(ty, node)?, self.name(node)?)
            })
        };
        named_children(list).filter(|node| !is_receiver(node)).map(read).collect()
    }
}
