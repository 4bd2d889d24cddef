use huarong::tiles::{Board, Format, Generator, Goal, Notation, Puzzle, ReadOptions};
use huarong::{Error, ErrorCode, Reading, Size};

use super::{assert_refused, notes};

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &ReadOptions::new())
}

fn rows(board: &Board, blank: &str, between: &str, width: usize) -> Vec<String> {
    let cell =
        |&tile: &u16| format!("{:>width$}", if tile == 0 { blank.to_owned() } else { tile.to_string() });
    board
        .tiles()
        .chunks(board.size().width)
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between))
        .collect()
}

fn boards() -> impl Iterator<Item = [Board; 2]> {
    [(3, 3), (4, 4), (5, 3), (3, 5), (5, 5)].into_iter().flat_map(|(width, height)| {
        let mut generator = Generator::new(Goal::Ordered.board(Size::new(width, height)).unwrap(), 1);
        (0..20).map(move |_| [generator.shuffled(), generator.shuffled()])
    })
}

#[test]
fn any_blank_and_any_joint_give_the_same_board() {
    for [board, _] in boards() {
        let spellings = [
            ("-1", " ", 1),
            ("b", " ", 1),
            ("E", ",", 1),
            ("_", "-", 1),
            ("0", " - ", 1),
            ("", " ", 2),
            ("", "  ", 3),
        ];
        for (blank, between, width) in spellings {
            let rows = rows(&board, blank, between, width);
            let trimmed: Vec<&str> = rows.iter().map(|row| row.trim_end()).collect();
            for text in [rows.join("\n"), format!("My board\n{}", trimmed.join("\r\n"))] {
                let reading = read(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
                assert_eq!(reading.puzzle.start(), &board, "{text}");
                assert_eq!(notes(&reading).contains("gap"), blank.is_empty());
            }
        }
    }
}

#[test]
fn two_whole_boards_are_a_start_and_its_goal() {
    for [start, goal] in boards() {
        let [left, right] = [&start, &goal].map(|board| rows(board, "0", " ", 2));
        let beside = |between: &str| {
            left.iter()
                .zip(&right)
                .map(|(left, right)| format!("{left}{between}{right}\n"))
                .collect::<String>()
        };
        let texts = [
            ([left.clone(), right.clone()].concat().join("\n"), "stacked"),
            (beside("     "), "side-by-side"),
            (format!("Start    Goal\n{}", beside(" -> ")), "side-by-side"),
        ];
        for (text, format) in texts {
            let reading = read(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(
                (reading.puzzle.start(), reading.puzzle.goal(), &*reading.format),
                (&start, &goal, format)
            );
        }
        assert_eq!(read(&format!("Goal    Start\n{}", beside("   "))).unwrap().puzzle.start(), &goal);
    }
}

#[test]
fn a_line_that_could_be_part_of_the_puzzle_is_no_title() {
    let puzzle = read("81.762543\n1238.4765").unwrap().puzzle;
    assert_eq!(
        (puzzle.start().to_string(), puzzle.goal().to_string()),
        ("8 1 0/7 6 2/5 4 3".into(), "1 2 3/8 0 4/7 6 5".into())
    );
    assert!(read("81.76254\n1238.4765").is_err());
    assert!(read("8-7-_-6\n1 2 3\n4 5 0").is_err());
    assert!(notes(&read("2020-01-31\n1 2 3\n4 5 6\n7 0 8").unwrap()).contains("2020-01-31"));
}

#[test]
fn two_forms_that_disagree_are_both_named() {
    let text = "0 1 2 3\n2 3 0 1";
    assert_eq!(read(text).unwrap().format, "stacked", "here the two agree");
    let text = "0 1 2 3\n3 2 1 0";
    assert_refused(read(text), ErrorCode::Ambiguous, &["--format stacked", "--format side-by-side"]);
    let start = |format| {
        Puzzle::read(text.as_bytes(), &ReadOptions::new().format(format)).unwrap().puzzle.start().to_string()
    };
    assert_eq!([Format::Stacked, Format::SideBySide].map(start), ["0 1/2 3", "0 1/3 2"]);
}

#[test]
fn a_record_reads_whatever_its_layout_and_other_keys() {
    let text = "[\n {\n  \"goal\": \"spiral\",\n  \"notation\": \"tile\",\n  \"notes\": [\"“start”:\"],\n  \"start\": [[2,8,3],[1,6,4],[7,null,5]]\n }\n]";
    let wanted = "283164705 -> spiral".parse::<Puzzle>().unwrap().notation(Notation::Tile);
    assert_eq!(read(text).unwrap().puzzle, wanted);
    assert_refused(read("{\"start\":\"1203\"}\n{\"start\":\"1023\"}"), ErrorCode::UnknownToken, &["--batch"]);
    assert_refused(
        read("{\"status\":\"solved\",\"start\":\"1203\",\"go"),
        ErrorCode::UnknownToken,
        &["line 1", "cut short"],
    );
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let text = "初始：\n2 8 3\n1 6 4\n7 空 5";
    let wanted = read(text).unwrap().puzzle;
    let guessed = Puzzle::read(&encoding_rs::GBK.encode(text).0, &ReadOptions::new()).unwrap();
    assert_eq!(guessed.puzzle, wanted);
    assert!(notes(&guessed).contains("GBK"));
    let big5 = encoding_rs::BIG5.encode(text).0;
    assert_eq!(Puzzle::read(&big5, &ReadOptions::new().encoding("big5")).unwrap().puzzle, wanted);
    assert_refused(
        Puzzle::read(&big5, &ReadOptions::new().encoding("utf-8")),
        ErrorCode::UnknownToken,
        &["--encoding"],
    );
    assert_refused(
        Puzzle::read(&big5, &ReadOptions::new().encoding("morse")),
        ErrorCode::BadOption,
        &["morse"],
    );
    let unmarked: Vec<u8> = "2 8 3\r\n1 6 4\r\n7 0 5".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(Puzzle::read(&unmarked, &ReadOptions::new()).unwrap().puzzle, wanted);
}
