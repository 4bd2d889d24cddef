//! A path through a graph, as a game: it is what `check` replays.

use super::adjacency::NodeId;
use super::{Move, Puzzle, read};
use crate::base::error::{Error, error};
use crate::input::log::{Log, Purpose};
use crate::input::title_words;
use crate::play::{self, BadMove, Rules, check_count};

impl Puzzle {
    /// Where a move leads from `here` and what it costs, if it is an edge from there.
    fn follow(&self, here: NodeId, next: &Move) -> Option<(NodeId, f64)> {
        let to = self.graph.given().id(next.to()).filter(|_| next.from() == self.graph.name(here))?;
        let link = self.graph.forward().of(here).iter().find(|link| link.node == to)?;
        Some((to, self.graph.value(link.units)))
    }

    fn read_nodes(&self, text: &str, max: usize, moves: &mut Vec<Move>) -> Result<(), Error> {
        let log = Log::new(text, None)?;
        let is_goal = |node: &NodeId| self.has_goal(*node);
        let listings = log.listings(&read::find_nodes(&log, self)?, Purpose::Path, &self.start, &is_goal)?;
        if let Some(word) = title_words(text).next().filter(|_| listings.readings.is_empty()) {
            let given = self.graph.given();
            if given.about.is_some() {
                let first = self.graph.forward().of(self.start).first();
                let action =
                    first.and_then(|link| self.graph.action(self.start, link.node)).unwrap_or_default();
                return Err(error!(
                    UnknownName,
                    "classic.unread-answer",
                    state = self.start(),
                    action = action
                ));
            }
            given.find(word)?;
        }
        let step = |from: &NodeId, to: &NodeId, number: usize| {
            let next = Move::new(self.graph.name(*from), self.graph.name(*to));
            check_count(number, max)?;
            self.check_move(from, &next, number).map(|()| next)
        };
        listings.follow(&self.start, is_goal, step, moves)
    }
}

impl play::Puzzle for Puzzle {
    type Move = Move;
}

impl Rules for Puzzle {
    type State = NodeId;

    fn initial(&self) -> NodeId {
        self.start
    }

    fn starting_at(&self, start: NodeId) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, &node: &NodeId) -> bool {
        self.has_goal(node)
    }

    fn position(&self, node: &NodeId) -> String {
        self.format_state(node)
    }

    fn format_state(&self, &node: &NodeId) -> String {
        self.graph.name(node).to_owned()
    }

    fn legal_moves(&self, &node: &NodeId) -> Vec<Move> {
        let from = self.graph.name(node);
        self.graph.children(from).map(|(to, _)| Move::new(from, to)).collect()
    }

    fn check_move(&self, &here: &NodeId, next: &Move, number: usize) -> Result<(), Error> {
        let from = self.graph.name(here);
        let missing = || error!(IllegalMove, "graph.no-edge", number = number, from = from, to = next);
        self.follow(here, next).map(drop).ok_or_else(missing)
    }

    fn play(&self, here: &mut NodeId, next: &Move) -> f64 {
        let (to, cost) = self.follow(*here, next).expect("a legal move is an edge");
        *here = to;
        cost
    }

    fn take_back(&self, here: &mut NodeId, last: &Move) -> f64 {
        *here = self.graph.given().id(last.from()).expect("a legal move leaves a node");
        self.play(&mut here.clone(), last)
    }

    const MAX_MOVES: usize = 1 << 20;

    /// The names of the actions, or the nodes of the path, with or without the start.
    fn read_moves_into(&self, text: &str, max: usize, moves: &mut Vec<Move>) -> Result<(), BadMove> {
        match read::actions(self, text, max, moves) {
            Some(read) => read,
            None => self.read_nodes(text, max, moves).map_err(BadMove::in_list),
        }
    }
}
