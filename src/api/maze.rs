//! What the page is told about mazes.

use huarong::jobs::{Options, PathForms, RouteOptions, Solved};
use huarong::maze::{
    Cells, Diagonals, Map, Move, Photo, Puzzle, ReadOptions, Visit, picture_size, read_point,
};
use huarong::report::{Number, Report};
use huarong::wording::error;
use huarong::{Direction, Error, Game, JobError, Language, Message, Notate, Size, Solver};
use serde::Serialize;

use super::command::{Recipe, job_for};
use super::family::{PageFamily, PageGame};
use super::job::Question;
use super::reply::{FieldView, PictureView, Reply, RoomsView};
use super::view::{Caption, Choice, Inspection};

/// The page draws no more, and a request must not ask the server for more.
const MAX_ROOMS_PER_SIDE: usize = 1000;
/// The largest maze that the page shows.
const MAX_CELLS_PER_SIDE: usize = 1024;
/// The largest picture that a maze is looked for in. Phones save 12 or 24 megapixels unless they are told otherwise.
const MAX_MEGAPIXELS: usize = 25;
/// The paths that a page lists, and the cells that those may have between them.
const MAX_PATHS: usize = 100;
const MAX_LISTED_CELLS: usize = 1 << 20;
const DEFAULT_ROOMS: Size = Size::new(10, 10);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MazeDetails {
    diagonals: Diagonals,
}

fn directions(played: Move) -> Vec<Direction> {
    let direction =
        |letter: char| Direction::ALL.into_iter().find(|known| known.to_string().starts_with(letter));
    played.name().chars().filter_map(direction).collect()
}

type Cell = (usize, usize);
/// Some moves, and the cell where they end.
type Walk = (Vec<Move>, Cell);

/// Takes a walk on along its corridor, as far as the next choice or one of the `stops`.
fn follow_corridor(map: &Map, stops: &[Cell], (mut moves, mut cell): Walk) -> Walk {
    while !stops.contains(&cell) {
        let back = moves[moves.len() - 1].opposite();
        let mut onward = map.neighbours(cell);
        onward.retain(|&(next, _)| !next.is_diagonal() && next != back);
        let [(next, reached)] = onward[..] else { break };
        moves.push(next);
        cell = reached;
    }
    (moves, cell)
}

/// Finds the maze in a picture and solves it there, with its ends near any `taps`.
pub(super) fn picture(
    question: &Question,
    options: &ReadOptions,
    taps: [Option<(u16, u16)>; 2],
) -> Result<Reply, JobError> {
    question.check_length::<Puzzle>()?;
    let is_too_large = |size: &Size| size.width.saturating_mul(size.height) > MAX_MEGAPIXELS * 1_000_000;
    if let Some(size) = picture_size(question.bytes).filter(is_too_large) {
        return Err(error!(TooLarge, "request.large-picture", size = size, most = MAX_MEGAPIXELS).into());
    }
    let taps = taps.map(|tap| tap.map(|(x, y)| (x.into(), y.into())));
    let photo = Photo::solve(question.bytes, options, taps, question.job.solver())?;
    let point = |(x, y): (f64, f64)| (x as f32, y as f32);
    // The page cannot show a larger map.
    let rooms = photo.rooms.filter(|map| map.size().width.max(map.size().height) <= MAX_CELLS_PER_SIDE);
    let room_ends = photo.room_ends.map(|end| end.map(|(x, y)| format!("{x},{y}")));
    Ok(Reply::Picture(Box::new(PictureView {
        is_grid: photo.is_grid,
        has_light_walls: photo.has_light_walls,
        corners: photo.corners.map(|corners| corners.points().map(point)),
        ends: photo.ends.map(|end| end.map(point)),
        line: photo.line.into_iter().map(point).collect(),
        line_width: photo.line_width as f32,
        notes: photo.notes.iter().map(|note| note.text(question.job.language())).collect(),
        rooms: rooms.map(|map| RoomsView { text: map.to_text(), ends: room_ends }),
    })))
}

/// The cost to go from every cell.
pub(super) fn field(question: &Question, options: &ReadOptions) -> Result<Reply, JobError> {
    let maze = question.read::<Puzzle>(options)?.puzzle;
    let size = maze.size();
    if size.width.max(size.height) > MAX_CELLS_PER_SIDE {
        return Err(error!(TooLarge, "request.large-field", size = size, most = MAX_CELLS_PER_SIDE).into());
    }
    let field = maze.map().field(&maze.goals(), question.job.limits())?;
    let distances = || field.distances().iter().map(|&distance| distance.is_finite().then_some(distance));
    Ok(Reply::Field(FieldView {
        distances: distances().map(|distance| distance.map(Number)).collect(),
        next: field.moves().iter().map(|next| next.map(Move::name)).collect(),
        farthest: distances().flatten().fold(0.0, f64::max),
    }))
}

pub(super) fn line(question: &Question, options: &ReadOptions) -> Result<Reply, JobError> {
    let mut any_angle = RouteOptions::default();
    any_angle.any_angle = true;
    let route = question.job.route(&question.read::<Puzzle>(options)?.puzzle, any_angle)?;
    question.check_wanted()?;
    Ok(Reply::Record(Box::new(route.record)))
}

/// The path that a search finds, and the others, with their cells written in this way.
pub(super) fn paths(
    question: &Question,
    options: &ReadOptions,
    method: &Options,
    cells: Cells,
) -> Result<Reply, JobError> {
    let maze = question.read::<Puzzle>(options)?.puzzle;
    let maze = maze.map().clone().cells(cells).query(maze.start(), maze.goal())?;
    let job = job_for(method, &question.job)?;
    let Solved { outcome, mut record, .. } = job.solve(&maze)?;
    question.check_wanted()?;
    let mut forms = PathForms::default();
    forms.triples = true;
    forms.compass = true;
    forms.max_paths = Some((MAX_LISTED_CELLS / maze.size().cells()).clamp(1, MAX_PATHS));
    // The other paths are listed even where this search has given up.
    record.limit = None;
    job.add_paths(&maze, outcome.solution().map(|solution| &solution.moves[..]), forms, &mut record)?;
    question.check_wanted()?;
    Ok(Reply::Document(Report::new(job.language()).paths(&record, &cells.legend()).into_blocks()))
}

/// The goal that is cheapest to reach, if any is in reach. The page plays towards only one.
fn nearest_goal(maze: &Puzzle) -> Option<(usize, usize)> {
    let query = maze.map().query_goals(maze.start(), &maze.goals(), Visit::Nearest).ok()?;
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

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> MazeDetails {
        inspection.text = self.map().to_text();
        if self.goals().len() > 1 {
            let (x, y) = nearest_goal(self).unwrap_or(self.goal());
            inspection.goal = format!("{x},{y}");
            inspection.notes.push(Message::new("request.one-goal").text(language));
        }
        MazeDetails { diagonals: self.map().diagonal_rule() }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        self.between(read_point(state)?, self.goal())
    }

    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError> {
        if let Some(rooms) = recipe.size.filter(|rooms| rooms.width.max(rooms.height) > MAX_ROOMS_PER_SIDE) {
            return Err(
                error!(TooLarge, "maze.too-many-rooms", size = rooms, most = MAX_ROOMS_PER_SIDE).into()
            );
        }
        let mut wanted = huarong::maze::Recipe::default();
        wanted.difficulty = recipe.difficulty;
        wanted.rooms = recipe.size.or(recipe.difficulty.is_none().then_some(DEFAULT_ROOMS));
        wanted.generator = recipe.generator;
        wanted.loops = recipe.loops.unwrap_or(0.0);
        let maze = wanted.maze(recipe.seed.into(), solver.get_limits())?;
        Ok(maze.diagonals(self.map().diagonal_rule()))
    }
}

impl PageGame for Puzzle {
    /// Each single move, then each run along a corridor.
    fn choices(game: &Game<Self>) -> Vec<Choice> {
        let puzzle = game.puzzle();
        let stops = [vec![game.position()], puzzle.goals()].concat();
        let singles =
            || puzzle.map().neighbours(game.position()).into_iter().map(|(next, cell)| (vec![next], cell));
        let straight = singles().filter(|(moves, _)| !moves[0].is_diagonal());
        let runs = straight
            .map(|walk| follow_corridor(puzzle.map(), &stops, walk))
            .filter(|(moves, _)| moves.len() > 1);
        let choice = |(moves, (x, y)): Walk| Choice {
            piece: String::new(),
            cell: y * puzzle.size().width + x,
            direction: directions(moves[0])[0],
            steps: moves.len(),
            amends: false,
            moves: puzzle.format_solution(&moves),
        };
        singles().chain(runs).map(choice).collect()
    }

    fn caption(&self, _before: &Cell, &played: &Move, language: Language) -> Caption {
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
