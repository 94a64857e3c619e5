//! "Does this member exist already?" Written and generated members count alike, unless they have `@Tolerate`.

use crate::java::model::{Class, Method};
use crate::lombok::Lombok;

pub fn counts(method: &Method) -> bool {
    !method.modifiers.has(Lombok::Tolerate)
}

/// Lombok compares the number of arguments, if that, but never their types.
pub fn has_method(class: &Class, name: &str, argument_count: Option<usize>) -> bool {
    class.methods.named(name).any(|method| counts(method) && argument_count.is_none_or(|count| method.accepts(count)))
}

/// For accessors Lombok also ignores case: `getURL()` stands for `getUrl()`.
pub fn has_accessor(class: &Class, names: &[String], argument_count: usize) -> bool {
    let mut methods = names.iter().flat_map(|name| class.methods.named_ignoring_case(name));
    methods.any(|method| counts(method) && method.accepts(argument_count))
}

pub fn has_constructor(class: &Class) -> bool {
    class.constructors().any(counts)
}
