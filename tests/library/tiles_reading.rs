use huarong::Game;
use huarong::tiles::{Notation, Puzzle};
use huarong::{ErrorCode, Language};

fn read(text: &str) -> String {
    let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
    format!("{} -> {}", puzzle.start(), puzzle.goal())
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    for text in [
        "283164705",
        "283/164/705",
        "283 164 705",
        "283/164//705",
        "2 8 3 // 1 6 4 // 7 0 5",
        "2 8 3 // top row\n1 6 4\n7 0 5",
        "2 8 3\n\t1 6 4\n\t7 0 5",
        "2E+00,8E+00,3E+00\n1,6,4\n7,0,5",
        "[['2' '8' '3']\n ['1' '6' '4']\n ['7' ' ' '5']]",
        "Puzzle (start -> goal):\n283164705",
        "283;164;705",
        "2;8;3;1;6;4;7;0;5",
        "2\n8\n3\n1\n6\n4\n7\n0\n5",
        "2 8 3\r1 6 4\r7 * 5\r",
        "2 8 3\r\r\n1 6 4\r\r\n7 □ 5",
        "2 8 3\n\n1 6 4\n\n7 - 5",
        "２、８、３\n１、６、４\n７、空、５",
        "3 3\n2 8 3\n1 6 4\n7 9 5",
        "3\n2 8 3 1 6 4 7 0 5",
        "3x3\n2 8 3\n1 6 4\n7 . 5",
        "Puzzle 1\n2 8 3\n1 6 4\n7 0 5",
        "a,b,c\n2,8,3\n1,6,4\n7,,5",
        ",,,\n,2,8,3,\n,1,6,4,\n,7,,5,\n,,,",
        "\"2\",\"8\",\"3\"\n\"1\",\"6\",\"4\"\n\"7\",\"\",\"5\"",
        "2.0,8.0,3.0\n1.0,6.0,4.0\n7.0,,5.0",
        "board = np.array([[2, 8, 3],\n  [1, 6, 4],\n  [7, 0, 5]], dtype=np.int8)",
        "array([[2, 8, 3],\n       [1, 6, 4],\n       [7, 0, 5]], dtype=int32)",
        "[[2. 8. 3.]\n [1. 6. 4.]\n [7. 0. 5.]]",
        "[np.int64(2), np.int64(8), np.int64(3), 1, 6, 4, 7, 0, 5]",
        "(('2','8','3'),('1','6','4'),('7',None,'5'))",
        "int a[3][3] = {\n\t{2, 8, 3}, // top\n\t{1, 6, 4},\n\t{7, 0, 5},\n};",
        "A =\n\n     2     8     3\n     1     6     4\n     7     0     5\n",
        "[\n  [\n    2,\n    8,\n    3\n  ],\n  [\n    1,\n    6,\n    4\n  ],\n  [\n    7,\n    0,\n    5\n  ]\n]",
        "┌───┬───┬───┐\n│ 2 │ 8 │ 3 │\n├───┼───┼───┤\n│ 1 │ 6 │ 4 │\n│ 7 │   │ 5 │\n└───┴───┴───┘",
        "+-+-+-+\n|2|8|3|\n|1|6|4|\n|7| |5|\n+-+-+-+",
    ] {
        assert_eq!(read(text), "2 8 3/1 6 4/7 0 5 -> 1 2 3/4 5 6/7 8 0", "{text:?}");
    }
    assert_eq!(read("1,2,3\n4,5,6\n7,8,"), read("123456780"));
    assert_eq!(read("1,2,3,4,5,6,7,8,"), read("123456780"));
    assert_eq!(read(",1,2\n3,4,5\n6,7,8"), read("012345678"));
}

#[test]
fn a_text_may_hold_the_goal() {
    for text in [
        "283164705 -> spiral",
        "283164705→123804765",
        "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5",
        "Start\n2 8 3\n1 6 4\n7 0 5\nGoal\n1 2 3\n8 0 4\n7 6 5",
        "目标状态：\n123\n804\n765\n初始状态：\n283\n164\n705",
        "start: 283164705\ngoal: spiral",
        "goal: spiral, start: 283164705",
        r#"{"start": "283164705", "goal": "spiral"}"#,
        "Goal: spiral\n2 8 3\n1 6 4\n7 0 5",
        "end:\n123804765\nstart:\n283164705",
        "结束状态：\n123804765\n开始状态：\n283164705",
        "Final exam\n283164705\n\n123804765",
        "Reach the goal from here:\n283164705\n\n123804765",
        r#"{"goal":"1 2 3/8 0 4/7 6 5","seed":3,"start":"2 8 3/1 6 4/7 0 5"}"#,
        r#"{"start": [[2,8,3],[1,6,4],[7,0,5]], "goal": [[1,2,3],[8,0,4],[7,6,5]]}"#,
    ] {
        assert_eq!(read(text), "2 8 3/1 6 4/7 0 5 -> 1 2 3/8 0 4/7 6 5", "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, code, position) in [
        ("1 2 3\n4 5 6\n7 7 0", ErrorCode::DuplicateTile, Some((3, 3))),
        ("Title\n1 2 3\n4 q 6\n7 8 0", ErrorCode::UnknownToken, Some((3, 3))),
        ("6 q 8\n1 2 3\n4 5 0", ErrorCode::UnknownToken, Some((1, 3))),
        ("1 2 3/4 5 6/7 99999999999 0", ErrorCode::TileOutOfRange, Some((1, 15))),
        ("1 2 3/4 5 6/7 8.5 0", ErrorCode::UnknownToken, Some((1, 15))),
        ("1 2 3\n4 5\n6 7 0", ErrorCode::RaggedRows, Some((2, 1))),
        ("412503", ErrorCode::NeedsSize, Some((1, 1))),
        ("283164705 -> 1 2/3 0", ErrorCode::SizeMismatch, None),
        ("283164705\n\n123804766", ErrorCode::DuplicateTile, Some((3, 9))),
        ("283164705\n123804765\n123456780", ErrorCode::DuplicateTile, Some((2, 1))),
        ("# nothing\n,,\n", ErrorCode::EmptyInput, None),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert_eq!((error.code(), error.position()), (code, position), "{text:?}: {error}");
        assert!(!error.text(Language::Chinese).is_ascii());
    }
}

#[test]
fn control_characters_never_reach_a_message() {
    assert!("1 2/3 \u{1b}c".parse::<Puzzle>().unwrap_err().to_string().contains("\\u{1b}c"));
}

#[test]
fn moves_read_back_in_every_notation() {
    for (notation, text) in [
        (Notation::Blank, "u2 LD,r"),
        (Notation::Blank, "上上左下右"),
        (Notation::Blank, "['Up', 'UP', 'left', 'down', 'right']"),
        (Notation::Tile, "DDRUL"),
        (Notation::Number, "6 8 218"),
    ] {
        let puzzle = "283164705 -> spiral".parse::<Puzzle>().unwrap().notation(notation);
        let game = Game::replay(&puzzle, text).unwrap();
        assert!(game.is_solved());
        assert_eq!(Game::replay(&puzzle, &game.written_moves().join(" ")).unwrap().moves(), game.moves());
        assert_eq!(Game::replay(&puzzle, "U99999999999 3").err().unwrap().code(), ErrorCode::IllegalMove);
    }
}
