//! Finds what a person should read in a rewritten file, since `verify` can't judge it.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::plan::{Plan, PlannedSource};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::try_in_order;
use crate::java::model::ParsedFile;
use crate::java::{self, MemberText};

const SECRETS: [&str; 10] =
    ["password", "passwd", "pwd", "passphrase", "secret", "token", "credential", "apikey", "privatekey", "accesskey"];

#[derive(Default)]
pub struct Review {
    /// So many written methods and initializers have other code now.
    pub changed_members: usize,
    /// In so many of those, more has changed than a `val`.
    pub beyond_val: usize,
    /// A generated `toString` prints these fields, each given as `Class.field`.
    pub printed_secrets: Vec<String>,
}

/// Gives the rewritten files that have something to read.
pub fn of_plan(plan: &Plan, jobs: usize) -> Result<Vec<(PathBuf, Review)>, Diagnostic> {
    let review = |source: &PlannedSource| {
        let review = plan.content_of(source)?.map(|change| Review::of(&change.file().text, change.text()));
        let review = review.filter(|review| review.changed_members > 0 || !review.printed_secrets.is_empty());
        Ok(review.map(|review| (source.path.to_path_buf(), review)))
    };
    let mut reviews = Vec::new();
    try_in_order(plan.rewritten(), jobs, review, |review| {
        reviews.extend(review);
        ControlFlow::Continue(())
    })?;
    Ok(reviews)
}

impl Review {
    fn of(original: &str, result: &str) -> Review {
        let Some((original, result)) = java::parse_alone(original).zip(java::parse_alone(result)) else {
            return Review::default();
        };
        let (before, after) = (java::member_texts(&original), java::member_texts(&result));
        let bodies: HashSet<&str> = after.iter().map(|member| member.body.as_str()).chain([""]).collect();
        let changed = Vec::from_iter(before.iter().filter(|member| !bodies.contains(member.body.as_str())));
        let has_only_val = |member: &MemberText| bodies.contains(member.body.replace(" val ", " final var ").as_str());
        let is_written = |member: &&MemberText| before.iter().any(|written| written.body == member.body);
        let printers = after.iter().filter(|it| it.header.ends_with(" toString ( )")).filter(|it| !is_written(it));
        Review {
            changed_members: changed.len(),
            beyond_val: changed.iter().filter(|member| !has_only_val(member)).count(),
            printed_secrets: printers.flat_map(|method| printed_secrets(&result, method)).collect(),
        }
    }
}

fn printed_secrets(file: &ParsedFile, method: &MemberText) -> Vec<String> {
    let (class, code) = (&file.classes[method.class], method.body.to_lowercase());
    let is_printed_secret = |name: &str| {
        let name = name.to_lowercase();
        let is_read = [" ", " get"].iter().any(|prefix| code.contains(&format!("{prefix}{name} ")));
        is_read && SECRETS.iter().any(|secret| name.replace('_', "").contains(secret))
    };
    // A number or a flag, such as `tokenCount`, gives nothing away.
    let fields = class.fields.iter().filter(|field| field.ty.primitive().is_none() && is_printed_secret(&field.name));
    fields.map(|field| format!("{}.{}", class.name, field.name)).collect()
}
