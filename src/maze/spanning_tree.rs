//! A strong heuristic for a tour: the way to the nearest goal that is left, plus a minimum spanning tree of those goals.
//!
//! A tour must reach one of them, and then its legs join them all. Visiting a goal shrinks the tree by no more than
//! the way from there to the nearest other, so the heuristic is consistent.

use super::Puzzle;
use crate::search::{JobError, Limits, Meter, Reservation};

pub(super) struct SpanningTree {
    /// For each goal, the true cost to it from each cell, in reading order.
    fields: Vec<Vec<f64>>,
    /// The cheaper of the two ways between each pair of goals.
    between: Vec<Vec<f64>>,
    _memory: Reservation,
}

impl SpanningTree {
    pub fn new(puzzle: &Puzzle, meter: &Meter) -> Result<Self, JobError> {
        let goals = puzzle.goals();
        let size = puzzle.size();
        let mut memory = meter.reservation();
        memory.grow(goals.len().saturating_mul((size.cells() + goals.len()) * size_of::<f64>()))?;
        let mut fields = Vec::new();
        for &goal in &goals {
            let limits = Limits { depth: None, nodes: None, ..meter.remaining() };
            fields.push(puzzle.map.field(&[goal], &limits)?.into_distances());
        }
        let cost = |from: usize, to: usize| fields[to][goals[from].1 * size.width + goals[from].0];
        let row = |one: usize| (0..goals.len()).map(|other| cost(one, other).min(cost(other, one))).collect();
        let between = (0..goals.len()).map(row).collect();
        Ok(Self { fields, between, _memory: memory })
    }

    /// The true cost from the cell with this index to the nearest of these goals.
    pub fn to_nearest(&self, cell: usize, goals: &[usize]) -> f64 {
        goals.iter().map(|&goal| self.fields[goal][cell]).reduce(f64::min).unwrap_or(0.0)
    }

    /// The weight of a minimum spanning tree of these goals, by Prim's algorithm.
    pub fn weight(&self, goals: &[usize]) -> f64 {
        // Each goal outside the tree, with its cheapest edge into it.
        let mut outside = Vec::from_iter(goals.iter().map(|&goal| (goal, f64::INFINITY)));
        let Some((mut latest, _)) = outside.pop() else { return 0.0 };
        let mut weight = 0.0;
        while !outside.is_empty() {
            for (goal, edge) in &mut outside {
                *edge = edge.min(self.between[latest][*goal]);
            }
            let nearest =
                (0..outside.len()).min_by(|&one, &other| outside[one].1.total_cmp(&outside[other].1));
            let (goal, edge) = outside.swap_remove(nearest.unwrap_or_default());
            latest = goal;
            weight += edge;
        }
        weight
    }
}
