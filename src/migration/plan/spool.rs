//! Keeps the contents of a plan, which for a large project don't fit into memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::diagnostic::Diagnostic;

const MAX_BYTES_IN_MEMORY: usize = 8 << 20;

pub struct Spool(Mutex<Records>);

struct Records {
    /// It has its full capacity from the start. A buffer that grows would touch twice the memory.
    in_memory: Vec<u8>,
    /// This takes the rest. It has no name, so not even a kill leaves it behind.
    file: Option<File>,
}

/// Where a record lies in the spool. The file starts at `MAX_BYTES_IN_MEMORY`.
#[derive(Clone, Copy)]
pub struct Extent {
    start: u64,
    length: usize,
}

impl Default for Spool {
    fn default() -> Spool {
        Spool(Mutex::new(Records { in_memory: Vec::with_capacity(MAX_BYTES_IN_MEMORY), file: None }))
    }
}

impl Spool {
    /// Stores a value, and some bytes after it.
    pub fn put<T: Serialize + ?Sized>(&self, value: &T, bytes: &[u8]) -> Result<Extent, Diagnostic> {
        let mut record = postcard::to_stdvec(value).map_err(Diagnostic::no_scratch_space)?;
        record.extend_from_slice(bytes);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).append(&record).map_err(Diagnostic::no_scratch_space)
    }

    pub fn get<T: DeserializeOwned>(&self, extent: Extent) -> Result<(T, Vec<u8>), Diagnostic> {
        let record = self.0.lock().unwrap_or_else(PoisonError::into_inner).read(extent);
        let record = record.map_err(Diagnostic::no_scratch_space)?;
        let (value, bytes) = postcard::take_from_bytes(&record).map_err(Diagnostic::no_scratch_space)?;
        Ok((value, bytes.to_vec()))
    }
}

impl Records {
    fn append(&mut self, record: &[u8]) -> io::Result<Extent> {
        let (start, length) = (self.in_memory.len(), record.len());
        if start + length < MAX_BYTES_IN_MEMORY {
            self.in_memory.extend_from_slice(record);
            return Ok(Extent { start: start as u64, length });
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let start = MAX_BYTES_IN_MEMORY as u64 + file.seek(SeekFrom::End(0))?;
        file.write_all(record)?;
        Ok(Extent { start, length })
    }

    fn read(&mut self, Extent { start, length }: Extent) -> io::Result<Vec<u8>> {
        let Some((file, offset)) = self.file.as_mut().zip(start.checked_sub(MAX_BYTES_IN_MEMORY as u64)) else {
            return Ok(self.in_memory[start as usize..][..length].to_vec());
        };
        let mut record = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut record)?;
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_from_memory_and_from_the_file() {
        let spool = Spool::default();
        let contents = [vec![1], vec![2; MAX_BYTES_IN_MEMORY], vec![3], vec![4; MAX_BYTES_IN_MEMORY]];
        let extents = contents.each_ref().map(|bytes| spool.put(&bytes.len(), bytes).unwrap());
        assert!(spool.0.lock().unwrap().file.is_some());
        for (extent, bytes) in extents.into_iter().zip(contents) {
            assert!(spool.get(extent).unwrap() == (bytes.len(), bytes));
        }
    }
}
