//! Writes Lombok's own code for all that is planned, and that no rule has written in its way.

use super::equals_and_hash_code::{equals, hash_code};
use super::shared::blueprints::Blueprints;
use super::shared::context::Context;
use super::shared::null_checks;
use super::{builder, delegate, to_string};
use crate::java::model::{Assignment, Code, MemberId, MethodId, Statements, Step, code};

pub fn write_bodies(context: &mut Context, blueprints: &Blueprints) {
    for comparison in &blueprints.comparisons {
        write(context, comparison.equals, |_| equals::body(comparison));
        write(context, comparison.hash_code, |_| hash_code::body(comparison));
    }
    for (method, printout) in &blueprints.printouts {
        write(context, *method, |_| to_string::body(printout, |member| member.read.plain()));
    }
    for (method, build) in &blueprints.builds {
        write(context, *method, |_| builder::build_body(build));
    }
    for forwarding in &blueprints.forwarding_methods {
        write(context, forwarding.method, |context| delegate::body(&context[forwarding.method], forwarding));
    }
    for class in context.changes.ids() {
        for method in context.changes.method_ids(class) {
            write_checks_and_steps(context, method);
        }
    }
}

fn write(context: &mut Context, method: MethodId, statements: impl FnOnce(&Context) -> Code) {
    let written = context[method].body.as_ref().map(|body| &body.statements);
    if matches!(written, Some(Statements::Generated(code)) if code.is_empty())
        && !context.changes.omits(MemberId::Method(method))
    {
        let statements = statements(context);
        context.changes.set_statements(method, statements);
    }
}

fn write_checks_and_steps(context: &mut Context, method: MethodId) {
    let body =
        context[method].body.as_ref().filter(|body| !body.planned_checks.is_empty() || !body.planned_steps.is_empty());
    let Some(body) = body else { return };
    let prologue: Code = body.planned_checks.iter().map(|check| null_checks::statement(context, check)).collect();
    let mut steps = Code::new();
    for step in &body.planned_steps {
        match step {
            Step::Check(check) => steps += null_checks::statement(context, check),
            Step::Assign(Assignment { target, value, .. }) => {
                steps += code!("{target} ={FILL}{value};\n", target, value)
            }
            Step::Other(code) => steps += code,
        }
    }
    let Some(body) = context.changes.body_mut(method) else { return };
    body.prologue += prologue;
    body.planned_checks = Vec::new();
    if !std::mem::take(&mut body.planned_steps).is_empty() {
        body.statements = Statements::Generated(steps);
    }
}
