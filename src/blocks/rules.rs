//! Where pieces can stand and how they move.
//!
//! Pieces of one shape form one *class*, unless the goal names them. A *placement* is a class at a location that its
//! pieces could reach on an otherwise empty board. A position is one placement for each piece.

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
    /// A mask of the directions in which a piece may continue the same move, after a step in `direction`.
    #[inline(always)]
    pub(super) fn directions_after(self, direction: usize) -> u32 {
        match self {
            Self::Moves => 0b1111 ^ 1 << (direction ^ 2),
            Self::Slides => 1 << direction,
            Self::Steps => 0,
        }
    }
}

pub(crate) type PlacementId = u16;
/// The placement of each piece, in the order of the start's pieces.
pub(crate) type Arrangement = SmallVec<[PlacementId; 12]>;

#[derive(Debug)]
pub(crate) struct Placement {
    pub class: usize,
    pub cells: Cells,
    /// The placement one cell away in each direction.
    pub next: [Option<PlacementId>; 4],
}

#[derive(Debug)]
pub(crate) struct Class {
    pub pieces: Vec<usize>,
    pub placements: std::ops::Range<PlacementId>,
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
    pub placements: Vec<Placement>,
    pub origin: Arrangement,
    /// The placements that the goal needs filled, or `None` if no piece could ever get to one of them.
    pub goal_placements: Option<Vec<PlacementId>>,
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
            None => classes.push(Class {
                pieces: vec![index],
                placements: 0..0,
                targets: Vec::new(),
                is_named,
                shape,
            }),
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
        let mut placements = Vec::<Placement>::new();
        let mut origin = Arrangement::from_elem(0, start.pieces.len());
        let mut targets = Vec::new();
        for (number, class) in classes.iter_mut().enumerate() {
            let first = placements.len();
            let mut ids = FxHashMap::default();
            let mut id_of = |cells: Cells, placements: &mut Vec<Placement>| {
                *ids.entry(cells.first()).or_insert_with(|| {
                    placements.push(Placement { class: number, cells, next: [None; 4] });
                    (placements.len() - 1) as PlacementId
                })
            };
            for &piece in &class.pieces {
                origin[piece] = id_of(start.pieces[piece].cells, &mut placements);
            }
            let mut unvisited = first;
            while let Some(cells) = placements.get(unvisited).map(|placement| placement.cells) {
                placements[unvisited].next = Direction::ALL
                    .map(|direction| Some(id_of(shifted(&start, cells, direction, lanes)?, &mut placements)));
                unvisited += 1;
            }
            // With 256 named single cells, the end of the last range would overflow a `PlacementId`.
            let end = PlacementId::try_from(placements.len())
                .map_err(|_| error!(TooLarge, "blocks.too-many-named"))?;
            class.placements = first as PlacementId..end;
            targets.extend(class.targets.iter().map(|target| ids.get(&target.first()).copied()));
        }
        let goal_placements = targets.into_iter().collect();
        Ok(Self { start, goal, lanes, classes, placements, origin, goal_placements })
    }

    pub fn placement(&self, id: PlacementId) -> &Placement {
        &self.placements[usize::from(id)]
    }

    pub fn piece_labelled(&self, label: &str) -> Option<usize> {
        self.start.pieces.iter().position(|piece| &*piece.label == label)
    }

    pub fn is_goal(&self, arrangement: &[PlacementId]) -> bool {
        self.goal_placements.as_ref().is_some_and(|goal_placements| {
            goal_placements.iter().all(|placement| arrangement.contains(placement))
        })
    }

    pub fn occupied(&self, arrangement: &[PlacementId]) -> Cells {
        arrangement.iter().fold(Cells::default(), |cells, &id| cells | self.placement(id).cells)
    }

    /// The placement one cell from `from`, if the cells of the `others` leave room.
    pub fn neighbour(&self, from: PlacementId, direction: Direction, others: Cells) -> Option<PlacementId> {
        self.placement(from).next[direction as usize]
            .filter(|&next| !self.placement(next).cells.overlaps(others))
    }

    /// Where one move takes a piece, nearest first, each with a shortest path that turns seldom.
    pub fn reachable(
        &self,
        from: PlacementId,
        others: Cells,
        metric: Metric,
        order: [Direction; 4],
    ) -> Vec<(PlacementId, Path)> {
        let mut reached = Vec::<(PlacementId, Path)>::new();
        let mut visited = 0;
        let mut at = from;
        let mut path = Path::new();
        loop {
            let onward = path.last().copied();
            let may_turn = onward.is_none() || metric == Metric::Moves;
            for direction in onward.into_iter().chain(order.into_iter().filter(|_| may_turn)) {
                if let Some(next) = self.neighbour(at, direction, others)
                    && next != from
                    && reached.iter().all(|(known, _)| *known != next)
                {
                    reached.push((next, path.iter().copied().chain([direction]).collect()));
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
    pub fn layout(&self, arrangement: &[PlacementId]) -> Layout {
        let place =
            |(piece, &id): (&Piece, &PlacementId)| Piece { cells: self.placement(id).cells, ..piece.clone() };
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

    /// Each placement's mirror image, if mirroring changes neither the board, the pieces nor the goal.
    pub(super) fn mirror(&self) -> Option<Vec<PlacementId>> {
        let width = self.start.size.width;
        let reflect = |class: &Class| {
            let shape = class.shape.mirrored(width).shape();
            let targets = class.targets.iter().map(|cells| cells.mirrored(width));
            let is_twin = |other: &&Class| {
                let alike = (other.shape, other.pieces.len(), other.targets.len())
                    == (shape, class.pieces.len(), class.targets.len());
                alike
                    && other.placements.len() == class.placements.len()
                    && targets.clone().all(|target| other.targets.contains(&target))
            };
            let twin = self.classes.iter().find(is_twin)?;
            let image = |id| {
                let cells = self.placement(id).cells.mirrored(width);
                twin.placements.clone().find(|&other| self.placement(other).cells == cells)
            };
            class.placements.clone().map(image).collect::<Option<Vec<_>>>()
        };
        Some(self.classes.iter().map(reflect).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// A piece's cells after a step of one cell on an otherwise empty board, if that step is legal.
fn shifted(board: &Layout, cells: Cells, direction: Direction, lanes: bool) -> Option<Cells> {
    let (left, top, right, bottom) = cells.bounds();
    let (has_room, in_lane, offset) = match direction {
        Direction::Left => (left > 0, top == bottom, -1),
        Direction::Up => (top > 0, left == right, -(SIDE as isize)),
        Direction::Right => (right + 1 < board.size.width, top == bottom, 1),
        Direction::Down => (bottom + 1 < board.size.height, left == right, SIDE as isize),
    };
    (has_room && (in_lane || !lanes))
        .then(|| cells.shifted(offset))
        .filter(|moved| !moved.overlaps(board.walls))
}
