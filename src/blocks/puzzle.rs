//! A layout, a goal and a way to count.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{Arrangement, PlacementId, Rules};
use super::{Layout, Metric, Move};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::Message;

/// A layout, a goal and a way to count. It parses from every form that the command line reads, and displays
/// as `start -> goal`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "PlainPuzzle", try_from = "PlainPuzzle")]
pub struct Puzzle {
    pub(crate) rules: Arc<Rules>,
    pub(crate) metric: Metric,
    pub(crate) start: Arrangement,
}

impl Puzzle {
    /// The puzzle of bringing the pieces that `goal` draws to their places. The goal need not draw the walls,
    /// and a label that the start lacks means any piece of that shape.
    ///
    /// # Errors
    /// If the two differ in size, or the goal is empty or draws a piece or a wall that the start lacks.
    pub fn new(start: Layout, goal: Layout) -> Result<Self, Error> {
        let goal = goal.as_goal_of(&start)?;
        Self::with_lanes(start.with_soldiers_numbered(), goal, false)
    }

    /// The traditional game: the one 2x2 piece of a 4x5 board must reach the bottom centre.
    ///
    /// # Errors
    /// `needs-goal` for any other layout.
    pub fn traditional(start: Layout) -> Result<Self, Error> {
        let goal = start
            .traditional_goal()
            .ok_or_else(|| error!(NeedsGoal, "blocks.needs-goal", size = start.size))?;
        Self::new(start, goal)
    }

    pub(super) fn with_lanes(start: Layout, goal: Layout, lanes: bool) -> Result<Self, Error> {
        let rules = Arc::new(Rules::new(start, goal, lanes)?);
        Ok(Self { start: rules.origin.clone(), rules, metric: Metric::Moves })
    }

    /// Counts moves this way.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Keeps each piece to its long axis, or frees it: single cells move freely, and thick pieces not at all.
    ///
    /// # Errors
    /// `too-large` if the pieces then have more than 65,535 places between them.
    pub fn lanes(self, lanes: bool) -> Result<Self, Error> {
        Ok(Self::with_lanes(self.rules.layout(&self.start), self.goal(), lanes)?.metric(self.metric))
    }

    /// The start.
    pub fn start(&self) -> Layout {
        self.rules.layout(&self.start).in_reading_order()
    }

    /// The goal, which holds only the pieces that matter.
    pub fn goal(&self) -> Layout {
        self.rules.goal.clone()
    }

    /// What counts as one move.
    pub fn counted_in(&self) -> Metric {
        self.metric
    }

    /// Whether each piece keeps to its long axis.
    pub fn has_lanes(&self) -> bool {
        self.rules.lanes
    }

    /// Says which count is in use, since 81 against 116 confuses everyone.
    /// What counts as one move, in a sentence.
    pub fn counting(&self) -> Message {
        Message::new(match self.metric {
            Metric::Moves => "blocks.counting-moves",
            Metric::Slides => "blocks.counting-slides",
            Metric::Steps => "blocks.counting-steps",
        })
    }

    /// Every move of one piece, with the placement where it ends.
    pub(crate) fn moves_of(
        &self,
        piece: usize,
        arrangement: &Arrangement,
    ) -> impl Iterator<Item = (PlacementId, Move)> + use<'_> {
        let others = self.rules.occupied(arrangement) ^ self.rules.placement(arrangement[piece]).cells;
        let reached = self.rules.reachable(arrangement[piece], others, self.metric, Direction::ALL);
        let label = &self.rules.start.pieces[piece].label;
        reached.into_iter().map(|(to, path)| (to, Move { label: Arc::clone(label), path }))
    }

    /// The one move that takes a piece to a placement, if there is one.
    pub(super) fn move_to(&self, piece: usize, to: PlacementId, arrangement: &Arrangement) -> Option<Move> {
        self.moves_of(piece, arrangement).find(|(end, _)| *end == to).map(|(_, found)| found)
    }

    /// Plays the move that a search found as a pair of placements, and gives it its label and path.
    pub(super) fn play_hop(
        &self,
        arrangement: &mut Arrangement,
        (from, to): (PlacementId, PlacementId),
    ) -> Move {
        let piece = arrangement
            .iter()
            .position(|&placement| placement == from)
            .expect("a search moves pieces that are there");
        let played = self.move_to(piece, to, arrangement).expect("a search's moves are legal");
        arrangement[piece] = to;
        played
    }

    /// Gives labels and paths to a solution that was found as pairs of placements.
    pub(super) fn label_moves(&self, hops: Vec<(PlacementId, PlacementId)>) -> Vec<Move> {
        let mut arrangement = self.start.clone();
        hops.into_iter().map(|hop| self.play_hop(&mut arrangement, hop)).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} -> {}", self.rules.write(&self.start()), self.rules.write(&self.rules.goal))
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        PlainPuzzle::from(self.clone()) == PlainPuzzle::from(other.clone())
    }
}

impl Eq for Puzzle {}

#[derive(PartialEq, Serialize, Deserialize)]
struct PlainPuzzle {
    start: Layout,
    goal: Layout,
    metric: Metric,
    lanes: bool,
}

impl From<Puzzle> for PlainPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        let goal = puzzle.goal().in_reading_order();
        Self { start: puzzle.start(), goal, metric: puzzle.metric, lanes: puzzle.has_lanes() }
    }
}

impl TryFrom<PlainPuzzle> for Puzzle {
    type Error = Error;

    fn try_from(PlainPuzzle { start, goal, metric, lanes }: PlainPuzzle) -> Result<Self, Error> {
        let goal = goal.as_goal_of(&start)?;
        Ok(Self::with_lanes(start.with_soldiers_numbered(), goal, lanes)?.metric(metric))
    }
}
