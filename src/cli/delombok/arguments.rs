//! Turns a command line that was written for delombok into one that clap reads the same way.

use std::ffi::OsString;
use std::fs;

use crate::base::diagnostic::Diagnostic;

const SHORT_FLAGS: &str = "vqpn";
const SHORT_OPTIONS: &str = "fedcs";

/// The arguments of the process. Those of any other command stay as they are.
pub fn translated(all: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Diagnostic> {
    let mut all: Vec<OsString> = all.collect();
    if all.get(1).is_none_or(|command| command != "delombok") {
        return Ok(all);
    }
    let mut words = Vec::new();
    for word in all.split_off(2) {
        match word.to_str().and_then(|word| word.strip_prefix('@')) {
            Some(file) => words.extend(read_file(file)?.into_iter().map(OsString::from)),
            None => words.push(word),
        }
    }
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_str().unwrap_or("");
        let is_known = |letter: char| SHORT_FLAGS.contains(letter) || SHORT_OPTIONS.contains(letter);
        if text == "--" {
            all.extend([word].into_iter().chain(words.by_ref()));
        } else if text.starts_with("--") {
            let (name, value) = text.split_at(text.find('=').unwrap_or(text.len()));
            all.push((name.to_ascii_lowercase() + value).into());
        } else if text.len() > 2 && text.starts_with('-') && text.chars().skip(1).all(is_known) {
            // In `-dc out lib.jar`, each letter that takes a value takes the next word.
            for letter in text.chars().skip(1) {
                all.push(format!("-{letter}").into());
                all.extend(SHORT_OPTIONS.contains(letter).then(|| words.next()).flatten());
            }
        } else {
            all.push(word);
        }
    }
    Ok(all)
}

fn read_file(name: &str) -> Result<Vec<String>, Diagnostic> {
    let text = fs::read_to_string(name).map_err(|error| {
        Diagnostic::new(format!("can't read the arguments in {name}: {error}"), "name a UTF-8 file after the `@`")
    })?;
    split(text.trim_start_matches('\u{feff}')).map_err(|open| {
        Diagnostic::new(
            format!("{name} ends after an open `{open}`"),
            "close the quote, or write a backslash as `\\\\`",
        )
    })
}

/// Not a shell's rules: a closing quote ends the word, `#` starts no comment, and a backslash escapes any
/// character outside single quotes. Fails with the quote or backslash that is left open.
fn split(text: &str) -> Result<Vec<String>, char> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let text = text.replace("\r\n", "\n");
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\\', None | Some('"')) => word.extend(Some(characters.next().ok_or('\\')?).filter(|&next| next != '\n')),
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if character == open => {
                words.push(std::mem::take(&mut word));
                quote = None;
            }
            (_, None) if character.is_ascii_whitespace() => {
                words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()));
            }
            _ => word.push(character),
        }
    }
    words.extend(Some(word).filter(|word| !word.is_empty()));
    quote.map_or(Ok(words), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_backslashes_follow_delombok() {
        for (text, words) in [
            (" a\tb\r\n#c ", &["a", "b", "#c"][..]),
            (r#""a \"b\" \\" 'c\ "d"'"#, &[r#"a "b" \"#, r#"c\ "d""#]),
            (r#"--target="a b"c '' d\ e"#, &["--target=a b", "c", "", "d e"]),
            ("a\\\nb c\\\r\nd", &["ab", "cd"]),
        ] {
            assert_eq!(split(text).unwrap(), words);
        }
    }

    #[test]
    fn what_is_left_open_is_an_error() {
        assert_eq!(["\"a", "a 'b", "a\\"].map(split), [Err('"'), Err('\''), Err('\\')]);
    }
}
