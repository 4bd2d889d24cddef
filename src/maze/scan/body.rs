//! Picks the maze's own walls out from captions, arrows, watermarks and frames.

use std::cmp::Reverse;

use super::bounds::Bounds;
use super::mask::{Kind, Mask, Region, Widths};

/// Only this many of the largest connected pieces of wall are considered. A perfect maze with two gaps has just two.
const MAX_PIECES: usize = 64;

/// The walls of the maze.
pub(super) struct Body {
    pub bounds: Bounds,
    pub widths: Widths,
    /// Their total perimeter.
    pub perimeter: usize,
    /// The same for all that was erased, apart from frames.
    pub erased: usize,
}

/// Whether a region is a plain frame: a closed line with no walls branching from it.
pub(super) fn is_bare_frame(region: &Region) -> bool {
    // A frame's perimeter is its inside plus its outside. A tenth more allows for ragged edges.
    region.has_hole && 10 * region.perimeter <= 22 * region.bounds.perimeter()
}

/// The pieces with the longest faces, the longest first. Every wall is left `Seen`.
pub(super) fn largest_pieces(mask: &mut Mask) -> Vec<Region> {
    let mut pieces = Vec::new();
    let keep_largest = |pieces: &mut Vec<Region>| {
        pieces.sort_by_key(|piece| Reverse(piece.perimeter));
        pieces.truncate(MAX_PIECES);
    };
    mask.each_region(Kind::Wall, |_, piece| {
        pieces.push(piece);
        if pieces.len() == 4 * MAX_PIECES {
            keep_largest(&mut pieces);
        }
    });
    keep_largest(&mut pieces);
    pieces
}

impl Body {
    /// Finds it, and turns all other walls into floor. `None` if there are no walls.
    pub fn isolate(mask: &mut Mask) -> Option<Self> {
        let pieces = largest_pieces(mask);
        let main = *pieces.iter().find(|piece| !is_bare_frame(piece)).or(pieces.first())?;
        let widths = mask.widths(main.bounds);
        let is_frame = |piece: &Region| {
            let is_solid = piece.area > 2 * widths.wall * piece.perimeter;
            let surrounds = piece.seed != main.seed && piece.bounds.contains(main.bounds);
            surrounds && (is_bare_frame(piece) || piece.has_hole && is_solid)
        };

        // A long piece within a corridor or so of the maze is part of it. No letter of a caption is long.
        let mut bounds = main.bounds;
        let is_long = |piece: &&Region| 2 * piece.bounds.longer_side() >= main.bounds.shorter_side();
        let mut others: Vec<&Region> =
            pieces.iter().filter(is_long).filter(|piece| !is_frame(piece)).collect();
        let belongs = |piece: &Region, bounds: Bounds| {
            // A piece beside the bounds belongs only if it is the far side of a corridor, and so completes the outer
            // wall.
            let is_beside = bounds.grown(widths.corridor * 5 / 4 + 1, mask.size).overlaps(piece.bounds);
            bounds.overlaps(piece.bounds)
                || is_beside && !has_straight_side_towards(mask, bounds, piece.bounds)
        };
        while let Some(found) = others.iter().position(|piece| belongs(piece, bounds)) {
            bounds = bounds.union(others.swap_remove(found).bounds);
        }

        let within = bounds.grown(widths.wall / 2 + 1, mask.size);
        let mut body = Self { bounds, widths, perimeter: 0, erased: 0 };
        mask.replace(Kind::Seen, Kind::Wall);
        mask.each_region(Kind::Wall, |mask, piece| {
            if within.contains(piece.bounds) && !is_frame(&piece) {
                body.bounds = body.bounds.union(piece.bounds);
                body.perimeter += piece.perimeter;
            } else {
                mask.fill(piece.seed, Kind::Chosen);
                body.erased += if is_frame(&piece) { 0 } else { piece.perimeter };
            }
        });
        mask.replace(Kind::Seen, Kind::Wall);
        mask.replace(Kind::Chosen, Kind::Floor);
        Some(body)
    }
}

/// Whether the side of `bounds` that faces `other` is mostly wall already. What lies beyond such a side is a
/// rule under a heading, or the next maze on the page.
fn has_straight_side_towards(mask: &Mask, bounds: Bounds, other: Bounds) -> bool {
    let side = if other.bottom <= bounds.top {
        Bounds { bottom: bounds.top + 1, ..bounds }
    } else if other.top >= bounds.bottom {
        Bounds { top: bounds.bottom - 1, ..bounds }
    } else if other.right <= bounds.left {
        Bounds { right: bounds.left + 1, ..bounds }
    } else {
        Bounds { left: bounds.right - 1, ..bounds }
    };
    let side_pixels = Vec::from_iter(side.pixels().map(|pixel| mask.at(pixel) != Kind::Floor));
    let walls = side_pixels.iter().filter(|&&is_wall| is_wall).count();
    10 * walls >= 9 * side_pixels.len()
}
