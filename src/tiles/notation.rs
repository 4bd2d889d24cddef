//! The three ways to write a move.

use std::borrow::Cow;

use super::Board;
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::text::excerpt;
use crate::input::{is_directions, move_words, take_direction, take_number};
use crate::play::{BadMove, check_count};

choice_enum! {
    /// What a written move names.
    #[derive(Default)]
    pub enum Notation as "notation" {
        /// The direction in which the blank goes.
        #[default]
        Blank = "blank",
        /// The direction in which the tile goes.
        Tile = "tile",
        /// The number of the tile.
        Number = "number",
    }
}

impl Notation {
    pub(super) fn write(self, start: &Board, moves: &[Direction]) -> Vec<Cow<'static, str>> {
        let mut board = start.clone();
        let write = |&direction: &Direction| match self {
            Self::Blank => Cow::Borrowed(direction.letter()),
            Self::Tile => Cow::Borrowed(direction.opposite().letter()),
            Self::Number => Cow::Owned(board.slide(direction).unwrap_or(0).to_string()),
        };
        moves.iter().map(write).collect()
    }

    pub(super) fn read(self, start: &Board, text: &str, max: usize) -> Result<Vec<Direction>, Error> {
        let mut moves = Vec::new();
        self.read_counting(start, text, max, false, &mut moves)?;
        Ok(moves)
    }

    /// With `joins_runs`, a refusal counts the moves before it as pushes.
    pub(super) fn read_counting(
        self,
        start: &Board,
        text: &str,
        max: usize,
        joins_runs: bool,
        moves: &mut Vec<Direction>,
    ) -> Result<(), BadMove> {
        let mut board = start.clone();
        let mut counted = 0;
        let mut words = move_words(text).peekable();
        let mut notation = self;
        while let Some(mut word) = words.next() {
            if ["blank", "space", "空格"].iter().any(|name| name.eq_ignore_ascii_case(&word)) {
                notation = Self::Blank;
                continue;
            }
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                word.extend(words.next_if(|next| spelt_direction(next).is_some()));
            }
            let mut rest = word.as_str();
            let first_number = counted + 1;
            let moves_before = moves.len();
            while !rest.is_empty() {
                let number = counted + 1;
                let (direction, times) = match (named_move(rest), notation) {
                    (Some((tile, direction)), _) => {
                        (notation, rest) = (Self::Tile, "");
                        let pushed =
                            tiles_pushed(&board, tile, direction).filter(|&count| count == 1 || joins_runs);
                        let blocked = || {
                            error!(
                                IllegalMove,
                                "tiles.cannot-slide",
                                number = number,
                                tile = tile,
                                text = direction
                            )
                        };
                        (direction, pushed.ok_or_else(blocked).map_err(BadMove::illegal)?)
                    }
                    (None, Self::Number) => (take_tile(&board, &mut rest, number)?, 1),
                    (None, _) => take_letter(&mut rest).ok_or_else(|| {
                        // `Lefft` is one word, and not L and then more.
                        let is_word =
                            word.starts_with(char::is_uppercase) && rest.starts_with(char::is_lowercase);
                        let (number, text) =
                            if is_word { (first_number, word.as_str()) } else { (number, rest) };
                        // Nor is `let` a move to the left that earns credit.
                        if rest.starts_with(char::is_lowercase) {
                            moves.truncate(moves_before);
                        }
                        BadMove::unreadable(error!(
                            IllegalMove,
                            "tiles.not-a-move",
                            number = number,
                            text = excerpt(text)
                        ))
                    })?,
                };
                let blank_direction = if notation == Self::Tile { direction.opposite() } else { direction };
                for _ in 0..times {
                    counted += usize::from(!joins_runs || moves.last() != Some(&blank_direction));
                    board.slide(blank_direction).ok_or_else(|| {
                        let is_prose = rest.starts_with(char::is_lowercase) && !is_directions(rest);
                        if is_prose {
                            moves.truncate(moves_before);
                        }
                        BadMove { error: off_board(counted, direction), is_illegal: !is_prose }
                    })?;
                    check_count(moves.len() + 1, max)?;
                    moves.push(blank_direction);
                }
            }
            notation = self;
        }
        Ok(())
    }
}

pub(super) fn off_board(number: usize, as_written: Direction) -> Error {
    error!(IllegalMove, "tiles.off-board", number = number, text = as_written)
}

/// The direction that a word spells out. A letter after a number is not enough, since `2U` may be a count.
fn spelt_direction(word: &str) -> Option<Direction> {
    let mut rest = word;
    take_direction(&mut rest).filter(|_| rest.is_empty() && word.len() > 1)
}

/// The tile and its direction in `7left` or `7向左`, which is how the page names a move.
fn named_move(mut word: &str) -> Option<(usize, Direction)> {
    let tile = take_number(&mut word)?;
    Some((tile, spelt_direction(word)?))
}

/// How many tiles move when this one goes towards the blank in this direction.
fn tiles_pushed(board: &Board, tile: usize, direction: Direction) -> Option<usize> {
    let behind = |&cell: &usize| board.size().neighbour(cell, direction.opposite());
    let line = std::iter::successors(Some(board.blank()), behind);
    line.map(|cell| usize::from(board.tiles()[cell])).position(|own| own == tile).filter(|&count| count > 0)
}

/// Takes a direction, or `R2` for `R R`, from the front of `text`.
fn take_letter(text: &mut &str) -> Option<(Direction, usize)> {
    let mut rest = *text;
    let direction = take_direction(&mut rest)?;
    let times = Some(take_number(&mut rest).unwrap_or(1)).filter(|&times| times > 0)?;
    *text = rest;
    Some((direction, times))
}

/// Takes a tile's number from the front of `text`: one digit where every tile has one, else the whole word.
fn take_tile(board: &Board, text: &mut &str, number: usize) -> Result<Direction, BadMove> {
    let is_digit = board.tiles().len() <= 10 && text.is_char_boundary(1);
    let (word, rest) = text.split_at(if is_digit { 1 } else { text.len() });
    let tile: u16 = word
        .parse()
        .map_err(|_| error!(IllegalMove, "tiles.not-a-number", number = number, text = excerpt(word)))
        .map_err(BadMove::unreadable)?;
    *text = rest;
    let beside = board.size().neighbours(board.blank()).find(|&(_, cell)| board.tiles()[cell] == tile);
    beside
        .map(|(direction, _)| direction)
        .ok_or_else(|| error!(IllegalMove, "tiles.not-beside", number = number, tile = tile))
        .map_err(BadMove::illegal)
}
