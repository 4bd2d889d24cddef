//! Runs the library's work with the interpreter released, and stops it when Python raises.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use huarong::jobs::{self, Options};
use huarong::search::{Cancel, Guarantee, Progress, Task};
use huarong::{Cache, JobError, Language, Solver};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::json;

/// How often a waiting thread looks for a KeyboardInterrupt.
const WAKE_EVERY: Duration = Duration::from_millis(50);

/// Tables stay loaded from call to call.
static CACHE: LazyLock<Cache> = LazyLock::new(Cache::platform);
/// Calls that name no memory or threads share one allowance of each.
static BASE: LazyLock<Solver> = LazyLock::new(Solver::new);

/// For a short search with no options. That needs no job, and no ear for signals.
pub static PLAIN_SOLVER: LazyLock<Arc<Solver>> =
    LazyLock::new(|| Arc::new(BASE.clone().cache(CACHE.clone())));

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The fields of Python's `Progress`, in order.
type Fields =
    (&'static str, u64, Option<u64>, Option<f64>, Option<f64>, Option<f64>, Option<f64>, Option<f64>);
/// Those, and the outlook in words.
pub type PlainProgress = (Fields, Option<String>);

pub fn plain_progress(progress: Progress, language: Language) -> PlainProgress {
    let Progress {
        task,
        done,
        total,
        lower_bound,
        upper_bound,
        round_share,
        round_seconds_left,
        seconds_left,
        ..
    } = progress;
    let fields =
        (task.name(), done, total, lower_bound, upper_bound, round_share, round_seconds_left, seconds_left);
    (fields, progress.outlook().map(|outlook| outlook.text(language)))
}

/// A job's line back to Python. The first exception cancels the job, and is raised in place of its result.
pub struct Caller {
    cancel: Cancel,
    exception: Mutex<Option<PyErr>>,
    on_progress: Option<Py<PyAny>>,
    unreported: Mutex<Option<Progress>>,
    language: Language,
}

impl Caller {
    /// Calls into Python, unless that has raised already.
    pub fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.cancel.is_cancelled() {
            return None;
        }
        self.call_even_if_cancelled(call)
    }

    pub fn call_even_if_cancelled<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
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
        let mut progress = Progress::open_ended(Task::Positions, done as u64);
        progress.total = Some(total as u64);
        self.note(progress);
    }

    fn note(&self, progress: Progress) {
        *lock(&self.unreported) = Some(progress);
    }

    /// Runs the handlers of any signals, and reports progress.
    fn check_in(&self) {
        let progress = lock(&self.unreported).take();
        self.call(|py| {
            py.check_signals()?;
            if let Some((listener, progress)) = self.on_progress.as_ref().zip(progress) {
                listener.call1(py, plain_progress(progress, self.language))?;
            }
            Ok(())
        });
    }
}

/// What a job's work is given.
pub struct Work {
    pub job: jobs::Job,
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

/// What a user's `vouch` promises.
pub fn guarantee(vouch: Option<&str>) -> PyResult<Guarantee> {
    json::read(&json::write(&vouch.unwrap_or("none")))
}

/// The options of one call.
#[pyclass(frozen, module = "huarong._native")]
pub struct Job {
    job: jobs::Job,
    pub guarantee: Guarantee,
    on_progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Job {
    /// `options` has the fields of the library's `Options`. `search` is the JSON of the search that the puzzle's file
    /// asks for, and `is_guided` says that a function of the user's takes the place of any heuristic.
    #[new]
    #[pyo3(signature = (options, *, lang = "en", vouch = None, progress = None, search = None, is_guided = false))]
    fn new(
        options: &Bound<PyAny>,
        lang: &str,
        vouch: Option<&str>,
        progress: Option<Py<PyAny>>,
        search: Option<&str>,
        is_guided: bool,
    ) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let mut options: Options = pythonize::depythonize(options)?;
        if let Some(search) = search {
            let search = json::read(search)?;
            options =
                if is_guided { options.guided_and_following(&search) } else { options.following(&search) };
        }
        let base = BASE.clone().cache(CACHE.clone());
        let job = jobs::Job::new(options.solver(&base).raise(language)?, language);
        Ok(Self { job, guarantee: guarantee(vouch)?, on_progress: progress })
    }
}

impl Job {
    pub fn language(&self) -> Language {
        self.job.language()
    }

    pub fn solver(&self) -> &Solver {
        self.job.solver()
    }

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
            language: self.language(),
        });
        let told = Arc::clone(&caller);
        let limits = self.job.limits().clone().cancel_with(&caller.cancel).on_progress(move |progress| {
            told.note(progress);
            if place == Place::Here {
                told.check_in();
            }
        });
        let work =
            Work { job: jobs::Job::new(self.job.solver().clone().limits(limits), self.language()), caller };
        let result = py.detach(|| match place {
            Place::Here => task(&work),
            Place::Aside => aside(&work, task),
        });
        let exception = lock(&work.caller.exception).take();
        exception.map_or_else(|| result.raise(self.language()), Err)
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
