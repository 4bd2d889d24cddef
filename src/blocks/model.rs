//! Blocks as the textbook searches see them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use super::cells::Cells;
use super::rules::{Arrangement, SpotId};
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

/// Equal to any position with like pieces exchanged. It keeps its labels only to be shown.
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
    /// For each wanted spot, the moves to it from each spot of its class with no other piece in the way.
    approaches: Vec<(SpotId, Vec<u8>)>,
    goal_cells: Cells,
}

/// The moves to `target` from each spot of its class, with no other piece in the way.
fn approach(puzzle: &Puzzle, target: SpotId) -> Vec<u8> {
    let rules = &puzzle.rules;
    let spots = &rules.classes[rules.spot(target).class].spots;
    let index = |spot: SpotId| usize::from(spot - spots.start);
    let mut moves = vec![u8::MAX; spots.len()];
    moves[index(target)] = 0;
    let mut queue = VecDeque::from([target]);
    while let Some(at) = queue.pop_front() {
        let count = moves[index(at)].saturating_add(1);
        for (next, _) in rules.reach(at, Cells::default(), puzzle.metric, Direction::ALL) {
            if count < moves[index(next)] {
                moves[index(next)] = count;
                // Along any path, one move reaches all that can be reached.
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
        let wanted = puzzle.rules.wanted.as_deref().unwrap_or_default();
        Ok(Self {
            puzzle,
            order: settings.order,
            heuristic: check_heuristic(settings)?,
            approaches: wanted.iter().map(|&target| (target, approach(puzzle, target))).collect(),
            goal_cells: puzzle.rules.occupied(wanted),
        })
    }

    fn estimate(&self, heuristic: Heuristic, State { labelled, .. }: &State) -> f64 {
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
    type State = State;
    /// The spot left and the spot taken, which do not depend on labels.
    type Action = (SpotId, SpotId);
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
        pieces.sort_by_cached_key(|&(_, from)| rules.spot(from).cells.first());
        for (piece, from) in pieces {
            for (to, _) in
                rules.reach(from, occupied ^ rules.spot(from).cells, self.puzzle.metric, self.order)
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
        // With no spot for some piece the goal is refuted before any search, so any position will do.
        let mut labelled = rules.origin.clone();
        let pieces = rules.classes.iter().flat_map(|class| &class.pieces);
        for (&piece, &spot) in pieces.zip(rules.wanted.iter().flatten()) {
            labelled[piece] = spot;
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
