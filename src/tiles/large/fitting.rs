//! Makes `weights.bin`, in about a quarter of an hour on one core:
//!
//! ```text
//!   cargo test --release --lib fit_the_weights -- --ignored --nocapture
//! ```
//!
//! A beam plays against itself on seeded boards. In each layer, the node that led to the goal should have scored
//! better than the others, so the weights are moved towards that by logistic regression (with Adam). The better
//! beam then finds shorter solutions to learn from.

use super::features::{Adjacency, BLANK, Features, SIDES, Vector};
use super::layers::Layers;
use super::score::{DISTANCE_WEIGHT, Scorer, Weights};
use crate::base::geometry::{Direction, Size};
use crate::base::random::Random;
use crate::search::{Limits, Meter};

const ROUNDS: usize = 36;
const BOARDS_PER_ROUND: usize = 2000;
/// The beam's width and the size of a step, in the first round and in the last.
const WIDTHS: [f32; 2] = [48.0, 256.0];
const STEPS: [f32; 2] = [0.02, 0.002];
/// A node that scores this much less than another is e times as likely to lead to the goal.
const SCALE: f32 = 256.0;
const EXAMPLES_PER_STEP: usize = 2048;
/// Pulls the weights of rare features towards zero.
const DECAY: f32 = 1.0;
/// A solution gives about this many training examples, since nearby layers are much alike.
const EXAMPLES_PER_BOARD: usize = 64;
/// The first layers hold every position, so they say nothing about which to keep.
const FIRST_EXAMPLE_DEPTH: usize = 8;
const NEGATIVES: usize = 3;

/// The tiles of the node that led to the goal, and then of some others of its layer.
struct Example {
    size: Size,
    blank_home: usize,
    nodes: Vec<Vec<u8>>,
}

/// Mostly the sizes that people ask for, with the blank's home in a corner. A search backwards has it anywhere.
fn draw_board(random: &mut Random) -> (Size, usize, Vec<u8>) {
    let size = match *random.pick(&[5, 5, 5, 6, 6, 7, 7, 7, 7, 8, 0]) {
        0 => Size::new(3 + random.below(10), 6 + random.below(7)),
        side => Size::new(side, side),
    };
    let blank_home = if random.below(2) == 0 { 0 } else { random.below(size.cells()) };
    let mut tiles: Vec<u8> = (0..size.cells() as u8).collect();
    let mut blank = blank_home;
    for _ in 0..200 + random.below(6 * size.cells().pow(2)) {
        let next = size.neighbour(blank, Direction::ALL[random.quarter()]).unwrap_or(blank);
        tiles.swap(std::mem::replace(&mut blank, next), next);
    }
    (size, blank_home, tiles)
}

/// Solves a new board, and adds its training examples. False if the beam failed.
fn play(weights: &Weights, width: usize, random: &mut Random, examples: &mut Vec<Example>) -> bool {
    let (size, blank_home, mut tiles) = draw_board(random);
    let scorer = Scorer::new(weights, size, blank_home, 0);
    let mut layers = Layers::new(&scorer, &tiles, Meter::start(&Limits::new()).reservation());
    let manhattan: usize =
        tiles.iter().enumerate().map(|(cell, &home)| size.distance(cell, home.into())).sum();
    let mut negatives = Vec::new();
    let goal = loop {
        if let Some(goal) = layers.goal() {
            break goal;
        } else if layers.nodes().is_empty() || layers.depth() > 2 * manhattan + 80 {
            return false;
        }
        negatives.push([0; NEGATIVES].map(|_| layers.tiles(random.below(layers.nodes().len())).to_vec()));
        layers.advance(width).unwrap();
    };
    let mut blank = tiles.iter().position(|&tile| usize::from(tile) == blank_home).unwrap();
    for (depth, (direction, negatives)) in
        layers.moves_to(layers.depth(), goal).into_iter().zip(negatives).enumerate()
    {
        if depth >= FIRST_EXAMPLE_DEPTH && random.below(layers.depth()) < EXAMPLES_PER_BOARD {
            examples.push(Example {
                size,
                blank_home,
                nodes: [tiles.clone()].into_iter().chain(negatives).collect(),
            });
        }
        let next = size.neighbour(blank, direction).unwrap();
        tiles.swap(std::mem::replace(&mut blank, next), next);
    }
    true
}

struct Trainer {
    features: Features,
    /// What `Features::pairwise` gives, by adjacency, by every other side, and by the two offsets.
    pairs: Vec<Vec<[u16; 3]>>,
    weights: Vec<f32>,
    /// Adam's moving averages of each weight's gradient and of its square.
    moments: Vec<[f32; 2]>,
}

impl Trainer {
    /// It starts from a cost for neighbours whose offsets differ, which is enough to solve most boards.
    fn new() -> Self {
        let features = Features::new();
        let mut pairs = Vec::new();
        for adjacency in [Adjacency::Current, Adjacency::Goal] {
            for side in SIDES.into_iter().step_by(2) {
                let offsets = (0..=u16::MAX).map(u16::to_be_bytes);
                pairs.push(
                    offsets.map(|[own, other]| features.pairwise(adjacency, side, own, other)).collect(),
                );
            }
        }
        let mut weights = vec![0.0; features.count];
        for (across, down) in (-7..=7).flat_map(|across| (-7..=7).map(move |down| (across, down))) {
            let [strain, ..] = features.pairwise(
                Adjacency::Current,
                SIDES[0],
                Vector(across, down).to_byte(),
                Vector(0, 0).to_byte(),
            );
            weights[usize::from(strain)] = 0.4 * ((across.abs() + down.abs()) as f32).powf(0.4);
        }
        Self { moments: vec![[0.0, 1e3]; features.count], features, pairs, weights }
    }

    fn rounded(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * SCALE).round() as i16).collect()
    }

    /// Lists a node's features, and returns its score in units of `SCALE`.
    fn score(
        &self,
        &Example { size, blank_home, .. }: &Example,
        tiles: &[u8],
        features: &mut Vec<u16>,
    ) -> f32 {
        features.clear();
        let cells: Vec<Vector> = (0..size.cells()).map(|cell| Vector::of_cell(size, cell)).collect();
        let mut offsets = [[BLANK; 256]; 2];
        let mut squares = 0;
        for (cell, tile) in tiles.iter().map(|&tile| usize::from(tile)).enumerate() {
            features.extend(self.features.unary(size, cells[cell], cells[tile], cells[blank_home]));
            if tile != blank_home {
                let offset = cells[tile] - cells[cell];
                squares += offset.0.pow(2) + offset.1.pow(2);
                (offsets[0][cell], offsets[1][tile]) = (offset.to_byte(), offset.to_byte());
            }
        }
        for (offsets, tables) in offsets.iter().zip(self.pairs.chunks(SIDES.len() / 2)) {
            for (side, table) in SIDES.into_iter().step_by(2).zip(tables) {
                for (&cell, &own) in cells.iter().zip(offsets) {
                    if let Some(next) = (cell - -side).to_cell(size) {
                        features.extend(table[usize::from(u16::from_be_bytes([own, offsets[next]]))]);
                    }
                }
            }
        }
        let learnt: f32 = features.iter().map(|&number| self.weights[usize::from(number)]).sum();
        learnt + (DISTANCE_WEIGHT * squares) as f32 / SCALE
    }

    /// Takes one gradient step. Returns the loss: the softmax cross-entropy of the nodes that led to the goal.
    fn learn(&mut self, examples: &[Example], step: f32) -> f32 {
        let mut gradient = vec![0.0; self.weights.len()];
        let mut features = vec![Vec::new(); 1 + NEGATIVES];
        let mut loss = 0.0;
        for example in examples {
            let nodes = example.nodes.iter().zip(&mut features);
            let scores: Vec<f32> =
                nodes.map(|(tiles, features)| self.score(example, tiles, features)).collect();
            let least = scores.iter().copied().fold(f32::INFINITY, f32::min);
            let odds: Vec<f32> = scores.iter().map(|score| (least - score).exp()).collect();
            let total: f32 = odds.iter().sum();
            loss += scores[0] - least + total.ln();
            for (place, features) in features.iter().enumerate() {
                let surprise = f32::from(place == 0) - odds[place] / total;
                features.iter().for_each(|&number| gradient[usize::from(number)] += surprise);
            }
        }
        // Number 0 is no feature, and stays at zero.
        for ((weight, [mean, square]), slope) in
            self.weights.iter_mut().zip(&mut self.moments).zip(gradient).skip(1)
        {
            let slope = slope + DECAY * *weight;
            *mean += 0.1 * (slope - *mean);
            *square += 0.02 * (slope * slope - *square);
            *weight -= step * *mean / (square.sqrt() + 4.0);
        }
        loss
    }
}

#[test]
#[ignore = "rewrites weights.bin"]
fn fit_the_weights() {
    let mut random = Random::new(1);
    let mut trainer = Trainer::new();
    for round in 0..ROUNDS {
        let between =
            |[first, last]: [f32; 2]| first * (last / first).powf(round as f32 / (ROUNDS - 1) as f32);
        let weights = Weights::new(trainer.rounded());
        let mut examples = Vec::new();
        let width = between(WIDTHS) as usize;
        let solved =
            (0..BOARDS_PER_ROUND).filter(|_| play(&weights, width, &mut random, &mut examples)).count();
        random.shuffle(&mut examples);
        let loss: f32 =
            examples.chunks(EXAMPLES_PER_STEP).map(|some| trainer.learn(some, between(STEPS))).sum();
        println!("round {round}, width {width}: {solved} solved, loss {:.4}", loss / examples.len() as f32);
        let bytes: Vec<u8> = trainer.rounded().into_iter().flat_map(i16::to_le_bytes).collect();
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tiles/large/weights.bin"), bytes).unwrap();
    }
}

/// The beam updates its scores incrementally, and the trainer computes them independently.
#[test]
fn the_beam_and_the_learner_give_a_position_the_same_score() {
    let mut random = Random::new(2);
    let mut trainer = Trainer::new();
    trainer.weights[1..].fill_with(|| (random.below(65) as f32 - 32.0) / SCALE);
    let weights = Weights::new(trainer.rounded());
    for _ in 0..12 {
        let (size, blank_home, tiles) = draw_board(&mut random);
        let scorer = Scorer::new(&weights, size, blank_home, 0);
        let mut layers = Layers::new(&scorer, &tiles, Meter::start(&Limits::new()).reservation());
        (0..40).for_each(|_| _ = layers.advance(5).unwrap());
        let example = Example { size, blank_home, nodes: Vec::new() };
        let learnt = |tiles: &[u8]| (trainer.score(&example, tiles, &mut Vec::new()) * SCALE) as i32;
        let goal: Vec<u8> = (0..size.cells() as u8).collect();
        assert_eq!(layers.nodes()[0].score, learnt(layers.tiles(0)) - learnt(&goal), "{size}");
    }
}
