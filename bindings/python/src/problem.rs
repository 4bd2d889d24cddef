//! A whole problem that is written in Python.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use huarong::jobs::Solved;
use huarong::lab::Describe;
use huarong::search::{Guarantee, Problem};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::job::{Caller, Job, Place};
use crate::json;

/// What a state and its move are taken to hold besides the state's own size, for the limit on memory.
const OVERHEAD_BYTES: usize = 160;

struct Object {
    value: Py<PyAny>,
    hash: isize,
    /// The move that made it. Equal states may have different ones.
    action: Option<Py<PyAny>>,
}

/// A state. It serves as the action that leads to it too, so that a solution lists both.
#[derive(Clone)]
struct State<'a>(Arc<Object>, &'a Caller);

impl Hash for State<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash.hash(hasher);
    }
}

impl PartialEq for State<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_equal = || self.1.call(|py| self.0.value.bind(py).eq(&other.0.value)).unwrap_or(false);
        self.0.hash == other.0.hash && (self.0.value.is(&other.0.value) || is_equal())
    }
}

impl Eq for State<'_> {}

struct Functions {
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    heuristic: Option<(String, Py<PyAny>)>,
}

struct OwnProblem<'a> {
    start: State<'a>,
    functions: Functions,
    guarantee: Guarantee,
    unit_costs: bool,
    state_bytes: usize,
    caller: &'a Caller,
}

impl<'a> OwnProblem<'a> {
    fn list_successors(&self, py: Python, state: &State) -> PyResult<Vec<(State<'a>, f64)>> {
        let each = self.functions.successors.bind(py).call1((&state.0.value,))?.try_iter()?.map(|item| {
            let [action, value, cost]: [Bound<PyAny>; 3] = item?
                .extract()
                .map_err(|_: PyErr| PyTypeError::new_err("successors must give (move, state, cost)"))?;
            let object = Object { hash: value.hash()?, value: value.unbind(), action: Some(action.unbind()) };
            Ok((State(Arc::new(object), self.caller), cost.extract()?))
        });
        each.collect()
    }

    fn write(&self, object: Option<&Py<PyAny>>) -> String {
        object.and_then(|object| self.caller.call(|py| object.bind(py).str()?.extract())).unwrap_or_default()
    }
}

impl<'a> Problem for OwnProblem<'a> {
    type State = State<'a>;
    type Action = State<'a>;
    type Cost = f64;

    fn start(&self) -> State<'a> {
        self.start.clone()
    }

    /// After an exception every state is a goal, which ends the search at once.
    fn is_goal(&self, state: &State) -> bool {
        self.caller
            .call(|py| self.functions.is_goal.call1(py, (&state.0.value,))?.is_truthy(py))
            .unwrap_or(true)
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(State<'a>, State<'a>, f64)) {
        for (next, cost) in self.caller.call(|py| self.list_successors(py, state)).unwrap_or_default() {
            // As on a grid, an infinite cost means that there is no such move.
            if cost != f64::INFINITY {
                visit(next.clone(), next, cost);
            }
        }
    }

    fn heuristic(&self, state: &State) -> f64 {
        let Some((_, heuristic)) = &self.functions.heuristic else { return 0.0 };
        self.caller.call(|py| heuristic.call1(py, (&state.0.value,))?.extract(py)).unwrap_or(f64::NAN)
    }

    fn guarantee(&self) -> Guarantee {
        if self.functions.heuristic.is_some() { self.guarantee } else { Guarantee::Consistent }
    }

    fn unit_costs(&self) -> bool {
        self.unit_costs
    }

    fn heap_bytes(&self) -> usize {
        self.state_bytes + OVERHEAD_BYTES
    }
}

impl Describe for OwnProblem<'_> {
    fn describe_state(&self, state: &Self::State) -> String {
        self.write(Some(&state.0.value))
    }

    fn describe_action(&self, state: &Self::State) -> String {
        self.write(state.0.action.as_ref())
    }

    fn describe_goal(&self) -> String {
        "is_goal".to_owned()
    }

    fn heuristic_name(&self) -> String {
        self.functions.heuristic.as_ref().map_or("zero", |(name, _)| name).to_owned()
    }
}

/// Each move of a solution, with the state that it leads to.
type Steps = Vec<(Option<Py<PyAny>>, Py<PyAny>)>;

#[pyfunction]
pub fn search(
    job: &Job,
    start: Bound<PyAny>,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    heuristic: Option<(String, Py<PyAny>)>,
    unit_costs: bool,
    state_bytes: usize,
) -> PyResult<(String, Steps)> {
    let py = start.py();
    let start = Arc::new(Object { hash: start.hash()?, value: start.unbind(), action: None });
    let (record, path) = job.run(py, Place::Here, |work| {
        let caller = &*work.caller;
        let functions = Functions { successors, is_goal, heuristic };
        let start = State(start, caller);
        let problem =
            OwnProblem { start, functions, guarantee: job.guarantee, unit_costs, state_bytes, caller };
        let Solved { outcome, record, .. } = work.job.solve(&problem)?;
        let states = outcome.solution().into_iter().flat_map(|solution| &solution.moves);
        Ok((json::write(&record), Vec::from_iter(states.map(|state| Arc::clone(&state.0)))))
    })?;
    let step = |object: &Arc<Object>| {
        (object.action.as_ref().map(|action| action.clone_ref(py)), object.value.clone_ref(py))
    };
    Ok((record, path.iter().map(step).collect()))
}
