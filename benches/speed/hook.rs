//! One file, as a hook names it.

use std::path::Path;

use super::measure::{in_turns, median_of};
use super::{RUNS_IN_A_TURN, STYLES, checked_diff, delombok, expansion, lombok_files, rows_beside_delombok};

pub fn beside_delombok(root: &Path, module: &Path, lombok: &Path) {
    let mut files: Vec<_> = lombok_files(&root.join(module)).map(|(path, text)| (text.len(), path)).collect();
    files.sort();
    let file = files[files.len() / 2].1.strip_prefix(root).unwrap();
    println!("diff --hook of the Lombok file of median size, {}", file.display());
    let (diff, mut targets) = (checked_diff(root, file), Vec::new());
    rows_beside_delombok(in_turns(|| {
        let theirs = expansion(root, file, |source, target| delombok(root, lombok, source, target), 1, &mut targets);
        let [exact, clean] = STYLES.map(|style| {
            median_of(RUNS_IN_A_TURN, || {
                let mut command = diff();
                command.args(["--hook", "--style", style]);
                command
            })
        });
        [theirs, exact, clean]
    }));
    println!();
}
