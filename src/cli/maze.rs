//! Mazes in a terminal.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use console::style;

use super::args::LimitArguments;
use super::console::{Console, Failure, json_line};
use super::family::{NoOptions, TerminalFamily, TerminalGame};
use super::puzzle_command::PuzzleCommand;
use super::{new, sink};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::maze::{self, Diagonals, Format, Generator, Move, Overlay, Picture, Puzzle, ReadOptions};
use crate::play::Rules;
use crate::search::{JobError, Limit, Limits, Meter};
use crate::solver::{Family, Solver};

/// A taller maze is drawn only on request.
const MOST_DRAWN_ROWS: usize = 120;
/// Red, green, blue and opacity.
const DECODED_PIXEL_BYTES: usize = 4;
/// They fill a terminal of the usual size.
const USUAL_ROOMS: Size = Size::new(15, 10);

#[derive(Subcommand)]
pub(super) enum MazeCommand {
    #[command(flatten)]
    Puzzle(PuzzleCommand<Puzzle>),
    New(NewArguments),
}

#[derive(Args)]
pub(super) struct MazeOptions {
    #[arg(long, value_name = "X,Y")]
    from: Option<String>,
    #[arg(long, value_name = "X,Y")]
    to: Vec<String>,
    #[arg(long, value_name = "never|clear|one-side|always")]
    diagonals: Option<Diagonals>,
    #[arg(long, value_name = "0|1")]
    wall: Option<u8>,
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    #[arg(long, value_name = "wall=X,open=O,start=A,goal=B")]
    legend: Option<String>,
    #[arg(long)]
    rooms: bool,
}

#[derive(Args)]
pub(super) struct SolveOptions {
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "from", "to", "output"])]
    scenario: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    #[arg(long, requires = "output")]
    no_solution: bool,
}

#[derive(Args)]
pub(super) struct NewArguments {
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "NAME")]
    generator: Option<Generator>,
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true)]
    loops: Option<f64>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run(command: MazeCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        MazeCommand::Puzzle(command) => command.run(console),
        MazeCommand::New(arguments) => generate(&arguments, console),
    }
}

fn generate(arguments: &NewArguments, console: &Console) -> Result<u8, Failure> {
    let solver = arguments.limits.solver(console)?;
    arguments.output.as_deref().map(picture_ending).transpose()?;
    console.catch_signals();
    let meter = Meter::start(&solver.settings.limits);
    let seed = arguments.seed.unwrap_or_else(new::fresh_seed);
    let rooms = arguments.size.unwrap_or(USUAL_ROOMS);
    let loops = arguments.loops.unwrap_or(0.0);
    let maze = arguments.generator.unwrap_or_default().maze(rooms, loops, seed, &solver.settings.limits)?;
    if let Some(path) = &arguments.output {
        save_picture(&maze, &[], path, &meter)?;
    }
    if console.json {
        console.write(json_line(&serde_json::json!({
            "maze": maze.to_string(),
            "start": maze.write_start(),
            "goal": maze.write_goal(),
            "seed": seed,
        })))?;
    } else {
        for y in 0..maze.size().height {
            if console.cancel.is_cancelled() {
                return Err(Limit::Cancelled.into());
            }
            console.write(maze.write_row(y, true) + "\n")?;
        }
    }
    Ok(0)
}

fn picture_ending(path: &Path) -> Result<&'static str, Error> {
    sink::ending(path, &["png", "svg"])
}

fn save_picture(maze: &Puzzle, moves: &[Move], path: &Path, meter: &Meter) -> Result<(), JobError> {
    let is_svg = picture_ending(path)? == "svg";
    let mut memory = meter.reservation();
    if let Some(overlay) = Overlay::new(maze, moves, &Limits { listener: None, ..meter.remaining() })? {
        memory.grow(overlay.size().cells() * DECODED_PIXEL_BYTES)?;
        return sink::write_file(path, meter, |out| {
            if is_svg { overlay.write_svg(out) } else { overlay.write_png(out) }
        });
    }
    memory.grow(moves.len() * size_of::<(usize, usize)>())?;
    let picture = Picture::new(maze, moves)?;
    if is_svg {
        return sink::write_file(path, meter, |out| picture.write_svg(out));
    }
    let (width, height) = picture.extent();
    memory.grow(width * height)?;
    sink::write_file(path, meter, |out| picture.write_png(out))
}

/// The maze with `marks` on their cells: two columns a cell if that fits, since characters are tall.
fn draw_marked(maze: &Puzzle, marks: &HashMap<(usize, usize), char>, width: usize) -> Vec<String> {
    let is_wide = 2 * maze.size().width <= width;
    let draw_cell = |cell: (usize, usize)| {
        let symbol = match (marks.get(&cell), maze.cost(cell)) {
            (Some('@'), _) => style('@').bold().yellow(),
            _ if cell == maze.start() => style('S').bold().red(),
            _ if cell == maze.goal() => style('G').bold().green(),
            (Some(&mark), _) => style(mark).bold().yellow(),
            (_, None) => return if is_wide { "##" } else { "#" }.to_owned(),
            (_, Some(1)) => style(' '),
            (_, Some(cost)) => style(char::from(b'0' + cost)).dim(),
        };
        format!("{symbol}{}", if is_wide { " " } else { "" })
    };
    (0..maze.size().height).map(|y| (0..maze.size().width).map(|x| draw_cell((x, y))).collect()).collect()
}

fn fits(maze: &Puzzle, width: usize) -> bool {
    maze.size().width <= width && maze.size().height <= MOST_DRAWN_ROWS
}

impl TerminalFamily for Puzzle {
    type Options = MazeOptions;
    type SolveOptions = SolveOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    fn read_options(options: &MazeOptions) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions {
            from: options.from.clone(),
            to: options.to.last().cloned(),
            diagonals: options.diagonals,
            wall: options.wall,
            format: options.format,
            legend: options.legend.clone(),
            rooms: Some(options.rooms),
            ..ReadOptions::default()
        })
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        maze::check_heuristic(&solver.settings, Diagonals::Never).map(drop)
    }

    fn queries<'a>(options: &'a SolveOptions, reading: &mut ReadOptions) -> Option<&'a Path> {
        reading.ends_follow = Some(options.scenario.is_some());
        options.scenario.as_deref()
    }

    fn query(&self, line: &[u8]) -> Result<Self, Error> {
        self.prepare();
        self.map().read_query(&String::from_utf8_lossy(line))
    }

    fn is_query_header(line: &[u8]) -> bool {
        line.starts_with(b"version")
    }

    fn check_saving(options: &SolveOptions) -> Result<(), Error> {
        options.output.as_deref().map(picture_ending).transpose().map(drop)
    }

    fn save(&self, moves: &[Move], options: &SolveOptions, meter: &Meter) -> Result<(), JobError> {
        let Some(path) = &options.output else { return Ok(()) };
        save_picture(self, if options.no_solution { &[] } else { moves }, path, meter)
    }

    fn introduce(&self, console: &Console) -> String {
        console.line(&message!(
            "maze.summary",
            size = self.size(),
            start = self.write_start(),
            goal = self.write_goal(),
            diagonals = self.map().diagonal_rule()
        ))
    }

    fn explain(&self, _positions: u64) -> Vec<Message> {
        vec![message!("maze.no-path")]
    }

    fn legend(&self) -> Message {
        message!("maze.legend")
    }

    fn draw_solution(&self, moves: &[Move], in_full: bool, console: &Console) -> String {
        if !in_full && !fits(self, console.width) {
            return console.line(&message!("maze.on-request"));
        }
        let path = self.path(moves).expect("a solution's moves are legal");
        draw_marked(self, &path.into_iter().map(|cell| (cell, '*')).collect(), console.width).join("\n")
            + "\n"
    }
}

impl TerminalGame for Puzzle {
    fn draw(&self, cell: &u32, _last: Option<&Move>) -> Vec<String> {
        const USUAL_WIDTH: usize = 80;
        if fits(self, USUAL_WIDTH) {
            draw_marked(self, &HashMap::from([(self.position(cell), '@')]), USUAL_WIDTH)
        } else {
            vec![self.write_state(cell)]
        }
    }
}
