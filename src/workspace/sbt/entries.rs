//! Finds what an sbt build holds of Lombok.

use super::syntax::{self, LISTS, LOMBOK, definitions, library_end, lombok_at, operand_end};
use crate::base::text::{Span, lines};
use crate::workspace::entries::{Container, Findings, needs_lombok, with_comma};
use crate::workspace::gradle::Variables;
use crate::workspace::tokens::{Dialect, Kind, Token, closing, code_and_comments, lists, span_of};

const KEYS: &[&str] = &["libraryDependencies", "dependencyOverrides"];

/// `variables` has the names that stand for Lombok in any file of the build.
pub fn find(source: &str, variables: &Variables) -> Option<Findings> {
    let (tokens, comments) = code_and_comments(source, Dialect::Scala)?;
    let mut search =
        EntrySearch { source, tokens: &tokens, variables, findings: Findings { comments, ..Findings::default() } };
    search.note_definitions();
    search.note_lists();
    search.note_statements();
    search.leave_the_rest();
    Some(search.findings)
}

struct EntrySearch<'a> {
    source: &'a str,
    tokens: &'a [Token],
    variables: &'a Variables,
    findings: Findings,
}

impl EntrySearch<'_> {
    fn note_definitions(&mut self) {
        let tokens = self.tokens;
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        self.findings.references.extend(words.map(|word| (word.text.clone(), word.span)));
        for string in tokens.iter().filter(|token| token.is_string() && token.text.contains('$')) {
            let names = string.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            self.findings.references.extend(names.map(|name| (name.to_owned(), string.span)));
        }
        for definition in definitions(tokens) {
            let end = library_end(tokens, definition.value);
            let Some(span) = span_of(&tokens[definition.start..end]).filter(|_| self.ends_statement(end)) else {
                continue;
            };
            if lombok_at(tokens, definition.value).is_some() {
                self.findings.define(definition.name, LOMBOK, span);
            } else if end == definition.value + 1 && tokens[definition.value].is_string() {
                self.findings.define(definition.name, &tokens[definition.value].text, span);
            }
        }
    }

    fn note_lists(&mut self) {
        for (opening, items) in lists(self.tokens) {
            let owner = opening.checked_sub(1).map(|index| &self.tokens[index]);
            let is_sequence = owner.is_some_and(|owner| owner.is_any(LISTS));
            let goes =
                |item: &[Token]| (is_sequence && self.is_lombok(item)) || self.setting_end(item, 0) == Some(item.len());
            let items = Vec::from_iter(items.into_iter().filter_map(|item| Some((span_of(item)?, goes(item)))));
            // An empty list has no type, so nothing can be called on its items.
            let is_receiver = closing(self.tokens, opening)
                .and_then(|it| self.tokens.get(it + 1))
                .is_some_and(|it| it.is(".") || it.is("map"));
            if !(is_sequence && is_receiver && items.iter().all(|(_, goes)| *goes)) {
                self.findings.cut_from_list(self.source, &items);
            }
        }
    }

    fn note_statements(&mut self) {
        let tokens = self.tokens;
        for key in (0..tokens.len()).filter(|&index| tokens[index].is_any(KEYS)) {
            let start = syntax::key_start(tokens, key);
            let previous = start.checked_sub(1).map(|index| &tokens[index]);
            let is_item = previous.is_some_and(|token| token.is_any(&["(", ","]));
            let is_statement = previous.is_none_or(|token| {
                let ends_expression = token.kind != Kind::Symbol || token.is_any(&[")", "]", "}", ";", "_", "*"]);
                ends_expression && lines::is_first_on_line(self.source, tokens[start].span.start)
            });
            if let Some(end) = self.setting_end(tokens, start).filter(|&end| is_statement && self.ends_statement(end)) {
                self.findings.entries.extend(span_of(&tokens[start..end]));
            }
            // `key ++= Seq()` says nothing.
            let (_, list) = syntax::setting_at(tokens, key);
            if let [plus, _, _, sequence, open] = tokens.get(list.saturating_sub(3)..list + 2).unwrap_or_default()
                && plus.is("+")
                && sequence.is_any(LISTS)
                && open.is("(")
                && let Some(close) = closing(tokens, list + 1)
            {
                let whole = Span::new(tokens[start].span.start, tokens[close].span.end);
                let span = with_comma(self.source, whole);
                if (is_item && span != whole) || (is_statement && self.ends_statement(close + 1)) {
                    self.findings
                        .containers
                        .push(Container { span, contents: Span::new(open.span.end, tokens[close].span.start) });
                }
            }
        }
    }

    fn leave_the_rest(&mut self) {
        let tokens = self.tokens;
        for (index, token) in tokens.iter().enumerate() {
            let chain_start = index - 2 * tokens[..index].rchunks_exact(2).take_while(|pair| pair[1].is(".")).count();
            // A version may have the same name as the library.
            let is_library = chain_start == 0 || !tokens[chain_start - 1].is_any(&["%", "val", "def"]);
            let needs_it = match token.is_string() {
                true => needs_lombok(&token.text),
                false => is_library && self.variables.get(&token.text) == Some(LOMBOK),
            };
            let is_exclusion =
                tokens[index.saturating_sub(4)..index].iter().any(|it| it.is_any(&["exclude", "ExclusionRule"]));
            if needs_it && !is_exclusion && !self.findings.covers(token.span) {
                self.findings.leave(token.span, &token.text);
            }
        }
    }

    /// Tells whether all of these tokens are Lombok, or a name for it, with or without a configuration.
    fn is_lombok(&self, tokens: &[Token]) -> bool {
        let name = &tokens[..operand_end(tokens, 0)];
        let is_named = syntax::is_name(name) && self.variables.get(&name[name.len() - 1].text) == Some(LOMBOK);
        (is_named || lombok_at(tokens, 0).is_some()) && library_end(tokens, 0) == tokens.len()
    }

    /// Gives the end of `libraryDependencies += lombok`, if that starts here.
    fn setting_end(&self, tokens: &[Token], start: usize) -> Option<usize> {
        let scopes = tokens[start..].chunks_exact(2).take_while(|pair| pair[1].is("/")).count();
        let value = start + 2 * scopes + 3;
        let [key, plus, equals] = tokens.get(value - 3..value)? else { return None };
        let end = library_end(tokens, value);
        (key.is_any(KEYS) && plus.is("+") && equals.is("=") && self.is_lombok(tokens.get(value..end)?)).then_some(end)
    }

    fn ends_statement(&self, end: usize) -> bool {
        let Some(next) = self.tokens.get(end) else { return true };
        let is_on_next_line = self.source[self.tokens[end - 1].span.end..next.span.start].contains('\n');
        next.is_any(&[";", "}"]) || (is_on_next_line && !next.is_any(&[".", ")", ","]))
    }
}
