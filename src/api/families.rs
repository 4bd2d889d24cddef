//! Where the families are listed.

use huarong::{JobError, blocks, graph, maze, tiles};
use serde::Deserialize;

use super::command::Command;
use super::job::Question;
use super::reply::Reply;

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
    pub(super) fn answer(&self, question: &Question) -> Result<Reply, JobError> {
        question.check_wanted()?;
        match (self, question.command) {
            (Self::Tiles(options), _) => question.answer::<tiles::Puzzle>(options),
            (Self::Blocks(options), Command::Census) => super::blocks::census(question, options),
            (Self::Blocks(options), _) => question.answer::<blocks::Puzzle>(options),
            (Self::Maze(options), Command::Field) => super::maze::field(question, options),
            (Self::Maze(options), Command::Line) => super::maze::line(question, options),
            (Self::Maze(options), Command::Paths { method, cells }) => {
                super::maze::paths(question, options, method, *cells)
            }
            (Self::Maze(options), &Command::Picture { taps }) => {
                super::maze::picture(question, options, taps)
            }
            (Self::Maze(options), _) => question.answer::<maze::Puzzle>(options),
            (Self::Graph(options), _) => {
                // Only the editor asks about names that differ in case. Those of a saved game are settled.
                let case_sensitive = options.case_sensitive.unwrap_or(true);
                question.answer::<graph::Puzzle>(&options.clone().case_sensitive(case_sensitive))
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
