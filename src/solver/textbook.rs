//! Sets up a textbook search of a puzzle.

use super::{Family, FamilyOption, Model, Settings};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{JobError, Meter, Outcome, Problem, Search};

type ActionOf<'a, F> = <<F as Family>::Model<'a> as Problem>::Action;

/// The puzzle's model, if the settings are sound and are meant for its family.
pub(crate) fn model<'a, F: Family>(
    puzzle: &'a F,
    settings: &Settings,
    tables: Option<&Meter>,
) -> Result<F::Model<'a>, JobError> {
    settings.strategy.validate()?;
    settings.check_options(F::FAMILY)?;
    if !Direction::is_whole_order(&settings.order) {
        let letters = settings.order.map(Direction::letter).concat();
        return Err(error!(BadOption, "option.order", value = letters).into());
    }
    puzzle.model(settings, tables)
}

/// Sets up the search, and has `run` take it to its end.
pub(crate) fn search<'a, F: Family>(
    puzzle: &'a F,
    settings: &Settings,
    run: impl FnOnce(&F::Model<'a>, Search<F::Model<'a>>) -> Result<Outcome<ActionOf<'a, F>>, Error>,
) -> Result<Outcome<F::SolutionMove>, Error> {
    if settings.option(FamilyOption::ALGORITHM).is_some() {
        return Err(error!(Unsupported, "search.not-textbook"));
    }
    let algorithm = settings.strategy.algorithm.or_astar();
    let meter = Meter::start(&settings.limits);
    let unsolvable_reason = puzzle.unsolvable_reason();
    let needs_heuristic = algorithm.uses_heuristic() && unsolvable_reason.is_none();
    let model = match model(puzzle, settings, needs_heuristic.then_some(&meter)) {
        Ok(model) => model,
        Err(JobError::Refused(error)) => return Err(error),
        Err(JobError::Stopped(limit)) => return Ok(Outcome::unstarted(limit, algorithm.name())),
    };
    // Options that cannot work are refused even where no search is needed.
    let search = Search::new(&model, settings.strategy, &meter.remaining())?;
    if let Some(argument) = unsolvable_reason {
        return Ok(Outcome::refuted(argument));
    }
    if settings.insist_on_proof && !settings.strategy.proves_optimum(&model) {
        return Err(error!(Unsupported, "search.proves-nothing"));
    }
    let outcome = run(&model, search)?.map_moves(|actions| model.solution(actions));
    Ok(if algorithm.uses_heuristic() { outcome.guided_by(model.heuristic_name()) } else { outcome })
}

pub(crate) fn solve<F: Family>(puzzle: &F, settings: &Settings) -> Result<Outcome<F::SolutionMove>, Error> {
    search(puzzle, settings, |_, search| search.try_run())
}

/// Whether the settings ask for a search that has OPEN and CLOSED, and not for the family's own solver.
pub(crate) fn is_asked_for<F: Family>(settings: &Settings) -> bool {
    // Another family's tuned solver is no more this one's own, and `search` refuses it.
    let is_foreign =
        |option: &FamilyOption| option.name == FamilyOption::ALGORITHM && option.family != F::FAMILY;
    F::IS_GUIDED || !settings.is_plain_auto() || settings.options.iter().any(is_foreign)
}
