//! All that a job is told besides its puzzle.

use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::cache::Cache;
use crate::search::{Algorithm, Limits, Strategy};

/// An option that one family declares and understands. The solver only carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FamilyOption {
    /// The key of the family's name.
    pub family: &'static str,
    pub name: &'static str,
    /// Empty for a switch.
    pub value: &'static str,
    /// The key of its words among a report's conventions. Only a textbook search has conventions.
    pub convention: Option<&'static str>,
}

impl FamilyOption {
    /// The name of the option that chooses among a family's tuned solvers.
    pub const ALGORITHM: &str = "algorithm";
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) strategy: Strategy,
    /// A name or a formula, in the family's terms.
    pub(crate) heuristic: Option<String>,
    pub(crate) order: [Direction; 4],
    pub(crate) insist_on_proof: bool,
    /// Whether a quick answer will do, where none can be proved.
    pub(crate) accepts_rough_answer: bool,
    pub(crate) options: Vec<FamilyOption>,
    pub(crate) limits: Limits,
    pub(crate) cache: Cache,
}

impl Settings {
    /// The tuned solver, with no option.
    pub(crate) fn new(limits: Limits, cache: Cache) -> Self {
        Self {
            strategy: Strategy::new(Algorithm::Auto),
            heuristic: None,
            order: Direction::ALL,
            insist_on_proof: false,
            accepts_rough_answer: false,
            options: Vec::new(),
            limits,
            cache,
        }
    }

    pub(crate) fn with_algorithm(&self, algorithm: Algorithm) -> Self {
        Self { strategy: Strategy { algorithm, ..self.strategy }, ..self.clone() }
    }

    pub(crate) fn option(&self, name: &str) -> Option<&'static str> {
        self.options.iter().find(|option| option.name == name).map(|option| option.value)
    }

    pub(crate) fn set_option(&mut self, option: FamilyOption) {
        self.clear_option(option.name);
        self.options.push(option);
    }

    pub(crate) fn clear_option(&mut self, name: &str) {
        self.options.retain(|option| option.name != name);
    }

    /// Refuses the options of every family but this one.
    pub(super) fn check_options(&self, family: &str) -> Result<(), Error> {
        let Some(foreign) = self.options.iter().find(|option| option.family != family) else { return Ok(()) };
        if foreign.name == FamilyOption::ALGORITHM {
            return Err(error!(Unsupported, "search.not-textbook"));
        }
        let cause = message!("option.other-family", option = foreign.name);
        Err(Error::new(ErrorCode::BadOption, cause.nest("family", Message::new(foreign.family))))
    }

    /// Whether nothing was asked for that only a textbook search has.
    pub(crate) fn is_plain_auto(&self) -> bool {
        self.strategy.without_ignored() == Strategy::new(Algorithm::Auto)
            && self.heuristic.is_none()
            && self.order == Direction::ALL
            && self.options.iter().all(|option| option.convention.is_none())
    }
}
