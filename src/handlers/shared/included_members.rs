//! Which members `toString`, `equals` and `hashCode` look at, and in what order.

use std::sync::Arc;

use super::arguments::misuse;
use super::context::Context;
use super::read::{Included, Read};
use crate::base::diagnostic::Diagnostic;
use crate::java::model::{Annotation, ClassId, FieldId, MethodId, TypeRef};
use crate::lombok::Lombok;

/// How one annotation selects members.
pub struct Selection<'a> {
    pub annotation: Option<&'a Annotation>,
    pub include: Lombok,
    pub exclude: Lombok,
    /// The argument with which an included method names the field that it stands for.
    pub replaces: &'static str,
    pub only_explicit: bool,
    pub takes_transient: fn(&Context) -> bool,
    pub uses_getters: bool,
    pub default_rank: fn(&TypeRef) -> i32,
    pub follows_ranks: fn(&Context) -> bool,
}

/// Higher ranks first, then in source order.
pub fn select(context: &Context, class: ClassId, selection: &Selection) -> Result<Vec<Included>, Diagnostic> {
    let listed = |name: &str| selection.annotation.and_then(|annotation| annotation.strings(name));
    let (only, except) = (listed("of"), listed("exclude"));
    let mut ranked = Vec::new();
    let mut add = |included: Included, ty: &TypeRef, position: usize| {
        let rank = included
            .include
            .as_ref()
            .and_then(|include| include.integer("rank"))
            .unwrap_or_else(|| (selection.default_rank)(ty));
        ranked.push((std::cmp::Reverse(rank), position, included));
    };
    let mut has_marks = selection.only_explicit;
    let mut replaced = Vec::new();
    for (index, method) in context[class].methods.iter().enumerate() {
        let Some(include) = method.modifiers.annotation(selection.include) else { continue };
        if !method.parameters.is_empty() {
            return Err(misuse(include, "is on a method with parameters", "include a method that takes none"));
        }
        has_marks = true;
        replaced.push(include.nonempty(selection.replaces).unwrap_or(&method.name));
        let read = Read::method(context, MethodId { class, index });
        add(
            Included { name: method.name.clone(), read, include: Some(Arc::clone(include)) },
            &method.return_type,
            method.site.unwrap_or(include.span).start,
        );
    }
    for (index, field) in context[class].fields.iter().enumerate() {
        let (include, exclude) =
            (field.modifiers.annotation(selection.include), field.modifiers.annotation(selection.exclude));
        has_marks |= include.or(exclude).is_some();
        let is_taken = match (include, exclude, &only) {
            (Some(include), Some(_), _) => {
                return Err(misuse(include, "stands together with `Exclude`", "remove one of them"));
            }
            (Some(_), None, _) => true,
            _ if exclude.is_some() || selection.only_explicit => false,
            (_, _, Some(only)) => only.contains(&field.name.as_str()),
            _ => {
                let is_named = except.iter().flatten().chain(&replaced).any(|name| *name == field.name);
                field.is_property() && !is_named && (!field.is_transient() || (selection.takes_transient)(context))
            }
        };
        if is_taken {
            let read = Read::property(context, FieldId { class, index }, selection.uses_getters);
            add(
                Included { name: field.name.clone(), read, include: include.cloned() },
                &field.ty,
                field.site.map_or(0, |site| site.name.start),
            );
        }
    }
    if let Some(annotation) = selection.annotation
        && has_marks
        && (only.is_some() || except.is_some())
    {
        let remedy =
            "choose members either with `of` and `exclude`, or with `Include`, `Exclude` and `onlyExplicitlyIncluded`";
        return Err(misuse(annotation, "mixes two ways of choosing members", remedy));
    }
    ranked.sort_by_key(|&(_, position, _)| position);
    if !ranked.is_sorted_by_key(|&(rank, ..)| rank) && (selection.follows_ranks)(context) {
        ranked.sort_by_key(|&(rank, ..)| rank);
    }
    Ok(ranked.into_iter().map(|(_, _, included)| included).collect())
}
