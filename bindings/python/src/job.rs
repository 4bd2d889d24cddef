//! Runs the library's work with the interpreter released, and stops it when Python raises.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use huarong::search::{Cancel, Guarantee, Limits, Progress, Strategy, Task};
use huarong::{Cache, Direction, JobError, Language, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{self, Raise, choice};
use crate::json;

/// How often a waiting thread looks for a KeyboardInterrupt.
const WAKE_EVERY: Duration = Duration::from_millis(50);

/// Tables stay loaded from call to call.
static CACHE: LazyLock<Cache> = LazyLock::new(Cache::platform);
static SHARED_CACHE: LazyLock<Cache> = LazyLock::new(|| CACHE.shared());
/// Calls that name no memory or threads share one allowance of each.
static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::new);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The task, how much of it is done, how much there is, and the lower bound.
type PlainProgress = (&'static str, u64, Option<u64>, Option<f64>);

/// A job's line back to Python. The first exception cancels the job, and is raised in place of its result.
pub struct Caller {
    cancel: Cancel,
    exception: Mutex<Option<PyErr>>,
    on_progress: Option<Py<PyAny>>,
    unreported: Mutex<Option<PlainProgress>>,
}

impl Caller {
    /// Calls into Python, unless that has raised already.
    pub fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.cancel.is_cancelled() {
            return None;
        }
        let result = Python::attach(call).map_err(|exception| {
            lock(&self.exception).get_or_insert(exception);
            self.cancel.cancel();
        });
        result.ok()
    }

    pub fn has_raised(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Keeps a count of positions for the next time that Python is heard from.
    pub fn note_count(&self, done: usize, total: usize) {
        *lock(&self.unreported) = Some((Task::Positions.name(), done as u64, Some(total as u64), None));
    }

    fn note(&self, Progress { task, done, total, lower_bound, .. }: Progress) {
        *lock(&self.unreported) = Some((task.name(), done, total, lower_bound));
    }

    /// Runs the handlers of any signals, and reports progress.
    fn check_in(&self) {
        let progress = lock(&self.unreported).take();
        self.call(|py| {
            py.check_signals()?;
            if let Some((listener, progress)) = self.on_progress.as_ref().zip(progress) {
                listener.call1(py, progress)?;
            }
            Ok(())
        });
    }
}

/// What a job's work is given.
pub struct Work {
    pub solver: Solver,
    pub limits: Limits,
    pub language: Language,
    pub caller: Arc<Caller>,
}

/// Where work runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// On the calling thread, as the user's own functions expect. It hears signals only there.
    Here,
    /// On a thread of its own, which may start more, while the calling one listens for signals.
    Aside,
}

/// The options of one call.
#[pyclass(frozen, module = "huarong._native")]
pub struct Job {
    solver: Solver,
    limits: Limits,
    pub language: Language,
    pub guarantee: Guarantee,
    on_progress: Option<Py<PyAny>>,
}

fn read_order(letters: &str) -> PyResult<[Direction; 4]> {
    let named = |letter: char| Direction::ALL.into_iter().find(|way| way.to_string() == letter.to_string());
    let order =
        letters.chars().map(named).collect::<Option<Vec<_>>>().and_then(|order| order.try_into().ok());
    order.ok_or_else(|| PyValueError::new_err("order"))
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (
        *, algorithm = None, heuristic = None, weight = 1.0, order = None, ties = None, goal_test = None,
        reopen = true, optimal = false, count_blank = false, tables = None, shared_tables = false, vouch = None,
        max_depth = None, max_nodes = None, timeout = None, max_memory = None, threads = None, lang = "en",
        progress = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        algorithm: Option<&str>,
        heuristic: Option<&str>,
        weight: f64,
        order: Option<&str>,
        ties: Option<&str>,
        goal_test: Option<&str>,
        reopen: bool,
        optimal: bool,
        count_blank: bool,
        tables: Option<&str>,
        shared_tables: bool,
        vouch: Option<&str>,
        max_depth: Option<u32>,
        max_nodes: Option<u64>,
        timeout: Option<f64>,
        max_memory: Option<u64>,
        threads: Option<usize>,
        lang: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let mut strategy = Strategy::new(choice(algorithm, language)?.unwrap_or_default());
        strategy.weight = weight;
        strategy.ties = choice(ties, language)?.unwrap_or_default();
        strategy.goal_test = choice(goal_test, language)?.unwrap_or_default();
        strategy.reopen = reopen;

        let cache = if shared_tables { &SHARED_CACHE } else { &CACHE };
        let mut solver = Solver::new().cache(Cache::clone(cache)).strategy(strategy);
        solver = solver.optimal(optimal).count_blank(count_blank);
        solver = heuristic.into_iter().fold(solver, Solver::heuristic);
        solver = order.map(read_order).transpose()?.into_iter().fold(solver, Solver::order);
        solver = choice(tables, language)?.into_iter().fold(solver, Solver::tables);

        let time = timeout.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let mut limits = time.into_iter().fold(LIMITS.clone(), Limits::timeout);
        limits = max_depth.into_iter().fold(limits, Limits::max_depth);
        limits = max_nodes.into_iter().fold(limits, Limits::max_nodes);
        limits = max_memory.into_iter().fold(limits, Limits::max_memory_mb);
        limits = threads.into_iter().fold(limits, Limits::threads);

        let guarantee = json::read(&json::write(&vouch.unwrap_or("none")))?;
        Ok(Self { solver, limits, language, guarantee, on_progress: progress })
    }
}

impl Job {
    pub fn run<T: Send>(
        &self,
        py: Python,
        place: Place,
        task: impl FnOnce(&Work) -> Result<T, JobError> + Send,
    ) -> PyResult<T> {
        let caller = Arc::new(Caller {
            cancel: Cancel::new(),
            exception: Mutex::default(),
            on_progress: self.on_progress.as_ref().map(|listener| listener.clone_ref(py)),
            unreported: Mutex::default(),
        });
        let told = Arc::clone(&caller);
        let limits = self.limits.clone().cancel_with(&caller.cancel).on_progress(move |progress| {
            told.note(progress);
            if place == Place::Here {
                told.check_in();
            }
        });
        let work = Work {
            solver: self.solver.clone().limits(limits.clone()),
            limits,
            language: self.language,
            caller,
        };
        let result = py.detach(|| match place {
            Place::Here => task(&work),
            Place::Aside => aside(&work, task),
        });
        let exception = lock(&work.caller.exception).take();
        exception.map_or_else(|| result.raise(self.language), Err)
    }
}

/// A panic comes back to the calling thread, where PyO3 makes it an exception.
fn aside<T: Send>(work: &Work, task: impl FnOnce(&Work) -> T + Send) -> T {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _running = running;
            task(work)
        });
        while ended.recv_timeout(WAKE_EVERY) == Err(RecvTimeoutError::Timeout) {
            work.caller.check_in();
        }
        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
