//! The seam for threads. A job starts on its caller's thread and adds one whenever a core is spare, so a
//! batch and the searches inside it share the cores without a scheduler. WebAssembly has none to spare.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope};

const MOST_THREADS: usize = 1024;

pub(crate) struct Cores {
    pub total: usize,
    spare: AtomicIsize,
}

/// Undoes a change to the number of spare cores when dropped.
pub(crate) struct Loan<'a>(&'a Cores, isize);

impl Cores {
    pub fn all() -> Arc<Self> {
        static COUNT: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        Self::new(*COUNT)
    }

    pub fn new(threads: usize) -> Arc<Self> {
        let total = if cfg!(target_family = "wasm") { 1 } else { threads.clamp(1, MOST_THREADS) };
        Arc::new(Self { total, spare: AtomicIsize::new(total as isize - 1) })
    }

    /// Claims a spare core.
    pub fn claim(&self) -> Option<Loan<'_>> {
        let claimed = self.spare.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1));
        claimed.ok().map(|_| Loan(self, 1))
    }

    /// Offers this thread's core to others while it waits.
    pub fn lend(&self) -> Loan<'_> {
        self.spare.fetch_add(1, Relaxed);
        Loan(self, -1)
    }

    /// Runs `work` on a new thread with the claimed core. False if the system has no thread to give.
    pub fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        core: Loan<'scope>,
        work: impl FnOnce() + Send + 'scope,
    ) -> bool {
        let holding_core = move || {
            let _core = core;
            work();
        };
        thread::Builder::new().spawn_scoped(scope, holding_core).is_ok()
    }

    /// Runs `work` on every item, on as many cores as are spare, until one fails.
    pub fn try_for_each<T, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let shared = Mutex::new((items, Ok(())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || Some(lock()).filter(|shared| shared.1.is_ok())?.0.next();
        let drain = || {
            while let Some(item) = next() {
                if let Err(failure) = work(item) {
                    lock().1 = Err(failure);
                }
            }
        };
        thread::scope(|scope| {
            for core in (1..self.total).map_while(|_| self.claim()) {
                Self::spawn(scope, core, drain);
            }
            drain();
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.spare.fetch_add(self.1, Relaxed);
    }
}
