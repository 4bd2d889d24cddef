//! The options that say how to read a maze.

use clap::Args;
use huarong::camera::Corners;
use huarong::maze::{Cells, Diagonals, Format, Labels, ReadOptions, Visit};

#[derive(Args)]
pub(in crate::cli) struct MapOptions {
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,
    #[arg(long, value_name = "xy|rc|rc1")]
    cells: Option<Cells>,
    #[arg(long, value_name = "never|clear|one-side|always")]
    diagonals: Option<Diagonals>,
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    diagonal_cost: Option<f64>,
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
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
    #[arg(long, value_name = "\"X,Y X,Y X,Y X,Y\"", allow_hyphen_values = true)]
    corners: Option<Corners>,
}

#[derive(Args)]
pub(in crate::cli) struct MazeOptions {
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    #[command(flatten)]
    map: MapOptions,
    #[arg(long, value_name = "nearest|all")]
    goals: Option<Visit>,
}

impl MapOptions {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::new().rooms(self.rooms);
        options.earlier_goals = self.to.clone();
        options.to = options.earlier_goals.pop();
        options.cells = self.cells;
        options.diagonals = self.diagonals;
        options.diagonal_cost = self.diagonal_cost;
        options.radius = self.radius;
        options.wall = self.wall;
        options.format = self.format.or(self.costs.then_some(Format::Costs));
        options.legend = self.legend.clone();
        options.labels = self.labels;
        options.corners = self.corners;
        options
    }
}

impl MazeOptions {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = self.map.read_options();
        options.from = self.from.clone();
        options.visit = self.goals;
        options
    }
}
