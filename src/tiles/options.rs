//! The solver's options that only tiles have.

use crate::solver::Settings;
pub use crate::solver::Tables;

/// The tables that were asked for, if any were.
pub(super) fn chosen_tables(settings: &Settings) -> Option<Tables> {
    settings.tables
}
