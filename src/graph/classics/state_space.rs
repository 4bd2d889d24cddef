//! A small problem's states, written out as a graph.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::base::error::{Error, error};
use crate::base::message::{Language, Message};
use crate::graph::Builder;
use crate::graph::adjacency::NodeId;

/// A larger graph would take more than a moment to write out.
const MAX_MOVES: usize = 200_000;

/// The rules of a problem whose moves each cost 1.
pub(super) trait Rules {
    type State: Copy + Eq + Hash;

    /// Whether every move can be taken back.
    const IS_REVERSIBLE: bool;

    /// The problem in words, and how its states are written.
    fn about(&self) -> Message;

    /// The start, and a goal that is a node even if it is out of reach.
    fn ends(&self) -> [Self::State; 2];

    fn is_goal(&self, state: Self::State) -> bool {
        state == self.ends()[1]
    }

    /// Each legal move with its name, and where it leads.
    fn moves(&self, state: Self::State) -> Vec<(Message, Self::State)>;

    fn name(&self, state: Self::State, language: Language) -> String;

    /// The numbers by which courses write a state, such as `3,3,1`.
    fn alias(&self, _state: Self::State) -> Option<String> {
        None
    }

    /// A consistent h.
    fn estimate(&self, _state: Self::State) -> Option<u32> {
        None
    }
}

pub(in crate::graph) struct StateSpace {
    pub builder: Builder,
    pub start: String,
    pub goals: Vec<String>,
}

struct Explorer<'a, R: Rules> {
    rules: &'a R,
    language: Language,
    builder: Builder,
    /// By their nodes.
    states: Vec<R::State>,
    nodes: FxHashMap<R::State, NodeId>,
}

impl<R: Rules> Explorer<'_, R> {
    fn node_of(&mut self, state: R::State) -> Result<NodeId, Error> {
        if let Some(&node) = self.nodes.get(&state) {
            return Ok(node);
        }
        let node = self.builder.add_node(&self.rules.name(state, self.language))?;
        self.builder.estimates[node as usize] = self.rules.estimate(state).map(f64::from);
        self.builder.aliases.extend(self.rules.alias(state).map(|alias| (alias, node)));
        self.states.push(state);
        self.nodes.insert(state, node);
        Ok(node)
    }

    fn expand(&mut self, from: NodeId) -> Result<(), Error> {
        for (action, next) in self.rules.moves(self.states[from as usize]) {
            let to = self.node_of(next)?;
            // Two moves may lead to one state, and the first stands for both.
            if self.builder.actions.contains_key(&[from, to]) {
                continue;
            }
            self.builder.actions.insert([from, to], action.text(self.language));
            if !R::IS_REVERSIBLE || from < to {
                self.builder.join([from, to], 1.0, !R::IS_REVERSIBLE)?;
            }
        }
        if self.builder.actions.len() > MAX_MOVES {
            return Err(error!(TooLarge, "classic.too-many-moves", most = MAX_MOVES));
        }
        Ok(())
    }
}

/// Every state that the start leads to.
pub(super) fn explore<R: Rules>(rules: &R, language: Language) -> Result<StateSpace, Error> {
    let mut explorer = Explorer {
        rules,
        language,
        builder: Builder::new(),
        states: Vec::new(),
        nodes: FxHashMap::default(),
    };
    let [start, goal] = rules.ends();
    let mut next = explorer.node_of(start)?;
    while (next as usize) < explorer.states.len() {
        explorer.expand(next)?;
        next += 1;
    }
    if !explorer.states.iter().any(|&state| rules.is_goal(state)) {
        explorer.node_of(goal)?;
    }
    let Explorer { mut builder, states, .. } = explorer;
    builder.about = Some(rules.about());
    let goals = states.into_iter().zip(&builder.names).filter(|&(state, _)| rules.is_goal(state));
    let goals = goals.map(|(_, name)| name.clone()).collect();
    Ok(StateSpace { start: builder.names[0].clone(), goals, builder })
}
