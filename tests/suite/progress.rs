//! The progress bar, on the terminal that `script` provides.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;
use std::{io, thread};

use crate::LOMBOK;
use crate::support::project::{Project, UNLOMBOK};

#[test]
fn a_long_run_shows_a_bar_that_leaves_no_trace() {
    let wrong: String =
        (0..20).map(|index| format!("@lombok.Data enum B{index} {{}} // {}\n", "a".repeat(100))).collect();
    let project = Project::new((0..50).map(|index| (format!("B{index}.java"), &wrong)));
    project.write("C.java", LOMBOK);
    let mut script = project.command("script", &["-qc", "\"$UNLOMBOK\" diff --jobs 1", "/dev/null"]);
    script.env("UNLOMBOK", UNLOMBOK).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();

    // The messages fit in no buffer, so the run lasts for as long as nobody reads on.
    let mut terminal = BufReader::new(child.stdout.take().unwrap());
    terminal.fill_buf().unwrap();
    thread::sleep(Duration::from_secs(1));
    let written = io::read_to_string(terminal).unwrap();
    child.wait().unwrap();

    const ERASE_LINE: &str = "\r\x1b[2K";
    assert!(written.contains('░'), "no bar was drawn");
    let plain = project.unlombok(&["diff"]);
    let expected = plain.text() + &plain.stderr;
    let mut expected: Vec<&str> = expected.lines().collect();
    let mut visible: Vec<&str> = written.lines().filter_map(|line| line.rsplit(ERASE_LINE).next()).collect();
    visible.sort_unstable();
    expected.sort_unstable();
    assert!(visible == expected, "the bar has left a trace, or has taken the place of other output");
}
