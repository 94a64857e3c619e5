//! The reasons why a run leaves a file alone, and how a message words them.

use std::path::PathBuf;

use crate::base::paths::CurrentDir;

/// Why a file is not the user's to change. The paths are absolute, with all links resolved.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outside {
    /// A link leads to this place, outside the repository or, without one, outside the paths given.
    BehindLink(PathBuf),
    /// It lies in this submodule, worktree or clone, which the user has not named.
    OtherTree(PathBuf),
    /// It lies above or beside the repository.
    BeyondRepository,
    /// Git ignores it, as part of this folder or by itself.
    Ignored(PathBuf),
}

impl Outside {
    /// Ends a sentence about the file.
    pub fn cause(&self, current_dir: &CurrentDir) -> String {
        match self {
            Outside::BehindLink(place) => format!("a link leads out of the project, to {}", place.display()),
            Outside::OtherTree(top) => {
                format!("{} is a submodule or another working tree", current_dir.shown(top).display())
            }
            Outside::BeyondRepository => "it lies outside the repository".to_owned(),
            Outside::Ignored(_) => "Git ignores it".to_owned(),
        }
    }

    pub fn remedy(&self, current_dir: &CurrentDir) -> String {
        match self {
            Outside::BehindLink(_) | Outside::BeyondRepository => "run unlombok where it really lies".to_owned(),
            Outside::OtherTree(top) => {
                format!("name {} to change it too, and commit that there", current_dir.shown(top).display())
            }
            Outside::Ignored(_) => "take Lombok out of it by hand".to_owned(),
        }
    }
}
