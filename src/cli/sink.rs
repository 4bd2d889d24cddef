//! Files that the user asks to have written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::base::error::{Error, refuse};
use crate::base::text::listing;

/// Which of `endings` the path has, since that chooses the format.
pub(super) fn ending(path: &Path, endings: &[&'static str]) -> Result<&'static str, Error> {
    let found =
        endings.iter().find(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
    found
        .copied()
        .ok_or_else(|| refuse!(BadOption, "io.ending", path = path.display(), endings = listing(endings)))
}

/// Writes beside `path` and renames, so that a failure leaves what was there.
pub(super) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    if super::source::was_read(path) {
        return Err(refuse!(BadOption, "io.would-replace-input", path = path.display()));
    }
    let partial = path.with_extension(format!("{}.partial", std::process::id()));
    let written = File::create(&partial).map(BufWriter::new).and_then(|mut file| {
        write(&mut file)?;
        file.flush()
    });
    written.and_then(|()| fs::rename(&partial, path)).map_err(|cause| {
        let _ = fs::remove_file(&partial);
        refuse!(Io, "io.write", path = path.display(), cause = cause)
    })
}

pub(super) fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    write_file(path, |file| file.write_all(text.as_bytes()))
}
