//! The options that say how to read a maze.

use clap::Args;

use crate::maze::{Diagonals, Format, Labels, ReadOptions, Visit};

#[derive(Args)]
pub(in crate::cli) struct MapOptions {
    #[arg(long, value_name = "X,Y")]
    to: Vec<String>,
    #[arg(long, value_name = "never|clear|one-side|always")]
    diagonals: Option<Diagonals>,
    #[arg(long, value_name = "0|1")]
    wall: Option<u8>,
    #[arg(long, conflicts_with = "format")]
    costs: bool,
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    #[arg(long, value_name = "wall=X,open=O,start=A,goal=B")]
    legend: Option<String>,
    #[arg(long, value_name = "none|header|index|both")]
    labels: Option<Labels>,
    #[arg(long)]
    rooms: bool,
}

#[derive(Args)]
pub(in crate::cli) struct MazeOptions {
    #[arg(long, value_name = "X,Y")]
    from: Option<String>,
    #[command(flatten)]
    map: MapOptions,
    #[arg(long, value_name = "nearest|all")]
    goals: Option<Visit>,
}

impl MapOptions {
    pub fn read_options(&self) -> ReadOptions {
        let mut earlier_goals = self.to.clone();
        ReadOptions {
            to: earlier_goals.pop(),
            earlier_goals,
            diagonals: self.diagonals,
            wall: self.wall,
            format: self.format.or(self.costs.then_some(Format::Costs)),
            legend: self.legend.clone(),
            labels: self.labels,
            rooms: Some(self.rooms),
            ..ReadOptions::default()
        }
    }
}

impl MazeOptions {
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { from: self.from.clone(), visit: self.goals, ..self.map.read_options() }
    }
}
