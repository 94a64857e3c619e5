//! What a proof may take for granted. `docs/verify.md` lists each, and a test keeps the two in step.

use std::collections::BTreeSet;

pub type Assumptions = BTreeSet<Assumption>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    ValueEqualsItself,
    FailedObjectIsUnused,
    DefaultsLeaveBuilder,
    LoggerHasNoEffect,
    NoReflection,
    AnnotationHasNoEffect,
    MethodRethrows,
}

impl Assumption {
    #[cfg(test)]
    pub const ALL: [Assumption; 7] = [
        Assumption::ValueEqualsItself,
        Assumption::FailedObjectIsUnused,
        Assumption::DefaultsLeaveBuilder,
        Assumption::LoggerHasNoEffect,
        Assumption::NoReflection,
        Assumption::AnnotationHasNoEffect,
        Assumption::MethodRethrows,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Assumption::ValueEqualsItself => "a value equals itself",
            Assumption::FailedObjectIsUnused => "nothing uses an object whose constructor has thrown",
            Assumption::DefaultsLeaveBuilder => "computing a default value doesn't change the builder",
            Assumption::LoggerHasNoEffect => "making a logger has no effect",
            Assumption::NoReflection => "no code finds the changed private members by reflection",
            Assumption::AnnotationHasNoEffect => "the added annotations have no effect at run time",
            Assumption::MethodRethrows => "the method of --sneaky-throw throws its argument",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Assumption;

    #[test]
    fn the_manual_lists_each_assumption() {
        let page = include_str!("../../../docs/verify.md").replace('`', "").to_lowercase();
        for assumption in Assumption::ALL {
            assert!(page.contains(&format!("| {} |", assumption.text())), "{}", assumption.text());
        }
    }
}
