use huarong::maze::{Diagonals, Format, Generator, Puzzle, ReadOptions};
use huarong::search::{Algorithm, Limits};
use huarong::{Error, ErrorCode, Reading, Size};

use super::{assert_refused, notes};
use crate::solver;

fn read_with(text: &str, options: ReadOptions) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &options)
}

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    read_with(text, ReadOptions::new())
}

fn cost(reading: Result<Reading<Puzzle>, Error>) -> Option<f64> {
    solver().solve(&reading.unwrap().puzzle).unwrap().solution().map(|solution| solution.cost)
}

fn mazes() -> impl Iterator<Item = Puzzle> {
    (0..12).map(|seed| {
        Generator::Kruskal.maze(Size::new(6 + seed % 3, 5), 0.2, seed as u64, &Limits::new()).unwrap()
    })
}

/// The maze with these symbols for a wall, an open cell, the start and the goal.
fn written(maze: &Puzzle, symbols: [&str; 4], between: &str) -> String {
    let cell = |symbol: char| symbols["#.SG".find(symbol).unwrap()];
    maze.to_string()
        .lines()
        .map(|row| row.chars().map(cell).collect::<Vec<_>>().join(between) + "\n")
        .collect()
}

/// The maze with a gap in the border beside each end, in place of the marks: on the sides, or above and below.
fn with_gaps(maze: &Puzzle, (across, down): (usize, usize)) -> Puzzle {
    let start = (maze.start().0 - across, maze.start().1 - down);
    let goal = (maze.goal().0 + across, maze.goal().1 + down);
    let cost = |x, y| {
        if [start, goal].contains(&(x, y)) { 1 } else { maze.map().cost((x, y)).map_or(0, |cost| cost as u8) }
    };
    Puzzle::new(maze.size(), cost, start, goal).unwrap()
}

fn assert_reads_as(text: &str, maze: &Puzzle) {
    for text in [
        text.to_owned(),
        format!("My maze\n{}", text.lines().map(str::trim_end).collect::<Vec<_>>().join("\r\n")),
    ] {
        let reading = read(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(&reading.puzzle, maze, "{text}");
    }
}

#[test]
fn a_closed_border_tells_the_wall_and_two_lone_symbols_the_ends() {
    let legends = [
        ["#", " ", "S", "T"],
        ["*", " ", "S", "E"],
        ["X", "O", "A", "B"],
        ["█", " ", "@", "$"],
        ["1", "0", "2", "3"],
        ["0", "1", "2", "3"],
        ["+", ".", "s", "e"],
        ["%", " ", "S", "G"],
        ["w", "c", "m", "k"],
        ["墙", "路", "起", "终"],
        ["8", " ", "S", "G"],
        ["#", "0", "S", "G"],
        ["@", "-", "P", "F"],
        ["~", " ", "S", "G"],
        ["B", " ", "S", "G"],
    ];
    for maze in mazes() {
        for symbols in legends {
            assert_reads_as(&written(&maze, symbols, ""), &maze);
            if symbols[1] != " " && symbols[0] != "+" {
                assert_reads_as(&written(&maze, symbols, ","), &maze);
                assert_reads_as(&written(&maze, symbols, " "), &maze);
            }
        }
        assert_reads_as(&written(&maze, ["-1", "0", "S", "G"], " "), &maze);
        assert_reads_as(
            &format!("# saved today\n# by: me\n{}", written(&maze, ["1", "0", "0", "0"], ",")),
            &maze,
        );
    }
}

#[test]
fn two_gaps_on_any_side_are_the_ends() {
    for maze in mazes().flat_map(|maze| [(1, 0), (0, 1)].map(|side| with_gaps(&maze, side))) {
        for (wall, open, between) in [
            ("#", " ", ""),
            ("#", ".", ""),
            ("1", "0", ""),
            ("1", "0", ", "),
            ("0", " ", ""),
            ("1", " ", ""),
            ("■", "□", ""),
        ] {
            assert_reads_as(&written(&maze, [wall, open, open, open], between), &maze);
        }
    }
}

fn line_drawing(maze: &Puzzle, post: &str, room: usize, lines_a_room: usize) -> String {
    let cell = |x: usize, y: usize, symbol: char| match (x % 2, y % 2, symbol) {
        (0, 0, _) => post.to_owned(),
        (0, _, '#') => "|".to_owned(),
        (0, ..) => " ".to_owned(),
        (_, _, '#') => "-".repeat(room),
        (_, _, '.') => " ".repeat(room),
        _ => format!("{symbol:^room$}"),
    };
    let draw = |(y, row): (usize, &str)| {
        let line = row.chars().enumerate().map(|(x, symbol)| cell(x, y, symbol)).collect::<String>() + "\n";
        line.clone() + &line.replace(['S', 'G'], " ").repeat(y % 2 * (lines_a_room - 1))
    };
    maze.to_string().lines().enumerate().map(draw).collect()
}

#[test]
fn a_line_drawing_becomes_rooms_and_walls() {
    for maze in mazes() {
        for (post, room, lines_a_room) in [("+", 1, 1), ("+", 2, 1), ("+", 3, 2), ("o", 3, 1), ("┼", 3, 1)]
        {
            assert_reads_as(&line_drawing(&maze, post, room, lines_a_room), &maze);
        }
        let open = with_gaps(&maze, (1, 0));
        assert_reads_as(&line_drawing(&open, "+", 2, 1), &open);
    }
    assert_eq!(
        read("+---+---+\n| S | . |\n+---+---+\n| # | G |\n+---+---+").unwrap().puzzle.size(),
        Size::new(2, 2)
    );
    assert_refused(
        read("+--+--+\n|S    |\n+- +  +\n|G    |\n+--+--+"),
        ErrorCode::UnknownToken,
        &["line 3, column 3"],
    );
    let contest = "o---o---o---o\n| G     | G |\no   o   o   o\n|   |     S |\no---o---o---o";
    assert_eq!(read(contest).unwrap().puzzle.goal(), (5, 1));
}

fn npy(descriptor: &str, is_by_columns: bool, (height, width): (usize, usize), data: &[u8]) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let header = format!(
        "{:<117}\n",
        format!("{{'descr': '{descriptor}', 'fortran_order': {order}, 'shape': ({height}, {width}), }}")
    );
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat()
}

#[test]
fn an_array_reads_in_any_type_and_order() {
    let wanted = read("0 0 1\n1 0 0").unwrap().puzzle;
    let by_rows = [0u8, 0, 1, 1, 0, 0];
    let files = [
        npy("|b1", false, (2, 3), &by_rows),
        npy("|u1", true, (2, 3), &[0, 1, 0, 0, 1, 0]),
        npy(">i4", false, (2, 3), by_rows.map(|cell| i32::from(cell).to_be_bytes()).as_flattened()),
        npy("<f8", false, (2, 3), by_rows.map(|cell| f64::from(cell).to_le_bytes()).as_flattened()),
    ];
    for file in files {
        assert_eq!(Puzzle::read(&file, &ReadOptions::new()).unwrap().puzzle, wanted);
    }
    assert_refused(
        Puzzle::read(&npy("<f8", false, (9000, 9000), &[0; 8]), &ReadOptions::new()),
        ErrorCode::UnknownToken,
        &["damaged"],
    );
}

#[test]
fn what_is_in_doubt_is_refused_with_the_option_that_settles_it() {
    let open_ground = "00000\n02100\n00130\n00000";
    assert_refused(read(open_ground), ErrorCode::Ambiguous, &["--wall 0", "--wall 1"]);
    assert_eq!(
        [0, 1].map(|wall| cost(read_with(open_ground, ReadOptions::new().wall(wall)))),
        [Some(3.0), Some(5.0)]
    );
    assert_refused(read("#####\n#S?G#\n#####"), ErrorCode::UnknownToken, &["line 2, column 3", "--legend"]);
    assert!(read("mwc\nfwf\nfff").is_err());
    assert_eq!(
        cost(read_with("mwc\nfwf\nfff", ReadOptions::new().legend("wall=w,open=f,start=m,goal=c"))),
        Some(6.0)
    );
    assert_eq!(cost(read_with("m1c\n010\n000", ReadOptions::new().legend("start=m,goal=c"))), Some(6.0));
    assert_refused(read("1,0,5\n1,1,1"), ErrorCode::UnknownToken, &["column 5", "--costs"]);
    assert_eq!(cost(read("115\n191\n111")), Some(4.0));
    assert_refused(
        read_with("S.G", ReadOptions::new().format(Format::Lines)),
        ErrorCode::UnknownToken,
        &["lines"],
    );
    assert!(notes(&read("XXXX\nXm$X\nXXXX").unwrap()).contains("“m” for the start"));
}

#[test]
fn water_is_entered_only_from_water() {
    let map = "type octile\nheight 2\nwidth 4\nmap\nWW.W\nT@.W";
    for algorithm in [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::Bidirectional] {
        let cost = |start, goal| {
            let options = ReadOptions::new().start(start).goal(goal).diagonals(Diagonals::Never);
            let puzzle = read_with(map, options).unwrap().puzzle;
            solver().algorithm(algorithm).solve(&puzzle).unwrap().solution().map(|solution| solution.cost)
        };
        let costs = [cost((0, 0), (1, 0)), cost((0, 0), (2, 1)), cost((2, 1), (0, 0)), cost((0, 0), (3, 0))];
        assert_eq!(costs, [Some(1.0), Some(3.0), None, None], "{algorithm}");
    }
    let puzzle = read_with(map, ReadOptions::new().start((2, 0)).goal((2, 1))).unwrap().puzzle;
    assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap().diagonals(Diagonals::Clear), puzzle);
    assert_refused(read(&map.replace('T', "X")), ErrorCode::UnknownToken, &["line 6, column 1", "X"]);
}
