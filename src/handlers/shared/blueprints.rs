//! What handlers note about the code that they make, so that a rule can write it another way.

use std::ops::Range;

use super::read::Included;
use crate::java::model::{ClassId, Code, FieldId, MemberId, MethodId, TypeRef};

#[derive(Default)]
pub struct Blueprints {
    pub comparisons: Vec<Comparison>,
    pub builds: Vec<Build>,
    pub loggers: Vec<FieldId>,
    /// Each `toString` of a written class has the names of what it prints.
    pub printers: Vec<(MethodId, Vec<String>)>,
    pub forwarding_methods: Vec<Forwarding>,
    /// Each method with `@SneakyThrows` has the places of that annotation's wrappers among those of its body.
    pub sneaky_wrappers: Vec<(MethodId, Range<usize>)>,
    pub sneaky_helpers: Vec<SneakyHelper>,
}

/// A generated pair of `equals` and `hashCode`.
pub struct Comparison {
    pub equals: MethodId,
    pub hash_code: MethodId,
    pub members: Vec<Included>,
    /// These are the calls to `canEqual` and to the superclass, which come before the members.
    pub first_tests: Vec<Code>,
    pub raw_type: TypeRef,
    pub wildcard_type: TypeRef,
    pub needs_other: bool,
    pub super_hash: Option<SuperHash>,
    pub caches: bool,
}

/// How the hash of the superclass goes into that of the class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SuperHash {
    Start,
    FirstTerm,
}

/// The `build` method of a builder with defaults.
pub struct Build {
    pub method: MethodId,
    /// These statements do the same, and choose each default within the call.
    pub with_choices_in_call: Code,
}

/// A method of `@Delegate`.
pub struct Forwarding {
    pub method: MethodId,
    /// It calls this field or getter.
    pub target: String,
}

pub struct SneakyHelper {
    pub top_level: ClassId,
    pub method: MethodId,
    /// This is the method, or the class that it has to itself.
    pub member: MemberId,
}
