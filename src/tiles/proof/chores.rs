//! The work besides searching that a hard board repays. It is planned at the start of each round, in proportion to
//! that round's forecast.
//!
//! A beam search nearly always finds an optimal solution long before IDA* would, which saves the last and largest
//! round. On 5x5, the partitions and the direction of search are chosen for the board. A checkpoint keeps what chores
//! have found, but not those that are still to do, so even very short runs get on with the search.

use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use crate::tiles::pattern::{Selection, TileSets};

/// From a round of this many nodes on, the rounds to come are likely to take longer than the chores.
const HARD_ROUND: f64 = 4e6;
/// A beam gets this share of the round's nodes. Each of its nodes takes about three times as long.
const BEAM_SHARE: f64 = 0.02;
const MIN_BEAM_NODES: u64 = 500_000;
const MAX_BEAM_NODES: u64 = 200_000_000;
/// The samples for choosing partitions grow with the search ahead, and take a few percent of its time.
const NODES_PER_SAMPLED_NODE: f64 = 2e5;
const MIN_SAMPLE_WIDTH: usize = 256;
pub(super) const MAX_SAMPLE_WIDTH: usize = 4096;
/// Widening the catalogue takes a few minutes, and saves between a third and five sixths of the nodes.
const WIDE_NODES: f64 = 1e10;
/// A chore is repeated only when it can be this many times as large as before.
const MIN_ENLARGEMENT: usize = 3;

/// Which tree is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Guide {
    /// Whether the search runs from the goal to the start.
    pub is_backward: bool,
    /// The partitions that were chosen for the board, in place of the usual ones.
    pub partitions: Option<TileSets>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Chore {
    /// Looks for a short solution, within the piece's nodes.
    Beam,
    /// Chooses partitions, if that pays within the piece's nodes.
    Select(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Choice {
    pub is_backward: bool,
    /// The bound of the round that is sampled, and the nodes that a sample keeps of each depth.
    pub length: u32,
    pub width: usize,
    /// Whether the catalogue is to be widened.
    pub is_wide: bool,
}

/// The chores of this round.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// A chore is planned only when its turn comes, so that it gains from the one before.
    pub is_beam_due: bool,
    pub is_selection_due: bool,
    /// Each with its nodes.
    pub waiting: Vec<(Chore, u64)>,
    /// The best that has come back so far, and what was asked for.
    pub selected: Option<(Selection, Choice)>,
}

/// What chores have found, and how large they were.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Aids {
    /// The shortest solution that a beam has found.
    pub best: Option<String>,
    pub beam_nodes: u64,
    pub guide: Guide,
    pub sample_width: usize,
    pub is_wide: bool,
}

impl Aids {
    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&mut self, solution: Option<String>) {
        self.best = self.best.take().into_iter().chain(solution).min_by_key(String::len);
    }

    /// The nodes for a beam at the start of a round, if one is worth running.
    pub fn next_beam(&self, forecast: &Forecast) -> Option<u64> {
        let nodes = ((forecast.nodes * BEAM_SHARE) as u64).clamp(MIN_BEAM_NODES, MAX_BEAM_NODES);
        (forecast.nodes >= HARD_ROUND && nodes >= MIN_ENLARGEMENT as u64 * self.beam_nodes).then_some(nodes)
    }

    /// A choice of partitions for the round of `length`, if that may be worth it with `nodes_ahead` to search.
    pub fn next_choice(&self, forecast: &Forecast, length: u32, nodes_ahead: f64) -> Option<Choice> {
        let width =
            ((nodes_ahead / NODES_PER_SAMPLED_NODE) as usize).clamp(MIN_SAMPLE_WIDTH, MAX_SAMPLE_WIDTH);
        let is_wide = nodes_ahead >= WIDE_NODES;
        let is_better = !self.is_wide && (is_wide || width >= MIN_ENLARGEMENT * self.sample_width);
        let choice = Choice { is_backward: self.guide.is_backward, length, width, is_wide };
        (forecast.nodes >= HARD_ROUND && is_better).then_some(choice)
    }
}
