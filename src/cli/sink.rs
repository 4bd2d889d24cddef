//! Files that the user asks to have written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::console::Console;
use crate::base::error::{Error, error};
use crate::base::text::listing;
use crate::search::{JobError, Limit, Limits, Meter, Progress, Task};

/// The limits are looked at each time that this much is written.
const BUFFER_BYTES: usize = 1 << 16;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Which of `endings` the path has, since that chooses the format.
pub(super) fn ending(path: &Path, endings: &[&'static str]) -> Result<&'static str, Error> {
    let found =
        endings.iter().find(|ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
    found
        .copied()
        .ok_or_else(|| error!(BadOption, "io.ending", path = path.display(), endings = listing(endings)))
}

/// A file whose writes fail once a limit is reached.
pub(super) struct Metered<'a> {
    file: &'a File,
    meter: &'a Meter,
}

fn poll(meter: &Meter) -> Result<(), Limit> {
    meter.poll(Progress::open_ended(Task::Positions, 0))
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        poll(self.meter).map_err(|_| io::ErrorKind::TimedOut)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The file that a symbolic link leads to, which need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

/// Fills a new file beside `path` and renames it, so that a failure leaves what was there.
fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return fill(&File::create(path)?);
    }
    let target = follow_links(path);
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made as any file is, and so with the usual permissions rather than a temporary file's.
    let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    new.persist(target)?;
    Ok(())
}

/// Writes a file whole, or not at all.
pub(super) fn write_file(
    path: &Path,
    meter: &Meter,
    write: impl FnOnce(&mut BufWriter<Metered>) -> io::Result<()>,
) -> Result<(), JobError> {
    if super::source::was_read(path) {
        return Err(error!(BadOption, "io.would-replace-input", path = path.display()).into());
    }
    let quiet = &Meter::start(&Limits { listener: None, ..meter.remaining() });
    let written = replace(path, |file| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Metered { file, meter: quiet });
        write(&mut out)?;
        out.flush()
    });
    written.map_err(|cause| match poll(quiet) {
        Err(limit) => limit.into(),
        Ok(()) => error!(Io, "io.write", path = path.display(), cause = cause).into(),
    })
}

/// Writes a report, unless Ctrl-C has cut short the work that it tells of.
pub(super) fn write_report(
    path: &Path,
    content: impl AsRef<[u8]>,
    console: &Console,
) -> Result<(), JobError> {
    let meter = Meter::start(&Limits::new().cancel_with(&console.cancel));
    write_file(path, &meter, |file| file.write_all(content.as_ref()))
}
