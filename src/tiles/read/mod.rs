//! Boards and goals from text, and boards from pictures.

mod board;
mod cells;
mod goal;
mod halves;
mod list;
mod numbered;
mod options;
mod picture;
mod plain;
mod scramble;

use std::str::FromStr;

use self::board::Boards;
pub use self::goal::read_goal;
use self::goal::{read_goal_lines, uncommented};
pub(super) use self::list::find_states;
pub use self::numbered::lines_spanned;
use self::numbered::{is_about_shape, is_start_run, split_number};
pub use self::options::{Format, ReadOptions};
use self::plain::read_plain;
use self::scramble::{is_scramble, read_scramble};
use super::{Board, Goal, Puzzle};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::camera::board::is_picture;
use crate::input::{
    Fit, Found, JsonRecord, Line, Text, choose, read_decoded, read_grid, read_pair, refuse_cell_errors,
};
use crate::solver::Reading;

/// A start, and its goal if the text has one.
type Written = Found<(Board, Option<Board>)>;

fn read_board(lines: &[Line], boards: &Boards) -> Fit<Written> {
    let read_goal_for = |lines: &[Line], start: &Board| read_goal_lines(lines, Some(start.size()));
    match read_pair(lines, boards, boards, read_goal_for) {
        // Each tile stands once, which is not so where two boards touch.
        Ok(written) => Fit::Certain(Ok(written)),
        refusal => Fit::Likely(refusal),
    }
}

fn read_lines(lines: &[Line], options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let boards = &Boards { size: options.size };
    let read = |format| match format {
        Format::Board => read_board(lines, boards),
        Format::Stacked => halves::read_stacked(lines, boards),
        Format::SideBySide => halves::read_side_by_side(lines, boards),
        Format::Json | Format::Picture | Format::Scramble => Fit::No,
    };
    let (format, written) = choose(Format::ALL, options.format, read, |one, other| one.grid == other.grid)?;
    complete(written, format, options)
}

fn read_record(record: &JsonRecord, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let start = record.text("start").unwrap_or_default();
    let start = read_grid(&uncommented(&Text::new(&start)), &Boards { size: options.size })?;
    let goal = record.goal().map(|goal| read_goal(&goal, Some(start.grid.size()))).transpose()?;
    let options =
        ReadOptions { notation: options.notation.or(record.choice("notation")?), ..options.clone() };
    let mut reading = complete(start.map(|start| (start, goal)), Format::Json, &options)?;
    reading.notes.extend((record.text("metric").as_deref() == Some("multi")).then(Puzzle::multi_record_note));
    Ok(reading)
}

/// Adds what the options say to what was written.
fn complete(written: Written, format: Format, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let Found { grid: (start, written), mut notes } = written;
    let given = options.goal.as_deref().map(|text| read_goal(text, Some(start.size()))).transpose()?;
    let goal = match (written, given) {
        (Some(written), Some(given)) if written != given => {
            return Err(error!(
                BadOption,
                "input.two-goals",
                written = excerpt(&written.write()),
                given = excerpt(&given.write())
            ));
        }
        (Some(goal), _) | (_, Some(goal)) => goal,
        (None, None) => {
            notes.push(message!("note.default-goal"));
            Goal::Ordered.at(start.size())
        }
    };
    let puzzle = Puzzle::new(start, goal)?.notation(options.notation.unwrap_or_default());
    Ok(Reading::new(puzzle, notes, format.name()))
}

/// Reads a JSON record or a scramble, or gives any other text to `read`.
fn read_text(
    text: &str,
    options: &ReadOptions,
    read: fn(&[Line], &ReadOptions) -> Result<Reading<Puzzle>, Error>,
) -> Result<Reading<Puzzle>, Error> {
    if options.format.is_none()
        && let Some(start) =
            read_plain(text).filter(|start| options.size.is_none_or(|size| size == start.size()))
    {
        return complete(Found::plain((start, None)), Format::Board, options);
    }
    match JsonRecord::find(text, &["start"]).filter(|_| matches!(options.format, None | Some(Format::Json))) {
        Some(record) => read_record(&record?, options).map_err(Error::unplaced),
        None => {
            refuse_cell_errors(text)?;
            let text = Text::new(text);
            let lines = uncommented(&text);
            let words = || lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
            match (options.format, read(&lines, options)) {
                (Some(Format::Scramble), _) => read_scramble(&words(), options),
                (None, Err(_)) if is_scramble(&words()) => read_scramble(&words(), options),
                (_, reading) => reading,
            }
        }
    }
}

fn read_numbered(lines: &[Line], options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let failure = match read_lines(lines, options) {
        Ok(reading) => return Ok(reading),
        Err(failure) => failure,
    };
    let [line] = lines else { return Err(failure) };
    let Some((number, rest)) = split_number(*line) else { return Err(failure) };
    match read_lines(&[rest], options) {
        Ok(reading) if is_start_run(number, rest.text, reading.puzzle.start()) => {
            Err(error!(DuplicateTile, "input.several-boards", count = 2).at(rest.place))
        }
        Ok(mut reading) => {
            reading.notes.push(message!("note.line-number", number = excerpt(number)));
            Ok(reading)
        }
        Err(without_number) if is_about_shape(&failure) && !is_about_shape(&without_number) => {
            Err(without_number)
        }
        Err(_) => Err(failure),
    }
}

impl Puzzle {
    /// Reads a file's content: a picture, or text in any form and encoding that the command line reads.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        if is_picture(bytes, options.format.map(|format| format == Format::Picture), options.corners)? {
            return complete(
                picture::read(bytes, options)?.map(|start| (start, None)),
                Format::Picture,
                options,
            );
        }
        let read = |text: &str| read_text(text, options, read_lines);
        read_decoded(bytes, options.encoding.as_deref(), read, |reading| &mut reading.notes)
    }

    /// As [`read`](Self::read), for one line of a list of puzzles, which may start with its number.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read_line(line: &str, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        read_text(line, options, read_numbered)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_grid(&uncommented(&Text::new(text)), &Boards { size: None })?.grid)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a start, then perhaps `->` and a goal's name or board. The default goal is [`Goal::Ordered`].
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_text(text, &ReadOptions::new(), read_lines)?.puzzle)
    }
}
