//! What `check --statistics` says of `migrate`, with no build: its style, and what each further rule would spare.

use super::stock::Silence;
use crate::base::diagnostic::Diagnostic;
use crate::config::{CodeStyle, Options, Rule};
use crate::migration::statistics::{Saving, Statistics};
use crate::migration::{self, Expander, Goal, removal};
use crate::workspace::gates::{GATES, Kind};
use crate::workspace::{CommandLine, Sources};

/// Each rule that the user has to name spares lines only where one of these features is used.
const NAMED_RULES: [(Rule, &[&str]); 5] = [
    (Rule::Records, &["Value"]),
    (Rule::ObjectsHash, &["Data", "Value", "EqualsAndHashCode"]),
    (Rule::UnusedBuilders, &["Builder", "SuperBuilder"]),
    (Rule::TryWithResources, &["Cleanup"]),
    (Rule::BareAccessors, &["Data", "Value", "Getter", "Setter", "With", "Builder", "SuperBuilder"]),
];

/// Gives the options that `migrate` would choose. A build that runs delombok has published the accessors' Javadoc.
pub fn usual_options(sources: &Sources) -> Options {
    let delombok = GATES.iter().filter(|gate| gate.kind == Kind::Delombok);
    let build_files =
        if sources.selection.is_standard_input() { Vec::new() } else { removal::lombok_in_build_files(sources).0 };
    let has_published =
        delombok.into_iter().any(|gate| build_files.iter().any(|(file, _)| gate.line_in(&file.text).is_some()));
    Options {
        style: Some(CodeStyle::Clean),
        tidy: (!has_published).then(|| vec![Rule::BareAccessors]),
        ..Options::default()
    }
}

/// Expands the project once more for each rule that may apply. `options` are those of `statistics`.
pub fn savings(
    command_line: &CommandLine,
    options: &Options,
    statistics: &Statistics,
) -> Result<Vec<Saving>, Diagnostic> {
    let is_used = |name: &&str| statistics.features.iter().any(|feature| feature.name.trim_start_matches('@') == *name);
    let mut savings = Vec::new();
    for (rule, _) in
        NAMED_RULES.iter().filter(|(rule, features)| !options.tidies(*rule) && features.iter().any(is_used))
    {
        let mut command_line = command_line.clone();
        command_line.options.flags.tidy = Some(options.tidy.iter().flatten().chain([rule]).copied().collect());
        let sources = &Sources::new(command_line)?;
        let plan = migration::plan(&mut Expander::for_preview(sources), Goal::default(), &mut Silence)?;
        let lines = statistics.total.lines_added.saturating_sub(Statistics::of(&plan, sources)?.total.lines_added);
        savings.extend((lines > 0).then_some(Saving { rule: rule.name(), lines }));
    }
    Ok(savings)
}
