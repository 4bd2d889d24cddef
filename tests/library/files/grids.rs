//! Grids of costs as spreadsheets, data frames and maps write them.

use huarong::ErrorCode::*;
use huarong::maze::{Format, Labels, Puzzle, ReadOptions};
use huarong::{Error, Reading, blocks, graph, tiles};
use proptest::prelude::*;

use super::assert_refused;
use crate::seeded;

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &ReadOptions::new())
}

#[test]
fn labels_and_decimal_commas_are_no_cells() {
    let wanted = read("1.5,9.25,2.5\n1.5,8.5,1.125").unwrap().puzzle;
    for text in [
        "1,5\t9,25\t2,5\n1,5\t8,5\t1,125",
        "1,5 9,25 2,5\n1,5 8,5 1,125",
        "\"1,5\",\"9,25\",\"2,5\"\n\"1,5\",\"8,5\",\"1,125\"",
        "Costs, by row\n;;;\n;1,5;9,25;2,5\n;1,5;8,5;1,125\n;;;",
        ",0,1,2\n0,1.5,9.25,2.5\n1,1.5,8.5,1.125",
        "0,1,2\n1.5,9.25,2.5\n1.5,8.5,1.125",
        "0,1.5,9.25,2.5\n1,1.5,8.5,1.125",
        "     0     1      2\n0  1.5  9.25  2.500\n1  1.5  8.50  1.125",
        "\"\";\"V1\";\"V2\";\"V3\"\n\"1\";1,5;9,25;2,5\n\"2\";1,5;8,5;1,125",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1.5 9.25 2.5\n\"2\" 1.5 8.5 1.125",
        "V1,V2,V3\n1.5,9.25,2.5\n1.5,8.5,1.125",
        "row,a,b,c\nnorth,1.5,9.25,2.5\nsouth,1.5,8.5,1.125",
        "|   | A | B | C |\n|---|---|---|---|\n| 1 | 1.5 | 9.25 | 2.5 |\n| 2 | 1.5 | 8.5 | 1.125 |",
        "2 3\n1.5 9.25 2.5\n1.5 8.5 1.125",
        "NCOLS 3\nNROWS 2\nXLLCENTER 0\nYLLCENTER 0\nCELLSIZE 5\n1.5 9.25 2.5 1.5\n8.5 1.125",
    ] {
        assert_eq!(read(text).unwrap_or_else(|error| panic!("{text}: {error}")).puzzle, wanted, "{text}");
    }
}

#[test]
fn numbers_that_may_be_labels_are_asked_about() {
    let size = |text: &str, labels| {
        let size = Puzzle::read(
            text.as_bytes(),
            &ReadOptions::new().labels(labels).format(Format::Costs).start((1, 1)),
        )
        .unwrap()
        .puzzle
        .size();
        (size.width, size.height)
    };
    let (headed, indexed) = ("0,1,2\n3,4,1\n2,2,7", "1,5,1\n2,3,3\n3,1,1\n4,9,2");
    assert_refused(read(headed), Ambiguous, &["--labels header"]);
    assert_refused(read(indexed), Ambiguous, &["--labels index"]);
    assert_eq!([Labels::None, Labels::Header].map(|labels| size(headed, labels)), [(3, 3), (3, 2)]);
    assert_eq!([Labels::None, Labels::Index].map(|labels| size(indexed, labels)), [(3, 4), (2, 4)]);
    assert_eq!(read("1,2,3\n4,5,6\n7,8,9").unwrap().puzzle.size(), huarong::Size::new(3, 3));
    assert_eq!(read("1,1,15\n1,1,20").unwrap().format, "costs");
    assert_refused(read("1,5;1.250\n2,5;3,5"), UnknownToken, &["line 1", "1.250"]);
    assert_refused(read("NA,NA,3\n1,2,5\n1,1,1"), UnknownToken, &["NA"]);
}

#[test]
fn only_one_whole_grid_is_read() {
    let wanted = read("4,5\n6,7\n8,9").unwrap().puzzle;
    for text in ["\"1\" 4 5\n\"2\" 6 7\n\"3\" 8 9", "4,5\n\n6,7\n\n8,9", "Costs\n\n4,5\n6,7\n8,9"] {
        assert_eq!(read(text).unwrap().puzzle, wanted, "{text}");
    }
    for header in ["row,col,cost", "x,y,cost"] {
        assert_refused(
            read(&format!("{header}\n1,1,1\n1,2,5\n2,1,2\n2,2,4")),
            Ambiguous,
            &["line 1", "pivot"],
        );
    }
    assert_refused(read("2 5 1\n3 1 2\n\n2 5 1\n3 1 2"), Ambiguous, &["line 3", "two grids"]);
    assert_refused(read("2,5,1\n3,,2\n7,1,4"), UnknownToken, &["line 2", "empty cell at 1,1"]);
    assert_refused(read(",10,20\n10,4,5\n20,6,7"), UnknownToken, &["--labels both"]);
}

#[test]
fn a_cell_with_no_data_is_a_wall() {
    let header = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n";
    for (no_data, value) in [("NODATA_value 255\n", "255"), ("", "-9999"), ("nodata_value nan\n", "nan")] {
        let puzzle = read(&format!("{header}{no_data}2 {value} 4\n2 5 1")).unwrap().puzzle;
        assert_eq!([(0, 0), (1, 0)].map(|cell| puzzle.map().cost(cell)), [Some(2.0), None]);
    }
    assert_refused(read(&format!("{header}2 0 4\n2 5 1")), Ambiguous, &["line 6", "--costs"]);
    assert_refused(read(&format!("{header}2 3 4\n2 5")), SizeMismatch, &["5 values"]);
}

#[test]
fn a_line_that_says_something_of_the_puzzle_is_no_title() {
    for setting in ["0 is the wall", "start at row 1 column 1", "goal = (2, 2)", "起点 1 1"] {
        assert_refused(read(&format!("{setting}\n0 0\n1 0")), UnknownToken, &["line 1", "--from"]);
    }
    for title in ["Goal 123804765", "goal 123/804/765", "The spiral one", "8x2"] {
        let goal =
            format!("{title}\n283164705").parse::<tiles::Puzzle>().map(|puzzle| puzzle.goal().to_string());
        assert!(goal.is_err() || goal == Ok("1 2 3/8 0 4/7 6 5".to_owned()), "{title}");
    }
    let record: tiles::Puzzle = r#"{"start": "283164705", "target_state": "123804765"}"#.parse().unwrap();
    assert_eq!(record.goal().to_string(), "1 2 3/8 0 4/7 6 5");
}

#[test]
fn a_title_changes_nothing_in_any_family() {
    fn assert_skipped<P: std::str::FromStr<Err = Error> + PartialEq + std::fmt::Debug>(texts: &[&str]) {
        let titles = [
            "Sample Input 1",
            "Maze 2 (20x20)",
            "=== Map of level 3 ===",
            "Saved on 2026-03-01 12:30",
            "第12关",
        ];
        for (title, text) in titles.iter().flat_map(|title| texts.iter().map(move |text| (title, text))) {
            assert_eq!(format!("{title}\n{text}").parse::<P>(), Ok(text.parse().unwrap()), "{title}\n{text}");
        }
    }
    assert_skipped::<tiles::Puzzle>(&["2 8 3\n1 6 4\n7 0 5", "283164705"]);
    assert_skipped::<blocks::Puzzle>(&["BAAC\nBAAC\nDEEF\nDGHF\nI..J"]);
    assert_skipped::<Puzzle>(&[
        "0 0 1\n1 0 0",
        "[[0,0,1],\n[1,0,0]]",
        "%%%%%\n%P .%\n%%%%%",
        "#####\n#S.G#\n#####",
    ]);
    assert_skipped::<graph::Puzzle>(&["from,to,cost\nS,G,1", "S -> G 1", ",S,G\nS,0,1\nG,1,0"]);
}

#[test]
fn a_header_of_an_array_cannot_ask_for_much() {
    let file = |length: usize, header: &str| {
        [b"\x93NUMPY\x02\x00", &(length as u32).to_le_bytes()[..], header.as_bytes()].concat()
    };
    let nested = format!("{{'shape': (2, 2), 'x': {}1{}", "{".repeat(60), "}".repeat(61));
    for file in
        [file(100_000, &"[".repeat(100_000)), file(nested.len(), &nested), file(u32::MAX as usize, "{")]
    {
        assert_refused(Puzzle::read(&file, &ReadOptions::new()), UnknownToken, &["NumPy"]);
    }
}

/// A text with one of its rows, or a row like them, put in at some place.
fn with_row_inserted(text: &str, row: &str, place: prop::sample::Index) -> String {
    let mut lines = Vec::from_iter(text.lines());
    lines.insert(place.index(lines.len() + 1), row);
    lines.join("\n")
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_row_that_is_inserted_anywhere_in_a_maze_is_read_or_refused(
        (text, row) in prop::sample::select(vec![
            ("My maze\n#####\n#S.G#\n#####", "#...#"),
            ("Maze 1\n3 3\n0 0 1\n1 0 1\n1 0 0", "0 1 0"),
            ("Costs\n,0,1,2\n0,2.5,3,4\n1,5,6,7", "9,1.5,2,3"),
            ("a;b;c\n1,5;2;3\n4;5;6", "7;8,5;9"),
            ("maze = [\n[0, 0, 1],\n[1, 0, 0],\n]", "[0, 1, 0],"),
            ("ncols 2\nnrows 2\ncellsize 1\n1 2\n3 4", "5 6"),
            ("Title\n+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+", "|     |"),
        ]),
        place: prop::sample::Index,
    ) {
        let changed = with_row_inserted(text, row, place);
        let before = read(text).unwrap().puzzle;
        prop_assert!(!read(&changed).is_ok_and(|after| after.puzzle == before), "{}", changed);
    }

    #[test]
    fn a_row_that_is_inserted_anywhere_in_a_board_is_read_or_refused(
        row in prop::sample::select(vec!["1 2 3", "9 10 11", "2 8 3", "123804765", "804"]),
        layout_row in prop::sample::select(vec!["KKLL", "K..L", "BAAC", "KLMN"]),
        place: prop::sample::Index,
    ) {
        let board = "Puzzle 1\n2 8 3\n1 6 4\n7 0 5";
        let changed = with_row_inserted(board, row, place);
        prop_assert!(changed.parse::<tiles::Puzzle>() != Ok(board.parse().unwrap()), "{}", changed);
        let layout = "My level\nBAAC\nBAAC\nDEEF\nDGHF\nI..J";
        let changed = with_row_inserted(layout, layout_row, place);
        prop_assert!(changed.parse::<blocks::Puzzle>() != Ok(layout.parse().unwrap()), "{}", changed);
    }
}
