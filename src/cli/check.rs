//! `unlombok check`.

use std::collections::BTreeMap;

use clap::Args;

use super::inputs::Inputs;
use super::messages::{counted, printable, shown_path};
use super::run::Run;
use super::{Exit, Stop};
use crate::diagnostic::Severity;
use crate::expand::Use;
use crate::project::SourceFile;
use crate::text::lines::Positions;

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// Count the uses by feature instead of listing them
    #[arg(long)]
    statistics: bool,
}

pub fn run(args: &CheckArgs) -> Result<Exit, Stop> {
    let mut run = Run::new(&args.inputs)?;
    let mut by_feature: BTreeMap<String, usize> = BTreeMap::new();
    let mut files = 0;
    let list = |file: &mut SourceFile, _: Option<&_>| {
        // Whether the uses could be expanded is no question here.
        file.expansion.rewrite = None;
        file.expansion.diagnostics.retain(|diagnostic| diagnostic.problem.severity() == Severity::Failure);
        (if args.statistics { String::new() } else { listing(file) }, std::mem::take(&mut file.expansion.uses))
    };
    run.each_file(list, |(listing, uses), output| {
        output.write(listing.as_bytes());
        files += usize::from(!uses.is_empty());
        uses.into_iter().for_each(|found| *by_feature.entry(found.feature).or_default() += 1);
    })?;
    if args.statistics {
        let mut rows: Vec<_> = by_feature.iter().collect();
        rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        rows.into_iter()
            .for_each(|(feature, count)| run.output.write(format!("{count:>7}  {}\n", printable(feature)).as_bytes()));
    }
    let summary =
        format!("{} of Lombok in {}", counted(by_feature.values().sum(), "use", "uses"), run.tally.share(files));
    Ok(run.finish(&summary)?.max(if files > 0 { Exit::Found } else { Exit::Done }))
}

fn listing(file: &SourceFile) -> String {
    let (path, mut positions) = (shown_path(&file.path), Positions::new(&file.text));
    let line = |found: &Use| {
        let (line, column) = positions.at(found.span.start);
        format!("{path}:{line}:{column}: {}\n", printable(&found.feature))
    };
    file.expansion.uses.iter().map(line).collect()
}
