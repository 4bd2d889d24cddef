//! What the page is told about mazes.

use serde::Serialize;

use super::command::Recipe;
use super::family::{PageFamily, PageGame};
use super::reply::{FieldView, PictureView, RoomsView};
use super::view::{Caption, Choice, Inspection};
use crate::base::error::{Error, error};
use crate::base::geometry::{Direction, Size};
use crate::base::message::{Language, Message};
use crate::base::number::Number;
use crate::maze::{
    Diagonals, Difficulty, End, Move, Overlay, Puzzle, ReadOptions, Scan, Visit, Walker, Walls, named_walls,
    picture_size, read_point, scanned_map,
};
use crate::play::game::Game;
use crate::search::{JobError, Verdict};
use crate::solver::{Notate, Solver};

/// The page draws no more, and a request must not ask the server for more.
const MAX_ROOMS_PER_SIDE: usize = 1000;
/// The largest maze that the page shows.
const MAX_CELLS_PER_SIDE: usize = 1024;
const DEFAULT_ROOMS: Size = Size::new(10, 10);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MazeDetails {
    diagonals: Diagonals,
}

fn directions(played: Move) -> Vec<Direction> {
    played.name().chars().filter_map(Direction::from_letter).collect()
}

/// Some moves, and the cell where they end.
type Walk = (Vec<Move>, u32);

/// Takes a walk that left `from` on along its corridor, as far as the next choice.
fn follow_corridor(puzzle: &Puzzle, from: u32, (mut moves, mut cell): Walk) -> Walk {
    while puzzle.goals.index_of(cell).is_none() && cell != from {
        let back = moves[moves.len() - 1].opposite();
        let mut onward = puzzle.exits(cell).filter(|&(next, _)| !next.is_diagonal() && next != back);
        let (Some((next, reached)), None) = (onward.next(), onward.next()) else { break };
        moves.push(next);
        cell = reached;
    }
    (moves, cell)
}

/// The grid of a picture's rooms and walls, if it has one, with the cells of these ends.
fn rooms_view(scan: &Scan, bytes: &[u8], ends: [Option<End>; 2]) -> Option<RoomsView> {
    let lattice = scan.lattice().ok()?;
    let map = scanned_map(scan, bytes, Some(lattice)).ok()?;
    let cell_name = |end: End| {
        let (x, y) = lattice.cell_of(end, |cell| map.cost(cell).is_some())?;
        Some(format!("{x},{y}"))
    };
    Some(RoomsView { text: map.write(), ends: ends.map(|end| end.and_then(cell_name)) })
}

/// The shortest path between two pixels, on its picture. `None` if there is no path.
fn solve_on_picture(maze: &Puzzle, solver: &Solver) -> Result<Option<Overlay>, JobError> {
    match solver.solve(maze)?.verdict {
        Verdict::Solved(solution) => Overlay::new(maze, &solution.moves, &solver.settings.limits),
        Verdict::Unsolvable => Ok(None),
        Verdict::Stopped(limit, _) => Err(limit.into()),
    }
}

/// The goal that is cheapest to reach, if any is in reach. The page plays towards only one.
fn nearest_goal(maze: &Puzzle) -> Option<(usize, usize)> {
    let query = maze.map.query_goals(maze.start(), &maze.goals(), Visit::Nearest).ok()?;
    let outcome = Solver::new().solve(&query).ok()?;
    query.path(&outcome.solution()?.moves).ok()?.pop()
}

impl PageFamily for Puzzle {
    type Details = MazeDetails;

    fn check_packed(bytes: &[u8]) -> Result<(), Error> {
        match picture_size(bytes) {
            Some(size) if size.width.max(size.height) > MAX_CELLS_PER_SIDE => {
                Err(error!(TooLarge, "request.large-png", size = size, most = MAX_CELLS_PER_SIDE))
            }
            _ => Ok(()),
        }
    }

    fn picture(
        bytes: &[u8],
        options: &ReadOptions,
        taps: [Option<(u16, u16)>; 2],
        solver: &Solver,
        language: Language,
    ) -> Result<PictureView, JobError> {
        let scan = Scan::new(bytes, named_walls(options)?, &[])?;
        // A finger is wider than a corridor, so a tap on a wall or in the margin goes to the nearest floor.
        let tapped = taps.map(|tap| tap.and_then(|(x, y)| scan.mask().nearest_floor((x.into(), y.into()))));
        let ends = [0, 1].map(|end| tapped[end].map(End::at).or(scan.ends.found[end]));
        let overlay = match ends {
            [Some(start), Some(goal)] if !scan.is_grid() => {
                solve_on_picture(&scanned_map(&scan, bytes, None)?.query(start.cell, goal.cell)?, solver)?
            }
            _ => None,
        };
        let ends_note = scan.ends.note.iter().filter(|_| tapped == [None; 2]);
        Ok(PictureView {
            is_grid: scan.is_grid(),
            has_light_walls: scan.walls() == Walls::Light,
            ends: ends.map(|end| end.map(|End { middle: (x, y), .. }| (x as f32 + 0.5, y as f32 + 0.5))),
            line: overlay.iter().flat_map(Overlay::line).map(|&(x, y)| (x as f32, y as f32)).collect(),
            line_width: overlay.as_ref().map_or(0.0, Overlay::line_width) as f32,
            notes: scan.notes.iter().chain(ends_note).map(|note| note.text(language)).collect(),
            rooms: rooms_view(&scan, bytes, ends),
        })
    }

    fn field(&self, solver: &Solver) -> Result<FieldView, JobError> {
        let size = self.size();
        if size.width.max(size.height) > MAX_CELLS_PER_SIDE {
            return Err(
                error!(TooLarge, "request.large-field", size = size, most = MAX_CELLS_PER_SIDE).into()
            );
        }
        let field = self.map.field(&self.goals(), &solver.settings.limits)?;
        let distances = || field.distances().iter().map(|&distance| distance.is_finite().then_some(distance));
        Ok(FieldView {
            distances: distances().map(|distance| distance.map(Number)).collect(),
            next: field.moves().iter().map(|way| way.map(Move::name)).collect(),
            farthest: distances().flatten().fold(0.0, f64::max),
        })
    }

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> MazeDetails {
        inspection.text = self.map.write();
        if self.goals().len() > 1 {
            let (x, y) = nearest_goal(self).unwrap_or(self.goal());
            inspection.goal = format!("{x},{y}");
            inspection.notes.push(Message::new("request.one-goal").text(language));
        }
        MazeDetails { diagonals: self.map.rule }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        self.between(read_point(state)?, self.goal())
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        let (generator, rooms) =
            recipe.difficulty.map_or((Default::default(), DEFAULT_ROOMS), Difficulty::recipe);
        let rooms = recipe.size.unwrap_or(rooms);
        if rooms.width.max(rooms.height) > MAX_ROOMS_PER_SIDE {
            return Err(
                error!(TooLarge, "maze.too-many-rooms", size = rooms, most = MAX_ROOMS_PER_SIDE).into()
            );
        }
        let generator = recipe.generator.unwrap_or(generator);
        let maze = generator.maze(
            rooms,
            recipe.loops.unwrap_or(0.0),
            recipe.seed.into(),
            &solver.settings.limits,
        )?;
        Ok(maze.diagonals(self.map.rule))
    }
}

impl PageGame for Puzzle {
    /// Each single move, then each run along a corridor.
    fn choices(game: &Game<Self>) -> Vec<Choice> {
        let puzzle = game.puzzle();
        let singles = || puzzle.exits(game.state.cell).map(|(next, cell)| (vec![next], cell));
        let straight = singles().filter(|(moves, _)| !moves[0].is_diagonal());
        let runs = straight
            .map(|walk| follow_corridor(puzzle, game.state.cell, walk))
            .filter(|(moves, _)| moves.len() > 1);
        let choice = |(moves, end): Walk| {
            let (x, y) = puzzle.map.grid.locate(end);
            Choice {
                piece: String::new(),
                cell: y * puzzle.size().width + x,
                direction: directions(moves[0])[0],
                steps: moves.len(),
                amends: false,
                moves: puzzle.format_solution(&moves),
            }
        };
        singles().chain(runs).map(choice).collect()
    }

    fn caption(&self, _before: &Walker, &played: &Move, language: Language) -> Caption {
        let caption = Caption::new(String::new(), "", directions(played), language);
        let diagonal = match played {
            Move::UpLeft => "way.up-left",
            Move::UpRight => "way.up-right",
            Move::DownRight => "way.down-right",
            Move::DownLeft => "way.down-left",
            _ => return caption,
        };
        Caption { text: Message::new(diagonal).text(language), ..caption }
    }
}
