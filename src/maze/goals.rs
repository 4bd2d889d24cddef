//! One goal, or several with a rule for them.

use smallvec::SmallVec;

use super::grid::CellId;
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};

/// The most goals of a tour that the tuned solver takes, since its table doubles with each.
pub(super) const MAX_TOUR_GOALS: usize = 16;
/// A textbook search keeps a bit for each goal of a tour in every state.
const MAX_SEARCHED_GOALS: usize = 4096;

choice_enum! {
    /// What several goals ask for.
    #[derive(Default)]
    pub enum Visit as "goals" {
        /// The one that is cheapest to reach.
        #[default]
        Nearest = "nearest",
        /// Every one, in the best order. The tuned solver takes up to 16, and a textbook search up to 4,096.
        All = "all",
    }
}

/// At least one cell, and none twice.
#[derive(Clone, PartialEq)]
pub(crate) struct Goals {
    cells: SmallVec<[CellId; 2]>,
    visit: Visit,
}

impl Goals {
    pub(super) fn one(cell: CellId) -> Self {
        Self { cells: SmallVec::from_elem(cell, 1), visit: Visit::Nearest }
    }

    pub(super) fn new(cells: impl IntoIterator<Item = CellId>, visit: Visit) -> Result<Self, Error> {
        let mut cells: SmallVec<[CellId; 2]> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        match cells.len() {
            0 => Err(error!(NoGoal, "maze.no-goal")),
            1 => Ok(Self::one(cells[0])),
            count if visit == Visit::All && count > MAX_SEARCHED_GOALS => {
                Err(error!(TooLarge, "maze.long-tour", count = count, most = MAX_SEARCHED_GOALS))
            }
            _ => Ok(Self { cells, visit }),
        }
    }

    /// In reading order.
    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    pub fn first(&self) -> CellId {
        self.cells[0]
    }

    pub fn visit(&self) -> Visit {
        self.visit
    }

    pub fn is_tour(&self) -> bool {
        self.visit == Visit::All
    }

    /// Refuses a tour that is too long for the tuned solver.
    pub fn check_tuned(&self) -> Result<(), Error> {
        if self.is_tour() && self.cells.len() > MAX_TOUR_GOALS {
            return Err(error!(
                TooLarge,
                "maze.tour-needs-heuristic",
                count = self.cells.len(),
                most = MAX_TOUR_GOALS
            ));
        }
        Ok(())
    }

    /// Which of them a cell is.
    #[inline]
    pub fn index_of(&self, cell: CellId) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }
}
