//! `@ExtensionMethod` lets a class call static methods as if their first argument had them.
//!
//! ```text
//! @ExtensionMethod(Arrays.class)
//! ...
//! numbers.copyOf(2).sort();       Arrays.sort(Arrays.copyOf(numbers, 2));
//! ```
//!
//! An extension method wins over a real one, unless `suppressBaseMethods` is false.

use super::context::misuse;
use super::questions::{self, class_literals};
use super::{Context, Handled};
use crate::model::facts::{CALL_MARKER, EXTENSION_MARKER};
use crate::model::{Annotation, ClassId, ClassKind, MemberCall, code};
use crate::text::{Edit, Span, lines};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let kinds = [ClassKind::Class, ClassKind::Enum, ClassKind::Interface, ClassKind::Record];
    context.require_kind(class, &kinds, annotation)?;
    let providers = class_literals(annotation, "value");
    if providers.is_empty() {
        return Err(misuse(annotation, "names no class", "name the classes with the methods, or remove it"));
    }
    let question = annotation.span.start;
    let Some(answer) = questions::ask(context, question, "@ExtensionMethod", annotation.span)? else {
        let role = if annotation.boolean("suppressBaseMethods") == Some(false) { "fallback" } else { "preferred" };
        let types = providers.into_iter().map(|ty| (role, ty));
        questions::add_marker(context, class, format!("{EXTENSION_MARKER}{question}"), types);
        let marker = |call: MemberCall| Edit::insert(call.name.end, format!("{CALL_MARKER}{}*/", call.name.start));
        context.unit.replacements.extend(std::mem::take(&mut context.unit.member_calls).into_iter().map(marker));
        return Ok(());
    };
    for call in &mut context.unit.member_calls {
        call.provider = answer.providers.get(&call.name.start).cloned().or(call.provider.take());
    }
    Ok(())
}

/// The calls of a chain start at one offset, so they are rewritten together: the outermost first, and before
/// whatever else goes there.
pub fn redirect_calls(context: &mut Context) {
    let calls = context.unit.member_calls.iter();
    let edits: Vec<Edit> = calls.flat_map(|call| static_call(context, call)).flatten().collect();
    context.unit.replacements.splice(..0, edits);
}

fn static_call(context: &Context, call: &MemberCall) -> Option<Vec<Edit>> {
    let (source, provider) = (context.source, call.provider.as_ref()?);
    let type_arguments = call.type_arguments.map(code::copied).unwrap_or_default();
    let head = format!("{provider}.{type_arguments}{}(", code::copied(call.name));
    let mut edits = vec![Edit::insert(call.receiver.start, head)];
    if call.is_parenthesized {
        let Span { start, end } = call.receiver;
        edits.extend([Edit::delete(Span::new(start, start + 1)), Edit::delete(Span::new(end - 1, end))]);
    }
    // Comments stay, and so does a line break before the dot if arguments follow.
    let gap = Span::new(call.receiver.end, call.dot);
    let keeps_gap = !gap.select(&context.unit.comments).is_empty()
        || (call.has_arguments && gap.of(source).contains(lines::LINE_ENDS) && !starts_apart(source, call.arguments));
    let removed = Span::new(if keeps_gap { gap.end } else { gap.start }, call.arguments);
    if call.has_arguments {
        let is_apart = keeps_gap || starts_apart(source, call.arguments);
        edits.push(Edit::insert(gap.start, if is_apart { "," } else { ", " }));
    }
    let mut start = removed.start;
    let comments = removed.select(&context.unit.comments).iter();
    for &comment in comments.filter(|&&comment| call.type_arguments.is_none_or(|copied| !copied.contains(comment))) {
        edits.push(Edit::delete(Span::new(start, comment.start)));
        start = lines::next_if_rest_is_blank(source, comment.end).unwrap_or(comment.end);
    }
    edits.push(Edit::delete(Span::new(start, removed.end)));
    Some(edits)
}

fn starts_apart(source: &str, offset: usize) -> bool {
    source[offset..].starts_with(char::is_whitespace)
}
