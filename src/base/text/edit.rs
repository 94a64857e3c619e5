use serde::{Deserialize, Serialize};

use super::Span;

/// Replaces the bytes of `span` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Edit {
        Edit::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Edit {
        Edit::replace(span, "")
    }
}

/// Sorts the edits and applies them. Insertions at one offset keep their order.
/// Fails with the span of the first edit that overlaps another.
pub fn splice(source: &str, edits: &mut [Edit]) -> Result<String, Span> {
    edits.sort_by_key(|edit| edit.span);
    let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let mut result = String::with_capacity(source.len() + added);
    let mut copied = 0;
    for edit in edits.iter() {
        result.push_str(source.get(copied..edit.span.start).ok_or(edit.span)?);
        result.push_str(&edit.text);
        copied = edit.span.end;
    }
    result.push_str(source.get(copied..).ok_or(Span::at(source.len()))?);
    Ok(result)
}

/// Gives the offset in the source for one in the result of these sorted edits. New text counts as where its edit starts.
pub fn offset_before(edits: &[Edit], mut offset: usize) -> usize {
    for edit in edits {
        if offset < edit.span.start + edit.text.len() {
            return offset.min(edit.span.start);
        }
        offset = offset - edit.text.len() + edit.span.range().len();
    }
    offset
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insertions_at_one_offset_keep_their_order_and_precede_a_deletion() {
        let mut edits = [Edit::delete(Span::new(1, 2)), Edit::insert(1, "x"), Edit::insert(1, "y")];
        assert_eq!(splice("abc", &mut edits), Ok("axyc".to_owned()));
    }

    #[test]
    fn an_offset_of_the_result_leads_back_to_the_source() {
        let mut edits = [Edit::insert(1, "xx"), Edit::delete(Span::new(2, 4))];
        assert_eq!(splice("abcde", &mut edits), Ok("axxbe".to_owned()));
        assert_eq!([0, 1, 2, 3, 4].map(|offset| offset_before(&edits, offset)), [0, 1, 1, 1, 4]);
    }

    #[test]
    fn overlapping_edits_are_reported() {
        let mut edits = [Edit::delete(Span::new(0, 2)), Edit::insert(1, "x")];
        assert_eq!(splice("abc", &mut edits), Err(Span::at(1)));
    }
}
