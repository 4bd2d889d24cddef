//! The whole of A*, written to be read. It uses nothing from the library.
//!
//! Run it with `cargo run --example astar`. It keeps the default conventions of `huarong tiles trace`, so the
//! two expand the same nodes in the same order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

/// An entry of OPEN.
struct Node<State> {
    state: State,
    /// The cost of the best path found to the state.
    g: u32,
    /// The estimate of the cost from the state to a goal.
    h: u32,
}

/// The work that a search did.
#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    /// Nodes whose children were made. The goal is not one.
    pub expanded: u64,
    /// Children made, duplicates included. The start is not one.
    pub generated: u64,
    /// Cheaper paths found to a node in OPEN.
    pub updated: u64,
    /// Cheaper paths found to a node in CLOSED. A consistent heuristic causes none.
    pub reopened: u64,
}

/// The states from `start` to a goal and the cost of that path, or `None` if no goal can be reached.
///
/// `successors` lists the states one move away, each with the move's cost. The path is a cheapest one if
/// `heuristic` never overestimates.
pub fn astar<State: Clone + Eq + Hash>(
    start: State,
    is_goal: impl Fn(&State) -> bool,
    successors: impl Fn(&State) -> Vec<(State, u32)>,
    heuristic: impl Fn(&State) -> u32,
    counts: &mut Counts,
) -> Option<(Vec<State>, u32)> {
    // OPEN: the nodes that wait, oldest first. A heap with an index is faster than a list, but less plain.
    let mut open = vec![Node { g: 0, h: heuristic(&start), state: start }];
    // CLOSED: each expanded state, with its g.
    let mut closed = HashMap::new();
    // The state before each state, on the best path found to it.
    let mut parents = HashMap::new();

    loop {
        // Take the least f = g + h, then the greatest g, then the oldest. If OPEN is empty, `?` gives `None`.
        let best = (0..open.len()).min_by_key(|&i| (open[i].g + open[i].h, Reverse(open[i].g)))?;
        let node = open.remove(best);
        if is_goal(&node.state) {
            return Some((path_to(node.state, &parents), node.g));
        }
        closed.insert(node.state.clone(), node.g);
        counts.expanded += 1;

        for (child, cost) in successors(&node.state) {
            if parents.get(&node.state) == Some(&child) {
                continue; // Going straight back never helps.
            }
            counts.generated += 1;
            let g = node.g + cost;

            if let Some(i) = open.iter().position(|waiting| waiting.state == child) {
                if open[i].g <= g {
                    continue; // It is waiting already, by a path as cheap.
                }
                open.remove(i);
                counts.updated += 1;
            } else if let Some(&closed_g) = closed.get(&child) {
                if closed_g <= g {
                    continue; // It was expanded already, by a path as cheap.
                }
                closed.remove(&child);
                counts.reopened += 1;
            }

            // The child is new, or this is the cheapest path to it so far.
            parents.insert(child.clone(), node.state.clone());
            open.push(Node { g, h: heuristic(&child), state: child });
        }
    }
}

/// Follows the parents from `goal` back to the start, which has none.
fn path_to<State: Clone + Eq + Hash>(goal: State, parents: &HashMap<State, State>) -> Vec<State> {
    let mut path = vec![goal];
    while let Some(parent) = parents.get(&path[path.len() - 1]) {
        path.push(parent.clone());
    }
    path.reverse();
    path
}

/// The 8-puzzle, row by row, with 0 for the blank.
pub type Board = [u16; 9];

/// The row and the column of a tile.
fn locate(board: &Board, tile: u16) -> (usize, usize) {
    let cell = board.iter().position(|&other| other == tile).expect("a board has every tile");
    (cell / 3, cell % 3)
}

/// The boards that come of moving the blank left, up, right and down. Each move costs 1.
pub fn slides(board: &Board) -> Vec<(Board, u32)> {
    let (row, column) = locate(board, 0);
    let blank = 3 * row + column;
    let left = (column > 0).then(|| blank - 1);
    let up = (row > 0).then(|| blank - 3);
    let right = (column < 2).then(|| blank + 1);
    let down = (row < 2).then(|| blank + 3);

    let mut children = Vec::new();
    for neighbour in [left, up, right, down].into_iter().flatten() {
        let mut child = *board;
        child.swap(blank, neighbour);
        children.push((child, 1));
    }
    children
}

/// P, the Manhattan distance: the rows and columns between each tile and its place in `goal`.
pub fn manhattan(board: &Board, goal: &Board) -> u32 {
    let mut distance = 0;
    for tile in 1..=8 {
        let (row, column) = locate(board, tile);
        let (goal_row, goal_column) = locate(goal, tile);
        distance += row.abs_diff(goal_row) + column.abs_diff(goal_column);
    }
    distance as u32
}

fn main() {
    let start = [2, 8, 3, 1, 6, 4, 7, 0, 5];
    let goal = [1, 2, 3, 8, 0, 4, 7, 6, 5];
    let mut counts = Counts::default();
    match astar(start, |board| *board == goal, slides, |board| manhattan(board, &goal), &mut counts) {
        Some((path, cost)) => {
            for board in path {
                println!("{:?} {:?} {:?}", &board[..3], &board[3..6], &board[6..]);
            }
            println!("Solved in {cost} moves.");
        }
        None => println!("The goal cannot be reached."),
    }
    println!("{counts:?}");
}
