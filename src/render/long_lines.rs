//! Offers a break to a written declaration that a longer type or a new keyword has pushed past the project's width.

use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::{Initializer, code};

impl Renderer<'_> {
    /// A project that states no width has no linter to mind a long line.
    pub fn break_lengthened_lines(&mut self) {
        if self.environment.wrapping.width.is_none() || self.keeps_lines {
            return;
        }
        let fields = self.changes.iter().flat_map(|class| class.fields.iter());
        let with_value = fields.filter(|field| matches!(field.initializer, Some(Initializer::Written { .. })));
        let of_fields = with_value.filter_map(|field| field.site?.equals_sign);
        for sign in of_fields.chain(self.file.locals.iter().filter_map(|local| local.equals_sign)) {
            let blank = Span::new(sign.end, lines::skip_blanks(self.source, sign.end));
            let line = Span::new(lines::start(self.source, sign.start), lines::end(self.source, sign.end));
            // Another edit may replace what follows at once.
            if blank.start == blank.end || blank.end == line.end || !self.margins.fits("", line.of(self.source)) {
                continue;
            }
            let text = self.fitted(&code!("{FILL}"), blank);
            if text.contains(lines::LINE_ENDS) {
                self.edits.push(Edit::replace(blank, text));
            }
        }
    }
}
