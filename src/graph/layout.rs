//! Where a graph's nodes are drawn.
//!
//! Nodes that have no given coordinates are laid out by stress majorisation (Gansner, Koren and North), which makes
//! the distance between any two about proportional to the number of edges between them.

use super::Puzzle;
use crate::base::figure::text_width;

/// A larger graph is solved, but not drawn.
pub const MAX_DRAWN_NODES: usize = 150;
/// The most edges that are drawn.
pub const MAX_DRAWN_EDGES: usize = 600;
const ROUNDS: usize = 120;
/// The length of an edge, in the units of a picture.
const EDGE_LENGTH: f64 = 110.0;
/// The room that the nodes are fitted into, and the margin around it.
const MAX_EXTENT: [f64; 2] = [620.0, 430.0];
const MARGIN: f64 = 44.0;
const MAX_MEAN_EDGE_LENGTH: f64 = 130.0;

type Point = [f64; 2];

/// The fewest edges between each pair of nodes, ignoring the edges' directions.
fn hops(puzzle: &Puzzle) -> Vec<Vec<f64>> {
    let count = puzzle.graph.nodes().len();
    let mut hops = vec![vec![f64::INFINITY; count]; count];
    for edge in &puzzle.graph.given().edges {
        hops[edge.from as usize][edge.to as usize] = 1.0;
        hops[edge.to as usize][edge.from as usize] = 1.0;
    }
    for via in 0..count {
        hops[via][via] = 0.0;
        let from_via = hops[via].clone();
        for row in &mut hops {
            let to_via = row[via];
            row.iter_mut().zip(&from_via).for_each(|(known, rest)| *known = known.min(to_via + rest));
        }
    }
    // Disconnected components are treated as one edge farther apart than the largest diameter.
    let widest = hops.iter().flatten().copied().filter(|hops| hops.is_finite()).fold(1.0, f64::max);
    hops.iter_mut().flatten().for_each(|hops| *hops = hops.min(widest + 1.0));
    hops
}

/// Where one node would best stand, with the others where they are.
fn relaxed(node: usize, places: &[Point], hops: &[f64]) -> Point {
    let [x, y] = places[node];
    let mut sum = [0.0; 2];
    let mut weights = 0.0;
    for (&[other_x, other_y], &wanted) in places.iter().zip(hops).filter(|(_, hops)| **hops > 0.0) {
        let stretch = wanted / (x - other_x).hypot(y - other_y).max(1e-9);
        let weight = wanted.powi(-2);
        sum[0] += weight * (other_x + (x - other_x) * stretch);
        sum[1] += weight * (other_y + (y - other_y) * stretch);
        weights += weight;
    }
    if weights == 0.0 { [x, y] } else { sum.map(|sum| sum / weights) }
}

fn stress_layout(puzzle: &Puzzle) -> Vec<Point> {
    let hops = hops(puzzle);
    let (start, goal) = (puzzle.start as usize, puzzle.goals[0] as usize);
    // Columns by distance from the start are a first guess that leaves few crossings.
    let mut filled = vec![0.0; hops.len() + 2];
    let in_column = |&column: &f64| {
        filled[column as usize] += 1.0;
        [column, filled[column as usize]]
    };
    let mut places: Vec<Point> = hops[start].iter().map(in_column).collect();
    for (place, node) in places.iter_mut().zip(0u32..) {
        // A small perturbation lets a cycle open out, where its nodes would otherwise stay on one line.
        place[1] += 0.01 * f64::from(node % 7) - filled[place[0] as usize] / 2.0;
    }
    for _ in 0..ROUNDS {
        for (node, hops) in hops.iter().enumerate() {
            places[node] = relaxed(node, &places, hops);
        }
    }
    // Turned so that the goal lies to the right of the start.
    let (sine, cosine) =
        (places[goal][1] - places[start][1]).atan2(places[goal][0] - places[start][0]).sin_cos();
    let rotated = |[x, y]: Point| [x * cosine + y * sine, y * cosine - x * sine];
    places.into_iter().map(|place| rotated(place).map(|along| (along * EDGE_LENGTH).round())).collect()
}

/// A long, thin graph with long names, as the missionaries' is, would have them all on one line. Its layers go down a
/// column instead, and up the next. Gives the places and the extent, if the graph is of that kind.
fn folded_layout(puzzle: &Puzzle) -> Option<(Vec<Point>, Point)> {
    const MIN_LAYERS: usize = 10;
    const MAX_LAYER_NODES: usize = 4;
    const MIN_NAME_WIDTH: f64 = 80.0;
    const ROWS: usize = 7;
    const ROW_HEIGHT: f64 = 68.0;
    let slot = puzzle.graph.nodes().iter().map(|name| text_width(name) + 12.0).fold(0.0, f64::max);
    if slot < MIN_NAME_WIDTH {
        return None;
    }
    let mut layers: Vec<Vec<usize>> = Vec::new();
    for (node, &depth) in hops(puzzle)[puzzle.start as usize].iter().enumerate() {
        layers.resize(layers.len().max(depth as usize + 1), Vec::new());
        layers[depth as usize].push(node);
    }
    if layers.len() < MIN_LAYERS || layers.iter().any(|layer| layer.len() > MAX_LAYER_NODES) {
        return None;
    }
    let mut places = vec![[0.0; 2]; puzzle.graph.nodes().len()];
    let mut left = 0.0;
    for (column, layers) in layers.chunks(ROWS).enumerate() {
        let width = layers.iter().map(Vec::len).max()? as f64 * slot;
        for (index, layer) in layers.iter().enumerate() {
            let row = if column % 2 == 0 { index } else { ROWS - 1 - index };
            let first = left + (width - (layer.len() as f64 - 1.0) * slot) / 2.0;
            for (order, &node) in layer.iter().enumerate() {
                places[node] = [first + order as f64 * slot, MARGIN + row as f64 * ROW_HEIGHT];
            }
        }
        left += width;
    }
    Some((places, [left, 2.0 * MARGIN + (ROWS - 1) as f64 * ROW_HEIGHT]))
}

/// Moves and scales the places to fit a page, and gives the extent.
fn fit(puzzle: &Puzzle, places: &mut [Point]) -> Point {
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    let least = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
    let spans = [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max) - least[axis]);
    let edges = &puzzle.graph.given().edges;
    let length = |[from, to]: [Point; 2]| (to[0] - from[0]).hypot(to[1] - from[1]);
    let total: f64 =
        edges.iter().map(|edge| length([edge.from, edge.to].map(|node| places[node as usize]))).sum();
    let scales = [
        MAX_EXTENT[0] / spans[0],
        MAX_EXTENT[1] / spans[1],
        MAX_MEAN_EDGE_LENGTH * edges.len() as f64 / total,
    ];
    let scale = scales.into_iter().filter(|scale| scale.is_finite()).reduce(f64::min).unwrap_or(1.0);
    for place in places {
        *place = [0, 1].map(|axis| (place[axis] - least[axis]) * scale + MARGIN);
    }
    spans.map(|span| span * scale + 2.0 * MARGIN)
}

impl Puzzle {
    /// Each node's place on a page, and the extent of them all, unless the graph is too large to draw.
    pub fn fitted_places(&self) -> Option<(Vec<Point>, Point)> {
        let given = self.graph.given();
        if given.names.len() > MAX_DRAWN_NODES || given.edges.len() > MAX_DRAWN_EDGES {
            return None;
        }
        let chosen: Option<Vec<Point>> = given.places.iter().copied().collect();
        if let Some(folded) = chosen.is_none().then(|| folded_layout(self)).flatten() {
            return Some(folded);
        }
        let mut places = chosen.unwrap_or_else(|| stress_layout(self));
        let extent = fit(self, &mut places);
        Some((places, extent))
    }
}
