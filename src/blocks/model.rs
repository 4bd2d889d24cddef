//! Blocks as the textbook searches see them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use super::cells::Cells;
use super::rules::{Arrangement, PlacementId};
use super::{Layout, Metric, Move, Puzzle, read};
use crate::base::choice::choice_enum;
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{ALLOCATION_BYTES, Guarantee, Problem};
use crate::solver::{Diagram, Formula, Model, Settings};

choice_enum! {
    /// Each is consistent. `docs/blocks.md` defines them.
    pub(crate) enum Heuristic as "heuristic" {
        Blocking = "blocking",
        Distance = "distance",
        Zero = "zero",
    }
}

/// The heuristic that the settings name, or the default.
pub(crate) fn check_heuristic(settings: &Settings) -> Result<Formula<Heuristic>, Error> {
    let names: Vec<_> = Heuristic::ALL.iter().map(|&term| (term.name(), term)).collect();
    Formula::parse(settings.heuristic.as_deref().unwrap_or(Heuristic::Blocking.name()), &names)
}

/// A search state. Exchanging identical pieces gives an equal state; the labels are kept only for display.
#[derive(Clone)]
pub struct State {
    pub(super) labelled: Arrangement,
    sorted: Arrangement,
}

impl State {
    fn new(labelled: Arrangement) -> Self {
        let mut sorted = labelled.clone();
        sorted.sort_unstable();
        Self { labelled, sorted }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.sorted == other.sorted
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted.hash(hasher);
    }
}

pub struct BlockModel<'a> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    heuristic: Formula<Heuristic>,
    /// For each goal placement, its distance from every placement of the same class on an otherwise empty board.
    goal_distances: Vec<(PlacementId, Vec<u8>)>,
    goal_cells: Cells,
}

/// The moves to `target` from each placement of its class, with no other piece in the way.
fn distances_to(puzzle: &Puzzle, target: PlacementId) -> Vec<u8> {
    let rules = &puzzle.rules;
    let placements = &rules.classes[rules.placement(target).class].placements;
    let index = |placement: PlacementId| usize::from(placement - placements.start);
    let mut moves = vec![u8::MAX; placements.len()];
    moves[index(target)] = 0;
    let mut queue = VecDeque::from([target]);
    while let Some(at) = queue.pop_front() {
        let count = moves[index(at)].saturating_add(1);
        for (next, _) in rules.reachable(at, Cells::default(), puzzle.metric, Direction::ALL) {
            if count < moves[index(next)] {
                moves[index(next)] = count;
                // Under `Moves`, one move already reaches every reachable placement.
                if puzzle.metric != Metric::Moves {
                    queue.push_back(next);
                }
            }
        }
    }
    moves
}

impl<'a> BlockModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Error> {
        let goal_placements = puzzle.rules.goal_placements.as_deref().unwrap_or_default();
        Ok(Self {
            puzzle,
            order: settings.order,
            heuristic: check_heuristic(settings)?,
            goal_distances: goal_placements
                .iter()
                .map(|&target| (target, distances_to(puzzle, target)))
                .collect(),
            goal_cells: puzzle.rules.occupied(goal_placements),
        })
    }

    fn estimate(&self, heuristic: Heuristic, State { labelled, .. }: &State) -> f64 {
        f64::from(match heuristic {
            Heuristic::Blocking => self.distance(labelled) + self.blockers(labelled),
            Heuristic::Distance => self.distance(labelled),
            Heuristic::Zero => 0,
        })
    }

    /// The sum of an estimate for each class. A move changes only one of them, and by at most one, so the sum is
    /// consistent.
    fn distance(&self, arrangement: &Arrangement) -> u32 {
        let rules = &self.puzzle.rules;
        let class_estimate = |goal_distances: &[(PlacementId, Vec<u8>)]| {
            let class = &rules.classes[rules.placement(goal_distances[0].0).class];
            let nearest = |(_, moves): &(PlacementId, Vec<u8>)| {
                class
                    .pieces
                    .iter()
                    .map(|&piece| moves[usize::from(arrangement[piece] - class.placements.start)])
                    .min()
            };
            let gaps = goal_distances.iter().filter_map(nearest).filter(|&moves| moves > 0);
            (gaps.clone().count() as u32).max(gaps.max().map_or(0, u32::from))
        };
        self.goal_distances
            .chunk_by(|first, second| rules.placement(first.0).class == rules.placement(second.0).class)
            .map(class_estimate)
            .sum()
    }

    /// Counts the pieces that stand on the goal's cells but are not part of the goal. Each must move at least once.
    fn blockers(&self, arrangement: &Arrangement) -> u32 {
        let rules = &self.puzzle.rules;
        let placements = arrangement.iter().map(|&id| rules.placement(id));
        placements
            .filter(|placement| {
                rules.classes[placement.class].targets.is_empty() && placement.cells.overlaps(self.goal_cells)
            })
            .count() as u32
    }
}

impl Problem for BlockModel<'_> {
    type State = State;
    /// The placement left and the placement taken, which do not depend on labels.
    type Action = (PlacementId, PlacementId);
    type Cost = f64;

    fn start(&self) -> State {
        State::new(self.puzzle.start.clone())
    }

    fn is_goal(&self, state: &State) -> bool {
        self.puzzle.rules.is_goal(&state.labelled)
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(Self::Action, State, f64)) {
        let rules = &self.puzzle.rules;
        let mut pieces: Vec<_> = state.labelled.iter().copied().enumerate().collect();
        let occupied = rules.occupied(&state.labelled);
        pieces.sort_by_cached_key(|&(_, from)| rules.placement(from).cells.first());
        for (piece, from) in pieces {
            for (to, _) in
                rules.reachable(from, occupied ^ rules.placement(from).cells, self.puzzle.metric, self.order)
            {
                let mut next = state.labelled.clone();
                next[piece] = to;
                visit((from, to), State::new(next), 1.0);
            }
        }
    }

    fn heuristic(&self, state: &State) -> f64 {
        self.heuristic.evaluate(|term| self.estimate(term, state))
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|_| Guarantee::Consistent)
    }

    fn unit_costs(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<State> {
        let rules = &self.puzzle.rules;
        if rules.goal.pieces.len() < rules.origin.len() {
            return None;
        }
        // If a goal placement is unreachable, the puzzle is refuted before any search, so this value is not used.
        let mut labelled = rules.origin.clone();
        let pieces = rules.classes.iter().flat_map(|class| &class.pieces);
        for (&piece, &placement) in pieces.zip(rules.goal_placements.iter().flatten()) {
            labelled[piece] = placement;
        }
        Some(State::new(labelled))
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut(Self::Action, State, f64)) {
        self.successors(state, |(from, to), before, cost| visit((to, from), before, cost));
    }

    fn heap_bytes(&self) -> usize {
        if self.puzzle.start.spilled() {
            2 * (size_of_val(&self.puzzle.start[..]) + ALLOCATION_BYTES)
        } else {
            0
        }
    }
}

impl Model for BlockModel<'_> {
    type Position = Layout;
    type SolutionMove = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn format_state(&self, state: &State) -> String {
        self.puzzle.rules.write(&self.puzzle.rules.layout(&state.labelled))
    }

    fn position<'s>(&self, state: &'s State) -> Cow<'s, Layout> {
        Cow::Owned(self.puzzle.rules.layout(&state.labelled).in_reading_order())
    }

    fn format_action(&self, from: &State, &hop: &Self::Action) -> String {
        self.puzzle.play_hop(&mut from.labelled.clone(), hop).to_string()
    }

    fn draw_state(&self, state: &State) -> Diagram {
        self.puzzle.rules.diagram(&self.puzzle.rules.layout(&state.labelled))
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<State>, Error> {
        read::find_states(log, &self.puzzle.rules, State::new)
    }

    fn definitions(&self) -> Vec<Message> {
        let keys = |term| match term {
            Heuristic::Blocking => &["define.distance", "define.blocking"][..],
            Heuristic::Distance => &["define.distance"],
            Heuristic::Zero => &["define.zero"],
        };
        self.heuristic.terms().into_iter().flat_map(keys).map(|&key| Message::new(key)).collect()
    }

    fn terms(&self, state: &State) -> Vec<(&'static str, f64)> {
        self.heuristic.terms().into_iter().map(|term| (term.name(), self.estimate(term, state))).collect()
    }

    fn solution(&self, hops: Vec<Self::Action>) -> Vec<Move> {
        self.puzzle.label_moves(hops)
    }
}
