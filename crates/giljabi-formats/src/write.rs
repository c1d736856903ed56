//! Writing a file whole or not at all: the bytes go to a temporary file, which then takes the file's name.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Linux gives up on a chain of symbolic links at the same length.
const MAX_LINKS: usize = 40;

/// Writes any bytes, such as a picture, to a file. If the write fails, an older file stays as it was.
///
/// The bytes go to a temporary file in the same folder, and that file then replaces the old one. The new file has
/// the old one's permissions. On Unix it also has the same owner and group, if the system allows that. If `path` is
/// a symbolic link, the link stays and its target is written. Other hard links to the old file keep the old contents.
///
/// This function does not handle signals. If the process is killed during the call, the temporary file may remain.
///
/// # Errors
/// Fails for the same reasons as [`check_save_path`], or if the bytes cannot be written, for example to a full disk.
pub fn save_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    let write = || {
        let (mut temporary, target) = temporary_for(path.as_ref())?;
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(target)?;
        Ok(())
    };
    write().map_err(|cause| cannot_write(path.as_ref(), cause))
}

/// Checks that [`save_map`](crate::save_map) or [`save_file`] could write to `path`. Call it before long work, so
/// that the user learns of a bad path at once. It changes no file and leaves no new file.
///
/// # Errors
/// Fails if the folder is missing or does not allow a new file, or if `path` is read-only or is not a plain file.
pub fn check_save_path(path: impl AsRef<Path>) -> Result<()> {
    temporary_for(path.as_ref()).map(drop).map_err(|cause| cannot_write(path.as_ref(), cause))
}

/// Returns the absolute path of the file that [`save_file`] would write, after following all symbolic links. The
/// file need not exist yet. Use it to find out whether two paths would be saved to the same place.
///
/// # Errors
/// Fails if the folder is missing, if `path` is written as a folder, or if the links form a loop.
pub fn resolve_save_path(path: impl AsRef<Path>) -> Result<PathBuf> {
    resolve(path.as_ref()).map_err(|cause| cannot_write(path.as_ref(), cause))
}

pub(crate) fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::access(&path.to_string_lossy(), format!("cannot write the file: {cause}"))
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = Path::new(".").join(path);
    for _ in 0..=MAX_LINKS {
        // `file_name` ignores a final `/` or `/.`, so compare it with the text.
        let text = path.as_os_str().as_encoded_bytes();
        let name = path.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()));
        let (Some(folder), Some(name)) = (path.parent(), name) else {
            return Err(io::Error::other("it names a folder"));
        };
        let folder = folder.canonicalize()?;
        if !path.is_symlink() {
            return Ok(folder.join(name));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("it leads through too many symbolic links"))
}

/// An empty file, and the path in the same folder that it is to be renamed to.
fn temporary_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let (target, old) = match path.metadata() {
        // A rename would put a plain file in place of a device or a pipe.
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => (path.canonicalize()?, Some(old)),
        Err(error) if error.kind() == ErrorKind::NotFound => (resolve(path)?, None),
        Err(error) => return Err(error),
    };
    // Opened as any new file is, because by default only its owner could read a temporary file.
    let temporary = tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(old) = old {
        copy_access(&old, temporary.as_file())?;
    }
    Ok((temporary, target))
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it to a group. Others still get their file.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
