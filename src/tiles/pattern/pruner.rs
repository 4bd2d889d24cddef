//! A finite-state machine that lists the blank's moves, leaving out any that ends a duplicate sequence
//! (after Taylor and Korf).
//!
//! Order move sequences by length, then alphabetically. The first of the optimal solutions contains only
//! sequences that are the first between their two positions, since a better part would make a better whole.
//! So every other sequence may be pruned. They are found by breadth-first search from each cell of the real
//! board, which needs no care about its edges.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::layout::snake;
use crate::base::geometry::{Direction, Size};
use crate::cache::Words;
use crate::search::{Limit, Meter, Progress, Task};

/// A move of the blank, with the machine's next state.
///
/// ```text
///   | next: 20 bits | to: 5 | from: 5 | direction: 2 |
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct Transition(pub u32);

impl Transition {
    /// A [`move_number`](Self::move_number) is below this.
    pub const MOVES: usize = 128;

    fn new(from: usize, to: usize, direction: usize, next: u32) -> Self {
        Self(next << 12 | (to << 7 | from << 2 | direction) as u32)
    }

    /// The cell that the blank enters, in snake order.
    #[inline(always)]
    pub fn to(self) -> u32 {
        self.0 >> 7 & 31
    }

    /// The cell that the blank leaves.
    #[inline(always)]
    pub fn from(self) -> u32 {
        self.0 >> 2 & 31
    }

    /// Its index in `Direction::ALL`.
    #[inline(always)]
    pub fn direction(self) -> u32 {
        self.0 & 3
    }

    /// Tells the moves of the board apart, whatever the machine's state.
    #[inline(always)]
    pub fn move_number(self) -> usize {
        self.0 as usize % Self::MOVES
    }

    #[inline(always)]
    pub fn next(self) -> u32 {
        self.0 >> 12
    }
}

/// No move undoes the one before, so a state with a history has at most this many.
pub(super) const MAX_MOVES: usize = 3;
/// A state's transitions, packed to the front, and in the last place their number.
pub(super) type State = [u32; MAX_MOVES + 1];
type Moves = SmallVec<[Transition; 4]>;

/// State `c` is the blank at cell `c` with no history.
pub(super) struct Pruner {
    first_moves: Vec<Moves>,
    /// They are read at random, like a table.
    states: Words,
}

/// A walk of the blank: its first cell, and two bits a move under a leading one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    start: u8,
    moves: u32,
}

impl Walk {
    fn empty(start: u8) -> Self {
        Self { start, moves: 1 }
    }

    fn then(self, direction: usize) -> Self {
        Self { moves: self.moves << 2 | direction as u32, ..self }
    }

    fn length(self) -> u32 {
        self.moves.ilog2() / 2
    }

    /// Whether a move in this direction takes back the last one.
    fn is_undone_by(self, direction: usize) -> bool {
        self.length() > 0 && self.moves as usize & 3 == direction ^ 2
    }

    fn without_last(self, count: u32) -> Self {
        Self { moves: self.moves >> (2 * count), ..self }
    }

    /// The walk from its second cell on. It must have a move.
    fn without_first(self, neighbours: &Neighbours) -> Self {
        let rest_bits = 2 * (self.length() - 1);
        let first = (self.moves >> rest_bits & 3) as usize;
        let start = neighbours[usize::from(self.start)][first].unwrap_or(self.start);
        let leading_one = 1 << rest_bits;
        Self { start, moves: leading_one | (self.moves & (leading_one - 1)) }
    }
}

/// The cell beyond each cell in each direction.
type Neighbours = Vec<[Option<u8>; 4]>;

impl Pruner {
    /// Prunes duplicates of up to `max_length` moves, which is at most 15.
    pub fn new(size: Size, max_length: u32, meter: &Meter) -> Result<Self, Limit> {
        let beyond = |cell, direction| {
            size.neighbour(snake(size, cell), direction).map(|next| snake(size, next) as u8)
        };
        let neighbours: Neighbours =
            (0..size.cells()).map(|cell| Direction::ALL.map(|direction| beyond(cell, direction))).collect();
        let mut duplicates = Vec::new();
        for start in 0..size.cells() as u8 {
            meter.poll(Progress::counting(Task::Table, u64::from(start), size.cells() as u64))?;
            find_duplicates(start, max_length, &neighbours, &mut duplicates);
        }
        let mut first_moves = aho_corasick(&duplicates, &neighbours);
        let mut words = Words::zeroed(first_moves.len() * size_of::<State>() / 8, meter)?;
        let states: &mut [State] = bytemuck::cast_slice_mut(&mut words);
        for (state, moves) in states.iter_mut().zip(&first_moves).skip(size.cells()) {
            state[..moves.len()].iter_mut().zip(moves).for_each(|(place, transition)| *place = transition.0);
            state[MAX_MOVES] = moves.len() as u32;
        }
        first_moves.truncate(size.cells());
        first_moves.shrink_to_fit();
        Ok(Self { first_moves, states: words })
    }

    /// Those with no history are empty.
    pub fn states(&self) -> &[State] {
        bytemuck::cast_slice(&self.states)
    }

    /// Every move of the blank on the board.
    pub fn every_move(&self) -> impl Iterator<Item = Transition> {
        self.first_moves.iter().flatten().copied()
    }

    /// The moves from any state.
    #[inline(always)]
    pub fn moves(&self, state: u32) -> impl Iterator<Item = Transition> {
        let first = self.first_moves.get(state as usize).into_iter().flatten().copied();
        let state = &self.states()[state as usize];
        first.chain(state[..state[MAX_MOVES] as usize].iter().map(|&bits| Transition(bits)))
    }
}

/// Lists the walks from `start` that reach a position already reached by an earlier walk, and have no prefix that
/// does.
fn find_duplicates(start: u8, max_length: u32, neighbours: &Neighbours, duplicates: &mut Vec<Walk>) {
    // A position takes five bits a cell. The blank is zero, so a move is two XORs.
    let cells = (0..neighbours.len()).filter(|&cell| cell != usize::from(start));
    let position = cells.fold(0u128, |position, cell| position | (cell as u128 + 1) << (5 * cell));
    let mut seen = FxHashSet::from_iter([position]);
    let mut queue = VecDeque::from([(Walk::empty(start), position, start)]);
    while let Some((walk, position, blank)) = queue.pop_front() {
        for (direction, to) in neighbours[usize::from(blank)].into_iter().enumerate() {
            let Some(to) = to else { continue };
            // Undoing a move is listed only as a walk of two moves. Longer walks that end in it would be redundant.
            if walk.is_undone_by(direction) && walk.length() > 1 {
                continue;
            }
            let tile = position >> (5 * to) & 31;
            let position = position ^ tile << (5 * to) ^ tile << (5 * blank);
            let walk = walk.then(direction);
            if !seen.insert(position) {
                duplicates.push(walk);
            } else if walk.length() < max_length {
                queue.push_back((walk, position, to));
            }
        }
    }
}

/// Maps each duplicate to true, and each proper prefix of one to false.
fn mark_prefixes(duplicates: &[Walk], neighbours: &Neighbours) -> FxHashMap<Walk, bool> {
    let banned: FxHashSet<Walk> = duplicates.iter().copied().collect();
    let ends_in_another = |mut walk: Walk| {
        while walk.length() > 1 {
            walk = walk.without_first(neighbours);
            if banned.contains(&walk) {
                return true;
            }
        }
        false
    };
    let mut is_banned = FxHashMap::default();
    // A duplicate that ends in a shorter one adds nothing but states.
    for &walk in duplicates.iter().filter(|&&walk| !ends_in_another(walk)) {
        is_banned.extend((0..walk.length()).map(|cut| (walk.without_last(cut), cut == 0)));
    }
    is_banned
}

/// The Aho–Corasick machine that refuses every walk with one of `duplicates` in it.
fn aho_corasick(duplicates: &[Walk], neighbours: &Neighbours) -> Vec<Moves> {
    let is_banned = mark_prefixes(duplicates, neighbours);
    // Each state is a walk, the blank's cell, and its failure link: the state of the walk's longest known proper
    // suffix.
    let mut states: Vec<_> =
        (0..neighbours.len() as u8).map(|start| (Walk::empty(start), start, None)).collect();
    let mut next: Vec<[Option<u32>; 4]> = Vec::new();
    let mut transitions = Vec::new();
    while let Some(&(walk, blank, suffix)) = states.get(next.len()) {
        let mut row = [None; 4];
        let mut packed = Moves::new();
        for (direction, to) in neighbours[usize::from(blank)].into_iter().enumerate() {
            let Some(to) = to else { continue };
            let fallback = suffix.map_or(Some(u32::from(to)), |suffix: u32| next[suffix as usize][direction]);
            row[direction] = match is_banned.get(&walk.then(direction)) {
                Some(false) if fallback.is_some() => {
                    states.push((walk.then(direction), to, fallback));
                    Some(states.len() as u32 - 1)
                }
                Some(_) => None,
                None => fallback,
            };
            if let Some(state) = row[direction] {
                packed.push(Transition::new(usize::from(blank), usize::from(to), direction, state));
            }
        }
        next.push(row);
        transitions.push(packed);
    }
    transitions
}
