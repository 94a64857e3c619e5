//! The team's own methods that generated code is to call.

use std::fmt;

use crate::base::identifiers::is_qualified_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaticMethod {
    /// This is qualified.
    pub class: String,
    pub name: String,
}

/// A call that rejects a null.
#[derive(Clone, Debug)]
pub struct NullCheck {
    pub method: StaticMethod,
    /// This is Java, with `{name}` for the variable and `{message}` for the literal of Lombok's message.
    pub arguments: String,
}

impl StaticMethod {
    pub fn parse(text: &str) -> Result<StaticMethod, String> {
        let text = text.trim();
        match text.rsplit_once('.') {
            Some((class, name)) if is_qualified_name(text) && class.contains('.') && !text.starts_with("lombok.") => {
                Ok(StaticMethod { class: class.to_owned(), name: name.to_owned() })
            }
            _ => Err("expected a static method that is not Lombok's, such as com.acme.Errors.rethrow".to_owned()),
        }
    }
}

impl fmt::Display for StaticMethod {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.class, self.name)
    }
}

impl NullCheck {
    pub fn parse(text: &str) -> Result<NullCheck, String> {
        let remedy = r#"expected one call of a static method, such as com.acme.Checks.notNull({name}, "{name}")"#;
        let call = text.trim().trim_end_matches(';').strip_suffix(')').and_then(|call| call.split_once('('));
        let (method, arguments) = call.ok_or(remedy)?;
        let method = StaticMethod::parse(method).map_err(|_| remedy)?;
        match code_outside_literals(arguments) {
            Some(code) if code.contains("{name}") && is_argument_list(&code) => {
                Ok(NullCheck { method, arguments: arguments.to_owned() })
            }
            _ => Err(remedy.to_owned()),
        }
    }
}

/// Gives `None` if a literal is left open, or if the text could end its line or its literal in a hidden way.
fn code_outside_literals(text: &str) -> Option<String> {
    if text.contains(char::is_control) || text.contains("\\u") {
        return None;
    }
    let (mut code, mut quote, mut letters) = (String::new(), None, text.chars());
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('"' | '\'', None) => quote = Some(letter),
            (_, None) => code.push(letter),
            ('\\', Some(_)) => drop(letters.next()),
            ('{', Some(_)) if letters.as_str().starts_with("message}") => return None,
            (_, Some(open)) if letter == open => quote = None,
            (_, Some(_)) => {}
        }
    }
    quote.is_none().then_some(code)
}

fn is_argument_list(code: &str) -> bool {
    let code = code.replace("{name}", "").replace("{message}", "");
    let depth = code.chars().try_fold(0_usize, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        ';' | '{' | '}' | '/' | '\\' => None,
        _ => Some(depth),
    });
    depth == Some(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_null_check_is_one_call() {
        for text in [r#"a.B.c({name}, "{name} (\" ;")"#, "a.B.c({name}, {message});", "a.B.c({name}, () -> f())"] {
            assert!(NullCheck::parse(text).is_ok(), "{text}");
        }
        let quoted = [r#"a.B.c("{name}")"#, r#"a.B.c({name}, "{message}")"#, r#"a.B.c({name}, "\u0022")"#];
        let others = ["c({name})", "a.B.c({name}); d()", "a.B.c({name} // )", "a.B.c({nme})", "a.B.c({name}, \")"];
        for text in quoted.into_iter().chain(others) {
            assert!(NullCheck::parse(text).is_err(), "{text}");
        }
    }
}
