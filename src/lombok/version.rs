//! Lombok's version numbers, and ranges of them.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LombokVersion([u16; 3]);

impl LombokVersion {
    pub const OLDEST: LombokVersion = LombokVersion::new(16, 18);
    pub const NEWEST: LombokVersion = LombokVersion::new(18, 48);

    /// Gives version 1.`minor`.`patch`.
    pub const fn new(minor: u16, patch: u16) -> LombokVersion {
        LombokVersion([1, minor, patch])
    }

    pub fn parse(text: &str) -> Option<LombokVersion> {
        let parts: Vec<u16> = text.split('.').map(|part| part.parse::<u16>().ok()).collect::<Option<_>>()?;
        <[u16; 3]>::try_from(parts).ok().map(LombokVersion)
    }
}

impl Display for LombokVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(out, "{major}.{minor}.{patch}")
    }
}

/// The versions from `first` on, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VersionRange {
    first: LombokVersion,
    end: LombokVersion,
}

impl VersionRange {
    pub const ALL: VersionRange = VersionRange { first: LombokVersion([0; 3]), end: LombokVersion([u16::MAX; 3]) };

    pub fn contains(self, version: LombokVersion) -> bool {
        self.first <= version && (version < self.end || self.end == VersionRange::ALL.end)
    }
}

pub const fn since(minor: u16, patch: u16) -> VersionRange {
    VersionRange { first: LombokVersion::new(minor, patch), ..VersionRange::ALL }
}

pub const fn before(minor: u16, patch: u16) -> VersionRange {
    VersionRange { end: LombokVersion::new(minor, patch), ..VersionRange::ALL }
}

pub const fn between(first: (u16, u16), end: (u16, u16)) -> VersionRange {
    VersionRange { first: LombokVersion::new(first.0, first.1), end: LombokVersion::new(end.0, end.1) }
}
