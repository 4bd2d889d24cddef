//! Where the families are listed.

use clap::Subcommand;

use super::console::{Console, Failure};
use super::{blocks, graph, maze, tiles};

#[derive(Subcommand)]
pub(super) enum FamilyCommand {
    #[command(subcommand)]
    Tiles(tiles::TilesCommand),
    #[command(subcommand)]
    Blocks(blocks::BlocksCommand),
    #[command(subcommand)]
    Maze(maze::MazeCommand),
    #[command(subcommand)]
    Graph(graph::GraphCommand),
}

impl FamilyCommand {
    pub fn run(self, console: &Console) -> Result<u8, Failure> {
        match self {
            Self::Tiles(command) => tiles::run(command, console),
            Self::Blocks(command) => blocks::run(command, console),
            Self::Maze(command) => maze::run(command, console),
            Self::Graph(command) => graph::run(command, console),
        }
    }
}
