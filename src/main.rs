use std::process::ExitCode;

/// It saves a tenth of the time of a large run. With glibc it serves tree-sitter too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    unlombok::run()
}
