//! Reads numbered tiles. A network scores each number for each cell, and the rule that each appears once does the rest.

use super::area::Area;
use super::assignment;
use super::attempt::Attempt;
use super::kind::{BoardKind, MAX_SIDE};
use super::network::{Network, log_softmax};
use super::pyramid::Pyramid;
use crate::base::geometry::{Direction, Size};

const DIGITS_SIDE: usize = 64;
/// The sides, in cells, of the squares that are shown to the network. The second is for small print.
const SPANS: [f64; 2] = [1.1, 0.7];
/// The cells that are sampled before a whole board is read.
const PROBES: usize = 6;
const TENS: usize = 7;
/// The class of the units that stands for no number.
const NO_NUMBER: usize = 10;

// Costs are negative natural logarithms of probabilities.

/// No reading is trusted further than this. Two cells that both plainly show a 7 are therefore both in doubt.
const MAX_COST: f32 = 10.0;
/// A cell is in doubt if another number there makes the whole board dearer by less than this.
const MIN_MARGIN: f32 = 6.0;
/// A cell plainly shows a number that costs less than this. At least half of a board's cells do.
const PLAIN_COST: f32 = 0.7;

pub(super) struct NumberReader(Network);

impl NumberReader {
    pub fn new() -> Self {
        Self(Network::new(include_bytes!("weights/digits.bin")))
    }

    /// The cost of each tile of the largest board in one cell. The blank shows nothing, or a 0.
    fn costs(&self, pyramid: &Pyramid, area: &Area, cell: usize, span: f64) -> Vec<f32> {
        let (x, y) = area.size.locate(cell);
        let window = [x as f64 + 0.5 - span / 2.0, y as f64 + 0.5 - span / 2.0, span, span];
        let scores =
            self.0.run(pyramid.cut(&area.plane(), window, Size::new(DIGITS_SIDE, DIGITS_SIDE))).values;
        let (tens, units) = (log_softmax(&scores[..TENS]), log_softmax(&scores[TENS..]));
        let shows = |number: usize| tens[number / 10] + units[number % 10];
        let is = |tile: usize| if tile == 0 { shows(0).max(units[NO_NUMBER]) } else { shows(tile) };
        (0..MAX_SIDE * MAX_SIDE).map(|tile| (-is(tile)).min(MAX_COST)).collect()
    }

    /// How many of a few cells, spread over the board, have costs that pass a test.
    fn probe(&self, pyramid: &Pyramid, area: &Area, passes: impl Fn(&[f32]) -> bool) -> usize {
        let cells = (0..PROBES).map(|probe| (2 * probe + 1) * area.size.cells() / (2 * PROBES));
        cells.filter(|&cell| passes(&self.costs(pyramid, area, cell, SPANS[0]))).count()
    }

    /// A quick test that rules out most things that are not tiles: whether some cells are not blank.
    pub fn has_marks(&self, pyramid: &Pyramid, area: &Area) -> bool {
        2 * self.probe(pyramid, area, |costs| costs[0] >= PLAIN_COST) >= PROBES
    }

    /// The area with a further line of cells, if the line beyond some side shows numbers too.
    pub fn extension(&self, pyramid: &Pyramid, area: &Area) -> Option<Area> {
        Direction::ALL.into_iter().find_map(|side| {
            let larger = Some(area.extended(side)).filter(|larger| BoardKind::Tiles.has_size(larger.size))?;
            let line = (0..larger.size.cells()).filter(|&cell| larger.size.neighbour(cell, side).is_none());
            let lacks_number = |&cell: &usize| {
                self.costs(pyramid, &larger, cell, SPANS[0])[1..].iter().all(|&cost| cost >= PLAIN_COST)
            };
            // One of its cells may be the blank.
            line.filter(lacks_number).nth(1).is_none().then_some(larger)
        })
    }

    fn attempt(&self, pyramid: &Pyramid, area: Area, span: f64) -> Attempt {
        let cells = 0..area.size.cells();
        let costs = Vec::from_iter(cells.clone().map(|cell| self.costs(pyramid, &area, cell, span)));
        let tiles = assignment::cheapest(&costs);
        let margins = assignment::margins(&costs, &tiles);
        let cost = |cell: usize| costs[cell][tiles[cell]];
        // A tile that only elimination gives is accepted, unless the cell plainly shows something else.
        let is_in_doubt = |&cell: &usize| margins[cell] < MIN_MARGIN || cost(cell) >= MAX_COST;
        let plain_cells = cells.clone().filter(|&cell| cost(cell) < PLAIN_COST).count();
        let doubts = Vec::from_iter(cells.filter(is_in_doubt));
        let is_board = 2 * plain_cells >= tiles.len() && 4 * doubts.len() <= 3 * tiles.len();
        Attempt {
            kind: BoardKind::Tiles,
            area,
            doubts,
            cells: tiles.iter().map(|&tile| tile as u8).collect(),
            is_board,
        }
    }

    /// Reads the board whichever way up it is, since a phone that points straight down cannot tell.
    pub fn read(&self, pyramid: &Pyramid, area: Area) -> Attempt {
        let mut best = self.attempt(pyramid, area, SPANS[0]);
        if !best.is_sure() {
            best = best.or_better(self.attempt(pyramid, area, SPANS[1]));
        }
        let mut turned = area;
        for _ in 1..4 {
            turned = turned.turned();
            let shows_tile =
                |costs: &[f32]| costs[1..area.size.cells()].iter().any(|&cost| cost < PLAIN_COST);
            let is_poor = !best.is_board || 4 * best.doubts.len() > best.cells.len();
            if is_poor && 2 * self.probe(pyramid, &turned, shows_tile) >= PROBES {
                best = best.or_better(self.attempt(pyramid, turned, SPANS[0]));
            }
        }
        best
    }
}
