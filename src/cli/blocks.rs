//! Blocks in a terminal.

use std::ffi::OsString;

use clap::{Args, Subcommand};
use console::{Alignment, measure_text_width, pad_str, style};

use super::args::{NoOptions, PuzzleCommand};
use super::console::{Console, Failure, json_line};
use super::new::{self, SeriesArguments};
use super::panels::{self, Panel};
use super::{Shown, run_family, source};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::printable;
use crate::blocks::{self, Arrangement, Generator, Level, Metric, Move, Puzzle, Setup};
use crate::solver::Family;
use crate::solver::Solver;

#[derive(Subcommand)]
pub(super) enum BlocksCommand {
    #[command(flatten)]
    Puzzle(PuzzleCommand<BlocksOptions>),
    New {
        #[arg(long, value_name = "WxH")]
        size: Option<Size>,
        #[command(flatten)]
        series: SeriesArguments,
    },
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
}

pub(super) fn run(command: BlocksCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        BlocksCommand::Puzzle(command) => run_family::<Puzzle>(command, console),
        BlocksCommand::New { size: Some(size), .. } if size != Size::new(4, 5) => {
            Err(refuse!(Unsupported, "blocks.only-classic", size = size).into())
        }
        BlocksCommand::New { series, .. } => {
            let mut generator = Generator::new(series.seed());
            new::print_series(&series, console, |solver| generator.layout(series.distance, solver))
        }
        BlocksCommand::List => list(console),
    }
}

fn list(console: &Console) -> Result<u8, Failure> {
    let row = |par: &str, chinese: &str, latin: &str, rest: &str| {
        let [chinese, latin] =
            [(chinese, 14), (latin, 22)].map(|(text, width)| pad_str(text, width, Alignment::Left, None));
        format!("{}  {chinese}{latin}{rest}", pad_str(par, 5, Alignment::Right, None)).trim_end().to_owned()
            + "\n"
    };
    if !console.json {
        console.write(row(
            &console.say(&message!("blocks.par")),
            &console.say(&message!("blocks.name")),
            "",
            "",
        ))?;
    }
    for level in Level::all() {
        let (puzzle, note) = (level.puzzle(), level.remark().map(|remark| console.say(&remark)));
        let (name, latin, start) =
            (level.chinese_name(), level.latin_name(), puzzle.write_state(&puzzle.start));
        console.write(if console.json {
            json_line(&serde_json::json!({"name": name, "latin_name": latin, "start": start, "goal": puzzle.write_goal(), "par": level.par(), "note": note}))
        } else {
            let par = level.par().map_or("-".to_owned(), |par| par.to_string());
            row(&par, name, latin, &format!("{start}  {}", note.unwrap_or_default())).into_bytes()
        })?;
    }
    Ok(0)
}

fn draw_labels(labels: &[&str], width: usize, marked: Option<&str>) -> Vec<String> {
    let widest = labels.iter().map(|label| measure_text_width(&printable(label))).max().unwrap_or(1);
    let draw_cell = |&label: &&str| {
        let text = pad_str(&printable(label), widest, Alignment::Center, None).into_owned();
        if marked == Some(label) {
            style(format!("[{text}]")).bold().yellow().to_string()
        } else {
            format!(" {text} ")
        }
    };
    labels.chunks(width).map(|row| row.iter().map(draw_cell).collect()).collect()
}

impl Shown for Puzzle {
    type Options = BlocksOptions;
    type SolveOptions = NoOptions;

    fn setup(options: &BlocksOptions) -> Result<Setup, Failure> {
        let goal = options.goal.as_deref().map(source::option_text).transpose()?;
        Ok(Setup { goal, metric: options.metric, lanes: Some(options.lanes) })
    }

    fn check_options(_setup: &Setup, solver: &Solver) -> Result<(), Error> {
        blocks::check_heuristic(solver).map(drop)
    }

    fn specimen(_setup: &Setup) -> Result<String, Error> {
        Ok(Level::all()[0].chinese_name().to_owned())
    }

    fn introduce(&self, console: &Console) -> String {
        let goal = &self.rules.goal;
        let start = Panel { title: console.say(&message!("text.start")), rows: self.draw(&self.start, None) };
        let goal = Panel {
            title: console.say(&message!("text.goal")),
            rows: draw_labels(&goal.labels(), goal.size.width, None),
        };
        let counting = console.say(&self.counting());
        let lanes =
            if self.rules.lanes { console.say(&message!("blocks.in-lanes")) + "\n" } else { String::new() };
        format!("{}\n{counting}\n{lanes}", panels::side_by_side([start, goal], console.width))
    }

    fn explain(&self, positions: u64) -> Vec<Message> {
        let reason = self
            .quick_refutation()
            .map_or(message!("blocks.exhausted", count = indicatif::HumanCount(positions)), |_| {
                message!("blocks.out-of-reach")
            });
        vec![message!("text.unsolvable"), reason]
    }

    fn legend(&self) -> Message {
        message!("blocks.legend")
    }

    fn draw(&self, arrangement: &Arrangement, last: Option<&Move>) -> Vec<String> {
        draw_labels(
            &self.rules.layout(arrangement).labels(),
            self.rules.start.size.width,
            last.map(Move::label),
        )
    }
}
