//! Rooms and the doors between them, while a maze is being made.

use smallvec::SmallVec;

use crate::base::error::Error;
use crate::base::geometry::{Direction, Size};
use crate::base::random::Random;
use crate::maze::grid::{Grid, WALL};
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// Ticks between checks of the limits: about a millisecond.
const POLL_EVERY: u32 = 1 << 16;

pub(super) struct Rooms<'a> {
    pub size: Size,
    /// For each room, a bit for each direction that has a door.
    doors: Vec<u8>,
    pub random: Random,
    pub memory: Reservation,
    meter: &'a Meter,
    doors_made: u64,
    work: u32,
}

impl<'a> Rooms<'a> {
    pub fn new(size: Size, seed: u64, meter: &'a Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        Ok(Self {
            size,
            doors: memory.filled(size.cells(), 0)?,
            random: Random::new(seed),
            memory,
            meter,
            doors_made: 0,
            work: 0,
        })
    }

    /// Counts a little work, and now and then looks at the limits.
    pub fn tick(&mut self) -> Result<(), Limit> {
        self.work = self.work.wrapping_add(1);
        if self.work.is_multiple_of(POLL_EVERY) { self.poll() } else { Ok(()) }
    }

    fn poll(&self) -> Result<(), Limit> {
        let total = self.size.cells() as u64;
        self.meter.poll(Progress::counting(Task::Positions, self.doors_made.min(total), total))
    }

    /// The numbers below `count`, in order. For the largest mazes, listing them takes a good part of a second.
    pub fn numbers(&mut self, count: usize) -> Result<Vec<u32>, Limit> {
        let mut numbers = Vec::new();
        self.memory.make_room(&mut numbers, count, 0)?;
        let count = count as u32;
        for first in (0..count).step_by(POLL_EVERY as usize) {
            numbers.extend(first..count.min(first + POLL_EVERY));
            self.poll()?;
        }
        Ok(numbers)
    }

    /// Opens a door to the neighbour in this direction, and returns that neighbour.
    pub fn connect(&mut self, room: usize, direction: Direction) -> Result<usize, Limit> {
        let next = self.size.neighbour(room, direction).expect("doors lead to rooms");
        self.doors[room] |= 1 << direction as u8;
        self.doors[next] |= 1 << direction.opposite() as u8;
        self.doors_made += 1;
        self.tick()?;
        Ok(next)
    }

    /// True half the time.
    pub fn flip_coin(&mut self) -> bool {
        self.random.quarter() < 2
    }

    pub fn has_door(&self, room: usize) -> bool {
        self.doors[room] != 0
    }

    /// The direction of a random neighbour of `room` that is `wanted`.
    pub fn pick(
        &mut self,
        room: usize,
        wanted: impl Fn(&Self, Direction, usize) -> bool,
    ) -> Option<Direction> {
        let directions: SmallVec<[Direction; 4]> = self
            .size
            .neighbours(room)
            .filter(|&(direction, next)| wanted(self, direction, next))
            .map(|(direction, _)| direction)
            .collect();
        (!directions.is_empty()).then(|| *self.random.pick(&directions))
    }

    /// Gives each dead end, with the chance `fraction`, a second door.
    pub fn open_dead_ends(&mut self, fraction: f64) -> Result<(), Limit> {
        /// Chances are whole millionths, so that a seed draws alike on every platform.
        const SCALE: usize = 1_000_000;
        let threshold = (fraction * SCALE as f64).round() as usize;
        if threshold == 0 {
            return Ok(());
        }
        for room in 0..self.size.cells() {
            self.tick()?;
            let is_dead_end = self.doors[room].count_ones() == 1;
            if is_dead_end
                && self.random.below(SCALE) < threshold
                && let Some(direction) =
                    self.pick(room, |rooms, direction, _| rooms.doors[room] >> direction as u8 & 1 == 0)
            {
                self.connect(room, direction)?;
            }
        }
        Ok(())
    }

    /// Each room becomes four cells, and the last row and column stay wall.
    ///
    /// ```text
    ///   # u      `u` is open if the room has a door up,
    ///   l .      and `l` if it has one to the left.
    /// ```
    pub fn grid(&self) -> Result<Grid, Error> {
        let Size { width, height } = self.size;
        Grid::build(Size::new(2 * width + 1, 2 * height + 1), |y, row| {
            let rooms = self.doors.chunks(width).nth(y / 2).unwrap_or_default();
            for (cells, doors) in row.chunks_mut(2).zip(rooms) {
                let has = |direction: Direction| doors >> direction as u8 & 1;
                let costs = if y % 2 == 0 { [WALL, has(Direction::Up)] } else { [has(Direction::Left), 1] };
                cells.copy_from_slice(&costs);
            }
            Ok(())
        })
    }
}
