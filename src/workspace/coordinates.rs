//! The name of an artifact in a repository.

/// A part is `None` where the build leaves it out.
#[derive(Clone, Debug)]
pub struct Coordinates {
    pub group: Option<String>,
    pub artifact: Option<String>,
    pub version: Option<String>,
}

impl Coordinates {
    pub fn is(&self, group: &str, artifact: &str) -> bool {
        self.group.as_deref() == Some(group) && self.artifact.as_deref() == Some(artifact)
    }
}
