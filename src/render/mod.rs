//! Turns the changes that handlers made to the model into edits of the source.

mod blocks;
mod calls;
mod edits;
mod imports;
mod javadoc;
mod kept_lines;
mod long_lines;
mod members;
mod modifiers;
mod new_file;
mod one_line;
mod operations;
mod placement;
mod printer;
mod records;
mod removals;
mod renderer;
mod rewrite;
mod type_names;
mod whole_file;
mod wrapping;

use crate::base::text::Edit;
use crate::java::Environment;
use crate::java::model::{Block, Changes, ClassId, ClassSite, Code, LocalPlace, Operation, Statements, Wrapper};
use renderer::Renderer;

pub use new_file::new_file;
pub use rewrite::{NewFile, Rewrite};

/// A stretch of source whose edit takes in the edits within it.
enum Region<'a> {
    Class(ClassId, &'a ClassSite),
    Block { block: Block, prologue: Option<&'a Code>, replacement: Option<&'a Code>, wrappers: &'a [Wrapper] },
}

pub struct Rendered {
    pub edits: Vec<Edit>,
    /// javac could tell whether an import is needed.
    pub wants_types: bool,
}

pub fn render(changes: &Changes, environment: Environment) -> Rendered {
    let mut renderer = Renderer::new(changes, environment);
    renderer.modifiers();
    renderer.javadoc();
    renderer.expanded_annotations();
    // What stands before the first class's body may share a line with an import, and goes together with it.
    let bodies = changes.iter().filter_map(|class| Some(class.site.as_ref()?.body.start));
    renderer.flush_removals(bodies.min().unwrap_or(0));
    renderer.operations();
    renderer.break_lengthened_lines();
    for region in regions_inside_out(changes) {
        match region {
            Region::Class(class, site) => renderer.class(class, site),
            Region::Block { block, prologue, replacement, wrappers } => {
                renderer.block(block, prologue, replacement, wrappers)
            }
        }
    }
    renderer.imports();
    renderer.flush_removals(0);
    let wants_types = renderer.ask_about_wildcards();
    let edits = if renderer.keeps_lines { renderer.into_edits_on_kept_lines() } else { renderer.edits.into_vec() };
    Rendered { edits, wants_types }
}

fn regions_inside_out<'a>(changes: &'a Changes) -> Vec<Region<'a>> {
    let mut regions = Vec::new();
    for id in changes.ids() {
        let class = &changes[id];
        regions.extend(class.site.as_ref().map(|site| Region::Class(id, site)));
        for body in class.methods.iter().filter_map(|method| method.body.as_ref()).filter(|body| body.is_changed()) {
            if let Statements::Written(block) = body.statements {
                let replacement = body.replacement.as_ref();
                regions.push(Region::Block {
                    block,
                    prologue: Some(&body.prologue).filter(|prologue| !prologue.is_empty()),
                    replacement,
                    wrappers: &body.wrappers,
                });
            }
        }
    }
    for operation in changes.operations() {
        if let Operation::WrapRestOfBlock(local, wrapper) = operation
            && let LocalPlace::Statement(block) = changes.file[*local].place
        {
            regions.push(Region::Block {
                block,
                prologue: None,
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
