//! Has `git rebase` pick other commits in the place of the branch's own.
//!
//! Git writes its list as always, and only the hashes in it are swapped. So its settings and hooks hold, and its own
//! `--continue` and `--abort` take over where it stops.

use std::path::Path;
use std::{fs, io};

use super::command::git;
use super::repository::Repository;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;

const SCRIPTS: [(&str, &str); 2] =
    [("swap_picks.sh", include_str!("swap_picks.sh")), ("name_originals.sh", include_str!("name_originals.sh"))];
/// Git hands its editor to a shell, so the path stays out of the command.
const EDITOR: &str = r#"sh "$UNLOMBOK_PICKS/swap_picks.sh""#;

pub struct Pick {
    pub original: String,
    pub stand_in: String,
    /// All that the original has changed is gone with Lombok. Git too drops a commit that becomes empty.
    pub is_dropped: bool,
}

impl Repository {
    /// Tells whether Git has come to its end.
    pub fn rebase_as_usual(&self, revision: &str) -> Result<bool, Diagnostic> {
        self.run_for_user(git(&self.top).args(["rebase", "--end-of-options", revision]))
    }

    /// Does the same with these picks. It fails if Git lists a commit that is not among them.
    pub fn rebase(&self, revision: &str, picks: &[Pick]) -> Result<bool, Diagnostic> {
        let scratch = ScratchFolder::new()?;
        write_picks(scratch.path(), picks).map_err(Diagnostic::no_scratch_space)?;
        let mut rebase = git(&self.top);
        // These options undo what `--interactive` alone would change.
        rebase.args(["-c", "rebase.missingCommitsCheck=ignore", "rebase", "--interactive"]);
        rebase.args(["--empty=drop", "--no-autosquash", "--end-of-options", revision]);
        self.run_for_user(rebase.env("GIT_SEQUENCE_EDITOR", EDITOR).env("UNLOMBOK_PICKS", scratch.path()))
    }
}

fn write_picks(folder: &Path, picks: &[Pick]) -> io::Result<()> {
    SCRIPTS.iter().try_for_each(|(name, script)| fs::write(folder.join(name), script))?;
    for Pick { original, stand_in, is_dropped } in picks {
        let command = if *is_dropped { "drop" } else { "pick" };
        fs::write(folder.join(format!("for-{original}")), format!("{command} {stand_in}\n"))?;
        fs::write(folder.join(format!("behind-{stand_in}")), format!("{original}\n"))?;
    }
    Ok(())
}
