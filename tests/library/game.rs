//! An owned game: pushing, undoing, joining and hints.

use std::fmt::Debug;

use huarong::blocks::{self, Metric};
use huarong::play::Hint;
use huarong::search::{Algorithm, Limit, Limits};
use huarong::{Direction, ErrorCode, Game, JobError, Puzzle, maze, tiles};
use proptest::prelude::*;

use crate::{reread, seeded, solver};

fn level(metric: Metric) -> Game<blocks::Puzzle> {
    Game::new("横刀立马".parse::<blocks::Puzzle>().unwrap().metric(metric))
}

/// Pushes the chosen moves, and then undoes them through every game that they made.
fn push_then_undo<P: Puzzle<Position: PartialEq + Debug> + PartialEq + Debug>(puzzle: P, choices: &[usize]) {
    let mut game = Game::new(puzzle.clone());
    let mut history = Vec::new();
    for choice in choices {
        let legal = game.legal_moves();
        let next = legal[choice % legal.len()].clone();
        history.push((game.clone(), next.clone()));
        game.push(next).unwrap();
        let replayed = Game::replay(&puzzle, &game.written_moves().join(" ")).unwrap();
        assert_eq!(replayed.position(), game.position());
        assert!((replayed.cost() - game.cost()).abs() < 1e-9);
        assert_eq!(game.positions().count(), game.moves().len() + 1);
    }
    for (before, played) in history.into_iter().rev() {
        assert_eq!(game.undo(), Some(played));
        assert_eq!((&game, game.position()), (&before, before.position()));
    }
    assert_eq!((game.undo(), game.cost()), (None, 0.0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undo_reverses_push_in_every_family(choices in prop::collection::vec(0..60usize, 0..40)) {
        push_then_undo("283164705".parse::<tiles::Puzzle>().unwrap(), &choices);
        push_then_undo("S.3.\n.#9.\n2..G".parse::<maze::Puzzle>().unwrap().diagonals(maze::Diagonals::OneSide), &choices);
        for metric in [Metric::Moves, Metric::Slides, Metric::Steps] {
            push_then_undo(level(metric).puzzle().clone(), &choices);
        }
    }

    #[test]
    fn a_hint_knows_that_going_on_with_the_last_piece_is_free(
        choices in prop::collection::vec(0..60usize, 1..12),
        metric in prop::sample::select(vec![Metric::Moves, Metric::Slides, Metric::Steps]),
    ) {
        let puzzle: blocks::Puzzle = "AAB./C.../.DD. -> ..../..../..AA".parse().unwrap();
        let mut game = Game::new(puzzle.metric(metric));
        for choice in choices {
            let legal = game.legal_moves();
            game.push(legal[choice % legal.len()].clone()).unwrap();
        }
        let distance = |game: &Game<blocks::Puzzle>| {
            solver().algorithm(Algorithm::Bfs).solve(&game.remainder()).unwrap().solution().unwrap().cost
        };
        let mut fewest = distance(&game);
        for next in game.legal_moves() {
            let mut after = game.clone();
            after.push(next).unwrap();
            if after.moves().len() <= game.moves().len() {
                fewest = fewest.min(distance(&after));
            }
        }
        for solver in [solver(), solver().algorithm(Algorithm::AStar)] {
            let outcome = game.continuation(&solver).unwrap();
            let solution = outcome.solution().unwrap();
            prop_assert_eq!((solution.cost, outcome.lower_bound, solution.optimal), (fewest, fewest, true));
            let mut finished = game.clone();
            solution.moves.iter().for_each(|next| finished.push(next.clone()).unwrap());
            prop_assert!(finished.is_solved() && finished.cost() <= game.cost() + fewest);
        }
    }
}

#[test]
fn one_block_moved_twice_is_one_move_where_the_metric_says_so() {
    let written = |metric, moves| {
        let mut game = level(metric);
        game.push_written(moves).unwrap();
        game.written_moves().join(" ")
    };
    assert_eq!(written(Metric::Moves, "G:D G:R"), "G:DR");
    assert_eq!(written(Metric::Slides, "G:D G:R"), "G:D G:R");
    assert_eq!(written(Metric::Slides, "I:R I:R"), "I:RR");
    assert_eq!(written(Metric::Steps, "I:R I:R"), "I:R I:R");
    assert_eq!(written(Metric::Steps, "J:L I:R I:L"), "J:L");
}

#[test]
fn hints_from_a_perfect_beginning_end_in_a_perfect_game() {
    let mut game = level(Metric::Moves);
    game.push_written("I:R H:D D:D E:L F:L J:U H:R F:D E:R").unwrap();
    while let Hint::Play { next, cost_left, optimal, .. } = reread(&game.hint(&solver()).unwrap()) {
        assert_eq!((game.cost() + cost_left, optimal), (81.0, true));
        game.push(next).unwrap();
    }
    assert_eq!((game.is_solved(), game.moves().len()), (true, 81));
    assert_eq!(reread(&game.review(&solver()).unwrap()).mistakes, []);
}

#[test]
fn a_hint_tells_an_unreachable_goal_from_a_limit() {
    let hint = |board: &str, limits| {
        Game::new(board.parse::<tiles::Puzzle>().unwrap()).hint(&solver().limits(limits))
    };
    assert_eq!(hint("213456780", Limits::new()), Ok(Hint::Unsolvable));
    assert_eq!(hint("867254301", Limits::new().max_depth(30)), Err(JobError::Stopped(Limit::Depth)));
}

#[test]
fn an_illegal_move_leaves_the_game_as_it_was() {
    let mut game = level(Metric::Slides);
    game.push_written("I:R").unwrap();
    let before = game.clone();
    let (up, left) = (Direction::Up, Direction::Left);
    for (label, path) in [("A", &[up][..]), ("?", &[up]), ("I", &[]), ("I", &[left, up])] {
        let error = game.push(blocks::Move::new(label, path)).unwrap_err();
        assert_eq!(error.code(), ErrorCode::IllegalMove);
        assert!(error.to_string().starts_with("move 2,"), "{error}");
    }
    assert!(game.push_written("J:L A:U").is_err());
    assert_eq!(game, before);
}

#[test]
fn a_game_that_is_read_back_can_still_be_undone() {
    let mut game = Game::replay(level(Metric::Moves).puzzle(), "I:R I:R").unwrap();
    game.push_written("G:D G:L").unwrap();
    let mut copy = reread(&game);
    for moves in ["I:R I:R G:DL", "I:R I:R G:D", "I:R I:R", "I:R"] {
        assert_eq!(copy.written_moves().join(" "), moves);
        copy.undo();
    }
    let tampered = serde_json::to_string(&game).unwrap().replace(r#"["D"]"#, r#"["U"]"#);
    assert!(serde_json::from_str::<Game<blocks::Puzzle>>(&tampered).is_err());
}
