//! Sets aside what differs between two builds of the revision itself, such as the time of the build.

use super::compare::{Change, Report};
use super::load::{Contents, Resource};

/// javac puts a constant into these lines, the last for a concatenation.
const WITH_CONSTANTS: [&str; 3] = [" ldc ", " constant ", " invokedynamic makeConcatWithConstants("];

/// Tells whether a second build of the revision could account for any of the differences.
pub fn may_show_in(report: &Report) -> bool {
    report.changed_resources.iter().any(|(_, change)| matches!(change, Change::Changed(_)))
        || report.differences.iter().any(|difference| changed_constants(&difference.change).is_some())
}

/// Takes those differences out of the report, and gives their names. `between_builds` compares `first` with `second`.
/// `has_changed_source` gets the name of a resource.
pub fn set_aside(
    report: &mut Report,
    between_builds: &Report,
    [first, second, result]: &[Contents; 3],
    has_changed_source: impl Fn(&str) -> bool,
) -> Vec<String> {
    let is_volatile = |name: &String| match [first, second, result].map(|side| side.resources.get(name)) {
        [Some(first), Some(second), Some(result)] if first != second => {
            match [first, second, result].map(Resource::text) {
                [Some(first), Some(second), Some(result)] => keeps_what_builds_share(&first, &second, &result),
                _ => !has_changed_source(name),
            }
        }
        _ => false,
    };
    let resources = report.changed_resources.extract_if(.., |(name, _)| is_volatile(name)).map(|(name, _)| name);
    let members = report.differences.extract_if(.., |own| {
        let other = between_builds.differences.iter().find(|other| other.subject() == own.subject());
        let constants = changed_constants(&own.change).zip(other.and_then(|other| changed_constants(&other.change)));
        constants.is_some_and(|([first, result], [same, second])| {
            first == same && keeps_what_builds_share(&first, &second, &result)
        })
    });
    resources.chain(members.map(|difference| difference.subject())).collect()
}

/// Gives the old lines and the new ones, if all of them hold constants.
fn changed_constants(change: &Change) -> Option<[String; 2]> {
    let Change::Changed(lines) = change else { return None };
    let [old, new] = ['-', '+'].map(|sign| Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix(sign))));
    let holds_constant = |line: &&str| WITH_CONSTANTS.iter().any(|start| line.starts_with(start));
    old.iter().chain(&new).all(holds_constant).then(|| [old, new].map(|lines| lines.join("\n")))
}

/// Tells whether the result has each word that both builds agree on. Where their numbers of words differ, those are the
/// words before the first difference and after the last.
fn keeps_what_builds_share(first: &str, second: &str, result: &str) -> bool {
    let [first, second, result] = [first, second, result].map(words);
    if first.len() == second.len() {
        let is_kept = |index: usize| first[index] != second[index] || first[index] == result[index];
        return first.len() == result.len() && (0..first.len()).all(is_kept);
    }
    let start = first.iter().zip(&second).take_while(|(one, other)| one == other).count();
    let end =
        first[start..].iter().rev().zip(second[start..].iter().rev()).take_while(|(one, other)| one == other).count();
    result.starts_with(&first[..start]) && result[start..].ends_with(&first[first.len() - end..])
}

/// Each other character is a word of its own. A time is one word, since two builds may share its seconds by chance.
fn words(text: &str) -> Vec<&str> {
    let has_digit = |run: &str| run.contains(|it: char| it.is_ascii_digit());
    let run_at = |start: usize| text[start..].split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
    let (mut words, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let (mut run, mut end) = (run_at(start), start + run_at(start).len().max(first.len_utf8()));
        while has_digit(run) && text[end..].starts_with([':', '.', '-']) && has_digit(run_at(end + 1)) {
            run = run_at(end + 1);
            end += 1 + run.len();
        }
        words.push(&text[start..end]);
        start = end;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::keeps_what_builds_share;

    #[test]
    fn only_the_words_that_differ_between_builds_may_differ() {
        let url = |host: &str, time: &str| format!("https://{host}.example/app.js?{time} grüßt");
        let (first, second) = (url("prod", "10:00:07"), url("prod", "10:01:07"));
        assert!(keeps_what_builds_share(&first, &second, &url("prod", "10:00:31")));
        assert!(!keeps_what_builds_share(&first, &second, &url("test", "10:00:31")));
        let longer = url("prod", "10:01:07 and more");
        assert!(keeps_what_builds_share(&first, &longer, &url("prod", "later")));
        assert!(!keeps_what_builds_share(&first, &longer, &url("test", "later")));
    }
}
