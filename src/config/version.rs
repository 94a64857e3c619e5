use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LombokVersion([u16; 3]);

impl LombokVersion {
    pub const OLDEST: LombokVersion = LombokVersion::patch(16);
    pub const NEWEST: LombokVersion = LombokVersion::patch(48);

    /// Version 1.18.`patch`. Every version that we know is one of these.
    pub const fn patch(patch: u16) -> LombokVersion {
        LombokVersion([1, 18, patch])
    }

    pub fn parse(text: &str) -> Option<LombokVersion> {
        let parts: Vec<u16> = text.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        parts.try_into().ok().map(LombokVersion)
    }
}

impl Display for LombokVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(out, "{major}.{minor}.{patch}")
    }
}
