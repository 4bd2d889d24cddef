//! The method that people use: a line at a time, the last two of a line together, then two rows by columns.
//!
//! The stage depends only on the board, and its moves are the fewest for its aim. So every move that follows the
//! coach comes nearer to that aim or a later one, and a player who strays gets advice for the board as it then is.

mod plan;
mod subgoal;

use std::mem::take;

use self::plan::{Pair, Part, parts};
use self::subgoal::{Subgoal, TileCells};
use super::{Board, Puzzle};
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::play::Stage;
use crate::search::{JobError, Limits};

/// What to do next, before its moves are found.
struct Task {
    aim: Message,
    reasons: Vec<Message>,
    /// Each tile that it is about, with the cell that it should reach.
    targets: Vec<(u16, usize)>,
    /// Other positions of those tiles that also complete the task.
    alternatives: Vec<TileCells>,
    /// The cells that those tiles must keep to, or none for all that are free.
    window: Vec<usize>,
}

impl Task {
    fn new(aim: Message, reason: Message, targets: Vec<(u16, usize)>) -> Self {
        Self { aim, reasons: vec![reason], targets, alternatives: Vec::new(), window: Vec::new() }
    }
}

/// The last two of a line cannot go in one after the other: the first is parked in the corner, the second is brought
/// next to it, and they turn in together.
fn task_for_pair(pair: &Pair, finished: &[usize], board: &Board, goal: &Board) -> Task {
    let [first, second] = [pair.near, pair.corner].map(|cell| goal.tiles()[cell]);
    let cells = board.cells();
    let [first_at, second_at] = [first, second].map(|tile| usize::from(cells[usize::from(tile)]));
    let pair_message = |key| message!(key, first = first, second = second);
    let is_ready = first_at == pair.corner && second_at == pair.beside_corner;
    let is_turning = first_at == pair.near && second_at == pair.beside_corner && board.blank() == pair.corner;
    let is_outside = |cell: usize| !pair.window.contains(&cell) && !finished.contains(&cell);
    let is_doorway = |&&cell: &&usize| board.size().neighbours(cell).any(|(_, beside)| is_outside(beside));
    // Standing in every doorway of the window, the two would shut the blank out.
    let is_shut = is_outside(board.blank())
        && pair.window.iter().filter(is_doorway).all(|cell| [first_at, second_at].contains(cell));
    let are_close = pair.window.contains(&first_at) && pair.window.contains(&second_at) && !is_shut;
    let mut task = if is_ready || is_turning {
        Task::new(
            pair_message("coach.turn"),
            pair_message("coach.turn-why"),
            vec![(first, pair.near), (second, pair.corner)],
        )
    } else if are_close || first_at == pair.corner {
        let targets = vec![(first, pair.corner), (second, pair.beside_corner)];
        Task::new(pair_message("coach.pair"), pair_message("coach.pair-why"), targets)
    } else {
        let why = if pair.is_column { "coach.park-column-why" } else { "coach.park-why" };
        Task::new(pair_message("coach.park"), pair_message(why), vec![(first, pair.corner)])
    };
    if are_close {
        task.window = pair.window.to_vec();
        task.alternatives = vec![[pair.near, pair.corner].into_iter().collect()];
    }
    // If the tiles are already close, the parking stage is skipped, so the switch to columns is explained here
    // instead.
    if pair.is_column && are_close && !is_ready && !is_turning {
        task.reasons.insert(0, pair_message("coach.park-column-why"));
    }
    if second_at == pair.near && first_at == pair.corner {
        task.reasons.push(pair_message("coach.swapped"));
    } else if !is_turning && (first_at == pair.near || second_at == pair.corner) {
        let tile = if first_at == pair.near { first } else { second };
        task.reasons.push(message!("coach.must-leave", tile = tile));
    }
    task
}

/// The task to show instead when `moves` take a pair straight home, without parking.
fn direct_task_for(pair: &Pair, board: &Board, goal: &Board, moves: &[Direction]) -> Task {
    let homes = [pair.near, pair.corner].map(|cell| (goal.tiles()[cell], cell));
    let aim = message!("coach.straight", first = homes[0].0, second = homes[1].0);
    let mut task = Task::new(aim, message!("coach.straight-why"), homes.to_vec());
    let mut played = board.clone();
    let moved: Vec<u16> = moves.iter().filter_map(|&direction| played.slide(direction)).collect();
    for (tile, cell) in homes {
        if board.tiles()[cell] == tile && moved.contains(&tile) {
            task.reasons.push(message!("coach.must-leave", tile = tile));
        }
    }
    task
}

fn task_for(part: &Part, finished: &[usize], board: &Board, goal: &Board) -> Task {
    let home = |cell: usize| (goal.tiles()[cell], cell);
    match part {
        &Part::Single(cell) => Task::new(
            message!("coach.place", tile = home(cell).0),
            message!("coach.place-why"),
            vec![home(cell)],
        ),
        Part::Pair(pair) => task_for_pair(pair, finished, board, goal),
        Part::Square(cells) => {
            let targets = cells.iter().map(|&cell| home(cell)).filter(|&(tile, _)| tile != 0).collect();
            Task::new(message!("coach.square"), message!("coach.square-why"), targets)
        }
    }
}

/// The next stage from a solvable board that is not the goal.
pub(super) fn stage(board: &Board, goal: &Board, limits: &Limits) -> Result<Stage<Puzzle>, JobError> {
    let parts = parts(goal);
    let is_done = |part: &&Part| part.cells().iter().all(|&cell| board.tiles()[cell] == goal.tiles()[cell]);
    let done = parts.iter().take_while(is_done).count();
    let finished: Vec<usize> = parts[..done].iter().flat_map(Part::cells).collect();
    let mut task = task_for(&parts[done], &finished, board, goal);
    let moves =
        Subgoal::new(board, &task.targets, take(&mut task.alternatives), &finished, take(&mut task.window))
            .run(limits)?;
    let mut end = board.clone();
    for &direction in &moves {
        end.slide(direction);
    }
    if let Part::Pair(pair) = &parts[done]
        && task.targets.iter().any(|&(tile, cell)| end.tiles()[cell] != tile)
    {
        task = direct_task_for(pair, board, goal, &moves);
    }
    let Task { aim, reasons, targets, .. } = task;
    let targets = targets.into_iter().map(|(tile, cell)| (tile.to_string(), cell)).collect();
    Ok(Stage { aim, reasons, moves, end, targets, finished })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::base::random::Random;
    use crate::tiles::{Generator, Goal};

    /// The coach is asked afresh after every move, and at first the player strays now and then.
    #[test]
    fn following_the_coach_always_ends_at_the_goal_and_keeps_what_is_finished() {
        let limits = Limits::new();
        for seed in 0..400 {
            let mut random = Random::new(seed);
            let size = Size::new(2 + random.below(4), 2 + random.below(4));
            let goal = Generator::new(Goal::Ordered.board(size).unwrap(), seed).shuffled();
            let mut board = Generator::new(goal.clone(), seed + 1).shuffled();
            let mut played = 0;
            while board != goal {
                played += 1;
                assert!(played < 1500, "{board} -> {goal}");
                if played < 60 && random.below(5) == 0 {
                    board.slide(*random.pick(&Direction::ALL));
                    continue;
                }
                let next = stage(&board, &goal, &limits).unwrap();
                let is_reached =
                    |(tile, cell): &(String, usize)| next.end.tiles()[*cell].to_string() == *tile;
                assert!(next.targets.iter().all(is_reached), "{board} -> {goal}");
                board.slide(next.moves[0]).unwrap();
                assert!(next.finished.iter().all(|&cell| board.tiles()[cell] == goal.tiles()[cell]));
            }
        }
    }

    #[test]
    fn a_pair_that_is_one_move_from_home_is_not_parked() {
        let goal = Goal::Ordered.board(Size::new(3, 2)).unwrap();
        let next = stage(&"0 1 2/4 5 3".parse().unwrap(), &goal, &Limits::new()).unwrap();
        assert_eq!(next.aim, message!("coach.straight", first = 1, second = 4));
        assert_eq!(next.reasons, [message!("coach.straight-why")]);
    }

    #[test]
    fn a_tile_that_is_home_is_not_moved_without_a_reason() {
        let goal = Goal::Ordered.board(Size::new(3, 3)).unwrap();
        let next = stage(&"1 2 5/4 0 6/3 7 8".parse().unwrap(), &goal, &Limits::new()).unwrap();
        assert_eq!(next.targets, [("2".to_owned(), 2)]);
        assert!(next.reasons.contains(&message!("coach.must-leave", tile = 2)));
    }
}
