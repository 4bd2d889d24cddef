//! When a job must stop, what it may use, and who hears of its progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::cores::Cores;
use super::memory::Memory;
use crate::base::choice::choice_enum;

choice_enum! {
    /// The limit that ended a job.
    pub enum Limit as "limit" {
        /// There is no solution within the depth.
        Depth = "depth",
        /// The allowed number of nodes was expanded.
        Nodes = "nodes",
        /// Time ran out.
        Time = "time",
        /// Memory ran out.
        Memory = "memory",
        /// The job was cancelled.
        Cancelled = "cancelled",
    }
}

impl std::error::Error for Limit {}

choice_enum! {
    /// What a job is busy with.
    pub enum Task as "task" {
        /// Searching: `done` counts expanded nodes.
        Search = "search",
        /// Building a table: `done` counts its entries.
        Table = "table",
        /// Waiting for a table that another job is building.
        Wait = "wait",
        /// Working through a list of positions: `done` counts them.
        Positions = "positions",
    }
}

/// A report from a job that is still running.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub task: Task,
    /// How much it has done.
    pub done: u64,
    /// How much there is to do, if that is known.
    pub total: Option<u64>,
    /// The lower bound proved so far.
    pub lower_bound: Option<f64>,
}

impl Progress {
    pub(crate) fn searching(expanded: u64, lower_bound: f64) -> Self {
        Self { task: Task::Search, done: expanded, total: None, lower_bound: Some(lower_bound) }
    }

    pub(crate) fn counting(task: Task, done: u64, total: u64) -> Self {
        Self { task, done, total: Some(total), lower_bound: None }
    }
}

/// A switch that stops jobs from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every job that was given this switch.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

type Listener = Arc<dyn Fn(Progress) + Send + Sync>;

/// The limits of a job. Depth, nodes and time hold for each job; clones share one allowance of memory
/// and threads.
///
/// ```
/// use std::time::Duration;
/// use huarong::search::Limits;
///
/// let limits = Limits::new().timeout(Duration::from_secs(5)).max_memory_mb(256).threads(1);
/// ```
#[derive(Clone)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Arc<Memory>,
    pub(crate) cores: Arc<Cores>,
    pub(crate) cancel: Cancel,
    pub(crate) listener: Option<Listener>,
}

impl Limits {
    /// Every core, 2,048 MB of memory, and no other limit.
    pub fn new() -> Self {
        Self {
            depth: None,
            nodes: None,
            time: None,
            memory: Memory::megabytes(2048),
            cores: Cores::all(),
            cancel: Cancel::new(),
            listener: None,
        }
    }

    /// Looks only for solutions of at most this many moves.
    pub fn max_depth(self, moves: u32) -> Self {
        Self { depth: Some(moves), ..self }
    }

    /// Stops after expanding this many nodes.
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after this long, table builds included.
    pub fn timeout(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops before nodes and tables would take more memory than this.
    pub fn max_memory_mb(self, megabytes: u64) -> Self {
        Self { memory: Memory::megabytes(megabytes), ..self }
    }

    /// Uses at most this many threads. With one, results repeat exactly.
    pub fn threads(self, threads: usize) -> Self {
        Self { cores: Cores::new(threads), ..self }
    }

    /// Stops when `cancel` is thrown.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `listener` about ten times a second while a job runs, from any of its threads.
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Limits");
        fields.field("depth", &self.depth).field("nodes", &self.nodes).field("time", &self.time);
        fields.finish_non_exhaustive()
    }
}
