//! Standard output, for results.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::ops::ControlFlow;

use serde::Serialize;

use super::exit::Exit;
use super::progress;
use crate::base::diagnostic::Diagnostic;
use crate::base::secrets::without_url_credentials;
use crate::migration::Plan;

/// Once a write fails, it takes no more.
pub struct Output {
    writer: BufWriter<progress::Stdout>,
    error: Option<io::Error>,
}

/// For a command whose whole job is to print this.
pub fn print(bytes: &[u8]) -> Result<Exit, Diagnostic> {
    let mut output = Output::new();
    output.write(bytes);
    output.close().map(|_| Exit::Done)
}

impl Output {
    pub fn new() -> Output {
        Output { writer: BufWriter::with_capacity(1 << 16, progress::Stdout), error: None }
    }

    /// Whether the reader took it all. One that has gone away is no error.
    pub fn close(&mut self) -> Result<bool, Diagnostic> {
        self.flush();
        match &self.error {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            Some(error) => Err(Diagnostic::new(format!("can't write the output: {error}"), "check where it goes")),
            None => Ok(true),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.error = self.error.take().or_else(|| self.writer.write_all(bytes).err());
    }

    /// Writes each source of a plan as it would be.
    pub fn write_results(&mut self, plan: &Plan) -> Result<(), Diagnostic> {
        for source in &plan.sources {
            plan.content_of(source)?.iter().for_each(|content| self.write(&content.bytes()));
        }
        Ok(())
    }

    /// Says whether it is worth going on.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn flush(&mut self) {
        self.error = self.error.take().or_else(|| self.writer.flush().err());
    }
}

pub fn json(report: &impl Serialize) -> Result<Vec<u8>, Diagnostic> {
    let text = serde_json::to_string_pretty(report)
        .map_err(|error| Diagnostic::new(format!("can't write JSON: {error}"), "use another --output-format"))?;
    Ok(format!("{}\n", without_url_credentials(&text)).into_bytes())
}
