//! Blocks as the textbook searches see them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use super::cells::Cells;
use super::rules::{Arrangement, SpotId};
use super::{Move, Puzzle};
use crate::base::choice::choice_enum;
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::search::{Guarantee, Problem};
use crate::solver::Formula;
use crate::solver::Solver;
use crate::solver::{Family, Model};

choice_enum! {
    /// Each is consistent. `docs/blocks.md` defines them.
    pub(crate) enum Heuristic as "heuristic" {
        Blocking = "blocking",
        Distance = "distance",
        Zero = "zero",
    }
}

/// The heuristic that the solver names, or the default.
pub(crate) fn check_heuristic(solver: &Solver) -> Result<Formula<Heuristic>, Error> {
    solver.refuse_tile_options()?;
    Formula::parse(
        solver.heuristic.as_deref().unwrap_or(Heuristic::Blocking.name()),
        &Heuristic::ALL.iter().map(|&term| (term.name(), term)).collect::<Vec<_>>(),
    )
}

/// Equal to any position with like pieces exchanged. It keeps its labels only to be shown.
#[derive(Clone)]
pub struct Position {
    labelled: Arrangement,
    sorted: Arrangement,
}

impl Position {
    fn new(labelled: Arrangement) -> Self {
        let mut sorted = labelled.clone();
        sorted.sort_unstable();
        Self { labelled, sorted }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.sorted == other.sorted
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted.hash(hasher);
    }
}

pub struct BlockModel<'a> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    heuristic: Formula<Heuristic>,
    /// For each wanted spot, the moves to it from each spot of its class with no other piece in the way.
    approaches: Vec<(SpotId, Vec<u8>)>,
    goal_cells: Cells,
}

impl<'a> BlockModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: &Solver) -> Result<Self, Error> {
        let (rules, wanted) = (&puzzle.rules, puzzle.rules.wanted.as_deref().unwrap_or_default());
        let approach = |&target: &SpotId| {
            let spots = &rules.classes[rules.spot(target).class].spots;
            let (mut moves, mut queue) = (vec![u8::MAX; spots.len()], VecDeque::from([(target, 0u8)]));
            moves[usize::from(target - spots.start)] = 0;
            while let Some((at, count)) = queue.pop_front() {
                for (next, _) in rules.reach(at, Cells::default(), puzzle.metric, Direction::ALL) {
                    if moves[usize::from(next - spots.start)] > count.saturating_add(1) {
                        moves[usize::from(next - spots.start)] = count + 1;
                        // Along any path, one move reaches all that can be reached.
                        queue.extend((puzzle.metric != super::Metric::Moves).then_some((next, count + 1)));
                    }
                }
            }
            (target, moves)
        };
        let (approaches, goal_cells) = (wanted.iter().map(approach).collect(), rules.occupied(wanted));
        Ok(Self { puzzle, order: solver.order, heuristic: check_heuristic(solver)?, approaches, goal_cells })
    }

    fn estimate(&self, heuristic: Heuristic, Position { labelled, .. }: &Position) -> f64 {
        f64::from(match heuristic {
            Heuristic::Blocking => self.distance(labelled) + self.blockers(labelled),
            Heuristic::Distance => self.distance(labelled),
            Heuristic::Zero => 0,
        })
    }

    /// A move changes one class's share, by one at most, so the sum is consistent.
    fn distance(&self, arrangement: &Arrangement) -> u32 {
        let rules = &self.puzzle.rules;
        let share = |approaches: &[(SpotId, Vec<u8>)]| {
            let class = &rules.classes[rules.spot(approaches[0].0).class];
            let nearest = |(_, moves): &(SpotId, Vec<u8>)| {
                class
                    .pieces
                    .iter()
                    .map(|&piece| moves[usize::from(arrangement[piece] - class.spots.start)])
                    .min()
            };
            let gaps = approaches.iter().filter_map(nearest).filter(|&moves| moves > 0);
            (gaps.clone().count() as u32).max(gaps.max().map_or(0, u32::from))
        };
        self.approaches
            .chunk_by(|first, second| rules.spot(first.0).class == rules.spot(second.0).class)
            .map(share)
            .sum()
    }

    /// The pieces with no part in the goal that stand on its cells. Each must move.
    fn blockers(&self, arrangement: &Arrangement) -> u32 {
        let rules = &self.puzzle.rules;
        let spots = arrangement.iter().map(|&id| rules.spot(id));
        spots
            .filter(|spot| {
                rules.classes[spot.class].targets.is_empty() && spot.cells.overlaps(self.goal_cells)
            })
            .count() as u32
    }
}

impl Problem for BlockModel<'_> {
    type State = Position;
    /// The spot left and the spot taken, which do not depend on labels.
    type Action = (SpotId, SpotId);
    type Cost = f64;

    fn start(&self) -> Position {
        Position::new(self.puzzle.initial())
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.puzzle.is_goal(&position.labelled)
    }

    fn successors(&self, position: &Position, mut visit: impl FnMut(Self::Action, Position, f64)) {
        let (rules, mut pieces) =
            (&self.puzzle.rules, position.labelled.iter().copied().enumerate().collect::<Vec<_>>());
        let occupied = rules.occupied(&position.labelled);
        pieces.sort_by_cached_key(|&(_, from)| rules.spot(from).cells.first());
        for (piece, from) in pieces {
            for (to, _) in
                rules.reach(from, occupied ^ rules.spot(from).cells, self.puzzle.metric, self.order)
            {
                let mut next = position.labelled.clone();
                next[piece] = to;
                visit((from, to), Position::new(next), 1.0);
            }
        }
    }

    fn heuristic(&self, position: &Position) -> f64 {
        self.heuristic.evaluate(|term| self.estimate(term, position))
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|_| Guarantee::Consistent)
    }

    fn unit_costs(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Position> {
        let rules = &self.puzzle.rules;
        if rules.goal.pieces.len() < rules.origin.len() {
            return None;
        }
        // With no spot for some piece the goal is refuted before any search, so any position will do.
        let mut labelled = rules.origin.clone();
        let pieces = rules.classes.iter().flat_map(|class| &class.pieces);
        pieces.zip(rules.wanted.iter().flatten()).for_each(|(&piece, &spot)| labelled[piece] = spot);
        Some(Position::new(labelled))
    }

    fn predecessors(&self, position: &Position, mut visit: impl FnMut(Self::Action, Position, f64)) {
        self.successors(position, |(from, to), before, cost| visit((to, from), before, cost));
    }

    fn heap_bytes(&self) -> usize {
        if self.puzzle.start.spilled() { 2 * (size_of_val(&self.puzzle.start[..]) + 16) } else { 0 }
    }
}

impl Model for BlockModel<'_> {
    type Step = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn write_state(&self, position: &Position) -> String {
        self.puzzle.write_state(&position.labelled)
    }

    fn terms(&self, position: &Position) -> Vec<(&'static str, f64)> {
        self.heuristic.terms().into_iter().map(|term| (term.name(), self.estimate(term, position))).collect()
    }

    fn steps(&self, hops: Vec<Self::Action>) -> Vec<Move> {
        self.puzzle.label_moves(hops)
    }
}
