//! The goals that have names.

use super::board::{Board, Tiles, check_size};
use crate::base::choice::choice_enum;
use crate::base::error::Error;
use crate::base::geometry::{Direction, Size};
use crate::base::message::Message;

choice_enum! {
    /// A goal that exists at every size.
    #[derive(Default)]
    pub enum Goal as "goal" {
        /// `1 2 3/4 5 6/7 8 0`.
        #[default]
        Ordered = "ordered",
        /// Clockwise inward: `1 2 3/8 0 4/7 6 5`.
        Spiral = "spiral",
        /// `0 1 2/3 4 5/6 7 8`.
        BlankFirst = "blank-first",
        /// Every second row reversed: `1 2 3/6 5 4/7 8 0`.
        Snake = "snake",
    }
}

impl Goal {
    /// What a player would call it.
    pub fn title(self) -> Message {
        Message::new(match self {
            Self::Ordered => "tiles.goal-ordered",
            Self::Spiral => "tiles.goal-spiral",
            Self::BlankFirst => "tiles.goal-blank-first",
            Self::Snake => "tiles.goal-snake",
        })
    }

    /// This goal at `size`.
    ///
    /// # Errors
    /// If the size is outside 2x2 to 64x64.
    pub fn board(self, size: Size) -> Result<Board, Error> {
        check_size(size)?;
        Ok(self.at(size))
    }

    /// This goal at the size of an existing board.
    pub(crate) fn at(self, size: Size) -> Board {
        let cells = size.cells() as u16;
        let mut tiles: Tiles = (1..cells).chain([0]).collect();
        match self {
            Self::Ordered => {}
            Self::BlankFirst => tiles.rotate_right(1),
            Self::Snake => tiles.chunks_mut(size.width).skip(1).step_by(2).for_each(<[u16]>::reverse),
            Self::Spiral => {
                tiles.fill(0);
                let mut cell = 0;
                let mut heading = Direction::Right as usize;
                for tile in 1..cells {
                    tiles[cell] = tile;
                    let ahead = |heading: usize| {
                        size.neighbour(cell, Direction::ALL[heading % 4]).filter(|&next| tiles[next] == 0)
                    };
                    if ahead(heading).is_none() {
                        // The directions are listed clockwise.
                        heading += 1;
                    }
                    cell = ahead(heading).unwrap_or(cell);
                }
            }
        }
        Board::trusted(size, tiles)
    }

    /// The named goals that `board` can reach.
    pub fn reachable_from(board: &Board) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|goal| board.reaches(&goal.at(board.size()))).collect()
    }

    /// The name of `board`, if it has one.
    pub fn of(board: &Board) -> Option<Self> {
        Self::ALL.iter().copied().find(|goal| goal.at(board.size()) == *board)
    }
}
