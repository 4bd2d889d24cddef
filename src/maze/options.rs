//! The solver's options that only mazes have.

use crate::solver::{FamilyOption, Settings, Solver};

pub(super) const FAMILY: &str = "family.maze";

pub(super) const JUMP_POINTS: FamilyOption =
    FamilyOption { family: FAMILY, name: FamilyOption::ALGORITHM, value: "jps", convention: None };

/// The options for mazes.
impl Solver {
    /// Solves by jump point search, which needs one goal and cells that all cost the same.
    pub fn jump_points(mut self) -> Self {
        self.settings.set_option(JUMP_POINTS);
        self
    }
}

pub(super) fn asks_for_jump_points(settings: &Settings) -> bool {
    settings.options.contains(&JUMP_POINTS)
}
