//! An answer that names its moves, as in `2 cannibals cross, 1 cannibal returns` or `1:A->C 0:C->G`.

use std::collections::BTreeSet;

use crate::base::error::error;
use crate::base::text::excerpt;
use crate::graph::{Move, Puzzle};
use crate::input::MoveText;
use crate::play::{BadMove, check_count};

/// The longest of the names that a text begins with.
fn leading_name<'a>(text: &MoveText, names: &BTreeSet<&'a str>) -> Option<&'a str> {
    let begins = |name: &&str| {
        text.rest().split_at_checked(name.len()).is_some_and(|(head, tail)| {
            head.eq_ignore_ascii_case(name) && !tail.starts_with(|next: char| next.is_ascii_alphanumeric())
        })
    };
    names.iter().copied().filter(begins).max_by_key(|name| name.len())
}

/// Passes separators and numbers, and then gives the name that follows them, if one does.
fn next_name<'a>(text: &mut MoveText, names: &BTreeSet<&'a str>) -> Option<&'a str> {
    loop {
        let found = leading_name(text, names);
        if found.is_some() || !text.pass_filler() {
            return found;
        }
    }
}

/// Reads the moves, or gives `None` if the text does not begin with an action, or a label such as `Path:` and one.
pub(in crate::graph) fn actions(
    puzzle: &Puzzle,
    text: &str,
    max: usize,
    moves: &mut Vec<Move>,
) -> Option<Result<(), BadMove>> {
    let given = puzzle.graph.given();
    let names = BTreeSet::from_iter(given.actions.values().map(String::as_str));
    if names.is_empty() {
        return None;
    }
    let after_label =
        text.split_once([':', '：']).filter(|(label, _)| !label.contains('\n')).map(|(_, rest)| rest);
    let is_actions = |text: &&str| {
        next_name(&mut MoveText::new(text), &names).is_some_and(|name| given.id(name).is_none())
    };
    let text = std::iter::once(text).chain(after_label).find(is_actions)?;
    Some(follow(puzzle, MoveText::new(text), &names, max, moves))
}

fn follow(
    puzzle: &Puzzle,
    mut text: MoveText,
    names: &BTreeSet<&str>,
    max: usize,
    moves: &mut Vec<Move>,
) -> Result<(), BadMove> {
    let graph = &puzzle.graph;
    let mut here = puzzle.start;
    while let Some(name) = next_name(&mut text, names) {
        let number = moves.len() + 1;
        check_count(number, max)?;
        let mut children = graph.forward().of(here).iter().map(|link| link.node);
        let next = children.find(|&child| graph.action(here, child) == Some(name)).ok_or_else(|| {
            BadMove::illegal(error!(
                IllegalMove,
                "graph.no-action",
                number = number,
                text = name,
                from = graph.name(here)
            ))
        })?;
        moves.push(Move::new(graph.name(here), graph.name(next)));
        text.pass_move(name.len());
        here = next;
    }
    match text.rest().lines().next() {
        None => Ok(()),
        Some(rest) => Err(BadMove::unreadable(error!(
            IllegalMove,
            "graph.not-an-action",
            number = moves.len() + 1,
            text = excerpt(rest),
            example = names.first().copied().unwrap_or_default()
        ))),
    }
}
