//! The textbook estimates of how far a board is from its goal.

use smallvec::SmallVec;

use super::Board;
use super::pattern::{Database, Lookup, MAX_CELLS, Plan};
use super::walking::WalkingDistance;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::Message;
use crate::cache::Cache;
use crate::search::JobError;
use crate::search::{Guarantee, Meter};

/// A built-in estimate. `docs/tiles.md` defines each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heuristic {
    Zero,
    Misplaced,
    Manhattan,
    Euclidean,
    Gaschnig,
    LinearConflict,
    WalkingDistance,
    PatternDatabase,
    Sequence,
    Nilsson,
    /// The S of P + 3S.
    RingScore,
}

pub(super) const NAMES: &[(&str, Heuristic)] = &[
    ("zero", Heuristic::Zero),
    ("misplaced", Heuristic::Misplaced),
    ("manhattan", Heuristic::Manhattan),
    ("euclidean", Heuristic::Euclidean),
    ("gaschnig", Heuristic::Gaschnig),
    ("linear-conflict", Heuristic::LinearConflict),
    ("walking-distance", Heuristic::WalkingDistance),
    ("pattern-database", Heuristic::PatternDatabase),
    ("sequence", Heuristic::Sequence),
    ("nilsson", Heuristic::Nilsson),
    ("W", Heuristic::Misplaced),
    ("P", Heuristic::Manhattan),
    ("S", Heuristic::RingScore),
];

impl Heuristic {
    /// Its letter, if it has one, or else its name.
    pub(super) fn symbol(self) -> &'static str {
        NAMES.iter().rfind(|&&(_, heuristic)| heuristic == self).map_or("", |(name, _)| name)
    }

    /// Its definition, preceded by those of the heuristics that it is made of.
    pub(super) fn definitions(self) -> impl Iterator<Item = Message> {
        let keys: &[&str] = match self {
            Self::Zero => &["define.zero"],
            Self::Misplaced => &["define.misplaced"],
            Self::Manhattan => &["define.tiles-manhattan"],
            Self::Euclidean => &["define.tiles-euclidean"],
            Self::Gaschnig => &["define.gaschnig"],
            Self::LinearConflict => &["define.tiles-manhattan", "define.linear-conflict"],
            Self::WalkingDistance => &["define.walking-distance"],
            Self::PatternDatabase => &["define.pattern-database"],
            Self::Sequence => &["define.tiles-manhattan", "define.ring-score", "define.sequence"],
            Self::Nilsson => &["define.tiles-manhattan", "define.ring-score", "define.nilsson"],
            Self::RingScore => &["define.ring-score"],
        };
        keys.iter().map(|&key| Message::new(key))
    }
}

/// The outer ring of a 3x3 board, clockwise.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];
const CENTRE: usize = 4;
/// What S adds for a wrong tile in the centre: in `sequence`, and in Nilsson's own version.
const CENTRE_PENALTY: u32 = 2;
const NILSSON_CENTRE_PENALTY: u32 = 1;

fn misplaced(across: u32, down: u32) -> u32 {
    u32::from(across + down > 0)
}

/// Rounded down, so that estimates stay whole.
fn euclidean(across: u32, down: u32) -> u32 {
    (across * across + down * down).isqrt()
}

/// The estimates for one goal, with the tables that they need.
pub(super) struct Estimator {
    goal: Board,
    /// The column and row of each tile's home.
    homes: Vec<(u8, u8)>,
    count_blank: bool,
    walking: Option<WalkingDistance>,
    patterns: Option<Lookup>,
}

impl Estimator {
    pub fn new(goal: &Board, count_blank: bool) -> Self {
        let home = |&cell: &u16| goal.size().locate(usize::from(cell));
        let homes = goal.cells().iter().map(home).map(|(x, y)| (x as u8, y as u8)).collect();
        Self { goal: goal.clone(), homes, count_blank, walking: None, patterns: None }
    }

    /// Refuses a heuristic that does not apply to this board.
    pub fn check(&self, heuristic: Heuristic) -> Result<(), Error> {
        let size = self.goal.size();
        let refusal = match heuristic {
            Heuristic::Sequence | Heuristic::Nilsson | Heuristic::RingScore if size != Size::new(3, 3) => {
                "tiles.needs-3x3"
            }
            Heuristic::Gaschnig | Heuristic::WalkingDistance | Heuristic::PatternDatabase
                if self.count_blank =>
            {
                "tiles.blank-not-counted"
            }
            Heuristic::WalkingDistance if !WalkingDistance::supports(size) => "tiles.walking-too-large",
            Heuristic::PatternDatabase if size.cells() > MAX_CELLS => "tiles.patterns-too-large",
            _ => return Ok(()),
        };
        Err(error!(Unsupported, refusal, heuristic = heuristic.symbol(), size = size))
    }

    /// Loads the tables that `heuristic` needs.
    pub fn prepare(&mut self, heuristic: Heuristic, cache: &Cache, meter: &Meter) -> Result<(), JobError> {
        self.check(heuristic)?;
        if heuristic == Heuristic::WalkingDistance {
            self.walking = Some(WalkingDistance::load(&self.goal, cache, meter)?);
        } else if heuristic == Heuristic::PatternDatabase {
            let plan = Plan::new(self.goal.size(), self.goal.blank());
            let database = Database::for_estimating(plan, cache, meter)?;
            self.patterns = Some(Lookup::new(database, plan, &self.goal));
        }
        Ok(())
    }

    /// The pattern database's full name, if one is loaded.
    pub fn table_name(&self) -> Option<&str> {
        self.patterns.as_ref().map(Lookup::name)
    }

    pub fn guarantee(&self, heuristic: Heuristic) -> Guarantee {
        match heuristic {
            Heuristic::Zero => Guarantee::Consistent,
            Heuristic::Sequence | Heuristic::Nilsson | Heuristic::RingScore => Guarantee::None,
            _ if self.count_blank => Guarantee::None,
            _ => Guarantee::Consistent,
        }
    }

    /// The value of a heuristic that has been prepared, for a solvable board.
    pub fn estimate(&self, heuristic: Heuristic, board: &Board) -> u32 {
        match heuristic {
            Heuristic::Zero => 0,
            Heuristic::Misplaced => self.sum_over_tiles(board, misplaced),
            Heuristic::Manhattan => self.manhattan(board),
            Heuristic::Euclidean => self.sum_over_tiles(board, euclidean),
            Heuristic::Gaschnig => self.gaschnig(board),
            Heuristic::LinearConflict => self.manhattan(board) + 2 * self.linear_conflicts(board),
            Heuristic::WalkingDistance => {
                self.walking.as_ref().map_or(0, |table| table.estimate(board, &self.homes))
            }
            Heuristic::PatternDatabase => self.patterns.as_ref().map_or(0, |lookup| lookup.estimate(board)),
            Heuristic::RingScore => self.sequence_score(board, CENTRE_PENALTY),
            Heuristic::Sequence => self.manhattan(board) + 3 * self.sequence_score(board, CENTRE_PENALTY),
            Heuristic::Nilsson => {
                self.manhattan(board) + 3 * self.sequence_score(board, NILSSON_CENTRE_PENALTY)
            }
        }
    }

    /// The parts that a heuristic is built of, with their values.
    pub fn parts(&self, heuristic: Heuristic, board: &Board) -> Vec<(&'static str, u32)> {
        let distance = ("P", self.manhattan(board));
        match heuristic {
            Heuristic::Sequence => vec![distance, ("S", self.sequence_score(board, CENTRE_PENALTY))],
            Heuristic::Nilsson => vec![distance, ("S", self.sequence_score(board, NILSSON_CENTRE_PENALTY))],
            Heuristic::LinearConflict => {
                vec![distance, (heuristic.symbol(), self.estimate(heuristic, board))]
            }
            _ => vec![(heuristic.symbol(), self.estimate(heuristic, board))],
        }
    }

    /// Each tile's share of a heuristic, or of its P.
    pub fn shares(&self, heuristic: Heuristic, board: &Board) -> Vec<(u16, u32)> {
        let share = |(cell, &tile): (usize, &u16)| {
            let (x, y) = board.size().locate(cell);
            let (home_x, home_y) = self.homes[usize::from(tile)];
            let across = u32::from(home_x.abs_diff(x as u8));
            let down = u32::from(home_y.abs_diff(y as u8));
            let share = match heuristic {
                Heuristic::Misplaced => misplaced(across, down),
                Heuristic::Euclidean => euclidean(across, down),
                Heuristic::Manhattan
                | Heuristic::LinearConflict
                | Heuristic::Sequence
                | Heuristic::Nilsson => across + down,
                _ => return None,
            };
            (tile != 0 || self.count_blank).then_some((tile, share))
        };
        board.tiles().iter().enumerate().filter_map(share).collect()
    }

    fn manhattan(&self, board: &Board) -> u32 {
        self.sum_over_tiles(board, |across, down| across + down)
    }

    /// The moves that are needed if any tile may jump to the blank. Each misplaced tile takes one, and each cycle of
    /// tiles that does not hold the blank takes one more, to bring the blank into it.
    fn gaschnig(&self, board: &Board) -> u32 {
        let width = board.size().width;
        let home_of_tile_on = |cell: usize| {
            let (x, y) = self.homes[usize::from(board.tiles()[cell])];
            usize::from(y) * width + usize::from(x)
        };
        let mut is_seen = SmallVec::<[bool; 32]>::from_elem(false, board.tiles().len());
        let mut moves = 0;
        for first in 0..is_seen.len() {
            let mut cell = first;
            let mut length = 0;
            let mut has_blank = false;
            while !std::mem::replace(&mut is_seen[cell], true) {
                length += 1;
                has_blank |= cell == board.blank();
                cell = home_of_tile_on(cell);
            }
            if length > 1 {
                moves += if has_blank { length - 1 } else { length + 1 };
            }
        }
        moves
    }

    /// Adds up `share` of each tile's columns and rows from home.
    fn sum_over_tiles(&self, board: &Board, share: impl Fn(u32, u32) -> u32) -> u32 {
        let mut sum = 0;
        for (row, y) in board.tiles().chunks(board.size().width).zip(0u8..) {
            for (&tile, x) in row.iter().zip(0u8..).filter(|&(&tile, _)| tile != 0 || self.count_blank) {
                let (home_x, home_y) = self.homes[usize::from(tile)];
                sum += share(u32::from(x.abs_diff(home_x)), u32::from(y.abs_diff(home_y)));
            }
        }
        sum
    }

    /// The fewest tiles that must leave their home row or column to let the others pass.
    fn linear_conflicts(&self, board: &Board) -> u32 {
        let Size { width, height } = board.size();
        let home = |&tile: &u16| (tile != 0).then(|| self.homes[usize::from(tile)]);
        let in_row = |y: usize| {
            let homes = board.tiles()[y * width..][..width].iter().filter_map(home);
            out_of_order(homes.filter(|home| usize::from(home.1) == y).map(|home| home.0))
        };
        let in_column = |x: usize| {
            let homes = board.tiles()[x..].iter().step_by(width).filter_map(home);
            out_of_order(homes.filter(|home| usize::from(home.0) == x).map(|home| home.1))
        };
        (0..height).map(in_row).chain((0..width).map(in_column)).sum()
    }

    /// S: 2 for each tile of the ring that has the wrong successor, plus `centre` for a wrong tile in the centre.
    fn sequence_score(&self, board: &Board, centre: u32) -> u32 {
        let found = followers(board);
        let wanted = followers(&self.goal);
        let wrong_followers =
            found.iter().zip(wanted).filter(|&(&found, wanted)| found != 0 && found != wanted).count();
        let in_centre = board.tiles()[CENTRE];
        let has_wrong_centre = in_centre != 0 && in_centre != self.goal.tiles()[CENTRE];
        2 * wrong_followers as u32 + if has_wrong_centre { centre } else { 0 }
    }
}

/// How many of `places` lie outside a longest increasing subsequence.
pub(super) fn out_of_order(places: impl Iterator<Item = u8>) -> u32 {
    // For each length, the least place that an increasing subsequence of that length ends in.
    let mut least_ends = SmallVec::<[u8; 16]>::new();
    let mut count = 0;
    for place in places {
        match least_ends.iter_mut().find(|end| **end > place) {
            Some(end) => {
                *end = place;
                count += 1;
            }
            None => least_ends.push(place),
        }
    }
    count
}

/// The tile that follows each tile of the ring, looking past the blank; 0 for a tile that is not in it.
fn followers(board: &Board) -> [u16; 9] {
    let ring = RING.iter().map(|&cell| board.tiles()[cell]).filter(|&tile| tile != 0);
    let mut followers = [0; 9];
    for (tile, next) in ring.clone().zip(ring.cycle().skip(1)) {
        followers[usize::from(tile)] = next;
    }
    followers
}
