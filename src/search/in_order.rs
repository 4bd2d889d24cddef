//! Works through many items on every spare core, and delivers the results in the order of the items.
//!
//! Workers take one item at a time, so a slow one holds up no other. They run only a window ahead of the
//! deliveries, so memory stays constant. A worker that finds no more items gives its core to the searches that
//! are still running.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Cancel, Cores, Limits};

/// The most results that may wait behind a slow one, and the most memory that they may hold.
const WINDOW: usize = 1024;
const MAX_WAITING_BYTES: usize = 16 << 20;
/// How long a worker rests before it looks for room in the window again.
const REST: Duration = Duration::from_micros(200);

struct Output<R, D> {
    /// A place for each item that has been begun and not delivered, with its result and that result's bytes.
    waiting: VecDeque<Option<(R, usize)>>,
    waiting_bytes: usize,
    delivered: usize,
    /// `None` once it has asked to stop.
    deliver: Option<D>,
}

struct Pipeline<'a, I, R, D> {
    cores: &'a Cores,
    cancel: &'a Cancel,
    items: Mutex<I>,
    output: Mutex<Output<R, D>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Throws the switch if its worker panics, so that the others end and do not wait for its result.
struct CancelOnPanic<'a>(&'a Cancel);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}

/// Calls `work` on each item and `deliver` on each result. `work` also gives the bytes that its result holds.
///
/// Once `limits` is cancelled no item is begun, and those in hand are still delivered. A break from `deliver`
/// cancels `limits`, and nothing more is delivered.
pub fn in_order<T, R: Send>(
    limits: &Limits,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> (R, usize) + Sync,
    deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let cores = &*limits.cores;
    let output = Output { waiting: VecDeque::new(), waiting_bytes: 0, delivered: 0, deliver: Some(deliver) };
    let pipeline = Pipeline {
        cores,
        cancel: &limits.cancel,
        items: Mutex::new(items.fuse()),
        output: Mutex::new(output),
    };
    let worker = || {
        let _guard = CancelOnPanic(pipeline.cancel);
        while let Some((turn, item)) = pipeline.take() {
            pipeline.finish(turn, work(item));
        }
    };
    // The loan of this thread's core is returned from the scope, so it lasts until the others have ended.
    let _own_core = thread::scope(|scope| {
        // All are claimed before any work begins, or the first search would take them for itself.
        let spare_cores: Vec<_> = std::iter::from_fn(|| cores.claim()).collect();
        for core in spare_cores {
            Cores::spawn(scope, core, worker);
        }
        worker();
        cores.lend()
    });
}

impl<I: Iterator, R, D: FnMut(R) -> ControlFlow<()>> Pipeline<'_, I, R, D> {
    /// The next item, with its turn among the deliveries.
    fn take(&self) -> Option<(usize, I::Item)> {
        let mut items = lock(&self.items);
        if self.cancel.is_cancelled() {
            return None;
        }
        let item = items.next()?;
        while !self.cancel.is_cancelled() {
            let mut output = lock(&self.output);
            if output.waiting.len() < WINDOW && output.waiting_bytes < MAX_WAITING_BYTES {
                let turn = output.delivered + output.waiting.len();
                output.waiting.push_back(None);
                return Some((turn, item));
            }
            drop(output);
            let _idle = self.cores.lend();
            thread::sleep(REST);
        }
        None
    }

    /// Stores a result, and delivers all that no longer wait for an earlier one.
    fn finish(&self, turn: usize, (result, bytes): (R, usize)) {
        let output = &mut *lock(&self.output);
        output.waiting[turn - output.delivered] = Some((result, bytes));
        output.waiting_bytes += bytes;
        while let Some((result, bytes)) = output.waiting.front_mut().and_then(Option::take) {
            output.waiting.pop_front();
            output.waiting_bytes -= bytes;
            output.delivered += 1;
            if output.deliver.as_mut().is_some_and(|deliver| deliver(result).is_break()) {
                output.deliver = None;
                self.cancel.cancel();
            }
        }
    }
}
