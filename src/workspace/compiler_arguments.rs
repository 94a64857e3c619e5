//! Reads the options that a build passes to javac as plain arguments.

pub const RELEASE: &[&str] = &["--release"];
pub const SOURCE: &[&str] = &["-source", "--source"];
pub const ENCODING: &[&str] = &["-encoding"];

/// Gives the last value of an option, whether it is the next argument or follows `=`.
pub fn value_of<'a>(option: &[&str], arguments: &[&'a str]) -> Option<&'a str> {
    arguments.iter().enumerate().rev().find_map(|(index, argument)| match argument.split_once('=') {
        Some((name, value)) => option.contains(&name).then_some(value),
        None => arguments.get(index + 1).copied().filter(|_| option.contains(argument)),
    })
}
