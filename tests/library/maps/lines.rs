//! Lines at any angle, held against Dijkstra's algorithm on the graph of corners that see each other.

use huarong::maze::{Map, Puzzle};
use huarong::{ErrorCode, Size};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{seeded, solver};

/// In halves of a cell, so that centres and corners are both whole.
type Point = [i64; 2];

const UNITS_PER_CELL: f64 = 1e12;

/// Of the cells whose closed squares hold `point / scale`, those that are open.
fn open_around(map: &Map, point: Point, scale: i64) -> Vec<Point> {
    let [columns, rows] = point.map(|along| (along - 1).div_euclid(2 * scale)..=along.div_euclid(2 * scale));
    let cells = columns.flat_map(|x| rows.clone().map(move |y| [x, y]));
    cells.filter(|&[x, y]| map.cost((x as usize, y as usize)).is_some()).collect()
}

fn sees(map: &Map, from: Point, to: Point) -> bool {
    let way = [to[0] - from[0], to[1] - from[1]];
    // The line meets the lattice only at even multiples of 1 / scale, so these samples miss no part of it.
    let [across, down] = way.map(|part| part.abs().max(1));
    let scale = 2 * across * down;
    let meetings = (0..=across).map(|step| 2 * step * down).chain((0..=down).map(|step| 2 * step * across));
    meetings.flat_map(|share| [share, (share + 1).min(scale)]).all(|share| {
        match open_around(map, [0, 1].map(|axis| from[axis] * scale + way[axis] * share), scale)[..] {
            [] => false,
            [one, other] => one[0] == other[0] || one[1] == other[1],
            _ => true,
        }
    })
}

fn length(from: Point, to: Point) -> f64 {
    ((to[0] - from[0]) as f64).hypot((to[1] - from[1]) as f64) / 2.0
}

fn shortest_line(map: &Map, start: Point, goal: Point) -> Option<f64> {
    let Size { width, height } = map.size();
    let lattice = (0..width as i64).flat_map(|x| (0..height as i64).map(move |y| [2 * x, 2 * y]));
    let stops = Vec::from_iter(lattice.filter(|&point| open_around(map, point, 1).len() == 3).chain([goal]));
    let successors = |&from: &Point| {
        let seen = stops.iter().filter(move |&&to| sees(map, from, to));
        seen.map(move |&to| (to, (length(from, to) * UNITS_PER_CELL) as u64))
    };
    dijkstra(&start, successors, |&point| point == goal).map(|(_, units)| units as f64 / UNITS_PER_CELL)
}

prop_compose! {
    /// Small maps with many walls, and maps with few that are wider or taller than a word of bits.
    fn maps()(
        (width, height, walls) in prop_oneof![
            6 => (1..13usize, 1..11usize, 20..100u8),
            1 => (60..140usize, 2..6usize, 2..14u8),
            1 => (2..6usize, 60..90usize, 2..14u8),
        ],
        noise in prop::collection::vec(any::<u8>(), 140 * 6),
    ) -> Map {
        let mut costs = Vec::from_iter(noise[..width * height].iter().map(|&noise| u8::from(noise >= walls)));
        costs[0] = 1;
        Map::from_array(Size::new(width, height), &costs).unwrap()
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_line_is_clear_and_shortest(map in maps(), ends in any::<[Index; 2]>()) {
        let Size { width, height } = map.size();
        let cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let open = Vec::from_iter(cells.filter(|&cell| map.cost(cell).is_some()));
        let ends = ends.map(|end| *end.get(&open));
        let [start, goal] = ends.map(|(x, y)| [2 * x as i64 + 1, 2 * y as i64 + 1]);
        let puzzle = map.query(ends[0], ends[1]).unwrap();
        let outcome = solver().any_angle(&puzzle).unwrap();
        let expected = shortest_line(&map, start, goal);
        prop_assert_eq!(outcome.solution().is_some(), expected.is_some(), "{}", puzzle);
        if let Some((line, expected)) = outcome.solution().zip(expected) {
            let points = Vec::from_iter(line.moves.iter().map(|point| point.map(|along| (2.0 * along) as i64)));
            let walked: f64 = points.windows(2).map(|leg| length(leg[0], leg[1])).sum();
            prop_assert_eq!([points[0], points[points.len() - 1]], [start, goal]);
            prop_assert!(points.windows(2).all(|leg| sees(&map, leg[0], leg[1])), "{:?}\n{}", points, puzzle);
            prop_assert!([line.cost, walked].iter().all(|found| (found - expected).abs() < 1e-8), "{:?}\n{}", points, puzzle);
        }
    }
}

#[test]
fn terrain_has_no_shortest_line() {
    let error = solver().any_angle(&"S5G".parse::<Puzzle>().unwrap()).unwrap_err();
    assert_eq!(error.code(), ErrorCode::Unsupported);
}
