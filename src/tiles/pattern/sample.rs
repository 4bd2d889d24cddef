//! A weighted sample of the nodes that an iteration of IDA* would expand, with every pattern's value at each.
//!
//! The tree is followed a depth at a time, and each depth is thinned to a few nodes that stand for the rest
//! (stratified sampling, after Chen). A table's value changes by at most one in a move, so a further partition would
//! prune exactly the nodes that it puts over the bound. One sample thus tells what each partition would save.

use super::covers::Partition;
use super::placing::{Pattern, SnakeBoard};
use super::pruner::{Pruner, Transition};
use super::table::Placement;
use crate::base::cpu::accelerated;
use crate::base::random::Random;
use crate::search::{Limit, Meter, Progress, Reservation};

/// Roughly how much a subtree grows with each extra move of slack. Nodes are sampled in proportion to their subtrees'
/// sizes, since the few with much slack make up most of an iteration.
const GROWTH: f64 = 4.0;

struct Node {
    board: SnakeBoard,
    pruner_state: u32,
    placements: Vec<Placement>,
    /// How many nodes it stands for.
    weight: f64,
}

struct Child<'a> {
    parent: &'a Node,
    transition: Transition,
    importance: f64,
}

/// An iteration of IDA* that can be sampled.
pub(super) struct Tree<'a> {
    pub patterns: &'a [Pattern],
    pub pruner: &'a Pruner,
    pub start: SnakeBoard,
    pub cells: usize,
    pub length: u32,
}

pub(super) struct Sample {
    /// For each pattern, its value at each node.
    values: Vec<Vec<u8>>,
    /// The moves that the bound leaves each node.
    moves_left: Vec<u8>,
    weights: Vec<f32>,
    memory: Reservation,
}

impl Tree<'_> {
    /// Samples the tree that the maximum of `partitions` gives, keeping about `width` nodes of each depth. `progress`
    /// is reported meanwhile.
    pub fn sample(
        &self,
        partitions: &[Partition],
        width: usize,
        progress: Progress,
        meter: &Meter,
    ) -> Result<Sample, Limit> {
        let Self { patterns, start, .. } = *self;
        let placements =
            patterns.iter().map(|pattern| pattern.placement_with_value(&start, self.cells)).collect();
        let mut nodes = vec![Node { board: start, pruner_state: start.blank, placements, weight: 1.0 }];
        let mut random = Random::new(partitions.len() as u64);
        let values = vec![Vec::new(); patterns.len()];
        let mut sample =
            Sample { values, moves_left: Vec::new(), weights: Vec::new(), memory: meter.reservation() };
        sample.memory.grow(2 * width * (size_of::<Node>() + patterns.len() * size_of::<Placement>()))?;
        for moves_left in (1..=self.length).rev() {
            meter.poll(progress)?;
            sample.add(&nodes, moves_left)?;
            nodes = accelerated(
                #[inline(always)]
                || self.thin(&self.children(&nodes, partitions, moves_left - 1), width, &mut random),
            );
        }
        Ok(sample)
    }

    /// One pattern's placement after a move.
    #[inline(always)]
    fn moved(&self, node: &Node, transition: Transition, number: usize) -> Placement {
        let Pattern { tiles, table_cell, table, .. } = &self.patterns[number];
        // The tile goes the other way from the blank.
        let (from, to) = (transition.to() as usize, transition.from() as usize);
        let placement = node.placements[number];
        if tiles >> node.board.homes[from] & 1 == 0 {
            return placement;
        }
        table.reader().moved(placement, table_cell[from].into(), table_cell[to].into()).0
    }

    /// The children whose estimate is within `moves_left`.
    #[inline(always)]
    fn children<'a>(&self, nodes: &'a [Node], partitions: &[Partition], moves_left: u32) -> Vec<Child<'a>> {
        let mut children = Vec::new();
        for parent in nodes {
            for transition in self.pruner.moves(parent.pruner_state) {
                let sum = |partition: &Partition| {
                    partition.iter().map(|&number| self.moved(parent, transition, number).value()).sum()
                };
                if let Some(spare) = moves_left.checked_sub(partitions.iter().map(sum).fold(0, u32::max)) {
                    children.push(Child {
                        parent,
                        transition,
                        importance: parent.weight * GROWTH.powi(spare as i32 / 2),
                    });
                }
            }
        }
        children
    }

    /// Keeps each child with a probability proportional to its importance, and divides its weight by that
    /// probability.
    #[inline(always)]
    fn thin(&self, children: &[Child], width: usize, random: &mut Random) -> Vec<Node> {
        let total: f64 = children.iter().map(|child| child.importance).sum();
        // Systematic sampling: a child is kept whenever the running sum of the probabilities passes a whole number.
        let mut line = random.word() as f64 / 2f64.powi(64);
        let mut kept = Vec::new();
        for &Child { parent, transition, importance } in children {
            let chance =
                if children.len() <= width { 1.0 } else { (importance / total * width as f64).min(1.0) };
            line += chance;
            if line < 1.0 {
                continue;
            }
            line -= 1.0;
            let mut board = SnakeBoard { blank: transition.to(), ..parent.board };
            board.homes.swap(transition.from() as usize, transition.to() as usize);
            let mut placements = parent.placements.clone();
            for (number, placement) in placements.iter_mut().enumerate() {
                *placement = self.moved(parent, transition, number);
            }
            kept.push(Node {
                board,
                pruner_state: transition.next(),
                placements,
                weight: parent.weight / chance,
            });
        }
        kept
    }
}

impl Sample {
    fn add(&mut self, nodes: &[Node], moves_left: u32) -> Result<(), Limit> {
        // Lists double as they grow.
        self.memory.grow(2 * nodes.len() * (self.values.len() + 1 + size_of::<f32>()))?;
        for (number, values) in self.values.iter_mut().enumerate() {
            values.extend(nodes.iter().map(|node| node.placements[number].value() as u8));
        }
        self.moves_left.extend(nodes.iter().map(|_| moves_left as u8));
        self.weights.extend(nodes.iter().map(|node| node.weight as f32));
        Ok(())
    }

    /// The nodes' weights, but zero where a partition prunes one.
    fn weights_with(&self, partition: Partition) -> impl Iterator<Item = f32> {
        let [a, b, c, d] = partition.map(|number| &self.values[number]);
        let sums = a.iter().zip(b).zip(c).zip(d).map(|(((a, b), c), d)| a + b + c + d);
        let kept = sums.zip(&self.moves_left).map(|(sum, &moves_left)| f32::from(sum <= moves_left));
        kept.zip(&self.weights).map(|(kept, weight)| kept * weight)
    }

    /// About how many nodes the iteration would expand with one more partition.
    pub fn nodes_with(&self, partition: Partition) -> f64 {
        self.weights_with(partition).map(f64::from).sum()
    }

    pub fn prune(&mut self, partition: Partition) {
        self.weights = self.weights_with(partition).collect();
    }
}
