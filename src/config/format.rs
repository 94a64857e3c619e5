//! The ways in which the result can be asked to differ from our own style.

/// The default is our own style. Each field but the last stands for one of delombok's `-f` keys.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// This is one level of indentation for all of a changed file. `None` keeps the file's own.
    pub indent: Option<String>,
    /// This says whether the empty lines of a changed file are indented or bare. `None` leaves them as they are.
    pub indents_empty_lines: Option<bool>,
    pub final_parameters: bool,
    /// Overrules `lombok.config`.
    pub omits_constructor_properties: bool,
    pub suppresses_warnings: bool,
    pub marks_generated: bool,
    /// This says whether `@Cleanup` hides its null test from an IDE's analysis.
    pub hides_null_tests: bool,
    pub has_header: bool,
    pub qualifies_java_lang: bool,
    /// Nobody is going to maintain the result, so it gains no `@Override` and loses no suppression.
    pub is_for_tools: bool,
}
