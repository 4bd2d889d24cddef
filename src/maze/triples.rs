//! A path as `(i, j, d)` triples: each cell, and the number of the direction that leaves it.

use super::{Move, Puzzle};
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, fold_width};
use crate::play::{BadMove, check_count};

/// The directions from 1, clockwise from the east as in Yan and Wu's "Data Structures", and then the diagonals.
const NUMBERED: [Move; 8] = [
    Move::Right,
    Move::Down,
    Move::Left,
    Move::Up,
    Move::DownRight,
    Move::DownLeft,
    Move::UpLeft,
    Move::UpRight,
];

/// A cell's two numbers, and its direction as it was written.
pub(super) type Triple = ((usize, usize), String);

/// The triples of a text that has brackets around each, and no number outside them.
pub(super) fn find_triples(text: &str) -> Option<Vec<Triple>> {
    if !text.contains(['(', '（', '[']) {
        return None;
    }
    let text = String::from_iter(text.chars().map(fold_width));
    let mut triples = Vec::new();
    for piece in text.split(['(', '[']).skip(1) {
        let (inside, after) = piece.split_once([')', ']']).unwrap_or(("", piece));
        if after.contains(|next: char| next.is_ascii_digit()) {
            return None;
        } else if !inside.is_empty() {
            let [first, second, direction] = Vec::from_iter(inside.split(',').map(str::trim))[..] else {
                return None;
            };
            triples.push((
                (first.parse().ok()?, second.parse().ok()?),
                direction.trim_matches(['\'', '"']).to_owned(),
            ));
        }
    }
    (!triples.is_empty()).then_some(triples)
}

impl Puzzle {
    /// Each cell of a path as the map [writes](super::Map::cells) it, with the direction that leaves it: 1 to 4 for
    /// east, south, west and north, 5 to 8 for south-east, south-west, north-west and north-east, and 0 at the end.
    ///
    /// # Errors
    /// As for [`path`](Self::path).
    pub fn triples(&self, moves: &[Move]) -> Result<Vec<[usize; 3]>, Error> {
        let numbers =
            moves.iter().filter_map(|next| Some(NUMBERED.iter().position(|known| known == next)? + 1));
        let triple = |(cell, number)| {
            let (first, second) = self.map.notation().to_pair(cell);
            [first, second, number]
        };
        Ok(self.path(moves)?.into_iter().zip(numbers.chain([0])).map(triple).collect())
    }

    /// The moves between the cells of these triples. Books number the directions in several ways, so any numbering is
    /// taken that is kept to throughout. The last direction counts only if its cell is no goal.
    pub(super) fn read_triples(
        &self,
        triples: &[Triple],
        max: usize,
        moves: &mut Vec<Move>,
    ) -> Result<(), BadMove> {
        let notation = self.map.notation();
        if notation.to_pair(self.start()) != triples[0].0 {
            let ((x, y), start) = (triples[0].0, self.map.write_cell(self.start));
            return Err(BadMove::unreadable(error!(
                IllegalMove,
                "maze.triples-start",
                x = x,
                y = y,
                start = start
            )));
        }
        let mut meanings: Vec<(&str, Move)> = Vec::new();
        let mut cell = self.start;
        for (index, (_, written)) in triples.iter().enumerate() {
            let number = index + 1;
            let known = meanings.iter().find(|(own, _)| own == written).map(|&(_, meaning)| meaning);
            let next = match triples.get(number) {
                Some(&(pair, _)) => {
                    let leads_there =
                        |&(_, to): &(Move, _)| notation.to_pair(self.map.grid.locate(to)) == pair;
                    let (next, _) = self.exits(cell).find(leads_there).ok_or_else(|| {
                        let (from, to) = (self.map.write_cell(cell), format!("{},{}", pair.0, pair.1));
                        BadMove::illegal(error!(
                            IllegalMove,
                            "moves.not-adjacent",
                            number = number,
                            from = from,
                            to = to
                        ))
                    })?;
                    next
                }
                None if self.goals.index_of(cell).is_some() => break,
                None => {
                    let is_usual = meanings.iter().all(|&(own, meaning)| usual_meaning(own) == Some(meaning));
                    let Some(next) = known.or(usual_meaning(written).filter(|_| is_usual)) else { break };
                    next
                }
            };
            if meanings.iter().any(|&(own, meaning)| (own == written) != (meaning == next)) {
                let text = excerpt(written);
                return Err(BadMove::illegal(error!(
                    IllegalMove,
                    "maze.triples-direction",
                    number = number,
                    text = text
                )));
            }
            meanings.extend(known.is_none().then_some((written.as_str(), next)));
            check_count(number, max)?;
            cell = self.try_move(cell, next, number).map_err(BadMove::illegal)?;
            moves.push(next);
        }
        Ok(())
    }
}

fn usual_meaning(written: &str) -> Option<Move> {
    NUMBERED.get(written.parse::<usize>().ok()?.checked_sub(1)?).copied()
}
