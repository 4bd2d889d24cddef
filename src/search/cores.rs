//! The seam for threads. A job starts on its caller's thread and adds one whenever a core is spare, so a
//! batch and the searches inside it share the cores without a scheduler. WebAssembly has none to spare.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope};

use crate::base::fork::{Lazy, PerProcess};

/// More than any machine has cores for, so that a mistyped count cannot exhaust the system's threads.
const MAX_THREADS: usize = 1024;

pub(crate) struct Cores {
    pub total: usize,
    /// The cores that no thread is using. It is negative while a lender has taken back a core that is
    /// still claimed. A forked process has none of its parent's threads, and so counts afresh.
    spare: PerProcess<AtomicIsize>,
}

/// A core that was claimed or lent. It goes back when this is dropped.
pub(crate) struct Loan<'a> {
    spare: &'a AtomicIsize,
    /// What its return adds to the number of spare cores.
    repayment: isize,
}

/// Items that several threads take from, until they run out or the work on one fails.
struct Queue<I, E> {
    items: I,
    result: Result<(), E>,
}

impl<I: Iterator, E> Queue<I, E> {
    fn take(&mut self) -> Option<I::Item> {
        if self.result.is_ok() { self.items.next() } else { None }
    }
}

impl Cores {
    pub fn all() -> Arc<Self> {
        static COUNT: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, usize::from));
        Self::new(*COUNT)
    }

    pub fn new(threads: usize) -> Arc<Self> {
        let total = if cfg!(target_family = "wasm") { 1 } else { threads.clamp(1, MAX_THREADS) };
        Arc::new(Self { total, spare: PerProcess::new() })
    }

    fn spare(&self) -> &AtomicIsize {
        // The caller's own thread is on one of them.
        self.spare.get(|_| AtomicIsize::new(self.total as isize - 1))
    }

    pub fn has_spare(&self) -> bool {
        self.spare().load(Relaxed) > 0
    }

    /// Claims a spare core.
    pub fn claim(&self) -> Option<Loan<'_>> {
        let take_one = |spare: isize| (spare > 0).then(|| spare - 1);
        let spare = self.spare();
        spare.fetch_update(Relaxed, Relaxed, take_one).ok()?;
        Some(Loan { spare, repayment: 1 })
    }

    /// Offers this thread's core to others while it waits.
    pub fn lend(&self) -> Loan<'_> {
        let spare = self.spare();
        spare.fetch_add(1, Relaxed);
        Loan { spare, repayment: -1 }
    }

    /// Runs `work` on a new thread with the claimed core. False if the system has no thread to give.
    pub fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        core: Loan<'scope>,
        work: impl FnOnce() + Send + 'scope,
    ) -> bool {
        let holding_core = move || {
            work();
            drop(core);
        };
        thread::Builder::new().spawn_scoped(scope, holding_core).is_ok()
    }

    /// Runs `work` on every item, on as many cores as are spare, until one fails.
    pub fn try_for_each<T, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let queue = Mutex::new(Queue { items, result: Ok(()) });
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        // In a closure of its own, so that the lock is released before the work begins.
        let take = || lock().take();
        let drain = || {
            while let Some(item) = take() {
                if let Err(error) = work(item) {
                    lock().result = Err(error);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.total {
                let Some(core) = self.claim() else { break };
                Self::spawn(scope, core, drain);
            }
            drain();
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).result
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.spare.fetch_add(self.repayment, Relaxed);
    }
}
