//! Solves a board a line at a time, as a person does, keeping what is left near to square.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::tray::{Region, Tray};

/// Routes the blank round the cells that must stay as they are.
struct Peeler<'a> {
    tray: &'a mut Tray,
    /// Each cell's column, row and neighbours, since dividing for them would take most of the time.
    places: Vec<(usize, usize)>,
    beside: Vec<SmallVec<[usize; 4]>>,
    fixed: Vec<bool>,
    /// For each cell, the search that last reached it and the cell that it came from.
    reached: Vec<(u32, usize)>,
    searches: u32,
    queue: VecDeque<usize>,
}

impl Tray {
    /// Solves outer lines until at most `cells` are left, which must be 9 or more.
    pub fn peel_to(&mut self, cells: usize) {
        let (size, Region { left, top, right, bottom }) = (self.size, self.region);
        let places: Vec<_> = (0..size.cells()).map(|cell| size.locate(cell)).collect();
        let mut peeler = Peeler {
            beside: (0..size.cells())
                .map(|cell| size.neighbours(cell).map(|(_, next)| next).collect())
                .collect(),
            fixed: places
                .iter()
                .map(|(x, y)| !(left..right).contains(x) || !(top..bottom).contains(y))
                .collect(),
            reached: vec![(0, 0); size.cells()],
            searches: 0,
            queue: VecDeque::new(),
            places,
            tray: self,
        };
        while peeler.tray.region.size().cells() > cells {
            peeler.peel_line();
        }
    }
}

impl Peeler<'_> {
    fn distance(&self, from: usize, to: usize) -> usize {
        self.places[from].0.abs_diff(self.places[to].0) + self.places[from].1.abs_diff(self.places[to].1)
    }

    /// Solves a short side of the region: the one farther from the blank's home.
    fn peel_line(&mut self) {
        let (Region { left, top, right, bottom }, stride) = (self.tray.region, self.tray.size.width);
        let ((home_x, home_y), region) = (self.places[self.tray.blank_home], &mut self.tray.region);
        let row = |y: usize| (left..right).map(|x| y * stride + x).collect::<Vec<_>>();
        let column = |x: usize| (top..bottom).map(|y| y * stride + x).collect::<Vec<_>>();
        let (mut line, inward, edge) = match (
            bottom - top >= right - left,
            2 * home_y + 1 >= top + bottom,
            2 * home_x + 1 >= left + right,
        ) {
            (true, true, _) => (row(top), stride as isize, &mut region.top),
            (true, false, _) => (row(bottom - 1), -(stride as isize), &mut region.bottom),
            (false, _, true) => (column(left), 1, &mut region.left),
            (false, _, false) => (column(right - 1), -1, &mut region.right),
        };
        *edge = edge.wrapping_add_signed(inward.signum());
        if self.distance(self.tray.blank(), line[line.len() - 1]) < self.distance(self.tray.blank(), line[0])
        {
            line.reverse();
        }
        let (&[first, last], ordinary) =
            line.split_last_chunk().map(|(rest, pair)| (pair, rest)).expect("a line has two cells");
        for &home in ordinary {
            self.carry(home, home, &[home]);
            self.fixed[home] = true;
        }
        self.finish_line(first, last, inward);
        (self.fixed[first], self.fixed[last]) = (true, true);
    }

    /// The last two tiles of a line cannot go in one after the other. Both are brought into the 2x3 window
    /// at its end, where a search of their 120 arrangements with the blank does the rest.
    fn finish_line(&mut self, first: usize, last: usize, inward: isize) {
        let window: Vec<usize> = (0..3)
            .flat_map(|depth| [first, last].map(|cell| cell.wrapping_add_signed(depth * inward)))
            .collect();
        let pair = |tray: &Tray| [tray.cell_of[first], tray.cell_of[last]];
        if pair(self.tray) == [first, last] {
            return;
        }
        let enter = |this: &mut Self| {
            let held = pair(this.tray);
            held.iter().all(|cell| window.contains(cell))
                && this.route(&held, |_, cell| window.contains(&cell))
        };
        if !enter(self) {
            self.carry(first, last, &[last]);
            self.fixed[last] = true;
            self.carry(last, window[3], &window);
            self.fixed[last] = false;
            assert!(enter(self), "with one tile in the corner, the other cannot shut the blank out");
        }

        let held = pair(self.tray);
        let mut states = vec![([held[0], held[1], self.tray.blank()], 0)];
        let mut visited = 0;
        while states[visited].0[..2] != [first, last] {
            let (cells, blank) = (states[visited].0, states[visited].0[2]);
            for &next in self.beside[blank].iter().filter(|next| window.contains(next)) {
                let after = cells.map(|cell| {
                    if cell == next {
                        blank
                    } else if cell == blank {
                        next
                    } else {
                        cell
                    }
                });
                if states.iter().all(|(known, _)| *known != after) {
                    states.push((after, visited));
                }
            }
            visited += 1;
        }
        let back: Vec<usize> = std::iter::successors(Some(visited), |&state| Some(states[state].1))
            .take_while(|&state| state != 0)
            .collect();
        back.into_iter().rev().for_each(|state| self.tray.slide_to(states[state].0[2]));
    }

    /// Moves a tile towards `target` until it stands on one of the cells that are `enough`. Taking whichever
    /// step the blank reaches first makes it zigzag, at three moves a cell against five for a straight line.
    fn carry(&mut self, tile: usize, target: usize, enough: &[usize]) {
        while !enough.contains(&self.tray.cell_of[tile]) {
            let cell = self.tray.cell_of[tile];
            self.approach(cell);
            let is_ahead = |this: &Self, next| {
                this.distance(next, cell) == 1 && this.distance(next, target) < this.distance(cell, target)
            };
            if !self.route(&[cell], is_ahead) {
                unreachable!("a region three lines deep leaves a way round a tile");
            }
            self.tray.slide_to(cell);
        }
    }

    /// Walks the blank most of the way to a cell, by steps that bring the tiles it passes nearer home.
    fn approach(&mut self, cell: usize) {
        while let blank = self.tray.blank()
            && self.distance(blank, cell) > 3
        {
            let nearer = self.beside[blank]
                .iter()
                .filter(|&&next| !self.fixed[next] && self.distance(next, cell) < self.distance(blank, cell));
            let harms = |&&next: &&usize| {
                self.distance(blank, self.tray.tile_at[next]) > self.distance(next, self.tray.tile_at[next])
            };
            let Some(&next) = nearer.min_by_key(harms) else { return };
            self.tray.slide_to(next);
        }
    }

    /// Takes the blank by a shortest way to the nearest cell that `is_end`, without disturbing those `held`.
    fn route(&mut self, held: &[usize], is_end: impl Fn(&Self, usize) -> bool) -> bool {
        let blank = self.tray.blank();
        self.searches += 1;
        self.queue.clear();
        self.queue.push_back(blank);
        held.iter().chain([&blank]).for_each(|&cell| self.reached[cell].0 = self.searches);
        while let Some(cell) = self.queue.pop_front() {
            if is_end(self, cell) {
                let back = std::iter::successors(Some(cell), |&cell| Some(self.reached[cell].1))
                    .take_while(|&cell| cell != blank);
                back.collect::<SmallVec<[usize; 16]>>()
                    .into_iter()
                    .rev()
                    .for_each(|cell| self.tray.slide_to(cell));
                return true;
            }
            for &next in &self.beside[cell] {
                if !self.fixed[next] && self.reached[next].0 != self.searches {
                    self.reached[next] = (self.searches, cell);
                    self.queue.push_back(next);
                }
            }
        }
        false
    }
}
