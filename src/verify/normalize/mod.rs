//! Removes the differences that are allowed. `docs/verify.md` lists them: keep the two in step.

mod cleanup;
mod numbering;
mod sneaky_throws;
mod synthetic;

use super::listing::{Classes, Listing};

pub fn both(before: &mut Classes, after: &mut Classes) {
    sneaky_throws::remove_helpers(before, after);
    for classes in [&mut *before, &mut *after] {
        cleanup::test_null_directly(classes);
        synthetic::name_enum_cases(classes);
        synthetic::unname_constructor_tags(classes);
        synthetic::sort_lambda_deserializers(classes);
    }
    numbering::renumber(before, after);
}

/// Lombok's annotations, and the module that holds them, may go. They may not appear.
pub fn drop_lombok_annotations(before: &mut Listing, after: &Listing) {
    before.facts.retain(|fact| {
        let is_lombok = fact.text.starts_with("@lombok.") || fact.text.starts_with("requires lombok ");
        !is_lombok || after.facts.iter().any(|kept| kept.text == fact.text)
    });
}
