//! What a program has stored with serde must open in every later release. The fixtures are never rewritten.

use huarong::lab::{Audit, Comparison, Lab, Trace};
use huarong::play::Review;
use huarong::report::{Format, Report};
use huarong::search::Outcome;
use huarong::{Direction, Error, Game, Language, Reading, blocks, maze, tiles};
use serde::Deserialize;

#[derive(Deserialize)]
struct Stored {
    tiles: Reading<tiles::Puzzle>,
    blocks: Game<blocks::Puzzle>,
    maze: maze::Puzzle,
    outcome: Outcome<maze::Move>,
    review: Review<Direction>,
    error: Error,
    trace: Trace<Direction>,
    comparison: Comparison<Direction>,
    audit: Audit,
}

#[test]
fn values_of_version_1_open_whole() {
    let stored: Stored = serde_json::from_str(include_str!("../fixtures/values-v1.json")).unwrap();
    assert_eq!(stored.tiles.puzzle, "1 2/0 3".parse().unwrap());
    assert!(stored.tiles.notes[0].to_string().starts_with("no goal was given"));
    assert_eq!(stored.blocks.puzzle().to_string(), "A../.B# -> ..A/..#");
    assert_eq!(stored.blocks.written_moves(), ["A:RR"]);
    assert_eq!(stored.maze.to_string(), "S3\n#G\n");
    assert_eq!(
        stored.maze.path(&stored.outcome.solution().unwrap().moves).unwrap(),
        [(0, 0), (1, 0), (1, 1)]
    );
    assert_eq!(stored.review.mistakes[0].better, Some(Direction::Right));
    assert_eq!(stored.error.to_string(), "line 1, column 7: “z” is neither a tile nor the blank");
    let report = Report::new(Language::English)
        .trace(&stored.trace)
        .comparison(&stored.comparison)
        .audit(&stored.audit);
    let text = report.render(Format::Markdown);
    for part in ["S2 g=1 h=0 f=1", "| bfs | 1 | yes |", "all 12 boards"] {
        assert!(text.contains(part), "{part}");
    }
}

#[test]
fn the_pictures_of_version_1_are_still_drawn_for_word() {
    let figure_count = |report: &Report| {
        let file = report.to_docx();
        file.windows(4).filter(|window| window == b".emf").count()
    };
    let stored: Trace<maze::Move> =
        serde_json::from_str(include_str!("../fixtures/maze-trace-v1.json")).unwrap();
    let puzzle: maze::Puzzle = "S3\n#G".parse().unwrap();
    let fresh = Report::new(Language::English).trace(&Lab::new(&puzzle, &crate::solver()).trace().unwrap());
    assert!(figure_count(&fresh) > 2);
    assert_eq!(figure_count(&Report::new(Language::English).trace(&stored)), figure_count(&fresh));
    assert_eq!(figure_count(&crate::reread(&fresh)), figure_count(&fresh));
}
