//! Reads the cases in `tests/messages`. The library's tests and the suite share this file.
//!
//! A blank line ends a case. In a case, a line that starts with `$` gives flags, one that starts with a file's name and
//! a colon goes into that file, and each other one goes into `A.java`. `«3×a»` stands for `aaa`, and `«BOM»` for that.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

const IMPORTS: &str = "import java.util.*; import lombok.*; import lombok.experimental.*;\n";

pub struct Case {
    written: String,
    pub flags: Vec<String>,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Case {
    /// Gives the cases of `tests/messages/TOPIC.txt`.
    pub fn all(topic: &str) -> Vec<Case> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/messages/{topic}.txt"));
        let text = fs::read_to_string(path).unwrap();
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
        lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(Case::parse).collect()
    }

    fn parse(lines: &[&str]) -> Case {
        let files = BTreeMap::from([("A.java".to_owned(), IMPORTS.into())]);
        let mut case = Case { written: lines.join("\n"), flags: Vec::new(), files };
        for &line in lines {
            if let Some(flags) = line.strip_prefix("$ ") {
                case.flags.extend(flags.split(' ').map(String::from));
                continue;
            }
            let named = line.split_once(": ").filter(|(name, _)| name.contains('.') && !name.contains(' '));
            let (name, text) = named.unwrap_or(("A.java", line));
            case.files.entry(name.to_owned()).or_default().extend(format!("{}\n", written_out(text)).bytes());
        }
        case
    }
}

fn written_out(text: &str) -> String {
    let mut parts = text.split(['«', '»']);
    let mut result = parts.next().unwrap().to_owned();
    while let (Some(shorthand), Some(rest)) = (parts.next(), parts.next()) {
        let (count, repeated) =
            if shorthand == "BOM" { ("1", "\u{feff}") } else { shorthand.split_once('×').unwrap() };
        result += &repeated.repeat(count.parse().unwrap());
        result += rest;
    }
    result
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written)
    }
}
