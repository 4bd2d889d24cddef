//! Does the pieces of a proof, with this machine's tables.

use std::sync::{Arc, Mutex, PoisonError};

use super::chores::{Choice, Chore, Guide};
use super::piece::{Finding, Piece, ends, write_moves};
use crate::base::error::error;
use crate::base::geometry::Direction;
use crate::search::{Cancel, Cores, JobError, Limit, Limits, Meter, Progress, Stats};
use crate::solver::{Settings, Solver};
use crate::tiles::Puzzle;
use crate::tiles::anytime::shorten;
use crate::tiles::large::Budget;
use crate::tiles::options::{Tables, chosen_tables};
use crate::tiles::pattern::{Catalogue, Database, Iteration, Plan, Root, Selection};

/// Expansions between looks at the limits and at the other threads.
const SLICE: u64 = 1 << 14;
/// Choosing partitions, and building one table, each take as long as expanding about this many nodes.
const SELECTION_NODES: f64 = 10e6;
const TABLE_NODES: f64 = 25e6;
/// The share of the search ahead that may go into the further tables for one direction.
const WIDENING_SHARE: f64 = 0.1;
/// A catalogue is widened only once, so a run with time for fewer tables than this leaves that to a later one.
const MIN_EXTRA_TABLES: usize = 30;
/// About how many nodes one thread expands in a second.
const NODES_PER_SECOND: f64 = 15e6;
/// A beam takes no more than the time that is left, divided by this.
const BEAM_TIME_DIVISOR: u32 = 4;

/// What a search is to do next.
pub(super) enum Pace {
    /// Expand up to this many more nodes, and then ask again.
    Continue(u64),
    /// The same, but hand back soon what other threads could do.
    Share(u64),
    /// Hand back everything at once.
    Stop,
}

/// The tables of a search, laid on its first board.
#[derive(Clone)]
pub(super) enum Start {
    Exact(Arc<Database>),
    Root(Arc<Root>),
}

pub(super) struct Searcher<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    meter: &'a Meter,
    /// Stops a beam whose result is no longer wanted.
    pub beam_cancel: Cancel,
    /// The last one that was needed. Holding it keeps its tables in memory.
    start: Mutex<Option<(Guide, Start)>>,
}

impl Piece {
    /// Does it, with the solver's tables and within its limits. The first piece loads or builds the tables.
    ///
    /// # Errors
    /// The limit that was met, or `bad-option` for a piece that no proof made.
    pub fn run(&self, solver: &Solver) -> Result<Finding, JobError> {
        if !self.is_possible() {
            return Err(error!(BadOption, "proof.damaged-piece").into());
        }
        let meter = Meter::start(&solver.settings.limits);
        let mut met = Ok(());
        let pace = |expanded| {
            met = meter
                .check_nodes(expanded)
                .and_then(|()| meter.poll(Progress::searching(expanded, self.bound.into())));
            let allowed = meter.limits.nodes.map_or(u64::MAX, |max| max.saturating_sub(expanded));
            if met.is_ok() { Pace::Continue(allowed) } else { Pace::Stop }
        };
        let progress = Progress::searching(0, self.bound.into());
        let finding = Searcher::new(&self.puzzle, &solver.settings, &meter).run(self, progress, pace)?;
        Ok(met.map(|()| finding)?)
    }
}

impl<'a> Searcher<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings, meter: &'a Meter) -> Self {
        Self { puzzle, settings, meter, beam_cancel: meter.limits.cancel.child(), start: Mutex::new(None) }
    }

    /// Does a piece. A search tells `pace` from time to time how many nodes it has expanded, and a chore reports
    /// `progress`.
    pub fn run(
        &self,
        piece: &Piece,
        progress: Progress,
        pace: impl FnMut(u64) -> Pace,
    ) -> Result<Finding, JobError> {
        let mut finding = piece.blank_finding();
        let began = self.meter.timed(Stats::default()).seconds;
        match piece.chore {
            None => self.search(piece, &mut finding, pace)?,
            Some(Chore::Beam) => self.run_beam(piece.nodes, progress, &mut finding),
            Some(Chore::Select(choice)) => {
                finding.selection = within_memory(self.select(choice, piece.nodes, progress))?
            }
        }
        finding.stats.seconds = (self.meter.timed(Stats::default()).seconds - began).max(0.0);
        Ok(finding)
    }

    /// Loads or builds the tables for a guide.
    pub fn start(&self, guide: Guide) -> Result<Start, Limit> {
        let last = || self.start.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, start)) = last().as_ref().filter(|(known, _)| *known == guide) {
            return Ok(start.clone());
        }
        let [from, to] = ends(self.puzzle, guide.is_backward);
        let chosen = || match (guide.partitions, self.catalogue()?) {
            (Some(partitions), Some(mut catalogue)) => {
                catalogue.database(&partitions, to, &self.settings.cache, self.meter)
            }
            _ => Ok(None),
        };
        // Any tables give the optimum, so a machine that cannot have the chosen ones uses the usual ones.
        let database = match guide.partitions.map(|_| within_memory(chosen())).transpose()?.flatten() {
            Some(database) => database,
            None => Database::for_solving(Plan::new(to.size(), to.blank()), self.settings, self.meter)?,
        };
        let start = if database.is_exact() {
            Start::Exact(database)
        } else {
            Start::Root(Arc::new(Root::new(database, from, to)))
        };
        *last() = Some((guide, start.clone()));
        Ok(start)
    }

    /// The large tables for 5x5, if the solver may use them.
    fn catalogue(&self) -> Result<Option<Catalogue>, Limit> {
        if !Catalogue::serves(self.puzzle.start().size())
            || chosen_tables(self.settings) == Some(Tables::Default)
        {
            return Ok(None);
        }
        Ok(Some(Catalogue::new(&self.settings.cache, self.meter)?)
            .filter(|catalogue| catalogue.fits(self.meter)))
    }

    fn search(
        &self,
        piece: &Piece,
        finding: &mut Finding,
        mut pace: impl FnMut(u64) -> Pace,
    ) -> Result<(), JobError> {
        let prefixes = piece.read_prefixes().ok_or_else(|| error!(BadOption, "proof.damaged-piece"))?;
        let start = self.start(piece.guide)?;
        let (heuristic, estimate) = start.heuristic();
        (finding.heuristic, finding.estimate) = (heuristic.to_owned(), estimate);
        let root = match &start {
            Start::Root(root) if root.estimate() > piece.bound => return Ok(()),
            Start::Root(root) => root,
            Start::Exact(database) => {
                let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
                let moves = database.walk(Plan::new(goal.size(), goal.blank()), start, goal);
                (finding.estimate, finding.solution) = (moves.len() as u32, Some(write_moves(&moves)));
                return Ok(());
            }
        };
        let mut iteration = Iteration::new(root, piece.bound, piece.withheld, &prefixes);
        let mut is_handing_back = false;
        let mut solution = None;
        while solution.is_none() && !iteration.is_exhausted() {
            let nodes_left = piece.nodes.max(1).saturating_sub(iteration.stats.expanded);
            let (allowed, is_shared) = match pace(iteration.stats.expanded) {
                Pace::Continue(allowed) => (allowed, false),
                Pace::Share(allowed) => (allowed, true),
                Pace::Stop => break,
            };
            if !is_handing_back && (is_shared || nodes_left == 0) {
                iteration.set_aside_shallow_nodes();
                is_handing_back = true;
            }
            solution =
                iteration.advance(SLICE.min(allowed).min(if is_handing_back { SLICE } else { nodes_left }));
        }
        finding.stats = iteration.stats;
        match (solution, iteration.prefixes_left()) {
            (Some(moves), _) if piece.guide.is_backward => {
                finding.solution = Some(write_moves(&Direction::retraced(moves)))
            }
            (Some(moves), _) => finding.solution = Some(write_moves(&moves)),
            (None, Some(left)) => finding.left = left.iter().map(|prefix| write_moves(prefix)).collect(),
            (None, None) => finding.left = piece.prefixes.clone(),
        }
        Ok(())
    }

    fn run_beam(&self, nodes: u64, progress: Progress, finding: &mut Finding) {
        let limits = self.meter.remaining();
        // The beam's own bound is far below the proof's. Where there are other threads, they report.
        let listener = limits.listener.clone().filter(|_| limits.cores.total == 1);
        let limits = Limits {
            nodes: None,
            depth: None,
            time: limits.time.map(|time| time / BEAM_TIME_DIVISOR),
            cores: Cores::new(1),
            cancel: self.beam_cancel.clone(),
            listener: listener.map(|listener| {
                Arc::new(move |beam: Progress| {
                    listener(Progress { done: progress.done + beam.done, ..progress })
                }) as _
            }),
            ..limits
        };
        let meter = Meter::start(&limits);
        let outcome = shorten(self.puzzle.start(), self.puzzle.goal(), &Budget::new(&meter, Some(nodes)));
        finding.solution = outcome.solution().map(|solution| write_moves(&solution.moves));
        finding.stats = outcome.stats;
    }

    /// Partitions for this board. `None` if they would not pay within `nodes_ahead`, or within the time that is left.
    fn select(
        &self,
        choice: Choice,
        nodes_ahead: u64,
        progress: Progress,
    ) -> Result<Option<Selection>, Limit> {
        let Some(mut catalogue) = self.catalogue()? else { return Ok(None) };
        let cache = &self.settings.cache;
        let ends = ends(self.puzzle, choice.is_backward);
        let missing = if chosen_tables(self.settings).is_some() { 0 } else { catalogue.missing(cache) };
        let Limits { time, cores, .. } = self.meter.remaining();
        let affordable =
            time.map_or(f64::INFINITY, |left| left.as_secs_f64() * NODES_PER_SECOND * cores.total as f64);
        let nodes_ahead = affordable.min(nodes_ahead as f64);
        if nodes_ahead < SELECTION_NODES + TABLE_NODES * missing as f64 {
            return Ok(None);
        }
        let extra_tables = (nodes_ahead * WIDENING_SHARE / TABLE_NODES) as usize;
        if choice.is_wide && extra_tables >= MIN_EXTRA_TABLES {
            catalogue.widen(ends[1], extra_tables, cache, self.meter)?;
        }
        Selection::new(&catalogue, ends, (choice.length, choice.width), progress, cache, self.meter).map(Some)
    }
}

impl Start {
    /// The tables' name, and a lower bound.
    pub fn heuristic(&self) -> (&str, u32) {
        match self {
            Self::Exact(database) => (&database.name, 0),
            Self::Root(root) => (root.heuristic(), root.estimate()),
        }
    }
}

/// Takes a lack of memory for the large tables as their absence, since the usual ones need far less.
fn within_memory<T>(result: Result<Option<T>, Limit>) -> Result<Option<T>, Limit> {
    if matches!(result, Err(Limit::Memory)) { Ok(None) } else { result }
}
