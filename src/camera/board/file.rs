//! A picture's file into one board that is beyond doubt, or a refusal that says why not.

use super::kind::{BoardKind, CAR_PARK, EXIT_ROW, HUARONG_DAO, Hints, MAX_SIDE, MIN_SIDE};
use super::sighting::{Sighting, find_in};
use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::camera::{Corners, FileKind, Raster};

/// More than a camera's largest photograph takes.
const MAX_FILE_BYTES: usize = 128 << 20;
/// More cells in doubt than this are counted, and not named.
const MAX_NAMED_CELLS: usize = 12;

/// The longest file that is read, given how it begins and the limit on a text.
pub(crate) fn max_file_bytes(beginning: &[u8], max_text_bytes: usize) -> usize {
    if FileKind::of(beginning).is_some() { MAX_FILE_BYTES } else { max_text_bytes }
}

/// Whether a file is to be read as a picture. `is_named` says whether the form that the user named, if any, is that.
pub(crate) fn is_picture(
    bytes: &[u8],
    is_named: Option<bool>,
    corners: Option<Corners>,
) -> Result<bool, Error> {
    let is_picture = is_named.unwrap_or_else(|| FileKind::of(bytes).is_some());
    if corners.is_some() && !is_picture {
        return Err(error!(BadOption, "board.corners-of-text"));
    }
    Ok(is_picture)
}

impl Sighting {
    /// Each cell as a puzzle's text has it: a tile's number, or a piece's letter with `.` for an empty cell.
    pub fn labels(&self) -> Vec<String> {
        let label = |&cell: &u8| match (self.kind, cell) {
            (BoardKind::Tiles, _) => cell.to_string(),
            (_, 0) => ".".to_owned(),
            _ => char::from(b'A' + cell - 1).to_string(),
        };
        self.cells.iter().map(label).collect()
    }

    fn written(&self) -> String {
        let separator = if self.kind == BoardKind::Tiles { " " } else { "" };
        Vec::from_iter(self.labels().chunks(self.size.width).map(|row| row.join(separator))).join("/")
    }

    fn written_corners(&self) -> String {
        self.corners.map(|(x, y)| format!("{x},{y}")).join(" ")
    }

    fn doubtful_cells(&self) -> Message {
        if self.doubts.len() > MAX_NAMED_CELLS {
            return message!("board.many-cells", count = self.doubts.len());
        }
        let name = |(index, &cell): (usize, &usize)| {
            let (x, y) = self.size.locate(cell);
            let key = if index == 0 { "board.first-cell" } else { "board.next-cell" };
            message!(key, row = y + 1, column = x + 1)
        };
        message!("board.cells").nest_all("cells", self.doubts.iter().enumerate().map(name).collect())
    }

    /// Says what was read, and where.
    pub(crate) fn note(&self) -> Message {
        message!("board.read", board = self.written(), corners = self.written_corners())
    }

    fn doubt(&self) -> Error {
        let lane = EXIT_ROW * CAR_PARK.width..(EXIT_ROW + 1) * CAR_PARK.width;
        if self.kind == BoardKind::Cars && lane.into_iter().all(|cell| self.doubts.contains(&cell)) {
            return error!(
                Ambiguous,
                "board.red-car",
                board = self.written(),
                corners = self.written_corners()
            );
        }
        let cause = message!("board.doubt", board = self.written()).nest("cells", self.doubtful_cells());
        Error::new(ErrorCode::Ambiguous, cause)
    }

    /// The refusal of Huarong Dao on its side, where the exit could be at either end.
    pub(crate) fn check_upright(&self) -> Result<(), Error> {
        if self.kind == BoardKind::Blocks && self.size != HUARONG_DAO {
            return Err(error!(
                Ambiguous,
                "board.sideways",
                board = self.written(),
                corners = self.written_corners()
            ));
        }
        Ok(())
    }
}

fn check_size(kinds: &[BoardKind], size: Size) -> Result<(), Error> {
    if kinds.iter().any(|kind| kind.has_size(size)) {
        Ok(())
    } else if kinds.contains(&BoardKind::Tiles) {
        Err(error!(Unsupported, "board.tiles-size", size = size, least = MIN_SIDE, most = MAX_SIDE))
    } else {
        Err(error!(Unsupported, "board.blocks-size", size = size, blocks = HUARONG_DAO, cars = CAR_PARK))
    }
}

/// The one board of these kinds in a picture's file.
pub(crate) fn read_file(
    bytes: &[u8],
    kinds: &[BoardKind],
    corners: Option<Corners>,
    size: Option<Size>,
) -> Result<Sighting, Error> {
    // Without the feature, a program neither carries the networks nor decodes most pictures.
    if cfg!(not(feature = "pictures")) {
        return Err(error!(Unsupported, "board.no-feature"));
    }
    size.map_or(Ok(()), |size| check_size(kinds, size))?;
    let raster = Raster::decode(bytes)?;
    corners.map_or(Ok(()), |corners| corners.check_within(raster.size))?;
    let wanted =
        message!(if kinds.contains(&BoardKind::Tiles) { "board.of-tiles" } else { "board.of-blocks" });
    let not_found = |key| Error::new(ErrorCode::EmptyInput, message!(key).nest("wanted", wanted));
    match &find_in(&raster, &Hints { kinds: kinds.to_vec(), corners, size })[..] {
        [] => Err(not_found("board.none")),
        [only] if !only.is_board => Err(not_found("board.none-between")),
        // A board whose lower rows are solved and out of sight looks exactly like a wide one.
        [only] if only.kind == BoardKind::Tiles && only.size.width > only.size.height && size.is_none() => {
            Err(error!(Ambiguous, "board.wide", board = only.written(), size = only.size))
        }
        [only] if only.doubts.is_empty() => Ok(only.clone()),
        [only] => Err(only.doubt()),
        [first, second, ..] => Err(error!(
            Ambiguous,
            "board.two",
            first = first.written_corners(),
            second = second.written_corners()
        )),
    }
}
