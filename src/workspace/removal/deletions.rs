//! Turns the parts of a build file that go into edits that leave no trace of them.

use super::findings::Findings;
use crate::text::{Edit, Span, lines};

/// Deletes `cuts`, their own comments, the containers that this empties, and the lines that all these leave blank.
pub fn deletions(source: &str, findings: &Findings, cuts: Vec<Span>) -> Vec<Edit> {
    // Offsets are counted without the BOM, which is no part of the first line.
    let text = source.trim_start_matches('\u{feff}');
    let bom = source.len() - text.len();
    let shift = |span: Span| Span::new(span.start - bom, span.end - bom);
    let comments: Vec<Span> = findings.comments.iter().copied().map(shift).collect();
    let with_comments = |cut| with_own_comments(text, &comments, cut);

    let mut cuts = merge(text, cuts.into_iter().map(shift).collect());
    cuts = merge(text, cuts.into_iter().map(with_comments).collect());
    for container in &findings.containers {
        if is_emptied(text, shift(container.contents), &cuts) {
            cuts.push(with_comments(shift(container.span)));
            cuts = merge(text, cuts);
        }
    }
    let mut copied = 0;
    let edits = cuts.into_iter().map(|cut| {
        let cut = with_white_space(text, cut);
        let start = cut.start.max(std::mem::replace(&mut copied, cut.end));
        Edit::delete(Span::new(start + bom, cut.end + bom))
    });
    edits.collect()
}

/// Joins the cuts that overlap or have only white space between them.
fn merge(text: &str, mut cuts: Vec<Span>) -> Vec<Span> {
    cuts.sort();
    cuts.dedup_by(|next, last| {
        let gap = text.get(last.end..next.start).unwrap_or_default();
        // Joining across lines must not pull what follows up to what precedes.
        let keeps_lines = || {
            !gap.contains(lines::LINE_ENDS)
                || lines::is_first_on_line(text, last.start) && lines::next_if_rest_is_blank(text, next.end).is_some()
        };
        let joins = gap.trim().is_empty() && keeps_lines();
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    cuts
}

fn is_emptied(text: &str, contents: Span, cuts: &[Span]) -> bool {
    let first = cuts.partition_point(|cut| cut.end <= contents.start);
    let mut kept_from = contents.start;
    for cut in cuts[first..].iter().take_while(|cut| cut.start < contents.end) {
        if !text.get(kept_from..cut.start).unwrap_or_default().trim().is_empty() {
            return false;
        }
        kept_from = cut.end;
    }
    kept_from > contents.start && text.get(kept_from..contents.end).unwrap_or_default().trim().is_empty()
}

/// An entry's own are its `;`, a comment that ends its line, and a label above it such as `// Lombok` or the
/// address of Lombok's page. A comment in words may speak of more than the entry, so it stays.
fn with_own_comments(text: &str, comments: &[Span], mut cut: Span) -> Span {
    if text[lines::skip_blanks(text, cut.end)..].starts_with(';') {
        cut.end = lines::skip_blanks(text, cut.end) + 1;
    }
    if !lines::is_first_on_line(text, cut.start) {
        return cut;
    }
    let next = comments.partition_point(|comment| comment.start < cut.end);
    if let Some(comment) = comments.get(next).filter(|comment| comment.start == lines::skip_blanks(text, cut.end)) {
        cut.end = comment.end;
    }
    let is_label = |comment: &&Span| {
        let words = comment.of(text).trim_matches(|letter: char| !letter.is_alphanumeric());
        let gap = &text[comment.end..cut.start];
        gap.trim().is_empty()
            && lines::within(text, Span::new(comment.end, cut.start)).count() == 2
            && lines::is_first_on_line(text, comment.start)
            && words.to_lowercase().contains("lombok")
            && !words.contains(|letter: char| !letter.is_ascii_graphic() || ",&+".contains(letter))
    };
    let above = comments[..comments.partition_point(|comment| comment.end <= cut.start)].last().filter(is_label);
    Span::new(above.map_or(cut.start, |label| label.start), cut.end)
}

fn with_white_space(text: &str, cut: Span) -> Span {
    let (before, after) = (lines::skip_blanks_back(text, cut.start), lines::skip_blanks(text, cut.end));
    let next_line = lines::next_if_rest_is_blank(text, cut.end);
    let Some(next_line) = next_line.filter(|_| lines::is_first_on_line(text, cut.start)) else {
        let ends_line = next_line.is_some();
        return if ends_line { Span::new(before, after) } else { Span::new(cut.start, after) };
    };
    let (above, below) = (text[..before].trim_end(), text[next_line..].trim_start());
    let blank_above = lines::follows_blank_line(text, before);
    match lines::next_if_rest_is_blank(text, next_line).filter(|&end| end > next_line) {
        Some(end) if blank_above || above.ends_with('{') => Span::new(before, end),
        None if blank_above && (below.is_empty() || below.starts_with('}') || below.starts_with("</")) => {
            let first_blank = lines::next_if_rest_is_blank(text, above.len()).filter(|_| !above.is_empty());
            Span::new(first_blank.unwrap_or(before), next_line)
        }
        _ => Span::new(before, next_line),
    }
}
