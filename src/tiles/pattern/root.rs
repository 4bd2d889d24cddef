//! The position that iterations of IDA* start from, with the tables that guide them.

use std::sync::Arc;

use super::database::{Database, SearchTables};
use super::frame::Frame;
use super::node::{Node, Slack};
use super::partition::Plan;
use super::placing::{MAX_PARTITIONS, MAX_PATTERNS, slots};
use crate::tiles::Board;

pub(in crate::tiles) struct Root {
    pub(super) database: Arc<Database>,
    pub(super) frame: Frame,
    /// Its slack is yet to be set.
    node: Node,
    /// Each partition's estimate.
    sums: [u32; MAX_PARTITIONS],
}

impl Root {
    /// For a solvable board, and a database that is not exact.
    pub fn new(database: Arc<Database>, start: &Board, goal: &Board) -> Self {
        let frame = Frame::new(Plan::new(goal.size(), goal.blank()), goal);
        let board = frame.snake_board(start);
        let mut node = Node::root(board.blank);
        let mut sums = [0; MAX_PARTITIONS];
        for (slot, pattern) in slots(&database.partitions) {
            let (partition, number) = (slot / MAX_PATTERNS, slot % MAX_PATTERNS);
            node.placements[slot] = pattern.placement_with_value(&board, database.cells);
            sums[partition] += node.placements[slot].value();
            for (owners, home) in node.owners.iter_mut().zip(&board.homes[..database.cells]) {
                if pattern.tiles >> home & 1 == 1 {
                    *owners |= (number << (2 * partition)) as u8;
                }
            }
        }
        Self { database, frame, node, sums }
    }

    pub(super) fn search_tables(&self) -> &SearchTables {
        self.database.search_tables.as_ref().expect("the database is not exact")
    }

    /// No solution is shorter, and every solution has its parity.
    pub fn estimate(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }

    /// What results call its tables.
    pub fn heuristic(&self) -> &str {
        &self.database.name
    }

    /// Its node in an iteration for solutions of `length` moves, less the slack that is `withheld`.
    pub(super) fn node(&self, length: u32, withheld: u32) -> Node {
        let mut slack = [Slack::AMPLE; MAX_PARTITIONS];
        for (slack, sum) in slack.iter_mut().zip(&self.sums[..self.database.partitions.len()]) {
            *slack = (length - sum) / 2 - withheld;
        }
        let mut node = self.node;
        node.slack = Slack::new(slack);
        node
    }
}
