//! Tables that are slow to build: built once, shared between jobs, and kept between runs.

mod file;
mod storage;

use std::any::Any;
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
pub(crate) use storage::Words;

use crate::base::error::{Error, error};
use crate::base::fork::{PerProcess, inherit, try_lock};
use crate::search::{Keeper, Limit, Meter, Progress, Task};

/// A server meets puzzles without end, and what it keeps for them must not crowd out its searches.
const MAX_LOADED: usize = 128;

type Slot = Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>;

/// Where a [`Solver`](crate::Solver) keeps its tables. Clones share what is loaded.
///
/// A damaged file is rebuilt, and a folder that cannot be written is no error. A process may fork while another
/// thread builds a table: the child keeps the tables that were finished, and reads or builds the others itself.
#[derive(Clone)]
pub struct Cache(Arc<Store>);

struct Store {
    folder: Option<PathBuf>,
    loaded: PerProcess<Mutex<FxHashMap<String, Slot>>>,
    /// The tables that were built but could not be saved. Any file of such a name is damaged.
    unsaved: PerProcess<Mutex<HashSet<String>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// A forked process keeps the finished values. One that was being made has nobody left to finish it.
    fn loaded(&self) -> MutexGuard<'_, FxHashMap<String, Slot>> {
        lock(self.loaded.get(|parent| {
            let mut slots = inherit(parent);
            slots.retain(|_, slot| try_lock(slot).is_some_and(|held| held.is_some()));
            Mutex::new(slots)
        }))
    }

    fn unsaved(&self) -> MutexGuard<'_, HashSet<String>> {
        lock(self.unsaved.get(|parent| Mutex::new(inherit(parent))))
    }
}

impl Keeper for Store {
    fn release_idle(&self) {
        let mut loaded = self.loaded();
        // Dropping one value can leave its parts unused.
        while loaded.extract_if(|_, slot| is_unused(slot)).count() > 0 {}
    }
}

/// A table's file, stored or still to be built.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableInfo {
    /// Its name, without the ending.
    pub name: String,
    /// Its size.
    pub bytes: u64,
}

/// Whether a slot holds a value that no job is using.
fn is_unused(slot: &Slot) -> bool {
    slot.try_lock().is_ok_and(|held| held.as_ref().is_some_and(|value| Arc::strong_count(value) == 1))
}

/// Whether a slot was left empty by a build that failed, and no job is waiting to try again.
fn is_abandoned(slot: &Slot) -> bool {
    Arc::strong_count(slot) == 1 && slot.try_lock().is_ok_and(|held| held.is_none())
}

/// Lets another job have the core for a moment, while that job builds what this one needs.
fn wait_a_moment(meter: &Meter) -> Result<(), Limit> {
    let _idle = meter.limits.cores.lend();
    std::thread::sleep(Duration::from_micros(500));
    meter.poll(Progress::open_ended(Task::Wait, 0))
}

impl Cache {
    fn new(folder: Option<PathBuf>) -> Self {
        Self(Arc::new(Store { folder, loaded: PerProcess::new(), unsaved: PerProcess::new() }))
    }

    /// The folder that `HUARONG_CACHE` names, or else the platform's cache folder.
    pub fn platform() -> Self {
        let named = std::env::var_os("HUARONG_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        #[cfg(not(target_family = "wasm"))]
        let named = named.or_else(|| Some(directories::BaseDirs::new()?.cache_dir().join("huarong")));
        Self::new(named)
    }

    /// This folder, which is made when first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::new(Some(folder.into()))
    }

    /// Memory alone: nothing is read or written.
    pub fn in_memory() -> Self {
        Self::new(None)
    }

    /// The folder, unless it is memory alone.
    pub fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// Whether a table has a file, whole or not.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.folder().is_some_and(|folder| file::TableFile::new(folder, name).exists())
    }

    /// The tables in the folder whose names begin with `prefix`. Other files there are not ours to list.
    pub(crate) fn stored(&self, prefix: &str) -> Vec<TableInfo> {
        let tables = self.folder().map(|folder| file::list(folder, prefix)).unwrap_or_default();
        tables.into_iter().map(|(name, bytes)| TableInfo { name, bytes }).collect()
    }

    /// Whether the table has a file in the folder. A damaged one is found out, and rebuilt, when it is used.
    pub fn holds(&self, table: &TableInfo) -> bool {
        self.has(&table.name) && !self.0.unsaved().contains(&table.name)
    }

    /// Deletes a table's file, if it has one. A copy in memory goes on serving.
    ///
    /// # Errors
    /// `io` if the file cannot be deleted.
    pub fn remove(&self, table: &TableInfo) -> Result<(), Error> {
        let Some(folder) = self.folder() else { return Ok(()) };
        let removed = file::TableFile::new(folder, &table.name).remove();
        removed.map_err(|cause| error!(Io, "io.write", path = table.name, cause = cause))
    }

    fn loaded(&self) -> MutexGuard<'_, FxHashMap<String, Slot>> {
        self.0.loaded()
    }

    /// The value of this name, if it is in memory.
    pub(crate) fn peek<T: Any + Send + Sync>(&self, name: &str) -> Option<Arc<T>> {
        self.loaded().get(name)?.try_lock().ok()?.clone()?.downcast().ok()
    }

    /// The value of this name, made by the first job that asks while the others wait.
    pub(crate) fn share<T: Any + Send + Sync>(
        &self,
        name: &str,
        meter: &Meter,
        make: impl Fn() -> Result<T, Limit>,
    ) -> Result<Arc<T>, Limit> {
        if let Some(value) = self.peek(name) {
            return Ok(value);
        }
        meter.untimed(|| {
            if self.loaded().len() >= MAX_LOADED {
                self.0.release_idle();
            }
            meter.limits.memory.add_keeper(Arc::<Store>::downgrade(&self.0));
            let slot = Arc::clone(self.loaded().entry(name.to_owned()).or_default());
            let filled = self.fill(&slot, meter, make);
            drop(slot);
            if filled.is_err() {
                self.loaded().retain(|_, slot| !is_abandoned(slot));
            }
            filled
        })
    }

    fn fill<T: Any + Send + Sync>(
        &self,
        slot: &Slot,
        meter: &Meter,
        make: impl Fn() -> Result<T, Limit>,
    ) -> Result<Arc<T>, Limit> {
        let mut held = loop {
            match try_lock(slot) {
                Some(held) => break held,
                None => wait_a_moment(meter)?,
            }
        };
        if let Some(value) = held.clone().and_then(|value| value.downcast().ok()) {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        *held = Some(value.clone());
        Ok(value)
    }

    /// A table of `length` words: from its file if that is whole, or else built and then saved.
    pub(crate) fn load_or_build(
        &self,
        name: &str,
        length: usize,
        meter: &Meter,
        build: impl FnOnce(&mut [u64]) -> Result<(), Limit>,
    ) -> Result<Words, Limit> {
        let mut words = Words::zeroed(length, meter)?;
        let Some(folder) = &self.0.folder else {
            build(&mut words)?;
            return Ok(words);
        };
        let file = file::TableFile::new(folder, name);
        if file.read(&mut words).is_ok() {
            return Ok(words);
        }
        let _lock = file.lock(|| wait_a_moment(meter))?;
        if file.read(&mut words).is_err() {
            words.fill(0);
            build(&mut words)?;
            // With nowhere to save it, the table still serves from memory.
            if file.write(&words).is_err() {
                self.0.unsaved().insert(name.to_owned());
                return Ok(words);
            }
            self.0.unsaved().remove(name);
        }
        Ok(words)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Cache").field(&self.0.folder).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    #[test]
    fn a_search_that_needs_memory_gets_that_of_idle_tables_alone() {
        let cache = Cache::in_memory();
        let meter = Meter::start(&Limits::new().max_memory_mb(3));
        let table = |name| {
            let mut memory = meter.reservation();
            memory.grow(1 << 20).unwrap();
            let memory = Mutex::new(Some(memory));
            cache.share(name, &meter, || Ok(lock(&memory).take())).unwrap()
        };
        let _in_use = table("in use");
        table("idle");
        assert_eq!(meter.reservation().grow(2 << 20), Ok(()));
        assert_eq!(meter.reservation().grow(3 << 20), Err(Limit::Memory));
        assert_eq!(cache.loaded().keys().collect::<Vec<_>>(), ["in use"]);
    }

    #[test]
    fn a_failed_build_leaves_no_slot() {
        let cache = Cache::in_memory();
        let meter = Meter::start(&Limits::new());
        cache.share("kept", &meter, || Ok(7)).unwrap();
        for number in 0..10 {
            assert_eq!(cache.share::<u8>(&number.to_string(), &meter, || Err(Limit::Time)), Err(Limit::Time));
        }
        assert_eq!(cache.loaded().keys().collect::<Vec<_>>(), ["kept"]);
    }
}
