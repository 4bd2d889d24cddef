//! The solver's options that only tiles have.

use crate::base::choice::choice_enum;
use crate::solver::{FamilyOption, Settings, Solver};

pub(super) const FAMILY: &str = "family.tiles";

pub(super) const COUNT_BLANK: FamilyOption =
    FamilyOption { family: FAMILY, name: "count-blank", value: "", convention: Some("lab.blank-counted") };

const TABLES: FamilyOption = FamilyOption { family: FAMILY, name: "tables", value: "", convention: None };

choice_enum! {
    /// Which pattern databases the tuned tile solver uses.
    pub enum Tables as "tables" {
        /// Those that are built on first need: at most 64 MB for a board of up to 16 cells.
        Default = "default",
        /// The largest that there are for the board.
        Large = "large",
    }
}

choice_enum! {
    /// What counts as one move.
    pub enum Metric as "metric" {
        /// One tile, as in a [`Puzzle`](super::Puzzle).
        Single = "single",
        /// A push of any number of tiles in one line, as in a [`MultiPuzzle`](super::MultiPuzzle).
        Multi = "multi",
    }
}

/// The options for tiles.
impl Solver {
    /// Counts the blank in a tile heuristic, as some textbooks do. It then overestimates.
    pub fn count_blank(mut self, count_blank: bool) -> Self {
        if count_blank {
            self.settings.set_option(COUNT_BLANK);
        } else {
            self.settings.clear_option(COUNT_BLANK.name);
        }
        self
    }

    /// Uses these tables, building them if need be. Otherwise the large ones are used once they are there.
    pub fn tables(mut self, tables: Tables) -> Self {
        self.settings.set_option(FamilyOption { value: tables.name(), ..TABLES });
        self
    }

    /// The tables that were asked for, if any were.
    pub fn chosen_tables(&self) -> Option<Tables> {
        chosen_tables(&self.settings)
    }
}

pub(super) fn counts_blank(settings: &Settings) -> bool {
    settings.option(COUNT_BLANK.name).is_some()
}

/// The tables that were asked for, if any were.
pub(crate) fn chosen_tables(settings: &Settings) -> Option<Tables> {
    settings.option(TABLES.name)?.parse().ok()
}
