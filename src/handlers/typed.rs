//! `@Delegate` and `@ExtensionMethod` depend on the methods of other types.

use super::{Context, Handled};
use crate::diagnostic::Problem;
use crate::model::Annotation;

pub fn refuse<Id>(_: &mut Context, _: Id, annotation: &Annotation) -> Handled {
    let cause = format!("`@{}` depends on types that this file doesn't show", annotation.simple_name());
    Err(Problem::NeedsTypes.at(annotation.span, cause, "replace it by hand, then run again"))
}
