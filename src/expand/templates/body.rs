//! `body` puts code around a method's statements, where it says `{{ body }}`, or else in their place.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fragments::{self, not_java};
use crate::base::identifiers;
use crate::base::text::{Edit, Span, splice};
use crate::java::fragments::variable_names;
use crate::java::model::{Code, Method, Statements, Wrapper};

/// `{{ body }}` writes this statement, so that the text parses.
pub const PLACEHOLDER: &str = "$unlombokBody();";

pub enum Change {
    Wrap(Wrapper),
    Replace(Code),
}

/// Gives the variables that a method names. Those that a template declares have to avoid these names.
pub fn variables(method: &Method, source: &str) -> FxHashSet<String> {
    let statements = match method.body.as_ref().map(|body| &body.statements) {
        Some(Statements::Written(block)) => block.span.of(source),
        _ => "",
    };
    let names = variable_names(statements).into_iter().map(|name| name.of(statements).to_owned());
    names.chain(method.parameters.iter().map(|parameter| parameter.name.clone())).collect()
}

/// `verbatim` are the parts of `text` that stand so in the template. Names in the other parts come from the
/// method, or are meant for it. The error continues the template's name.
pub fn read(text: &str, verbatim: &[Range<usize>], taken: &mut FxHashSet<String>) -> Result<Change, String> {
    let is_verbatim = |name: &Span| {
        let part = verbatim.get(verbatim.partition_point(|part| part.end <= name.start));
        part.is_some_and(|part| Span::from(part.clone()).contains(*name))
    };
    let declared = fragments::declared_variables(text).map_err(not_java)?;
    let (of_template, of_method): (Vec<Span>, Vec<Span>) = variable_names(text).into_iter().partition(is_verbatim);
    taken.extend(of_method.iter().map(|name| name.of(text).to_owned()));
    let template_names: FxHashSet<&str> = of_template.iter().map(|name| name.of(text)).collect();
    let mut renamed: FxHashMap<&str, String> = FxHashMap::default();
    for name in declared.into_iter().filter(is_verbatim).map(|name| name.of(text)) {
        let is_taken = |other: &str| taken.contains(other) || (other != name && template_names.contains(other));
        renamed.entry(name).or_insert_with(|| identifiers::fresh_name(name, is_taken));
    }
    let mut edits: Vec<Edit> =
        of_template.iter().filter_map(|&name| Some(Edit::replace(name, renamed.get(name.of(text))?))).collect();
    taken.extend(renamed.into_values());
    let code =
        fragments::statements(&splice(text, &mut edits).unwrap_or_else(|_| text.to_owned())).map_err(not_java)?;
    match &code.split(PLACEHOLDER)[..] {
        [_] => Ok(Change::Replace(code)),
        [open, close] if open.is_empty() || open.ends_with("\n") => {
            let close =
                close.without_prefix("\n").or_else(|| close.without_prefix(" ")).unwrap_or_else(|| close.clone());
            Ok(Change::Wrap(Wrapper { open: open.clone(), close }))
        }
        [_, _] => Err("has `{{ body }}` where only one statement fits: put braces around it".to_owned()),
        _ => Err("has `{{ body }}` more than once".to_owned()),
    }
}
