//! Solves a board a line at a time, as a person does, keeping what is left near to square.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::partial_board::{PartialBoard, Region};

/// Within this many cells of a tile, the blank needs a real search to find its way round it.
const NEAR: usize = 3;

/// The cells of a line's last two tiles and of the blank.
type Trio = [usize; 3];

/// Routes the blank round the cells that must stay as they are.
struct LineSolver<'a> {
    partial: &'a mut PartialBoard,
    /// Each cell's column, row and neighbours, since dividing for them would take most of the time.
    places: Vec<(usize, usize)>,
    neighbours: Vec<SmallVec<[usize; 4]>>,
    fixed: Vec<bool>,
    /// For each cell, the search that last reached it and the cell that it came from.
    reached: Vec<(u32, usize)>,
    searches: u32,
    queue: VecDeque<usize>,
}

impl PartialBoard {
    /// Solves outer lines until at most `cells` are left, which must be 9 or more.
    pub fn reduce_to(&mut self, cells: usize) {
        let size = self.size;
        let Region { left, top, right, bottom } = self.region;
        let places: Vec<_> = (0..size.cells()).map(|cell| size.locate(cell)).collect();
        let mut solver = LineSolver {
            neighbours: (0..size.cells())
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
            partial: self,
        };
        while solver.partial.region.size().cells() > cells {
            solver.solve_line();
        }
    }
}

impl LineSolver<'_> {
    fn distance(&self, from: usize, to: usize) -> usize {
        self.places[from].0.abs_diff(self.places[to].0) + self.places[from].1.abs_diff(self.places[to].1)
    }

    /// Removes from the region the short side that is farther from the blank's home. Returns its cells, and the
    /// offset from a cell to the next line inward.
    fn take_line(&mut self) -> (Vec<usize>, isize) {
        let Region { left, top, right, bottom } = self.partial.region;
        let stride = self.partial.size.width;
        let row = |y: usize| (left..right).map(|x| y * stride + x).collect::<Vec<_>>();
        let column = |x: usize| (top..bottom).map(|y| y * stride + x).collect::<Vec<_>>();
        let (home_x, home_y) = self.places[self.partial.blank_home];
        let is_tall = bottom - top >= right - left;
        let home_is_low = 2 * home_y + 1 >= top + bottom;
        let home_is_right = 2 * home_x + 1 >= left + right;
        let region = &mut self.partial.region;
        if is_tall && home_is_low {
            region.top += 1;
            (row(top), stride as isize)
        } else if is_tall {
            region.bottom -= 1;
            (row(bottom - 1), -(stride as isize))
        } else if home_is_right {
            region.left += 1;
            (column(left), 1)
        } else {
            region.right -= 1;
            (column(right - 1), -1)
        }
    }

    /// Solves one line, from the end that is nearer to the blank.
    fn solve_line(&mut self) {
        let (mut line, inward) = self.take_line();
        let blank = self.partial.blank();
        if self.distance(blank, line[line.len() - 1]) < self.distance(blank, line[0]) {
            line.reverse();
        }
        let (ordinary, &[first, last]) = line.split_last_chunk().expect("a line has two cells");
        for &home in ordinary {
            self.move_tile(home, home, &[home]);
            self.fixed[home] = true;
        }
        self.finish_line(first, last, inward);
        self.fixed[first] = true;
        self.fixed[last] = true;
    }

    /// The last two tiles of a line cannot go in one after the other. Both are brought into the 2x3 window
    /// at its end, where a search of their 120 arrangements with the blank does the rest.
    ///
    /// ```text
    ///   # # # 0 1      `#` is solved, and the window's cells are numbered.
    ///   . . . 2 3      `first` belongs on 0 and `last` on 1.
    ///   . . . 4 5      They are brought in with `first` on 1, and `last` on its way to 3.
    /// ```
    fn finish_line(&mut self, first: usize, last: usize, inward: isize) {
        let window: Vec<usize> = (0..3)
            .flat_map(|depth| [first, last].map(|cell| cell.wrapping_add_signed(depth * inward)))
            .collect();
        let pair = |partial: &PartialBoard| [partial.cell_of[first], partial.cell_of[last]];
        if pair(self.partial) == [first, last] {
            return;
        }
        let enter = |this: &mut Self| {
            let held = pair(this.partial);
            held.iter().all(|cell| window.contains(cell))
                && this.route(&held, |_, cell| window.contains(&cell))
        };
        if !enter(self) {
            self.move_tile(first, last, &[last]);
            self.fixed[last] = true;
            self.move_tile(last, window[3], &window);
            self.fixed[last] = false;
            assert!(enter(self), "with one tile in the corner, the other cannot shut the blank out");
        }
        self.solve_window(first, last, &window);
    }

    /// Brings two tiles home by breadth-first search, with them and the blank inside the window.
    fn solve_window(&mut self, first: usize, last: usize, window: &[usize]) {
        let start: Trio = [self.partial.cell_of[first], self.partial.cell_of[last], self.partial.blank()];
        // Each state is kept with the number of its parent.
        let mut states = vec![(start, 0)];
        let mut current = 0;
        while let (cells @ [.., blank], _) = states[current]
            && cells[..2] != [first, last]
        {
            for &next in self.neighbours[blank].iter().filter(|next| window.contains(next)) {
                let slid = |tile: usize| if tile == next { blank } else { tile };
                let after = [slid(cells[0]), slid(cells[1]), next];
                if states.iter().all(|(known, _)| *known != after) {
                    states.push((after, current));
                }
            }
            current += 1;
        }
        let mut back = Vec::new();
        while current != 0 {
            let ([.., blank], parent) = states[current];
            back.push(blank);
            current = parent;
        }
        for &cell in back.iter().rev() {
            self.partial.slide_to(cell);
        }
    }

    /// Moves a tile towards `target` until it stands on one of the cells in `enough`. Each step goes in whichever
    /// useful direction the blank reaches first, so the tile zigzags, which takes three moves a cell against five for
    /// a straight line.
    fn move_tile(&mut self, tile: usize, target: usize, enough: &[usize]) {
        while !enough.contains(&self.partial.cell_of[tile]) {
            let cell = self.partial.cell_of[tile];
            self.approach(cell);
            let is_ahead = |this: &Self, next| {
                this.distance(next, cell) == 1 && this.distance(next, target) < this.distance(cell, target)
            };
            if !self.route(&[cell], is_ahead) {
                unreachable!("a region three lines deep leaves a way round a tile");
            }
            self.partial.slide_to(cell);
        }
    }

    /// Walks the blank most of the way to a cell, by moves that bring the tiles it passes nearer home.
    fn approach(&mut self, cell: usize) {
        while let blank = self.partial.blank()
            && self.distance(blank, cell) > NEAR
        {
            let nearer = self.neighbours[blank]
                .iter()
                .filter(|&&next| !self.fixed[next] && self.distance(next, cell) < self.distance(blank, cell));
            let harms = |&&next: &&usize| {
                self.distance(blank, self.partial.tile_at[next])
                    > self.distance(next, self.partial.tile_at[next])
            };
            let Some(&next) = nearer.min_by_key(harms) else { return };
            self.partial.slide_to(next);
        }
    }

    /// Moves the blank by a shortest path to the nearest cell that satisfies `is_end`, avoiding the `held` cells.
    fn route(&mut self, held: &[usize], is_end: impl Fn(&Self, usize) -> bool) -> bool {
        let blank = self.partial.blank();
        self.searches += 1;
        self.queue.clear();
        self.queue.push_back(blank);
        for &cell in held.iter().chain([&blank]) {
            self.reached[cell].0 = self.searches;
        }
        while let Some(cell) = self.queue.pop_front() {
            if is_end(self, cell) {
                let back: SmallVec<[usize; 16]> =
                    std::iter::successors(Some(cell), |&cell| Some(self.reached[cell].1))
                        .take_while(|&cell| cell != blank)
                        .collect();
                for &cell in back.iter().rev() {
                    self.partial.slide_to(cell);
                }
                return true;
            }
            for &next in &self.neighbours[cell] {
                if !self.fixed[next] && self.reached[next].0 != self.searches {
                    self.reached[next] = (self.searches, cell);
                    self.queue.push_back(next);
                }
            }
        }
        false
    }
}
