//! Moves as an SVG that plays by itself, over and over.

use std::collections::BTreeMap;

use crate::base::error::{Error, error};
use crate::base::svg::{document, text, text_width};
use crate::play::Puzzle;
use crate::solver::Diagram;

const CELL: usize = 64;
const RIM: usize = 12;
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
fn draw_piece(label: &str, cells: &[Cell], fill: &str, ink: &str) -> String {
    let side = CELL as isize;
    let mut shape = String::new();
    for &(x, y) in cells {
        let has = |across, down| cells.contains(&(x + across, y + down));
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if has(across, 0) && has(0, down) && has(across, down) {
                let (left, top) = (x * side + 2, y * side + 2);
                let (width, height) = ((across + 1) * side - 4, (down + 1) * side - 4);
                shape += &format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="7"/>"#);
            }
        }
    }
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let is_rectangle = (last.0 + 1 - first.0) * (last.1 + 1 - first.1) == cells.len() as isize;
    let last = if is_rectangle { last } else { first };
    let middle = |from: isize, to: isize| ((from + to + 1) * side) as f64 / 2.0;
    let size = (CELL as f64 * 9.0 / text_width(label)).min(28.0);
    let style =
        format!(r#"fill="{ink}" font-size="{size:.0}" font-weight="bold" dominant-baseline="central""#);
    let name = if label == WALL { "" } else { label };
    format!(
        r#"<g fill="{fill}">{shape}</g>{}"#,
        text(middle(first.0, last.0), middle(first.1, last.1), &style, name)
    )
}

/// A piece's offset from its start at some times, which are counted in moves.
type Track = Vec<(f64, Cell)>;

fn motion(track: &Track, total: f64) -> String {
    let end = (total, track[track.len() - 1].1);
    let keys = || track.iter().chain([&end]);
    let times: Vec<String> = keys().map(|(time, _)| format!("{:.7}", time / total)).collect();
    let side = CELL as isize;
    let places: Vec<String> = keys().map(|(_, (x, y))| format!("{} {}", x * side, y * side)).collect();
    format!(
        r#"<animateTransform attributeName="transform" type="translate" dur="{:.2}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
        total * SECONDS_PER_MOVE,
        times.join(";"),
        places.join(";")
    )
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
        return Ok(picture);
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
            WALL => ("#6b4528", "#6b4528"),
            _ if start.has_pieces && wanted.contains_key(&label) => ("#a12a18", "#f3dca0"),
            _ => ("#ebcf9e", "#38240f"),
        };
        let motion = motion(&tracks[&label], (moves.len() + 2 * REST) as f64);
        format!("<g>{}{motion}</g>\n", draw_piece(&label, &cells, fill, ink))
    };
    let (width, height) = (columns * CELL + 2 * RIM, rows * CELL + 2 * RIM);
    let body = format!(
        r##"<rect width="{width}" height="{height}" rx="{RIM}" fill="#6b4528"/><g transform="translate({RIM} {RIM})"><rect width="{}" height="{}" fill="#3b2819"/>{}</g>"##,
        columns * CELL,
        rows * CELL,
        pieces(&start).into_iter().map(draw).collect::<String>()
    );
    Ok(document((width as f64, height as f64), &puzzle.format_start(), &body))
}
