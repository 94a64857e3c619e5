//! MiniJinja as templates get it: the filters, and the limits on their work.

use std::io;
use std::ops::Range;

use minijinja::{AutoEscape, Environment, Error, ErrorKind, OutputSpanKind, State, UndefinedBehavior, Value};

use super::config::template_source;
use crate::handlers::accessor_names::join;
use crate::model::marked_text::{self, NAME_END, NAME_START};
use crate::model::string_literal;
use crate::text::lines;
use crate::{identifiers, java};

/// A step is one instruction of MiniJinja's, or 64 bytes that it handles.
const MAX_STEPS_PER_RUN: u64 = 1_000_000;
const MAX_STEPS_PER_FILE: u64 = 10_000_000;
const MAX_BYTES_PER_FILE: usize = 2 << 20;
const MAX_RECURSION: usize = 100;

/// `read` gives the text of a template's file, and answers for which files may be read.
pub fn engine(read: impl Fn(&str) -> io::Result<String> + Send + Sync + 'static) -> Environment<'static> {
    let mut engine = Environment::new();
    engine.set_loader(move |path| {
        let text = read(path).map_err(|error| error.to_string()).and_then(template_source);
        text.map(Some).map_err(|cause| invalid(format!("can't read {path}: {cause}")))
    });
    engine.set_auto_escape_callback(|_| AutoEscape::None);
    engine.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    engine.set_debug(false);
    engine.set_fuel(Some(MAX_STEPS_PER_RUN));
    engine.set_recursion_limit(MAX_RECURSION);
    // A namespace can be made to hold itself, and printing that never ends.
    engine.remove_global("namespace");
    engine.add_filter("literal", |text: String| string_literal(&text.replace([NAME_START, NAME_END], "")));
    engine.add_filter("unquote", |literal: &str| {
        java::string_value(literal).ok_or_else(|| invalid(format!("`{literal}` is no string literal")))
    });
    engine.add_filter("import", |name: &str| match identifiers::is_qualified_name(name) {
        true => Ok(marked_text::mark(name)),
        false => Err(invalid(format!("`{name}` is no name of a type"))),
    });
    for (filter, prefix) in [("getter", "get"), ("setter", "set"), ("wither", "with")] {
        engine.add_filter(filter, move |state: &State, field: &Value| accessor(state, field, filter, prefix));
    }
    engine
}

fn invalid(cause: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, cause)
}

/// Takes a field or a name. The name of one of the class's fields stands for that field.
fn accessor(state: &State, field: &Value, filter: &str, prefix: &str) -> Result<Value, Error> {
    let Some(name) = field.as_str() else { return field.get_attr("accessors")?.get_attr(filter) };
    let fields = state.lookup("class").unwrap_or_default().get_attr("fields")?;
    state.consume_fuel(fields.len().unwrap_or(0) as u64 / 16)?;
    match fields.try_iter()?.find(|other| other.get_attr("name").is_ok_and(|own| own == *field)) {
        Some(field) => accessor(state, &field, filter, prefix),
        None => Ok(join(prefix, name, false).into()),
    }
}

/// What the templates have used for one Java file, in all its rounds and with its new files.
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
        match has_stray_control(&output) {
            true => Err("writes a control character, which only the `literal` filter may".to_owned()),
            false => Ok(output),
        }
    }
}

/// The parts of a template's output that stand in it word for word, in order.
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
    let starts_with_name = |part: &str| {
        part.split_once(NAME_END).is_some_and(|(name, rest)| identifiers::is_qualified_name(name) && is_plain(rest))
    };
    !(parts.next().is_some_and(is_plain) && parts.all(starts_with_name))
}
