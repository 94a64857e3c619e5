//! Puts generated members among the written ones, and rewrites the fields that handlers changed.

use rustc_hash::FxHashMap;

use super::members::{self, Member};
use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::{
    Class, ClassId, ClassSite, Code, EnumConstants, Field, Initializer, MemberId, MemberKind, code,
};

/// A written class body and the indents in it.
struct Layout<'a> {
    class: &'a Class,
    site: &'a ClassSite,
    outer_indent: &'a str,
    indent: String,
    /// Where the members start: after the brace, or after an enum's constants.
    top: usize,
}

impl Renderer<'_> {
    pub fn class(&mut self, id: ClassId, site: &ClassSite) {
        let class = &self.changes[id];
        let mut generated = members::generated(self.changes, id);
        if self.keeps_lines {
            // The serialized form may depend on the place of a method.
            let last = self.changes.last_members(id);
            let is_placed = |member: &Member| member.id().is_some_and(|it| last.contains(&it));
            generated.retain(|member| is_placed(member) || !self.wraps_initializer(class, site, *member));
        }
        let constants: Vec<&str> = members::generated_constants(class).collect();
        if !generated.is_empty() || !constants.is_empty() {
            self.insert_members(id, site, &constants, &generated);
        }
        // Only now, since a generated method may have taken an initializer with the edits inside it.
        let mut last_retyped = None;
        class.fields.iter().for_each(|field| self.changed_field(field, &mut last_retyped));
    }

    fn insert_members(&mut self, id: ClassId, site: &ClassSite, constants: &[&str], generated: &[Member]) {
        let class = &self.changes[id];
        let closing_brace = site.body.end - 1;
        let outer_line = if site.has_braces && lines::is_first_on_line(self.source, closing_brace) {
            closing_brace
        } else {
            site.header
        };
        let outer_indent = lines::indent_at(self.source, outer_line);
        let first_constant = site.constants.and_then(|constants| constants.first);
        let mut starts = site.members.iter().map(|(_, span)| span.start).chain(first_constant);
        let indent = self.indent_of(starts.find(|&start| lines::is_first_on_line(self.source, start)), outer_indent);
        let top = site.constants.map_or(site.body.start + usize::from(site.has_braces), |constants| constants.end);
        let layout = Layout { class, site, outer_indent, indent, top };

        let mut lead = site
            .constants
            .map_or_else(String::new, |list| self.enum_constants(&layout, list, constants, !generated.is_empty()));
        let mut anchors = Anchors::of(&layout);
        if self.keeps_lines {
            let end = self.end_of_members(site);
            (anchors.constructors, anchors.methods, anchors.classes) = (end, end, end);
        }
        let mut placed: Vec<(usize, Member)> =
            generated.iter().map(|&member| (anchors.of_member(member), member)).collect();
        placed.sort_by_key(|&(anchor, _)| anchor);
        move_to_end(&mut placed, self.changes.last_members(id), anchors.classes);
        if !lead.is_empty() && placed.first().is_none_or(|&(anchor, _)| anchor != top) {
            self.insert_after(&layout, top, std::mem::take(&mut lead), &[]);
        }
        for group in placed.chunk_by(|left, right| left.0 == right.0) {
            let members: Vec<Member> = group.iter().map(|&(_, member)| member).collect();
            if !site.has_braces && group[0].0 == top {
                self.insert_first(&layout, &members);
            } else {
                self.insert_after(&layout, group[0].0, std::mem::take(&mut lead), &members);
            }
        }
    }

    /// Adds constants before the written ones, and the semicolon that members need. Gives the lines that go after the list.
    fn enum_constants(
        &mut self,
        layout: &Layout,
        list: EnumConstants,
        constants: &[&str],
        has_members: bool,
    ) -> String {
        let needs_semicolon = has_members && !list.has_semicolon;
        let names = constants.join(",\n");
        let mut lead = String::new();
        match list.first {
            _ if constants.is_empty() => {}
            Some(first) => {
                let separator = if lines::is_first_on_line(self.source, first) {
                    format!(",{}{}", self.file.style.line_end, layout.indent)
                } else {
                    ", ".to_owned()
                };
                let text: String =
                    constants.iter().map(|name| self.inline(&Code::from(*name), first) + &separator).collect();
                self.edits.push(Edit::insert(first, text));
            }
            None if list.has_semicolon || list.has_trailing_comma => {
                let text = self.inline(&constants.join(", ").into(), list.end);
                self.edits.push(Edit::insert(list.end - 1, text));
            }
            None => lead = names,
        }
        if needs_semicolon && list.first.is_some() && !list.has_trailing_comma {
            self.edits.push(Edit::insert(list.end, ";"));
        } else if needs_semicolon {
            lead.push(';');
        }
        let mut printer = self.printer(&layout.indent);
        printer.statements(&lead.into());
        printer.text
    }

    /// A compact source file has no brace after which its first members could go.
    fn insert_first(&mut self, layout: &Layout, members: &[Member]) {
        let line_end = self.file.style.line_end;
        let position = self.start_with_comments(layout.top);
        let mut printer = self.printer(&layout.indent);
        printer.members(layout.class, members);
        let text = [&printer.text[line_end.len()..], line_end, line_end].concat();
        self.edits.push(Edit::insert(position, text));
    }

    /// `lead` holds finished lines that come before the members.
    fn insert_after(&mut self, layout: &Layout, anchor: usize, lead: String, members: &[Member]) {
        let (source, line_end) = (self.source, self.file.style.line_end);
        let position = self.after_trailing_comments(anchor);
        let next_line = lines::next_if_rest_is_blank(source, position);
        let has_blank_line_below = next_line.is_some_and(|start| lines::next_if_rest_is_blank(source, start).is_some());
        let next_code = lines::skip_blanks(source, next_line.unwrap_or(position));
        let is_last = next_code == if layout.site.has_braces { layout.site.body.end - 1 } else { source.len() };

        let mut printer = self.printer(&layout.indent);
        let follows_brace = anchor == layout.site.body.start + 1 && lead.is_empty();
        printer.text = lead;
        if !members.is_empty() && (!follows_brace || has_blank_line_below) {
            printer.blank_line();
        }
        printer.members(layout.class, members);
        let mut text = printer.text;
        let mut replaced = Span::at(position);
        if !is_last && !has_blank_line_below && !members.is_empty() {
            text.push_str(line_end);
        }
        if next_line.is_none() {
            text.extend([line_end, if is_last { layout.outer_indent } else { &layout.indent }]);
            // The blanks before an annotation may be going away with it.
            replaced.end = if source[next_code..].starts_with('@') { position } else { next_code };
        }
        self.edits.push(Edit::replace(replaced, text));
    }

    /// `last_retyped` keeps the type of `int a, b;` from being replaced twice.
    fn changed_field(&mut self, field: &Field, last_retyped: &mut Option<Span>) {
        let Some(site) = field.site else { return };
        if field.is_retyped {
            if last_retyped.replace(site.ty) != Some(site.ty) {
                // Modifiers that were added stand right at the type's edge.
                let modifiers = self.edits.take(self.source, Span::at(site.ty.start));
                self.replace_with_code(site.ty, &code!("{modifiers}{ty}", modifiers, ty = field.ty));
            }
            self.replace_with_code(site.dimensions, &Code::new());
        }
        match (&field.initializer, site.initializer.filter(|it| !self.initializers_in_place.contains(it))) {
            (Some(Initializer::Generated(value)), Some(written)) => self.replace_with_code(written, value),
            (None, Some(written)) => {
                // The edits within it are still there if no method has taken it.
                self.edits.take(self.source, written);
                let comments = self.comments_within(Span::new(site.dimensions.end, written.start));
                let gap = if comments.is_empty() { "" } else { " " };
                self.edits.push(Edit::replace(Span::new(site.dimensions.end, written.end), format!("{gap}{comments}")));
            }
            _ => {}
        }
    }

    fn replace_with_code(&mut self, span: Span, code: &Code) {
        self.edits.take(self.source, span);
        self.replace(span, code);
    }
}

/// Leaves all as it is where these members follow the written ones in this order already.
fn move_to_end(placed: &mut [(usize, Member)], last: &[MemberId], end: usize) {
    let positions: FxHashMap<MemberId, usize> = last.iter().copied().zip(0..).collect();
    let position = |member: &Member| positions.get(&member.id()?).copied();
    let found = Vec::from_iter(placed.iter().filter_map(|(anchor, member)| Some((*anchor, position(member)?))));
    if found.into_iter().eq((0..last.len()).map(|position| (end, position))) {
        return;
    }
    for (anchor, member) in placed.iter_mut() {
        if position(member).is_some() {
            *anchor = end;
        }
    }
    let stays_at_end =
        |member: &Member| position(member).is_none() && matches!(member, Member::Class(_) | Member::Snippet(_));
    placed.sort_by_key(|(anchor, member)| (*anchor, stays_at_end(member), position(member)));
}

/// The offsets after which each kind of member goes.
struct Anchors {
    top: usize,
    fields: usize,
    /// After every field and initializer, wherever they stand.
    state: usize,
    constructors: usize,
    methods: usize,
    classes: usize,
}

impl Anchors {
    fn of(layout: &Layout) -> Anchors {
        let written = &layout.site.members;
        let last = |members: &[(MemberKind, Span)], is_wanted: fn(MemberKind) -> bool| {
            members.iter().rfind(|(kind, _)| is_wanted(*kind)).map(|(_, span)| span.end)
        };
        let first_code =
            written.iter().position(|(kind, _)| matches!(kind, MemberKind::Constructor | MemberKind::Method));
        let fields = last(&written[..first_code.unwrap_or(written.len())], |kind| kind == MemberKind::State)
            .unwrap_or(layout.top);
        Anchors {
            top: layout.top,
            fields,
            state: last(written, |kind| kind == MemberKind::State).unwrap_or(layout.top),
            constructors: last(written, |kind| kind == MemberKind::Constructor).unwrap_or(fields),
            methods: last(written, |kind| kind != MemberKind::Class).unwrap_or(layout.top),
            classes: last(written, |_| true).unwrap_or(layout.top),
        }
    }

    fn of_member(&self, member: Member) -> usize {
        match member {
            // Written initializers may already need a logger or a lock.
            Member::Field(field) if field.initializer.is_some() => self.top,
            Member::Field(_) => self.fields,
            Member::Method(_, method) if method.is_constructor() => self.constructors,
            Member::Method(..) => self.methods,
            Member::Class(_) => self.classes,
            Member::Snippet(snippet) => match snippet.kind {
                MemberKind::State if snippet.follows_fields => self.state,
                MemberKind::State => self.top,
                MemberKind::Constructor => self.constructors,
                MemberKind::Method => self.methods,
                MemberKind::Class => self.classes,
            },
        }
    }
}
