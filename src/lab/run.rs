//! One way to search, among several that are compared.

use std::str::FromStr;

use super::{Conventions, Lab, Trace};
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::base::text::{excerpt, printable};
use crate::search::{Algorithm, Cores, Outcome, Strategy};
use crate::solver::{
    Family, FamilyOption, Heuristic, Model, Notate, Settings, Solvable, Solver, solve, textbook,
};

/// With no limit given, each run stops here, so that a weak one becomes a row and not a wait.
const DEFAULT_NODES: u64 = 2_000_000;
pub(crate) const MAX_RUNS: usize = 32;

type Answer<P> = Result<Outcome<<P as Notate>::SolutionMove>, Error>;
type Traced<P> = Result<Trace<<P as Notate>::SolutionMove>, Error>;

/// A caller's heuristic. The search is a pointer, so that it is compiled only into programs that have one.
struct Guide<P: Family> {
    heuristic: Heuristic<P::Position>,
    solve: fn(&P, &Heuristic<P::Position>, &Settings) -> Answer<P>,
    trace: fn(&Lab<P>, &Heuristic<P::Position>) -> Traced<P>,
}

/// One way to search, with the label of its row in a comparison.
pub struct Run<P: Solvable> {
    label: String,
    pub(crate) settings: Settings,
    guide: Option<Guide<P>>,
}

impl<P: Solvable> Run<P> {
    /// A run of this solver, under its own limits. A report states the lab's conventions, so the label should
    /// say where these differ.
    pub fn new(label: &str, solver: &Solver) -> Self {
        Self { label: printable(label), settings: solver.settings.clone(), guide: None }
    }

    /// The same run under your own heuristic, whose name is added to the label.
    pub fn guided_by(self, heuristic: &Heuristic<P::Position>) -> Self {
        let guide = Guide::<P> {
            heuristic: heuristic.clone(),
            solve: |puzzle, heuristic, settings| solve(&heuristic.guide(puzzle), settings),
            trace: |&Lab { puzzle, settings, recorded_steps }, heuristic| {
                Lab { puzzle: &heuristic.guide(puzzle), settings, recorded_steps }.trace()
            },
        };
        Self { label: format!("{}:{}", self.label, printable(heuristic.name())), guide: Some(guide), ..self }
    }

    /// The label of its row.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Solves under `settings`, which are the run's own but for their limits.
    pub(super) fn solve(&self, puzzle: &P, settings: &Settings) -> Answer<P> {
        match &self.guide {
            Some(guide) => (guide.solve)(puzzle, &guide.heuristic, settings),
            None => solve(puzzle, settings),
        }
    }
}

fn in_run(error: Error, label: &str) -> Error {
    error.within(message!("lab.in-run", run = excerpt(label)))
}

fn switches<F: Family>() -> impl Iterator<Item = &'static FamilyOption> {
    F::SWITCHES.iter().filter(|switch| switch.name != FamilyOption::ALGORITHM)
}

fn read_number<T: FromStr>(option: &str, value: &str) -> Result<T, Error> {
    value.trim().parse().map_err(|_| error!(BadOption, "lab.run-value", option = excerpt(option)))
}

/// Applies one `OPTION` or `OPTION=VALUE`. False if there is no such option.
fn apply_option<F: Family>(part: &str, settings: &mut Settings) -> Result<bool, Error> {
    let (name, value) = part.split_once('=').unwrap_or((part, ""));
    let strategy = &mut settings.strategy;
    match (name, value) {
        ("weight", _) => strategy.weight = read_number(part, value)?,
        ("order", _) => settings.order = Direction::read_order(value)?,
        ("ties", _) => strategy.ties = value.parse()?,
        ("goal-test", _) => strategy.goal_test = value.parse()?,
        ("no-reopen", "") => strategy.reopen = false,
        ("tree-search", "") => strategy.tree_search = true,
        ("push-again", "") => strategy.push_again = true,
        ("width", _) => strategy.parameters.width = read_number(part, value)?,
        ("sideways", _) => strategy.parameters.sideways = read_number(part, value)?,
        ("restarts", _) => strategy.parameters.restarts = read_number(part, value)?,
        ("temperature", _) => strategy.parameters.temperature = Some(read_number(part, value)?),
        ("cooling", _) => strategy.parameters.cooling = read_number(part, value)?,
        ("seed", _) => strategy.parameters.seed = read_number(part, value)?,
        ("max-depth", _) => settings.limits.depth = Some(read_number(part, value)?),
        ("max-nodes", _) => settings.limits.nodes = Some(read_number(part, value)?),
        _ => match switches::<F>().find(|switch| switch.name == name && value.is_empty()) {
            Some(&switch) => settings.set_option(switch),
            None => return Ok(false),
        },
    }
    Ok(true)
}

fn unknown_option<F: Family>(part: &str) -> Error {
    let mut options = vec!["weight", "order", "ties", "goal-test", "no-reopen", "tree-search", "push-again"];
    options.extend(switches::<F>().map(|switch| switch.name));
    options.extend(["width", "sideways", "restarts", "temperature", "cooling", "seed"]);
    options.extend(["max-depth", "max-nodes"]);
    unknown_choice("option", part.split('=').next().unwrap_or(part), &options)
}

fn read_settings<F: Family>(text: &str, base: &Settings) -> Result<Settings, Error> {
    let mut parts = text.split([':', '：']).map(str::trim);
    let algorithm = parts.next().unwrap_or_default();
    let mut settings = base.with_algorithm(Algorithm::Auto);
    settings.clear_option(FamilyOption::ALGORITHM);
    match F::SWITCHES
        .iter()
        .find(|switch| switch.name == FamilyOption::ALGORITHM && switch.value.eq_ignore_ascii_case(algorithm))
    {
        Some(&tuned) => settings.set_option(tuned),
        None => settings.strategy.algorithm = algorithm.parse()?,
    }
    // What the runs share is meant for those that use it.
    settings.strategy = settings.strategy.without_ignored();
    settings.heuristic = None;
    if settings.limits.time.is_none() {
        settings.limits.nodes.get_or_insert(DEFAULT_NODES);
    }
    for (index, part) in parts.enumerate() {
        if part.is_empty() || apply_option::<F>(part, &mut settings)? {
            continue;
        }
        let names_heuristic = index == 0 && !part.contains('=');
        if !names_heuristic {
            return Err(unknown_option::<F>(part));
        }
        settings.heuristic = Some(part.to_owned());
    }
    settings.strategy.validate()?;
    // A textbook search has one thread, so its tables get no more, and its times compare.
    if settings.strategy.algorithm != Algorithm::Auto || settings.heuristic.is_some() {
        settings.limits.cores = Cores::new(1);
    }
    Ok(settings)
}

impl<P: Solvable> Lab<'_, P> {
    /// The run `ALGORITHM:HEURISTIC:OPTION=VALUE…`, as `compare --run` takes it, under the lab's conventions and
    /// limits. With no limit on nodes or time, it stops after two million expansions.
    ///
    /// # Errors
    /// `bad-option` for an unknown algorithm or option, or a bad value.
    pub fn run(&self, text: &str) -> Result<Run<P>, Error> {
        let settings = read_settings::<P>(text, self.settings).map_err(|error| in_run(error, text))?;
        Ok(Run { label: text.trim().to_owned(), settings, guide: None })
    }

    /// A [`run`](Self::run) for each text.
    ///
    /// # Errors
    /// As for `run`, and `too-large` for more than 32.
    pub fn runs(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Run<P>>, Error> {
        if texts.len() > MAX_RUNS {
            return Err(error!(TooLarge, "lab.many-runs", most = MAX_RUNS));
        }
        texts.iter().map(|text| self.run(text.as_ref())).collect()
    }

    /// The runs that a course would compare on this puzzle.
    ///
    /// # Errors
    /// `bad-option` if the lab's weight is out of range.
    pub fn usual_runs(&self) -> Result<Vec<Run<P>>, Error> {
        self.runs(&self.puzzle.usual_runs(self.settings))
    }

    /// The first `steps` steps of one run.
    pub(crate) fn trace_run(&self, run: &Run<P>, steps: usize) -> Result<Trace<P::SolutionMove>, Error> {
        let lab = Lab { puzzle: self.puzzle, settings: &run.settings, recorded_steps: steps };
        run.guide.as_ref().map_or_else(|| lab.trace(), |guide| (guide.trace)(&lab, &guide.heuristic))
    }

    /// The lab's own search as a run, and then those of the usual runs that differ from it.
    ///
    /// # Errors
    /// `bad-option` if the lab's weight is out of range.
    pub fn own_and_usual_runs(&self) -> Result<Vec<Run<P>>, Error> {
        let heuristic = |settings: &Settings| {
            let model = textbook::model(self.puzzle, settings, None).ok();
            model
                .filter(|_| settings.strategy.algorithm.uses_heuristic())
                .map(|model| printable(&model.heuristic_name()))
        };
        let settings = self.settings.with_algorithm(self.settings.strategy.algorithm.or_astar());
        let strategy = settings.strategy;
        let mut parts = vec![strategy.algorithm.to_string()];
        parts.extend(heuristic(&settings));
        parts.extend((strategy.weight != 1.0).then(|| format!("weight={}", strategy.weight)));
        let mut runs = self.usual_runs()?;
        for run in &mut runs {
            // The weight is the one run's, as its label says.
            if !run.label.contains("weight=") {
                run.settings.strategy.weight = 1.0;
            }
        }
        runs.retain(|run| {
            run.settings.strategy != strategy || heuristic(&run.settings) != heuristic(&settings)
        });
        runs.insert(0, Run { label: parts.join(":"), settings, guide: None });
        Ok(runs)
    }

    /// The lab's conventions, with the weight of the runs whose labels give none.
    pub(super) fn shared_conventions(&self, runs: &[Run<P>]) -> Conventions {
        let mut conventions = Conventions::of::<P>(&self.settings.with_algorithm(Algorithm::Auto));
        let unlabelled = runs.iter().filter(|run| !run.label.contains("weight="));
        let mut weights = unlabelled.map(|run| run.settings.strategy.weight);
        conventions.strategy.weight =
            weights.find(|&weight| weight == conventions.strategy.weight).unwrap_or(1.0);
        conventions
    }

    /// The strategies of the runs that may give up, each once, for a report to state their parameters.
    pub(super) fn incomplete_strategies(&self, runs: &[Run<P>]) -> Vec<Strategy> {
        let mut strategies = Vec::new();
        for Strategy { algorithm, parameters, .. } in runs.iter().map(|run| run.settings.strategy) {
            let strategy = Strategy { parameters, ..Strategy::new(algorithm) }.without_ignored();
            if algorithm.may_give_up() && !strategies.contains(&strategy) {
                strategies.push(strategy);
            }
        }
        strategies
    }

    /// What the heuristic of these settings means.
    pub(super) fn definitions(&self, settings: &Settings) -> Vec<Message> {
        let is_used = textbook::is_asked_for::<P>(settings) && settings.strategy.algorithm.uses_heuristic();
        let model = is_used.then(|| textbook::model(self.puzzle, settings, None).ok()).flatten();
        model.map(|model| model.definitions()).unwrap_or_default()
    }

    /// What the heuristics of these runs mean, each once.
    pub(crate) fn definitions_of(&self, runs: &[Run<P>]) -> Vec<Message> {
        let mut definitions = Vec::new();
        for definition in
            runs.iter().filter(|run| run.guide.is_none()).flat_map(|run| self.definitions(&run.settings))
        {
            if !definitions.contains(&definition) {
                definitions.push(definition);
            }
        }
        definitions
    }

    /// Refuses now what a run would refuse later, so that no comparison ends half done.
    pub(super) fn check_runs(&self, runs: &[Run<P>]) -> Result<(), Error> {
        for run in runs {
            let mut trial = run.settings.clone();
            trial.limits.nodes = Some(0);
            run.solve(self.puzzle, &trial).map_err(|error| in_run(error, &run.label))?;
        }
        Ok(())
    }

    /// The limit on nodes that the runs have although the lab has none.
    pub(super) fn node_cap(&self, runs: &[Run<P>]) -> Option<u64> {
        runs.last()?.settings.limits.nodes.filter(|_| self.settings.limits.nodes.is_none())
    }
}
