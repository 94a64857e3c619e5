//! What `val` becomes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValStyle {
    FinalVar,
    /// `final` stays only on what may be a constant.
    Var,
    /// `var` stays only where the type has no name.
    Type,
}

impl ValStyle {
    pub const ALL: [ValStyle; 3] = [ValStyle::FinalVar, ValStyle::Var, ValStyle::Type];

    pub fn name(self) -> &'static str {
        match self {
            ValStyle::FinalVar => "final-var",
            ValStyle::Var => "var",
            ValStyle::Type => "type",
        }
    }

    pub fn parse(text: &str) -> Result<ValStyle, String> {
        let found = ValStyle::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| "expected final-var, var or type".to_owned())
    }
}
