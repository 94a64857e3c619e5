//! Takes `lombok.fieldDefaults.*` out of the configs, where those keys would get hold of a result.
//!
//! Plain Java has no `@NonFinal`. As long as the keys stand, Lombok or a second run would make such a field final, and
//! a builder's fields too. So the keys go in the same step as that source, or the source stays.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::plan::{Change, Observer, Plan};
use super::removal::{ChangeScope, Survey};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Edit, Span, lines};
use crate::lombok::ConfigFile;
use crate::workspace::Sources;

/// Each of `exempt_fields` comes with the position of its source.
pub fn switch_off(
    plan: &mut Plan,
    exempt_fields: &[(usize, Diagnostic)],
    survey: &Survey,
    sources: &Sources,
    observer: &mut dyn Observer,
) -> Result<(), Diagnostic> {
    let scope = ChangeScope::new(sources);
    let configs_of = |plan: &Plan, position: usize| configs_with_defaults(&plan.sources[position].path, sources);
    // A source that stays needs its configs in turn.
    let mut has_left = !exempt_fields.is_empty();
    while std::mem::take(&mut has_left) {
        let mut users: HashMap<PathBuf, PathBuf> = HashMap::new();
        for user in survey.config_readers(Some(plan)).into_iter().filter(|it| !scope.is_in_separate_tree(it)) {
            for config in configs_with_defaults(&user, sources) {
                users.entry(sources.boundary.real_path(&config)).or_insert_with(|| user.clone());
            }
        }
        let shown = |path: &Path| sources.current_dir.shown(path).display().to_string();
        let obstacle_at = |config: &PathBuf| {
            let folder = sources.current_dir.shown_folder(config.parent()?).display();
            if !scope.may_change(config) || !scope.is_own_config(config) {
                let remedy =
                    format!("run `unlombok apply` in {folder}, or take the keys out and write the modifiers by hand");
                return Some((format!("this run can't change {}", shown(config)), remedy));
            }
            let user = shown(users.get(&sources.boundary.real_path(config))?);
            let remedy =
                format!("expand all of Lombok at {user} first or in the same run, which then takes the keys out");
            Some((format!("Lombok still reads {} for {user}", shown(config)), remedy))
        };
        for (position, field) in exempt_fields {
            if plan.sources[*position].is_rewritten
                && let Some((obstacle, remedy)) = configs_of(plan, *position).iter().find_map(obstacle_at)
            {
                plan.withdraw(*position, refusal(field, &obstacle, &remedy), observer)?;
                has_left = true;
            }
        }
    }
    let positions = plan.positions(|source| source.has_exempt_field);
    for config in BTreeSet::from_iter(positions.into_iter().flat_map(|position| configs_of(plan, position))) {
        let file = sources.read_build_file(&config)?;
        let with_line_end = |line: Span| {
            Edit::delete(Span::new(line.start, lines::next_if_rest_is_blank(&file.text, line.end).unwrap_or(line.end)))
        };
        let edits = ConfigFile::parse(&file.text).0.field_defaults().map(with_line_end).collect();
        plan.configs.push(Change::edit(file, edits)?);
    }
    Ok(())
}

/// Turns the warning about an exempt field into the reason why its file stays.
pub fn refusal(field: &Diagnostic, obstacle: &str, remedy: &str) -> Diagnostic {
    Diagnostic {
        problem: Problem::FieldDefaultsStay,
        cause: format!("{}, and the keys have to stay: {obstacle}", field.cause),
        remedy: remedy.to_owned(),
        ..field.clone()
    }
}

fn configs_with_defaults(source: &Path, sources: &Sources) -> Vec<PathBuf> {
    let chain = sources.configuration.lombok_configs.chain_at(&sources.current_dir.absolute(source));
    let with_defaults = chain.iter().filter(|config| config.statements.field_defaults().next().is_some());
    let target = |path: &PathBuf| if path.is_symlink() { sources.boundary.real_path(path) } else { path.clone() };
    with_defaults.map(|config| target(&config.path)).collect()
}
