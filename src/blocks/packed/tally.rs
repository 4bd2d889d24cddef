//! Counts the positions connected to a start, by their distance from the goal.

use super::breadth::Breadth;
use super::code::Fields;
use super::moves::Moves;
use super::space::Space;
use crate::blocks::Puzzle;
use crate::blocks::rules::Arrangement;
use crate::search::{Limit, Meter};

#[derive(Default)]
pub(in crate::blocks) struct Tally {
    pub positions: u64,
    pub at_distance: Vec<u64>,
    /// The spots of a position at the last of those distances, in any order.
    pub farthest: Option<Arrangement>,
}

pub(super) fn run<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    fields: &Fields,
    meter: &Meter,
) -> Result<Tally, Limit> {
    let mut memory = meter.reservation();
    memory.grow(Space::<BOARD, CODE>::bytes(&puzzle.rules, fields))?;
    let space = Space::<BOARD, CODE>::unmirrored(puzzle, fields);
    let mut outward = Breadth::new(&space, meter);
    outward.spread(vec![space.encode(&puzzle.start)], |_| false)?;
    let positions = outward.stats.expanded;
    let mut goals = Vec::new();
    let has_goal = puzzle.rules.wanted.is_some();
    for &code in outward.layers.iter().flatten().filter(|&&code| has_goal && space.is_goal(code)) {
        memory.make_room(&mut goals, 1, 0)?;
        goals.push(space.encode(&space.decode(code)));
    }
    drop(outward);

    let mut back = Breadth::new(&space, meter);
    back.spread(goals, |_| false)?;
    Ok(Tally {
        positions,
        at_distance: back.layers.iter().map(|layer| layer.len() as u64).collect(),
        farthest: back.layers.last().map(|layer| space.decode(layer[0])),
    })
}
