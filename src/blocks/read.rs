//! Layouts and goals from text.

use std::str::FromStr;

use super::cells::{Cells, SIDE, cell_at};
use super::layout::{Layout, Piece};
use super::{Level, Metric, Puzzle, codes};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, Text, read_grid, read_pair, rectangle};
use crate::solver::Reading;

/// What the user said besides the puzzle's text.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BlocksSetup", optional_fields))]
#[serde(default)]
pub struct Setup {
    pub goal: Option<String>,
    pub metric: Option<Metric>,
    pub lanes: Option<bool>,
}

const EMPTY: &[&str] = &["", ".", "0", "_", "空", "□", "None", "null", "nan"];
pub(super) const SOLDIER: &str = "卒";
const LONGEST_LABEL: usize = 16;

/// A layout, with what its form implies.
struct Written {
    layout: Layout,
    goal: Option<Layout>,
    lanes: bool,
    level: Option<&'static Level>,
}

impl From<Layout> for Written {
    fn from(layout: Layout) -> Self {
        Self { layout, goal: None, lanes: false, level: None }
    }
}

enum Layouts {
    Start,
    Goal,
}

/// A cell's label, with `.` for every way to write an empty one, and without a spreadsheet's `.0`.
fn label<'a>(cell: &Cell<'a>) -> &'a str {
    let whole = cell.text.strip_suffix(".0").or(cell.text.strip_suffix('.'));
    match whole.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit())).unwrap_or(cell.text) {
        text if EMPTY.contains(&text) => ".",
        "兵" => SOLDIER,
        text => text,
    }
}

fn words(row: &Row) -> String {
    row.cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ")
}

fn read_plain(text: &str, role: Layouts) -> Result<Layout, Error> {
    Ok(read_grid(&Text::new(text).lines().collect::<Vec<_>>(), &role)?.grid.layout)
}

/// A level's name, a hex code or a car board.
fn read_word(word: &str) -> Option<Result<Written, Error>> {
    let level = |level: &'static Level| {
        let goal =
            Some(level.goal).filter(|goal| !goal.is_empty()).map(|goal| read_plain(goal, Layouts::Goal));
        Ok(Written {
            layout: read_plain(level.start, Layouts::Start)?,
            goal: goal.transpose()?,
            lanes: false,
            level: Some(level),
        })
    };
    let cars = |grid: String| {
        read_plain(&grid, Layouts::Start).map(|layout| Written {
            goal: Some(codes::car_goal(&layout)),
            lanes: true,
            ..layout.into()
        })
    };
    let hex = || codes::read_hex(word).map(|layout| layout.map(Written::from));
    Level::named(word).map(level).or_else(hex).or_else(|| codes::car_grid(word).map(cars))
}

impl Layouts {
    fn gather(&self, size: Size, cells: &[Cell]) -> Result<Layout, Error> {
        let (mut walls, mut pieces) = (Cells::default(), Vec::<Piece>::new());
        for (index, written) in cells.iter().enumerate() {
            let cell = cell_at(index % size.width, index / size.width);
            let is_unfit = |text: &str| {
                text.chars().count() > LONGEST_LABEL
                    || text.contains(|letter: char| {
                        letter.is_control() || letter.is_whitespace() || ":=>#".contains(letter)
                    })
            };
            match label(written) {
                "." => {}
                "#" => walls.insert(cell),
                text if is_unfit(text) => {
                    return Err(refuse!(
                        UnknownToken,
                        "blocks.bad-label",
                        label = excerpt(text),
                        most = LONGEST_LABEL
                    )
                    .at(written.place));
                }
                text => match pieces.iter_mut().find(|piece| &*piece.label == text && text != SOLDIER) {
                    Some(piece) => piece.cells.insert(cell),
                    None => pieces.push(Piece { label: text.into(), cells: Cells::from_iter([cell]) }),
                },
            }
        }
        let mut layout = Layout { size, walls, pieces };
        if let Some((piece, stray)) =
            layout.pieces.iter().find_map(|piece| Some((piece, piece.cells.stray_cell()?)))
        {
            return Err(refuse!(SplitPiece, "blocks.split", label = piece.label)
                .at(cells[layout.index_of(stray)].place));
        }
        if matches!(self, Self::Start) {
            let mut names = (1..)
                .map(|number| format!("{SOLDIER}{number}"))
                .filter(|name| cells.iter().all(|cell| cell.text != name));
            for piece in layout.pieces.iter_mut().filter(|piece| &*piece.label == SOLDIER) {
                piece.label = names.next().unwrap_or_default().into();
            }
        }
        Ok(layout)
    }
}

impl Dialect for Layouts {
    type Grid = Written;

    fn read(&self, mut rows: Vec<Row>) -> Result<Written, Error> {
        let heading = words(&rows[0]);
        // A spreadsheet pads its title with empty cells, which would pass for a row.
        let is_padded_title = rows[0].cells.len() == 1
            && heading.chars().count() > 3
            && rows.iter().any(|row| row.cells.len() > 1);
        if rows.len() > 1
            && (is_padded_title || heading.chars().count() > 2 && Level::named(&heading).is_some())
        {
            return Err(refuse!(UnknownToken, "blocks.name-above", name = heading).at(rows[0].place));
        } else if let ([row], Self::Start) = (&rows[..], self) {
            if let Some(written) = read_word(&heading) {
                return written;
            } else if row.cells.len() == 1
                || row.spare <= 1 && row.cells.iter().all(|cell| label(cell) != ".")
            {
                return Err(Level::unknown(&heading));
            }
        }
        // A lone row has no other to show its width, so several commas at its end are empty cells.
        if let [row] = &mut rows[..]
            && row.cells.len() > 1
            && row.spare > 1
        {
            row.fill_to(usize::MAX);
        }
        if rows.iter().all(|row| row.cells.len() <= 1) {
            rows.iter_mut().for_each(Row::split_characters);
        }
        let size = Size::new(rectangle(&mut rows)?, rows.len());
        if size.width.max(size.height) > SIDE {
            return Err(refuse!(TooLarge, "blocks.too-large", size = size, most = SIDE));
        }
        let cells: Vec<Cell> = rows.into_iter().flat_map(|row| row.cells).collect();
        let kinds = matches!(self, Self::Start)
            .then(|| codes::read_kinds(size, &cells.iter().map(label).collect::<Vec<_>>()));
        Ok(kinds.flatten().map_or_else(|| self.gather(size, &cells), Ok)?.into())
    }

    fn size(written: &Written) -> Size {
        written.layout.size
    }

    fn is_title(&self, row: &Row, below: Option<&Written>) -> bool {
        let heading = words(row).to_lowercase();
        if Level::named(&heading).is_some()
            || ["start", "goal", "target", "初始", "目标"].iter().any(|word| heading.contains(word))
        {
            return true;
        }
        let Some(Written { layout, .. }) = below else { return false };
        let mut row = row.clone();
        if row.cells.len() == 1 && !layout.has_long_labels() {
            row.split_characters();
        }
        // A line that is mostly the grid's own labels is a row with a slip in it.
        let is_known = |cell: &&Cell| {
            [".", "#", SOLDIER].contains(&label(cell))
                || layout.pieces.iter().any(|piece| &*piece.label == label(cell))
        };
        row.cells.len() != layout.size.width
            && row.cells.iter().filter(is_known).count() * 2 <= row.cells.len()
    }
}

fn read_goal(lines: &[Line], start: &Written) -> Result<Found<Layout>, Error> {
    let Found { grid: Written { layout, .. }, notes } = read_grid(lines, &Layouts::Goal)?;
    if layout.size != start.layout.size {
        return Err(refuse!(
            SizeMismatch,
            "blocks.goal-size",
            size = layout.size,
            wanted = start.layout.size
        ));
    }
    Ok(Found { grid: Layout { walls: layout.walls | start.layout.walls, ..layout }, notes })
}

pub(super) fn read_puzzle(text: &str, setup: &Setup) -> Result<Reading<Puzzle>, Error> {
    let Found { grid: (start, written), mut notes } =
        read_pair(&Text::new(text).lines().collect::<Vec<_>>(), &Layouts::Start, read_goal)?;
    let read_given = |goal| {
        read_goal(&Text::new(goal).lines().collect::<Vec<_>>(), &start)
            .map_err(|error| error.within(message!("input.in-goal")))
    };
    let given = setup.goal.as_deref().map(read_given).transpose()?.map(|found| found.grid);
    if let (Some(written), Some(given)) = (&written, &given)
        && written != given
    {
        return Err(refuse!(
            BadOption,
            "input.two-goals",
            written = excerpt(&written.write(false)),
            given = excerpt(&given.write(false))
        ));
    }
    let chosen = written.or(given);
    notes.extend(start.level.filter(|_| chosen.is_none()).and_then(Level::remark));
    let goal = match chosen.or(start.goal) {
        Some(goal) => goal,
        None => {
            notes.push(message!("blocks.usual-goal"));
            start.layout.usual_goal().ok_or_else(|| refuse!(NeedsGoal, "blocks.needs-goal"))?
        }
    };
    let puzzle = Puzzle::new(start.layout, goal, start.lanes || setup.lanes == Some(true))?;
    Ok(Reading { puzzle: puzzle.metric(setup.metric.unwrap_or_default()), notes })
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a level's name, a code or a grid, then perhaps `->` and a goal.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read_puzzle(text, &Setup::default())?.puzzle)
    }
}
