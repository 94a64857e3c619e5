//! Pairs classes and members by name, and reports what differs.

use std::collections::{BTreeMap, BTreeSet};

use similar::ChangeTag;

use super::allowances::{Allowances, Refusal, Restyled};
use super::hierarchy::Hierarchy;
use super::listing::{self, Class, Classes, Listing, Member};
use super::load::Resource;
use super::normalize::spring_metadata;
use super::style::Style;
use super::{normalize, serialized_form};
use crate::base::text::line_operations;
use crate::config::Rule;

const CONTEXT_LINES: usize = 2;

#[derive(Default)]
pub struct Report {
    /// The counts are those of the original.
    pub classes: usize,
    pub methods: usize,
    pub differences: Vec<Difference>,
    /// A style changed these on purpose.
    pub restyled: Restyled,
    /// So many of the differences would be none with these further rules.
    pub by_other_rules: usize,
    pub other_rules: BTreeSet<Rule>,
    pub resources: usize,
    /// Each has the path of a resource below its folder or jar.
    pub changed_resources: Vec<(String, Change)>,
}

pub struct Difference {
    pub class: String,
    pub member: Option<String>,
    pub change: Change,
}

pub enum Change {
    Missing,
    Extra,
    /// The lines of a unified diff.
    Changed(Vec<String>),
    /// A rule may have made this diff, but the proof has failed, and the first line says where.
    NotProved(Vec<String>),
    /// Objects that the original wrote to a stream can't be read back, and these lines of a diff say why.
    SerializedForm(Vec<String>),
    /// The instruction that would fail without the Lombok jar.
    NeedsLombok(String),
}

impl Change {
    pub fn kind(&self) -> &'static str {
        match self {
            Change::Missing => "missing",
            Change::Extra => "extra",
            Change::Changed(_) => "changed",
            Change::NotProved(_) => "not proved",
            Change::SerializedForm(_) => "serialized form",
            Change::NeedsLombok(_) => "needs Lombok",
        }
    }

    pub fn lines(&self) -> Vec<String> {
        match self {
            Change::Missing | Change::Extra => Vec::new(),
            Change::Changed(lines) | Change::NotProved(lines) | Change::SerializedForm(lines) => lines.clone(),
            Change::NeedsLombok(instruction) => vec![format!("  {instruction}")],
        }
    }
}

impl Difference {
    pub fn subject(&self) -> String {
        self.member.as_ref().map_or_else(|| self.class.clone(), |member| format!("{}#{member}", self.class))
    }
}

impl Report {
    pub fn add(&mut self, other: Report) {
        self.classes += other.classes;
        self.methods += other.methods;
        self.differences.extend(other.differences);
        self.restyled.add(&other.restyled);
        self.by_other_rules += other.by_other_rules;
        self.other_rules.extend(other.other_rules);
        self.resources += other.resources;
        self.changed_resources.extend(other.changed_resources);
    }

    /// Takes the comparison of the same original with the restyled result, which repeats the differences of this one.
    pub fn add_restyling(&mut self, Report { mut differences, restyled, .. }: Report) {
        differences.retain(|new| self.differences.iter().all(|known| known.subject() != new.subject()));
        self.add(Report { differences, restyled, ..Report::default() });
    }
}

pub fn classes(mut before: Classes, mut after: Classes, hierarchy: &mut Hierarchy, style: &Style) -> Report {
    let methods = before.values().flat_map(|class| &class.members).filter(|member| member.is_method()).count();
    let mut report = Report { classes: before.len(), methods, ..Report::default() };
    let mut allowances = Allowances::align(style, &mut before, &mut after, hierarchy);
    report.differences.extend(calls_to_lombok(&after));
    for (name, pair) in paired(before, after) {
        let changes = match pair {
            (Some(before), Some(after)) => class(before, after, hierarchy, &mut allowances),
            (Some(_), None) => vec![(None, Change::Missing)],
            (None, _) => vec![(None, Change::Extra)],
        };
        let differences =
            changes.into_iter().map(|(member, change)| Difference { class: name.clone(), member, change });
        report.differences.extend(differences);
    }
    Report { restyled: allowances.restyled, ..report }
}

pub fn resources(before: BTreeMap<String, Resource>, after: BTreeMap<String, Resource>) -> Report {
    let mut report = Report { resources: before.len(), ..Report::default() };
    let lines = |text: &str| text.split_terminator('\n').map(str::to_owned).collect::<Vec<_>>();
    for (name, pair) in paired(before, after) {
        let change = match pair {
            (Some(before), Some(after)) if before == after => continue,
            (Some(before), Some(after)) => {
                let texts = before.text().zip(after.text());
                if texts.as_ref().is_some_and(|(old, new)| spring_metadata::only_gains_getters(&name, old, new)) {
                    continue;
                }
                Change::Changed(texts.map(|(before, after)| diff(&lines(&before), &lines(&after))).unwrap_or_default())
            }
            (Some(_), None) => Change::Missing,
            (None, _) => Change::Extra,
        };
        report.changed_resources.push((name, change));
    }
    report
}

/// Code that would fail without the Lombok jar is a difference even where the original has it too.
fn calls_to_lombok(classes: &Classes) -> impl Iterator<Item = Difference> {
    let is_lomboks =
        |name: &str| name.starts_with("lombok.") && name.split('#').take(1).all(|c| !classes.contains_key(c));
    let members = classes.values().flat_map(|class| class.members.iter().map(move |member| (class, member)));
    members.filter_map(move |(class, member)| {
        let mut suspects = member.listing.code.iter().filter(|line| line.text.contains("lombok."));
        let change =
            Change::NeedsLombok(suspects.find(|line| listing::names(&line.text).any(is_lomboks))?.text.clone());
        Some(Difference { class: class.name.clone(), member: Some(member.signature()), change })
    })
}

fn class(
    before: Class,
    mut after: Class,
    hierarchy: &mut Hierarchy,
    allowances: &mut Allowances,
) -> Vec<(Option<String>, Change)> {
    let serialized = serialized_form::differences(&before, &after, hierarchy);
    serialized_form::remove_declaration_of_old_id(&before, &mut after);
    let name = before.name.clone();
    let (mut declaration_before, members_before) = into_parts(before);
    let (declaration_after, members_after) = into_parts(after);
    drop_allowed_facts(&mut declaration_before, &declaration_after);
    let mut changes =
        Vec::from_iter(diff_of(&declaration_before, &declaration_after).map(|it| (None, Change::Changed(it))));
    for (signature, pair) in paired(members_before, members_after) {
        let change = match pair {
            (Some(before), Some(after)) => member(&name, before, &after, allowances),
            (Some(_), None) => Some(Change::Missing),
            (None, _) => Some(Change::Extra),
        };
        changes.extend(change.map(|change| (Some(signature), change)));
    }
    if !serialized.is_empty() {
        changes.push((None, Change::SerializedForm(serialized)));
    }
    changes
}

fn member(class: &str, mut before: Member, after: &Member, allowances: &mut Allowances) -> Option<Change> {
    let origin = allowances.origin_of(class, &before);
    drop_allowed_facts(&mut before.listing, &after.listing);
    // Offsets differ with the order of the constant pool, and only then is the text needed.
    if before.listing == after.listing || before.listing.render() == after.listing.render() {
        return None;
    }
    let refusal = allowances.accept(class, &before, after, origin).err()?;
    let lines = diff_of(&before.listing, &after.listing)?;
    Some(match refusal {
        Refusal::Unexplained => Change::Changed(lines),
        Refusal::NotProved(reason) => Change::NotProved([vec![reason], lines].concat()),
    })
}

fn into_parts(mut class: Class) -> (Listing, BTreeMap<String, Member>) {
    class.relatives.sort_unstable();
    class.declaration.facts.extend(class.relatives.into_iter().map(Into::into));
    (class.declaration, class.members.into_iter().map(|member| (member.signature(), member)).collect())
}

fn drop_allowed_facts(before: &mut Listing, after: &Listing) {
    normalize::drop_lombok_annotations(before, after);
    normalize::adopt_missing_parameter_names(before, after);
}

fn diff_of(before: &Listing, after: &Listing) -> Option<Vec<String>> {
    let (before, after) = (before.render(), after.render());
    (before != after).then(|| diff(&before, &after))
}

fn diff(before: &[String], after: &[String]) -> Vec<String> {
    let [before, after] = [before, after].map(|lines| Vec::from_iter(lines.iter().map(String::as_str)));
    let operations = line_operations(&before, &after);
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(operations, CONTEXT_LINES) {
        if !lines.is_empty() {
            lines.push("  ...".to_owned());
        }
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&before, &after)) {
            let sign = match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            };
            lines.push(format!("{sign} {}", change.value()));
        }
    }
    lines
}

pub fn paired<K: Ord, T>(before: BTreeMap<K, T>, after: BTreeMap<K, T>) -> BTreeMap<K, (Option<T>, Option<T>)> {
    let mut pairs: BTreeMap<_, _> = before.into_iter().map(|(name, value)| (name, (Some(value), None))).collect();
    for (name, value) in after {
        pairs.entry(name).or_default().1 = Some(value);
    }
    pairs
}
