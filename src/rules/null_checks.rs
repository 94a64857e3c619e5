//! Writes each null check as a call, inside the assignment where nobody can tell.

use super::definition::{Definition, Doc, Guarantee};
use super::state::Tidy;
use crate::base::text::Span;
use crate::config::Rule;
use crate::handlers::null_checks::throws_null_pointer;
use crate::java;
use crate::java::model::code::OBJECTS;
use crate::java::model::{
    Assignment, Body, Class, Code, ConstructorCall, Method, MethodId, NullCheck, Step, WrittenAssignment, code,
    string_literal,
};

pub const RULE: Definition = Definition {
    rule: Rule::NullChecks,
    guarantee: Guarantee::SameBehaviour("The same exceptions and messages, in the same order"),
    doc: Doc {
        result: "`Objects.requireNonNull`",
        example: r#"
-if (name == null) {
-    throw new NullPointerException("name is marked non-null but is null");
-}
-this.name = name;
+this.name = Objects.requireNonNull(name, "name is marked non-null but is null");"#,
        details: "The call is a statement of its own where other fields would be set before it fails, and somebody \
            could see that: in a method, or in a constructor after a superclass or an initializer may have \
            handed the object on.",
        holds_back: &["where `--null-check` or `lombok.nonNull.exceptionType` chooses another check."],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    let changes = &tidy.context.changes;
    let methods = changes.ids().flat_map(|class| changes.method_ids(class));
    let checking =
        Vec::from_iter(methods.filter(|&id| changes[id].body.as_deref().is_some_and(has_check) && !tidy.omits(id)));
    if checking.is_empty() || !tidy.can_name("Objects") || !throws_null_pointer(&tidy.context) {
        return;
    }
    for id in checking {
        // So many assignments may come before a check that moves.
        let reach = if is_unseen_on_failure(tidy, id) { usize::MAX } else { 1 };
        move_into_written_assignments(tidy, id, reach);
        let with_initializer = fields_with_initializer(&tidy.context[id.class], &tidy.context[id]);
        if let Some(body) = tidy.context.changes.body_mut(id) {
            move_into_planned_assignments(body, reach);
            join_checks_of_fields(body, &with_initializer);
            write_as_statements(body);
        }
        tidy.count();
    }
}

fn has_check(body: &Body) -> bool {
    !body.planned_checks.is_empty() || body.planned_steps.iter().any(|step| matches!(step, Step::Check(_)))
}

/// Tells whether nobody can have got hold of the object when this method throws.
fn is_unseen_on_failure(tidy: &Tidy, id: MethodId) -> bool {
    let (class, method) = (&tidy.context[id.class], &tidy.context[id]);
    let may_hand_on = |code: Span| {
        let mentions = java::mentions(code.of(&tidy.context.file.source));
        let is_inner_class = |name: &String| {
            let changes = &tidy.context.changes;
            class.member_classes.iter().any(|&inner| changes[inner].name == *name && !changes.is_static(inner))
        };
        mentions.may_use_this
            || mentions.has_class
            || mentions.functions > 0
            || mentions.constructed.iter().any(is_inner_class)
    };
    method.is_constructor()
        && class.extends_only_object()
        && method.body_site().is_none_or(|site| site.constructor_call != Some(ConstructorCall::This))
        && !class.instance_initializers().any(may_hand_on)
}

fn call(value: &Code, NullCheck { message, .. }: &NullCheck) -> Code {
    let message = string_literal(message);
    code!("{OBJECTS}.requireNonNull({GROUP}{SOFT}{value},{FILL}{message}{END})", OBJECTS, value, message)
}

fn checked_assignment(Assignment { target, value, .. }: &Assignment, check: &NullCheck) -> Step {
    Step::Other(code!("{target} ={FILL}{call};\n", target, call = call(value, check)))
}

/// Gives the position of each check's assignment. The checks have to keep their order, so all of them move or none.
fn positions<'a>(checks: &[NullCheck], assigned: impl Iterator<Item = Option<&'a str>>) -> Option<Vec<usize>> {
    let mut assigned = assigned.enumerate();
    checks.iter().map(|check| Some(assigned.find(|(_, variable)| *variable == Some(&check.variable))?.0)).collect()
}

fn move_into_written_assignments(tidy: &mut Tidy, id: MethodId, reach: usize) {
    let (class, method) = (&tidy.context[id.class], &tidy.context[id]);
    let Some((body, site)) = method.body.as_ref().zip(method.body_site()) else { return };
    // Unboxing throws an exception of its own, which must not come first.
    let may_unbox = |WrittenAssignment { field, variable, .. }: &WrittenAssignment| {
        let is_boxed = method.parameters.iter().all(|it| it.name != *variable || it.ty.primitive().is_none());
        is_boxed && class.fields.named(field).next().is_none_or(|field| field.ty.primitive().is_some())
    };
    let is_static = |it: &WrittenAssignment| class.fields.named(&it.field).any(|field| field.modifiers.is_static());
    let first_seen = site.assignments.iter().position(|it| may_unbox(it) || is_static(it));
    let reach = first_seen.map_or(reach, |position| reach.min(position + 1));
    let assigned = site.assignments.iter().take(reach).map(|it| Some(it.variable.as_str()));
    let Some(positions) = positions(&body.planned_checks, assigned) else { return };
    let replacement = |(position, check): (usize, &NullCheck)| {
        (site.assignments[position].variable_span, call(&check.variable.as_str().into(), check))
    };
    let replacements = Vec::from_iter(positions.into_iter().zip(&body.planned_checks).map(replacement));
    replacements.into_iter().for_each(|(variable, call)| tidy.context.changes.replace_reference(variable, call));
    tidy.context.changes.body_mut(id).into_iter().for_each(|body| body.planned_checks.clear());
}

fn move_into_planned_assignments(body: &mut Body, reach: usize) {
    let assigned = body.planned_steps.iter().take(reach).map_while(|step| match step {
        Step::Assign(assignment) => Some(assignment.variable.as_deref()),
        _ => None,
    });
    let Some(positions) = positions(&body.planned_checks, assigned) else { return };
    for (position, check) in positions.into_iter().zip(std::mem::take(&mut body.planned_checks)) {
        if let Step::Assign(assignment) = &body.planned_steps[position] {
            body.planned_steps[position] = checked_assignment(assignment, &check);
        }
    }
}

/// Such a field would keep its first value if its check failed before the assignment.
fn fields_with_initializer(class: &Class, method: &Method) -> Vec<String> {
    let fields = class.fields.iter().filter(|field| field.initializer.is_some());
    if method.is_constructor() { fields.map(|field| field.name.clone()).collect() } else { Vec::new() }
}

/// The constructor of `@SuperBuilder` checks each field right after it has set it. Its parameter is called `b`.
fn join_checks_of_fields(body: &mut Body, with_initializer: &[String]) {
    let mut steps: Vec<Step> = Vec::new();
    for step in std::mem::take(&mut body.planned_steps) {
        if let (Some(Step::Assign(assignment)), Step::Check(check)) = (steps.last(), &step)
            && assignment.field == check.variable
            && assignment.field != "b"
            && !with_initializer.contains(&assignment.field)
        {
            let joined = checked_assignment(assignment, check);
            steps.pop();
            steps.push(joined);
        } else {
            steps.push(step);
        }
    }
    body.planned_steps = steps;
}

fn write_as_statements(body: &mut Body) {
    let statement = |check: &NullCheck| code!("{call};\n", call = call(&check.variable.as_str().into(), check));
    body.prologue.extend(std::mem::take(&mut body.planned_checks).iter().map(statement));
    for step in &mut body.planned_steps {
        if let Step::Check(check) = step {
            *step = Step::Other(statement(check));
        }
    }
}
