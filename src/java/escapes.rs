//! Java's escapes: `\uXXXX`, which may stand anywhere, and those of string literals.

use std::borrow::Cow;

/// Pairs of an offset in the translated text and the same place in the source, one after each escape.
pub type Shifts = Vec<(usize, usize)>;

/// Replaces each `\uXXXX` with its character, as a compiler does first.
pub fn translate(source: &str) -> (Cow<'_, str>, Shifts) {
    let mut text = String::new();
    let mut shifts = Shifts::new();
    let mut copied = 0;
    for start in memchr::memchr_iter(b'\\', source.as_bytes()).filter(|&start| source[start + 1..].starts_with('u')) {
        let is_escaped = source[..start].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        if start < copied || is_escaped {
            continue;
        }
        let Some((character, end)) = escaped_character(source, start) else { continue };
        text.push_str(&source[copied..start]);
        text.push(character);
        shifts.push((text.len(), end));
        copied = end;
    }
    if shifts.is_empty() {
        return (Cow::Borrowed(source), shifts);
    }
    text.push_str(&source[copied..]);
    (Cow::Owned(text), shifts)
}

fn escaped_character(source: &str, start: usize) -> Option<(char, usize)> {
    let (unit, end) = escaped_unit(source, start)?;
    let pair = || {
        let (low, end) = escaped_unit(source, end)?;
        Some((char::decode_utf16([unit, low]).next()?.ok()?, end))
    };
    let single = char::from_u32(unit.into()).map(|character| (character, end));
    Some(single.or_else(pair).unwrap_or((char::REPLACEMENT_CHARACTER, end)))
}

fn escaped_unit(source: &str, start: usize) -> Option<(u16, usize)> {
    let rest = source[start..].strip_prefix("\\u")?.trim_start_matches('u');
    let digits = rest.get(..4).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    Some((u16::from_str_radix(digits, 16).ok()?, source.len() - rest.len() + 4))
}

/// Gives the value of a string literal or a text block.
pub fn string_value(literal: &str) -> Option<String> {
    let Some(block) = literal.strip_prefix("\"\"\"") else {
        return unescape(literal.strip_prefix('"')?.strip_suffix('"')?);
    };
    let block = block.strip_suffix("\"\"\"")?.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = block.split('\n').skip(1).collect();
    let counts = |&(index, line): &(usize, &&str)| index + 1 == lines.len() || !line.trim().is_empty();
    let margins = lines.iter().enumerate().filter(counts).map(|(_, line)| line.len() - line.trim_ascii_start().len());
    let margin = margins.min()?;
    unescape(&lines.iter().map(|line| line.get(margin..).unwrap_or("").trim_end()).collect::<Vec<_>>().join("\n"))
}

fn unescape(text: &str) -> Option<String> {
    let mut value = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        value.push(match characters.next()? {
            '\n' => continue,
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            's' => ' ',
            't' => '\t',
            first @ '0'..='7' => {
                let more = std::iter::from_fn(|| characters.next_if(|digit| digit.is_digit(8)));
                let digits: String = std::iter::once(first).chain(more.take(if first < '4' { 2 } else { 1 })).collect();
                u8::from_str_radix(&digits, 8).ok()?.into()
            }
            other => other,
        });
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_escapes_are_translated_unless_their_backslash_is_escaped() {
        let (text, shifts) = translate(r"\uu0061ge \\u0061 \ud83d\ude00 C:\users");
        assert_eq!(text, r"age \\u0061 😀 C:\users");
        assert_eq!(shifts, [(1, 7), (16, 30)]);
    }

    #[test]
    fn literals_give_their_values() {
        assert_eq!(string_value(r#""a\tb\"\101\\""#).unwrap(), "a\tb\"A\\");
        assert_eq!(string_value("\"\"\"\r\n    a \\\r\n     b\"\"\"").unwrap(), "a  b");
        assert_eq!(string_value("'a'"), None);
    }
}
