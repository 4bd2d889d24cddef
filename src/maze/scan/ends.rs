//! Chooses the start and the goal from a picture's marks and gaps.

use super::bounds::{Pixel, squared_distance};
use super::layout::{Layout, only_gap};
use super::mask::Kind;
use super::outline::Gap;
use crate::base::message::{Message, message};

#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    /// A pixel of floor.
    pub cell: Pixel,
    /// The middle of its mark or gap.
    pub middle: Pixel,
    pub is_gap: bool,
}

impl End {
    pub fn at(pixel: Pixel) -> Self {
        Self { cell: pixel, middle: pixel, is_gap: false }
    }
}

impl From<&Gap> for End {
    fn from(gap: &Gap) -> Self {
        Self { cell: gap.floor, middle: gap.middle, is_gap: true }
    }
}

#[derive(Default)]
pub(crate) struct Ends {
    /// The start and the goal.
    pub found: [Option<End>; 2],
    /// How they were chosen, if that was an assumption.
    pub note: Option<Message>,
    /// Every gap in the outer wall.
    pub gaps: Vec<End>,
}

/// A mark's own place, or the nearest gap if it stands in the margin.
fn marked(layout: &Layout, gaps: &[End], mark: Pixel) -> Option<End> {
    match layout.mask.at(mark) {
        Kind::Floor => Some(End::at(mark)),
        _ => gaps.iter().copied().min_by_key(|gap| squared_distance(gap.middle, mark)),
    }
}

/// The first pixel of the one gap in the top row, and the same in the bottom row.
fn top_and_bottom(layout: &Layout) -> [Option<End>; 2] {
    let end = |y: usize| only_gap(&layout.mask, y).map(|[cell, middle]| End { cell, middle, is_gap: true });
    [end(0), end(layout.mask.size.height - 1)]
}

/// Two gaps, the start first: it is the left one if they lie more beside than above each other.
fn in_order(first: End, second: End) -> [End; 2] {
    let across = first.middle.0.abs_diff(second.middle.0);
    let down = first.middle.1.abs_diff(second.middle.1);
    if across > down && second.middle.0 < first.middle.0 { [second, first] } else { [first, second] }
}

/// The two ends, and a note of how they were chosen.
fn choose(layout: &Layout, gaps: &[End]) -> Option<([End; 2], Option<Message>)> {
    let marks = &layout.marks;
    if let Some([Some(start), Some(goal)]) =
        marks.pair().map(|pair| pair.map(|mark| marked(layout, gaps, mark)))
        && start.cell != goal.cell
    {
        let note = message!(if marks.are_ours { "picture.red-to-green" } else { "picture.green-to-red" });
        return Some(([start, goal], Some(note)));
    }
    if let [Some(top), Some(bottom)] = top_and_bottom(layout) {
        // That is the form's own rule, and an assumption only if there was a choice.
        return Some(([top, bottom], (gaps.len() > 2).then(|| message!("picture.top-to-bottom"))));
    }
    let outline = layout.outline.as_ref()?;
    let inner = |mark: Option<Pixel>| mark.filter(|&mark| layout.mask.at(mark) == Kind::Floor).map(End::at);
    let (ends, key) = match (gaps, inner(marks.green), inner(marks.red)) {
        (&[first, second], ..) => (in_order(first, second), "picture.gap-to-gap"),
        (&[gap], Some(green), None) => ([green, gap], "picture.mark-to-gap"),
        (&[gap], None, Some(red)) => ([gap, red], "picture.gap-to-mark"),
        (&[gap], None, None) if outline.is_round => {
            ([gap, End::at(layout.mask.nearest_floor(outline.bounds.middle())?)], "picture.gap-to-centre")
        }
        _ => return None,
    };
    Some((ends, Some(message!(key))))
}

impl Ends {
    pub(super) fn find(layout: &Layout) -> Self {
        let gaps: Vec<End> = layout.outline.iter().flat_map(|outline| &outline.gaps).map(End::from).collect();
        if let Some((ends, note)) = choose(layout, &gaps) {
            return Self { found: ends.map(Some), note, gaps };
        }
        // One end alone is of use when the other is given.
        match (top_and_bottom(layout), &gaps[..]) {
            ([None, None], &[gap]) => {
                Self { found: [Some(gap), None], note: Some(message!("picture.one-gap")), gaps }
            }
            (found, _) => Self { found, note: None, gaps },
        }
    }
}
