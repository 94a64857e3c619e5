//! A unified diff, made from the edits that are known already. Lines end at LF only, as they do for git.

use similar::DiffTag;

use super::{Edit, Span};

const CONTEXT_LINES: usize = 3;

/// Whole lines of the old text, and the whole lines of the new text that take their place.
#[derive(Clone, Copy)]
struct Change {
    old: Span,
    new: Span,
}

/// Gives the hunks that turn `old` into `new`, which the sorted `edits` made of it.
pub fn hunks(old: &str, new: &str, edits: &[Edit]) -> String {
    let mut changes: Vec<Change> =
        touched_lines(old, new, edits).into_iter().flat_map(|change| narrow(old, new, change)).collect();
    changes.dedup_by(|next, previous| {
        let touches = previous.old.end == next.old.start;
        if touches {
            (previous.old.end, previous.new.end) = (next.old.end, next.new.end);
        }
        touches
    });
    let are_near = |left: &Change, right: &Change| down(old, left.old.end, 2 * CONTEXT_LINES) >= right.old.start;
    let mut text = String::with_capacity(new.len().saturating_sub(old.len()) * 9 / 8 + 1024);
    let (mut counted, mut old_line, mut new_line) = (0, 0, 0);
    for hunk in changes.chunk_by(are_near) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let (start, end) = (up(old, first.old.start, CONTEXT_LINES), down(old, last.old.end, CONTEXT_LINES));
        let skipped = count_lines(&old[counted..start]);
        let old_count = count_lines(&old[start..end]);
        let new_count =
            count_lines(&new[first.new.start - (first.old.start - start)..last.new.end + (end - last.old.end)]);
        (old_line, new_line) = (old_line + skipped, new_line + skipped);
        text += &format!("@@ -{} +{} @@\n", range(old_line, old_count), range(new_line, new_count));
        let mut written = start;
        for change in hunk {
            push_lines(&mut text, ' ', &old[written..change.old.start]);
            push_lines(&mut text, '-', change.old.of(old));
            push_lines(&mut text, '+', change.new.of(new));
            written = change.old.end;
        }
        push_lines(&mut text, ' ', &old[written..end]);
        (counted, old_line, new_line) = (end, old_line + old_count, new_line + new_count);
    }
    text
}

/// Widens the edits to whole lines, and joins those that then touch.
fn touched_lines(old: &str, new: &str, edits: &[Edit]) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    let (mut added, mut removed) = (0, 0);
    for Edit { span, text } in edits {
        let previous = changes.pop_if(|previous| span.start <= previous.old.end);
        let start = previous.map_or_else(|| line_start(old, span.start), |previous| previous.old.start);
        let new_start = previous.map_or_else(|| start + added - removed, |previous| previous.new.start);
        (added, removed) = (added + text.len(), removed + span.range().len());
        let end = previous
            .map(|previous| previous.old.end)
            .filter(|&end| span.end < end)
            .unwrap_or_else(|| down(old, span.end, 1));
        changes.push(Change {
            old: Span::new(start, end),
            new: Span::new(new_start, (end + added - removed).min(new.len())),
        });
    }
    changes
}

/// Leaves out the lines that both sides have.
fn narrow(old: &str, new: &str, mut change: Change) -> Vec<Change> {
    let (old_lines, new_lines) = (change.old.of(old).split_inclusive('\n'), change.new.of(new).split_inclusive('\n'));
    let same: usize =
        old_lines.zip(new_lines).take_while(|(left, right)| left == right).map(|(line, _)| line.len()).sum();
    (change.old.start, change.new.start) = (change.old.start + same, change.new.start + same);
    let (old_lines, new_lines) = (change.old.of(old).split_inclusive('\n'), change.new.of(new).split_inclusive('\n'));
    let same: usize = old_lines
        .rev()
        .zip(new_lines.rev())
        .take_while(|(left, right)| left == right)
        .map(|(line, _)| line.len())
        .sum();
    (change.old.end, change.new.end) = (change.old.end - same, change.new.end - same);
    if change.old.range().is_empty() || change.new.range().is_empty() {
        return Vec::from_iter(Some(change).filter(|change| change.old.range().len() + change.new.range().len() > 0));
    }
    let (old_lines, new_lines): (Vec<&str>, Vec<&str>) =
        (change.old.of(old).split_inclusive('\n').collect(), change.new.of(new).split_inclusive('\n').collect());
    let mut position = Change { old: Span::at(change.old.start), new: Span::at(change.new.start) };
    let mut changes = Vec::new();
    for operation in super::line_operations(&old_lines, &new_lines) {
        let following = |previous: Span, lines: &[&str]| {
            Span::new(previous.end, previous.end + lines.iter().map(|line| line.len()).sum::<usize>())
        };
        position = Change {
            old: following(position.old, &old_lines[operation.old_range()]),
            new: following(position.new, &new_lines[operation.new_range()]),
        };
        changes.extend((operation.tag() != DiffTag::Equal).then_some(position));
    }
    changes
}

fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |found| found + 1)
}

/// Gives the start of the line `count` lines above the one that starts at `offset`.
fn up(text: &str, offset: usize, count: usize) -> usize {
    (0..count).fold(offset, |start, _| line_start(text, start.saturating_sub(1)))
}

/// Gives the offset after `count` more line ends.
fn down(text: &str, offset: usize, count: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[offset..]).nth(count - 1).map_or(text.len(), |found| offset + found + 1)
}

fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(!text.is_empty() && !text.ends_with('\n'))
}

fn range(lines_before: usize, count: usize) -> String {
    format!("{},{count}", lines_before + usize::from(count > 0))
}

fn push_lines(text: &mut String, sign: char, lines: &str) {
    for line in lines.split_inclusive('\n') {
        text.push(sign);
        text.push_str(line);
        if !line.ends_with('\n') {
            text.push_str("\n\\ No newline at end of file\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff(old: &str, mut edits: Vec<Edit>) -> String {
        hunks(old, &crate::base::text::splice(old, &mut edits).unwrap(), &edits)
    }

    #[test]
    fn distant_changes_get_a_hunk_each() {
        let edits = vec![Edit::delete(Span::new(0, 2)), Edit::insert(17, "\nx")];
        assert_eq!(
            diff("1\n2\n3\n4\n5\n6\n7\n8\n9\n", edits),
            "@@ -1,4 +1,3 @@\n-1\n 2\n 3\n 4\n@@ -7,3 +6,4 @@\n 7\n 8\n 9\n+x\n"
        );
    }

    #[test]
    fn a_missing_last_line_end_is_marked() {
        let marker = "\\ No newline at end of file\n";
        assert_eq!(
            diff("a\rb", vec![Edit::insert(3, "c")]),
            format!("@@ -1,1 +1,1 @@\n-a\rb\n{marker}+a\rbc\n{marker}")
        );
    }
}
