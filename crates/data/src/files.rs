//! Reading and writing whole files, with errors that name them.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use repop_core::ReadError;
use repop_core::text::{MAX_FILE_BYTES, TextError, printable};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// What went wrong with a file. Its text is "cannot VERB PATH: CAUSE".
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", printable(&format!("cannot {} {}: {}", .verb, .path.display(), .cause)))]
pub struct FileError {
    pub(crate) verb: &'static str,
    pub(crate) path: PathBuf,
    pub(crate) cause: Cause,
}

/// Why a file could not be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Cause {
    /// The operating system refused.
    #[error(transparent)]
    System(Arc<io::Error>),
    /// The operating system refused, and the store will try again.
    #[error("{0}. Repop keeps trying")]
    Delayed(Arc<io::Error>),
    /// The file's content is at fault.
    #[error(transparent)]
    Content(#[from] ReadError),
    /// The file is intact, but this release does not understand it.
    #[error("it needs a newer Repop, and was left as it is ({0})")]
    Newer(ReadError),
    /// The file is damaged, and was moved to this path.
    #[error("{0}. It was set aside as {1}")]
    SetAside(ReadError, PathBuf),
    /// Another window holds the file's lock.
    #[error("it is open in another window")]
    InUse,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::System(error.into())
    }
}

impl From<TextError> for Cause {
    fn from(error: TextError) -> Self {
        Self::Content(error.into())
    }
}

impl FileError {
    /// `verb` is what could not be done, such as "read".
    pub fn new(verb: &'static str, path: &Path, cause: impl Into<Cause>) -> Self {
        Self { verb, path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn is_missing(&self) -> bool {
        matches!(&self.cause, Cause::System(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

/// Reads one byte past the size limit at most, so an endless stream ends and is then refused as too large.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    // Room for a usual file, which then takes a single read.
    let mut bytes = Vec::with_capacity(16 << 10);
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    File::open(path).and_then(read_limited).map_err(|cause| FileError::new("read", path, cause))
}

/// `document`, if it is small enough to be read again. Oversized JSON is first made compact.
pub fn within_limit(document: String) -> Result<String, TextError> {
    let fits = |text: &String| text.len() <= MAX_FILE_BYTES;
    if fits(&document) {
        return Ok(document);
    }
    let compact = document.parse().map(|json: serde_json::Value| json.to_string());
    compact.ok().filter(fits).ok_or(TextError::TooLarge)
}

/// Replaces the file at `path` all at once, or leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|cause| FileError::new("write", path, cause))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    let is_file = old.as_ref().is_none_or(|old| old.is_file());
    let Some(path) = link_target(path)?.filter(|_| is_file) else {
        // A device, a pipe or an open stream takes the bytes; renaming over it would remove it.
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut draft = tempfile::Builder::new()
        .prefix(".repop-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    // Unlike `persist`, this works on Windows while another program has the old file open.
    std::fs::rename(draft.into_temp_path(), path)
}

/// Where `path` leads, whether or not a file is there yet. `None` for a stream that a process has
/// open, such as `/dev/stdout`.
fn link_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path);
        // Windows has no such streams, and cannot name a folder on a RAM drive in this way.
        let folder = if cfg!(unix) { folder.canonicalize()? } else { folder.to_owned() };
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        write(&path, b"a longer first text").unwrap();
        let _reader = File::open(&path).unwrap();
        write(&path, b"second").unwrap();
        assert_eq!(read(&path).unwrap(), b"second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let error = write(&folder.path().join("missing/a.json"), b"").unwrap_err().to_string();
        assert!(error.starts_with("cannot write") && error.contains("a.json"), "{error}");
        assert!(!error.contains(".repop-"), "{error}");
    }

    #[test]
    fn an_endless_stream_ends() {
        assert_eq!(read_limited(io::repeat(b' ')).unwrap().len(), MAX_FILE_BYTES + 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_if_it_dangles() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, ring] = ["link", "target", "ring"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        std::os::unix::fs::symlink("ring", &ring).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(read(&target).unwrap(), b"new");
        assert!(write(&ring, b"").is_err() && link.is_symlink() && ring.is_symlink());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_open_stream_keeps_what_it_holds() {
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"a\n").unwrap();
        let stream = format!("/dev/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&log));
        write(Path::new(&stream), b"b\n").unwrap();
        assert_eq!(read(log.path()).unwrap(), b"a\nb\n");
    }

    #[test]
    fn a_document_gives_up_its_layout_to_stay_readable() {
        let filler = " ".repeat(MAX_FILE_BYTES);
        assert_eq!(within_limit("[1,  2]".to_owned()).unwrap(), "[1,  2]");
        assert_eq!(within_limit(format!("[1,{filler}2]")).unwrap(), "[1,2]");
        assert_eq!(within_limit(format!("\"{filler}\"")), Err(TextError::TooLarge));
    }
}
