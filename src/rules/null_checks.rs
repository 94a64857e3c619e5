//! `null-checks` calls `Objects.requireNonNull`, which throws the same exception with the same message.
//!
//! It stands inside the assignment where nobody can see that other fields are set before it fails.
//!
//! ```text
//! if (name == null) {                                 this.name = Objects.requireNonNull(name, "name is ...");
//!     throw new NullPointerException("name is ...");
//! }
//! this.name = name;
//! ```

use std::collections::VecDeque;

use super::state::Tidy;
use crate::base::text::{self, Span};
use crate::config::Rule;
use crate::java::model::code::OBJECTS;
use crate::java::model::{Body, Code, MethodId, Statements, code};

/// A line of generated code, or the three lines of a check.
enum Line {
    Check(Check),
    Other(Code),
}

struct Check {
    variable: String,
    /// This is a literal.
    message: String,
}

pub fn apply(tidy: &mut Tidy) {
    if !tidy.can_name("Objects") {
        return;
    }
    for class in tidy.context.changes.ids() {
        // A superclass may have given `this` away, so that a half-made object can be seen.
        let hides_fields = tidy.context[class].extends_only_object();
        for index in 0..tidy.context[class].methods.len() {
            let (id, method) = (MethodId { class, index }, &tidy.context[class].methods[index]);
            let is_helper = tidy.blueprints.sneaky_helpers.iter().any(|helper| helper.method == id);
            if is_helper || tidy.omits(id) || !method.body.as_deref().is_some_and(has_check) {
                continue;
            }
            let may_assign_first = hides_fields && method.is_constructor();
            move_into_written_assignments(tidy, id, may_assign_first);
            tidy.context.changes.body_mut(id).into_iter().for_each(|body| rewrite(body, may_assign_first));
            tidy.count(Rule::NullChecks);
        }
    }
}

fn has_check(body: &Body) -> bool {
    let throws = |code: &Code| code.names_type("java.lang.NullPointerException");
    throws(&body.prologue) || matches!(&body.statements, Statements::Generated(code) if throws(code))
}

fn rewrite(body: &mut Body, may_assign_first: bool) {
    let mut prologue = lines(&body.prologue);
    if let Statements::Generated(code) = &mut body.statements {
        let mut statements = lines(code);
        move_into_assignments(&mut prologue, &mut statements, may_assign_first);
        *code = joined(with_checks_of_fields_in_assignments(statements));
    }
    body.prologue = joined(prologue);
}

fn lines(code: &Code) -> Vec<Line> {
    let mut rest = VecDeque::from(code.split("\n"));
    rest.pop_back_if(|last| last.is_empty());
    let mut lines = Vec::new();
    while let Some(line) = rest.pop_front() {
        match rest.front().and_then(|next| check(&line, next)) {
            Some(check) => {
                rest.drain(..rest.len().min(2));
                lines.push(Line::Check(check));
            }
            None => lines.push(Line::Other(line)),
        }
    }
    lines
}

fn check(test: &Code, next: &Code) -> Option<Check> {
    if test.has_source() || next.has_source() {
        return None;
    }
    let (test, next) = (test.to_text(""), next.to_text(""));
    let variable = test.strip_prefix("if (")?.strip_suffix(" == null) {")?;
    let message = next.strip_prefix("throw new java.lang.NullPointerException(")?.strip_suffix(");")?;
    Some(Check { variable: variable.to_owned(), message: message.to_owned() })
}

/// Gives both sides of `this.field = value;`.
fn assignment(line: &Line) -> Option<(String, String)> {
    let Line::Other(code) = line else { return None };
    let text = if code.has_source() { return None } else { code.to_text("") };
    let (field, value) = text.strip_prefix("this.")?.strip_suffix(';')?.split_once(" = ")?;
    (!value.contains('(')).then(|| (field.to_owned(), value.to_owned()))
}

fn checked_assignment(field: &str, value: &str, message: &str) -> Line {
    Line::Other(code!(
        "this.{field} = {OBJECTS}.requireNonNull({value},{FILL}{message});",
        field,
        OBJECTS,
        value,
        message
    ))
}

/// Moves all of the prologue's checks, or none, since they have to keep their order.
fn move_into_assignments(prologue: &mut Vec<Line>, statements: &mut [Line], may_assign_first: bool) {
    let reach = if may_assign_first { statements.len() } else { 1 };
    let mut assignments = statements.iter().take(reach).map_while(assignment).enumerate();
    let mut checked = Vec::new();
    for line in prologue.iter() {
        let Line::Check(Check { variable, message }) = line else { return };
        let Some((index, (field, _))) = assignments.find(|(_, (_, value))| value == variable) else { return };
        checked.push((index, checked_assignment(&field, variable, message)));
    }
    checked.into_iter().for_each(|(index, line)| statements[index] = line);
    prologue.clear();
}

/// Does the same for written statements of the form `this.field = variable;`, as long as their lines have room.
fn move_into_written_assignments(tidy: &mut Tidy, method: MethodId, may_assign_first: bool) {
    let Some(Body { statements: Statements::Written(block), prologue, .. }) = tidy.context[method].body.as_deref()
    else {
        return;
    };
    let tokens = &tidy.written().tokens;
    let is_assignment = |&start: &usize| {
        tokens.joined(start..start + 2) == "this." && tokens.is(start + 3, b'=') && tokens.is(start + 5, b';')
    };
    let starts = tokens.within(block.span).step_by(6).take(if may_assign_first { usize::MAX } else { 1 });
    let (mut values, mut calls) = (starts.take_while(is_assignment).map(|start| start + 4), Vec::new());
    for line in lines(prologue) {
        let Line::Check(Check { variable, message }) = line else { return };
        let Some(value) = values.find(|&value| tokens.text(value) == variable).map(|it| tokens.span(it)) else {
            return;
        };
        let line =
            Span::new(text::lines::start(tokens.source, value.start), text::lines::end(tokens.source, value.end));
        let width =
            line.of(tokens.source).replace('\t', "    ").len() + "Objects.requireNonNull(, )".len() + message.len();
        if width > tidy.context.environment.wrapping.width() {
            return;
        }
        calls.push((value, code!("{OBJECTS}.requireNonNull({variable}, {message})", OBJECTS, variable, message)));
    }
    calls.into_iter().for_each(|(value, call)| tidy.context.changes.replace_reference(value, call));
    tidy.context.changes.body_mut(method).into_iter().for_each(|body| body.prologue = Code::new());
}

/// The constructor of `@SuperBuilder` checks each field right after it has set it.
fn with_checks_of_fields_in_assignments(statements: Vec<Line>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for line in statements {
        if let Line::Check(Check { variable, message }) = &line
            && let Some((field, value)) = lines.last().and_then(assignment)
            && field == *variable
            && variable != "b"
        {
            lines.pop();
            lines.push(checked_assignment(&field, &value, message));
        } else {
            lines.push(line);
        }
    }
    lines
}

fn joined(lines: Vec<Line>) -> Code {
    let with_end = |line: Line| match line {
        Line::Other(code) => code!("{code}\n", code),
        Line::Check(Check { variable, message }) => {
            code!("{OBJECTS}.requireNonNull({variable},{FILL}{message});\n", OBJECTS, variable, message)
        }
    };
    lines.into_iter().map(with_end).collect()
}
