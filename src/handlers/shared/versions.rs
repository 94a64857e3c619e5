//! Answers questions about Lombok's version and the Java release, and notes when an assumed one has shaped the result.

use std::cell::Cell;

use crate::config::Settings;
use crate::lombok::{Quirk, VersionRange};

/// What the result depends on although neither a flag nor a build file gave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumptions {
    pub lombok_version: bool,
    pub release: bool,
}

impl Assumptions {
    pub fn add(&mut self, other: Assumptions) {
        self.lombok_version |= other.lombok_version;
        self.release |= other.release;
    }
}

pub struct Versions<'a> {
    pub settings: &'a Settings,
    assumptions: Cell<Assumptions>,
}

impl Versions<'_> {
    pub fn new(settings: &Settings) -> Versions<'_> {
        Versions { settings, assumptions: Cell::default() }
    }

    pub fn assumptions(&self) -> Assumptions {
        self.assumptions.get()
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.is_within(quirk.versions())
    }

    pub fn is_within(&self, versions: VersionRange) -> bool {
        if self.settings.lombok_version.is_none() && versions != VersionRange::ALL {
            self.assumptions.set(Assumptions { lombok_version: true, ..self.assumptions() });
        }
        versions.contains(self.settings.version())
    }

    /// Tells whether the file is compiled for this Java release or a later one.
    pub fn has_release(&self, release: u8) -> bool {
        if self.settings.release.is_none() {
            self.assumptions.set(Assumptions { release: true, ..self.assumptions() });
        }
        self.settings.release.is_none_or(|own| own >= release)
    }
}
