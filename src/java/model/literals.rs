//! Writes users' text as Java literals.

pub fn push_unicode_escape(out: &mut String, character: char) {
    for unit in character.encode_utf16(&mut [0; 2]) {
        out.push_str(&format!("\\u{unit:04x}"));
    }
}

pub fn string_literal(text: &str) -> String {
    let mut code = String::with_capacity(text.len() + 2);
    code.push('"');
    for character in text.chars() {
        match character {
            '"' => code.push_str("\\\""),
            '\\' => code.push_str("\\\\"),
            '\n' => code.push_str("\\n"),
            '\r' => code.push_str("\\r"),
            '\t' => code.push_str("\\t"),
            _ if character.is_control() => push_unicode_escape(&mut code, character),
            _ => code.push(character),
        }
    }
    code.push('"');
    code
}

/// Gives the value of an annotation's `String[]` element, with braces only around several.
pub fn string_values<T: AsRef<str>>(texts: &[T]) -> Option<String> {
    let literals: Vec<String> = texts.iter().map(|text| string_literal(text.as_ref())).collect();
    match literals.as_slice() {
        [] => None,
        [only] => Some(only.clone()),
        several => Some(format!("{{{}}}", several.join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_keeps_users_text_as_text() {
        assert_eq!(string_literal("a\"b\\u0022\n\u{2}é"), r#""a\"b\\u0022\n\u0002é""#);
    }
}
