//! The settings of Git that a merge or a rebase across a migration can't obey.

use super::repository::Repository;
use crate::base::diagnostic::Diagnostic;

/// These strategies merge the files as `git merge-recursive` does.
const USUAL_STRATEGIES: [&str; 2] = ["ort", "recursive"];
/// These options of `git merge` leave the files and the parents as they are. Each may start with `--no-` too.
#[rustfmt::skip]
const OBEYED_OPTIONS: [&str; 24] = [
    "--ff", "--ff-only", "--commit", "--edit", "--log", "--signoff", "--stat", "--summary", "--compact-summary",
    "--gpg-sign", "--verify", "--verify-signatures", "--cleanup", "--quiet", "--verbose", "--progress", "--autostash",
    "--rerere-autoupdate", "--no-squash", "-e", "-n", "-q", "-v", "-S",
];

impl Repository {
    fn setting(&self, key: &str) -> Result<String, Diagnostic> {
        self.ask(&["config", "--default=", "--get", key])
    }

    pub(super) fn is_on(&self, key: &str) -> Result<bool, Diagnostic> {
        Ok(self.ask(&["config", "--type=bool", "--default=false", key])? == "true")
    }

    pub fn require_settings_for_merge(&self, revision: &str) -> Result<(), Diagnostic> {
        let strategy = self.setting("pull.twohead")?;
        if !strategy.is_empty() && !USUAL_STRATEGIES.contains(&strategy.as_str()) {
            return Err(cannot_obey(&format!("pull.twohead = {strategy}")));
        }
        let branch = self.ask(&["branch", "--show-current"])?;
        let key = format!("branch.{}.mergeOptions", if branch.is_empty() { "HEAD" } else { &branch });
        let options = self.setting(&key)?;
        if let Some(option) = options.split_whitespace().find(|option| !is_obeyed(option)) {
            return Err(cannot_obey(&format!("{option} in {key}")));
        }
        // Git would refuse too, but only after `--classpath auto` has run the build of that commit.
        let verifies = self.is_on("merge.verifySignatures")? && !options.contains("--no-verify-signatures");
        if verifies && self.ask(&["verify-commit", revision]).is_err() {
            let cause = format!("merge.verifySignatures is set, and the commit {revision:.10} has no good signature");
            return Err(Diagnostic::new(cause, "have it signed with a key that you trust"));
        }
        Ok(())
    }

    pub fn require_settings_for_rebase(&self, has_merges: bool) -> Result<(), Diagnostic> {
        if self.setting("rebase.backend")? == "apply" {
            return Err(cannot_obey("rebase.backend = apply"));
        }
        // Its other values, such as `rebase-cousins`, turn it on too.
        if has_merges && self.is_on("rebase.rebaseMerges").unwrap_or(true) {
            return Err(cannot_obey("rebase.rebaseMerges for a branch with merge commits"));
        }
        Ok(())
    }
}

fn is_obeyed(option: &str) -> bool {
    let name = option.split('=').next().unwrap_or(option);
    OBEYED_OPTIONS.contains(&name) || OBEYED_OPTIONS.contains(&name.replacen("--no-", "--", 1).as_str())
}

fn cannot_obey(setting: &str) -> Diagnostic {
    Diagnostic::new(format!("across a migration, unlombok can't obey {setting}"), "unset that for this one command")
}
