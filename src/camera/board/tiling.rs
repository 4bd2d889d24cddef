//! The likeliest legal layout of rectangular pieces, given what each cell and each joint looks like.
//!
//! Pieces are laid on the first free cell in reading order, so a partial layout is summed up by the cells that it
//! covers. A forward and a backward pass over those give the best layout through every possible piece, and so show
//! exactly which cells a close rival would change.

use std::collections::BTreeMap;

use crate::base::geometry::Size;

/// Natural logarithms of the odds, for each cell in reading order.
pub(super) struct Evidence {
    pub size: Size,
    pub is_empty: Vec<f32>,
    /// That the cell and the one to its right, or the one below, are one piece. Those at the far edges are unused.
    pub joins_right: Vec<f32>,
    pub joins_below: Vec<f32>,
}

pub(super) struct Rules {
    pub shapes: &'static [Size],
    /// The number of 2x2 pieces.
    pub squares: u8,
    /// The usual number of empty cells, and the log odds against any other.
    pub usual_empty: Option<(u8, f32)>,
}

/// A piece, or with no shape an empty cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub corner: usize,
    pub shape: Option<Size>,
}

impl Placement {
    pub fn cells(self, board: Size) -> impl Iterator<Item = usize> {
        let shape = self.shape.unwrap_or(Size::new(1, 1));
        (0..shape.cells())
            .map(move |cell| self.corner + cell / shape.width * board.width + cell % shape.width)
    }

    /// The log odds of the layout with this placement, against one with singles in those cells.
    pub fn score(self, evidence: &Evidence) -> f32 {
        let Some(shape) = self.shape else { return evidence.is_empty[self.corner] };
        let joints = self.cells(evidence.size).enumerate().map(|(index, cell)| {
            let (x, y) = shape.locate(index);
            let right = if x + 1 < shape.width { evidence.joins_right[cell] } else { 0.0 };
            right + if y + 1 < shape.height { evidence.joins_below[cell] } else { 0.0 }
        });
        joints.sum()
    }
}

/// Laying a piece only adds to `covered`, so the order of states is one in which to visit them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    covered: u64,
    squares: u8,
    empty: u8,
}

impl State {
    fn successors(self, size: Size, rules: &Rules) -> impl Iterator<Item = (Placement, Self)> {
        let corner = self.covered.trailing_ones() as usize;
        let (x, y) = size.locate(corner);
        let fits = move |shape: &Size| x + shape.width <= size.width && y + shape.height <= size.height;
        let shapes =
            rules.shapes.iter().copied().filter(fits).map(Some).chain((y < size.height).then_some(None));
        shapes.filter_map(move |shape| {
            let placement = Placement { corner, shape };
            let cells = placement.cells(size).fold(0, |cells, cell| cells | 1 << cell);
            let squares = self.squares + u8::from(shape == Some(Size::new(2, 2)));
            let empty = rules
                .usual_empty
                .map_or(0, |(usual, _)| (self.empty + u8::from(shape.is_none())).min(usual + 1));
            let is_legal = self.covered & cells == 0 && squares <= rules.squares;
            is_legal.then_some((placement, Self { covered: self.covered | cells, squares, empty }))
        })
    }

    /// What the rules add to the score of a layout that ends here.
    fn final_score(self, size: Size, rules: &Rules) -> f32 {
        if self.covered.trailing_ones() as usize != size.cells() || self.squares != rules.squares {
            return f32::NEG_INFINITY;
        }
        rules.usual_empty.filter(|&(usual, _)| usual != self.empty).map_or(0.0, |(_, odds)| -odds)
    }
}

pub(super) struct Tiling {
    pub placements: Vec<Placement>,
    /// For each cell, by how much the best layout loses that has another placement there.
    pub margins: Vec<f32>,
}

/// The board has at most 63 cells, and room for the squares that the rules require.
pub(super) fn likeliest(evidence: &Evidence, rules: &Rules) -> Tiling {
    let size = evidence.size;
    let mut waiting = BTreeMap::from([(State::default(), 0.0)]);
    // Each state, with the best score of the pieces before it.
    let mut states: Vec<(State, f32)> = Vec::new();
    while let Some((state, before)) = waiting.pop_first() {
        states.push((state, before));
        for (placement, next) in state.successors(size, rules) {
            let best = waiting.entry(next).or_insert(f32::NEG_INFINITY);
            *best = best.max(before + placement.score(evidence));
        }
    }

    let index_of = |wanted: State| states.partition_point(|&(state, _)| state < wanted);
    let mut after = vec![f32::NEG_INFINITY; states.len()];
    let choices = |state: State, after: &[f32]| {
        let score = |(placement, next): (Placement, State)| {
            (placement, next, placement.score(evidence) + after[index_of(next)])
        };
        Vec::from_iter(state.successors(size, rules).map(score))
    };
    for (index, &(state, _)) in states.iter().enumerate().rev() {
        let scores = choices(state, &after).into_iter().map(|(.., score)| score);
        after[index] = scores.fold(state.final_score(size, rules), f32::max);
    }

    let mut placements = Vec::new();
    let mut state = State::default();
    while let Some((placement, next, _)) =
        choices(state, &after).into_iter().max_by(|first, second| first.2.total_cmp(&second.2))
    {
        placements.push(placement);
        state = next;
    }
    let mut margins = vec![f32::INFINITY; size.cells()];
    for &(state, before) in &states {
        for (rival, _, score) in
            choices(state, &after).into_iter().filter(|(rival, ..)| !placements.contains(rival))
        {
            rival.cells(size).for_each(|cell| margins[cell] = margins[cell].min(after[0] - before - score));
        }
    }
    Tiling { placements, margins }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SIZE: Size = Size::new(3, 3);
    const RULES: Rules = Rules {
        shapes: &[Size::new(1, 1), Size::new(2, 1), Size::new(1, 2), Size::new(2, 2)],
        squares: 1,
        usual_empty: Some((2, 3.0)),
    };

    /// Every way to fill the `free` cells, by plain recursion.
    fn fillings(free: &[usize]) -> Vec<Vec<Placement>> {
        let Some(&corner) = free.first() else { return vec![Vec::new()] };
        let mut all = Vec::new();
        for shape in RULES.shapes.iter().copied().map(Some).chain([None]) {
            let placement = Placement { corner, shape };
            let cells = Vec::from_iter(placement.cells(SIZE));
            if shape.is_none_or(|shape| corner % 3 + shape.width <= 3)
                && cells.iter().all(|cell| free.contains(cell))
            {
                let rest = Vec::from_iter(free.iter().copied().filter(|cell| !cells.contains(cell)));
                all.extend(fillings(&rest).into_iter().map(|rest| [vec![placement], rest].concat()));
            }
        }
        all
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 50, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn the_layout_and_its_margins_are_those_of_trying_every_one(
            odds in prop::array::uniform3(prop::array::uniform9(-9_i8..9))
        ) {
            let [is_empty, joins_right, joins_below] = odds.map(|odds| Vec::from(odds.map(f32::from)));
            let evidence = Evidence { size: SIZE, is_empty, joins_right, joins_below };
            let count = |layout: &[Placement], shape| layout.iter().filter(|piece| piece.shape == shape).count();
            let score = |layout: &[Placement]| {
                layout.iter().map(|piece| piece.score(&evidence)).sum::<f32>() - if count(layout, None) == 2 { 0.0 } else { 3.0 }
            };
            let mut legal = fillings(&Vec::from_iter(0..9));
            legal.retain(|layout| count(layout, Some(Size::new(2, 2))) == 1);

            let Tiling { placements, margins } = likeliest(&evidence, &RULES);
            prop_assert!(legal.contains(&placements) && legal.iter().all(|other| score(other) <= score(&placements)));
            for piece in &placements {
                let rivals = legal.iter().filter(|other| !other.contains(piece));
                let margin = score(&placements) - rivals.map(|other| score(other)).fold(f32::MIN, f32::max);
                prop_assert!(piece.cells(SIZE).all(|cell| margins[cell] == margin));
            }
        }
    }
}
