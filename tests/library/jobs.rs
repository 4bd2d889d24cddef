//! The job layer, as a Rust program uses it.

use std::ops::ControlFlow;

use huarong::jobs::{Assignment, Checks, Extras, Job, Options};
use huarong::lab::Selection;
use huarong::play::Answers;
use huarong::report::{Format, Number, Report, Status};
use huarong::{AnyGame, AnyPuzzle, ErrorCode, Game, JobError, Language, blocks, maze, tiles};

use crate::{reread, solver};

fn job() -> Job {
    Job::new(solver(), Language::English)
}

#[test]
fn options_serialise_only_what_was_given() {
    let mut options = Options::default();
    options.algorithm = Some("bfs".to_owned());
    options.max_nodes = Some(3);
    assert_eq!(serde_json::to_string(&options).unwrap(), r#"{"algorithm":"bfs","max_nodes":3}"#);
    let puzzle: tiles::Puzzle = "867254301".parse().unwrap();
    let outcome = options.solver(&solver()).unwrap().solve(&puzzle).unwrap();
    assert_eq!((&*outcome.algorithm, outcome.stats.expanded), ("bfs", 3));
}

#[test]
fn an_answer_is_counted_as_a_game_counts_it() {
    let puzzle: blocks::Puzzle = "ooBoooooBoooAABooooooooooooooooooooo".parse().unwrap();
    let mut checks = Checks::default();
    checks.mark = true;
    let checked = job().check(&puzzle, "B+3 A+2 A+2", checks).unwrap();
    let mut game = Game::new(puzzle);
    game.push_written("B+3 A+2 A+2").unwrap();
    assert_eq!(checked.game, game);
    assert_eq!((checked.record.length, checked.record.excess), (Some(2), Some(Number(0.0))));
}

#[test]
fn the_coachs_stages_lead_to_the_goal() {
    let puzzle: tiles::Puzzle = "867254301".parse().unwrap();
    let mut extras = Extras::default();
    extras.stages = true;
    let solved = job().solve_with_extras(&puzzle, &extras, |solver| Ok(solver.solve(&puzzle)?)).unwrap();
    let moves = solved.stages.iter().flat_map(|stage| stage.moves.clone());
    assert!(Game::with_moves(puzzle, moves).unwrap().is_solved());
    assert_eq!(solved.record.stages.unwrap().last().unwrap().state, "1 2 3/4 5 6/7 8 0");
}

#[test]
fn an_exercise_objects_to_a_wrong_pick() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let job = job();
    let open = job.lab(&puzzle).exercise(&[0], Language::English).unwrap().open;
    for node in &open {
        let objection = job.lab(&puzzle).exercise(&[0, node.id], Language::English).unwrap().objection;
        assert_eq!(objection.is_none(), node.state == "2 8 3/1 0 4/7 6 5");
    }
    assert_eq!(open.len(), 3);
}

#[test]
fn a_mazes_marks_read_back_as_the_same_marks() {
    let options = maze::ReadOptions::new();
    let assignment = Assignment::<maze::Puzzle> { shared: Some(b".../.../..."), options: &options };
    let mut checks = Checks::default();
    checks.mark = true;
    let mark = |sheet: &str| {
        let answers = Answers::read(sheet, None).unwrap();
        let records = job().check_class(&answers, &assignment, checks, |_| ControlFlow::Continue(()));
        assert_eq!(
            Vec::from_iter(records.iter().map(|record| record.status)),
            [Status::Solved, Status::Unfinished]
        );
        Report::new(Language::English).marks(&answers, &records).render(Format::Csv)
    };
    let marks = mark("id,start,goal,moves\n1,\"0,0\",\"2,2\",D D R R\n2,\"1,0\",\"2,2\",D\n");
    assert_eq!(mark(marks.trim_start_matches('\u{feff}')), marks);
}

#[test]
fn too_much_homework_is_refused_before_any_is_made() {
    let never = |_: &_| -> Result<maze::Puzzle, JobError> { panic!("a puzzle was made") };
    let Err(JobError::Refused(error)) = job().homework(&Selection::new(100_000), never) else { panic!() };
    assert_eq!(error.code(), ErrorCode::BadOption);
}

#[test]
fn a_puzzle_of_any_family_is_stored_under_its_familys_name() {
    let any = AnyPuzzle::from("S.G".parse::<maze::Puzzle>().unwrap());
    assert!(serde_json::to_value(&any).unwrap()["maze"].is_object());
    assert_eq!(AnyGame::new(reread(&any)).remainder(), any);
    assert_eq!(<&tiles::Puzzle>::try_from(&any), Err("maze"));
}
