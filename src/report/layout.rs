//! Where each node of a search tree stands. Its row is its depth, and this finds its column.
//!
//! Children come first: a leaf takes the next free column of its row, and a parent stands over its children,
//! pushing them right if its own row is taken that far (Wetherell and Shannon).

use std::collections::HashMap;

use crate::lab::{Reason, Recording};
use crate::search::ChildStatus;

/// Packing a deeper tree tightly would take too long, so each of its leaves gets a column of its own.
const DEEPEST_PACKED: u32 = 400;
/// The columns between one root's tree and the next's.
const GAP_BETWEEN_TREES: f32 = 0.5;

/// The tree as it stood after some number of steps.
pub(crate) struct Layout {
    /// Each node's column, or `None` for a duplicate, which is left out.
    pub columns: Vec<Option<f32>>,
    /// The step that expanded each node, from 0.
    pub expanded_at: Vec<Option<usize>>,
}

struct Packer<'a> {
    recording: &'a Recording,
    layout: Layout,
    /// The children that RBFS has backed up, by their parent. Each stands again, beside what was forgotten of it.
    backups: HashMap<usize, Vec<usize>>,
    /// How far each node has pushed all that is below it.
    pushes: Vec<f32>,
    /// The depth of each node's deepest descendant.
    reach: Vec<u32>,
    /// The first free column of each row.
    free: Vec<f32>,
    rightmost: f32,
    is_packed: bool,
}

impl Layout {
    /// `steps` must have been recorded.
    pub fn new(recording: &Recording, steps: usize) -> Self {
        let nodes = &recording.nodes[..recording.nodes_after(steps)];
        let mut expanded_at = vec![None; nodes.len()];
        for (index, step) in recording.steps[..steps].iter().enumerate() {
            expanded_at[step.node as usize] = Some(index);
        }
        let depths: Vec<u32> = nodes.iter().map(|recorded| recorded.node.depth).collect();
        let deepest = depths.iter().copied().max().unwrap_or(0);
        let mut backups: HashMap<usize, Vec<usize>> = HashMap::new();
        for (node, recorded) in nodes.iter().enumerate() {
            if let (Reason::BackedUp, Some(parent)) = (recorded.reason, recorded.parent) {
                backups.entry(parent as usize).or_default().push(node);
            }
        }
        let mut packer = Packer {
            recording,
            backups,
            layout: Self { columns: vec![None; nodes.len()], expanded_at },
            pushes: vec![0.0; nodes.len()],
            reach: depths,
            free: vec![0.0; deepest as usize + 1],
            rightmost: 0.0,
            is_packed: deepest <= DEEPEST_PACKED,
        };
        for root in (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()) {
            packer.place_tree(root);
        }
        packer.pass_pushes_down();
        packer.layout
    }
}

impl Packer<'_> {
    fn children(&self, node: usize) -> Vec<usize> {
        let Some(step) = self.layout.expanded_at[node] else { return Vec::new() };
        let is_drawn = |&child: &usize| {
            let reason = self.recording.nodes[child].reason;
            reason.fate() != ChildStatus::Discarded || reason == Reason::OverBound
        };
        let backups = self.backups.get(&node).into_iter().flatten().copied();
        self.recording.children(step).filter(is_drawn).chain(backups).collect()
    }

    /// With a stack of its own, since a depth-first search's tree is as deep as it is large.
    fn place_tree(&mut self, root: usize) {
        self.free.fill(if root == 0 { 0.0 } else { self.rightmost + GAP_BETWEEN_TREES });
        let mut stack = vec![(root, false)];
        while let Some((node, has_placed_children)) = stack.pop() {
            let children = self.children(node);
            if has_placed_children {
                self.place(node, &children);
            } else {
                stack.push((node, true));
                stack.extend(children.into_iter().rev().map(|child| (child, false)));
            }
        }
    }

    fn place(&mut self, node: usize, children: &[usize]) {
        let depth = self.recording.values(node).depth as usize;
        let column_of = |child: Option<&usize>| self.layout.columns[*child?];
        let ends = column_of(children.first()).zip(column_of(children.last()));
        let middle = ends.map(|(first, last)| (first + last) / 2.0);
        let leaf_column = if self.is_packed { 0.0 } else { self.rightmost };
        let column = middle.unwrap_or(leaf_column).max(self.free[depth]);

        self.layout.columns[node] = Some(column);
        self.free[depth] = column + 1.0;
        self.rightmost = self.rightmost.max(column + 1.0);
        self.reach[node] = children.iter().map(|&child| self.reach[child]).fold(self.reach[node], u32::max);

        let push = column - middle.unwrap_or(column);
        self.pushes[node] = push;
        if push > 0.0 {
            for free in &mut self.free[depth + 1..=self.reach[node] as usize] {
                *free += push;
                self.rightmost = self.rightmost.max(*free);
            }
        }
    }

    fn pass_pushes_down(&mut self) {
        for (node, column) in self.layout.columns.iter_mut().enumerate() {
            let Some(parent) = self.recording.nodes[node].parent else { continue };
            let push = self.pushes[parent as usize];
            *column = column.map(|column| column + push);
            self.pushes[node] += push;
        }
    }
}
