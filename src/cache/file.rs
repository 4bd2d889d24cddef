//! A table on disk: `huarong` and a version byte, a checksum, then the words in the machine's byte order.
//!
//! The checksum is seeded with the version and the table's name, so a file that is damaged, renamed, or from
//! another version or byte order fails it. Tables are copied into memory and never mapped, so
//! nothing that happens to a file after the check can change an answer.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::base::fork::{PerProcess, inherit};

const VERSION: u8 = 1;
const MAGIC: [u8; 8] = [b'h', b'u', b'a', b'r', b'o', b'n', b'g', VERSION];
/// Small enough to be summed while it is still in the processor's cache.
const CHUNK_BYTES: usize = 1 << 18;

/// The size of each table in a folder whose name begins with `prefix`, unfinished ones included.
pub(super) fn list(folder: &Path, prefix: &str) -> BTreeMap<String, u64> {
    let mut tables = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let file_name = entry.file_name().to_string_lossy().into_owned();
        if let Some((name, "table" | "partial")) = file_name.split_once(&format!(".v{VERSION}."))
            && name.starts_with(prefix)
        {
            let bytes = entry.metadata().map_or(0, |metadata| metadata.len());
            *tables.entry(name.to_owned()).or_default() += bytes;
        }
    }
    tables
}

/// The files that this process has locked.
///
/// A fork copies their handles, and a lock lasts as long as any copy. So a child closes its copies, lest it wait for
/// itself once the parent has died.
fn locked_files() -> MutexGuard<'static, BTreeMap<PathBuf, File>> {
    static FILES: PerProcess<Mutex<BTreeMap<PathBuf, File>>> = PerProcess::new();
    let files = FILES.get(|parent| {
        drop(inherit(parent));
        Mutex::default()
    });
    files.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The right to build a table, until this is dropped.
pub(super) struct BuildLock(PathBuf);

impl Drop for BuildLock {
    fn drop(&mut self) {
        // Closing the file is not enough, since a forked child may have it open too.
        if let Some(file) = locked_files().remove(&self.0) {
            let _ = file.unlock();
        }
    }
}

pub(super) struct TableFile<'a> {
    folder: &'a Path,
    name: &'a str,
}

impl<'a> TableFile<'a> {
    pub fn new(folder: &'a Path, name: &'a str) -> Self {
        Self { folder, name }
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.v{VERSION}.{ending}", self.name))
    }

    pub fn exists(&self) -> bool {
        self.path("table").is_file()
    }

    pub fn remove(&self) -> io::Result<()> {
        let paths = ["table", "partial", "lock"].map(|ending| self.path(ending));
        paths.iter().filter(|path| path.exists()).try_for_each(fs::remove_file)
    }

    fn checksum(&self) -> Xxh3 {
        Xxh3::with_seed(xxh3_64_with_seed(self.name.as_bytes(), u64::from_ne_bytes(MAGIC)))
    }

    /// Fills `words` from the file. After an error they hold anything.
    pub fn read(&self, words: &mut [u64]) -> io::Result<()> {
        let path = self.path("table");
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        let mut header = [0; 16];
        // This also keeps us from opening a pipe, which would block.
        if fs::metadata(&path)?.len() != (header.len() + bytes.len()) as u64 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut file = File::open(path)?;
        let mut checksum = self.checksum();
        file.read_exact(&mut header)?;
        for chunk in bytes.chunks_mut(CHUNK_BYTES) {
            file.read_exact(chunk)?;
            checksum.update(chunk);
        }
        let is_whole = header[..8] == MAGIC && header[8..] == checksum.digest().to_le_bytes();
        if is_whole { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    /// Writes beside the file and renames. The name is fixed, so a killed writer leaves one stray file at most.
    pub fn write(&self, words: &[u64]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(words);
        let mut checksum = self.checksum();
        checksum.update(bytes);
        let partial = self.path("partial");
        let write = || {
            let mut file = File::create(&partial)?;
            file.write_all(&MAGIC)?;
            file.write_all(&checksum.digest().to_le_bytes())?;
            file.write_all(bytes)
        };
        let written = write().and_then(|()| fs::rename(&partial, self.path("table")));
        if written.is_err() {
            let _ = fs::remove_file(partial);
        }
        written
    }

    /// Takes the right to build, calling `wait` while another process has it. Where the folder cannot hold a
    /// lock, each process builds its own.
    pub fn lock<E>(&self, wait: impl Fn() -> Result<(), E>) -> Result<Option<BuildLock>, E> {
        if fs::create_dir_all(self.folder).is_err() {
            return Ok(None);
        }
        let path = self.path("lock");
        loop {
            let mut locked = locked_files();
            // It is opened for each try, so that a fork during the wait copies no handle that is not listed.
            let Ok(file) = File::options().create(true).write(true).truncate(false).open(&path) else {
                return Ok(None);
            };
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                locked.insert(path.clone(), file);
                return Ok(Some(BuildLock(path)));
            }
            drop((file, locked));
            wait()?;
        }
    }
}
