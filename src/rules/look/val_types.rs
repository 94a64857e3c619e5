//! Under `--val type`, writes a variable's type in place of Java's own `var`, if that very type has a name.

use crate::config::ValStyle;
use crate::java::model::code;
use crate::java::model::facts::TYPE_MARKER;
use crate::rules::state::{Noun, Tidy};

const UNTYPED: Noun = Noun { one: "`var` under --val type", many: "`var`s under --val type" };

pub fn apply(tidy: &mut Tidy) {
    if tidy.context.settings.options.val != Some(ValStyle::Type) {
        return;
    }
    for &(local, finality) in &tidy.blueprints.native_variables {
        let Some(question) = tidy.context.file[local].inferred_type.map(|inferred| inferred.span.start) else {
            continue;
        };
        let ty = match tidy.context.environment.types.facts().and_then(|facts| facts.answers.get(&question)) {
            _ if tidy.is_draft() => code!("var{TYPE_MARKER}{question}*/", TYPE_MARKER, question = question.to_string()),
            Some(answer) if answer.allows_change => answer.ty.clone(),
            Some(_) => continue,
            None => {
                tidy.tidied.lacks_types_for(Some(UNTYPED));
                continue;
            }
        };
        tidy.context.changes.replace_inferred_type(local, code!("{finality}{ty}", finality, ty));
    }
}
