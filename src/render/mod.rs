//! Turns the changes that handlers made to the model into edits of the source.

mod blocks;
mod edits;
mod imports;
mod javadoc;
mod layout;
mod members;
mod modifiers;
mod new_file;
mod placement;
mod printer;
mod removals;
mod type_names;

use crate::config::{Format, Settings};
use crate::model::{Block, Class, ClassSite, LocalPlace, Statements, Unit, Wrapper};
use crate::text::{Edit, Span, lines};
use edits::Edits;
use type_names::TypeNames;

pub use layout::lay_out;
pub use new_file::new_file;

struct Renderer<'a> {
    source: &'a str,
    unit: &'a Unit,
    format: &'a Format,
    type_names: TypeNames<'a>,
    edits: Edits,
    /// What goes with the blanks or the line around it. These wait, since neighbours go together.
    removals: Vec<Span>,
}

/// A stretch of source whose edit takes in the edits within it.
enum Region<'a> {
    Class(&'a Class, &'a ClassSite),
    Block { block: Block, prologue: &'a str, replacement: Option<&'a str>, wrappers: &'a [Wrapper] },
}

pub fn render(source: &str, unit: &Unit, settings: &Settings) -> Vec<Edit> {
    let mut renderer = Renderer::new(source, unit, settings);
    renderer.modifiers();
    renderer.javadoc();
    renderer.lombok_annotations();
    // What stands before the first class's body may share a line with an import, and goes together with it.
    let bodies = unit.classes.iter().filter_map(|class| Some(class.site.as_ref()?.body.start));
    renderer.flush_removals(bodies.min().unwrap_or(0));
    for Edit { span, text } in &unit.replacements {
        let text = renderer.inline(text, span.start);
        renderer.edits.push(Edit::replace(*span, text));
    }
    for region in regions_inside_out(unit) {
        match region {
            Region::Class(class, site) => renderer.class(class, site),
            Region::Block { block, prologue, replacement, wrappers } => {
                renderer.block(block, prologue, replacement, wrappers)
            }
        }
    }
    renderer.imports();
    renderer.flush_removals(0);
    renderer.edits.into_vec()
}

fn regions_inside_out(unit: &Unit) -> Vec<Region<'_>> {
    let mut regions = Vec::new();
    for class in &unit.classes {
        regions.extend(class.site.as_ref().map(|site| Region::Class(class, site)));
        for body in class.methods.iter().filter_map(|method| method.body.as_ref()).filter(|body| body.is_changed()) {
            if let Statements::Written(block) = body.statements {
                let replacement = body.replacement.as_deref();
                regions.push(Region::Block { block, prologue: &body.prologue, replacement, wrappers: &body.wrappers });
            }
        }
    }
    for local in &unit.locals {
        if let (LocalPlace::Statement(block), Some(wrapper)) = (local.place, &local.wrapper) {
            regions.push(Region::Block {
                block,
                prologue: "",
                replacement: None,
                wrappers: std::slice::from_ref(wrapper),
            });
        }
    }
    regions.sort_by_key(|region| match region {
        Region::Class(_, site) => site.body.range().len(),
        Region::Block { block, .. } => block.span.range().len(),
    });
    regions
}

impl<'a> Renderer<'a> {
    fn new(source: &'a str, unit: &'a Unit, settings: &'a Settings) -> Renderer<'a> {
        let (format, type_names) = (&settings.format, TypeNames::new(unit, settings));
        Renderer { source, unit, format, type_names, edits: Edits::default(), removals: Vec::new() }
    }

    /// The end of the line if only comments and blanks follow `offset` on it, else `offset`.
    fn after_trailing_comments(&self, offset: usize) -> usize {
        let mut position = lines::skip_blanks(self.source, offset);
        while let [comment] = Span::new(position, position + 1).select(&self.unit.comments) {
            position = lines::skip_blanks(self.source, comment.end);
        }
        if lines::next_if_rest_is_blank(self.source, position).is_some() { position } else { offset }
    }

    /// The indent of the line if `offset` starts it, else one level more than `outer`.
    fn indent_of(&self, offset: Option<usize>, outer: &str) -> String {
        match offset.filter(|&offset| lines::is_first_on_line(self.source, offset)) {
            Some(offset) => lines::indent_at(self.source, offset).to_owned(),
            None => format!("{outer}{}", self.unit.style.indent),
        }
    }
}
