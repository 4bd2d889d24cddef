//! A shortest solution by pattern databases, with more help the harder a board turns out to be.
//!
//! A beam nearly always finds the optimum long before IDA* would. That spares the last round, which is the largest,
//! and tells what the others will cost. On 5x5, the splits and the direction of search are then chosen for the board.

use super::Board;
use super::large::Budget;
use super::options::{Tables, chosen_tables};
use super::pattern::{Catalogue, Deepening, Lookup, Tailored};
use super::short::shorten;
use crate::base::geometry::Direction;
use crate::search::{Limit, Limits, Meter, Outcome, Progress, Solution, Stats, Verdict};
use crate::solver::Settings;

/// After a round of this many nodes, the rest are likely to take longer than a beam.
const HARD_ROUND: u64 = 1_000_000;
/// About how many times more nodes a round expands than the one before.
const GROWTH: f64 = 8.0;
/// The first beam gets the nodes of that round, divided by this.
const FIRST_BEAM_DIVISOR: u64 = 4;
/// A second beam gets this share of the nodes that the proof is likely to take.
const BEAM_SHARE: f64 = 0.004;
const WIDEST_BEAM: u64 = 20_000_000;
/// Choosing splits, and building one table, each take as long as expanding about this many nodes.
const TAILORING_NODES: f64 = 10e6;
const TABLE_NODES: f64 = 20e6;
/// About how many nodes one thread expands in a second.
const NODES_PER_SECOND: f64 = 8e6;
/// The samples that splits are chosen by grow with the round, and take a few hundredths of its time.
const NODES_PER_SAMPLED_NODE: f64 = 4e5;
const SAMPLE_WIDTHS: [usize; 2] = [256, 8192];

struct Proof<'a> {
    start: &'a Board,
    goal: &'a Board,
    settings: &'a Settings,
    meter: &'a Meter,
    deepening: Deepening,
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
    let deepening = Deepening::from(lower_bound, stats);
    let mut proof = Proof { start, goal, settings, meter, deepening, best: None };
    let verdict = match proof.finish(lookup) {
        Ok(moves) => Verdict::Solved(Solution::counted(moves, true)),
        Err(limit) => Verdict::Stopped(limit, proof.best.map(|moves| Solution::counted(moves, false))),
    };
    let Deepening { bound, stats, .. } = proof.deepening;
    let algorithm = if lookup.is_exact() { "table" } else { "idastar" };
    Outcome::new(verdict, f64::from(bound), algorithm, meter.timed(stats)).guided_by(lookup.name().to_owned())
}

impl Proof<'_> {
    fn finish(&mut self, lookup: &Lookup) -> Result<Vec<Direction>, Limit> {
        if self.start.tiles().len() > 16 {
            self.deepening.largest_round = HARD_ROUND;
        }
        if let Some(moves) = lookup.deepen(self.start, &mut self.deepening, self.meter)? {
            return Ok(moves);
        }
        // The rounds have paused. From here on they end only at a solution, or at the length of the beam's.
        self.deepening.largest_round = u64::MAX;
        let first_nodes = self.deepening.last_round / FIRST_BEAM_DIVISOR;
        self.run_beam(first_nodes);
        // A longer proof is worth a wider beam. One that is too long by two moves misjudges the proof eightfold.
        let nodes = WIDEST_BEAM.min((self.forecast() * BEAM_SHARE) as u64);
        if nodes > 2 * first_nodes {
            self.run_beam(nodes);
        }
        let tailored = match self.tailor() {
            // The usual tables need far less, and still give the optimum.
            Err(Limit::Memory) => None,
            result => result?,
        };
        let found = match tailored {
            None => lookup.deepen(self.start, &mut self.deepening, self.meter)?,
            Some((Tailored { lookup, .. }, is_backward)) => {
                // The rounds so far were of another tree, and would mislead the scouts.
                self.deepening.last_round = 0;
                let from = if is_backward { self.goal } else { self.start };
                let found = lookup.deepen(from, &mut self.deepening, self.meter)?;
                found.map(|moves| if is_backward { Direction::retraced(moves) } else { moves })
            }
        };
        Ok(found.or(self.best.take()).expect("the rounds end at a solution, or at the length of the beam's"))
    }

    /// Looks for a shorter solution than the best, within the limits. The next round notices if they are reached.
    fn run_beam(&mut self, nodes: u64) {
        let stats = &mut self.deepening.stats;
        let allowed =
            self.meter.limits.nodes.map_or(nodes, |most| most.saturating_sub(stats.expanded).min(nodes));
        let meter = Meter::start(&Limits { nodes: None, depth: None, ..self.meter.remaining() });
        let outcome = shorten(self.start, self.goal, &Budget::new(&meter, Some(allowed)));
        stats.expanded += outcome.stats.expanded;
        stats.generated += outcome.stats.generated;
        if let Verdict::Solved(Solution { moves, .. }) = outcome.verdict
            && (moves.len() as u32) < self.deepening.known_length
        {
            self.deepening.known_length = moves.len() as u32;
            self.best = Some(moves);
        }
    }

    /// The length that the last round is to rule out.
    fn last_length(&self) -> u32 {
        self.deepening.known_length.saturating_sub(2).min(self.meter.limits.depth.unwrap_or(u32::MAX))
    }

    /// About how many nodes that round would expand with the usual tables.
    fn forecast(&self) -> f64 {
        let Deepening { bound, last_round, .. } = self.deepening;
        let ruled_out = bound - 2;
        let rounds = self.last_length().saturating_sub(ruled_out) / 2;
        last_round as f64 * GROWTH.powf(rounds.into())
    }

    /// About how many more nodes the limits allow.
    fn affordable(&self) -> f64 {
        let Limits { nodes, time, cores, .. } = self.meter.remaining();
        let by_count = nodes.map(|most| most.saturating_sub(self.deepening.stats.expanded) as f64);
        let by_time = time.map(|left| left.as_secs_f64() * NODES_PER_SECOND * cores.total as f64);
        by_count.into_iter().chain(by_time).fold(f64::INFINITY, f64::min)
    }

    /// Splits chosen for this board, and whether they search from the goal back. `None` if they would not pay.
    fn tailor(&self) -> Result<Option<(Tailored, bool)>, Limit> {
        let Self { start, goal, settings, meter, .. } = *self;
        let chosen = chosen_tables(settings);
        let has_rounds_left = self.best.is_some() && self.deepening.bound <= self.last_length();
        let is_allowed = Catalogue::serves(start.size()) && chosen != Some(Tables::Default);
        if !has_rounds_left || !is_allowed || !Catalogue::fits(&settings.cache, meter)? {
            return Ok(None);
        }
        let missing = if chosen.is_some() { 0 } else { Catalogue::missing(&settings.cache, meter)? };
        if self.forecast().min(self.affordable()) < TAILORING_NODES + TABLE_NODES * missing as f64 {
            return Ok(None);
        }
        let catalogue = Catalogue::load(&settings.cache, meter)?;
        let progress = Progress::searching(self.deepening.stats.expanded, self.deepening.bound.into());
        let width =
            ((self.forecast() / NODES_PER_SAMPLED_NODE) as usize).clamp(SAMPLE_WIDTHS[0], SAMPLE_WIDTHS[1]);
        let tailor =
            |ends| Tailored::new(&catalogue, ends, (self.last_length(), width), progress, settings, meter);
        let (forward, backward) = (tailor([start, goal])?, tailor([goal, start])?);
        Ok(Some(if backward.nodes < forward.nodes { (backward, true) } else { (forward, false) }))
    }
}
