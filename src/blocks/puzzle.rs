//! A layout and a goal, as a member of the families.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::layout::Layout;
use super::model::BlockModel;
use super::read::{Setup, read_puzzle};
use super::rules::{Arrangement, Rules, SpotId};
use super::{Metric, Move, notation, packed};
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::input::decode;
use crate::search::{Meter, Outcome};
use crate::solver::Solver;
use crate::solver::{Family, JobError, Reading};

/// A layout, a goal and a way to count. It parses from every form that the command line reads, and displays
/// as `start -> goal`.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) rules: Arc<Rules>,
    pub(crate) metric: Metric,
    pub(crate) start: Arrangement,
}

impl Puzzle {
    pub(super) fn new(start: Layout, goal: Layout, lanes: bool) -> Result<Self, Error> {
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
        Ok(Self::new(self.rules.layout(&self.start), self.rules.goal.clone(), lanes)?.metric(self.metric))
    }

    /// Says which count is in use, since 81 against 116 confuses everyone.
    #[cfg(feature = "engine")]
    pub(crate) fn counting(&self) -> crate::base::message::Message {
        crate::base::message::Message::new(match self.metric {
            Metric::Moves => "blocks.counting-moves",
            Metric::Slides => "blocks.counting-slides",
            Metric::Steps => "blocks.counting-steps",
        })
    }

    fn solve_packed(&self, solver: &Solver, advising: bool) -> Result<Outcome<Move>, Error> {
        use crate::search::{Algorithm, Stats, Verdict};
        if let Some(argument) = self.quick_refutation() {
            return Ok(Outcome::new(Verdict::Unsolvable, 0.0, argument, Stats::default()));
        }
        packed::solve(self, solver, advising)
            .map_or_else(|| solver.clone().algorithm(Algorithm::Bfs).solve(self), Ok)
    }

    /// Every move of one piece.
    pub(crate) fn moves_of(
        &self,
        piece: usize,
        arrangement: &Arrangement,
    ) -> impl Iterator<Item = Move> + use<'_> {
        let others = self.rules.occupied(arrangement) ^ self.rules.spot(arrangement[piece]).cells;
        let reached = self.rules.reach(arrangement[piece], others, self.metric, Direction::ALL);
        reached.into_iter().map(move |way| Move::new(&self.rules, piece, way))
    }

    /// Gives labels and paths to a solution that was found as pairs of spots.
    pub(super) fn label_moves(&self, hops: Vec<(SpotId, SpotId)>) -> Vec<Move> {
        let mut arrangement = self.start.clone();
        let label = |(from, to)| {
            let piece = arrangement
                .iter()
                .position(|&spot| spot == from)
                .expect("a solution moves pieces that are there");
            let step = self
                .moves_of(piece, &arrangement)
                .find(|step| step.to == to)
                .expect("a solution's moves are legal");
            arrangement[piece] = to;
            step
        };
        hops.into_iter().map(label).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} -> {}", self.write_state(&self.start), self.write_goal())
    }
}

impl crate::Puzzle for Puzzle {
    type Move = Move;
}

impl Family for Puzzle {
    type State = Arrangement;
    type Step = Move;
    type Setup = Setup;
    type Model<'a> = BlockModel<'a>;

    fn read(bytes: &[u8], setup: &Setup) -> Result<Reading<Self>, Error> {
        read_puzzle(&decode(bytes)?, setup)
    }

    fn initial(&self) -> Arrangement {
        self.start.clone()
    }

    fn starting_at(&self, start: Arrangement) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, arrangement: &Arrangement) -> bool {
        self.rules.is_goal(arrangement)
    }

    fn write_state(&self, arrangement: &Arrangement) -> String {
        self.rules.write(&self.rules.layout(arrangement))
    }

    fn write_goal(&self) -> String {
        self.rules.write(&self.rules.goal)
    }

    fn play(&self, arrangement: &mut Arrangement, step: &Move) -> f64 {
        arrangement[step.piece] = step.to;
        1.0
    }

    fn read_steps(&self, text: &str) -> Result<Vec<Move>, Error> {
        notation::read_moves(&self.rules, self.metric, self.start.clone(), text)
    }

    fn write_steps(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|step| step.to_string().into()).collect()
    }

    fn quick_refutation(&self) -> Option<&'static str> {
        self.rules.wanted.is_none().then_some("reach")
    }

    fn solve_tuned(&self, solver: &Solver) -> Result<Outcome<Move>, Error> {
        self.solve_packed(solver, false)
    }

    fn advise(&self, solver: &Solver) -> Result<Outcome<Move>, Error> {
        self.solve_packed(solver, true)
    }

    fn model(&self, solver: &Solver, _meter: &Meter) -> Result<BlockModel<'_>, JobError> {
        Ok(BlockModel::new(self, solver)?)
    }
}
