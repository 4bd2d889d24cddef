//! A puzzle whose moves are pushes, and how those are written.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::text::excerpt;
use crate::input::move_words;
use crate::play::{BadMove, check_count};
use crate::solver::Reading;
use crate::tiles::{Board, Notation, Puzzle, ReadOptions};

/// One move of the multi-tile metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Push {
    /// The direction in which the blank goes.
    pub direction: Direction,
    /// How many tiles move.
    pub tiles: u8,
}

impl Push {
    pub(super) fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }

    /// Plays it and gives the last tile that moved, or `None` if the edge stopped it short.
    pub(super) fn play(self, board: &mut Board) -> Option<u16> {
        (0..self.tiles).try_fold(None, |_, _| board.slide(self.direction).map(Some))?
    }

    /// Each run of single moves in one direction, as a push.
    pub(super) fn merging(moves: &[Direction]) -> Vec<Self> {
        let push = |run: &[Direction]| Self { direction: run[0], tiles: run.len() as u8 };
        moves.chunk_by(Direction::eq).map(push).collect()
    }

    /// `L`, or `L3`.
    fn letters(self, notation: Notation) -> Cow<'static, str> {
        let as_written = if notation == Notation::Tile { self.reversed() } else { self };
        match self.tiles {
            1 => as_written.direction.letter().into(),
            tiles => format!("{}{tiles}", as_written.direction.letter()).into(),
        }
    }
}

/// Each push from a board, with where it leads.
pub(in crate::tiles) fn pushes(board: &Board, order: [Direction; 4]) -> impl Iterator<Item = (Push, Board)> {
    order.into_iter().flat_map(|direction| {
        let mut next = board.clone();
        (1..).map_while(move |tiles| next.slide(direction).map(|_| (Push { direction, tiles }, next.clone())))
    })
}

/// A [`Puzzle`] in the speed-solvers' count, where a push of several tiles in one line is one move.
///
/// ```
/// use huarong::Solver;
/// use huarong::tiles::{MultiPuzzle, Puzzle};
///
/// let single: Puzzle = "0 2 3/1 5 6/4 7 8".parse()?;
/// let puzzle = MultiPuzzle::new(single);
/// let outcome = Solver::new().solve(&puzzle)?;
/// assert_eq!(puzzle.write_moves(&outcome.solution().unwrap().moves), ["D2", "R2"]);
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MultiPuzzle {
    pub(super) single: Puzzle,
}

impl MultiPuzzle {
    /// The same start, goal and notation, counted in pushes.
    pub fn new(single: Puzzle) -> Self {
        Self { single }
    }

    /// As [`Puzzle::read`].
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Puzzle::read(bytes, options).map(Self::of_reading)
    }

    pub(crate) fn of_reading(
        Reading { puzzle, mut notes, format, search }: Reading<Puzzle>,
    ) -> Reading<Self> {
        notes.retain(|note| *note != Puzzle::multi_record_note());
        Reading { puzzle: Self::new(puzzle), notes, format, search }
    }

    /// The same puzzle, counted a tile at a time.
    pub fn single(&self) -> &Puzzle {
        &self.single
    }

    /// Writes moves that are played from the start. By number, a push is named for its farthest tile.
    pub fn write_moves(&self, moves: &[Push]) -> Vec<Cow<'static, str>> {
        self.write_from(self.single.start(), moves)
    }

    /// The moves as one word, such as `U2LD3R`.
    pub fn write_compact(&self, moves: &[Push]) -> String {
        moves.iter().map(|push| push.letters(self.single.written_as())).collect()
    }

    pub(super) fn write_from(&self, start: &Board, moves: &[Push]) -> Vec<Cow<'static, str>> {
        let mut board = start.clone();
        let write = |push: &Push| match self.single.written_as() {
            Notation::Number => push.play(&mut board).unwrap_or(0).to_string().into(),
            notation => push.letters(notation),
        };
        moves.iter().map(write).collect()
    }

    /// Reads tiles' numbers, each of which pushes every tile between it and the blank.
    pub(super) fn read_numbers(&self, text: &str, max: usize, moves: &mut Vec<Push>) -> Result<(), BadMove> {
        let mut board = self.single.start().clone();
        let has_one_digit = board.tiles().len() <= 10;
        let split =
            |word: String| if has_one_digit { word.chars().map(String::from).collect() } else { vec![word] };
        for (word, number) in move_words(text).flat_map(split).zip(1..) {
            check_count(number, max)?;
            let tile: u16 = word.parse().map_err(|_| {
                BadMove::unreadable(error!(
                    IllegalMove,
                    "tiles.not-a-number",
                    number = number,
                    text = excerpt(&word)
                ))
            })?;
            let found = pushes(&board, Direction::ALL).find(|(_, next)| board.tiles()[next.blank()] == tile);
            let (push, next) = found.ok_or_else(|| {
                BadMove::illegal(error!(IllegalMove, "tiles.not-in-line", number = number, tile = tile))
            })?;
            moves.push(push);
            board = next;
        }
        Ok(())
    }
}

impl Puzzle {
    /// The moves as one word, with each run counted, such as `U2LD3R`.
    pub fn write_compact(&self, moves: &[Direction]) -> String {
        Push::merging(moves).iter().map(|push| push.letters(self.written_as())).collect()
    }
}
