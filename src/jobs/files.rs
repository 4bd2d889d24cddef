//! Writing the files that a user asks for: whole or not at all, and never over an input.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use crate::base::error::{Error, error};
use crate::base::text::listing;
use crate::report::{Format, Report};
use crate::search::{JobError, Limit, Limits, Meter, Progress, Task};

/// The endings of the files that [`Files::save_report`] writes.
pub const REPORT_ENDINGS: &[&str] = &["html", "docx", "md", "csv"];

/// The limits are looked at each time that this much is written.
const BUFFER_BYTES: usize = 1 << 16;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Which of `endings` the path has, since that chooses a file's format.
///
/// # Errors
/// `bad-option` if it has none of them.
pub fn file_ending(path: &Path, endings: &[&'static str]) -> Result<&'static str, Error> {
    let has_ending = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let found = endings.iter().copied().find(has_ending);
    found.ok_or_else(|| error!(BadOption, "io.ending", path = path.display(), endings = listing(endings)))
}

/// Writes a program's files, and remembers its inputs so that none of those is replaced.
#[derive(Debug, Default)]
pub struct Files {
    /// Paths and not open files, of which a process may have only so many.
    inputs: Mutex<BTreeSet<PathBuf>>,
    has_read_stdin: AtomicBool,
}

impl Files {
    /// No file is protected yet.
    pub const fn new() -> Self {
        Self { inputs: Mutex::new(BTreeSet::new()), has_read_stdin: AtomicBool::new(false) }
    }

    fn inputs(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Refuses from now on to write this file, under any of its names. It need not exist yet.
    pub fn protect(&self, path: &Path) {
        if !is_special(path) {
            self.inputs().insert(resolve(path));
        }
    }

    /// The same for the file that standard input comes from, if it is one.
    pub fn protect_stdin(&self) {
        self.has_read_stdin.store(true, Relaxed);
    }

    /// Refuses, before any work, a file that is protected.
    ///
    /// # Errors
    /// `bad-option`.
    pub fn check_output(&self, path: &Path) -> Result<(), Error> {
        if self.is_protected(path) {
            return Err(error!(BadOption, "io.would-replace-input", path = path.display()));
        }
        Ok(())
    }

    fn is_protected(&self, path: &Path) -> bool {
        let inputs = self.inputs().clone();
        if inputs.contains(&resolve(path)) {
            return true;
        }
        // Opening a pipe to see which file it is would wait for its other end.
        let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
        let Some(output) = open(path) else { return false };
        let stdin = if self.has_read_stdin.load(Relaxed) { Handle::stdin().ok() } else { None };
        inputs.iter().filter_map(|input| open(input)).chain(stdin).any(|input| input == output)
    }

    /// Writes a file through `fill`. If that fails or a limit is reached, what was there before is left.
    ///
    /// # Errors
    /// `bad-option` if the file is protected, `io` if it cannot be written, or the limit that was reached.
    pub fn write(
        &self,
        path: &Path,
        limits: &Limits,
        fill: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Result<(), JobError> {
        self.check_output(path)?;
        let meter = &Meter::start(&Limits { listener: None, ..limits.clone() });
        let written = replace(path, |file| {
            let mut metered = Metered { file, meter };
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, &mut metered as &mut dyn Write);
            fill(&mut out)?;
            out.flush()
        });
        written.map_err(|cause| match poll(meter) {
            Err(limit) => limit.into(),
            Ok(()) => write_error(path, &cause).into(),
        })
    }

    /// Writes what finished work has given. Of the limits only a cancellation counts, since a report may rightly
    /// tell of a search that ran out of time.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn save(&self, path: &Path, content: &[u8], limits: &Limits) -> Result<(), JobError> {
        self.write(path, &Limits { time: None, ..limits.clone() }, |file| file.write_all(content))
    }

    /// Saves a report in the format that the path's ending names.
    ///
    /// # Errors
    /// As for [`write`](Self::write), and `bad-option` for an ending that is not among [`REPORT_ENDINGS`].
    pub fn save_report(&self, path: &Path, report: &Report, limits: &Limits) -> Result<(), JobError> {
        let content = match file_ending(path, REPORT_ENDINGS)? {
            "docx" => report.to_docx(),
            "html" => report.render(Format::Html).into_bytes(),
            "csv" => report.render(Format::Csv).into_bytes(),
            _ => report.render(Format::Markdown).into_bytes(),
        };
        self.save(path, &content, limits)
    }
}

pub(super) fn write_error(path: &Path, cause: &io::Error) -> Error {
    error!(Io, "io.write", path = path.display(), cause = cause)
}

/// A file whose writes fail once a limit is reached.
struct Metered<'a> {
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

/// Whether it is a pipe, a device or a folder.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// The absolute path of the file that a path leads to through any symbolic links. The file need not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let target = std::iter::successors(Some(absolute), follow).take(MAX_LINKS).last().unwrap_or_default();
    let folder = target.parent().and_then(|folder| folder.canonicalize().ok());
    match (folder, target.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => target,
    }
}

/// Fills a new file beside `path` and renames it, so that a failure leaves what was there.
pub(super) fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    if is_special(path) {
        // A pipe or a device is written to, never replaced.
        return fill(&File::create(path)?);
    }
    let target = resolve(path);
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made as any file is, and so with the usual permissions rather than a temporary file's.
    let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    new.persist(target)?;
    Ok(())
}
