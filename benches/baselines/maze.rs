//! Grid queries, beside `astar` of the `pathfinding` crate over a padded flat array with integer costs.

use std::hint::black_box;

use huarong::maze::{Diagonals, Generator, Puzzle};
use huarong::search::Limits;
use huarong::{Size, Solver};

use crate::harness::{Bench, print_row, race, seconds};

const MAPS: [&str; 5] = ["maze512-1-0", "random512-10-0", "16room_000", "Berlin_0_512", "maze512-32-0"];
const QUERIES: usize = 200;
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;

struct Baseline {
    open: Vec<bool>,
    stride: usize,
}

impl Baseline {
    fn new(map: &Puzzle) -> Self {
        let stride = map.size().width + 2;
        let is_open = |cell: usize| {
            map.map().cost(((cell % stride).wrapping_sub(1), (cell / stride).wrapping_sub(1))).is_some()
        };
        Self { open: (0..stride * (map.size().height + 2)).map(is_open).collect(), stride }
    }

    fn cost(&self, query: &Puzzle) -> f64 {
        let (stride, open) = (self.stride as i32, |cell: i32| self.open[cell as usize]);
        let [start, goal] =
            [query.start(), query.goal()].map(|(x, y)| ((y + 1) * self.stride + x + 1) as i32);
        let successors = |&cell: &i32| {
            let straight = [-1, 1, -stride, stride]
                .into_iter()
                .filter(move |step| open(cell + step))
                .map(move |step| (cell + step, STRAIGHT));
            let corners = [(-1, -stride), (1, -stride), (-1, stride), (1, stride)].into_iter();
            let clear = corners.filter(move |(x, y)| open(cell + x) && open(cell + y) && open(cell + x + y));
            straight.chain(clear.map(move |(x, y)| (cell + x + y, DIAGONAL)))
        };
        let octile = |cell: &i32| {
            let (across, down) = (
                u64::from((cell % stride).abs_diff(goal % stride)),
                u64::from((cell / stride).abs_diff(goal / stride)),
            );
            across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
        };
        let found = pathfinding::prelude::astar(&start, successors, octile, |&cell| cell == goal);
        black_box(found).map_or(0.0, |(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

fn published_queries(bench: &Bench, name: &str) -> Option<Vec<Puzzle>> {
    let (text, scenario) =
        bench.data(&format!("grids/{name}.map")).zip(bench.data(&format!("grids/{name}.map.scen")))?;
    let ends = |line: &str| {
        let numbers: Vec<usize> =
            line.split_whitespace().skip(4).take(4).map(|word| word.parse().expect("a number")).collect();
        [(numbers[0], numbers[1]), (numbers[2], numbers[3])]
    };
    let all: Vec<_> = scenario.lines().skip(1).filter(|line| !line.trim().is_empty()).map(ends).collect();
    let map =
        Puzzle::read(text.as_bytes(), &huarong::maze::ReadOptions::new().start(all[0][0]).goal(all[0][1]))
            .expect("a map")
            .puzzle;
    Some(
        (0..QUERIES)
            .map(|index| all[index * all.len() / QUERIES])
            .map(|[from, to]| map.between(from, to).expect("open ends"))
            .collect(),
    )
}

fn seeded_queries() -> Vec<Puzzle> {
    let map = Generator::Backtracker
        .maze(Size::new(255, 255), 0.0, 1, &Limits::new())
        .expect("a maze")
        .diagonals(Diagonals::Clear);
    let room = |number: usize| (1 + 2 * (number * 97 % 255), 1 + 2 * (number * 61 % 255));
    (0..QUERIES)
        .map(|index| map.between(room(index), room(index + QUERIES)).expect("rooms are open"))
        .collect()
}

/// `prepared` holds the same queries on a copy of the map.
fn compare(name: &str, queries: &[Puzzle], prepared: &[Puzzle]) {
    let (baseline, solver) = (Baseline::new(&queries[0]), Solver::new().limits(Limits::new().threads(1)));
    let solve =
        |query: &Puzzle| solver.solve(query).expect("no options").solution().map_or(0.0, |path| path.cost);
    print_row(&format!("{name}, preparing"), seconds(|| prepared[0].map().prepare()), None);
    for pair in queries.iter().zip(prepared) {
        let expected = baseline.cost(pair.0);
        assert!(
            [pair.0, pair.1].map(solve).iter().all(|cost| (cost - expected).abs() <= 1e-6 * expected),
            "the costs differ"
        );
    }
    let time = |queries: &[Puzzle], cost: &dyn Fn(&Puzzle) -> f64| {
        queries.iter().map(|query| seconds(|| cost(query)) / QUERIES as f64).collect()
    };
    let line = |query: &Puzzle| {
        solver.any_angle(query).expect("equal costs").solution().map_or(0.0, |line| line.cost)
    };
    let [slow, as_read, prepared, any_angle] = race(
        3,
        [
            &|| time(queries, &|query| baseline.cost(query)),
            &|| time(queries, &solve),
            &|| time(prepared, &solve),
            &|| time(queries, &line),
        ],
    );
    print_row(&format!("{name}, pathfinding"), slow, None);
    print_row(&format!("{name}, as read"), as_read, Some(slow));
    print_row(&format!("{name}, prepared, beside as read"), prepared, Some(as_read));
    print_row(&format!("{name}, at any angle"), any_angle, Some(slow));
}

pub fn run(bench: &Bench) {
    for name in MAPS {
        match published_queries(bench, name).zip(published_queries(bench, name)) {
            Some((queries, copy)) => compare(name, &queries, &copy),
            None => return compare("a seeded maze", &seeded_queries(), &seeded_queries()),
        }
    }
}
