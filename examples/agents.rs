//! A thousand agents walk to the nearer of two gates by one field. Halfway, a gate shuts.
//!
//! Run it with `cargo run --release --example agents`.

use huarong::maze::{Field, Map};
use huarong::search::Limits;
use huarong::{JobError, Size};

type Cell = (usize, usize);

const SIDE: usize = 200;
const AGENTS: usize = 1000;
const NORTH_GATE: Cell = (SIDE / 2, 0);
const SOUTH_GATE: Cell = (SIDE / 2, SIDE - 1);

/// Rolling ground, where a cell costs from 1 to 5.
fn hills() -> Vec<f64> {
    let cost = |x: usize, y: usize| 3.0 + 2.0 * (x as f64 / 17.0).sin() * (y as f64 / 23.0).cos();
    (0..SIDE * SIDE).map(|index| cost(index % SIDE, index / SIDE)).collect()
}

/// Each agent takes a step, and those at a gate leave. No agent searches: it reads the cell that it is on.
fn step(agents: &mut Vec<Cell>, field: &Field) {
    *agents = agents.iter().filter_map(|&cell| field.next_cell(cell)).collect();
}

fn main() -> Result<(), JobError> {
    let mut map = Map::from_costs(Size::new(SIDE, SIDE), &hills())?;
    let mut agents: Vec<Cell> =
        (0..AGENTS).map(|number| (number * 61 % SIDE, 1 + number * 37 % 197)).collect();

    let field = map.field(&[NORTH_GATE, SOUTH_GATE], &Limits::new())?;
    for _ in 0..SIDE / 2 {
        step(&mut agents, &field);
    }
    println!("{} of {AGENTS} agents are out when the north gate shuts.", AGENTS - agents.len());

    // A field does not follow its map, so a change calls for a new one.
    agents.retain(|&cell| cell != NORTH_GATE);
    map.set_cost(NORTH_GATE, f64::INFINITY)?;
    let field = map.field(&[SOUTH_GATE], &Limits::new())?;
    let mut turns = 0;
    while !agents.is_empty() {
        step(&mut agents, &field);
        turns += 1;
    }
    println!("The last leaves by the south gate {turns} turns later.");
    Ok(())
}
