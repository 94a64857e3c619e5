//! `records` makes a record of a class with Lombok's value semantics. **Accessors' names, hash values and the text of
//! `toString` change.**
//!
//! The rule runs twice: it names its candidates, `migration::records` looks at their users, and then it converts.
//!
//! ```text
//! @Value class Money {            record Money(long amount) {
//!     long amount;                }
//! }
//! price.getAmount()               price.amount()
//! ```

mod annotations;
mod conditions;

use super::state::{Followers, Tidy};
use crate::config::Rule;
use crate::java::model::{
    Body, ClassId, Code, Field, Flags, MemberId, Method, MethodId, MethodKind, RecordCandidate, Statements,
};

pub fn apply(tidy: &mut Tidy) {
    for class in tidy.context.file.classes.ids() {
        if tidy.is_draft() || !conditions::has_value_semantics(tidy, class) {
            continue;
        }
        let (body, plan) = (tidy.body_of(class), tidy.context.environment.records);
        let verdict = match conditions::obstacle(tidy, class) {
            Some(obstacle) => Err(obstacle),
            None if tidy.followers == Followers::Templates => Err("a template works on its file".to_owned()),
            None => plan.and_then(|plan| plan.verdicts.get(&body.start)).cloned().unwrap_or_else(|| {
                tidy.tidied.record_candidates.push(candidate(tidy, class));
                Err("this run can't change its callers; name files or folders, and give --tidy records as a flag"
                    .to_owned())
            }),
        };
        if let Ok(needed_getters) = &verdict {
            convert(tidy, class, needed_getters);
        }
        tidy.decide(Rule::Records, class, body.start, verdict.err());
    }
}

/// Callers follow, whatever rules their own folder has.
pub fn rename_calls(tidy: &mut Tidy) {
    for (span, accessor) in tidy.context.environment.records.iter().flat_map(|plan| &plan.renames) {
        tidy.context.changes.replace_reference(*span, accessor.as_str().into());
    }
}

fn candidate(tidy: &Tidy, id: ClassId) -> RecordCandidate {
    let (class, changes) = (&tidy.context[id], &tidy.context.changes);
    let getter =
        |(index, field): (usize, &Field)| Some((conditions::getter(class, index)?.name.clone(), field.name.clone()));
    RecordCandidate {
        name: changes.qualified_name(&changes.file.package, id),
        body: tidy.body_of(id),
        has_interfaces: !class.implements.is_empty(),
        getters: conditions::components(class).filter_map(getter).collect(),
    }
}

/// Leaves out what a record has by itself. The renderer then moves the fields into the header.
fn convert(tidy: &mut Tidy, class: ClassId, needed_getters: &[String]) {
    for index in 0..tidy.context[class].methods.len() {
        let (id, method) = (MethodId { class, index }, tidy.context[class].methods[index].clone());
        let is_getter =
            conditions::components(&tidy.context[class]).any(|(field, _)| conditions::is_getter(&method, field));
        if method.site.is_some() {
            continue;
        } else if is_getter && needed_getters.contains(&method.name) {
            tidy.context.changes.replace_generated_method(id, Method { doc: Vec::new(), ..method }.overriding());
        } else if is_getter || conditions::is_implied(tidy, id) {
            tidy.context.changes.omit(MemberId::Method(id));
        } else if method.is_constructor() {
            make_compact(tidy, id, method);
        }
    }
    for field in tidy.context.changes.fields_where(class, |field| !field.modifiers.is_static()) {
        tidy.context.changes.restore_doc(field);
    }
    tidy.tidied.records.push(tidy.context.changes.qualified_name("", class));
}

fn make_compact(tidy: &mut Tidy, id: MethodId, mut constructor: Method) {
    let (own, of_class) = (constructor.modifiers.flags, conditions::access_of(tidy, id.class));
    let mut body = constructor.body.take();
    if let Some(body) = &mut body {
        body.statements = Statements::Generated(Code::new());
    }
    // A subclass in another package sees a protected record, but not a protected constructor of it.
    let stays_public = of_class == Flags::PROTECTED && own == Flags::PUBLIC;
    let is_annotated = constructor.modifiers.annotations.iter().any(|it| annotations::matters_on_constructor(it));
    if !stays_public && !is_annotated && body.as_deref().is_none_or(Body::is_empty) {
        return tidy.context.changes.omit(MemberId::Method(id));
    }
    constructor.modifiers.flags = if stays_public { own } else { of_class };
    tidy.context
        .changes
        .replace_generated_method(id, Method { kind: MethodKind::CompactConstructor, body, ..constructor });
}
