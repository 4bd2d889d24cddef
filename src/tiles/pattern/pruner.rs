//! A finite-state machine that lists the blank's moves, leaving out any that ends a duplicate sequence
//! (after Taylor and Korf).
//!
//! Order move sequences by length, then alphabetically. The first of the optimal solutions contains only
//! sequences that are the first between their two positions, since a better part would make a better whole.
//! So every other sequence may be pruned. They are found by breadth-first search from each cell of the real
//! board, which needs no care about its edges.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::snake;
use crate::base::geometry::Size;
use crate::search::{Limit, Meter, Progress, Task};

/// A move of the blank, with the machine's next state. Zero stands for no move.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition(u32);

impl Transition {
    fn new(from: usize, to: usize, slot: usize, next: u32) -> Self {
        Self(next << 12 | (slot << 10 | from << 5 | to) as u32)
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.0 != 0
    }

    /// The cell that the blank enters, in snake order.
    #[inline(always)]
    pub fn to(self) -> u32 {
        self.0 & 31
    }

    /// The cell that the blank leaves.
    #[inline(always)]
    pub fn from(self) -> u32 {
        self.0 >> 5 & 31
    }

    /// Its place in its state's list.
    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.0 >> 10 & 3
    }

    #[inline(always)]
    pub fn next(self) -> u32 {
        self.0 >> 12
    }
}

pub(super) struct Pruner {
    /// The moves from each state, packed to the front. State `c` is the blank at cell `c` with no history.
    pub states: Vec<[Transition; 4]>,
}

/// A walk of the blank: its first cell, and two bits a move under a leading one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    start: u8,
    moves: u32,
}

impl Walk {
    fn then(self, direction: usize) -> Self {
        Self { moves: self.moves << 2 | direction as u32, ..self }
    }

    fn length(self) -> u32 {
        self.moves.ilog2() / 2
    }
}

/// The cell beyond each cell in each direction.
type Neighbours = Vec<[Option<u8>; 4]>;

impl Pruner {
    /// Prunes duplicates of up to `longest` moves, which is at most 15.
    pub fn new(size: Size, longest: u32, meter: &Meter) -> Result<Self, Limit> {
        let beyond = |cell, way| size.neighbour(snake(size, cell), way).map(|next| snake(size, next) as u8);
        let neighbours: Neighbours =
            (0..size.cells()).map(|cell| crate::Direction::ALL.map(|way| beyond(cell, way))).collect();
        let mut duplicates = Vec::new();
        for start in 0..size.cells() as u8 {
            meter.poll(Progress::counting(Task::Table, u64::from(start), size.cells() as u64))?;
            find_duplicates(start, longest, &neighbours, &mut duplicates);
        }
        Ok(Self { states: match_any(&duplicates, &neighbours) })
    }
}

/// Lists the walks from `start` that reach a position second, though their beginning did not.
fn find_duplicates(start: u8, longest: u32, neighbours: &Neighbours, duplicates: &mut Vec<Walk>) {
    // Five bits a cell; the blank is told by its cell, and holds zero so that a move is two XORs.
    let cells = (0..neighbours.len()).filter(|&cell| cell != usize::from(start));
    let position = cells.fold(0u128, |position, cell| position | (cell as u128 + 1) << (5 * cell));
    let mut seen = FxHashSet::from_iter([position]);
    let mut queue = VecDeque::from([(Walk { start, moves: 1 }, position, start)]);
    while let Some((walk, position, blank)) = queue.pop_front() {
        for (direction, to) in neighbours[usize::from(blank)].into_iter().enumerate() {
            let goes_back = walk.moves > 1 && walk.moves as usize & 3 == direction ^ 2;
            let Some(to) = to.filter(|_| !goes_back || walk.length() == 1) else { continue };
            let tile = position >> (5 * to) & 31;
            let (walk, position) = (walk.then(direction), position ^ tile << (5 * to) ^ tile << (5 * blank));
            if !seen.insert(position) {
                duplicates.push(walk);
            } else if walk.length() < longest {
                queue.push_back((walk, position, to));
            }
        }
    }
}

/// The Aho–Corasick machine that refuses every walk with one of `duplicates` in it.
fn match_any(duplicates: &[Walk], neighbours: &Neighbours) -> Vec<[Transition; 4]> {
    let banned: FxHashSet<Walk> = duplicates.iter().copied().collect();
    // A duplicate that ends in a shorter one adds nothing but states.
    let ends_in_another = |&Walk { mut start, mut moves }: &Walk| {
        (1..moves.ilog2() / 2).rev().any(|left| {
            start = neighbours[usize::from(start)][(moves >> (2 * left) & 3) as usize].unwrap_or(start);
            moves = moves & ((1 << (2 * left)) - 1) | 1 << (2 * left);
            banned.contains(&Walk { start, moves })
        })
    };
    let mut is_banned = FxHashMap::default();
    for &walk in duplicates.iter().filter(|walk| !ends_in_another(walk)) {
        is_banned.extend(
            (0..walk.length()).map(|cut| (Walk { moves: walk.moves >> (2 * cut), ..walk }, cut == 0)),
        );
    }

    // Each state is a walk, the blank's cell, and the state of the longest known walk that it ends in.
    let mut states: Vec<_> =
        (0..neighbours.len() as u8).map(|start| (Walk { start, moves: 1 }, start, None)).collect();
    let mut next: Vec<[Option<u32>; 4]> = Vec::new();
    let mut transitions = Vec::new();
    while let Some(&(walk, blank, suffix)) = states.get(next.len()) {
        let (mut row, mut packed, mut slot) = ([None; 4], [Transition::default(); 4], 0);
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
                packed[slot] = Transition::new(usize::from(blank), usize::from(to), slot, state);
                slot += 1;
            }
        }
        next.push(row);
        transitions.push(packed);
    }
    transitions
}
