//! A board given as the moves that scramble the goal, as speed-solvers share them.

use super::goal::read_goal;
use super::options::{Format, ReadOptions};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::message;
use crate::solver::Reading;
use crate::tiles::{Goal, Notation, Puzzle};

const MAX_MOVES: usize = 1 << 20;

/// Whether a text is only directions and their counts.
pub(super) fn is_scramble(text: &str) -> bool {
    let is_direction = |letter: char| letter.is_ascii() && Direction::from_letter(letter).is_some();
    let is_between = |other: char| other.is_ascii_digit() || other.is_whitespace() || other == ',';
    text.trim_start().starts_with(is_direction)
        && text.chars().all(|next| is_direction(next) || is_between(next))
}

pub(super) fn read_scramble(text: &str, options: &ReadOptions) -> Result<Reading<Puzzle>, Error> {
    let goal = options.goal.as_deref().unwrap_or(Goal::Ordered.name());
    if options.size.is_none() && goal.parse::<Goal>().is_ok() {
        return Err(error!(NeedsSize, "tiles.scramble-needs-size"));
    }
    let goal = read_goal(goal, options.size)?;
    let read = |notation: Notation| notation.read(&goal, text, MAX_MOVES).map(|moves| (notation, moves));
    let first_letter = text.trim_start().get(..1).unwrap_or_default();
    // Speed-solvers name the way that the tiles go. From a corner, only one of the two readings stays on the board.
    let (notation, moves) = match options.notation {
        Some(notation) => read(notation),
        None if Notation::Blank.read(&goal, first_letter, 1).is_err() => read(Notation::Tile),
        None => read(Notation::Blank).or_else(|error| read(Notation::Tile).map_err(|_| error)),
    }
    .map_err(|error| error.within(message!("tiles.in-scramble")))?;
    let mut start = goal.clone();
    for direction in moves {
        start.slide(direction);
    }
    let mut notes = vec![message!("note.scramble", notation = notation)];
    notes.extend(options.goal.is_none().then(|| message!("note.default-goal")));
    Ok(Reading::new(Puzzle::new(start, goal)?.notation(notation), notes, Format::Scramble.name()))
}
