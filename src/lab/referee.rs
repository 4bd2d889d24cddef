//! A textbook search in which someone else says which node leaves OPEN. Any of the best may.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Reason;
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::number::{Number, told_apart};
use crate::search::{
    Algorithm, Cost, CostSum, Cutoff, GoalTest, Guarantee, Node, Strategy, extend_path, sortable,
};
use crate::solver::{Model, Settings};

/// Ways in which programs that are all right differ, and that no option names.
#[derive(Clone, Copy, Default)]
pub(super) struct Variants {
    /// Depth-first search puts a node that waits in OPEN on top again, as recursion does.
    pub renews: bool,
    /// A node at the depth limit is listed, although it is not expanded.
    pub lists_cut_off: bool,
}

impl Variants {
    /// Each that makes a difference under these settings, the default first. Orders and counts are judged under all.
    pub fn all(settings: &Settings) -> impl Iterator<Item = Self> {
        let algorithm = settings.strategy.algorithm;
        let can_renew = algorithm == Algorithm::Dfs && !settings.strategy.tree_search;
        let can_cut_off = settings.limits.depth.is_some() || algorithm == Algorithm::Iddfs;
        [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .map(|(renews, lists_cut_off)| Self { renews, lists_cut_off })
            .filter(move |variants| {
                (can_renew || !variants.renews) && (can_cut_off || !variants.lists_cut_off)
            })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Open,
    /// With the number of nodes that had been taken by then.
    Closed(usize),
    /// Discarded, or replaced by a better entry.
    Gone,
}

#[derive(Clone)]
pub(super) struct Entry<S, C> {
    pub state: S,
    pub g: C,
    /// The same g, for comparing.
    g_sum: CostSum,
    pub h: C,
    pub depth: u32,
    pub parent: Option<usize>,
    pub standing: Standing,
    pub reason: Reason,
}

pub(super) struct Referee<'a, M: Model> {
    pub model: &'a M,
    strategy: Strategy,
    deepest: Option<u32>,
    habits: Variants,
    pub entries: Vec<Entry<M::State, M::Cost>>,
    /// The entry that stands for each state. IDA*, IDDFS and tree search keep none.
    current: FxHashMap<M::State, usize>,
    /// Each entry by the least that its priority may stand for.
    open: BTreeSet<(u64, usize)>,
    pub bound: CostSum,
    next_bound: Option<CostSum>,
    pub taken: usize,
    pub expanded: u64,
    /// The goal's entry, once the search has ended there.
    pub goal: Option<usize>,
}

impl<M: Model> Clone for Referee<'_, M> {
    fn clone(&self) -> Self {
        Self {
            entries: self.entries.clone(),
            current: self.current.clone(),
            open: self.open.clone(),
            ..*self
        }
    }
}

impl<'a, M: Model> Referee<'a, M> {
    pub fn new(model: &'a M, settings: &Settings, habits: Variants) -> Result<Self, Error> {
        let strategy = Strategy { algorithm: settings.strategy.algorithm.or_astar(), ..settings.strategy };
        let algorithm = strategy.algorithm;
        if algorithm == Algorithm::Bidirectional {
            return Err(error!(Unsupported, "grade.one-list", algorithm = algorithm));
        } else if algorithm == Algorithm::Rbfs || algorithm.may_give_up() {
            return Err(error!(Unsupported, "grade.not-refereed", algorithm = algorithm));
        }
        let mut referee = Self {
            model,
            strategy,
            deepest: settings.limits.depth,
            habits: Variants {
                renews: habits.renews || strategy.pushes_again(settings.limits.depth),
                ..habits
            },
            entries: Vec::new(),
            current: FxHashMap::default(),
            open: BTreeSet::new(),
            bound: CostSum::default(),
            next_bound: None,
            taken: 0,
            expanded: 0,
            goal: None,
        };
        let root = referee.root();
        referee.bound = referee.f(&root);
        referee.add(root);
        referee.begin_round_if_due();
        Ok(referee)
    }

    fn estimate(&self, state: &M::State) -> M::Cost {
        if self.strategy.algorithm.uses_heuristic() { self.model.heuristic(state) } else { M::Cost::ZERO }
    }

    fn root(&self) -> Entry<M::State, M::Cost> {
        let state = self.model.start();
        Entry {
            h: self.estimate(&state),
            state,
            g: M::Cost::ZERO,
            g_sum: CostSum::default(),
            depth: 0,
            parent: None,
            standing: Standing::Gone,
            reason: Reason::Added,
        }
    }

    fn child(
        &self,
        parent: usize,
        state: M::State,
        cost: M::Cost,
    ) -> Result<Entry<M::State, M::Cost>, Error> {
        let above = &self.entries[parent];
        Ok(Entry {
            h: self.estimate(&state),
            state,
            g: extend_path(above.g, cost)?,
            g_sum: above.g_sum + cost.into(),
            depth: above.depth + 1,
            parent: Some(parent),
            standing: Standing::Gone,
            reason: Reason::Added,
        })
    }

    fn f(&self, entry: &Entry<M::State, M::Cost>) -> CostSum {
        self.strategy.evaluate_sum(entry.g_sum, entry.h, entry.depth)
    }

    pub fn describe(&self, index: usize) -> Node<String> {
        let entry = &self.entries[index];
        let state = self.model.format_state(&entry.state);
        let f = self.strategy.evaluate(entry.g, entry.h, entry.depth);
        Node { state, g: entry.g.to_f64(), h: entry.h.to_f64(), f, depth: entry.depth }
    }

    fn goes_deep(&self) -> bool {
        self.strategy.algorithm == Algorithm::Dfs || self.strategy.algorithm.is_deepening()
    }

    fn has_one_entry_per_state(&self) -> bool {
        !self.strategy.algorithm.is_deepening() && !self.strategy.tree_search
    }

    /// What OPEN is ordered by.
    fn priority(&self, index: usize) -> CostSum {
        let entry = &self.entries[index];
        if self.goes_deep() { CostSum::from(-f64::from(entry.depth)) } else { self.f(entry) }
    }

    fn place(&self, index: usize) -> (u64, usize) {
        (sortable(self.priority(index).lower()), index)
    }

    /// The last place in OPEN that ties with the first.
    fn last_allowed_place(&self) -> Option<(u64, usize)> {
        let &(_, first) = self.open.first().filter(|_| self.goal.is_none())?;
        Some((sortable(self.priority(first).upper()), usize::MAX))
    }

    /// Asks for another round, with at most this bound.
    fn lower_next_bound(&mut self, bound: CostSum) {
        if bound.value() < self.next_bound.map_or(f64::INFINITY, CostSum::value) {
            self.next_bound = Some(bound);
        }
    }

    /// Why a node is too deep to be expanded, if it is.
    pub fn cutoff(&self, index: usize) -> Option<Cutoff> {
        let entry = &self.entries[index];
        let depth = f64::from(entry.depth);
        let limit = self.deepest.map_or(f64::INFINITY, f64::from);
        let is_admissible = self.model.guarantee() >= Guarantee::Admissible;
        if self.model.is_goal(&entry.state) {
            None
        } else if depth >= limit {
            Some(Cutoff::TooDeep)
        } else if is_admissible && depth + entry.h.to_f64() > limit {
            Some(Cutoff::TooFar)
        } else if self.strategy.algorithm == Algorithm::Iddfs && depth >= self.bound.value() {
            Some(Cutoff::AtBound)
        } else {
            None
        }
    }

    /// Whether a node is left unexpanded. One at the bound of IDDFS calls for another round.
    fn cuts_off(&mut self, index: usize) -> bool {
        let cutoff = self.cutoff(index);
        if cutoff == Some(Cutoff::AtBound) {
            self.lower_next_bound(self.bound + CostSum::from(1.0));
        }
        cutoff.is_some()
    }

    fn add(&mut self, entry: Entry<M::State, M::Cost>) {
        let index = self.entries.len();
        if self.has_one_entry_per_state()
            && let Some(older) = self.current.insert(entry.state.clone(), index)
        {
            self.open.remove(&self.place(older));
            self.entries[older].standing = Standing::Gone;
        }
        self.entries.push(Entry { standing: Standing::Open, ..entry });
        if !self.habits.lists_cut_off && self.cuts_off(index) {
            self.entries[index].standing = Standing::Closed(self.taken);
        } else {
            self.open.insert(self.place(index));
        }
    }

    fn begin_round_if_due(&mut self) {
        while self.open.is_empty()
            && self.goal.is_none()
            && let Some(bound) = self.next_bound.take()
        {
            self.bound = bound;
            self.add(self.root());
        }
    }

    /// An entry, and then each of its ancestors.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.entries[index].parent)
    }

    fn judge(&mut self, child: &Entry<M::State, M::Cost>, parent: usize) -> Reason {
        if self.strategy.algorithm.is_deepening() {
            let is_on_path = || self.lineage(parent).any(|above| self.entries[above].state == child.state);
            if !self.strategy.tree_search && is_on_path() {
                return Reason::OnPath;
            } else if self.f(child).exceeds(self.bound) {
                self.lower_next_bound(self.f(child));
                return Reason::OverBound;
            }
        }
        let Some(known) = self.current.get(&child.state).map(|&known| &self.entries[known]) else {
            return Reason::Added;
        };
        let is_cheaper = known.g_sum.exceeds(child.g_sum);
        let must_revisit = self.deepest.is_some();
        let minds_cost = must_revisit || !matches!(self.strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs);
        match known.standing {
            Standing::Open if self.habits.renews || is_cheaper && minds_cost => Reason::Updated,
            _ if !is_cheaper => Reason::NoBetter,
            _ if must_revisit || minds_cost && self.strategy.reopen => Reason::Reopened,
            _ => Reason::StaysClosed,
        }
    }

    fn expand(&mut self, index: usize) -> Result<(), Error> {
        self.expanded += 1;
        let mut edges = Vec::new();
        self.model.successors(&self.entries[index].state, |_, next, cost| edges.push((next, cost)));
        let grandparent = self.entries[index].parent.filter(|_| !self.strategy.tree_search);
        edges.retain(|(next, _)| grandparent.is_none_or(|above| self.entries[above].state != *next));
        for (state, cost) in edges {
            let ends_here = self.strategy.goal_test == GoalTest::Generate && self.model.is_goal(&state);
            let mut child = self.child(index, state, cost)?;
            child.reason = if ends_here { Reason::Added } else { self.judge(&child, index) };
            if matches!(child.reason, Reason::Added | Reason::Updated | Reason::Reopened) {
                self.add(child);
            } else {
                self.entries.push(child);
            }
            if ends_here {
                self.goal = Some(self.entries.len() - 1);
                break;
            }
        }
        Ok(())
    }

    /// The entries that may leave OPEN now.
    pub fn allowed(&self) -> impl Iterator<Item = usize> {
        let last = self.last_allowed_place();
        self.open.iter().take_while(move |&&place| Some(place) <= last).map(|&(_, index)| index)
    }

    /// The length of the list of the nodes that were taken, the goal left out.
    pub fn listed(&self) -> u64 {
        let has_taken_goal = self.goal.is_some_and(|goal| self.entries[goal].standing != Standing::Open);
        (self.taken - usize::from(has_taken_goal)) as u64
    }

    pub fn has_ended(&self) -> bool {
        self.allowed().next().is_none()
    }

    /// Moves an allowed entry to CLOSED, and expands it unless it is a goal or too deep.
    pub fn take(&mut self, index: usize) -> Result<(), Error> {
        self.taken += 1;
        self.open.remove(&self.place(index));
        self.entries[index].standing = Standing::Closed(self.taken);
        if self.model.is_goal(&self.entries[index].state) {
            self.goal = Some(index);
        } else if !self.cuts_off(index) {
            self.expand(index)?;
        }
        self.begin_round_if_due();
        Ok(())
    }

    /// The entry by which a state may leave OPEN now, or why it may not. `name_of` says what the student calls a state.
    pub fn permit(&self, state: &M::State, name_of: &dyn Fn(&M::State) -> String) -> Result<usize, Message> {
        let name = || name_of(state);
        let Some(best) = self.allowed().next() else {
            return Err(message!(
                if self.goal.is_some() { "grade.after-goal" } else { "grade.open-empty" },
                state = name()
            ));
        };
        let in_open =
            || self.open.iter().map(|&(_, index)| index).find(|&index| self.entries[index].state == *state);
        let found = if self.has_one_entry_per_state() { self.current.get(state).copied() } else { in_open() };
        let Some(index) = found else { return Err(message!("grade.not-in-open", state = name())) };
        if let Standing::Closed(step) = self.entries[index].standing {
            return Err(message!("grade.closed", state = name(), step = step));
        } else if Some(self.place(index)) <= self.last_allowed_place() {
            return Ok(index);
        }
        let key = match self.strategy.algorithm {
            _ if self.goes_deep() => "grade.not-deepest",
            Algorithm::Bfs => "grade.not-shallowest",
            Algorithm::Dijkstra => "grade.not-least-g",
            Algorithm::Greedy => "grade.not-least-h",
            _ => "grade.not-least-f",
        };
        let oldest_best = self.allowed().min().unwrap_or(best);
        let [own, best] = [index, oldest_best].map(|index| self.describe(index));
        let [value, least] =
            [&own, &best].map(|node| if self.goes_deep() { node.depth.into() } else { node.f });
        let [value, least] = told_apart(value, least);
        Err(message!(
            key,
            state = name(),
            value = value,
            g = Number(own.g),
            h = Number(own.h),
            other = name_of(&self.entries[oldest_best].state),
            least = least
        ))
    }
}
