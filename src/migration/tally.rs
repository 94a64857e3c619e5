//! What a run has to say of its sources as a whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::source_file::SourceFile;
use crate::base::diagnostic::Severity;
use crate::lombok::Lombok;
use crate::rules::{Decision, Noun};
use crate::workspace::Sources;

#[derive(Default)]
pub struct Tally {
    pub files: usize,
    pub uses: usize,
    pub files_with_uses: usize,
    pub rewritten: usize,
    /// Files in which Lombok had to stay.
    pub left: usize,
    pub failed: usize,
    pub assumed: Assumed,
    /// Each rule has the number of places that it left for want of types.
    pub untyped: BTreeMap<Noun, usize>,
    /// Each comes with its file.
    pub decisions: Vec<(PathBuf, Decision)>,
    /// Each selected feature here is left in so many files, as part of an annotation that is not selected.
    pub implied: BTreeMap<(Lombok, Lombok), usize>,
}

/// Why a value was assumed. The later one says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Unstated,
    Open,
}

/// The values that were assumed, and that shaped a result.
#[derive(Default)]
pub struct Assumed {
    pub lombok_version: Option<Reason>,
    pub release: Option<Reason>,
    pub oldest_release: Option<Reason>,
}

impl Tally {
    pub fn of(file: &SourceFile, sources: &Sources) -> Tally {
        let expansion = &file.expansion;
        let mut tally = Tally {
            files: usize::from(file.snapshot.is_some() || expansion.has_failed()),
            uses: expansion.uses.len(),
            files_with_uses: usize::from(!expansion.uses.is_empty()),
            implied: expansion.implied.iter().map(|&pair| (pair, 1)).collect(),
            ..Tally::default()
        };
        tally.count(None, expansion.severity());
        if expansion.rewrite.is_some() {
            tally.rewritten = 1;
            tally.assumed = Assumed::of(file, sources);
            tally.untyped = expansion.tidied.untyped.clone();
            tally.decisions = expansion.tidied.decisions.iter().map(|it| (file.path.clone(), it.clone())).collect();
        }
        tally
    }

    pub fn add(&mut self, other: Tally) {
        self.files += other.files;
        self.uses += other.uses;
        self.files_with_uses += other.files_with_uses;
        self.rewritten += other.rewritten;
        self.left += other.left;
        self.failed += other.failed;
        self.assumed.add(&other.assumed);
        self.decisions.extend(other.decisions);
        other.untyped.into_iter().for_each(|(rule, places)| *self.untyped.entry(rule).or_default() += places);
        other.implied.into_iter().for_each(|(pair, files)| *self.implied.entry(pair).or_default() += files);
    }

    /// Counts a file by its worst problem, in place of the one that it was counted by.
    pub fn count(&mut self, before: Option<Severity>, now: Option<Severity>) {
        for (count, severity) in [(&mut self.left, Severity::LombokLeft), (&mut self.failed, Severity::Failure)] {
            *count = *count + usize::from(now == Some(severity)) - usize::from(before == Some(severity));
        }
    }
}

impl Assumed {
    fn of(file: &SourceFile, sources: &Sources) -> Assumed {
        let (assumptions, has_asked_javac) = (file.expansion.assumptions, file.expansion.has_asked_javac);
        let has_any = assumptions.lombok_version || assumptions.release || assumptions.oldest_release;
        if !has_any && !has_asked_javac {
            return Assumed::default();
        }
        let folder = sources.current_dir.absolute(&file.path).with_file_name("");
        let (is_version_open, is_release_open) = sources.configuration.open_settings(&folder);
        let reason = |is_open: bool| if is_open { Reason::Open } else { Reason::Unstated };
        Assumed {
            lombok_version: assumptions.lombok_version.then_some(reason(is_version_open)),
            // The release decides which methods the types of the JDK have.
            release: (assumptions.release || (has_asked_javac && is_release_open)).then_some(reason(is_release_open)),
            oldest_release: assumptions.oldest_release.then_some(reason(is_release_open)),
        }
    }

    fn add(&mut self, other: &Assumed) {
        self.lombok_version = self.lombok_version.max(other.lombok_version);
        self.release = self.release.max(other.release);
        self.oldest_release = self.oldest_release.max(other.oldest_release);
    }
}
