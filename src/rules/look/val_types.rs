//! Under `--val type`, writes a variable's type in place of Java's own `var`, if that very type has a name.

use crate::base::identifiers::split_package;
use crate::config::ValStyle;
use crate::java::model::facts::TYPE_MARKER;
use crate::java::model::{Code, Piece, code};
use crate::rules::state::{Noun, Tidy};

const UNTYPED: Noun = Noun { one: "`var` under --val type", many: "`var`s under --val type" };
/// Every module reads these packages.
const OF_JAVA_BASE: [&str; 8] = [
    "java.lang",
    "java.util",
    "java.util.function",
    "java.util.stream",
    "java.io",
    "java.nio.file",
    "java.time",
    "java.math",
];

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
            Some(answer) if answer.allows_change && is_surely_exported(tidy, &answer.ty) => answer.ty.clone(),
            Some(_) => continue,
            None => {
                tidy.tidied.lacks_types_for(Some(UNTYPED));
                continue;
            }
        };
        tidy.context.changes.replace_inferred_type(local, code!("{finality}{ty}", finality, ty));
    }
}

/// javac has seen the libraries as a class path, on which no module hides a package.
fn is_surely_exported(tidy: &Tidy, ty: &Code) -> bool {
    let (file, index) = (tidy.context.file, tidy.context.environment.index);
    let is_readable = |package: &str| {
        let mut imported = file.imports.iter().map(|import| split_package(&import.path).0);
        package == file.package || OF_JAVA_BASE.contains(&package) || imported.any(|it| it == package)
    };
    !index.has_type(&file.package, "", "module-info")
        || ty.pieces().all(|piece| !matches!(piece, Piece::Type(name) if !is_readable(split_package(name).0)))
}
