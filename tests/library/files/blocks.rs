use huarong::blocks::{Format, Layout, Level, Metric, Piece, Puzzle, ReadOptions};
use huarong::report::Record;
use huarong::{Error, ErrorCode, Language, Reading};

use super::{assert_refused, notes};
use crate::solver;

/// `X` needs 8 moves.
const CARS: &str = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";

fn read_with(text: &str, options: ReadOptions) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &options)
}

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    read_with(text, ReadOptions::new())
}

fn length(reading: Result<Reading<Puzzle>, Error>) -> usize {
    solver().solve(&reading.unwrap().puzzle).unwrap().solution().unwrap().moves.len()
}

fn shapes(layout: &Layout) -> Vec<Vec<(usize, usize)>> {
    layout.pieces().iter().map(Piece::cells).collect()
}

/// The levels that have the traditional ten pieces.
fn traditional() -> impl Iterator<Item = Layout> {
    let sizes = |layout: &Layout| {
        [1, 2, 4].map(|size| shapes(layout).iter().filter(|cells| cells.len() == size).count())
    };
    let starts = Level::all().iter().map(|level| level.puzzle().start());
    starts.filter(move |start| {
        sizes(start) == [4, 5, 1] && start.labels().len() == 20 && start.pieces().len() == 10
    })
}

/// Each cell of a layout, as `label` writes the cells of each piece.
fn cells(layout: &Layout, empty: &str, mut label: impl FnMut(&Piece) -> Vec<String>) -> Vec<String> {
    let mut cells = vec![empty.to_owned(); 20];
    for piece in layout.pieces() {
        for ((x, y), text) in piece.cells().into_iter().zip(label(piece).into_iter().cycle()) {
            cells[4 * y + x] = text;
        }
    }
    cells
}

fn in_rows(cells: &[String], between: &str) -> String {
    cells.chunks(4).map(|row| row.join(between) + "\n").collect()
}

fn arrows(piece: &Piece) -> Vec<String> {
    let labels = match piece.cells()[..] {
        [_] => "2",
        [first, second] if first.1 == second.1 => "<>",
        [_, _] => "^v",
        _ => "1",
    };
    labels.chars().map(String::from).collect()
}

#[test]
fn every_traditional_level_reads_in_every_form() {
    assert!(traditional().count() > 20);
    for layout in traditional() {
        let mut texts = Vec::new();
        for empty in ["@", "-", "*", "x", " ", "-1"] {
            let cells = cells(&layout, empty, |piece| vec![piece.label().to_owned()]);
            texts.push((in_rows(&cells, if empty == "-1" { "," } else { "" }), "grid"));
            texts.push((in_rows(&cells, " "), "grid"));
            texts.extend((empty == "@").then(|| (cells.concat(), "grid")));
            texts.extend(
                (empty == "*").then(|| (format!("My level,,,\n,,,\n{}", in_rows(&cells, ",")), "grid")),
            );
        }
        let mut dominoes = 2..;
        let course = cells(&layout, "0", |piece| match piece.cells().len() {
            1 => vec!["7".into()],
            2 => vec![dominoes.next().unwrap().to_string()],
            _ => vec!["1".into()],
        });
        texts.extend([(in_rows(&course, ""), "course"), (course.concat(), "course")]);
        texts.push((in_rows(&cells(&layout, ".", arrows), ""), "arrows"));
        for (text, format) in texts {
            let reading = read(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(
                (shapes(&reading.puzzle.start()), &*reading.format),
                (shapes(&layout), format),
                "{text}"
            );
        }
    }
}

#[test]
fn a_goal_is_read_in_the_form_of_its_start() {
    assert_eq!(length(read("^11^\nv11v\n^<>^\nv22v\n2..2\n\n^11^\nv11v\n^<>^\nv..v\n2222")), 2);
    assert_eq!(length(read("2113/2113/4556/4776/7007 -> 2113/2113/4556/4006/7777")), 2);
    assert_eq!(length(read("A@@/@B@ -> @@A/@@@")), 1);
}

#[test]
fn the_red_car_is_the_one_that_faces_the_exit() {
    let rows: String = CARS.as_bytes().chunks(6).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    let swapped = CARS.replace('R', "S").replace('X', "R");
    let database = format!("08 {} 1247", CARS.replace('A', "Z").replace('X', "A").replace('.', "o"));
    for text in [CARS, &rows, &rows.to_lowercase(), &rows.replace('.', "-"), &swapped, &database] {
        assert_eq!(length(read(text)), 8, "{text}");
    }
    assert!(notes(&read(CARS).unwrap()).contains("X must reach"));
    let unnamed = CARS.replace('X', "Z").replace('A', "Y");
    assert_refused(read(&unnamed), ErrorCode::NeedsGoal, &["--legend goal="]);
    assert_eq!(length(read_with(&unnamed, ReadOptions::new().legend("goal=Z"))), 8);
    let own_goal = format!("{rows} -> ....../....../....XX/....../....../......");
    assert!(!read(&own_goal).unwrap().puzzle.has_lanes());
}

#[test]
fn a_result_reads_back_under_the_same_rules() {
    let puzzle = read_with(CARS, ReadOptions::new().metric(Metric::Steps)).unwrap().puzzle;
    let record = Record::of_search(&puzzle, &solver(), &solver().solve(&puzzle).unwrap(), Language::Chinese);
    let mut json = serde_json::to_value(record).unwrap();
    assert_eq!(read(&format!("{json:#}")).unwrap().puzzle, puzzle);
    json.as_object_mut().unwrap().remove("lanes");
    assert!(notes(&read(&json.to_string()).unwrap()).contains("--lanes"));
}

#[test]
fn what_is_in_doubt_is_refused_with_the_option_that_settles_it() {
    let numbered = "0 1 1 2\n0 1 1 2\n3 4 4 5\n3 6 7 5\n8 -1 -1 9";
    assert_refused(read(numbered), ErrorCode::Ambiguous, &["line 5, column 3", "--legend empty=-1"]);
    assert_eq!(length(read_with(numbered, ReadOptions::new().legend("empty=-1"))), 81);
    let two_sevens = "2113/2113/4556/4776/0000";
    assert_refused(read(two_sevens), ErrorCode::Ambiguous, &["--format course", "--format grid"]);
    let pieces = |format| {
        read_with(two_sevens, ReadOptions::new().format(format)).unwrap().puzzle.start().pieces().len()
    };
    assert_eq!([Format::Course, Format::Grid].map(pieces), [8, 7]);
    assert_refused(read("BAAC/BAAC/DEEF/DGHF/@**J"), ErrorCode::Ambiguous, &["--legend empty="]);
    assert_refused(read("1133/1133/2233/2244/0044"), ErrorCode::NeedsGoal, &["--goal"]);
    assert_refused(read("4422/4422/3322/3111/3001"), ErrorCode::Ambiguous, &["kinds"]);
    assert!(notes(&read("BAAC/BAAC/DEEF/DGHF/IZZJ").unwrap()).contains("no cell is empty"));
}

#[test]
fn a_short_first_row_or_a_second_code_is_no_title() {
    assert_refused(read("EEF\nAACD\nAACD\nBG.H\nBI.J"), ErrorCode::RaggedRows, &["line 1"]);
    assert!(read("1A9BF0C00\n4FEA13400").is_err());
    assert!(!read("22514111332011024141").unwrap_err().to_string().contains("nearest"));
    assert!(read("heng dao li m").unwrap_err().to_string().contains("Heng Dao Li Ma"));
}
