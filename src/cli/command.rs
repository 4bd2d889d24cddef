//! The commands. This is where the command line lists the families.

use clap::{Parser, Subcommand};
use huarong::Language;

use super::serve::ServeArguments;
use super::{blocks, graph, maze, tiles};

#[derive(Parser)]
#[command(name = "huarong", bin_name = "huarong", version, args_override_self = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    // The console reads these two before parsing, so that they govern errors and help too.
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[arg(long, global = true, value_name = "en|zh", display_order = 101)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Serve(ServeArguments),
    #[command(subcommand)]
    Tiles(tiles::TilesCommand),
    #[command(subcommand)]
    Blocks(blocks::BlocksCommand),
    #[command(subcommand)]
    Maze(maze::MazeCommand),
    #[command(subcommand)]
    Graph(graph::GraphCommand),
    Completions {
        #[arg(value_name = "SHELL", hide_possible_values = true)]
        shell: clap_complete::Shell,
    },
    Man,
}
