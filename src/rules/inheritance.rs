//! What a class inherits. The index answers for the sources, and javac for the rest. `None` means that neither can.

use super::state::Tidy;
use crate::base::text::Span;
use crate::java::model::facts::{INHERITANCE_MARKER, Inheritance};
use crate::java::model::{ClassId, ClassKind, FieldId, Flags, MemberId, Method, MethodId, TypeRef};
use crate::java::{Ancestry, Hierarchy};

impl<'a> Tidy<'a, '_> {
    pub fn inherits_field(&mut self, class: ClassId, name: &str) -> Option<bool> {
        let known = self.in_sources(class, |ancestry| ancestry.has_field(name));
        known.or_else(|| Some(self.inheritance(class)?.fields.contains(name)))
    }

    pub fn inherits_method(&mut self, class: ClassId, name: &str) -> Option<bool> {
        let known = self.in_sources(class, |ancestry| ancestry.has_method(name));
        known.or_else(|| Some(self.inheritance(class)?.methods.contains(name)))
    }

    /// Tells whether a method overrides or implements one. This asks only the index.
    pub fn overrides_in_sources(&self, method: MethodId) -> Option<bool> {
        self.in_sources(method.class, |ancestry| ancestry.is_overridden_by(&self.context[method]))
    }

    pub fn overrides(&mut self, method: MethodId) -> Option<bool> {
        let signature = (self.context[method].name.clone(), self.context[method].parameters.len());
        self.overrides_in_sources(method)
            .or_else(|| Some(self.inheritance(method.class)?.overriding.contains(&signature)))
    }

    /// Tells whether it could show when the class, and so its supertypes, are initialized.
    pub fn may_run_static_code(&self, class: ClassId) -> bool {
        let stays = |index: usize| !self.context.changes.omits(MemberId::Field(FieldId { class, index }));
        self.context[class].may_run_static_code(&self.context.file.source, stays)
            || self.in_sources(class, |ancestry| ancestry.may_run_static_code()) != Some(false)
    }

    /// Tells whether a stream holds the fields and the ID of the class.
    pub fn is_serializable(&mut self, class: ClassId) -> Option<bool> {
        if self.context[class].kind == ClassKind::Enum || self.context[class].supertypes().next().is_none() {
            return Some(false);
        }
        self.with_members().is_serializable(class).or_else(|| Some(self.inheritance(class)?.is_serializable))
    }

    fn in_sources(&self, class: ClassId, ask: impl FnOnce(&Ancestry) -> Option<bool>) -> Option<bool> {
        if self.context[class].supertypes().next().is_none() {
            return Some(false);
        }
        ask(&self.with_members().ancestry(class))
    }

    fn with_members(&self) -> &Hierarchy<'a> {
        let context = &self.context;
        self.hierarchy
            .get_or_init(|| Hierarchy::with_members(context.file, &context.changes, context.environment.index))
    }

    fn inheritance(&mut self, class: ClassId) -> Option<&'a Inheritance> {
        self.asks_inheritance = true;
        let question = self.question_about(class);
        self.look_up(|facts| facts.inheritance.get(&question?))
    }

    /// Of the generated classes, only the abstract one of `@SuperBuilder` can inherit what the file doesn't show.
    fn question_about(&self, id: ClassId) -> Option<usize> {
        match &self.context[id] {
            class if class.site.is_some() => Some(self.body_of(id).start),
            class if class.modifiers.is_abstract() => Some(self.body_of(class.parent?).start + 1),
            _ => None,
        }
    }

    /// One answer decides which question comes next, so a draft asks about all its classes or none.
    pub fn mark_classes_for_javac(&mut self) {
        if !self.is_draft() || !self.asks_inheritance {
            return;
        }
        for class in self.context.changes.ids() {
            let is_heir = self.context[class].supertypes().next().is_some() && !self.context[class].is_interface();
            if let Some(question) = self.question_about(class).filter(|_| is_heir) {
                let marker =
                    Method::new(Flags::PRIVATE, TypeRef::simple("void"), format!("{INHERITANCE_MARKER}{question}"));
                self.context.changes.add_method(class, marker.with_body(""), Span::default());
            }
        }
    }
}
