//! Java's rules for names, and new names that avoid the taken ones.

use rustc_hash::FxHashSet;
use unicode_general_category::{GeneralCategory, get_general_category};

pub fn is_keyword(word: &str) -> bool {
    matches!(word, "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const")
        || matches!(word, "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "false" | "final")
        || matches!(word, "finally" | "float" | "for" | "goto" | "if" | "implements" | "import" | "instanceof")
        || matches!(word, "int" | "interface" | "long" | "native" | "new" | "null" | "package" | "private")
        || matches!(word, "protected" | "public" | "return" | "short" | "static" | "strictfp" | "super" | "switch")
        || matches!(word, "synchronized" | "this" | "throw" | "throws" | "transient" | "true" | "try" | "void")
        || matches!(word, "volatile" | "while")
}

fn can_start_name(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphabetic() || matches!(character, '_' | '$');
    }
    use GeneralCategory::*;
    let category = get_general_category(character);
    matches!(category, UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter)
        || matches!(category, LetterNumber | CurrencySymbol | ConnectorPunctuation)
}

#[inline]
pub fn is_word_part(character: char) -> bool {
    if character.is_ascii() {
        return can_start_name(character) || character.is_ascii_digit();
    }
    use GeneralCategory::*;
    can_start_name(character) || matches!(get_general_category(character), DecimalNumber | NonspacingMark | SpacingMark)
}

/// Gives all that may be a name in `text`, with what stands in its comments and literals.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !is_word_part(character))
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(can_start_name) && word.chars().all(is_word_part) && !is_keyword(word)
}

pub fn is_qualified_name(name: &str) -> bool {
    name.split('.').all(is_identifier)
}

/// Parts a qualified name before its first capital: `java.util` and `Map.Entry`.
pub fn split_package(name: &str) -> (&str, &str) {
    if name.starts_with(char::is_uppercase) {
        return ("", name);
    }
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let dot = dots.find(|dot| name[dot + 1..].starts_with(char::is_uppercase)).or(name.rfind('.'));
    dot.map_or(("", name), |dot| (&name[..dot], &name[dot + 1..]))
}

/// Gives `wanted`, or the first of `wanted2`, `wanted3` and so on that is not taken.
pub fn fresh_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 2;
    while is_taken(&name) {
        name = format!("{wanted}{number}");
        number += 1;
    }
    name
}

/// Hands out names for the local variables of one method.
pub struct LocalNames(FxHashSet<String>);

impl LocalNames {
    pub fn besides(taken: &[&str]) -> LocalNames {
        LocalNames(taken.iter().map(|&name| name.to_owned()).collect())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn name(&mut self, wanted: &str) -> String {
        let without_dollar = Some(wanted.trim_start_matches('$')).filter(|name| is_identifier(name));
        let name = fresh_name(without_dollar.unwrap_or("value"), |name| self.0.contains(name));
        self.0.insert(name.clone());
        name
    }
}

/// Java changes the case of a `char` only where one `char` results, so `ß` stays.
pub fn upper_case(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_uppercase();
    }
    let mut upper = letter.to_uppercase();
    if upper.len() == 1 && letter.len_utf16() == 1 { upper.next().unwrap_or(letter) } else { letter }
}

pub fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    let Some(first) = letters.next() else { return String::new() };
    [upper_case(first).encode_utf8(&mut [0; 4]), letters.as_str()].concat()
}

pub fn decapitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().and_then(|first| first.to_lowercase().next()).into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_rules_of_java() {
        assert!(["Price€", "€", "ग्राहक", "a‿b", "größe", "_1"].into_iter().all(is_identifier));
        assert!(!["", "1a", "a-b", "a²", "\u{94d}a", "class"].into_iter().any(is_identifier));
    }
}
