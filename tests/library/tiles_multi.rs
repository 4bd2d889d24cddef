//! The multi-tile metric, held against plain search.

use huarong::play::Hint;
use huarong::search::Algorithm;
use huarong::tiles::{Board, Generator, Goal, MultiPuzzle, Notation, Push, Puzzle, ReadOptions};
use huarong::{Direction, ErrorCode, Game, Size};
use proptest::prelude::*;

use crate::answers::after_moves;
use crate::{seeded, solver};

fn multi(text: &str) -> MultiPuzzle {
    MultiPuzzle::new(text.parse().unwrap())
}

fn any_goal(size: Size, seed: u64) -> Board {
    Generator::new(Goal::Ordered.board(size).unwrap(), seed).shuffled()
}

/// The length of the tuned solver's solution, which must be proved and reach the goal.
fn proved_length(puzzle: &MultiPuzzle) -> usize {
    let solution = solver().solve(puzzle).unwrap().solution().unwrap().clone();
    let replayed = Game::replay(puzzle, &puzzle.write_compact(&solution.moves)).unwrap();
    assert!(solution.optimal && replayed.is_solved() && replayed.moves() == solution.moves);
    solution.moves.len()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tables_agree_with_plain_search(
        sides in prop::sample::select(vec![(2, 2), (3, 2), (2, 4), (3, 3), (5, 2), (3, 4), (4, 3)]),
        seed: u64,
        walk in prop::collection::vec(0..8usize, 0..40),
    ) {
        let goal = any_goal(Size::new(sides.0, sides.1), seed);
        let solved = MultiPuzzle::new(Puzzle::new(goal.clone(), goal.clone()).unwrap());
        // A far board has the tables built, which then answer for near ones too.
        let far = Generator::new(goal.clone(), seed).shuffled();
        proved_length(&MultiPuzzle::new(Puzzle::new(far, goal).unwrap()));
        let puzzle = walk.iter().fold(solved, |at, choice| {
            let mut moves = after_moves(&at);
            moves.swap_remove(choice % moves.len()).1
        });
        let plain = solver().algorithm(Algorithm::Bidirectional).solve(&puzzle).unwrap();
        prop_assert_eq!(proved_length(&puzzle), plain.solution().unwrap().moves.len());
    }

    #[test]
    fn new_boards_are_at_their_distance(height in 2..5usize, distance in 0..16usize, seed in 0..3u64) {
        let goal = any_goal(Size::new(3, height), seed);
        let start = Generator::new(goal.clone(), seed).at_multi_distance(distance, &solver()).unwrap();
        let puzzle = MultiPuzzle::new(Puzzle::new(start, goal).unwrap());
        let plain = solver().algorithm(Algorithm::AStar).solve(&puzzle).unwrap();
        prop_assert_eq!(plain.solution().unwrap().moves.len(), distance);
    }
}

#[test]
fn the_hardest_3x3_takes_24() {
    let goal = Goal::Ordered.board(Size::new(3, 3)).unwrap();
    let mut generator = Generator::new(goal.clone(), 1);
    let hardest = generator.at_multi_distance(24, &solver()).unwrap();
    assert_eq!(proved_length(&MultiPuzzle::new(Puzzle::new(hardest, goal).unwrap())), 24);
    assert!(generator.at_multi_distance(25, &solver()).is_err());
}

#[test]
fn a_large_board_gets_a_solution_that_claims_nothing() {
    let goal = Goal::Ordered.board(Size::new(6, 6)).unwrap();
    let puzzle = MultiPuzzle::new(Puzzle::new(Generator::new(goal.clone(), 1).shuffled(), goal).unwrap());
    let hurried = solver().limits(huarong::search::Limits::new().max_nodes(50_000));
    let outcome = hurried.solve(&puzzle).unwrap();
    let solution = outcome.solution().unwrap();
    assert!(!solution.optimal && outcome.lower_bound < solution.cost);
    assert!(Game::with_moves(puzzle, solution.moves.clone()).unwrap().is_solved());
}

#[test]
fn pushes_are_read_in_every_notation() {
    let single: Puzzle = "0 2 3/1 5 6/4 7 8".parse().unwrap();
    for (notation, text, written) in [
        (Notation::Blank, "d d R2", "D2 R2"),
        (Notation::Tile, "U2L2", "U2 L2"),
        (Notation::Number, "4 8", "4 8"),
    ] {
        let game = Game::replay(&MultiPuzzle::new(single.clone().notation(notation)), text).unwrap();
        assert_eq!((game.is_solved(), game.written_moves().join(" ")), (true, written.to_owned()));
    }
    let refusal = Game::replay(&MultiPuzzle::new(single.clone()), "D2 R3").unwrap_err();
    assert!(refusal.to_string().contains("move 2"), "{refusal}");
    let by_number = MultiPuzzle::new(single.notation(Notation::Number));
    assert_eq!(Game::replay(&by_number, "5").unwrap_err().code(), ErrorCode::IllegalMove);
}

#[test]
fn a_hint_goes_on_with_the_last_push_for_nothing() {
    let mut game = Game::new(multi("0 2 3/1 5 6/4 7 8"));
    let down = Push { direction: Direction::Down, tiles: 1 };
    game.push(down).unwrap();
    assert!(matches!(game.hint(&solver()), Ok(Hint::Play { next, cost_left: 1.0, .. }) if next == down));
    game.push(down).unwrap();
    assert_eq!(game.written_moves(), ["D2"]);
    assert!(game.push(Push { tiles: 0, ..down }).is_err() && game.push(down).is_err());
}

#[test]
fn a_scramble_is_read_whichever_way_it_names() {
    let read = |text: &str, options: ReadOptions| Puzzle::read(text.as_bytes(), &options);
    let sized = ReadOptions::new().size(Size::new(3, 3));
    for (text, notation) in [("L2U2", Notation::Blank), ("R2 D2\r\n", Notation::Tile)] {
        let puzzle = read(text, sized.clone()).unwrap().puzzle;
        assert_eq!(
            (puzzle.start().to_string().as_str(), puzzle.written_as()),
            ("0 2 3/1 5 6/4 7 8", notation)
        );
    }
    assert_eq!(read("L2U2", ReadOptions::new()).unwrap_err().code(), ErrorCode::NeedsSize);
    assert!(read("R2D3", sized.clone()).unwrap_err().to_string().contains("move 5, D"));
    assert_eq!(read("L3", sized).unwrap_err().code(), ErrorCode::IllegalMove);
}
