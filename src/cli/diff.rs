//! `unlombok diff`.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::Args;

use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::printable;
use super::remove_dependency::Verbs;
use super::rewriting::Rewriting;
use super::run::Run;
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::snapshot::Snapshot;
use crate::base::text::{Edit, Span, diff};
use crate::plan::{Change, Plan};

/// `patch` knows an empty file by git's hash of it.
const EMPTY_BLOB_REMOVED: &[u8] = b"index e69de29..0000000\n";

#[derive(Args)]
pub struct DiffArgs {
    /// Exit 1 if there is a change
    #[arg(long)]
    exit_code: bool,

    #[command(flatten)]
    rewriting: Rewriting,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &DiffArgs) -> Result<Exit, Diagnostic> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut run = Run::new(&args.inputs)?;
    args.rewriting.prepare(&mut run, false)?;
    // Several sources may ask for the same new file.
    let mut created = HashSet::new();
    run.each_file(
        |file, _| diffs(&file.plan(), is_coloured),
        |diffs, output| {
            for (new_file, diff) in diffs {
                if new_file.is_none_or(|path| created.insert(path)) {
                    output.write(&diff);
                }
            }
        },
    )?;
    let (mut has_changes, mut exit) = (run.tally.rewritten > 0, Exit::Done);
    if let Some(mut removal) = run.plan_removal()? {
        // Git would take the header of any other change for the rest of one that has no hunk.
        removal.plan.changes.sort_by_key(|change| matches!(change, Change::Delete { file } if file.text.is_empty()));
        diffs(&removal.plan, is_coloured).iter().for_each(|(_, diff)| run.output.write(diff));
        has_changes |= !removal.plan.changes.is_empty();
        exit = run.report_removal(&removal, Verbs { edited: "would change", deleted: "would go" });
    }
    if args.exit_code && has_changes {
        exit = exit.max(Exit::Found);
    }
    Ok(run.finish(&format!("{} would change", run.tally.share(run.tally.rewritten)))?.max(exit))
}

/// The diff of a new file comes with its path.
fn diffs(plan: &Plan, is_coloured: bool) -> Vec<(Option<PathBuf>, Vec<u8>)> {
    let diff = |change: &Change| match change {
        Change::Edit { file, text, edits } => {
            let (old, new) = (header_name("a", &file.path), header_name("b", &file.path));
            let header = [&b"--- "[..], &old, b"\n+++ ", &new, b"\n"].concat();
            Some((None, shown(file, &header, &diff::hunks(&file.text, text, edits), is_coloured)))
        }
        Change::Create { path, text, source } => {
            let header = [&b"--- /dev/null\n+++ "[..], &header_name("b", path), b"\n"].concat();
            let hunks = diff::hunks("", text, &[Edit::insert(0, text)]);
            Some((Some(path.clone()), shown(source, &header, &hunks, is_coloured)))
        }
        Change::Delete { file } => {
            let hunks = diff::hunks(&file.text, "", &[Edit::delete(Span::new(0, file.text.len()))]);
            Some((None, shown(file, &deletion_header(file), &hunks, is_coloured)))
        }
        Change::Export { .. } => None,
    };
    plan.changes.iter().filter_map(diff).collect()
}

fn shown(file: &Snapshot, header: &[u8], hunks: &str, is_coloured: bool) -> Vec<u8> {
    if is_coloured {
        coloured(&String::from_utf8_lossy(header), hunks).into_bytes()
    } else {
        [header, &file.encode(hunks)].concat()
    }
}

fn deletion_header(file: &Snapshot) -> Vec<u8> {
    if !file.text.is_empty() {
        return [&b"--- "[..], &header_name("a", &file.path), b"\n+++ /dev/null\n"].concat();
    }
    // Only Git's own header can delete an empty file. Its paths start at the top of the repository.
    let absolute = std::path::absolute(&file.path).unwrap_or_default();
    let from_top = git::repository_of(&absolute).and_then(|top| absolute.strip_prefix(top).ok()).unwrap_or(&file.path);
    // A name with a space needs quotes there.
    let quoted = |name: &[u8]| name.strip_suffix(b"\t").map_or(name.to_vec(), |name| [b"\"", name, b"\""].concat());
    let names = ["a", "b"].map(|side| quoted(&header_name(side, from_top))).join(&b' ');
    [&b"diff --git "[..], &names, b"\ndeleted file mode 100644\n", EMPTY_BLOB_REMOVED].concat()
}

/// The path as `git apply` and `patch` read it.
fn header_name(side: &str, path: &Path) -> Vec<u8> {
    let mut name = side.as_bytes().to_vec();
    for component in
        path.components().filter(|component| matches!(component, Component::Normal(_) | Component::ParentDir))
    {
        name.push(b'/');
        name.extend(component.as_os_str().as_encoded_bytes());
    }
    let is_special = |byte: &u8| byte.is_ascii_control() || b"\"\\".contains(byte);
    if name.iter().any(is_special) {
        let escaped = name
            .iter()
            .flat_map(|byte| if is_special(byte) { format!("\\{byte:03o}").into_bytes() } else { vec![*byte] });
        return [b'"'].into_iter().chain(escaped).chain([b'"']).collect();
    }
    name.extend(name.contains(&b' ').then_some(b'\t'));
    name
}

/// For a terminal, where a control character in the source must not take effect.
fn coloured(header: &str, hunks: &str) -> String {
    let style_of = |line: &str| match line.as_bytes().first() {
        Some(b'+') => AnsiColor::Green.on_default(),
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    let lines =
        header.lines().map(|line| (Style::new().bold(), line)).chain(hunks.lines().map(|line| (style_of(line), line)));
    lines
        .map(|(style, line)| {
            format!("{style}{}{style:#}\n", line.split('\t').map(printable).collect::<Vec<_>>().join("\t"))
        })
        .collect()
}
