use std::process::ExitCode;

fn main() -> ExitCode {
    unlombok::run()
}
