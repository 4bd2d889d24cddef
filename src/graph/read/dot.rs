//! Graphviz's language. An edge's cost is its `label` or `weight`, and a node may have `h`.

use super::dot_tokens::Token::{self, Arrow, Mark, Word};
use super::dot_tokens::tokenize;
use super::draft::{Draft, number};
use super::fields::{is_among, uncommented};
use super::vocabulary::{COST, ESTIMATES};
use crate::base::error::{Error, Place, refuse};
use crate::input::Text;

const DEEPEST: usize = 32;

type Attributes<'a> = Vec<(&'a str, &'a str)>;

pub(super) fn fits(text: &Text) -> bool {
    let mut lines = text.lines().take(40).map(|line| uncommented(line.text).trim());
    let opens_graph = |line: &str| {
        let line = line.rsplit("*/").next().unwrap_or(line).trim_start();
        let word = line.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        is_among(word, &["digraph", "strict"]) || is_among(word, &["graph"]) && !line.contains([':', '='])
    };
    lines.any(opens_graph) && text.lines().any(|line| line.text.contains('{'))
}

struct Parser<'t, 'a> {
    rest: &'t [(Token<'a>, Place)],
    /// That of the last token taken.
    place: Place,
    /// What `edge [...]` has set.
    usual: Attributes<'a>,
    draft: &'t mut Draft,
}

/// The first attribute among `names` that is a number, or else the first of them at all.
fn value_among<'a>(attributes: &Attributes<'a>, names: &[&str]) -> Option<&'a str> {
    let values =
        || attributes.iter().filter(|(name, _)| is_among(name, names)).map(|(_, value)| value.trim());
    values().find(|value| number(value).is_some()).or(values().next())
}

impl<'a> Parser<'_, 'a> {
    fn take(&mut self) -> Result<Token<'a>, Error> {
        let (&(token, place), rest) = self.rest.split_first().ok_or_else(|| self.fault())?;
        self.place = place;
        self.rest = rest;
        Ok(token)
    }

    fn next_is(&self, token: Token) -> bool {
        self.rest.first().is_some_and(|(next, _)| *next == token)
    }

    fn pass(&mut self, mark: char) -> bool {
        self.next_is(Mark(mark)) && self.take().is_ok()
    }

    fn fault(&self) -> Error {
        refuse!(UnknownToken, "graph.bad-dot")
    }

    fn word(&mut self) -> Result<&'a str, Error> {
        if let Word(word) = self.take()? { Ok(word) } else { Err(self.fault()) }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>, Error> {
        let mut attributes = Vec::new();
        while self.pass('[') {
            while !self.pass(']') {
                let name = self.word()?;
                attributes.push((name, if self.pass('=') { self.word()? } else { "" }));
                let _ = self.pass(',') || self.pass(';');
            }
        }
        Ok(attributes)
    }

    /// The nodes of the statements up to a closing brace.
    fn block(&mut self, depth: usize) -> Result<Vec<&'a str>, Error> {
        if depth > DEEPEST {
            return Err(self.fault());
        }
        let outer = self.usual.clone();
        let mut nodes = Vec::new();
        while !self.pass('}') {
            if !self.pass(';') && !self.pass(',') {
                nodes.extend(self.statement(depth)?);
            }
        }
        self.usual = outer;
        Ok(nodes)
    }

    /// One node, or those of a subgraph.
    fn operand(&mut self, depth: usize) -> Result<Vec<&'a str>, Error> {
        match self.take()? {
            Mark('{') => self.block(depth + 1),
            Word("subgraph") => {
                while !self.pass('{') {
                    self.word()?;
                }
                self.block(depth + 1)
            }
            Word(name) => {
                // A port says only where an edge is drawn.
                while self.pass(':') {
                    self.word()?;
                }
                self.draft.builder.node(name)?;
                Ok(vec![name])
            }
            _ => Err(self.fault()),
        }
    }

    fn statement(&mut self, depth: usize) -> Result<Vec<&'a str>, Error> {
        match *self.rest {
            [(Word(_), _), (Mark('='), _), ..] => (0..3).try_for_each(|_| self.take().map(drop))?,
            [(Word(kind @ ("graph" | "node" | "edge")), _), ..] => {
                self.take()?;
                let attributes = self.attributes()?;
                if kind == "edge" {
                    self.usual.splice(..0, attributes);
                }
            }
            _ => return self.chain(depth),
        }
        Ok(Vec::new())
    }

    /// `A [h=3]`, or `A -> B -> {C D} [label=2]`.
    fn chain(&mut self, depth: usize) -> Result<Vec<&'a str>, Error> {
        let mut operands = vec![self.operand(depth)?];
        let mut is_one_way = false;
        while self.next_is(Arrow(true)) || self.next_is(Arrow(false)) {
            is_one_way = self.take()? == Arrow(true);
            operands.push(self.operand(depth)?);
        }
        let attributes = self.attributes()?;
        if let ([nodes], Some(h)) = (&operands[..], value_among(&attributes, ESTIMATES)) {
            nodes.iter().try_for_each(|name| self.draft.add_estimate(name, h))?;
        }
        let cost = value_among(&attributes, COST).or(value_among(&self.usual, COST));
        self.draft.note_unused(attributes.iter().copied().filter(|_| operands.len() > 1));
        let direction = value_among(&attributes, &["dir"]).or(value_among(&self.usual, &["dir"]));
        is_one_way &= !matches!(direction, Some("both" | "none"));
        for pair in operands.windows(2) {
            for (&from, &to) in pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to))) {
                let ends = if direction == Some("back") { [to, from] } else { [from, to] };
                self.draft.add_edge(ends, cost, is_one_way)?;
            }
        }
        Ok(operands.concat())
    }

    fn graph(&mut self) -> Result<(), Error> {
        while !self.pass('{') {
            self.word()?;
        }
        self.block(0)?;
        self.pass(';');
        if self.take().is_ok() { Err(self.fault()) } else { Ok(()) }
    }
}

pub(super) fn read(text: &Text, draft: &mut Draft) -> Result<(), Error> {
    let tokens = tokenize(text)?;
    let mut parser = Parser { rest: &tokens, place: Place { line: 1, column: 1 }, usual: Vec::new(), draft };
    parser.graph().map_err(|error| error.at(parser.place))
}
