//! Moves as an SVG that plays by itself, over and over.

use std::collections::BTreeMap;

use crate::base::error::{Error, error};
use crate::base::figure::{Colour, Figure, Font, Item, Motion, Shape, group, text, text_width};
use crate::play::Puzzle;
use crate::solver::Diagram;

const CELL: f64 = 64.0;
const RIM: f64 = 12.0;
const WOOD: Colour = Colour::Rgb(0x6b4528);
const SECONDS_PER_MOVE: f64 = 0.45;
/// The share of a move's time that the piece slides for.
const SLIDING: f64 = 0.6;
/// The start and the end each stand still for the time of this many moves.
const REST: usize = 3;
/// The cells of all the positions together, which bounds the work and the file.
const MAX_CELLS: usize = 4_000_000;
const WALL: &str = "#";

type Cell = (isize, isize);

/// The cells of each piece, in reading order.
fn pieces(diagram: &Diagram) -> BTreeMap<String, Vec<Cell>> {
    let mut pieces: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    for (row, y) in diagram.rows().into_iter().zip(0..) {
        for (label, x) in row.into_iter().zip(0..).filter(|(label, _)| !diagram.is_blank(label)) {
            pieces.entry(label.to_owned()).or_default().push((x, y));
        }
    }
    pieces
}

/// The offsets that take a piece to where it stands next, round the other pieces, without the first.
fn route(diagram: &Diagram, label: &str, cells: &[Cell], (across, down): Cell) -> Vec<Cell> {
    let rows = diagram.rows();
    let is_free = |(x, y): Cell| {
        let held = rows.get(y as usize).and_then(|row| row.get(x as usize));
        held.is_some_and(|&held| held == label || diagram.is_blank(held))
    };
    let mut routes = vec![vec![(0, 0)]];
    let mut next = 0;
    while let Some(route) = routes.get(next).cloned() {
        let (x, y) = route[route.len() - 1];
        if (x, y) == (across, down) {
            return route[1..].to_vec();
        }
        for offset in [(x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)] {
            let fits = cells.iter().all(|&(x, y)| is_free((x + offset.0, y + offset.1)));
            if fits && routes.iter().all(|known| known.last() != Some(&offset)) {
                routes.push([&route[..], &[offset]].concat());
            }
        }
        next += 1;
    }
    // It is one of several that are pushed together.
    vec![(across, down)]
}

/// A piece as rounded squares, with a bar over each seam between two of them.
fn draw_piece(label: &str, cells: &[Cell], fill: Colour, ink: Colour) -> Vec<Item> {
    /// How far the baseline is below the middle of a line of text, as a share of the font's size.
    const BASELINE_DROP: f64 = 0.35;
    let mut items = Vec::new();
    for &(x, y) in cells {
        let has = |across, down| cells.contains(&(x + across, y + down));
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if has(across, 0) && has(0, down) && has(across, down) {
                let corner = [x, y].map(|index| index as f64 * CELL + 2.0);
                let extent = [across, down].map(|more| (more + 1) as f64 * CELL - 4.0);
                items.push(Shape::Rect { corner, extent, radius: 7.0 }.filled(fill));
            }
        }
    }
    if label != WALL {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let is_rectangle = (last.0 + 1 - first.0) * (last.1 + 1 - first.1) == cells.len() as isize;
        let last = if is_rectangle { last } else { first };
        let middle = |from: isize, to: isize| (from + to + 1) as f64 * CELL / 2.0;
        let size = (CELL * 9.0 / text_width(label)).min(28.0).round();
        let font = Font { size, colour: ink, is_bold: true, ..Font::PLAIN };
        items.push(text(
            [middle(first.0, last.0), middle(first.1, last.1) + BASELINE_DROP * size],
            font,
            label,
        ));
    }
    items
}

/// A piece's offset from its start at some times, which are counted in moves.
type Track = Vec<(f64, Cell)>;

fn motion(track: &Track, total: f64) -> Motion {
    let end = (total, track[track.len() - 1].1);
    let keyframe = |&(time, (x, y)): &(f64, Cell)| (time / total, [x as f64 * CELL, y as f64 * CELL]);
    Motion {
        seconds: total * SECONDS_PER_MOVE,
        keyframes: track.iter().chain([&end]).map(keyframe).collect(),
    }
}

fn tracks<P: Puzzle>(puzzle: &P, moves: &[P::Move]) -> BTreeMap<String, Track> {
    let [mut diagram, _] = puzzle.draw_ends();
    let mut before = pieces(&diagram);
    let mut tracks: BTreeMap<_, Track> =
        before.keys().map(|label| (label.clone(), vec![(0.0, (0, 0))])).collect();
    let mut state = puzzle.initial();
    for (played, time) in moves.iter().zip(REST..) {
        puzzle.play(&mut state, played);
        let [next, _] = puzzle.starting_at(state.clone()).draw_ends();
        let after = pieces(&next);
        for (((label, from), to), track) in before.iter().zip(after.values()).zip(tracks.values_mut()) {
            if from == to {
                continue;
            }
            let (x, y) = track[track.len() - 1].1;
            track.push((time as f64, (x, y)));
            let steps = route(&diagram, label, from, (to[0].0 - from[0].0, to[0].1 - from[0].1));
            for (&(across, down), step) in steps.iter().zip(1..) {
                track.push((
                    time as f64 + SLIDING * f64::from(step) / steps.len() as f64,
                    (x + across, y + down),
                ));
            }
        }
        (diagram, before) = (next, after);
    }
    tracks
}

/// Legal moves from the puzzle's start, as an SVG that plays them in any browser.
///
/// # Errors
/// `too-large` if the moves times the board's cells exceed four million, and `unsupported` for a puzzle with no board.
pub fn animate<P: Puzzle>(puzzle: &P, moves: &[P::Move]) -> Result<String, Error> {
    if let Some(picture) = puzzle.illustrate_moving(moves) {
        return Ok(picture.to_svg());
    }
    let [start, goal] = puzzle.draw_ends();
    let (columns, rows) = (start.rows()[0].len(), start.rows().len());
    if columns * rows == 1 {
        return Err(error!(Unsupported, "animation.no-board"));
    } else if moves.len() * columns * rows > MAX_CELLS {
        return Err(error!(TooLarge, "animation.too-long", most = MAX_CELLS / (columns * rows)));
    }
    let (wanted, tracks) = (pieces(&goal), tracks(puzzle, moves));
    let draw = |(label, cells): (String, Vec<Cell>)| {
        let (fill, ink) = match label.as_str() {
            WALL => (WOOD, WOOD),
            _ if start.has_pieces && wanted.contains_key(&label) => {
                (Colour::Rgb(0xa12a18), Colour::Rgb(0xf3dca0))
            }
            _ => (Colour::Rgb(0xebcf9e), Colour::Rgb(0x38240f)),
        };
        let motion = Some(motion(&tracks[&label], (moves.len() + 2 * REST) as f64));
        Item::Group { offset: [0.0; 2], motion, items: draw_piece(&label, &cells, fill, ink) }
    };
    let inside = [columns, rows].map(|cells| cells as f64 * CELL);
    let extent = inside.map(|length| length + 2.0 * RIM);
    let frame = Shape::Rect { corner: [0.0; 2], extent, radius: RIM }.filled(WOOD);
    let mut board = vec![Shape::rect([0.0; 2], inside).filled(Colour::Rgb(0x3b2819))];
    board.extend(pieces(&start).into_iter().map(draw));
    Ok(Figure::new(&puzzle.format_start(), extent, vec![frame, group([RIM; 2], board)]).to_svg())
}
