//! Lays out generated code in the file's style: indent, braces, line ends and wrapping.

use super::Renderer;
use crate::model::code::{
    self, BREAK, CHAIN, COPIED, END, FILL, GUARD, METHOD_BODY, MOVED, TYPE_BODY, TYPE_NAME, TYPE_USE,
};
use crate::text::{Braces, Span, lines};

const MAX_COLUMNS: usize = 120;
const TAB_COLUMNS: usize = 4;
const CONTINUATION_LEVELS: usize = 2;

/// Lines in the making. Each starts with a line end, so that the text can go after any line of the source.
pub struct Printer<'r, 'a> {
    pub renderer: &'r mut Renderer<'a>,
    pub text: String,
    indent: String,
    /// For each open block, whether the statements of a `case` are being printed.
    open_blocks: Vec<bool>,
}

impl<'a> Renderer<'a> {
    pub fn printer(&mut self, indent: &str) -> Printer<'_, 'a> {
        Printer { renderer: self, text: String::new(), indent: indent.to_owned(), open_blocks: Vec::new() }
    }

    /// Code that goes into the line at `offset`. Further lines of it get that line's indent.
    pub fn inline(&mut self, code: &str, offset: usize) -> String {
        let is_plain = !code.contains(['\n', COPIED, MOVED]);
        let mut printer = self.printer(if is_plain { "" } else { lines::indent_at(self.source, offset) });
        let (first, rest) = code.split_once('\n').unwrap_or((code, ""));
        printer.push_resolved(first);
        printer.statements(rest);
        printer.text
    }
}

impl Printer<'_, '_> {
    pub fn blank_line(&mut self) {
        self.text.push_str(self.renderer.unit.style.line_end);
    }

    fn new_line(&mut self) {
        self.blank_line();
        self.text.push_str(&self.indent);
    }

    pub fn line(&mut self, code: &str) {
        self.new_line();
        let start = self.text.len();
        let breaks = self.push_resolved(code);
        if !breaks.is_empty() && self.columns(&self.indent) + self.columns(&self.text[start..]) > MAX_COLUMNS {
            self.wrap(start, &breaks);
        }
    }

    pub fn open(&mut self, header: &str, braces: Braces) {
        if braces == Braces::OwnLine {
            self.line(header);
            self.line("{");
        } else {
            self.line(&format!("{header} {{"));
        }
        self.enter_block();
    }

    fn enter_block(&mut self) {
        self.deeper();
        self.open_blocks.push(false);
    }

    pub fn close(&mut self) {
        self.leave_block();
        self.line("}");
    }

    fn leave_block(&mut self) {
        if self.open_blocks.pop() == Some(true) {
            self.shallower();
        }
        self.shallower();
    }

    fn deeper(&mut self) {
        self.indent.push_str(&self.renderer.unit.style.indent);
    }

    fn shallower(&mut self) {
        self.indent.truncate(self.indent.len().saturating_sub(self.renderer.unit.style.indent.len()));
    }

    pub fn indent(&self) -> &str {
        &self.indent
    }

    /// Prints lines of code, indenting them by their braces and `case` labels.
    pub fn statements(&mut self, code: &str) {
        let style = &self.renderer.unit.style;
        for line in code.lines() {
            match line.strip_suffix(" {") {
                Some(header) => match header.strip_prefix('}') {
                    Some(continuation) if continuation.starts_with(' ') && !style.cuddles_else => {
                        self.close();
                        self.open(&continuation[1..], style.statement_braces);
                    }
                    Some(_) => {
                        self.leave_block();
                        self.open(header, style.statement_braces);
                    }
                    None => self.open(header, style.statement_braces),
                },
                None if line.is_empty() => self.blank_line(),
                None if line.ends_with(TYPE_BODY) => self.open(&line[..line.len() - 1], style.type_braces),
                None if line.ends_with(METHOD_BODY) => self.open(&line[..line.len() - 1], style.method_braces),
                None if line == "{" => {
                    self.line(line);
                    self.enter_block();
                }
                None if line.starts_with('}') => {
                    self.leave_block();
                    self.line(line);
                }
                None if line.ends_with(':') => self.case_label(line),
                None => self.line(line),
            }
        }
    }

    fn case_label(&mut self, label: &str) {
        if self.open_blocks.last_mut().is_some_and(|is_in_case| std::mem::replace(is_in_case, true)) {
            self.shallower();
        }
        self.line(label);
        self.deeper();
    }

    /// Appends code with its markers resolved, and gives the places where the line may wrap.
    fn push_resolved(&mut self, code: &str) -> Vec<(usize, char)> {
        let mut breaks = Vec::new();
        // The annotation that waits for the end of a type's name: where it stands, and where the name starts.
        let mut type_use = None;
        let mut rest = code;
        while let Some(position) = rest.bytes().position(|byte| byte <= CHAIN as u8) {
            let marker = char::from(rest.as_bytes()[position]);
            self.push_text(&rest[..position]);
            rest = &rest[position + 1..];
            match marker {
                TYPE_NAME | COPIED | MOVED => {
                    let (content, after) = rest.split_once(END).unwrap_or((rest, ""));
                    self.push_marked(marker, content);
                    rest = after;
                }
                GUARD => {}
                TYPE_USE => type_use = type_use.or(Some(Span::at(self.text.len()))),
                END => type_use = type_use.map(|annotation| Span::new(annotation.start, self.text.len())),
                _ => {
                    self.place_type_use(type_use.take());
                    breaks.push((self.text.len(), marker));
                    self.text.push_str(if marker == CHAIN { "" } else { " " });
                }
            }
        }
        self.push_text(rest);
        self.place_type_use(type_use);
        breaks
    }

    fn push_marked(&mut self, marker: char, content: &str) {
        if marker == TYPE_NAME {
            let name = self.renderer.type_names.written_form(content);
            return self.push_text(name);
        }
        let (source, span) = (self.renderer.source, code::parse_span(content).unwrap_or_default());
        let text = if marker == MOVED { self.renderer.edits.take(source, span) } else { span.of(source).to_owned() };
        if text.contains(lines::LINE_ENDS) {
            let deeper = self.indent.strip_prefix(lines::indent_at(source, span.start)).unwrap_or("");
            self.text.push_str(&indented(&text, deeper));
        } else {
            self.text.push_str(&text);
        }
    }

    fn push_text(&mut self, text: &str) {
        if !self.renderer.unit.style.is_ascii || text.is_ascii() {
            return self.text.push_str(text);
        }
        for character in text.chars() {
            if character.is_ascii() {
                self.text.push(character)
            } else {
                code::push_unicode_escape(&mut self.text, character)
            }
        }
    }

    /// Moves annotations from before `a.b.C` to before `C`.
    fn place_type_use(&mut self, annotations: Option<Span>) {
        let Some(annotations) = annotations else { return };
        let name = self.text[annotations.end..].split([' ', '<', '[']).next().unwrap_or("");
        let qualifier = name[..name.rfind('.').map_or(0, |dot| dot + 1)].to_owned();
        self.text.replace_range(annotations.end..annotations.end + qualifier.len(), "");
        self.text.insert_str(annotations.start, &qualifier);
    }

    fn columns(&self, text: &str) -> usize {
        let first_line = text.chars().take_while(|character| !lines::LINE_ENDS.contains(character));
        first_line.map(|character| if character == '\t' { TAB_COLUMNS } else { 1 }).sum()
    }

    /// Breaks the line that starts at `start` in the text.
    fn wrap(&mut self, start: usize, breaks: &[(usize, char)]) {
        let line = self.text.split_off(start);
        let continuation = self.indent.clone() + &self.renderer.unit.style.indent.repeat(CONTINUATION_LEVELS);
        let ends = breaks.iter().skip(1).map(|&(position, _)| position - start).chain([line.len()]);
        let first = &line[..breaks[0].0 - start];
        self.text.push_str(first);
        let mut column = self.columns(&self.indent) + self.columns(first);
        for (&(position, marker), end) in breaks.iter().zip(ends) {
            let mut piece = &line[position - start..end];
            if matches!(marker, BREAK | CHAIN) || (marker == FILL && column + self.columns(piece) > MAX_COLUMNS) {
                self.blank_line();
                self.text.push_str(&continuation);
                column = self.columns(&continuation);
                piece = piece.trim_start();
            }
            self.text.push_str(piece);
            column += self.columns(piece);
        }
    }
}

/// Puts `extra` before every line but the first that isn't blank. The lines of a text block all move
/// alike, closing quotes included, so it keeps its value.
pub fn indented(text: &str, extra: &str) -> String {
    let lower = if text.contains("\"\"\"") { text.to_ascii_lowercase() } else { String::new() };
    // An escaped line end starts a line of a text block that we couldn't move.
    if lower.contains("u000a") || lower.contains("u000d") {
        return text.to_owned();
    }
    let mut result = String::with_capacity(text.len());
    for (index, line) in text.split_inclusive(lines::LINE_ENDS).enumerate() {
        if index > 0 && !line.trim_matches(lines::BLANKS).trim_matches(lines::LINE_ENDS).is_empty() {
            result.push_str(extra);
        }
        result.push_str(line);
    }
    result
}
