//! Reading and writing whole files, with errors that name them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::text::{MAX_FILE_BYTES, printable};

/// A sentence that names a file and what went wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FileError(String);

impl FileError {
    /// `action` is a verb, as in "cannot read PATH: CAUSE".
    pub fn new(action: &str, path: &Path, cause: impl Display) -> Self {
        Self(printable(&format!("cannot {action} {}: {cause}", path.display())))
    }
}

/// Reads one byte past the size limit at most, so an endless stream ends and is then refused as too large.
pub(crate) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    // Room for a usual file, which then takes a single read.
    let mut bytes = Vec::with_capacity(16 << 10);
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    File::open(path).and_then(read_limited).map_err(|cause| FileError::new("read", path, cause))
}

/// Replaces the file at `path` all at once, or leaves it as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|cause| FileError::new("write", path, cause))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe takes the bytes; renaming over it would remove it.
        return std::fs::write(path, bytes);
    }
    // Saving through a link changes the file that it points to.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new()
        .prefix(".repop-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        write(&path, b"a longer first text").unwrap();
        write(&path, b"second").unwrap();
        assert_eq!(read(&path).unwrap(), b"second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let error = write(&folder.path().join("missing/a.json"), b"").unwrap_err().to_string();
        assert!(
            error.starts_with("cannot write")
                && error.contains("a.json")
                && !error.contains(".repop-"),
            "{error}"
        );
    }

    #[test]
    fn an_endless_stream_ends() {
        assert_eq!(read_limited(io::repeat(b' ')).unwrap().len(), MAX_FILE_BYTES + 1);
    }
}
