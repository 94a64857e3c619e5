//! `--non-null-annotation` puts a team's own annotation where Lombok's `@NonNull` stood, and on its copies.
//!
//! ```text
//! void put(@NonNull Map.Entry<K, V> entry)        void put(Map.@NonNull Entry<K, V> entry)
//! ```
//!
//! One that stands only on types, such as JSpecify's, has to move into a qualified name or an array type.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Context;
use crate::config::NullAnnotations;
use crate::model::{Annotation, Modifiers, Type};
use crate::text::{Edit, Span};

struct Substitute {
    annotation: Rc<Annotation>,
    /// `None` where it may stand on declarations and types alike, or where we don't know.
    is_type_use: Option<bool>,
    edits: Vec<Edit>,
    /// The written annotations that have been dealt with.
    seen: FxHashSet<Span>,
}

fn is_replaced(annotation: &Annotation) -> bool {
    annotation.is_expanded() && annotation.is("lombok.NonNull")
}

pub fn apply(context: &mut Context) {
    let Some(name) = &context.settings.options.non_null_annotation else { return };
    let (annotation, is_type_use) = (Annotation::generated(name, ""), NullAnnotations::is_type_use(name));
    let mut substitute = Substitute { annotation, is_type_use, edits: Vec::new(), seen: FxHashSet::default() };
    for class in &mut context.unit.classes {
        substitute.seen.extend(class.modifiers.annotations.iter().map(|annotation| annotation.span));
        class.fields.iter_mut().for_each(|field| substitute.on_declaration(&mut field.modifiers, &mut field.ty));
        for method in class.methods.iter_mut() {
            substitute.on_declaration(&mut method.modifiers, &mut method.return_type);
            method
                .parameters
                .iter_mut()
                .for_each(|parameter| substitute.on_declaration(&mut parameter.modifiers, &mut parameter.ty));
        }
    }
    // The rest stand inside types, or on variables within a method.
    for other in context
        .unit
        .lombok_annotations
        .iter()
        .filter(|other| is_replaced(other) && !substitute.seen.contains(&other.span))
    {
        let following =
            context.source[other.span.end..].trim_start().split([' ', '<', '>', ',', ')']).next().unwrap_or("");
        let takes_type_use =
            !following.contains('.') && !following.starts_with(char::is_lowercase) || following.starts_with("...");
        if is_type_use != Some(false) && takes_type_use {
            substitute.edits.push(Edit::replace(other.span, substitute.annotation.code.clone()));
        }
    }
    context.unit.replacements.extend(substitute.edits);
}

impl Substitute {
    fn on_declaration(&mut self, modifiers: &mut Modifiers, ty: &mut Type) {
        let Some(position) = modifiers.annotations.iter().position(|annotation| is_replaced(annotation)) else {
            return;
        };
        let span = modifiers.annotations[position].span;
        let is_first_sight = modifiers.site.is_some() && self.seen.insert(span);
        if ty.primitive().is_some() || ty.name == "void" || modifiers.has(self.annotation.name()) {
            return;
        }
        let (code, goes_on_type) = (&self.annotation.code, self.is_type_use == Some(true));
        match (&modifiers.site, ty.annotation_place.filter(|_| goes_on_type)) {
            (None, _) if goes_on_type => *ty = ty.clone().with_type_use(&self.annotation),
            (None, _) => modifiers.annotations[position] = Rc::clone(&self.annotation),
            _ if !is_first_sight => {}
            (_, Some(place)) => {
                self.edits.push(Edit::insert(place, format!("{}{code} ", if ty.is_array() { " " } else { "" })))
            }
            (_, None) => self.edits.push(Edit::replace(span, code.clone())),
        }
    }
}
