//! Where the families are listed.

use serde::Deserialize;

use super::job::Job;
use super::reply::Reply;
use crate::search::JobError;
use crate::{blocks, graph, maze, tiles};

/// A puzzle's family, and how to read its text.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "family", rename_all = "lowercase")]
pub(crate) enum Setup {
    Tiles(tiles::ReadOptions),
    Blocks(blocks::ReadOptions),
    Maze(maze::ReadOptions),
    Graph(graph::ReadOptions),
}

impl Setup {
    pub(super) fn answer(&self, job: &Job) -> Result<Reply, JobError> {
        match self {
            Self::Tiles(options) => job.play::<tiles::Puzzle>(options),
            Self::Blocks(options) => job.play::<blocks::Puzzle>(options),
            Self::Maze(options) => job.play::<maze::Puzzle>(options),
            Self::Graph(options) => {
                // Only the editor asks about names that differ in case. Those of a saved game are settled.
                let case_sensitive = options.case_sensitive.unwrap_or(true);
                job.play::<graph::Puzzle>(&options.clone().case_sensitive(case_sensitive))
            }
        }
    }
}

#[cfg(test)]
pub(super) fn visit_details(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<super::tiles::TilesDetails>();
    visitor.visit::<super::blocks::BlocksDetails>();
    visitor.visit::<super::maze::MazeDetails>();
    visitor.visit::<super::graph::GraphDetails>();
}
