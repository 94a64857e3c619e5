//! What handlers note about the code that they make, so that a rule can write it another way.
//!
//! The methods that these describe have no statements yet. `bodies` gives Lombok's to those that no rule has
//! written.

use std::ops::Range;

use super::read::{Included, Read};
use crate::base::text::Span;
use crate::java::model::{ClassId, Code, FieldId, LocalId, MemberId, MethodId, TypeRef};

#[derive(Default)]
pub struct Blueprints {
    pub comparisons: Vec<Comparison>,
    pub builds: Vec<(MethodId, Build)>,
    pub loggers: Vec<FieldId>,
    /// The `toString` of each written class.
    pub printouts: Vec<(MethodId, Printout)>,
    pub forwarding_methods: Vec<Forwarding>,
    /// Each method with `@SneakyThrows` has the places of that annotation's wrappers among those of its body.
    pub sneaky_wrappers: Vec<(MethodId, Range<usize>)>,
    pub sneaky_helpers: Vec<SneakyHelper>,
    /// Each variable that gets Java's own `var`, with the `final` before that.
    pub native_variables: Vec<(LocalId, &'static str)>,
}

/// A generated pair of `equals` and `hashCode`.
pub struct Comparison {
    pub equals: MethodId,
    pub hash_code: MethodId,
    /// The annotation that asks for them.
    pub origin: Span,
    pub members: Vec<Included>,
    /// These are the calls to `canEqual` and to the superclass, which come before the members.
    pub first_tests: Vec<Code>,
    pub raw_type: TypeRef,
    pub wildcard_type: TypeRef,
    pub needs_other: bool,
    pub super_hash: Option<SuperHash>,
    pub caches: bool,
    /// Lombok's `hashCode` is just `return 1;`.
    pub has_constant_hash: bool,
}

/// How the hash of the superclass goes into that of the class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SuperHash {
    Start,
    FirstTerm,
}

/// The `build` method of a builder.
pub struct Build {
    /// These statements fill the collections of `@Singular`.
    pub collections: Code,
    /// What stands before the arguments, with the `return`.
    pub call: Code,
    pub arguments: Vec<BuildArgument>,
}

pub enum BuildArgument {
    Plain(Code),
    /// The builder's field counts if its flag is set.
    Defaulted {
        local: String,
        ty: TypeRef,
        field: String,
        flag: String,
        default: Code,
    },
}

/// What a `toString` prints.
pub struct Printout {
    pub class_name: String,
    pub shows_constant: bool,
    pub calls_super: bool,
    pub values: Vec<PrintedValue>,
}

pub struct PrintedValue {
    /// This has its `=`, or is empty.
    pub label: String,
    pub member: Included,
    /// The method of `Arrays` that prints it.
    pub array_method: Option<&'static str>,
}

/// A method of `@Delegate`.
pub struct Forwarding {
    pub method: MethodId,
    /// It calls this field or getter.
    pub target: String,
    pub is_target_called: bool,
    /// Sources or debug information have these names for its parameters.
    pub found_names: Vec<String>,
}

pub struct SneakyHelper {
    pub top_level: ClassId,
    pub method: MethodId,
    /// This is the method, or the class that it has to itself.
    pub member: MemberId,
}

impl Blueprints {
    /// Gives what each `equals`, `hashCode` and `toString` reads, with its class.
    pub fn reads(&self) -> impl Iterator<Item = (ClassId, &Read)> {
        let compared = self.comparisons.iter().flat_map(|it| it.members.iter().map(|member| (it.equals.class, member)));
        let printed =
            self.printouts.iter().flat_map(|(id, it)| it.values.iter().map(|value| (id.class, &value.member)));
        compared.chain(printed).map(|(class, member)| (class, &member.read))
    }
}
