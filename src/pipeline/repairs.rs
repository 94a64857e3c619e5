//! Decides what the next draft does about the findings of this one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::authorship::{Author, Migrated};
use super::builds::Builds;
use super::draft::Draft;
use super::findings::{Finding, Origin};
use super::suppressions::{self, Suppression, Suppressions};
use super::{checkstyle, revapi};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::words;
use crate::config::Rule;
use crate::handlers::is_marked_by_lombok;
use crate::lombok::readers::SUPPRESS_FINDBUGS;
use crate::migration::Change;
use crate::workspace::gates::{Gate, Kind};
use crate::workspace::{MAIN, SourceSetRef, is_java};

const ASK_FOR_JAVADOC: [&str; 4] = ["MissingJavadocMethod", "JavadocMethod", "CommentRequired", "doclint:missing"];
const ASK_FOR_FINAL: [&str; 2] = ["FinalParameters", "MethodArgumentCouldBeFinal"];

/// All paths are absolute. Each gate is named by what the user calls it.
#[derive(Clone, Default, PartialEq)]
pub struct Repairs {
    /// Each file that has gone back to `exact` has the reason.
    pub exact: BTreeMap<PathBuf, String>,
    /// This gate asks for the Javadoc of accessors.
    pub copies_javadoc: Option<&'static str>,
    pub final_parameters: Option<&'static str>,
    /// Each source set whose generated members get a mark has the reason.
    pub marked: BTreeMap<SourceSetRef, String>,
    pub suppressions: BTreeMap<PathBuf, Suppressions>,
    /// These were tried on a member, and the finding came back.
    ineffective: BTreeSet<(PathBuf, String, Suppression)>,
    /// These configurations of Revapi accept that Lombok's annotations go.
    pub api_exceptions: BTreeSet<PathBuf>,
}

impl Repairs {
    /// Tells whether anything can be done.
    pub fn add(&mut self, findings: &[Finding], draft: &Draft, builds: &Builds) -> bool {
        let earlier = self.clone();
        for alike in findings.chunk_by(|left, right| left.path == right.path) {
            let file = alike[0].path.as_deref().and_then(|path| draft.migrated(path));
            alike.iter().for_each(|finding| self.add_one(finding, file.as_ref(), draft, builds, &earlier));
        }
        *self != earlier
    }

    pub fn suppress_in(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        for path in &self.api_exceptions {
            draft.changes.insert(path.clone(), revapi::accept_annotations(path, &draft.sources)?);
            draft.preparations.push(path.clone());
        }
        for (path, wanted) in &self.suppressions {
            if let Some(text) = draft.migrated(path).map(|file| suppressions::add(&file, wanted)) {
                draft.set_text(path, text);
            }
        }
        Ok(())
    }

    /// `earlier` are the repairs that the draft has.
    fn add_one(
        &mut self,
        finding: &Finding,
        file: Option<&Migrated>,
        draft: &Draft,
        builds: &Builds,
        earlier: &Repairs,
    ) {
        let first_line = finding.message.lines().next().unwrap_or_default();
        match (&finding.origin, &finding.path) {
            (Origin::Proof, Some(path)) if !finding.rule.is_empty() => {
                self.fall_back(
                    path,
                    &format!("The proof has failed in another style: {} {first_line}", finding.rule),
                    draft,
                );
            }
            (Origin::Gate(gate), _) if gate.kind == Kind::Revapi => {
                self.api_exceptions.extend(revapi::configuration_for(finding, &draft.sources));
            }
            (Origin::Gate(gate), _) if gate.kind == Kind::Coverage => {
                for path in draft.changes.keys().filter(|path| is_java(path)) {
                    let set = set_of(path, draft).filter(|set| set.name == MAIN);
                    self.mark(set, gate, "counts each line of the generated code, where Lombok's took one");
                }
            }
            (Origin::Gate(gate), Some(path)) if gate.kind == Kind::Compiler && finding.rule.is_empty() => {
                let reason = &format!("The project did not compile with this in another style: {first_line}");
                if !self.fall_back(path, reason, draft) {
                    for named in named_in(&builds.read_built(path).unwrap_or_default(), draft) {
                        self.fall_back(&named, reason, draft);
                    }
                }
            }
            (Origin::Gate(gate), Some(path)) if !finding.rule.is_empty() => {
                let Some(member) = file.zip(finding.line).and_then(|(file, line)| file.generated_at(line)) else {
                    return;
                };
                if !self.meets_by_option(gate, &finding.rule, path, draft, earlier)
                    && let Some(suppression) = suppression_for(gate, &finding.rule, path, draft)
                {
                    self.suppress(path, &member.key, suppression, earlier);
                }
            }
            _ => {}
        }
    }

    fn suppress(&mut self, path: &Path, member: &str, suppression: Suppression, earlier: &Repairs) {
        let was_there =
            earlier.suppressions.get(path).and_then(|it| it.get(member)).is_some_and(|it| it.contains(&suppression));
        let attempt = (path.to_owned(), member.to_owned(), suppression.clone());
        if was_there {
            self.ineffective.insert(attempt.clone());
        }
        let own = self.suppressions.entry(path.to_owned()).or_default().entry(member.to_owned()).or_default();
        if self.ineffective.contains(&attempt) {
            own.remove(&suppression);
        } else {
            own.insert(suppression);
        }
    }

    /// An option that gives a gate what it asks for is better than a suppression.
    fn meets_by_option(
        &mut self,
        gate: &'static Gate,
        rule: &str,
        path: &Path,
        draft: &Draft,
        earlier: &Repairs,
    ) -> bool {
        let Ok(settings) = draft.sources.settings_of(path) else { return false };
        if ASK_FOR_JAVADOC.contains(&rule)
            && earlier.copies_javadoc.is_none()
            && rules_applied(path, draft).contains(&Rule::BareAccessors)
        {
            self.copies_javadoc = Some(gate.name);
        } else if ASK_FOR_FINAL.contains(&rule)
            && earlier.final_parameters.is_none()
            && settings.options.final_parameters.is_none()
        {
            self.final_parameters = Some(gate.name);
        } else if gate.kind == Kind::SpotBugs
            && settings.options.generated_annotation.is_none()
            && is_marked_by_lombok(&settings)
            && set_of(path, draft).is_some_and(|set| !earlier.marked.contains_key(&set))
        {
            self.mark(
                set_of(path, draft),
                gate,
                "has passed over Lombok's members for their mark, and does so for this one",
            );
        } else {
            return false;
        }
        true
    }

    fn mark(&mut self, set: Option<SourceSetRef>, gate: &Gate, reason: &str) {
        if let Some(set) = set {
            self.marked.entry(set).or_insert(format!("{} {reason}.", gate.name));
        }
    }

    /// Tells whether a rule had changed the file's code.
    fn fall_back(&mut self, path: &Path, reason: &str, draft: &Draft) -> bool {
        let is_restyled = matches!(draft.changes.get(path), Some(Change::Edit { .. }))
            && is_java(path)
            && draft.sources.settings_of(path).is_ok_and(|settings| {
                Rule::ALL.iter().any(|&rule| rule != Rule::BareAccessors && settings.options.tidies(rule))
            });
        if is_restyled {
            self.exact.entry(path.to_owned()).or_insert(reason.to_owned());
        }
        is_restyled
    }
}

/// Tells the user how to let a linter read suppressions, at the first finding that could have had one.
pub fn advise(findings: &mut [Finding], draft: &Draft) {
    for (kind, remedy) in [
        (
            Kind::Checkstyle,
            "add the modules SuppressWarningsFilter and SuppressWarningsHolder to Checkstyle's configuration",
        ),
        (Kind::SpotBugs, "add the library com.github.spotbugs:spotbugs-annotations"),
    ] {
        let is_unmet = |finding: &&mut Finding| match (&finding.origin, &finding.path) {
            (Origin::Gate(gate), Some(path)) if gate.kind == kind && finding.author == Some(Author::Unlombok) => {
                suppression_for(gate, &finding.rule, path, draft).is_none()
            }
            _ => false,
        };
        if let Some(finding) = findings.iter_mut().find(is_unmet) {
            finding.remedy =
                Some(format!("{remedy}, and run again: findings in generated members can then be suppressed"));
        }
    }
}

fn set_of(path: &Path, draft: &Draft) -> Option<SourceSetRef> {
    draft.sources.workspace.source_set_of(path.parent()?)
}

fn rules_applied(path: &Path, draft: &Draft) -> Vec<Rule> {
    let source = draft.plan.rewritten().find(|source| draft.plan.current_dir.absolute(&source.path) == path);
    let counts = source.and_then(|source| draft.plan.counts_of(source).ok());
    counts.into_iter().flat_map(|counts| counts.applied).filter(|(_, count)| *count > 0).map(|(rule, _)| rule).collect()
}

/// A file that no rule has changed may fail for a member that another has lost. Gives those that it names.
fn named_in(source: &[u8], draft: &Draft) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(source);
    let is_named = |other: &&PathBuf| other.file_stem().is_some_and(|name| words(&text).any(|word| name == word));
    draft.changes.keys().filter(is_named).cloned().collect()
}

fn suppression_for(gate: &Gate, rule: &str, path: &Path, draft: &Draft) -> Option<Suppression> {
    let workspace = &draft.sources.workspace;
    match gate.kind {
        Kind::Compiler | Kind::Javadoc => Some(Suppression::Warning(rule.to_owned())),
        Kind::Pmd => Some(Suppression::Warning(format!("PMD.{rule}"))),
        Kind::Checkstyle => checkstyle::suppression(rule, &*workspace.module_of(path.parent()?)?, workspace),
        Kind::SpotBugs => {
            let root = workspace.source_root_of(path, &crate::java::package_of(draft.changes.get(path)?.text()));
            let has_annotation = draft.sources.configuration.class_path_has(&root, SUPPRESS_FINDBUGS)?;
            has_annotation.then(|| Suppression::Bug(rule.to_owned()))
        }
        _ => None,
    }
}
