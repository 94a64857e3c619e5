//! Gives private members names without a `$`, and the parameters of a delegate's methods real ones.

mod members;
mod parameters;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{Noun, Tidy};
use crate::config::Rule;

pub const RULE: Definition = Definition {
    rule: Rule::Names,
    guarantee: Guarantee::SameBehaviour("Only code that lists a class's private members can tell"),
    doc: Doc {
        result: "No `$` in private members, and no `arg0`",
        example: "
-private List<String> tags$value;
-private boolean tags$set;
+private List<String> tags;
+private boolean tagsSet;
 ...
-private static List<String> $default$tags() {
+private static List<String> defaultTags() {",
        details: "A member takes no name that its file or a supertype has. A builder's `toString` still prints \
            `tags$value=`.\n\
            A delegate's parameter gets its name from the library's `-sources.jar` or the JDK's `src.zip`, or \
            else from debug information. Only without those is it named after its type.",
        holds_back: &[
            "for an instance field outside a builder, such as `$lock`. Libraries that compare or print all fields \
            pass over those with a `$`;",
            "for a name that a serialized object or a kept annotation has, or a string or a resource anywhere in \
            the workspace.",
        ],
    },
    untyped: Some(Noun {
        one: "`$` name in a class with an unknown supertype",
        many: "`$` names in classes with unknown supertypes",
    }),
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    parameters::rename(tidy);
    members::rename(tidy);
}
