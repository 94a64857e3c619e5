//! Findings as the workflow commands that GitHub Actions turns into annotations.

use super::findings::Finding;
use crate::base::paths::portable;
use crate::base::secrets::without_url_credentials;
use crate::cli::messages::printable;

pub fn command(finding: &Finding) -> String {
    let mut properties = format!("title={},file={}", property(&finding.code), property(&portable(&finding.path)));
    if let Some((start, end)) = finding.start.zip(finding.end) {
        properties += &format!(",line={},endLine={}", start.line, end.line);
        // GitHub takes columns only within one line.
        if start.line == end.line {
            properties += &format!(",col={},endColumn={}", start.column, end.column);
        }
    }
    format!("::{} {properties}::{}\n", finding.level(), data(&format!("{}\nhelp: {}", finding.message, finding.help)))
}

fn data(text: &str) -> String {
    printable(&without_url_credentials(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
