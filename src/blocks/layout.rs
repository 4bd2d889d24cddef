//! Labelled pieces and walls on a board.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::{Cells, SIDE, cell_at, locate};
use crate::base::error::{Error, Place, error};
use crate::base::geometry::Size;
use crate::base::text::{excerpt, fold_width};

/// The board of the traditional game.
pub(super) const CLASSIC: Size = Size::new(4, 5);
pub(super) const CAR_PARK: Size = Size::new(6, 6);
/// The row of a car park that has the exit, from 0.
pub(super) const EXIT_ROW: usize = 2;
pub(super) const SOLDIER: &str = "卒";
const EMPTY: &[&str] = &["", ".", "0", "_", "空", "□", "None", "null", "nan"];
const MAX_LABEL_LENGTH: usize = 16;
/// The characters that separate cells in a text. A label that contained one could not be read back.
const SEPARATORS: &str = ",;|/[]{}()\"'`";

/// One rigid piece of a [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) label: Arc<str>,
    pub(crate) cells: Cells,
}

impl Piece {
    /// Its label, which moves name it by.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The `(column, row)` of each of its cells, in reading order.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.cells.iter().map(locate).collect()
    }
}

/// Pieces and walls on a board of up to 16x16. It displays as rows joined by `/`.
///
/// ```
/// use huarong::Size;
/// use huarong::blocks::{Layout, Puzzle};
///
/// let size = Size::new(3, 2);
/// let start = Layout::from_cells(size, &["A", "A", ".", "#", "B", "."])?;
/// let goal = Layout::from_pieces(size, &[("A", vec![(1, 0), (2, 0)])], &[])?;
/// assert_eq!(start.pieces()[1].cells(), [(1, 1)]);
/// assert_eq!(Puzzle::new(start, goal)?.to_string(), "AA./#B. -> .AA/#..");
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "PlainLayout", try_from = "PlainLayout")]
pub struct Layout {
    pub(crate) size: Size,
    pub(crate) walls: Cells,
    pub(crate) pieces: Vec<Piece>,
}

/// A rectangle of cells with its top left at `corner`.
pub(super) fn rectangle(corner: u8, width: usize, height: usize) -> Cells {
    let (left, top) = locate(corner);
    (0..width * height).map(|index| cell_at(left + index % width, top + index / width)).collect()
}

/// A cell's label, with `.` for every way to write an empty one, and without a spreadsheet's `.0`.
pub(super) fn plain_label(text: &str) -> &str {
    let whole = text.strip_suffix(".0").or(text.strip_suffix('.'));
    match whole.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit())).unwrap_or(text) {
        text if EMPTY.contains(&text) => ".",
        "兵" => SOLDIER,
        text => text,
    }
}

fn check_label(label: &str) -> Result<(), Error> {
    let is_reserved = |letter: char| letter.is_control() || letter.is_whitespace() || ":=>#".contains(letter);
    if label.chars().count() > MAX_LABEL_LENGTH || label.contains(is_reserved) {
        Err(error!(UnknownToken, "blocks.bad-label", label = excerpt(label), most = MAX_LABEL_LENGTH))
    } else if label.contains(|letter| SEPARATORS.contains(fold_width(letter))) {
        Err(error!(UnknownToken, "blocks.separator-in-label", label = excerpt(label)))
    } else {
        Ok(())
    }
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.width.max(size.height) > SIDE {
        Err(error!(TooLarge, "blocks.too-large", size = size, most = SIDE))
    } else if size.cells() == 0 {
        Err(error!(EmptyInput, "input.empty"))
    } else {
        Ok(())
    }
}

impl Layout {
    /// A layout from each cell's label in reading order, as in a text: `.` or `0` is empty, `#` is a wall, each
    /// `卒` is a piece of its own, and the cells of any other label are one piece.
    ///
    /// # Errors
    /// If the size is over 16x16 or is not that of `labels`, a label is unfit, or a piece's cells do not touch.
    pub fn from_cells(size: Size, labels: &[impl AsRef<str>]) -> Result<Self, Error> {
        check_size(size)?;
        if labels.len() != size.cells() {
            let count = labels.len();
            return Err(error!(
                SizeMismatch,
                "input.cell-count",
                count = count,
                size = size,
                cells = size.cells()
            ));
        }
        Self::gather(size, labels.iter().map(AsRef::as_ref), |_| None)
    }

    /// A layout from each piece's label and cells, and the walls. A cell is `(column, row)`.
    ///
    /// # Errors
    /// As for [`from_cells`](Self::from_cells), and if a cell is off the board or is taken twice, or a label is.
    pub fn from_pieces(
        size: Size,
        pieces: &[(impl AsRef<str>, impl AsRef<[(usize, usize)]>)],
        walls: &[(usize, usize)],
    ) -> Result<Self, Error> {
        check_size(size)?;
        let mut labels = vec!["."; size.cells()];
        let mut draw = |label, cells: &[(usize, usize)]| {
            for &(x, y) in cells {
                if x >= size.width || y >= size.height {
                    return Err(error!(OutsideMap, "blocks.cell-outside", x = x, y = y, size = size));
                }
                if std::mem::replace(&mut labels[y * size.width + x], label) != "." {
                    return Err(error!(BadOption, "blocks.cell-twice", x = x, y = y));
                }
            }
            Ok(())
        };
        draw("#", walls)?;
        for (index, (label, cells)) in pieces.iter().enumerate() {
            let label = plain_label(label.as_ref());
            let is_repeated =
                pieces[..index].iter().any(|(earlier, _)| plain_label(earlier.as_ref()) == label);
            let is_one_piece = match label {
                "." | "#" => false,
                SOLDIER => cells.as_ref().len() == 1,
                _ => !is_repeated && !cells.as_ref().is_empty(),
            };
            if !is_one_piece {
                return Err(error!(
                    BadOption,
                    "blocks.not-a-piece",
                    label = excerpt(pieces[index].0.as_ref())
                ));
            }
            draw(label, cells.as_ref())?;
        }
        Self::from_cells(size, &labels)
    }

    /// Groups the labels into pieces. The size must have been checked. `place` says where a faulty cell was written.
    pub(super) fn gather<'a>(
        size: Size,
        labels: impl Iterator<Item = &'a str>,
        place: impl Fn(usize) -> Option<Place>,
    ) -> Result<Self, Error> {
        let mut layout = Self { size, walls: Cells::default(), pieces: Vec::new() };
        for (index, label) in labels.map(plain_label).enumerate() {
            let cell = cell_at(index % size.width, index / size.width);
            let piece = layout.pieces.iter_mut().find(|piece| &*piece.label == label && label != SOLDIER);
            match (label, piece) {
                (".", _) => {}
                ("#", _) => layout.walls.insert(cell),
                (_, Some(piece)) => piece.cells.insert(cell),
                (_, None) => {
                    check_label(label).map_err(|error| error.at_known(place(index)))?;
                    layout.pieces.push(Piece { label: label.into(), cells: Cells::from_iter([cell]) });
                }
            }
        }
        for piece in &layout.pieces {
            if let Some(disconnected) = piece.cells.disconnected_cell() {
                let error = error!(SplitPiece, "blocks.split", label = piece.label);
                return Err(error.at_known(place(layout.index_of(disconnected))));
            }
        }
        Ok(layout)
    }

    /// A traditional board whose pieces have no names: the 2x2 is `A`, and the rest follow in reading order.
    pub(super) fn lettered(mut pieces: Vec<Cells>) -> Self {
        pieces.sort_by_key(|cells| cells.first());
        let mut letters = 'B'..='Z';
        let label = |cells: Cells| {
            let letter = if cells.len() == 4 { 'A' } else { letters.next().unwrap_or('?') };
            Piece { label: letter.to_string().into(), cells }
        };
        Self { size: CLASSIC, walls: Cells::default(), pieces: pieces.into_iter().map(label).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The `(column, row)` of each wall.
    pub fn walls(&self) -> Vec<(usize, usize)> {
        self.walls.iter().map(locate).collect()
    }

    /// Each cell's label, `#` or `.`, in reading order.
    pub fn labels(&self) -> Vec<&str> {
        let mut labels = vec!["."; self.size.cells()];
        let pieces = self.pieces.iter().map(|piece| (&*piece.label, piece.cells));
        for (label, cells) in pieces.chain([("#", self.walls)]) {
            for cell in cells.iter() {
                labels[self.index_of(cell)] = label;
            }
        }
        labels
    }

    pub(super) fn in_reading_order(mut self) -> Self {
        self.pieces.sort_by_key(|piece| piece.cells.first());
        self
    }

    /// A move must name one piece, so a start's soldiers become `卒1`, `卒2` and so on.
    pub(super) fn with_soldiers_numbered(mut self) -> Self {
        let taken: Vec<Arc<str>> = self.pieces.iter().map(|piece| Arc::clone(&piece.label)).collect();
        let names =
            (1..).map(|number| Arc::from(format!("{SOLDIER}{number}"))).filter(|name| !taken.contains(name));
        for (soldier, name) in self.pieces.iter_mut().filter(|piece| &*piece.label == SOLDIER).zip(names) {
            soldier.label = name;
        }
        self
    }

    /// This goal, with the walls of its start.
    pub(super) fn as_goal_of(&self, start: &Self) -> Result<Self, Error> {
        if self.size != start.size {
            return Err(error!(SizeMismatch, "blocks.goal-size", size = self.size, wanted = start.size));
        }
        Ok(Self { walls: self.walls | start.walls, ..self.clone() })
    }

    /// The one 2x2 of a 4x5 board, which is Cao Cao.
    pub(crate) fn general(&self) -> Option<&Piece> {
        let mut squares = self.pieces.iter().filter(|piece| piece.cells.shape() == rectangle(0, 2, 2));
        squares.next().filter(|_| self.size == CLASSIC && squares.next().is_none())
    }

    /// The goal of the traditional game: the 2x2 at the bottom centre.
    pub(super) fn traditional_goal(&self) -> Option<Self> {
        self.goal_at_exit(self.general()?.label())
    }

    /// The goal of bringing a piece to the middle of the bottom edge. `None` if there is no such piece or it cannot
    /// be centred.
    pub(super) fn goal_at_exit(&self, label: &str) -> Option<Self> {
        let piece = self.pieces.iter().find(|piece| piece.label() == label)?;
        let (left, top, right, bottom) = piece.cells.bounds();
        let beside = Some(self.size.width - (right + 1 - left)).filter(|spare| spare % 2 == 0)?;
        let corner = cell_at(beside / 2, self.size.height - (bottom + 1 - top));
        let piece = Piece { cells: piece.cells.shape().shifted(corner.into()), ..piece.clone() };
        Some(Self { pieces: vec![piece], ..self.clone() })
    }

    pub(super) fn has_long_labels(&self) -> bool {
        self.pieces.iter().any(|piece| piece.label.chars().nth(1).is_some())
    }

    /// Whether its text needs spaces between cells. One row without them would read back as a name.
    pub(super) fn needs_spaces(&self) -> bool {
        self.has_long_labels() || self.size.height == 1
    }

    /// A cell's number in reading order on this board.
    pub(crate) fn index_of(&self, cell: u8) -> usize {
        let (x, y) = locate(cell);
        y * self.size.width + x
    }

    pub(super) fn write(&self, is_spaced: bool) -> String {
        let between_cells = if is_spaced { " " } else { "" };
        let rows: Vec<String> =
            self.labels().chunks(self.size.width).map(|row| row.join(between_cells)).collect();
        rows.join("/")
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.write(self.needs_spaces()))
    }
}

#[derive(Serialize, Deserialize)]
struct PlainLayout {
    size: Size,
    labels: Vec<String>,
}

impl From<Layout> for PlainLayout {
    fn from(layout: Layout) -> Self {
        Self { size: layout.size, labels: layout.labels().into_iter().map(str::to_owned).collect() }
    }
}

impl TryFrom<PlainLayout> for Layout {
    type Error = Error;

    fn try_from(plain: PlainLayout) -> Result<Self, Error> {
        Self::from_cells(plain.size, &plain.labels)
    }
}
