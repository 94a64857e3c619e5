//! What every handler works with.

use std::cell::Cell;
use std::rc::Rc;

use super::{Handled, added_annotations};
use crate::config::options::CodeStyle;
use crate::config::{LombokConfig, LombokVersion, Settings};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Annotation, Class, ClassId, ClassKind, Field, FieldId, Flags, MemberId, Method, MethodId, Unit};
use crate::text::Span;

pub struct Context<'a> {
    pub unit: &'a mut Unit,
    pub source: &'a str,
    pub settings: &'a Settings,
    pub config: &'a LombokConfig,
    /// The annotation that is being expanded.
    pub maker: Span,
    assumptions: Cell<Assumptions>,
}

/// What the result depends on although neither a flag nor a build file gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumptions {
    pub lombok_version: bool,
    pub release: bool,
}

impl<'a> Context<'a> {
    pub fn new(unit: &'a mut Unit, source: &'a str, settings: &'a Settings) -> Context<'a> {
        Context {
            unit,
            source,
            settings,
            config: &settings.lombok,
            maker: Span::default(),
            assumptions: Cell::default(),
        }
    }

    pub fn assumptions(&self) -> Assumptions {
        self.assumptions.get()
    }

    /// Whether Lombok is 1.18.`patch` or later.
    pub fn has_version(&self, patch: u16) -> bool {
        self.settings.version() >= LombokVersion::patch(patch)
    }

    /// Like [`Self::has_version`], for where the answer changes the result. So ask it last in a condition.
    pub fn since(&self, patch: u16) -> bool {
        let lombok_version = self.assumptions().lombok_version || self.settings.lombok_version.is_none();
        self.assumptions.set(Assumptions { lombok_version, ..self.assumptions() });
        self.has_version(patch)
    }

    /// Whether the file is compiled for this Java release or a later one. Ask it last in a condition.
    pub fn has_release(&self, release: u8) -> bool {
        let is_assumed = self.assumptions().release || self.settings.release.is_none();
        self.assumptions.set(Assumptions { release: is_assumed, ..self.assumptions() });
        self.settings.release.is_none_or(|own| own >= release)
    }

    /// Whether generated code is to use `java.util.Objects`. A variable named `java` can make it impossible to name.
    pub fn is_idiomatic(&self) -> bool {
        let words = &self.unit.words;
        let may_be_hidden =
            || words.contains("java") && (words.contains("Objects") || self.settings.siblings.contains("Objects"));
        let declares_java = |class: &Class| {
            class.fields.position("java").is_some()
                || class.methods.iter().flat_map(|method| &method.parameters).any(|parameter| parameter.name == "java")
        };
        self.settings.options.style == Some(CodeStyle::Idiomatic)
            && !(may_be_hidden() && self.unit.classes.iter().any(declares_java))
    }

    pub fn add_field(&mut self, class: ClassId, mut field: Field) -> FieldId {
        field.modifiers.annotations.extend(added_annotations::on_every_member(self, &field.modifiers));
        let id = FieldId { class, index: self.unit[class].fields.push(field) };
        self.made(MemberId::Field(id));
        id
    }

    pub fn add_method(&mut self, class: ClassId, mut method: Method) -> MethodId {
        method.modifiers.annotations.extend(added_annotations::on_every_member(self, &method.modifiers));
        method.modifiers.annotations.extend(added_annotations::generated_mark(self, class));
        let id = MethodId { class, index: self.unit[class].methods.push(method) };
        self.made(MemberId::Method(id));
        id
    }

    pub fn add_class(&mut self, parent: ClassId, mut class: Class) -> ClassId {
        class.modifiers.annotations.extend(added_annotations::on_every_member(self, &class.modifiers));
        class.modifiers.annotations.extend(added_annotations::generated_mark(self, parent));
        let id = self.unit.add_member_class(parent, class);
        self.made(MemberId::Class(id));
        id
    }

    /// Notes that the annotation at hand made a member.
    pub fn made(&mut self, member: MemberId) {
        self.unit.makers.push((member, self.maker));
    }

    pub fn require_kind(&self, class: ClassId, kinds: &[ClassKind], annotation: &Annotation) -> Handled {
        let describe = |kind: &ClassKind| match kind {
            ClassKind::Class => "a class",
            ClassKind::Enum => "an enum",
            ClassKind::Record => "a record",
            ClassKind::Interface => "an interface",
            ClassKind::Annotation => "an annotation type",
        };
        if kinds.contains(&self.unit[class].kind) {
            return Ok(());
        }
        let allowed: Vec<&str> = kinds.iter().map(describe).collect();
        let cause = format!("doesn't work in {}", describe(&self.unit[class].kind));
        Err(misuse(annotation, &cause, &format!("use it in {}, or remove it", allowed.join(" or "))))
    }

    /// Lombok adds static members only to classes that older Java allows them in.
    pub fn require_static_members(&self, class: ClassId, annotation: &Annotation) -> Handled {
        let is_in_enum = self.unit[class].parent.is_some_and(|parent| self.unit[parent].kind == ClassKind::Enum);
        match self.unit.is_static(class) || (is_in_enum && !self.unit.is_local(class)) || !self.has_version(22) {
            true => Ok(()),
            false => Err(misuse(annotation, "doesn't work in an inner class", "make the class static")),
        }
    }

    /// The annotations that an argument such as `onMethod` hands on.
    pub fn passed_on(&self, annotation: &Annotation, argument: &str) -> Result<Vec<Rc<Annotation>>, Diagnostic> {
        let annotations = annotation.passed_on(argument);
        if !annotations.is_empty() && self.has_version(34) {
            self.require_allowed("onX", annotation.span)?;
        }
        Ok(annotations)
    }

    pub fn require_allowed(&self, feature: &str, span: Span) -> Handled {
        match self.config.forbids(feature) {
            true => {
                let cause = format!("lombok.config forbids this with `lombok.{feature}.flagUsage = error`");
                Err(Problem::Misuse.at(span, cause, "remove it here, or remove that line"))
            }
            false => Ok(()),
        }
    }
}

/// An error whose cause continues the annotation's name.
pub fn misuse(annotation: &Annotation, cause: &str, remedy: &str) -> Diagnostic {
    Problem::Misuse.at(annotation.span, format!("`@{}` {cause}", annotation.simple_name()), remedy)
}

/// The keyword for an `AccessLevel` argument. `None` stands for `AccessLevel.NONE`.
pub fn access(annotation: &Annotation, argument: &str, default: Flags) -> Option<Flags> {
    match annotation.enum_constant(argument) {
        None => Some(default),
        Some("PUBLIC") => Some(Flags::PUBLIC),
        Some("PROTECTED") => Some(Flags::PROTECTED),
        Some("PRIVATE") => Some(Flags::PRIVATE),
        Some("NONE") => None,
        Some(_) => Some(Flags::empty()),
    }
}

/// Checks that an argument can name a member.
pub fn require_identifier(annotation: &Annotation, name: &str) -> Handled {
    match crate::model::code::is_identifier(name) {
        true => Ok(()),
        false => Err(misuse(
            annotation,
            &format!("would make a member named {name:?}"),
            "choose a name that is a Java identifier",
        )),
    }
}
