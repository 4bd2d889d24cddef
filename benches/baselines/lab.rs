//! What watching costs: textbook A* on the hardest 3x3, beside the `pathfinding` crate's, which has no observer.

use std::hint::black_box;

use huarong::Direction;
use huarong::search::{Algorithm, Limits, Problem, Search, Step, Strategy};
use huarong::tiles::Board;

use crate::harness::{Bench, print_row, race, seconds};

/// With no heuristic, both searches expand nearly every position.
struct Blind {
    start: Board,
    goal: Board,
}

fn successors(board: &Board) -> impl Iterator<Item = (Direction, Board)> + use<> {
    let board = board.clone();
    Direction::ALL.into_iter().filter_map(move |direction| {
        let mut next = board.clone();
        next.slide(direction).map(|_| (direction, next))
    })
}

impl Problem for Blind {
    type State = Board;
    type Action = Direction;
    type Cost = u32;

    fn start(&self) -> Board {
        self.start.clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Direction, Board, u32)) {
        successors(board).for_each(|(direction, next)| visit(direction, next, 1));
    }
}

pub fn run(_bench: &Bench) {
    let [start, goal] = ["867254301", "123456780"].map(|text| text.parse().expect("a board"));
    let problem = Blind { start, goal };
    let search =
        || Search::new(&problem, Strategy::new(Algorithm::AStar), &Limits::new()).expect("no options");
    let with_cost = |board: &Board| successors(board).map(|(_, next)| (next, 1u32));
    let plain =
        || pathfinding::prelude::astar(&problem.start, with_cost, |_| 0, |board| problem.is_goal(board));
    let watch = || search().watch(&mut |step: Step<Board, Direction>| drop(black_box(step)));
    let [baseline, unwatched, watched] = race(
        21,
        [&|| vec![seconds(plain)], &|| vec![seconds(|| search().try_run())], &|| vec![seconds(watch)]],
    );
    print_row("pathfinding", baseline, None);
    print_row("unwatched", unwatched, Some(baseline));
    print_row("watched", watched, Some(baseline));
}
