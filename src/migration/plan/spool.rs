//! Keeps the contents of a plan, which for a large project don't fit into memory.

use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;

use crate::base::diagnostic::Diagnostic;

/// Past this, all goes to a temporary file that has no name, so not even a kill leaves it behind.
const MAX_BYTES_IN_MEMORY: usize = 8 << 20;

pub struct Spool(Mutex<SpooledTempFile>);

/// Where a record lies in the spool.
#[derive(Clone, Copy)]
pub struct Extent {
    start: u64,
    length: usize,
}

impl Default for Spool {
    fn default() -> Spool {
        Spool(Mutex::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY)))
    }
}

impl Spool {
    /// Stores a value, and some bytes after it.
    pub fn put<T: Serialize + ?Sized>(&self, value: &T, bytes: &[u8]) -> Result<Extent, Diagnostic> {
        let mut record = postcard::to_stdvec(value).map_err(Diagnostic::no_scratch_space)?;
        record.extend_from_slice(bytes);
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).map_err(Diagnostic::no_scratch_space)?;
        file.write_all(&record).map_err(Diagnostic::no_scratch_space)?;
        Ok(Extent { start, length: record.len() })
    }

    pub fn get<T: DeserializeOwned>(&self, extent: Extent) -> Result<(T, Vec<u8>), Diagnostic> {
        let mut record = vec![0; extent.length];
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(extent.start)).and_then(|_| file.read_exact(&mut record));
        drop(file);
        read.map_err(Diagnostic::no_scratch_space)?;
        let (value, bytes) = postcard::take_from_bytes(&record).map_err(Diagnostic::no_scratch_space)?;
        Ok((value, bytes.to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_from_memory_and_from_the_file() {
        let spool = Spool::default();
        let small = spool.put("first", b"1").unwrap();
        assert_eq!(spool.get(small).unwrap(), ("first".to_owned(), b"1".to_vec()));
        let large = spool.put("second", &vec![2; MAX_BYTES_IN_MEMORY]).unwrap();
        assert!(spool.0.lock().unwrap().is_rolled());
        assert_eq!(spool.get(small).unwrap(), ("first".to_owned(), b"1".to_vec()));
        assert!(spool.get(large).unwrap() == ("second".to_owned(), vec![2; MAX_BYTES_IN_MEMORY]));
    }
}
