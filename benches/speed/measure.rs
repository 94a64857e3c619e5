//! Times whole processes.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const MIN_RUNS: usize = 3;
/// Quick commands run again and again for this long.
const MIN_TIME: Duration = Duration::from_secs(3);
const TIME_FOR_TURNS: Duration = Duration::from_secs(30);
/// A real repository may have a file that keeps its Lombok, which is exit 1. The caller checks the output.
const USUAL_EXITS: &[i32] = &[0, 1];

/// Seconds, and bytes at the peak.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub memory: u64,
}

/// The run with the median wall time.
pub fn median(mut command: impl FnMut() -> Command) -> Cost {
    middle(repeated(MIN_TIME, || once(&mut command(), USUAL_EXITS)))
}

/// The run with the median wall time, of this many.
pub fn median_of(runs: usize, mut command: impl FnMut() -> Command) -> Cost {
    middle((0..runs).map(|_| once(&mut command(), USUAL_EXITS)).collect())
}

pub fn medians_in_turns<const N: usize>(mut commands: [Command; N]) -> [Cost; N] {
    in_turns(|| commands.each_mut().map(|command| once(command, USUAL_EXITS)))
}

/// This is for ratios, since a machine whose speed drifts slows all parts of a turn alike.
pub fn in_turns<const N: usize>(turn: impl FnMut() -> [Cost; N]) -> [Cost; N] {
    let turns = repeated(TIME_FOR_TURNS, turn);
    std::array::from_fn(|index| middle(turns.iter().map(|turn| turn[index]).collect()))
}

fn repeated<T>(time: Duration, mut run: impl FnMut() -> T) -> Vec<T> {
    let (start, mut results) = (Instant::now(), Vec::new());
    while results.len() < MIN_RUNS || start.elapsed() < time {
        results.push(run());
    }
    results
}

pub fn middle(mut costs: Vec<Cost>) -> Cost {
    costs.sort_unstable_by(|left, right| left.wall.total_cmp(&right.wall));
    costs[costs.len() / 2]
}

pub fn once(command: &mut Command, exits: &[i32]) -> Cost {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    let wall = start.elapsed().as_secs_f64();
    assert!(ended.status.code().is_some_and(|code| exits.contains(&code)), "{command:?} failed with {}", ended.status);
    Cost { wall, cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(), memory: ended.rusage.maxrss }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mebibytes = self.memory as f64 / f64::from(1 << 20);
        write!(f, "{:>9.1} ms wall {:>9.1} ms CPU {mebibytes:>6.0} MiB", self.wall * 1e3, self.cpu * 1e3)
    }
}
