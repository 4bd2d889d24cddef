//! Boards and goals from text.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::board::{Board, Tiles, check_size, out_of_range};
use super::{Goal, Notation, Puzzle};
use crate::base::error::{Error, ErrorCode, refuse};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, Text, decode, read_grid, read_pair, rectangle};
use crate::solver::Reading;

/// What is said about a puzzle besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TilesSetup", optional_fields))]
#[serde(default)]
pub struct ReadOptions {
    /// A goal's name, or a board.
    pub(crate) goal: Option<String>,
    pub(crate) size: Option<Size>,
    pub(crate) notation: Option<Notation>,
}

impl ReadOptions {
    /// No options: the text says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this goal: a [`Goal`], a [`Board`], or the text of either. One in the puzzle's text must agree.
    pub fn goal(self, goal: impl ToString) -> Self {
        Self { goal: Some(goal.to_string()), ..self }
    }

    /// Requires this size, which gives a flat list its rows.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Has the puzzle read and write its moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }
}

const BLANKS: &[&str] =
    &["", "x", "X", "_", "__", "*", ".", "-", "空", "空格", "□", "None", "null", "nan", "NaN"];

/// Those of a 2x2 board.
const FEWEST_CELLS: usize = 4;

/// Reads boards, of the size given if one is.
struct Boards {
    size: Option<Size>,
}

/// A cell's number, also as spreadsheets and NumPy write whole numbers: `7.0`, `7.`, `7E+00`.
fn number(text: &str) -> Option<f64> {
    match text.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ if BLANKS.contains(&text) => Some(0.0),
        [b'0'..=b'9', ..] if text.contains(['.', '+']) || !text.contains(['e', 'E']) => {
            text.parse().ok().filter(|value: &f64| value.fract() == 0.0)
        }
        _ => None,
    }
}

/// A cell that is one character of a run, where letters are hex digits.
fn digit(text: &str) -> Option<f64> {
    number(text).or_else(|| u8::from_str_radix(text, 16).ok().filter(|_| text.len() == 1).map(f64::from))
}

/// Whether a line is like `283 164 705`: words of one length, too few or too long to be a list of tiles.
fn is_rows_run_together(line: &Row) -> bool {
    let Some(first) = line.cells.first().map(|cell| cell.text) else { return true };
    let are_alike = first.len() > 1 && line.cells.iter().all(|cell| cell.text.len() == first.len());
    let are_hex_rows = first.len() == 4 && !first.contains('.');
    are_alike && (line.cells.len() < FEWEST_CELLS || are_hex_rows)
}

/// Splits `283104765` and `283/104/765` into cells, and turns a column of numbers into a list.
fn split_runs(rows: &mut Vec<Row>) {
    if rows.iter().all(|row| row.cells.len() == 1) {
        let is_one_tile =
            |row: &Row| row.cells[0].text.chars().count() == 1 || row.cells[0].text.contains(".0");
        if rows.len() >= FEWEST_CELLS && rows.iter().any(is_one_tile) {
            let cells = rows.iter().map(|row| row.cells[0]).collect();
            rows.truncate(1);
            rows[0].cells = cells;
            rows[0].spare = 0;
        } else {
            rows.iter_mut().for_each(Row::split_characters);
        }
    } else if let [row] = &rows[..]
        && is_rows_run_together(row)
    {
        *rows =
            row.cells.iter().map(|&cell| Row { cells: vec![cell], spare: 0, place: cell.place }).collect();
        rows.iter_mut().for_each(Row::split_characters);
    }
}

/// Refuses cells that are several whole boards: a goal with no gap before it, or a batch read as one puzzle.
fn several_boards(rows: &[Row]) -> Option<Error> {
    let cells: Vec<&Cell> = rows.iter().flat_map(|row| &row.cells).collect();
    let tiles: Vec<usize> =
        cells.iter().map(|cell| Some(digit(cell.text)? as usize)).collect::<Option<_>>()?;
    let length = tiles.iter().max()?.saturating_add(1);
    let is_board = |board: &[usize]| {
        let mut sorted = board.to_vec();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..length)
    };
    (length >= FEWEST_CELLS && tiles.len() > length && tiles.chunks(length).all(is_board)).then(|| {
        refuse!(DuplicateTile, "input.several-boards", count = tiles.len() / length).at(cells[length].place)
    })
}

impl Boards {
    fn size_of_list(&self, list: &mut Row) -> Result<Size, Error> {
        let count = list.cells.len();
        let fits = |cells: usize| (count..=count + list.spare).contains(&cells);
        let side =
            [count.isqrt(), count.isqrt() + 1].into_iter().find(|side| *side >= 2 && fits(side * side));
        let size = self.size.or(side.map(|side| Size::new(side, side)));
        let size =
            size.ok_or_else(|| refuse!(NeedsSize, "tiles.needs-size", count = count).at(list.place))?;
        check_size(size)?;
        list.fill_to(size.cells());
        Ok(size)
    }
}

impl Dialect for Boards {
    type Grid = Board;

    fn read(&self, mut rows: Vec<Row>) -> Result<Board, Error> {
        rows.retain(|row| !row.cells.is_empty());
        // A board has one blank, so a column of empty cells is a spreadsheet's margin.
        let margin =
            rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.text.is_empty()).count()).min();
        if let (Some(margin @ 1..), 2..) = (margin, rows.len()) {
            rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
        }
        let words: Vec<Cell> =
            if rows.len() == 1 && rows[0].cells.len() == 1 { rows[0].cells.clone() } else { Vec::new() };
        split_runs(&mut rows);

        let count: usize = rows.iter().map(|row| row.cells.len()).sum();
        let is_hex = (10..=16).contains(&count)
            && rows.iter().flat_map(|row| &row.cells).all(|cell| cell.text.chars().count() <= 1);
        let value = |cell: &Cell| if is_hex { digit(cell.text) } else { number(cell.text) };
        if let Some(cell) = rows.iter().flat_map(|row| &row.cells).find(|cell| value(cell).is_none()) {
            let word = words
                .first()
                .filter(|word| word.text.chars().filter(char::is_ascii_digit).count() * 2 < count);
            let Cell { text, place } = word.unwrap_or(cell);
            return Err(refuse!(UnknownToken, "tiles.unknown-token", token = excerpt(text)).at(*place));
        }

        let size = match &mut rows[..] {
            [list] => self.size_of_list(list)?,
            rows => Size::new(rectangle(rows)?, rows.len()),
        };
        check_size(size).map_err(|error| several_boards(&rows).unwrap_or(error))?;
        if let Some(wanted) = self.size.filter(|&wanted| wanted != size) {
            return Err(refuse!(SizeMismatch, "tiles.size-differs", size = size, wanted = wanted));
        }

        let cells = || rows.iter().flat_map(|row| &row.cells);
        let mut tiles: Tiles = cells().map(|cell| value(cell).unwrap_or(0.0) as u16).collect();
        if let Some(cell) = tiles.iter().position(|&tile| tile == u16::MAX).and_then(|cell| cells().nth(cell))
        {
            return Err(out_of_range(&excerpt(cell.text), size).at(cell.place));
        }
        if !tiles.contains(&0) {
            tiles.iter_mut().filter(|tile| usize::from(**tile) == size.cells()).for_each(|tile| *tile = 0);
        }
        Board::checked(size, tiles, |cell| cells().nth(cell).map(|cell| cell.place))
            .map_err(|error| several_boards(&rows).unwrap_or(error))
    }

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn is_title(&self, row: &Row, below: Option<&Board>) -> bool {
        let words = || row.cells.iter().filter(|cell| !cell.text.is_empty());
        let is_run = |cell: &Cell| {
            cell.text.chars().filter(char::is_ascii_digit).count() * 2 > cell.text.chars().count()
        };
        let numbers = words().filter(|cell| number(cell.text).is_some() || is_run(cell)).count();
        // A line of the board's width that is mostly numbers is a row with a slip in it.
        let is_slip =
            numbers * 2 > words().count() && below.is_none_or(|board| board.size().width == row.cells.len());
        let is_size = words().count() == 1
            && words().all(|cell| cell.text.contains('x') && cell.text.parse::<Size>().is_ok());
        is_size || words().any(|cell| number(cell.text).is_none()) && !is_slip
    }
}

fn uncommented<'a>(text: &'a Text) -> Vec<Line<'a>> {
    let uncomment = |line: Line<'a>| match line.text.find('#') {
        Some(start) => Some(line.before(start)).filter(|rest| !rest.is_blank()),
        None => Some(line),
    };
    text.lines().filter_map(uncomment).collect()
}

fn read_goal_lines(lines: &[Line], size: Option<Size>) -> Result<Found<Board>, Error> {
    let mut filled = lines
        .iter()
        .map(|line| line.split_label().map_or(*line, |(_, rest)| rest).text)
        .map(|text| text.trim_matches([' ', '\t', ',', ';', '"', '\'', '}']))
        .filter(|text| !text.is_empty());
    if let (Some(word), None) = (filled.next(), filled.next())
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
    {
        let grid = word.parse::<Goal>()?.board(size.unwrap_or(Size::new(3, 3)))?;
        return Ok(Found { grid, notes: Vec::new() });
    }
    read_grid(lines, &Boards { size })
}

/// Reads a goal's name or board. With no size, a name means 3x3.
pub(crate) fn read_goal(text: &str, size: Option<Size>) -> Result<Board, Error> {
    match (text.parse::<Goal>(), size) {
        (Ok(goal), Some(size)) => goal.board(size),
        _ => match read_goal_lines(&uncommented(&Text::new(text)), size) {
            Ok(found) => Ok(found.grid),
            Err(error) => Err(error.within(message!("input.in-goal"))),
        },
    }
}

fn read_lines(lines: &[Line], options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let read_goal_for = |lines: &[Line], start: &Board| read_goal_lines(lines, Some(start.size()));
    let Found { grid: (start, written), mut notes } =
        read_pair(lines, &Boards { size: options.size }, read_goal_for)?;
    let given = options.goal.as_deref().map(|text| read_goal(text, Some(start.size()))).transpose()?;
    let goal = match (written, given) {
        (Some(written), Some(given)) if written != given => {
            return Err(refuse!(
                BadOption,
                "input.two-goals",
                written = excerpt(&written.write()),
                given = excerpt(&given.write())
            ));
        }
        (Some(goal), _) | (_, Some(goal)) => goal,
        (None, None) => {
            notes.push(Message::new("note.default-goal"));
            Goal::Ordered.at(start.size())
        }
    };
    Ok(Reading { puzzle: Puzzle::new(start, goal)?.notation(options.notation.unwrap_or_default()), notes })
}

/// Whether the digits before `board` are a start run together, as in `283164705,123804765`, and no line's number.
fn is_start_run(digits: &str, rest: &str, board: &Board) -> bool {
    let cells = board.size().cells();
    digits.len() == cells && (cells >= 9 || rest.bytes().take_while(u8::is_ascii_digit).count() == cells)
}

/// A line's leading number, and what follows its separator.
fn split_number(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let text = line.text.trim_start();
    let after_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let rest = after_digits.trim_start_matches(['.', ':', ')', ',', ';', '\t', ' ']);
    let is_separated = rest.len() < after_digits.len();
    let is_numbered = !digits.is_empty() && is_separated && !rest.is_empty();
    is_numbered.then(|| (digits, line.after(line.text.len() - rest.len())))
}

/// Whether an error is about how many cells there are, which a leading number would explain.
fn is_about_shape(error: &Error) -> bool {
    matches!(error.code(), ErrorCode::NeedsSize | ErrorCode::RaggedRows | ErrorCode::SizeMismatch)
}

impl Puzzle {
    /// Reads a file's content, in any form and encoding that the command line reads.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        read_text(&decode(bytes)?, options)
    }

    /// As [`read`](Self::read), for one line of a list of puzzles, which may start with its number.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read_line(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        let decoded = decode(bytes)?;
        let text = Text::new(&decoded);
        let lines = uncommented(&text);
        let failure = match read_lines(&lines, options) {
            Ok(reading) => return Ok(reading),
            Err(failure) => failure,
        };
        let Some((number, rest)) = lines.first().copied().and_then(split_number) else { return Err(failure) };
        match read_lines(&[rest], options) {
            Ok(reading) if is_start_run(number, rest.text, reading.puzzle.start()) => {
                Err(refuse!(DuplicateTile, "input.several-boards", count = 2).at(rest.place))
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
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    read_lines(&uncommented(&Text::new(text)), options)
}

#[cfg(feature = "engine")]
impl crate::solver::Readable for Puzzle {
    type ReadOptions = ReadOptions;

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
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
        Ok(read_text(text, &ReadOptions::new())?.puzzle)
    }
}
