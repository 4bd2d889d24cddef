//! Finds a board. A network guesses, for each point of a view, where on a board that point is. A homography is fitted
//! to the guesses, and the network then looks again at the straightened board.

use std::f64::consts::TAU;
use std::ops::Range;

use super::area::{Area, Point, Quadrilateral, UNIT_SQUARE, contains, displacement, is_plausible};
use super::fit::{self, Guess};
use super::kind::{BoardKind, MIN_SIDE};
use super::network::{Network, log_softmax};
use super::pyramid::{BEYOND, Pyramid, distance};
use crate::base::geometry::Size;
use crate::camera::Homography;

const LOCATOR_SIDE: usize = 128;
/// The pixels that a closer look leaves around the board.
const LOCATOR_MARGIN: usize = 16;
/// Fewer guesses than this do not place a board.
const MIN_GUESSES: usize = 6;
const MAX_LOOKS: usize = 5;
/// A board whose corners move by less than this part of a cell has been found.
const SETTLED: f64 = 0.08;

// The network's channels.
const IS_INSIDE: usize = 0;
const PLACE: usize = 1;
const COSINE: usize = 3;
const SINE: usize = 5;
const KIND: Range<usize> = 7..10;
const COLUMNS: Range<usize> = 10..16;
const ROWS: Range<usize> = 16..22;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub area: Area,
    pub kind: BoardKind,
}

/// What the network says of one point that it takes to be on a board.
struct Node {
    in_view: Point,
    outputs: Vec<f32>,
}

impl Node {
    fn coarse_guess(&self) -> Guess {
        let place = |axis: usize| f64::from(self.outputs[PLACE + axis]) / 4.0 + 0.5;
        let weight = 1.0 / (1.0 + f64::from(-self.outputs[IS_INSIDE]).exp());
        Guess { in_view: self.in_view, on_board: (place(0), place(1)), weight }
    }

    /// The point's place within its cell, as a part of a cell, and how sure of that the network is.
    fn phase(&self, axis: usize) -> (f64, f64) {
        let (cosine, sine) = (f64::from(self.outputs[COSINE + axis]), f64::from(self.outputs[SINE + axis]));
        (sine.atan2(cosine) / TAU, distance((0.0, 0.0), (cosine, sine)).min(1.0))
    }

    /// The network knows a point's place within its cell far better than its place on the board, so the `rough`
    /// place is used only to choose the cell.
    fn fine_guess(&self, rough: Point, size: Size) -> Guess {
        let [(across, across_strength), (down, down_strength)] = [self.phase(0), self.phase(1)];
        let place = |phase: f64, rough: f64, cells: usize| {
            (phase + (rough * cells as f64 - phase).round()) / cells as f64
        };
        let on_board = (place(across, rough.0, size.width), place(down, rough.1, size.height));
        Guess { in_view: self.in_view, on_board, weight: across_strength * down_strength }
    }
}

/// The mean probability that the nodes give to each class.
fn votes(nodes: &[Node], channels: Range<usize>) -> Vec<f64> {
    let mut means = vec![0.0; channels.len()];
    for node in nodes {
        for (mean, score) in means.iter_mut().zip(log_softmax(&node.outputs[channels.clone()])) {
            *mean += f64::from(score.exp()) / nodes.len() as f64;
        }
    }
    means
}

fn index_of_greatest(scores: &[f64]) -> usize {
    (0..scores.len()).max_by(|&first, &second| scores[first].total_cmp(&scores[second])).unwrap_or(0)
}

/// The cells along one axis. The network's own count leans towards the usual sizes, so it only breaks near ties. What
/// decides is how often the place within a cell repeats across the board.
fn count_cells(nodes: &[Node], rough: &[Point], axis: usize) -> usize {
    const VOTE_WEIGHT: f64 = 0.25;
    let mut scores = votes(nodes, [COLUMNS, ROWS][axis].clone());
    for (index, score) in scores.iter_mut().enumerate() {
        let (mut cosines, mut sines) = (0.0, 0.0);
        for (node, &(x, y)) in nodes.iter().zip(rough) {
            let (phase, strength) = node.phase(axis);
            let lag = TAU * (phase - [x, y][axis] * (MIN_SIDE + index) as f64);
            cosines += strength * lag.cos();
            sines += strength * lag.sin();
        }
        *score = VOTE_WEIGHT * *score + distance((0.0, 0.0), (cosines, sines)) / nodes.len() as f64;
    }
    MIN_SIDE + index_of_greatest(&scores)
}

pub(super) struct Locator<'a> {
    network: Network,
    pyramid: &'a Pyramid,
    /// A board that has been found already, and is blanked out.
    pub hidden: Option<Quadrilateral>,
}

impl<'a> Locator<'a> {
    pub fn new(pyramid: &'a Pyramid) -> Self {
        Self { network: Network::new(include_bytes!("weights/locator.bin")), pyramid, hidden: None }
    }

    /// Overlapping squares that cover the picture, with sides that are these parts of its longer one.
    pub fn views(&self, scales: &[f64]) -> Vec<Quadrilateral> {
        let (width, height) = (self.pyramid.size.width as f64, self.pyramid.size.height as f64);
        let longer = width.max(height);
        let mut views = Vec::new();
        for side in scales.iter().map(|scale| scale * longer) {
            let starts = |length: f64| {
                let steps = (2.0 * (length / side - 1.0) - 0.1).ceil().max(0.0) as usize;
                let share = move |step: usize| if steps == 0 { 0.5 } else { step as f64 / steps as f64 };
                (0..=steps).map(move |step| (length - side) * share(step))
            };
            for (left, top) in starts(height).flat_map(|top| starts(width).map(move |left| (left, top))) {
                views.push(UNIT_SQUARE.map(|(x, y)| (left + x * side, top + y * side)));
            }
        }
        views
    }

    fn nodes(&self, view: &Homography) -> Vec<Node> {
        let size = Size::new(LOCATOR_SIDE, LOCATOR_SIDE);
        let middle = |index: usize, side: usize| {
            (((index % side) as f64 + 0.5) / side as f64, ((index / side) as f64 + 0.5) / side as f64)
        };
        let mut picture = self.pyramid.cut(view, [0.0, 0.0, 1.0, 1.0], size);
        if let Some(hidden) = &self.hidden {
            for (index, pixel) in picture.values.chunks_exact_mut(3).enumerate() {
                if contains(hidden, view.apply(middle(index, LOCATOR_SIDE))) {
                    pixel.fill(BEYOND);
                }
            }
        }
        let output = self.network.run(picture);
        let nodes = output.values.chunks_exact(output.channels).enumerate();
        let inside = nodes.filter(|(_, outputs)| outputs[IS_INSIDE] > 0.0);
        inside
            .map(|(index, outputs)| Node { in_view: middle(index, output.width), outputs: outputs.to_vec() })
            .collect()
    }

    fn look(&self, view: &Homography, size: Option<Size>, is_close: bool) -> Option<Candidate> {
        let nodes = Some(self.nodes(view)).filter(|nodes| nodes.len() >= MIN_GUESSES)?;
        let mut guesses = Vec::from_iter(nodes.iter().map(Node::coarse_guess));
        let to_board = fit::view_to_board(&guesses);
        let rough = Vec::from_iter(nodes.iter().map(|node| to_board.apply(node.in_view)));
        let seen_size = Size::new(count_cells(&nodes, &rough, 0), count_cells(&nodes, &rough, 1));
        if is_close {
            guesses =
                nodes.iter().zip(rough).map(|(node, rough)| node.fine_guess(rough, seen_size)).collect();
        }
        let corners = fit::corners(&guesses).map(|corner| view.apply(corner));
        let kind =
            [BoardKind::Tiles, BoardKind::Blocks, BoardKind::Cars][index_of_greatest(&votes(&nodes, KIND))];
        is_plausible(&corners)
            .then_some(Candidate { area: Area { corners, size: size.unwrap_or(seen_size) }, kind })
    }

    /// Roughly where a board is in a view.
    pub fn glance(&self, view: &Quadrilateral) -> Option<Quadrilateral> {
        Some(self.look(&Homography::from_unit_square(*view), None, false)?.area.corners)
    }

    /// One closer look at a board that has about these corners.
    pub fn inspect(&self, corners: &Quadrilateral, size: Option<Size>) -> Option<Candidate> {
        let margin = LOCATOR_MARGIN as f64 / LOCATOR_SIDE as f64;
        let board_in_view =
            UNIT_SQUARE.map(|(x, y)| (margin + x * (1.0 - 2.0 * margin), margin + y * (1.0 - 2.0 * margin)));
        let view = Homography::from_unit_square(board_in_view)
            .inverse()
            .then(Homography::from_unit_square(*corners));
        self.look(&view, size, true)
    }

    /// Looks closer until the corners stay where they are.
    pub fn settle(&self, mut corners: Quadrilateral, size: Option<Size>) -> Option<Candidate> {
        for _ in 1..MAX_LOOKS {
            let found = self.inspect(&corners, size)?;
            if displacement(&corners, &found.area.corners) < SETTLED * found.area.cell_side() {
                return Some(found);
            }
            corners = found.area.corners;
        }
        self.inspect(&corners, size)
    }
}
