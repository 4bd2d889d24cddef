//! Where pieces can stand and how they move.
//!
//! Pieces of one shape are one *class* unless the goal names them. A *spot* is a class at a place that its
//! pieces could reach if the others were not there, so a position is one spot for each piece.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::{Cells, SIDE};
use super::layout::{Layout, Piece};
use super::notation::Path;
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::solver::Diagram;

choice_enum! {
    /// What counts as one move.
    #[derive(Default)]
    pub enum Metric as "metric" {
        /// One piece along any path: the traditional count.
        #[default]
        Moves = "moves",
        /// One piece in a straight line.
        Slides = "slides",
        /// One piece by one cell.
        Steps = "steps",
    }
}

impl Metric {
    /// The directions in which a piece that has just gone `way` may go on within the same move, a bit each.
    #[inline(always)]
    pub(super) fn ways_after(self, way: usize) -> u32 {
        match self {
            Self::Moves => 0b1111 ^ 1 << (way ^ 2),
            Self::Slides => 1 << way,
            Self::Steps => 0,
        }
    }
}

pub(crate) type SpotId = u16;
/// The spot of each piece, in the order of the start's pieces.
pub(crate) type Arrangement = SmallVec<[SpotId; 12]>;

#[derive(Debug)]
pub(crate) struct Spot {
    pub class: usize,
    pub cells: Cells,
    /// The spot one cell away in each direction.
    pub next: [Option<SpotId>; 4],
}

#[derive(Debug)]
pub(crate) struct Class {
    pub pieces: Vec<usize>,
    pub spots: std::ops::Range<SpotId>,
    /// The places that pieces of this class must fill.
    pub targets: Vec<Cells>,
    is_named: bool,
    shape: Cells,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub start: Layout,
    pub goal: Layout,
    pub lanes: bool,
    pub classes: Vec<Class>,
    pub spots: Vec<Spot>,
    pub origin: Arrangement,
    /// The spots that the goal needs filled, or `None` if no piece could ever get to one of them.
    pub wanted: Option<Vec<SpotId>>,
}

fn classify(start: &Layout, goal: &Layout) -> Result<Vec<Class>, Error> {
    if goal.pieces.is_empty() {
        return Err(error!(NeedsGoal, "blocks.empty-goal"));
    } else if goal.walls != start.walls {
        return Err(error!(GoalMismatch, "blocks.goal-wall"));
    }
    let mut classes = Vec::<Class>::new();
    for (index, piece) in start.pieces.iter().enumerate() {
        let shape = piece.cells.shape();
        let is_named = goal.pieces.iter().any(|target| target.label == piece.label);
        match classes.iter_mut().find(|class| !is_named && !class.is_named && class.shape == shape) {
            Some(class) => class.pieces.push(index),
            None => {
                classes.push(Class { pieces: vec![index], spots: 0..0, targets: Vec::new(), is_named, shape })
            }
        }
    }
    for Piece { label, cells } in &goal.pieces {
        let named = start.pieces.iter().position(|piece| piece.label == *label);
        let takes_it = |class: &&mut Class| match named {
            Some(piece) => class.pieces == [piece],
            None => !class.is_named && class.targets.len() < class.pieces.len(),
        };
        let class = classes.iter_mut().filter(|class| class.shape == cells.shape()).find(takes_it);
        let key = if named.is_some() { "blocks.goal-shape" } else { "blocks.goal-stranger" };
        class.ok_or_else(|| error!(GoalMismatch, key, label = label))?.targets.push(*cells);
        if cells.overlaps(start.walls) {
            return Err(error!(GoalMismatch, "blocks.goal-on-wall", label = label));
        }
    }
    Ok(classes)
}

impl Rules {
    pub(super) fn new(start: Layout, goal: Layout, lanes: bool) -> Result<Self, Error> {
        let mut classes = classify(&start, &goal)?;
        let mut spots = Vec::<Spot>::new();
        let mut origin = Arrangement::from_elem(0, start.pieces.len());
        let mut targets = Vec::new();
        for (number, class) in classes.iter_mut().enumerate() {
            let first = spots.len();
            let mut ids = FxHashMap::default();
            let mut id_of = |cells: Cells, spots: &mut Vec<Spot>| {
                *ids.entry(cells.first()).or_insert_with(|| {
                    spots.push(Spot { class: number, cells, next: [None; 4] });
                    (spots.len() - 1) as SpotId
                })
            };
            for &piece in &class.pieces {
                origin[piece] = id_of(start.pieces[piece].cells, &mut spots);
            }
            let mut unvisited = first;
            while let Some(cells) = spots.get(unvisited).map(|spot| spot.cells) {
                spots[unvisited].next =
                    Direction::ALL.map(|way| Some(id_of(shifted(&start, cells, way, lanes)?, &mut spots)));
                unvisited += 1;
            }
            // The last spot of 256 named single cells would not leave a number to end their range.
            let end = SpotId::try_from(spots.len()).map_err(|_| error!(TooLarge, "blocks.too-many-named"))?;
            class.spots = first as SpotId..end;
            targets.extend(class.targets.iter().map(|target| ids.get(&target.first()).copied()));
        }
        let wanted = targets.into_iter().collect();
        Ok(Self { start, goal, lanes, classes, spots, origin, wanted })
    }

    pub fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[usize::from(id)]
    }

    pub fn piece_labelled(&self, label: &str) -> Option<usize> {
        self.start.pieces.iter().position(|piece| &*piece.label == label)
    }

    pub fn is_goal(&self, arrangement: &[SpotId]) -> bool {
        self.wanted.as_ref().is_some_and(|wanted| wanted.iter().all(|spot| arrangement.contains(spot)))
    }

    pub fn occupied(&self, arrangement: &[SpotId]) -> Cells {
        arrangement.iter().fold(Cells::default(), |cells, &id| cells | self.spot(id).cells)
    }

    /// The spot one cell from `from`, if the cells of the `others` leave room.
    pub fn neighbour(&self, from: SpotId, way: Direction, others: Cells) -> Option<SpotId> {
        self.spot(from).next[way as usize].filter(|&next| !self.spot(next).cells.overlaps(others))
    }

    /// Where one move takes a piece, nearest first, each with a shortest path that turns seldom.
    pub fn reach(
        &self,
        from: SpotId,
        others: Cells,
        metric: Metric,
        order: [Direction; 4],
    ) -> Vec<(SpotId, Path)> {
        let mut reached = Vec::<(SpotId, Path)>::new();
        let mut visited = 0;
        let mut at = from;
        let mut path = Path::new();
        loop {
            let onward = path.last().copied();
            let may_turn = onward.is_none() || metric == Metric::Moves;
            for way in onward.into_iter().chain(order.into_iter().filter(|_| may_turn)) {
                if let Some(next) = self.neighbour(at, way, others)
                    && next != from
                    && reached.iter().all(|(known, _)| *known != next)
                {
                    reached.push((next, path.iter().copied().chain([way]).collect()));
                }
            }
            if metric == Metric::Steps || visited == reached.len() {
                return reached;
            }
            (at, path) = reached[visited].clone();
            visited += 1;
        }
    }

    /// The start's pieces, standing as in `arrangement`.
    pub fn layout(&self, arrangement: &[SpotId]) -> Layout {
        let place = |(piece, &id): (&Piece, &SpotId)| Piece { cells: self.spot(id).cells, ..piece.clone() };
        Layout {
            pieces: self.start.pieces.iter().zip(arrangement).map(place).collect(),
            size: self.start.size,
            walls: self.start.walls,
        }
    }

    /// The start and the goal are written alike, so that their columns line up.
    fn is_spaced(&self) -> bool {
        self.start.needs_spaces() || self.goal.needs_spaces()
    }

    pub fn write(&self, layout: &Layout) -> String {
        layout.write(self.is_spaced())
    }

    pub fn diagram(&self, layout: &Layout) -> Diagram {
        Diagram::grid(layout.size.width, layout.labels()).blank(".").of_pieces().spaced(self.is_spaced())
    }

    /// Each spot's mirror image, if mirroring changes neither the board, the pieces nor the goal.
    pub(super) fn mirror(&self) -> Option<Vec<SpotId>> {
        let width = self.start.size.width;
        let reflect = |class: &Class| {
            let shape = class.shape.mirrored(width).shape();
            let targets = class.targets.iter().map(|cells| cells.mirrored(width));
            let is_twin = |other: &&Class| {
                let alike = (other.shape, other.pieces.len(), other.targets.len())
                    == (shape, class.pieces.len(), class.targets.len());
                alike
                    && other.spots.len() == class.spots.len()
                    && targets.clone().all(|target| other.targets.contains(&target))
            };
            let twin = self.classes.iter().find(is_twin)?;
            let image = |id| {
                let cells = self.spot(id).cells.mirrored(width);
                twin.spots.clone().find(|&other| self.spot(other).cells == cells)
            };
            class.spots.clone().map(image).collect::<Option<Vec<_>>>()
        };
        Some(self.classes.iter().map(reflect).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// A piece's cells after one cell on an otherwise empty board.
fn shifted(board: &Layout, cells: Cells, way: Direction, lanes: bool) -> Option<Cells> {
    let (left, top, right, bottom) = cells.bounds();
    let (has_room, in_lane, offset) = match way {
        Direction::Left => (left > 0, top == bottom, -1),
        Direction::Up => (top > 0, left == right, -(SIDE as isize)),
        Direction::Right => (right + 1 < board.size.width, top == bottom, 1),
        Direction::Down => (bottom + 1 < board.size.height, left == right, SIDE as isize),
    };
    (has_room && (in_lane || !lanes))
        .then(|| cells.shifted(offset))
        .filter(|moved| !moved.overlaps(board.walls))
}
