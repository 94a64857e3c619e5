//! Lays out generated code in the file's style: indent, braces, line ends and wrapping.

use super::renderer::Renderer;
use super::wrapping::{Mark, Marks};
use crate::base::text::{Braces, Span, lines};
use crate::java::model::{Code, Piece, push_unicode_escape};

/// Few lines have more pieces than this.
const USUAL_PIECES: usize = 8;

/// Lines in the making. Each starts with a line end, so that the text can go after any line of the source.
pub struct Printer<'r, 'a> {
    pub renderer: &'r mut Renderer<'a>,
    pub text: String,
    indent: String,
    /// For each open block, whether the statements of a `case` are being printed.
    open_blocks: Vec<bool>,
    /// The marks of the last line, by their offsets in `text`.
    marks: Marks,
}

/// Tells whether the text after a type's name calls a method on it.
fn starts_call(text: &str) -> bool {
    let Some(member) = text.strip_prefix('.') else { return false };
    member.is_empty() || member.starts_with('<') || member.trim_start_matches(char::is_alphanumeric).starts_with('(')
}

/// Other pieces have no text in which a brace or a label could stand.
fn text_of<'c>(piece: Option<&Piece<'c>>) -> &'c str {
    if let Some(Piece::Text(text)) = piece { text } else { "" }
}

fn pieces_of(code: &Code) -> Vec<Piece<'_>> {
    let mut pieces = Vec::with_capacity(USUAL_PIECES);
    for piece in code.pieces() {
        pieces.push(piece);
    }
    pieces
}

/// Visits the pieces of each line. Nothing after the last line end counts as no line.
fn for_each_line<'c>(code: &'c Code, mut visit: impl FnMut(&mut Vec<Piece<'c>>)) {
    if code.is_empty() {
        return;
    }
    let mut line = Vec::with_capacity(USUAL_PIECES);
    for piece in code.pieces() {
        let Piece::Text(text) = piece else {
            line.push(piece);
            continue;
        };
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            if start < end {
                line.push(Piece::Text(&text[start..end]));
            }
            visit(&mut line);
            line.clear();
            start = end + 1;
        }
        if start < text.len() {
            line.push(Piece::Text(&text[start..]));
        }
    }
    if !line.is_empty() {
        visit(&mut line);
    }
}

impl<'a> Renderer<'a> {
    pub fn printer(&mut self, indent: &str) -> Printer<'_, 'a> {
        let (text, open_blocks, marks) = Default::default();
        Printer { renderer: self, text, indent: indent.to_owned(), open_blocks, marks }
    }

    /// Prints code that goes into the line at `offset`. Further lines of it get that line's indent.
    pub fn inline(&mut self, code: &Code, offset: usize) -> String {
        let is_one_line = !code.has_line_end() && !code.has_source();
        let mut printer = self.printer(if is_one_line { "" } else { lines::indent_at(self.source, offset) });
        let mut is_first = true;
        for_each_line(code, |line| {
            if std::mem::take(&mut is_first) {
                printer.push_resolved(line);
            } else {
                printer.statement(line);
            }
        });
        printer.text
    }

    /// Prints code of one line that takes the place of `span`, and wraps it if the written line gets too long.
    pub fn fitted(&mut self, code: &Code, span: Span) -> String {
        let source = self.source;
        let before = self.edits.peek(source, Span::new(lines::start(source, span.start), span.start));
        let after = self.edits.peek(source, Span::new(span.end, lines::end(source, span.end)));
        let before = &before[lines::start(&before, before.len())..];
        let mut printer = self.printer("");
        printer.text.push_str(before);
        printer.push_resolved(&pieces_of(code));
        printer.text.push_str(&after);
        printer.wrap_from(0);
        printer.text[before.len()..printer.text.len() - after.len()].to_owned()
    }
}

impl Printer<'_, '_> {
    pub fn blank_line(&mut self) {
        self.text.push_str(self.renderer.file.style.line_end);
    }

    fn new_line(&mut self) {
        self.blank_line();
        self.text.push_str(&self.indent);
    }

    pub fn line(&mut self, code: &Code) {
        self.line_of(&pieces_of(code));
    }

    pub fn line_of(&mut self, pieces: &[Piece]) {
        self.new_line();
        let start = self.text.len() - self.indent.len();
        self.push_resolved(pieces);
        self.wrap_from(start);
    }

    /// The last line starts here, with its indent.
    fn wrap_from(&mut self, start: usize) {
        let margins = &self.renderer.margins;
        if !self.marks.is_empty() && !margins.fits("", &self.text[start..]) {
            let line = self.text.split_off(start);
            self.marks.iter_mut().for_each(|(offset, _)| *offset -= start);
            self.text.push_str(&margins.lay_out(&line, &self.marks));
        }
    }

    pub fn open(&mut self, header: &Code, braces: Braces) {
        self.open_with(&mut pieces_of(header), braces);
    }

    fn open_with(&mut self, header: &mut Vec<Piece>, braces: Braces) {
        if braces == Braces::OwnLine {
            self.line_of(header);
            self.line_of(&[Piece::Text("{")]);
        } else {
            header.push(Piece::Text(" {"));
            self.line_of(header);
        }
        self.enter_block();
    }

    pub fn enter_block(&mut self) {
        self.deeper();
        self.open_blocks.push(false);
    }

    pub fn close(&mut self) {
        self.leave_block();
        self.line_of(&[Piece::Text("}")]);
    }

    fn leave_block(&mut self) {
        if self.open_blocks.pop() == Some(true) {
            self.shallower();
        }
        self.shallower();
    }

    fn deeper(&mut self) {
        self.indent.push_str(&self.renderer.file.style.indent);
    }

    fn shallower(&mut self) {
        self.indent.truncate(self.indent.len().saturating_sub(self.renderer.file.style.indent.len()));
    }

    pub fn indent(&self) -> &str {
        &self.indent
    }

    /// Prints lines of code, indenting them by their braces and `case` labels.
    pub fn statements(&mut self, code: &Code) {
        for_each_line(code, |line| self.statement(line));
    }

    fn statement(&mut self, line: &mut Vec<Piece>) {
        let style = &self.renderer.file.style;
        let (first, last) = (text_of(line.first()), text_of(line.last()));
        if let Some(header_end) = last.strip_suffix(" {") {
            line.pop();
            line.push(Piece::Text(header_end));
            return self.open_statement(line);
        }
        match line.split_last() {
            None => self.blank_line(),
            Some((&brace @ (Piece::TypeBody | Piece::MethodBody), _)) => {
                line.pop();
                self.open_with(line, if brace == Piece::TypeBody { style.type_braces } else { style.method_braces });
            }
            Some((Piece::Text("{"), [])) => {
                self.line_of(line);
                self.enter_block();
            }
            _ if first.starts_with('}') => {
                self.leave_block();
                self.line_of(line);
            }
            _ if last.ends_with(':') => self.case_label(line),
            _ => self.line_of(line),
        }
    }

    /// The header may close another block first, as `} else` does.
    fn open_statement(&mut self, header: &mut Vec<Piece>) {
        let style = &self.renderer.file.style;
        let first = text_of(header.first());
        match first.strip_prefix("} ") {
            Some(continuation) if !style.cuddles_else => {
                self.close();
                header[0] = Piece::Text(continuation);
            }
            _ if first.starts_with('}') => self.leave_block(),
            _ => {}
        }
        self.open_with(header, style.statement_braces);
    }

    fn case_label(&mut self, label: &[Piece]) {
        if self.open_blocks.last_mut().is_some_and(|is_in_case| std::mem::replace(is_in_case, true)) {
            self.shallower();
        }
        self.line_of(label);
        self.deeper();
    }

    /// Appends the pieces as they read in this file, and notes the places where the line may wrap.
    fn push_resolved(&mut self, pieces: &[Piece]) {
        self.marks.clear();
        // These annotations wait for the end of a type's name, which starts right after them.
        let mut type_use: Option<Span> = None;
        for (position, &piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) | Piece::Verbatim(text) | Piece::Member(text) => self.push_text(text),
                Piece::Type(name) => {
                    let names = &mut self.renderer.type_names;
                    let is_receiver = starts_call(text_of(pieces.get(position + 1)));
                    let name = if is_receiver { names.receiver_form(name) } else { names.written_form(name) };
                    self.push_text(name);
                }
                Piece::Copied(span) => self.push_source(span.of(self.renderer.source), span),
                Piece::Moved(span) => {
                    let text = self.renderer.edits.take(self.renderer.source, span);
                    self.push_source(&text, span);
                }
                Piece::TypeUseStart if type_use.is_some_and(|earlier| earlier.end == self.text.len()) => {}
                Piece::TypeUseStart => self.place_type_use(type_use.replace(Span::at(self.text.len()))),
                Piece::TypeUseEnd => {
                    type_use = type_use.map(|annotations| Span::new(annotations.start, self.text.len()))
                }
                Piece::GroupStart => self.mark(Mark::GroupStart, type_use.take()),
                Piece::GroupEnd => self.mark(Mark::GroupEnd, type_use.take()),
                Piece::Wrap(wrap) => {
                    self.mark(Mark::Wrap(wrap), type_use.take());
                    self.text.push_str(wrap.unbroken());
                }
                Piece::TypeBody | Piece::MethodBody => self.text.push_str(" {"),
            }
        }
        self.place_type_use(type_use);
    }

    /// Annotations that wait for the end of a name are placed first, since that shifts the text.
    fn mark(&mut self, mark: Mark, type_use: Option<Span>) {
        self.place_type_use(type_use);
        self.marks.push((self.text.len(), mark));
    }

    /// `text` comes from `span`, and its further lines move as far as its first did.
    fn push_source(&mut self, text: &str, span: Span) {
        if text.contains(lines::LINE_ENDS) {
            let deeper = self.indent.strip_prefix(lines::indent_at(self.renderer.source, span.start)).unwrap_or("");
            self.text.push_str(&indented(text, deeper));
        } else {
            self.text.push_str(text);
        }
    }

    fn push_text(&mut self, text: &str) {
        if !self.renderer.file.style.is_ascii || text.is_ascii() {
            return self.text.push_str(text);
        }
        for character in text.chars() {
            if character.is_ascii() {
                self.text.push(character)
            } else {
                push_unicode_escape(&mut self.text, character)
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
