//! Seeded car parks with an exact solution length.
//!
//! Few random car parks need more than 15 moves, so the cars are rearranged by hill climbing until some position
//! that is connected to them is far enough from the exit. A climb tries thousands of parks. It therefore has a small
//! search of its own, which needs no tables and gives up on a park with many positions.

use rustc_hash::FxHashSet;

use super::Puzzle;
use super::cells::{Cells, cell_at};
use super::layout::{CAR_PARK, EXIT_ROW, Layout, Piece};
use crate::base::random::Random;
use crate::search::{JobError, Limit, Meter, Progress, Task};

/// Harder car parks exist, but the climb takes too long to find them.
pub(super) const MAX_DISTANCE: usize = 30;
pub(super) const DEFAULT_DISTANCES: std::ops::Range<usize> = 10..21;
const SIDE: usize = CAR_PARK.width;
/// A climb begins with about this many cars, and never goes below the minimum.
const INITIAL_CARS: usize = 12;
const MIN_CARS: usize = 8;
/// A park with more positions than this is slow to search, and seldom hard.
const MAX_POSITIONS: usize = 4000;
/// A climb may go this far below its best, which gets it out of small dips.
const SLACK: usize = 2;
/// A climb that has not risen in this many steps begins again.
const MAX_FLAT_STEPS: usize = 300;

/// How far each car is along its lane, in three bits for each. The red car is the first.
type Position = u64;

#[derive(Clone, Copy)]
struct Car {
    /// A bit for each cell that it covers at the beginning of its lane, in reading order.
    cells: u64,
    /// The number of cells from one place in its lane to the next.
    stride: usize,
    last_place: usize,
    place: usize,
}

impl Car {
    fn new(length: usize, is_upright: bool, lane: usize, place: usize) -> Self {
        let (first, stride) = if is_upright { (lane, SIDE) } else { (lane * SIDE, 1) };
        let cells = (0..length).map(|step| 1 << (first + step * stride)).sum();
        Self { cells, stride, last_place: SIDE - length, place }
    }

    /// The red car, at the exit.
    fn red() -> Self {
        Self::new(2, false, EXIT_ROW, SIDE - 2)
    }

    fn cells_at(&self, place: usize) -> u64 {
        self.cells << (place * self.stride)
    }

    fn as_piece(&self, letter: char) -> Piece {
        let covered = (0..CAR_PARK.cells()).filter(|cell| self.cells_at(self.place) >> cell & 1 == 1);
        Piece {
            label: letter.to_string().into(),
            cells: covered.map(|cell| cell_at(cell % SIDE, cell / SIDE)).collect(),
        }
    }
}

fn place_of(car: usize, position: Position) -> usize {
    (position >> (3 * car) & 7) as usize
}

#[derive(Clone)]
struct Park(Vec<Car>);

impl Park {
    fn random(random: &mut Random) -> Self {
        let mut park = Self(vec![Car::red()]);
        (1..INITIAL_CARS).for_each(|_| park.add_car(random));
        park
    }

    /// Parks a car or a lorry, unless no free place is found soon. Nothing may lie along the red car's row.
    fn add_car(&mut self, random: &mut Random) {
        const MAX_ATTEMPTS: usize = 60;
        let occupied: u64 = self.0.iter().map(|car| car.cells_at(car.place)).sum();
        for _ in 0..MAX_ATTEMPTS {
            let length = if random.below(4) == 0 { 3 } else { 2 };
            let is_upright = random.below(2) == 0;
            let lane = random.below(SIDE);
            let car = Car::new(length, is_upright, lane, random.below(SIDE + 1 - length));
            if car.cells_at(car.place) & occupied == 0 && (is_upright || lane != EXIT_ROW) {
                return self.0.push(car);
            }
        }
    }

    /// Takes up to two cars away, and parks one or two others.
    fn rearranged(mut self, random: &mut Random) -> Self {
        for _ in 0..random.below(3) {
            if self.0.len() > MIN_CARS {
                self.0.swap_remove(1 + random.below(self.0.len() - 1));
            }
        }
        for _ in 0..=random.below(2) {
            self.add_car(random);
        }
        self
    }

    fn at(&self, position: Position) -> Self {
        Self(
            self.0
                .iter()
                .enumerate()
                .map(|(index, &car)| Car { place: place_of(index, position), ..car })
                .collect(),
        )
    }

    fn for_each_move(&self, position: Position, mut visit: impl FnMut(Position)) {
        let cars = || self.0.iter().enumerate().map(|(index, car)| (index, car, place_of(index, position)));
        let occupied: u64 = cars().map(|(_, car, place)| car.cells_at(place)).sum();
        for (index, car, place) in cars() {
            let others = occupied ^ car.cells_at(place);
            let is_free = |&to: &usize| car.cells_at(to) & others == 0;
            let mut drive = |to: usize| visit(position ^ ((place ^ to) as Position) << (3 * index));
            (0..place).rev().take_while(is_free).for_each(&mut drive);
            (place + 1..=car.last_place).take_while(is_free).for_each(&mut drive);
        }
    }

    /// The layers of a breadth-first search from `first`, unless they hold too many positions.
    fn layers_from(&self, first: Vec<Position>) -> Option<Vec<Vec<Position>>> {
        let mut seen = FxHashSet::from_iter(first.iter().copied());
        let mut layers = Vec::new();
        let mut layer = first;
        while !layer.is_empty() {
            let mut next = Vec::new();
            for &position in &layer {
                self.for_each_move(position, |to| next.extend(seen.insert(to).then_some(to)));
                if seen.len() > MAX_POSITIONS {
                    return None;
                }
            }
            layers.push(std::mem::replace(&mut layer, next));
        }
        Some(layers)
    }

    /// The positions that are connected to this one, by their distance from the exit. It is empty if they are too
    /// many, or the red car cannot get out.
    fn positions_by_distance(&self) -> Vec<Vec<Position>> {
        let start =
            self.0.iter().enumerate().map(|(index, car)| (car.place as Position) << (3 * index)).sum();
        let connected = self.layers_from(vec![start]).unwrap_or_default().into_iter().flatten();
        let solved = connected.filter(|&position| place_of(0, position) == Car::red().place);
        self.layers_from(solved.collect()).unwrap_or_default()
    }

    /// The red car is `A`, and the rest follow in reading order.
    fn into_layout(mut self) -> Layout {
        self.0[1..].sort_by_key(|car| car.cells_at(car.place).trailing_zeros());
        let pieces = self.0.iter().zip('A'..='Z').map(|(car, letter)| car.as_piece(letter));
        Layout { size: CAR_PARK, walls: Cells::default(), pieces: pieces.collect() }.in_reading_order()
    }
}

/// One hill climb. It gives a park that needs `distance` moves, or `None` once it has stopped rising.
fn climb(distance: usize, random: &mut Random, meter: &Meter) -> Result<Option<Park>, Limit> {
    let mut park = Park::random(random);
    let mut best = 0;
    let mut flat_steps = 0;
    while flat_steps < MAX_FLAT_STEPS {
        meter.poll(Progress::counting(Task::Positions, best as u64, distance as u64 + 1))?;
        let candidate = park.clone().rearranged(random);
        let layers = candidate.positions_by_distance();
        if let Some(positions) = layers.get(distance) {
            return Ok(Some(candidate.at(*random.pick(positions))));
        }
        flat_steps = if layers.len() > best { 0 } else { flat_steps + 1 };
        best = best.max(layers.len());
        if !layers.is_empty() && layers.len() + SLACK >= best {
            // Another of its positions has its free cells elsewhere, so the next step can park other cars.
            park = candidate.at(*random.pick(&layers.concat()));
        }
    }
    Ok(None)
}

pub(super) fn generate(distance: usize, random: &mut Random, meter: &Meter) -> Result<Puzzle, JobError> {
    loop {
        if let Some(park) = climb(distance, random, meter)? {
            return Ok(Puzzle::with_lanes(park.into_layout(), Park(vec![Car::red()]).into_layout(), true)?);
        }
    }
}
