//! Joins the lines of generated code.

use crate::base::text::{Span, lines};
use crate::java;

const TEXT_BLOCK: &str = "\"\"\"";

/// Javadoc is left out, since its tags count only at the start of a line.
pub fn on_one_line(code: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for span in java::comments_and_quotes(code) {
        push_joined(&mut result, &code[copied..span.start]);
        copied = span.end;
        let text = span.of(code);
        if let Some(comment) = text.strip_prefix("//") {
            result += &format!("/* {} */", comment.trim().replace("*/", "* /"));
        } else if let Some(content) = text.strip_prefix(TEXT_BLOCK).and_then(|it| it.strip_suffix(TEXT_BLOCK)) {
            result += &literal_of_text_block(content);
        } else if !text.starts_with("/**") {
            push_joined(&mut result, text);
        }
    }
    push_joined(&mut result, &code[copied..]);
    result
}

fn push_joined(result: &mut String, text: &str) {
    for (number, line) in text.split(lines::LINE_ENDS).enumerate() {
        if number == 0 {
            result.push_str(line);
        } else {
            result.truncate(result.trim_end_matches(lines::BLANKS).len());
            result.extend([" ", line.trim_start_matches(lines::BLANKS)]);
        }
    }
}

/// `content` is what stands between the delimiters. Its escapes mean the same in a plain literal.
fn literal_of_text_block(content: &str) -> String {
    let all = Vec::from_iter(lines::within(content, Span::new(0, content.len())).skip(1).map(|line| line.of(content)));
    let is_last = |number: usize| number + 1 == all.len();
    let counted = all.iter().enumerate().filter(|&(number, line)| is_last(number) || !line.trim().is_empty());
    let indent = counted.map(|(_, line)| line.chars().take_while(|it| it.is_whitespace()).count()).min().unwrap_or(0);
    let mut literal = String::from('"');
    for (number, line) in all.iter().enumerate() {
        let mut is_escaped = false;
        for character in line.trim_end().chars().skip(indent) {
            if character == '"' && !is_escaped {
                literal.push('\\');
            }
            literal.push(character);
            is_escaped = character == '\\' && !is_escaped;
        }
        if is_escaped {
            literal.pop();
        } else if !is_last(number) {
            literal += "\\n";
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_keep_their_meaning() {
        let code = "\r\n  /** Goes. */\r\n  try { // a */ b\n    f(\"// \", '\"');\n";
        assert_eq!(on_one_line(code), " try { /* a * / b */ f(\"// \", '\"'); ");
        let block = "@A(\"\"\"\n    \"a\" \\\"\n\n      b \\\n    c  \n    \"\"\")";
        assert_eq!(on_one_line(block), r#"@A("\"a\" \"\n\n  b c\n")"#);
    }
}
