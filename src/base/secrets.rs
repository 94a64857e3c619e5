//! Keeps passwords and tokens out of messages and reports, which end up in pull requests and in the logs of CI.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

pub const MASK: &str = "***";
/// A parameter of a URL holds a credential if its name has one of these parts.
const SECRET_PARAMETERS: [&str; 8] = ["auth", "credential", "key", "pass", "pwd", "secret", "sig", "token"];

/// Writes stars over the credentials in each URL. Every byte stays at its offset, so spans and JSON stay valid.
pub fn without_url_credentials(text: &str) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    let mut end = 0;
    while let Some(separator) = scheme_separator(&text[end..]) {
        let start = end + separator.end;
        let is_delimiter = |letter: char| letter.is_whitespace() || letter.is_control() || "\"<>\\`".contains(letter);
        let rest = &text[start..];
        // Another URL may follow in a list or as a parameter.
        let before_next = scheme_separator(rest).map_or(rest, |next| &rest[..next.start]);
        let url = before_next.split(is_delimiter).next().unwrap_or_default();
        for secret in user_info(url).into_iter().chain(secret_parameters(url)) {
            masked.to_mut().replace_range(start + secret.start..start + secret.end, &"*".repeat(secret.len()));
        }
        end = start + url.len();
    }
    masked
}

/// Finds the first `://`. A web address that was taken for a path has lost one of its slashes.
fn scheme_separator(text: &str) -> Option<Range<usize>> {
    text.match_indices(":/").find_map(|(start, _)| {
        if text[start..].starts_with("://") {
            return Some(start..start + "://".len());
        }
        let is_web_address = ["http", "https"].iter().any(|scheme| text[..start].ends_with(scheme));
        is_web_address.then_some(start..start + ":/".len())
    })
}

/// `url` starts after the scheme. People leave a `/` or an `@` in a password or a token unescaped.
fn user_info(url: &str) -> Option<Range<usize>> {
    let authority = url.split(['/', '?', '#']).next()?;
    if let Some(at) = authority.rfind('@') {
        return Some(0..at);
    }
    if authority.is_empty() || is_host(authority) { None } else { Some(0..url.rfind('@')?) }
}

/// A name without a dot may be a host too. Hiding one costs less than showing a token.
fn is_host(authority: &str) -> bool {
    let is_name = |name: &str| name.contains('.') || name == "localhost";
    match authority.split_once(':') {
        Some((name, port)) => is_name(name) && !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit()),
        None => is_name(authority),
    }
}

fn secret_parameters(url: &str) -> impl Iterator<Item = Range<usize>> {
    let separators = ['?', '&', ';', '#'];
    url.match_indices(separators).filter_map(move |(separator, _)| {
        let (name, value) = url[separator + 1..].split(separators).next()?.split_once('=')?;
        let start = separator + 1 + name.len() + 1;
        let name = name.to_ascii_lowercase();
        let is_secret = SECRET_PARAMETERS.iter().any(|part| name.contains(part));
        is_secret.then(|| start..start + value.trim_end_matches(['\'', ')']).len())
    })
}

/// Masks these arguments in what a program has printed, and the value of each that reads `name=value`.
pub fn without_arguments(output: &str, arguments: &[String]) -> String {
    let mut secrets: Vec<&str> = Vec::new();
    for argument in arguments {
        secrets.push(argument);
        secrets.extend(argument.split_once('=').map(|(_, value)| value).filter(|it| !["true", "false"].contains(it)));
    }
    // A program's output is taken apart by lines.
    let mut secrets: Vec<&str> = secrets.into_iter().flat_map(str::lines).map(str::trim).collect();
    secrets.retain(|secret| !secret.is_empty());
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    secrets.into_iter().fold(output.to_owned(), |text, secret| without_word(&text, secret))
}

/// A short value such as `ci` is masked only where it is no part of a longer word.
fn without_word(text: &str, word: &str) -> String {
    const MIN_UNMISTAKABLE_BYTES: usize = 6;
    let mut masked = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(word) {
        let end = start + word.len();
        let is_in_word =
            text[..start].ends_with(char::is_alphanumeric) || text[end..].starts_with(char::is_alphanumeric);
        if !is_in_word || word.len() >= MIN_UNMISTAKABLE_BYTES {
            masked.extend([&text[copied..start], MASK]);
            copied = end;
        }
    }
    masked + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_loses_its_credentials_and_nothing_else() {
        for (text, expected) in [
            ("at https://me:pw@example.org/a@b.", "at https://*****@example.org/a@b."),
            ("https://tok3n@example.org", "https://*****@example.org"),
            ("https://me:p/w@d@example.org/a", "https://********@example.org/a"),
            ("https://to/k3n@example.org/a", "https://******@example.org/a"),
            ("https://me:12/3@example.org", "https://*******@example.org"),
            ("/app/https:/me:pw@example.org/a.gradle", "/app/https:/*****@example.org/a.gradle"),
            ("https://a:b@example.org,http://c:é@example.org", "https://***@example.org,http://****@example.org"),
            ("'https://example.org/a?v=1&Access_Token=abc'", "'https://example.org/a?v=1&Access_Token=***'"),
            ("jdbc:db://example.org;password=abc;ssl=on", "jdbc:db://example.org;password=***;ssl=on"),
            (r#"{"a": "x://me:pw@example.org\n"}"#, r#"{"a": "x://*****@example.org\n"}"#),
        ] {
            assert_eq!(without_url_credentials(text), expected);
        }
        for text in [
            "https://example.org:8080/@me",
            "http://localhost/@me",
            "file:///a@b",
            "C:/a@b",
            "https://example.org and me@example.org",
            "://",
        ] {
            assert_eq!(without_url_credentials(text), text);
        }
    }

    #[test]
    fn arguments_and_their_values_are_masked() {
        let arguments = ["-Dpassword=open-sesame", "-Denv=ci", "-Dskip=true"].map(String::from);
        let output = "bad -Dpassword=open-sesame; xopen-sesame; ci is specific; true";
        assert_eq!(without_arguments(output, &arguments), "bad ***; x***; *** is specific; true");
    }
}
