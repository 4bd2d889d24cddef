//! Mazes in a terminal.

mod drawing;
mod field;
mod new;
mod options;
mod picture;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use self::drawing::{draw_marked, fits};
use self::field::FieldArguments;
use self::new::NewArguments;
use self::options::MazeOptions;
use self::picture::{picture_ending, save_picture};
use super::console::{Console, Failure};
use super::family::{NoOptions, TerminalFamily, TerminalGame};
use super::lesson;
use super::puzzle_command::PuzzleCommand;
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::maze::{self, Diagonals, Move, Puzzle, ReadOptions, Walker};
use crate::play::Rules;
use crate::report::Record;
use crate::search::{JobError, Limit, Meter};
use crate::solver::{Notate, Reading, Solver};

/// The result for a map up to this size holds the map, so that it reads back.
const MAX_RECORDED_CELLS: usize = 1 << 16;

#[derive(Subcommand)]
pub(super) enum MazeCommand {
    #[command(flatten)]
    Puzzle(Box<PuzzleCommand<Puzzle>>),
    Field(FieldArguments),
    New(NewArguments),
}

#[derive(Args)]
pub(super) struct SolveOptions {
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "from", "to", "goals", "output", "sheet"])]
    scenario: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    #[arg(long, requires = "output")]
    no_solution: bool,
    #[arg(long, requires = "output", conflicts_with = "no_solution")]
    animate: bool,
    #[arg(long)]
    path: bool,
    #[arg(long, conflicts_with = "batch")]
    prepare: bool,
}

pub(super) fn run(command: MazeCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        MazeCommand::Puzzle(command) => command.run(console),
        MazeCommand::Field(arguments) => field::run(&arguments, console),
        MazeCommand::New(arguments) => new::generate(&arguments, console),
    }
}

impl TerminalFamily for Puzzle {
    type Options = MazeOptions;
    type SolveOptions = SolveOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    fn read_options(options: &MazeOptions) -> Result<ReadOptions, Failure> {
        Ok(options.read_options())
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        maze::check_heuristic(&solver.settings, Diagonals::Never).map(drop)
    }

    fn queries<'a>(options: &'a SolveOptions, reading: &mut ReadOptions) -> Option<&'a Path> {
        reading.ends_follow = Some(options.scenario.is_some());
        options.scenario.as_deref()
    }

    fn prepare(&self, options: &SolveOptions, solver: &Solver) -> Result<(), Limit> {
        if options.prepare {
            return solver.prepare(self.map());
        } else if options.scenario.is_some() {
            self.map().prepare_lightly();
        }
        Ok(())
    }

    fn supplement(&self, moves: Option<&[Move]>, options: &SolveOptions, record: &mut Record) {
        if options.scenario.is_none() && self.size().cells() <= MAX_RECORDED_CELLS {
            record.facts.insert("maze".into(), self.map().write().into());
        }
        if let Some(moves) = moves.filter(|_| options.path) {
            let path = self.path(moves).expect("a solution's moves are legal");
            record.path = Some(path.into_iter().map(|(x, y)| format!("{x},{y}")).collect());
        }
    }

    fn query_note(line: &str, map_file: &Path) -> Option<Message> {
        let named = maze::scenario_map_name(line)?;
        let used = map_file.file_name()?.to_string_lossy();
        (!named.eq_ignore_ascii_case(&used))
            .then(|| message!("maze.scenario-of", named = excerpt(named), used = used))
    }

    fn query(&self, line: &[u8]) -> Result<Self, Error> {
        self.map().read_query(&String::from_utf8_lossy(line))
    }

    fn is_query_header(line: &[u8]) -> bool {
        line.starts_with(b"version")
    }

    fn check_saving(options: &SolveOptions) -> Result<(), Error> {
        if options.animate {
            return lesson::check_animation(options.output.as_deref());
        }
        options.output.as_deref().map(picture_ending).transpose().map(drop)
    }

    fn save(&self, moves: &[Move], options: &SolveOptions, meter: &Meter) -> Result<(), JobError> {
        if options.animate {
            return lesson::save_animation(self, moves, options.output.as_deref(), meter);
        }
        let Some(path) = &options.output else { return Ok(()) };
        save_picture(self, if options.no_solution { &[] } else { moves }, path, meter)
    }

    fn introduce(&self, console: &Console) -> String {
        console.line(&message!(
            match self.goals.cells().len() {
                1 => "maze.summary",
                _ if self.goals.is_tour() => "maze.summary-all",
                _ => "maze.summary-nearest",
            },
            size = self.size(),
            start = self.format_start(),
            goal = excerpt(&self.format_goal()),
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
        if !in_full && !fits(self.size(), console.width) {
            return console.line(&message!("maze.on-request"));
        }
        let path = self.path(moves).expect("a solution's moves are legal");
        draw_marked(self, &path.into_iter().map(|cell| (cell, '*')).collect(), console.width).join("\n")
            + "\n"
    }
}

impl TerminalGame for Puzzle {
    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        options.from = start.filter(|_| shared.is_some()).map(str::to_owned).or(options.from);
        options.to = goal.map(str::to_owned).or(options.to);
        Self::read(shared.or(start.map(str::as_bytes)).unwrap_or_default(), &options)
    }

    fn draw(&self, walker: &Walker, _last: Option<&Move>) -> Vec<String> {
        const DEFAULT_WIDTH: usize = 80;
        if fits(self.size(), DEFAULT_WIDTH) {
            draw_marked(self, &HashMap::from([(self.position(walker), '@')]), DEFAULT_WIDTH)
        } else {
            vec![self.format_state(walker)]
        }
    }
}
