//! Holds our expansion of a file of the base against what the migrated side has.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::identifiers::split_package;
use crate::branches::afterwork::{is_suppression, warnings_of};
use crate::handlers::SUPPRESS_WARNINGS;
use crate::java::model::{ClassKind, ParsedFile};
use crate::java::{self, MemberPlace};
use crate::pipeline::Migrated;

#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub generated: usize,
    /// The migrated side lacks so many of those members, or has them otherwise.
    pub differing: usize,
    /// It has so many that are neither generated nor written at the base.
    pub others: usize,
}

pub struct Comparison {
    pub fit: Fit,
    /// With the same fields, the generated members are to be the same.
    pub has_same_fields: bool,
    pub has_other_layout: bool,
    pub hints: Hints,
}

/// What only the migrated side has, and a flag may have added. All names are qualified.
#[derive(Default)]
pub struct Hints {
    pub annotations: BTreeSet<String>,
    /// These static methods follow a `throw`.
    pub throwers: BTreeSet<String>,
    pub has_record: bool,
    /// Each generated method has the names in its `@SuppressWarnings`.
    pub warnings: Vec<BTreeSet<String>>,
}

/// Whether a member has Javadoc, and its tokens. No formatter and no suppression changes that.
type Shape<'a> = (bool, Vec<&'a str>);

impl Fit {
    pub fn of<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> Fit {
        comparisons.fold(Fit::default(), |sum, Comparison { fit, .. }| Fit {
            generated: sum.generated + fit.generated,
            differing: sum.differing + fit.differing,
            others: sum.others + fit.others,
        })
    }

    pub fn distance(self) -> usize {
        self.differing + self.others
    }
}

/// Gives `None` if one of them is no Java.
pub fn compare(original: &str, result: &str, migrated: &str) -> Option<Comparison> {
    let (ours, theirs) = (Migrated::between(original, result)?, Migrated::between(original, migrated)?);
    let original = Migrated::between(original, original)?;
    let (written, generated, there) = (shapes(&original), shapes(&ours), shapes(&theirs));
    let own = Vec::from_iter(generated.iter().filter(|(key, shape)| written.get(*key) != Some(shape)));
    let fit = Fit {
        generated: own.len(),
        differing: own.iter().filter(|(key, shape)| there.get(*key) != Some(shape)).count(),
        others: there.keys().filter(|key| !generated.contains_key(*key)).count(),
    };
    let has_same_fields = fields(&ours.file, &original.file) == fields(&theirs.file, &original.file);
    let (our_texts, their_texts) = (texts(&ours), texts(&theirs));
    let has_other_layout =
        own.iter().any(|(key, shape)| there.get(*key) == Some(shape) && our_texts[**key] != their_texts[**key]);
    Some(Comparison { fit, has_same_fields, has_other_layout, hints: Hints::between(&ours, &theirs) })
}

fn shapes<'a>(file: &'a Migrated) -> BTreeMap<&'a str, Shape<'a>> {
    let (text, lexemes) = (&file.file.source, java::lexemes(&file.file.source).unwrap_or_default());
    let shape = |member: &'a MemberPlace| {
        let suppressions = Vec::from_iter(member.annotations.iter().filter(|it| is_suppression(it)));
        let own =
            member.span.select(&lexemes).iter().filter(|span| !suppressions.iter().any(|it| it.span.contains(**span)));
        let tokens = own.map(|span| span.of(text)).filter(|it| !it.starts_with("//") && !it.starts_with("/*"));
        (member.key.as_str(), (member.doc_start < member.span.start, tokens.collect()))
    };
    file.members.iter().filter(|member| member.key.contains('#')).map(shape).collect()
}

/// Gives each member from its last annotation on.
fn texts<'a>(file: &'a Migrated) -> BTreeMap<&'a str, &'a str> {
    let text = |member: &MemberPlace| member.after_annotations().of(&file.file.source).trim_start();
    file.members.iter().map(|member| (member.key.as_str(), text(member))).collect()
}

/// Gives the instance fields of the classes that the original has too.
fn fields<'a>(file: &'a ParsedFile, original: &ParsedFile) -> BTreeSet<&'a str> {
    let classes = file.classes.iter().filter(|class| original.classes.iter().any(|written| written.name == class.name));
    let fields = classes.flat_map(|class| class.fields.iter()).filter(|field| field.is_property());
    fields.map(|field| field.name.as_str()).collect()
}

impl Hints {
    fn between(ours: &Migrated, theirs: &Migrated) -> Hints {
        let records = |file: &Migrated| file.file.classes.iter().filter(|it| it.kind == ClassKind::Record).count();
        let own_members = BTreeMap::from_iter(ours.generated().map(|member| (&member.key, member)));
        let is_outermost = |member: &&MemberPlace| member.owner.as_ref().is_none_or(|it| !own_members.contains_key(it));
        // A helper has a suppression of its own, and gets no other.
        let added_warnings = |member: &MemberPlace| {
            let own = warnings_of(own_members.get(&member.key)?, &ours.file.source);
            own.is_empty().then(|| warnings_of(member, &theirs.file.source).into_iter().collect())
        };
        let is_method = |member: &&MemberPlace| member.key.ends_with(')');
        let methods = theirs.generated().filter(is_method).filter(is_outermost);
        let annotations = |file: &Migrated| {
            let names = names_after("@", &file.file).into_iter();
            BTreeSet::from_iter(names.filter(|name| split_package(name).1 != split_package(SUPPRESS_WARNINGS).1))
        };
        Hints {
            annotations: &annotations(theirs) - &annotations(ours),
            throwers: &names_after("throw", &theirs.file) - &names_after("throw", &ours.file),
            has_record: records(theirs) > records(ours),
            warnings: methods.filter_map(added_warnings).collect(),
        }
    }
}

/// Gives the dotted names that follow a token. One that the file doesn't import or qualify is taken for its package's.
fn names_after(token: &str, file: &ParsedFile) -> BTreeSet<String> {
    let tokens = java::lexeme_texts(&file.source);
    let qualified = |start: usize| {
        let first = *tokens.get(start)?;
        let later = tokens[start + 1..].chunks_exact(2).take_while(|pair| pair[0] == ".");
        let rest = String::from_iter(later.flatten().copied());
        Some(match file.imports.iter().find(|import| split_package(&import.path).1 == first) {
            Some(import) => format!("{}{rest}", import.path),
            None if first.starts_with(char::is_uppercase) => format!("{}.{first}{rest}", file.package),
            None => format!("{first}{rest}"),
        })
    };
    (0..tokens.len()).filter(|&index| tokens[index] == token).filter_map(|index| qualified(index + 1)).collect()
}
