//! `maze solve` to the closest cell, at any angle, or in metres.

use huarong::jobs::Route;
use huarong::maze::Puzzle;
use huarong::report::Status;
use huarong::search::Limit;
use huarong::wording::message;

use crate::cli::console::{Console, Failure, stopped};
use crate::cli::family::{TerminalDrawing, TerminalSolving};
use crate::cli::solve::{SolveArguments, Solving};
use crate::cli::{outcome, panels};

fn describe(puzzle: &Puzzle, Route { outcome: search, record, .. }: &Route, console: &Console) -> String {
    let is_in_metres = puzzle.map().world().is_some();
    if let Some(search) = search.as_ref().filter(|_| !is_in_metres && record.status != Status::Unfinished) {
        return outcome::introduction(puzzle, record, console)
            + &outcome::describe(puzzle, search, record, false, console);
    }
    let [start, goal] = [&record.start, &record.goal].map(|end| end.clone().unwrap_or_default());
    let unit = message!(if is_in_metres { "route.metres" } else { "route.cells" });
    let cost = record.cost.unwrap_or_default();
    let headline = match (record.limit, &record.reached) {
        (Some(limit), _) => stopped(limit),
        _ if record.status == Status::Unsolvable => message!("maze.no-path"),
        (_, Some(cell)) => message!("route.closest", cell = cell, cost = cost).nest("unit", unit),
        _ if record.optimal == Some(true) => message!("route.shortest", cost = cost).nest("unit", unit),
        _ => message!("route.unproved", cost = cost).nest("unit", unit),
    };
    let mut text = outcome::notes(record, console)
        + &console.line(&message!("route.summary", size = puzzle.size(), start = start, goal = goal))
        + &console::style(console.line(&headline)).bold().to_string();
    let mut list = |legend, words: Vec<String>| {
        text += &(console.line(&legend) + &panels::wrap(words, console.width) + "\n")
    };
    let moves = search.as_ref().and_then(|search| search.solution()).map(|solution| &solution.moves[..]);
    match (&record.waypoints, moves) {
        (Some(points), _) => {
            list(
                message!(if is_in_metres { "route.places" } else { "route.waypoints" }),
                outcome::waypoints(points),
            );
        }
        (None, Some(moves @ [_, ..])) => list(puzzle.legend(), puzzle.list_moves(moves)),
        _ => {}
    }
    if let Some(path) = &record.path {
        list(message!("text.path"), path.clone());
    }
    text + &moves
        .filter(|_| !is_in_metres)
        .map(|moves| puzzle.draw_solution(moves, false, console))
        .unwrap_or_default()
}

pub(super) fn run(arguments: &SolveArguments<Puzzle>, console: &Console) -> Result<u8, Failure> {
    let own = &arguments.own;
    let (Solving { job, .. }, mut options) = Solving::new(arguments, console)?;
    options.world = own.world;
    options.allows_wall_goal = own.closest;
    let reading = arguments.input.read_with(&options, console)?;
    let puzzle = &reading.puzzle;
    console.catch_signals();
    let mut route = job.route(puzzle, own.route_options())?;
    route.record = route.record.with_reading(&reading, console.language);
    if !matches!(route.record.limit, Some(Limit::Time | Limit::Cancelled)) {
        let solution = route.outcome.as_ref().and_then(|outcome| outcome.solution());
        puzzle.save(solution.map_or(&[], |solution| &solution.moves), own, job.limits())?;
    }
    console.conclude(&route.record, || describe(puzzle, &route, console))
}
