//! A maze in a photograph or a screenshot, solved where it stands.

use super::read::{named_walls, pixel_map, room_map};
use super::scan::{End, Hints, Scan, Walls};
use super::{Map, Overlay, Puzzle, ReadOptions};
use crate::base::message::Message;
use crate::camera::Corners;
use crate::search::{JobError, Verdict};
use crate::solver::Solver;

/// What a picture of a maze shows. Places are in pixels from its top left corner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Photo {
    /// Whether each pixel is meant as a cell. Such a picture is read as any file is, and has no line here.
    pub is_grid: bool,
    /// Whether the walls are lighter than the floor.
    pub has_light_walls: bool,
    /// The corners of the maze's outer wall, if it has one. Those of a round maze are the corners of a box round it.
    pub corners: Option<Corners>,
    /// The start and the goal, where they were found or given.
    pub ends: [Option<(f64, f64)>; 2],
    /// The path down the middle of the corridors. It is empty if there is none, or an end is missing.
    pub line: Vec<(f64, f64)>,
    /// A width for that line which fits the corridors.
    pub line_width: f64,
    /// What was assumed.
    pub notes: Vec<Message>,
    /// The map of its rooms and walls, if the walls lie on a lattice.
    pub rooms: Option<Map>,
    /// The cells of the start and the goal on that map.
    pub room_ends: [Option<(usize, usize)>; 2],
}

/// The shortest path between two pixels, on its picture. `None` if there is no path.
fn solve_on_picture(maze: &Puzzle, solver: &Solver) -> Result<Option<Overlay>, JobError> {
    match solver.solve(maze)?.verdict {
        Verdict::Solved(solution) => Overlay::new(maze, &solution.moves, &solver.settings.limits),
        Verdict::Unsolvable => Ok(None),
        Verdict::Stopped(limit, _) => Err(limit.into()),
    }
}

impl Photo {
    /// Finds the maze in a picture file, and the way through it. `taps` put the start and the goal near these pixels.
    ///
    /// # Errors
    /// If the file is no picture of a maze, or a limit is reached. A photograph is `ambiguous` if its path depends on a
    /// wall that is in doubt, or if it has no path.
    pub fn solve(
        bytes: &[u8],
        options: &ReadOptions,
        taps: [Option<(usize, usize)>; 2],
        solver: &Solver,
    ) -> Result<Self, JobError> {
        let hints = Hints {
            walls: named_walls(options)?,
            corners: options.corners,
            ends: [None; 2],
            wants_rooms: true,
        };
        let scan = Scan::new(bytes, hints)?;
        // A finger is wider than a corridor, so a tap on a wall or in the margin goes to the nearest floor.
        let tapped = taps.map(|tap| tap.and_then(|pixel| scan.end_near(pixel)));
        let ends = [0, 1].map(|end| tapped[end].or(scan.ends.found[end]));
        let overlay = match ends {
            [Some(start), Some(goal)] if !scan.is_grid() => {
                scan.check_route([start, goal])?;
                let map = pixel_map(scan.mask(), scan.original(bytes, None))?;
                solve_on_picture(&map.query(start.cell, goal.cell)?, solver)?
            }
            _ => None,
        };
        let lattice = scan.lattice().ok();
        let rooms = lattice.as_ref().and_then(|lattice| room_map(&scan, bytes, lattice).ok());
        let room_of = |end: Option<End>| {
            let rooms = rooms.as_ref()?;
            lattice.as_ref()?.cell_of(end?, |cell| rooms.cost(cell).is_some())
        };
        let ends_note = scan.ends.note.iter().filter(|_| tapped.iter().all(Option::is_none));
        Ok(Self {
            is_grid: scan.is_grid(),
            has_light_walls: scan.walls() == Walls::Light,
            corners: scan.corners(),
            ends: ends.map(|end| end.map(|end| scan.place_in_picture(end.middle))),
            line: overlay.iter().flat_map(Overlay::line).copied().collect(),
            line_width: overlay.as_ref().map_or(0.0, Overlay::line_width),
            notes: scan.notes.iter().chain(ends_note).cloned().collect(),
            room_ends: ends.map(room_of),
            rooms,
        })
    }
}
