//! Adds keywords and annotations to written declarations, and takes keywords away.

use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::{Changes, Field, FieldKind, Flags, ModifierSite, Modifiers, code};

impl Renderer<'_> {
    pub fn modifiers(&mut self) {
        for class in self.changes.iter() {
            self.changed_modifiers(&class.modifiers, class.modifiers.flags);
            class.methods.iter().for_each(|method| self.changed_modifiers(&method.modifiers, method.modifiers.flags));
            let same_site = |left: &Modifiers, right: &Modifiers| {
                left.site.as_ref().map(|site| site.span) == right.site.as_ref().map(|site| site.span)
            };
            let fields: Vec<&Field> = class.fields.iter().collect();
            for declaration in fields.chunk_by(|left, right| same_site(&left.modifiers, &right.modifiers)) {
                // Components and constants have their keywords without anyone writing them.
                let with_keywords = declaration.iter().filter(|field| field.kind == FieldKind::Plain);
                self.changed_modifiers(
                    &declaration[0].modifiers,
                    with_keywords.map(|field| field.modifiers.flags).collect(),
                );
            }
        }
    }

    /// An annotation that is only for types, and that stands on the type's line, counts as part of the type.
    fn start_of_type(&self, modifiers: &Modifiers, site: &ModifierSite) -> usize {
        let mut start = site.span.end;
        for written in modifiers.annotations.iter().rev().filter(|annotation| annotation.is_written()) {
            let shown = if self.changes.stays(written) { Some(written) } else { self.changes.substitute_of(written) };
            let Some(shown) = shown else { continue };
            let is_beside = !Span::new(written.span.start, site.span.end.max(written.span.end))
                .of(self.source)
                .contains(lines::LINE_ENDS);
            if !is_beside || !self.type_names.hierarchy.is_only_for_types(shown) {
                break;
            }
            start = written.span.start.min(start);
        }
        start
    }

    fn changed_modifiers(&mut self, modifiers: &Modifiers, flags: Flags) {
        let Some(site) = &modifiers.site else { return };
        for annotation in modifiers.annotations.iter().filter(|annotation| !annotation.is_written()) {
            let last_written = modifiers
                .annotations
                .iter()
                .filter(|written| self.changes.stays(written))
                .map(|written| written.span.end)
                .max();
            let position = next_staying(self.changes, modifiers, site, last_written.unwrap_or(0));
            let mut text = self.inline(&annotation.code, position);
            if lines::is_first_on_line(self.source, position) {
                text.extend([self.file.style.line_end, lines::indent_at(self.source, position)])
            } else {
                text.push(' ')
            }
            self.edits.push(Edit::insert(position, text));
        }
        for added in (flags - site.flags()).iter() {
            let last_earlier = site.keywords.iter().rfind(|&&(flag, _)| flag < added).map(|(_, span)| span.end);
            let first_keyword =
                site.keywords.first().map_or_else(|| self.start_of_type(modifiers, site), |(_, span)| span.start);
            let position = last_earlier.map_or(first_keyword, |end| next_staying(self.changes, modifiers, site, end));
            // As in `public@Deprecated class`, where no blank follows the keyword.
            let gap = if site.keywords.iter().any(|(_, span)| span.end == position) { " " } else { "" };
            self.edits.push(Edit::insert(position, code!("{gap}{added}", gap, added).to_text("")));
        }
        self.removals.extend(site.keywords.iter().filter(|&&(flag, _)| !flags.contains(flag)).map(|&(_, span)| span));
    }
}

/// Gives the start of the first thing from `offset` on that stays: a keyword, an annotation or what follows the
/// modifiers.
pub fn next_staying(changes: &Changes, modifiers: &Modifiers, site: &ModifierSite, offset: usize) -> usize {
    let annotations =
        modifiers.annotations.iter().filter(|annotation| changes.stays(annotation) && annotation.is_written());
    let keywords =
        site.keywords.iter().filter(|&&(flag, _)| modifiers.flags.contains(flag)).map(|(_, span)| span.start);
    let starts = annotations.map(|annotation| annotation.span.start).chain(keywords).chain([site.span.end]);
    starts.filter(|&start| start >= offset).min().unwrap_or(site.span.end)
}
