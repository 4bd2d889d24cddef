//! Shared state that survives a fork, such as Python's `multiprocessing` makes.
//!
//! A forked child has only the thread that forked. A lock that another thread held then is never released, so nothing
//! that outlives a job may be waited for under a plain lock. Values are made before a `OnceLock` is taken, which leaves
//! it held only for the instant of one store.

use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};

/// As `OnceLock::get_or_init`, but a thread that finds no value makes one itself, and does not wait for another's.
#[inline]
pub(crate) fn get_or_make<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}

/// As `LazyLock`, by [`get_or_make`].
pub(crate) struct Lazy<T> {
    cell: OnceLock<T>,
    make: fn() -> T,
}

impl<T> Lazy<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self { cell: OnceLock::new(), make }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        get_or_make(&self.cell, self.make)
    }
}

/// The lock, unless a thread holds it.
pub(crate) fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

/// What a mutex held in the parent process. It is lost if a thread was using it at the fork.
pub(crate) fn inherit<T: Default>(parent: Option<&Mutex<T>>) -> T {
    parent.and_then(try_lock).map(|mut held| std::mem::take(&mut *held)).unwrap_or_default()
}

/// The system is asked only after a fork, since asking for every puzzle slows a batch of small ones by a tenth.
#[cfg(unix)]
fn process_id() -> u32 {
    thread_local! {
        static KNOWN: std::cell::RefCell<(forkguard::Guard, u32)> = (forkguard::new(), std::process::id()).into();
    }
    KNOWN.with_borrow_mut(|(guard, id)| {
        if guard.detected_fork() {
            *id = std::process::id();
        }
        *id
    })
}

/// Only Unix forks.
#[cfg(not(unix))]
fn process_id() -> u32 {
    0
}

/// A value that each process makes anew. It is a list with an entry for each ancestor that used it.
pub(crate) struct PerProcess<T>(OnceLock<Box<Entry<T>>>);

struct Entry<T> {
    process: u32,
    value: T,
    next: PerProcess<T>,
}

impl<T> PerProcess<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// This process's value. `make` is given the parent's, if there is one.
    pub fn get(&self, make: impl FnOnce(Option<&T>) -> T) -> &T {
        let process = process_id();
        let last = std::iter::successors(self.0.get(), |entry| entry.next.0.get()).last();
        if let Some(own) = last.filter(|entry| entry.process == process) {
            return &own.value;
        }
        let entry =
            || Box::new(Entry { process, value: make(last.map(|last| &last.value)), next: Self::new() });
        &get_or_make(&last.map_or(self, |last| &last.next).0, entry).value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a child finds it after a fork.
    fn from_parent<T>(value: T) -> PerProcess<T> {
        let entry = Entry { process: process_id() + 1, value, next: PerProcess::new() };
        PerProcess(OnceLock::from(Box::new(entry)))
    }

    #[test]
    fn a_child_inherits_once() {
        let shared = from_parent(Mutex::new(7));
        let own = || shared.get(|parent| Mutex::new(inherit(parent))).lock().unwrap();
        *own() += 1;
        assert_eq!(*own(), 8);
    }

    #[test]
    fn a_child_does_not_wait_for_a_lock_that_was_held() {
        let shared = from_parent(Mutex::new(7));
        let _held = shared.0.get().unwrap().value.lock().unwrap();
        assert_eq!(*shared.get(|parent| Mutex::new(inherit(parent))).lock().unwrap(), 0);
    }

    #[test]
    fn a_value_that_is_being_made_is_not_waited_for() {
        let cell = OnceLock::new();
        assert_eq!(*get_or_make(&cell, || get_or_make(&cell, || 1) + 1), 1);
    }
}
