//! Sets MiniJinja up for templates, and limits their work.

use std::ops::Range;
use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, OutputSpanKind, UndefinedBehavior, Value};

use super::filters::{self, after_marked_name, invalid};
use super::sources::Sources;
use crate::base::text::lines;
use crate::java::model::marked_text::NAME_START;

/// A step is one instruction of MiniJinja's, or 64 bytes that it handles.
const MAX_STEPS_PER_RUN: u64 = 1_000_000;
const MAX_STEPS_PER_FILE: u64 = 10_000_000;
const MAX_BYTES_PER_FILE: usize = 2 << 20;
const MAX_RECURSION: usize = 100;

/// Code and reports treat white space differently, so a file that both kinds use is compiled once for each.
#[derive(Debug, Default)]
pub struct Engines {
    /// Here a line that has only a tag leaves no trace.
    pub code: Environment<'static>,
    /// Here each line end parts two messages.
    pub reports: Environment<'static>,
}

impl Engines {
    pub fn new(sources: &Arc<Sources>) -> Engines {
        let mut code = engine(Arc::clone(sources));
        code.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().unwrap_or_default());
        let mut reports = engine(Arc::clone(sources));
        reports.set_syntax(SyntaxConfig::builder().trim_blocks(false).lstrip_blocks(false).build().unwrap_or_default());
        Engines { code, reports }
    }
}

fn engine(sources: Arc<Sources>) -> Environment<'static> {
    let mut engine = Environment::new();
    engine.set_loader(move |name| {
        sources.get(name).map(Some).map_err(|cause| invalid(format!("can't read {name}: {cause}")))
    });
    engine.set_auto_escape_callback(|_| AutoEscape::None);
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    engine.set_debug(false);
    engine.set_fuel(Some(MAX_STEPS_PER_RUN));
    engine.set_recursion_limit(MAX_RECURSION);
    // A namespace can be made to hold itself, and printing that never ends.
    engine.remove_global("namespace");
    filters::add_to(&mut engine);
    engine
}

/// This counts what the templates have used for one Java file, in all its rounds and with its new files.
#[derive(Default)]
pub struct Budget {
    steps: u64,
    bytes: usize,
}

impl Budget {
    /// The error continues the template's name.
    pub fn render(&mut self, engine: &Environment, template: &str, data: &Value) -> Result<String, String> {
        let rendered = engine.get_template(template).and_then(|template| template.render_captured(data.clone()));
        let rendered = rendered.map_err(|error| describe(&error, engine, template))?;
        self.steps += rendered.state().fuel_levels().map_or(0, |(used, _)| used);
        self.bytes += rendered.output().len();
        if self.steps > MAX_STEPS_PER_FILE {
            return Err(format!("takes the templates past the limit of {MAX_STEPS_PER_FILE} steps for one file"));
        }
        if self.bytes > MAX_BYTES_PER_FILE {
            return Err(format!("takes the output past the limit of {} MiB for one file", MAX_BYTES_PER_FILE >> 20));
        }
        let output = rendered.into_output();
        if has_stray_control(&output) {
            return Err("writes a control character, which only the `literal` filter may".to_owned());
        }
        Ok(output)
    }
}

/// Gives the parts of the output that stand in the template word for word, in order.
pub fn verbatim_parts(engine: &Environment, template: &str, data: &Value) -> Vec<Range<usize>> {
    let rendered = engine.get_template(template).and_then(|template| template.render_with_spans(data.clone()));
    let spans = rendered.into_iter().flat_map(|(_, spans)| spans);
    spans.filter(|span| span.kind() == OutputSpanKind::Raw).map(|span| span.output_range()).collect()
}

fn describe(outer: &Error, engine: &Environment, template: &str) -> String {
    let causes = std::iter::successors(Some(outer), |error| std::error::Error::source(*error)?.downcast_ref());
    let error = causes.last().unwrap_or(outer);
    let what = match error.kind() {
        ErrorKind::OutOfFuel => format!("it takes more than the limit of {MAX_STEPS_PER_RUN} steps"),
        kind => error.detail().map_or_else(|| kind.to_string(), |detail| format!("{kind}: {detail}")),
    };
    let included = error.name().filter(|name| *name != template).map(|name| format!(" of {name}"));
    let failed = engine.get_template(error.name().unwrap_or(template)).ok();
    let part = failed.as_ref().and_then(|failed| failed.source().get(error.range()?));
    let part = part.map(|part| format!(", at `{}`", lines::excerpt(part, 0))).unwrap_or_default();
    format!("fails in line {}{}{part}: {what}", error.line().unwrap_or(1), included.unwrap_or_default())
}

/// Any control character but white space and the markers of the `import` filter would be taken for a marker.
fn has_stray_control(output: &str) -> bool {
    let is_plain = |text: &str| !text.contains(|letter: char| letter < ' ' && !"\t\n\u{c}".contains(letter));
    let mut parts = output.split(NAME_START);
    let starts_with_name = |part: &str| after_marked_name(part).is_some_and(|(_, rest)| is_plain(rest));
    !(parts.next().is_some_and(is_plain) && parts.all(starts_with_name))
}
