//! Paths and fields on real costs, beside pyastar2d and tcod if `python3` has them.

use std::fs;
use std::process::Command;

use huarong::maze::Map;
use huarong::search::Limits;
use huarong::{Size, Solver};
use serde::Deserialize;

use crate::harness::{Bench, print_row, race, seconds};

type Ends = [(usize, usize); 2];

/// The second has ten times the cells of the first.
const SIDES: [usize; 2] = [1024, 3238];
const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/grids.py");

#[derive(Deserialize)]
struct PeerTimes {
    paths: f64,
    costs: Vec<f64>,
    field: f64,
}

/// From 1 to 10, by the mixing step of SplitMix64.
fn noise(x: usize, y: usize) -> f64 {
    let mut bits = ((y as u64) << 32 | x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    1.0 + 9.0 * (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// From 1 to 50, with a top every few hundred cells.
fn hills(x: usize, y: usize) -> f64 {
    let (x, y) = (x as f64, y as f64);
    let height = (x / 53.0).sin() * (y / 71.0).cos() + (x / 29.0 + y / 37.0).sin() * (y / 97.0).sin();
    25.5 + 12.25 * height
}

/// Corner to corner both ways, side to side, and from the middle.
fn queries(side: usize) -> [Ends; 4] {
    let (last, half) = (side - 1, side / 2);
    [
        [(0, 0), (last, last)],
        [(last, 0), (0, last)],
        [(0, half), (last, half)],
        [(half, half), (side / 8, last)],
    ]
}

fn time_peers(bench: &Bench, costs: &[f64], side: usize) -> Option<PeerTimes> {
    let file = bench.path("costs");
    fs::write(&file, Vec::from_iter(costs.iter().flat_map(|cost| cost.to_le_bytes())))
        .expect("room for the map");
    let ends = queries(side).map(|[(x, y), (to_x, to_y)]| format!("{x},{y},{to_x},{to_y}"));
    let output =
        Command::new("python3").arg(PEERS).arg(file).arg(side.to_string()).args(ends).output().ok()?;
    serde_json::from_slice(&output.stdout).ok()
}

fn compare(bench: &Bench, name: &str, cost: fn(usize, usize) -> f64, side: usize) {
    let costs = Vec::from_iter((0..side * side).map(|index| cost(index % side, index / side)));
    let build = || Map::from_costs(Size::new(side, side), &costs).expect("positive costs");
    let limits = Limits::new().threads(1);
    let solver = Solver::new().limits(limits.clone());
    let solve = |map: &Map, [from, to]: Ends| {
        let query = map.query(from, to).expect("open ends");
        let outcome = solver.solve(&query).expect("no options");
        let solution = outcome.solution().expect("there are no walls");
        (solution.cost, query.path(&solution.moves))
    };
    let map = build();
    let [paths, first_paths, field] = race(
        5,
        [
            &|| queries(side).map(|ends| seconds(|| solve(&map, ends))).to_vec(),
            &|| queries(side).map(|ends| seconds(|| solve(&build(), ends))).to_vec(),
            &|| vec![seconds(|| map.field(&[(side / 2, side / 2)], &limits))],
        ],
    );
    let peers = time_peers(bench, &costs, side);
    let count = queries(side).len() as f64;
    let title = format!("{name}, {side}x{side}");
    if let Some(peers) = &peers {
        for (ends, theirs) in queries(side).into_iter().zip(&peers.costs) {
            // pyastar2d sums in 32 bits.
            assert!((solve(&map, ends).0 / theirs - 1.0).abs() < 1e-4, "the costs differ");
        }
        print_row(&format!("{title}, a path by pyastar2d"), peers.paths / count, None);
        print_row(&format!("{title}, the field by tcod"), peers.field, None);
    }
    let peer_path = peers.as_ref().map(|peers| peers.paths / count);
    print_row(&format!("{title}, a path"), paths / count, peer_path);
    print_row(&format!("{title}, making the map and a path"), first_paths / count, peer_path);
    print_row(&format!("{title}, the field"), field, peers.map(|peers| peers.field));
}

pub fn run(bench: &Bench) {
    for side in SIDES {
        compare(bench, "noise", noise, side);
        compare(bench, "hills", hills, side);
    }
}
