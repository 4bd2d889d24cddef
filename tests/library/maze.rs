use huarong::Game;
use huarong::maze::{Diagonals, Generator, Puzzle};
use huarong::search::{Algorithm, Limits, Verdict};
use huarong::{ErrorCode, Size, Solver};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;

use crate::{seeded, solver};

const RULES: [(Diagonals, usize); 4] =
    [(Diagonals::Never, 3), (Diagonals::Clear, 2), (Diagonals::OneSide, 1), (Diagonals::Always, 0)];
const GENERATORS: [Generator; 6] = {
    use Generator::*;
    [Backtracker, Prim, Kruskal, Wilson, Eller, Division]
};

/// Another crate's Dijkstra, on costs in billionths.
fn cheapest(maze: &Puzzle, open_sides: usize) -> Option<f64> {
    let successors = |&(x, y): &(usize, usize)| {
        let at = move |dx, dy| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let steps =
            (-1..=1isize).flat_map(|dx| (-1..=1isize).map(move |dy| (dx, dy))).filter(|&step| step != (0, 0));
        let allowed = steps.filter(move |&(dx, dy)| {
            dx * dy == 0
                || [at(dx, 0), at(0, dy)].iter().flat_map(|&side| maze.map().cost(side)).count() >= open_sides
        });
        allowed.filter_map(move |(dx, dy)| {
            Some((
                at(dx, dy),
                maze.map().cost(at(dx, dy))? as u64
                    * if dx * dy == 0 { 1_000_000_000 } else { 1_414_213_562 },
            ))
        })
    };
    dijkstra(&maze.start(), successors, |&cell| cell == maze.goal()).map(|(_, cost)| cost as f64 / 1e9)
}

fn assert_optimal(solver: &Solver, maze: &Puzzle, expected: Option<f64>) {
    let outcome = solver.solve(maze).unwrap();
    let (Some(solution), Some(expected)) = (outcome.solution(), expected) else {
        assert_eq!((outcome.verdict, expected), (Verdict::Unsolvable, None), "{maze:?}\n{maze}");
        return;
    };
    let game =
        Game::replay(maze, &solution.moves.iter().map(|step| step.name()).collect::<Vec<_>>().join(" "))
            .unwrap();
    assert!(
        solution.optimal && game.is_solved() && (game.cost() - solution.cost).abs() < 1e-9,
        "{maze:?}\n{maze}"
    );
    assert!(
        (solution.cost - expected).abs() < 1e-5,
        "{} gives {}, not {expected}: {maze:?}\n{maze}",
        outcome.algorithm,
        solution.cost
    );
}

fn open_cells(maze: &Puzzle) -> Vec<(usize, usize)> {
    let Size { width, height } = maze.size();
    (0..width * height)
        .map(|cell| (cell % width, cell / width))
        .filter(|&cell| maze.map().cost(cell).is_some())
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_path_is_as_cheap_as_dijkstras(
        (long, short, upright, terrain) in (1..150usize, 1..14usize, any::<bool>(), prop::bool::weighted(0.25)),
        walls in prop::sample::select(vec![0, 2, 12, 40, 90]),
        noise in prop::collection::vec(any::<u8>(), 150 * 14),
        queries in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 4),
    ) {
        let size = if upright { Size::new(short, long) } else { Size::new(long, short) };
        let cost = |x, y| match noise[y * size.width + x] {
            _ if (x, y) == (0, 0) => 1,
            value if value < walls => 0,
            value => if terrain { 1 + value % 9 } else { 1 },
        };
        let map = Puzzle::new(size, cost, (0, 0), (0, 0)).unwrap();
        let open = open_cells(&map);
        for (number, [from, to]) in queries.iter().enumerate() {
            if number == 2 {
                map.map().prepare();
            }
            for (rule, open_sides) in RULES {
                let maze = map.between(*from.get(&open), *to.get(&open)).unwrap().diagonals(rule);
                let expected = cheapest(&maze, open_sides);
                assert_optimal(&solver(), &maze, expected);
                if number == 0 {
                    for textbook in [solver().algorithm(Algorithm::AStar), solver().algorithm(Algorithm::Bidirectional), solver().heuristic("euclidean")] {
                        assert_optimal(&textbook, &maze, expected);
                    }
                }
            }
        }
    }

    /// Diagonals and rays here are longer than a word.
    #[test]
    fn paths_over_wide_open_ground_are_as_cheap_as_dijkstras(
        (width, height) in (56..140usize, 56..140usize),
        blocks in prop::collection::vec((1..140usize, 0..140usize, 1..40usize, 1..40usize), 0..12),
        [from, to] in any::<[prop::sample::Index; 2]>(),
    ) {
        let is_blocked = |x, y| blocks.iter().any(|&(left, top, wide, tall)| (left..left + wide).contains(&x) && (top..top + tall).contains(&y));
        let map = Puzzle::new(Size::new(width, height), |x, y| u8::from(!is_blocked(x, y)), (0, 0), (0, 0)).unwrap();
        let open = open_cells(&map);
        let (first, last) = (open[0], open[open.len() - 1]);
        for (from, to) in [(*from.get(&open), *to.get(&open)), (first, last), (last, first)] {
            let maze = map.between(from, to).unwrap().diagonals(Diagonals::Clear);
            assert_optimal(&solver(), &maze, cheapest(&maze, 2));
        }
    }

    #[test]
    fn generators_make_trees_and_their_corridors_are_solved(
        (width, height, seed) in (2..24usize, 1..24usize, any::<u64>()),
        generator in prop::sample::select(GENERATORS.to_vec()),
        [from, to] in any::<[prop::sample::Index; 2]>(),
    ) {
        let tree = generator.maze(Size::new(width, height), 0.0, seed, &Limits::new()).unwrap();
        let reached = pathfinding::prelude::bfs_reach(tree.start(), |&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(|&cell| tree.map().cost(cell).is_some()));
        prop_assert_eq!((reached.count(), open_cells(&tree).len()), (2 * width * height - 1, 2 * width * height - 1));

        let looped = generator.maze(Size::new(width, height), 0.7, seed, &Limits::new()).unwrap();
        let open = open_cells(&looped);
        for maze in [looped.clone(), looped.between(*from.get(&open), *to.get(&open)).unwrap()] {
            assert_optimal(&solver(), &maze, cheapest(&maze, 3));
            assert_optimal(&solver().jump_points(), &maze, cheapest(&maze, 3));
        }
    }
}

/// A change in these counts is a change in speed, which timings are too noisy to show.
#[test]
fn tuned_searches_keep_their_node_counts() {
    let signature = |maze: &Puzzle| {
        let outcome = solver().solve(maze).unwrap();
        assert!(outcome.solution().is_some());
        format!("{} {} {}", outcome.algorithm, outcome.stats.expanded, outcome.stats.generated)
    };
    let ends = [(2, 80), (115, 20)];
    let scattered = |dearest: u64| {
        let cost = |x: usize, y: usize| match xxhash_rust::xxh3::xxh3_64_with_seed(&[x as u8, y as u8], 1) {
            noise if noise % 10 == 0 && !ends.contains(&(x, y)) => 0,
            noise => 1 + (noise / 10 % dearest) as u8,
        };
        Puzzle::new(Size::new(120, 90), cost, ends[0], ends[1]).unwrap()
    };
    let corridors = Generator::Wilson.maze(Size::new(60, 45), 0.2, 1, &Limits::new()).unwrap();
    let mut found = vec![signature(&corridors), signature(&scattered(9))];
    found.extend(RULES.map(|(rule, _)| signature(&scattered(1).diagonals(rule))));
    assert_eq!(
        found,
        [
            "two-way-bfs 2641 2737",
            "two-way-dijkstra 7538 7800",
            "stack-astar 173 317",
            "jps 113 441",
            "jps 85 564",
            "jps 68 482"
        ]
    );
}

#[test]
fn manhattan_with_diagonals_proves_nothing() {
    let maze = "S..\n...\n..G".parse::<Puzzle>().unwrap().diagonals(Diagonals::Clear);
    assert!(!solver().heuristic("manhattan").solve(&maze).unwrap().solution().unwrap().optimal);
}

#[test]
fn every_form_of_a_maze_is_read() {
    for text in [
        "S#G\n...",
        "A#B\r\n...\r\n",
        "S#E/...",
        "Level one\n\nS # G\n. . .\n",
        "S,#,G\n.,.,.",
        "| S | # | G |\n|---|---|---|\n| . | . | . |",
        "[['S','#','G'],\n ['.','.','.']]",
        "Ｓ＃Ｇ\n．．．",
        "S 1 G\n0 0 0",
    ] {
        assert_eq!(
            text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string(),
            "S#G\n...\n",
            "{text}"
        );
    }
    for text in [
        "010\n000",
        "0  1  0\n0  0  0",
        "array([[0., 1., 0.],\n       [0., 0., 0.]])",
        "2 3\n0 1 0\n0 0 0",
        "[0 1 0;0 0 0]",
    ] {
        assert_eq!(
            text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string(),
            "S#.\n..G\n",
            "{text}"
        );
    }
    assert_eq!("4 2\nS#.G\n....".parse::<Puzzle>().unwrap().to_string(), "S#.G\n....\n");
    assert_eq!("####\nS\n#G##".parse::<Puzzle>().unwrap().to_string(), "####\nS...\n#G##\n");
    for (text, code) in [
        ("#####\n#Sx.G", ErrorCode::UnknownToken),
        ("0 1 0\n0 2 0", ErrorCode::UnknownToken),
        ("S..\n.G\n...", ErrorCode::RaggedRows),
        ("%%%%%\n%P..%", ErrorCode::SeveralEnds),
        ("1 0\n0 0", ErrorCode::OnWall),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", ErrorCode::SizeMismatch),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().code(), code, "{text}");
    }
}

fn read(text: &str) -> Result<String, ErrorCode> {
    text.parse::<Puzzle>().map(|maze| maze.to_string()).map_err(|error| error.code())
}

#[test]
fn a_mistyped_first_row_is_not_a_title() {
    for text in
        ["#x#\nS.G", "xx#\nS.G", "#xy#\nS..G", "N/A,0,0\n0,1,0\n0,0,0", ",N/A,0\n,0,0", "? ? 0\n0 0 0"]
    {
        assert_eq!(read(text), Err(ErrorCode::UnknownToken), "{text}");
    }
    for text in ["Stage\nS...G", "Map 1\nS...G", "Level 1,,,,\n0,0,0,0,0", "a,b,c,d,e\n0,0,0,0,0"] {
        assert_eq!(read(text).as_deref(), Ok("S...G\n"), "{text}");
    }
}

#[test]
fn a_matrix_may_have_an_empty_margin_but_no_other_empty_cell() {
    for text in [",0,0\n,1,0", ",,,,\n,,0,0,\n,,1,0,", "| | 0 | 0 | |\n| | 1 | 0 | |"] {
        assert_eq!(read(text).as_deref(), Ok("S.\n#G\n"), "{text}");
    }
    for text in ["0,,0\n0,1,0", ",0,0\n0,1,0", "0,0,\n0,1,0"] {
        assert_eq!(read(text), Err(ErrorCode::UnknownToken), "{text}");
    }
    assert_eq!(read(",S,#\n,,G").as_deref(), Ok(".S#\n..G\n"));
}

#[test]
fn a_matrix_may_be_in_scientific_notation() {
    assert_eq!(read("0E+00,0e0\n1E+00,0.0e+00").as_deref(), Ok("S.\n#G\n"));
    assert_eq!(read("0,0\n1E-01,0"), Err(ErrorCode::UnknownToken));
}
