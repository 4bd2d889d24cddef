//! Blocks in a terminal.

mod census;

use std::ffi::OsString;

use clap::{Args, Subcommand};
use console::{Alignment, measure_text_width, pad_str, style};
use huarong::blocks::{Format, Generator, Layout, Level, Metric, Move, Puzzle, ReadOptions};
use huarong::camera::Corners;
use huarong::search::Limits;
use huarong::wording::{message, printable};
use huarong::{Error, JobError, Message, Notate, Size};

use crate::cli::console::{Console, Failure, json_line};
use crate::cli::family::{NoOptions, TerminalDrawing, TerminalInput, TerminalSolving};
use crate::cli::lesson::{self, PlayerOptions};
use crate::cli::new::{self, SeriesArguments};
use crate::cli::panels::{self, Panel};
use crate::cli::puzzle_command::PuzzleCommand;
use crate::cli::source;

#[derive(Subcommand)]
pub(super) enum BlocksCommand {
    #[command(flatten)]
    Puzzle(Box<PuzzleCommand<Puzzle>>),
    New {
        #[arg(long, value_name = "WxH")]
        size: Option<Size>,
        #[command(flatten)]
        series: SeriesArguments,
    },
    Census(census::CensusArguments),
    List,
}

#[derive(Args)]
pub(super) struct BlocksOptions {
    #[arg(long, value_name = "GOAL")]
    goal: Option<OsString>,
    #[arg(long, value_name = "moves|slides|steps")]
    metric: Option<Metric>,
    #[arg(long)]
    lanes: bool,
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    #[arg(long, value_name = "empty=@,wall=W,goal=R")]
    legend: Option<String>,
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[arg(long, value_name = "\"X,Y X,Y X,Y X,Y\"", allow_hyphen_values = true)]
    corners: Option<Corners>,
}

pub(super) fn run(command: BlocksCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        BlocksCommand::Puzzle(command) => command.run(console),
        BlocksCommand::New { size, series } => {
            let mut generator = Generator::new(series.selection.seed());
            if let Some(distances) = series.distances()? {
                Generator::check_distance(size, distances.farthest())?;
            }
            new::print_series(&series, None, console, |distance, solver| {
                generator.of_size(size, distance, solver)
            })
        }
        BlocksCommand::Census(arguments) => census::run(&arguments, console),
        BlocksCommand::List => list(console),
    }
}

/// A line of the list of levels.
fn level_line(par: &str, chinese: &str, latin: &str, rest: &str) -> String {
    let par = pad_str(par, 5, Alignment::Right, None);
    let chinese = pad_str(chinese, 14, Alignment::Left, None);
    let latin = pad_str(latin, 22, Alignment::Left, None);
    format!("{par}  {chinese}{latin}{rest}").trim_end().to_owned() + "\n"
}

fn list(console: &Console) -> Result<u8, Failure> {
    if !console.json {
        console.write(level_line(
            &console.say(&message!("blocks.par")),
            &console.say(&message!("blocks.name")),
            "",
            "",
        ))?;
    }
    for level in Level::all() {
        let puzzle = level.puzzle();
        let note = level.remark().map(|remark| console.say(&remark));
        if console.json {
            console.write(json_line(&serde_json::json!({
                "name": level.chinese_name(),
                "latin_name": level.latin_name(),
                "start": puzzle.format_start(),
                "goal": puzzle.format_goal(),
                "par": level.par(),
                "note": note,
            })))?;
        } else {
            let par = level.par().map_or("-".to_owned(), |par| par.to_string());
            let rest = format!("{}  {}", puzzle.format_start(), note.unwrap_or_default());
            console.write(level_line(&par, level.chinese_name(), level.latin_name(), &rest))?;
        }
    }
    Ok(0)
}

fn draw_layout(layout: &Layout, marked: Option<&str>) -> Vec<String> {
    let labels = layout.labels();
    let widest = labels.iter().map(|label| measure_text_width(&printable(label))).max().unwrap_or(1);
    let draw_cell = |&label: &&str| {
        let text = pad_str(&printable(label), widest, Alignment::Center, None).into_owned();
        if marked == Some(label) {
            style(format!("[{text}]")).bold().yellow().to_string()
        } else {
            format!(" {text} ")
        }
    };
    labels.chunks(layout.size().width).map(|row| row.iter().map(draw_cell).collect()).collect()
}

impl TerminalInput for Puzzle {
    type Options = BlocksOptions;

    fn read_options(given: &BlocksOptions) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::new().lanes(given.lanes);
        options.goal = given.goal.as_deref().map(source::option_text).transpose()?;
        options.metric = given.metric;
        options.format = given.format;
        options.size = given.size;
        options.corners = given.corners;
        options.legend = given.legend.clone();
        Ok(options)
    }

    fn specimen(_options: &ReadOptions) -> Result<String, Error> {
        Ok(Level::all()[0].chinese_name().to_owned())
    }
}

impl TerminalSolving for Puzzle {
    type SolveOptions = PlayerOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    fn is_explained(options: &PlayerOptions) -> bool {
        options.explain
    }

    fn check_outputs(options: &PlayerOptions) -> Result<(), Error> {
        lesson::check_animation(options.output.as_deref())
    }

    fn save(&self, moves: &[Move], options: &PlayerOptions, limits: &Limits) -> Result<(), JobError> {
        lesson::save_animation(self, moves, options.output.as_deref(), limits)
    }
}

impl TerminalDrawing for Puzzle {
    fn introduce(&self, console: &Console) -> String {
        let panel =
            |title: Message, layout| Panel { title: console.say(&title), rows: draw_layout(&layout, None) };
        let ends = [panel(message!("text.start"), self.start()), panel(message!("text.goal"), self.goal())];
        let mut text = panels::side_by_side(ends, console.width) + "\n" + &console.line(&self.counting());
        if self.has_lanes() {
            text += &console.line(&message!("blocks.in-lanes"));
        }
        text
    }

    fn explain(&self, positions: u64) -> Vec<Message> {
        let reason = if self.is_out_of_reach() {
            message!("blocks.out-of-reach")
        } else {
            message!("blocks.exhausted", count = indicatif::HumanCount(positions))
        };
        vec![message!("text.unsolvable"), reason]
    }

    fn legend(&self) -> Message {
        message!("blocks.legend")
    }

    fn draw(&self, layout: &Layout, last: Option<&Move>) -> Vec<String> {
        draw_layout(layout, last.map(Move::label))
    }
}
