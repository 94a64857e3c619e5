//! What the parser has to know about a file's surroundings.

use rustc_hash::FxHashSet;

use crate::java::Environment;
use crate::lombok::Lombok;

#[derive(Clone, Copy)]
pub struct ParseOptions<'a> {
    pub environment: Environment<'a>,
    /// The annotations of these qualified names have templates, and are read like Lombok's.
    pub templated: Option<&'a FxHashSet<String>>,
    /// This says whether classes matter even where nothing of Lombok's is written.
    pub reads_every_class: bool,
    /// A file matters even if it has nothing but a `@SuppressWarnings("Lombok…")`.
    pub reads_suppressions: bool,
}

impl<'a> ParseOptions<'a> {
    pub fn new(environment: Environment<'a>) -> ParseOptions<'a> {
        let reads_every_class = environment.settings.has_field_defaults();
        ParseOptions { environment, templated: None, reads_every_class, reads_suppressions: false }
    }

    /// Gives the qualified names of the custom annotations, aliases included.
    pub(super) fn custom_names(self) -> impl Iterator<Item = &'a String> {
        self.environment.settings.aliases.keys().chain(self.templated.into_iter().flatten())
    }

    /// Gives the name under which a custom annotation acts.
    pub(super) fn custom(self, name: &str) -> Option<&'a str> {
        let alias = self.environment.settings.aliases.get(name).map(|lombok| lombok.name());
        alias.or_else(|| self.templated?.get(name).map(String::as_str))
    }

    /// Finds an annotation that the project's version of Lombok has.
    pub(super) fn lombok(self, name: &str) -> Option<Lombok> {
        Lombok::named(name).filter(|found| found.exists_as(name, self.environment.settings.version()))
    }
}
