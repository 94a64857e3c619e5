//! What every style does to make the code look typed. None of it shows in a class file.

mod default_constructors;
mod overrides;
mod suppressions;
mod val_types;

use super::state::Tidy;

pub fn apply(tidy: &mut Tidy) {
    default_constructors::apply(tidy);
    if !tidy.context.settings.format.is_for_tools {
        overrides::apply(tidy);
        suppressions::apply(tidy);
    }
    val_types::apply(tidy);
}
