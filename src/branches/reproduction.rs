//! Tests whether the options give the code that the migrated revision has.
//!
//! An edit by hand changes a few members. Wrong options change most of them, or other options fit better.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::checkout::Checkout;
use super::replay::Replay;
use crate::base::diagnostic::Diagnostic;
use crate::config::{CodeStyle, Options, Rule, ValStyle};
use crate::java;
use crate::java::model::ParsedFile;
use crate::migration::SourceFile;
use crate::rules;

/// Other options are tried on this many files that differ, and on as many that don't.
const TRIAL_FILES: usize = 4;
/// Fewer members than these may well all have been edited by hand.
const MIN_EVIDENCE: usize = 3;

/// How the generated members of some files compare.
#[derive(Clone, Copy, Default)]
struct Fit {
    generated: usize,
    differing: usize,
}

pub struct Reproduction {
    fit: Fit,
    /// This is a file that differs.
    example: String,
    /// These flags reproduce more.
    pub better: Option<String>,
    pub is_mostly_different: bool,
}

struct Comparison {
    fit: Fit,
    /// With the same fields, the generated members are to be the same.
    has_same_fields: bool,
    new_imports: Vec<String>,
}

impl Reproduction {
    pub fn summary(&self) -> String {
        let Reproduction { fit: Fit { generated, differing }, example, .. } = self;
        format!("{differing} of {generated} generated members in a sample read otherwise there, as in {example}")
    }
}

impl Fit {
    fn of<'a>(comparisons: impl Iterator<Item = &'a Comparison>) -> Fit {
        comparisons.fold(Fit::default(), |sum, Comparison { fit, .. }| Fit {
            generated: sum.generated + fit.generated,
            differing: sum.differing + fit.differing,
        })
    }
}

/// `migrated` has the text at the revision for some files of the base, which is checked out.
pub fn check(
    replay: Replay,
    checkout: &Checkout,
    migrated: &BTreeMap<String, String>,
) -> Result<Option<Reproduction>, Diagnostic> {
    let compare_all = |flags: &Options, paths: &[&String]| -> Result<BTreeMap<String, Comparison>, Diagnostic> {
        let files = Vec::from_iter(paths.iter().map(|path| (path.as_str(), path.as_str())));
        let expanded = replay.sources(checkout, flags, &files)?.into_iter();
        Ok(expanded.filter_map(|(path, file)| Some((path.clone(), compare(&file, &migrated[&path])?))).collect())
    };
    let flags = replay.setup.flags();
    let all = compare_all(flags, &Vec::from_iter(migrated.keys()))?;
    let (differing, same): (Vec<_>, Vec<_>) = all.iter().partition(|(_, it)| it.fit.differing > 0);
    let Some(&(example, comparison)) = differing.first() else { return Ok(None) };

    let tried = Vec::from_iter(differing.iter().take(TRIAL_FILES).chain(same.iter().take(TRIAL_FILES)).map(|it| it.0));
    let (mut fewest, mut better) = (Fit::of(tried.iter().map(|path| &all[*path])).differing, None);
    let options = checkout.sources(flags)?.configuration.options(&checkout.root.join(example).with_file_name(""))?;
    for (name, other) in alternatives(&options, &comparison.new_imports) {
        let comparisons =
            compare_all(&Options { only: flags.only.clone(), keep: flags.keep.clone(), ..other }, &tried)?;
        let differing = Fit::of(comparisons.values()).differing;
        if differing < fewest && comparisons.len() == tried.len() {
            (fewest, better) = (differing, Some(name));
        }
        if fewest == 0 {
            break;
        }
    }
    let comparable = Fit::of(all.values().filter(|it| it.has_same_fields));
    let is_mostly_different = comparable.differing >= MIN_EVIDENCE && comparable.differing * 2 > comparable.generated;
    Ok(Some(Reproduction { fit: Fit::of(all.values()), example: example.clone(), better, is_mostly_different }))
}

/// Gives the options that differ in one flag. A new import may be that of an annotation which a flag has added.
fn alternatives(options: &Options, new_imports: &[String]) -> Vec<(String, Options)> {
    let mut all = Vec::new();
    for style in CodeStyle::ALL.into_iter().filter(|&style| style != options.style.unwrap_or(CodeStyle::Exact)) {
        all.push((format!("--style {}", style.name()), Options { style: Some(style), ..options.clone() }));
    }
    // A rule that leaves members out would fit better for that alone.
    for &rule in Rule::ALL.iter().filter(|&&rule| !rules::definition(rule).leaves_members_out) {
        let with_rule = |rules: &Option<Vec<Rule>>| Some(rules.iter().flatten().copied().chain([rule]).collect());
        all.push(if options.tidies(rule) {
            (format!("--no-tidy {}", rule.name()), Options { no_tidy: with_rule(&options.no_tidy), ..options.clone() })
        } else {
            (format!("--tidy {}", rule.name()), Options { tidy: with_rule(&options.tidy), ..options.clone() })
        });
    }
    for val in ValStyle::ALL.into_iter().filter(|&val| val != options.val.unwrap_or(ValStyle::FinalVar)) {
        all.push((format!("--val {}", val.name()), Options { val: Some(val), ..options.clone() }));
    }
    all.push(("--final-parameters".to_owned(), Options { final_parameters: Some(true), ..options.clone() }));
    for name in new_imports.iter().take(TRIAL_FILES) {
        let annotation = Some(name.clone());
        all.push((
            format!("--generated-annotation {name}"),
            Options { generated_annotation: annotation.clone(), ..options.clone() },
        ));
        all.push((
            format!("--non-null-annotation {name}"),
            Options { non_null_annotation: annotation, ..options.clone() },
        ));
    }
    all
}

fn compare(file: &SourceFile, migrated: &str) -> Option<Comparison> {
    let result = &file.expansion.rewrite.as_ref()?.text;
    let (original, result, migrated) =
        (java::parse_alone(file.text())?, java::parse_alone(result)?, java::parse_alone(migrated)?);
    let (written, there) = (members(&original), members(&migrated));
    let generated = Vec::from_iter(members(&result).into_iter().filter(|member| !written.contains(member)));
    let differing = generated.iter().filter(|member| !there.contains(*member)).count();
    let is_new = |path: &&String| result.imports.iter().all(|import| import.path != **path);
    Some(Comparison {
        fit: Fit { generated: generated.len(), differing },
        has_same_fields: fields(&result, &original) == fields(&migrated, &original),
        new_imports: migrated.imports.iter().map(|import| &import.path).filter(is_new).cloned().collect(),
    })
}

fn members(file: &ParsedFile) -> HashSet<[String; 3]> {
    java::member_texts(file).into_iter().map(|it| [file.classes[it.class].name.clone(), it.header, it.body]).collect()
}

/// Gives the instance fields of the classes that the original has too.
fn fields<'a>(file: &'a ParsedFile, original: &ParsedFile) -> BTreeSet<&'a str> {
    let classes = file.classes.iter().filter(|class| original.classes.iter().any(|written| written.name == class.name));
    let fields = classes.flat_map(|class| class.fields.iter()).filter(|field| field.is_property());
    fields.map(|field| field.name.as_str()).collect()
}
