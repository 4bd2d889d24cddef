//! Decides where in a picture to look, and which reading to believe.

use super::area::{Area, Quadrilateral, contains, displacement, middle, perimeter};
use super::attempt::{Attempt, best_of};
use super::kind::{BoardKind, Hints};
use super::locator::{Candidate, Locator};
use super::numbers::NumberReader;
use super::pieces::PieceReader;
use super::pyramid::Pyramid;
use crate::base::geometry::Size;

/// The parts of the picture that are looked at in turn, since a small board is larger in a closer view.
const SCALES: [f64; 3] = [1.0, 0.55, 0.3];
/// Bounds the time that a picture with much clutter and no board takes.
const MAX_CANDIDATES: usize = 4;
/// How far, in cells, the locator may move a corner that the user gave.
const MAX_CORRECTION: f64 = 0.7;
/// A second board that is smaller than this part of the first is a thumbnail, such as a preview of the goal.
const MIN_RIVAL_SCALE: f64 = 0.6;

pub(super) struct Search<'a> {
    pyramid: &'a Pyramid,
    size: Option<Size>,
    corners: Option<Quadrilateral>,
    /// The kinds that the hints allow.
    kinds: Vec<BoardKind>,
    locator: Locator<'a>,
    numbers: NumberReader,
    pieces: PieceReader,
}

impl<'a> Search<'a> {
    pub fn new(pyramid: &'a Pyramid, hints: &Hints) -> Self {
        let mut kinds = vec![BoardKind::Tiles, BoardKind::Blocks, BoardKind::Cars];
        kinds.retain(|kind| hints.kinds.is_empty() || hints.kinds.contains(kind));
        kinds.retain(|kind| hints.size.is_none_or(|size| kind.has_size(size)));
        Self {
            pyramid,
            size: hints.size,
            corners: hints.corners.map(|corners| corners.points()),
            kinds,
            locator: Locator::new(pyramid),
            numbers: NumberReader::new(),
            pieces: PieceReader::new(),
        }
    }

    fn read(&self, kind: BoardKind, area: Area) -> Attempt {
        match kind {
            BoardKind::Tiles => self.numbers.read(self.pyramid, area),
            _ => self.pieces.read(self.pyramid, area),
        }
    }

    /// Reads a candidate as each kind that has its size, beginning with the one that the locator saw.
    fn read_candidate(&self, Candidate { area, kind: seen }: Candidate) -> Option<Attempt> {
        let (likely, others): (Vec<BoardKind>, _) = self.kinds.iter().partition(|&&kind| kind == seen);
        let kinds = likely.into_iter().chain(others).filter(|kind| kind.has_size(area.size));
        let could_be = |&kind: &BoardKind| {
            kind != BoardKind::Tiles || kind == seen || self.numbers.has_marks(self.pyramid, &area)
        };
        best_of(kinds.filter(could_be).map(|kind| self.read(kind, area)))
    }

    /// Reads between the locator's corrections of the user's corners, or else between those corners themselves.
    fn read_given(&self, corners: Quadrilateral) -> Option<Attempt> {
        let seen = self.locator.settle(corners, self.size);
        let is_near = |seen: &Candidate| {
            displacement(&corners, &seen.area.corners) <= MAX_CORRECTION * seen.area.cell_side()
        };
        let as_given = seen.map(|seen| Candidate { area: Area { corners, ..seen.area }, ..seen });
        let candidates = [seen.filter(is_near), as_given].into_iter().flatten();
        // A board with doubts is not read again, since a second try could lose them by chance.
        if let Some(board) =
            candidates.filter_map(|candidate| self.read_candidate(candidate)).find(|attempt| attempt.is_board)
        {
            return Some(board);
        }
        let sizes = |kind: BoardKind| match (self.size, kind) {
            (Some(size), _) => vec![size],
            (None, BoardKind::Tiles) => vec![kind.usual_size(), Size::new(3, 3), Size::new(5, 5)],
            (None, _) => vec![kind.usual_size()],
        };
        let guesses =
            self.kinds.iter().flat_map(|&kind| sizes(kind).into_iter().map(move |size| (kind, size)));
        best_of(guesses.map(|(kind, size)| self.read(kind, Area { corners, size })))
    }

    /// Adds the lines of tiles that the locator left out. A part of a board can look like a whole smaller one.
    fn completed(&self, mut attempt: Attempt) -> Attempt {
        let mut area = attempt.area;
        while attempt.kind == BoardKind::Tiles
            && self.size.is_none()
            && let Some(larger) = self.numbers.extension(self.pyramid, &area)
        {
            area = larger;
            let whole = self.read(BoardKind::Tiles, area);
            // A row of numbered buttons would repeat the board's own numbers, and so cast far more doubt.
            let is_consistent = whole.is_board && 4 * whole.doubts.len() <= whole.cells.len();
            attempt = if is_consistent { whole } else { attempt.or_better(whole) };
        }
        attempt
    }

    /// The best board whose corners are wanted.
    fn find(&self, scales: &[f64], is_wanted: impl Fn(&Quadrilateral) -> bool) -> Option<Attempt> {
        let mut tried: Vec<Quadrilateral> = Vec::new();
        let mut is_new = |corners: &Quadrilateral| {
            let is_new =
                tried.iter().all(|earlier| displacement(earlier, corners) > perimeter(corners) / 40.0);
            tried.push(*corners);
            is_new
        };
        let views = self.locator.views(scales);
        let glimpses = views.iter().filter_map(|view| self.locator.glance(view)).filter(&is_wanted);
        let candidates =
            glimpses.take(MAX_CANDIDATES).filter_map(|rough| self.locator.settle(rough, self.size));
        let distinct = candidates.filter(|seen| is_wanted(&seen.area.corners) && is_new(&seen.area.corners));
        let attempts = distinct.filter_map(|candidate| self.read_candidate(candidate));
        best_of(attempts.map(|attempt| self.completed(attempt))).filter(|best| best.is_board)
    }

    pub fn run(mut self) -> Vec<Attempt> {
        if let Some(corners) = self.corners {
            return Vec::from_iter(self.read_given(corners));
        }
        let Some(first) = self.find(&SCALES, |_| true) else { return Vec::new() };
        let found = first.area.corners;
        self.locator.hidden = Some(found);
        self.kinds = vec![first.kind];
        let second = self.find(&SCALES[..2], |corners| {
            let is_apart = !contains(&found, middle(corners)) && !contains(corners, middle(&found));
            is_apart && perimeter(corners) >= MIN_RIVAL_SCALE * perimeter(&found)
        });
        [first].into_iter().chain(second).collect()
    }
}
