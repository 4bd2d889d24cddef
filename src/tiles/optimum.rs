//! A shortest solution by IDA* with pattern databases. The harder a board proves to be, the more techniques are
//! added.
//!
//! A beam search nearly always finds an optimal solution long before IDA* would. That saves the last iteration, which
//! is the largest, and predicts what the others will cost. On 5x5, the partitions and the direction of search are
//! then chosen for the board.

use super::Board;
use super::anytime::shorten;
use super::large::Budget;
use super::options::{Tables, chosen_tables};
use super::pattern::{Catalogue, IdaState, Lookup, SelectedPartitions};
use crate::base::geometry::Direction;
use crate::search::{Limit, Limits, Meter, Outcome, Progress, Solution, Stats, Verdict};
use crate::solver::Settings;

/// After an iteration of this many nodes, the rest are likely to take longer than a beam.
const HARD_ITERATION: u64 = 1_000_000;
/// About how many times more nodes an iteration expands than the one before.
const GROWTH: f64 = 8.0;
/// The first beam gets the nodes of that iteration, divided by this.
const FIRST_BEAM_DIVISOR: u64 = 4;
/// A second beam gets this share of the nodes that the proof is likely to take.
const BEAM_SHARE: f64 = 0.004;
const MAX_BEAM_NODES: u64 = 20_000_000;
/// Choosing partitions, and building one table, each take as long as expanding about this many nodes.
const SELECTION_NODES: f64 = 10e6;
const TABLE_NODES: f64 = 20e6;
/// About how many nodes one thread expands in a second.
const NODES_PER_SECOND: f64 = 8e6;
/// The samples for choosing partitions grow with the predicted iteration, and take a few percent of its time.
const NODES_PER_SAMPLED_NODE: f64 = 4e5;
const SAMPLE_WIDTHS: [usize; 2] = [256, 8192];

struct OptimalSearch<'a> {
    start: &'a Board,
    goal: &'a Board,
    settings: &'a Settings,
    meter: &'a Meter,
    ida: IdaState,
    /// The shortest solution that a beam has found.
    best: Option<Vec<Direction>>,
}

/// For a solvable board that is known to need `lower_bound` moves. `stats` is the work so far.
pub(super) fn solve(
    lookup: &Lookup,
    [start, goal]: [&Board; 2],
    (lower_bound, stats): (u32, Stats),
    settings: &Settings,
    meter: &Meter,
) -> Outcome<Direction> {
    let ida = IdaState::from(lower_bound, stats);
    let mut search = OptimalSearch { start, goal, settings, meter, ida, best: None };
    let verdict = match search.finish(lookup) {
        Ok(moves) => Verdict::Solved(Solution::counted(moves, true)),
        Err(limit) => Verdict::Stopped(limit, search.best.map(|moves| Solution::counted(moves, false))),
    };
    let IdaState { bound, stats, .. } = search.ida;
    let algorithm = if lookup.is_exact() { "table" } else { "idastar" };
    Outcome::new(verdict, f64::from(bound), algorithm, meter.timed(stats)).guided_by(lookup.name().to_owned())
}

impl OptimalSearch<'_> {
    fn finish(&mut self, lookup: &Lookup) -> Result<Vec<Direction>, Limit> {
        if self.start.tiles().len() > 16 {
            self.ida.largest_iteration = HARD_ITERATION;
        }
        if let Some(moves) = lookup.deepen(self.start, &mut self.ida, self.meter)? {
            return Ok(moves);
        }
        // The iterations have paused. From here on they end only at a solution, or at the length of the beam's.
        self.ida.largest_iteration = u64::MAX;
        let first_nodes = self.ida.last_iteration / FIRST_BEAM_DIVISOR;
        self.run_beam(first_nodes);
        // A longer proof justifies a wider beam: a solution that is two moves too long makes the forecast eight times
        // too high.
        let nodes = MAX_BEAM_NODES.min((self.forecast() * BEAM_SHARE) as u64);
        if nodes > 2 * first_nodes {
            self.run_beam(nodes);
        }
        let selected = match self.select_partitions() {
            // The usual tables need far less, and still give the optimum.
            Err(Limit::Memory) => None,
            result => result?,
        };
        let found = match selected {
            None => lookup.deepen(self.start, &mut self.ida, self.meter)?,
            Some((SelectedPartitions { lookup, .. }, is_backward)) => {
                // The earlier iterations searched another tree, so their size would give the scouts a wrong budget.
                self.ida.last_iteration = 0;
                let from = if is_backward { self.goal } else { self.start };
                let found = lookup.deepen(from, &mut self.ida, self.meter)?;
                found.map(|moves| if is_backward { Direction::retraced(moves) } else { moves })
            }
        };
        Ok(found
            .or(self.best.take())
            .expect("the iterations end at a solution, or at the length of the beam's"))
    }

    /// Looks for a shorter solution than the best, within the limits. The next iteration notices if they are reached.
    fn run_beam(&mut self, nodes: u64) {
        let stats = &mut self.ida.stats;
        let allowed =
            self.meter.limits.nodes.map_or(nodes, |max| max.saturating_sub(stats.expanded).min(nodes));
        let meter = Meter::start(&Limits { nodes: None, depth: None, ..self.meter.remaining() });
        let outcome = shorten(self.start, self.goal, &Budget::new(&meter, Some(allowed)));
        stats.expanded += outcome.stats.expanded;
        stats.generated += outcome.stats.generated;
        if let Verdict::Solved(Solution { moves, .. }) = outcome.verdict
            && (moves.len() as u32) < self.ida.known_length
        {
            self.ida.known_length = moves.len() as u32;
            self.best = Some(moves);
        }
    }

    /// The length that the last iteration is to rule out.
    fn last_length(&self) -> u32 {
        self.ida.known_length.saturating_sub(2).min(self.meter.limits.depth.unwrap_or(u32::MAX))
    }

    /// About how many nodes that iteration would expand with the usual tables.
    fn forecast(&self) -> f64 {
        let IdaState { bound, last_iteration, .. } = self.ida;
        let ruled_out = bound - 2;
        let iterations = self.last_length().saturating_sub(ruled_out) / 2;
        last_iteration as f64 * GROWTH.powf(iterations.into())
    }

    /// About how many more nodes the limits allow.
    fn affordable(&self) -> f64 {
        let Limits { nodes, time, cores, .. } = self.meter.remaining();
        let by_count = nodes.map(|max| max.saturating_sub(self.ida.stats.expanded) as f64);
        let by_time = time.map(|left| left.as_secs_f64() * NODES_PER_SECOND * cores.total as f64);
        by_count.into_iter().chain(by_time).fold(f64::INFINITY, f64::min)
    }

    /// Partitions chosen for this board, and whether they search from the goal back. `None` if they would not pay.
    fn select_partitions(&self) -> Result<Option<(SelectedPartitions, bool)>, Limit> {
        let Self { start, goal, settings, meter, .. } = *self;
        let chosen = chosen_tables(settings);
        let has_iterations_left = self.best.is_some() && self.ida.bound <= self.last_length();
        let is_allowed = Catalogue::serves(start.size()) && chosen != Some(Tables::Default);
        if !has_iterations_left || !is_allowed || !Catalogue::fits(&settings.cache, meter)? {
            return Ok(None);
        }
        let missing = if chosen.is_some() { 0 } else { Catalogue::missing(&settings.cache, meter)? };
        if self.forecast().min(self.affordable()) < SELECTION_NODES + TABLE_NODES * missing as f64 {
            return Ok(None);
        }
        let catalogue = Catalogue::load(&settings.cache, meter)?;
        let progress = Progress::searching(self.ida.stats.expanded, self.ida.bound.into());
        let width =
            ((self.forecast() / NODES_PER_SAMPLED_NODE) as usize).clamp(SAMPLE_WIDTHS[0], SAMPLE_WIDTHS[1]);
        let select_partitions = |ends| {
            SelectedPartitions::new(&catalogue, ends, (self.last_length(), width), progress, settings, meter)
        };
        let (forward, backward) = (select_partitions([start, goal])?, select_partitions([goal, start])?);
        Ok(Some(if backward.nodes < forward.nodes { (backward, true) } else { (forward, false) }))
    }
}
