//! Puzzles from plain data and back to it, and reading with notes.

use huarong::blocks::{Layout, Level, Metric};
use huarong::maze::{Diagonals, Map, Picture};
use huarong::report::Record;
use huarong::search::Limits;
use huarong::tiles::{Goal, Notation};
use huarong::{ErrorCode, Game, Language, Size, blocks, maze, tiles};
use serde_json::json;

use crate::{reread, solver};

#[test]
fn every_level_is_rebuilt_from_its_cells_and_from_its_pieces() {
    for level in Level::all() {
        let puzzle = level.puzzle();
        let by_cells = |layout: Layout| Layout::from_cells(layout.size(), &layout.labels()).unwrap();
        let by_pieces = |layout: Layout| {
            let pieces: Vec<_> = layout.pieces().iter().map(|piece| (piece.label(), piece.cells())).collect();
            Layout::from_pieces(layout.size(), &pieces, &layout.walls()).unwrap()
        };
        assert_eq!(blocks::Puzzle::new(by_cells(puzzle.start()), by_pieces(puzzle.goal())).unwrap(), puzzle);
        assert_eq!(reread(&puzzle).to_string().parse::<blocks::Puzzle>().unwrap(), puzzle);
    }
}

#[test]
fn a_puzzle_keeps_its_rules_and_its_place_in_a_game() {
    let cars: blocks::Puzzle =
        "ooooooooooooAABooooooBoooooooooooooo".replacen("oooB", "ooBo", 1).parse().unwrap();
    let mut game = Game::new(cars.metric(Metric::Steps));
    game.push_written("B:D").unwrap();
    let rest = reread(&game.remainder());
    assert_eq!((rest.has_lanes(), rest.counted_in(), rest.start()), (true, Metric::Steps, game.position()));
    assert_eq!(solver().solve(&rest).unwrap().solution().unwrap().moves.len(), 4);
}

#[test]
fn soldiers_in_data_are_numbered_as_in_text() {
    let layout = |labels| Layout::from_cells(Size::new(3, 1), labels).unwrap();
    let puzzle = blocks::Puzzle::new(layout(&["卒", "卒", "0"]), layout(&[".", ".", "卒"])).unwrap();
    assert_eq!(puzzle, "卒 卒 . -> . . 卒".parse().unwrap());
    assert_eq!(puzzle.start().labels(), ["卒1", "卒2", "."]);
}

#[test]
fn faulty_layouts_are_refused() {
    let size = Size::new(3, 1);
    let cells = |labels: &[&str]| Layout::from_cells(size, labels).unwrap_err().code();
    assert_eq!(cells(&["A", "."]), ErrorCode::SizeMismatch);
    assert_eq!(cells(&["A", ".", "A"]), ErrorCode::SplitPiece);
    assert_eq!(cells(&["A/B", ".", "."]), ErrorCode::UnknownToken);
    assert_eq!(Layout::from_cells(Size::new(usize::MAX, 9), &["A"]).unwrap_err().code(), ErrorCode::TooLarge);
    let pieces =
        |pieces: &[(&str, Vec<_>)]| Layout::from_pieces(size, pieces, &[(2, 0)]).unwrap_err().to_string();
    assert!(pieces(&[("A", vec![(3, 0)])]).contains("3,0 is outside"));
    assert!(pieces(&[("A", vec![(2, 0)])]).contains("2,0 is taken twice"));
    assert!(pieces(&[("A", vec![(0, 0)]), ("A", vec![(1, 0)])]).contains("not one piece"));
    assert!(pieces(&[("0", vec![(0, 0)])]).contains("not one piece"));
}

#[test]
fn a_map_serves_many_queries_and_gives_its_costs_back() {
    let costs = [1.0, f64::INFINITY, 1.0, 2.0, 9.0, -1.0];
    let map = reread(&Map::from_costs(Size::new(3, 2), &costs).unwrap().diagonals(Diagonals::Always));
    assert_eq!(map.costs(), [1.0, 0.0, 1.0, 2.0, 9.0, 0.0]);
    let query = reread(&map.query((0, 0), (2, 0)).unwrap());
    let outcome = reread(&solver().solve(&query).unwrap());
    let moves = &outcome.solution().unwrap().moves;
    assert_eq!(query.path(moves).unwrap(), [(0, 0), (0, 1), (1, 1), (2, 0)]);
    assert_eq!(query.path(&[maze::Move::Right]).unwrap_err().code(), ErrorCode::IllegalMove);
    assert_eq!(map.query((1, 0), (0, 0)).unwrap_err().code(), ErrorCode::OnWall);
    let mut png = Vec::new();
    Picture::new(&query, moves).unwrap().write_png(&mut png).unwrap();
    assert!(png.starts_with(b"\x89PNG"));
    for cost in [f64::NAN, 1e-300, 1e300] {
        assert_eq!(Map::from_costs(Size::new(1, 1), &[cost]).unwrap_err().code(), ErrorCode::BadCost);
    }
}

#[test]
fn a_map_is_read_without_ends_and_then_its_scenario() {
    let file = b"type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";
    let (map, _) = Map::read(file, &maze::ReadOptions::new()).unwrap();
    let query = map.read_query("0\tm.map\t3\t2\t0\t1\t2\t1\t4").unwrap();
    assert_eq!((map.diagonal_rule(), query.start(), query.goal()), (Diagonals::Clear, (0, 1), (2, 1)));
}

#[test]
fn reading_gives_its_notes_in_either_language() {
    let options = tiles::ReadOptions::new().size(Size::new(3, 2)).notation(Notation::Number);
    let reading = reread(&tiles::Puzzle::read(b"Homework:\n1 2 3 4 0 5", &options).unwrap());
    assert_eq!(reading.puzzle.written_as(), Notation::Number);
    assert!(reading.notes[0].to_string().contains("Homework"));
    assert!(reading.notes[1].text(Language::Chinese).contains("目标"));
    let numbered =
        tiles::Puzzle::read_line("7. 283164705", &tiles::ReadOptions::new().goal(Goal::Spiral)).unwrap();
    assert_eq!(numbered.puzzle, "283164705 -> spiral".parse().unwrap());
    let matrix = maze::Puzzle::read(b"1 1\n0 1", &maze::ReadOptions::new().wall(0)).unwrap();
    assert_eq!(matrix.notes[0].to_string(), "read a 0/1 matrix in which 0 is a wall");
}

#[test]
fn values_that_are_read_back_are_checked() {
    let board = json!({"size": {"width": 2, "height": 2}, "tiles": [1, 1, 2, 0]});
    assert!(
        serde_json::from_value::<tiles::Board>(board).unwrap_err().to_string().contains("appears 2 times")
    );
    let error = reread(&"1 2/3 z".parse::<tiles::Puzzle>().unwrap_err());
    assert_eq!((error.code(), error.position()), (ErrorCode::UnknownToken, Some((1, 7))));
}

#[test]
fn an_unreachable_goal_survives_json() {
    let puzzle: tiles::Puzzle = "213456780".parse().unwrap();
    let review = reread(&Game::new(puzzle).review(&solver()).unwrap());
    assert_eq!(review.distances, [f64::INFINITY]);
}

#[test]
fn a_record_is_the_command_lines_json() {
    let reading = tiles::Puzzle::read(b"213456780", &tiles::ReadOptions::new()).unwrap();
    let solver = solver().limits(Limits::new().threads(1));
    let outcome = solver.solve(&reading.puzzle).unwrap();
    let record = Record::of_search(&reading.puzzle, &solver, &outcome, Language::English);
    let json = serde_json::to_value(record.with_notes(&reading.notes, Language::English)).unwrap();
    assert_eq!(
        (&json["status"], &json["inversions"]),
        (&json!("unsolvable"), &json!({"start": 1, "goal": 0}))
    );
    assert_eq!(json["notes"].as_array().unwrap().len(), 1);
}

#[test]
fn another_familys_option_is_refused() {
    let maze: maze::Puzzle = "S.G".parse().unwrap();
    let error = solver().count_blank(true).solve(&maze).unwrap_err();
    assert_eq!(error.to_string(), "count-blank applies to tiles only");
    assert!(solver().count_blank(true).count_blank(false).solve(&maze).is_ok());
}
