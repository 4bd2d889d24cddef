//! Translates between the user's boards and the tables', which are turned to suit the goal and numbered along a snake.

use super::layout::snake;
use super::partition::{MAX_CELLS, Plan};
use super::placing::SnakeBoard;
use crate::base::geometry::{Direction, Size};
use crate::tiles::Board;

pub(super) struct Frame {
    /// The tables' number for each of the user's cells, and back.
    to_table: [u8; MAX_CELLS],
    to_user: [u8; MAX_CELLS],
    home_of_tile: [u8; MAX_CELLS],
    /// The tables' direction for each of the user's, and back.
    table_direction: [Direction; 4],
    user_direction: [Direction; 4],
}

impl Frame {
    pub fn new(plan: Plan, goal: &Board) -> Self {
        let mut to_table = [0; MAX_CELLS];
        let mut to_user = [0; MAX_CELLS];
        let mut home_of_tile = [0; MAX_CELLS];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let number = snake(plan.size, plan.symmetry.apply(goal.size(), cell));
            to_table[cell] = number as u8;
            to_user[number] = cell as u8;
            home_of_tile[usize::from(tile)] = number as u8;
        }
        let table_direction = Direction::ALL.map(|direction| plan.symmetry.turn(direction));
        let mut user_direction = Direction::ALL;
        for direction in Direction::ALL {
            user_direction[table_direction[direction as usize] as usize] = direction;
        }
        Self { to_table, to_user, home_of_tile, table_direction, user_direction }
    }

    pub fn snake_board(&self, board: &Board) -> SnakeBoard {
        let mut homes = [0; MAX_CELLS];
        for (&number, &tile) in self.to_table.iter().zip(board.tiles()) {
            homes[usize::from(number)] = self.home_of_tile[usize::from(tile)];
        }
        SnakeBoard { homes, blank: u32::from(self.to_table[board.blank()]) }
    }

    pub fn table_direction(&self, direction: Direction) -> Direction {
        self.table_direction[direction as usize]
    }

    pub fn user_direction(&self, direction: Direction) -> Direction {
        self.user_direction[direction as usize]
    }

    /// The user's move that takes the blank between two cells of the tables' board.
    #[inline(always)]
    pub fn user_move(&self, from: u32, to: u32) -> Direction {
        Size::direction(self.to_user[from as usize].into(), self.to_user[to as usize].into())
    }
}
