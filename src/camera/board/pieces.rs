//! Reads Huarong Dao and car parks. A network says which cells are empty and which neighbours are one piece, and the
//! likeliest legal layout is taken.

use super::area::Area;
use super::attempt::Attempt;
use super::kind::{BoardKind, CAR_PARK};
use super::likeness;
use super::network::Network;
use super::pyramid::Pyramid;
use super::red_car::red_car;
use super::tiling::{Evidence, Rules, Tiling, likeliest};
use crate::base::geometry::{Direction, Size};

/// The pixels across a cell. The network has an output for every half cell, and sees half a cell beyond the board.
const JOINTS_CELL: usize = 24;

// The network's channels.
const IS_EMPTY: usize = 0;
const IS_JOINED: usize = 1;
const IS_IN_PLACE: usize = 2;

// Odds are natural logarithms.

/// No one cell or joint is trusted further than this.
const MAX_ODDS: f32 = 14.0;
/// A cell is in doubt if a layout that differs there is less likely by less than this.
const MIN_BLOCKS_MARGIN: f32 = 4.0;
/// A car is three or more scores that err together, and their sum overstates the odds.
const MIN_CARS_MARGIN: f32 = 6.0;
/// A cell is in doubt too if the rules overrule stronger evidence than this. The piece may be of another shape.
const MAX_OVERRULED: f32 = 3.0;

const SQUARE: Size = Size::new(2, 2);
const BLOCKS: Rules = Rules {
    shapes: &[Size::new(1, 1), Size::new(2, 1), Size::new(1, 2), SQUARE],
    squares: 1,
    usual_empty: Some((2, 6.0)),
};
const CARS: Rules = Rules {
    shapes: &[Size::new(2, 1), Size::new(1, 2), Size::new(3, 1), Size::new(1, 3)],
    squares: 0,
    usual_empty: None,
};

pub(super) struct PieceReader(Network);

impl PieceReader {
    pub fn new() -> Self {
        Self(Network::new(include_bytes!("weights/joints.bin")))
    }

    /// The evidence, and the odds that there is such a board at exactly that place. Both are averaged over the
    /// board's four mirror images, whose errors differ.
    fn examine(&self, pyramid: &Pyramid, area: &Area) -> (Evidence, f32) {
        let size = area.size;
        let nothing = || vec![0.0; size.cells()];
        let mut evidence =
            Evidence { size, is_empty: nothing(), joins_right: nothing(), joins_below: nothing() };
        let mut is_in_place = 0.0;
        for (flips_x, flips_y) in [(false, false), (true, false), (false, true), (true, true)] {
            let extent = |cells: usize, is_flipped: bool| match is_flipped {
                false => (-0.5, cells as f64 + 1.0),
                true => (cells as f64 + 0.5, -(cells as f64 + 1.0)),
            };
            let ((left, width), (top, height)) = (extent(size.width, flips_x), extent(size.height, flips_y));
            let pixels = Size::new((size.width + 1) * JOINTS_CELL, (size.height + 1) * JOINTS_CELL);
            let output = self.0.run(pyramid.cut(&area.plane(), [left, top, width, height], pixels));
            let odds = |x: usize, y: usize, channel: usize| {
                let x = if flips_x { output.width - x } else { x };
                let y = if flips_y { output.height - y } else { y };
                output.at(x, y)[channel].clamp(-MAX_ODDS, MAX_ODDS) / 4.0
            };
            for cell in 0..size.cells() {
                let (x, y) = size.locate(cell);
                let (x, y) = (2 * x + 2, 2 * y + 2);
                evidence.is_empty[cell] += odds(x, y, IS_EMPTY);
                evidence.joins_right[cell] += odds(x + 1, y, IS_JOINED);
                evidence.joins_below[cell] += odds(x, y + 1, IS_JOINED);
            }
            is_in_place += output.means()[IS_IN_PLACE] / 4.0;
        }
        (evidence, is_in_place)
    }

    pub fn read(&self, pyramid: &Pyramid, area: Area) -> Attempt {
        let size = area.size;
        let (kind, rules, min_margin) = match size {
            CAR_PARK => (BoardKind::Cars, CARS, MIN_CARS_MARGIN),
            _ => (BoardKind::Blocks, BLOCKS, MIN_BLOCKS_MARGIN),
        };
        let (mut evidence, is_in_place) = self.examine(pyramid, &area);
        let usual_empty = rules.usual_empty.map(|(count, _)| count.into());
        evidence.is_empty = likeness::pooled(pyramid, &area, &evidence.is_empty, usual_empty);
        let Tiling { placements: mut pieces, margins } = likeliest(&evidence, &rules);
        pieces.retain(|piece| piece.shape.is_some());
        let (target, mut doubts) = match kind {
            BoardKind::Cars => red_car(pyramid, &area, &pieces),
            _ => (pieces.iter().position(|piece| piece.shape == Some(SQUARE)), Vec::new()),
        };
        // The piece that must get out is number 1, and the rest follow in reading order.
        let mut cells = vec![0; size.cells()];
        let mut others = 2..;
        for (index, piece) in pieces.iter().enumerate() {
            let number = if Some(index) == target { 1 } else { others.next().unwrap_or(0) };
            piece.cells(size).for_each(|cell| cells[cell] = number);
        }
        doubts.extend(overruled(&evidence, &cells));
        doubts.extend(split_without_seam(pyramid, &area, &cells));
        let is_in_doubt = |cell: &usize| margins[*cell] < min_margin || doubts.contains(cell);
        let doubts = (0..size.cells()).filter(is_in_doubt).collect();
        Attempt { kind, area, cells, doubts, is_board: is_in_place > 0.0 }
    }
}

/// The cells where a layout goes against strong evidence.
fn overruled(evidence: &Evidence, cells: &[u8]) -> Vec<usize> {
    let size = evidence.size;
    let goes_against = |odds: f32, is_so: bool| if is_so { -odds } else { odds } > MAX_OVERRULED;
    let mut overruled = Vec::new();
    for (cell, &piece) in cells.iter().enumerate() {
        if goes_against(evidence.is_empty[cell], piece == 0) {
            overruled.push(cell);
        }
        let (x, y) = size.locate(cell);
        let right = (x + 1 < size.width).then_some((cell + 1, evidence.joins_right[cell]));
        let below = (y + 1 < size.height).then_some((cell + size.width, evidence.joins_below[cell]));
        for (other, odds) in right.into_iter().chain(below) {
            if goes_against(odds, piece != 0 && piece == cells[other]) {
                overruled.extend([cell, other]);
            }
        }
    }
    overruled
}

/// The cells of two pieces with nothing drawn between them. The network expects the usual shapes, and may cut a longer
/// piece in two.
fn split_without_seam(pyramid: &Pyramid, area: &Area, cells: &[u8]) -> Vec<usize> {
    let mut found = Vec::new();
    for (cell, &piece) in cells.iter().enumerate() {
        for side in [Direction::Right, Direction::Down] {
            let Some(other) = area.size.neighbour(cell, side) else { continue };
            let are_two_pieces = piece != 0 && cells[other] != 0 && cells[other] != piece;
            if are_two_pieces && likeness::is_seamless(pyramid, area, cell, side == Direction::Right) {
                found.extend([cell, other]);
            }
        }
    }
    found
}
