//! When a job must stop, what it may use, and who hears of its progress.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::cores::Cores;
use super::memory::Memory;
use super::{Cancel, Progress};

/// Enough for every table and most searches, and safe on a laptop.
const DEFAULT_MEGABYTES: u64 = 2048;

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
            memory: Memory::megabytes(DEFAULT_MEGABYTES),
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

    /// The limits for the rest of a job that has run for this long.
    pub fn after(&self, elapsed: Duration) -> Self {
        Self { time: self.time.map(|time| time.saturating_sub(elapsed)), ..self.clone() }
    }

    /// The most threads that its jobs use.
    pub fn thread_count(&self) -> usize {
        self.cores.total
    }

    /// Whether its job has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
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
