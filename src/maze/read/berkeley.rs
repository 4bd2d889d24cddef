//! A Pacman test of the search project of Berkeley's CS 188. Its class says what the goal is.
//!
//! | The test | The goal |
//! |---|---|
//! | `PacmanSearchTest` | The dot, with any `costFn` for the cells |
//! | one with a `FoodSearchProblem` | Every dot |
//! | one of the corners | The four corners, whatever dots there are |
//! | `ClosestDotTest` | The nearest dot |

use super::marked::{MarkedGrid, Point};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{TestCase, plain_name};
use crate::maze::goals::MAX_TOUR_GOALS;
use crate::maze::moves::Heuristic;
use crate::maze::{Map, Visit};
use crate::search::Algorithm;
use crate::solver::NamedSearch;

/// The fields that are used, and then those that are only about marking.
const FIELDS: [&str; 14] = [
    "class",
    "layout",
    "algorithm",
    "heuristic",
    "searchproblemclass",
    "costfn",
    "layoutname",
    "leewayfactor",
    "points",
    "basepoints",
    "maxpoints",
    "gradingthresholds",
    "exactexpansionorder",
    "diagram",
];
/// Pacman tries north, south, east and west.
const ORDER: &str = "UDRL";

#[derive(Clone, Copy, PartialEq)]
enum Problem {
    Position,
    Food,
    Corners,
    AnyFood,
}

fn problem_of(test: &TestCase) -> Result<Problem, Error> {
    let Some(field) = test.field("searchproblemclass").or(test.field("class")) else {
        return Ok(Problem::Position);
    };
    match plain_name(field.value).as_str() {
        "pacmansearchtest" | "positionsearchproblem" => Ok(Problem::Position),
        "foodsearchproblem" => Ok(Problem::Food),
        "closestdottest" | "anyfoodsearchproblem" => Ok(Problem::AnyFood),
        name if name.starts_with("corner") => Ok(Problem::Corners),
        _ => Err(error!(UnknownName, "maze.test-class", name = excerpt(field.value)).at(field.place)),
    }
}

/// The base and the axis of `lambda pos: 2 ** pos[0]`.
fn read_power(function: &str) -> Option<(f64, usize)> {
    let function = String::from_iter(function.split_whitespace());
    let (parameter, body) = function.strip_prefix("lambda")?.split_once(':')?;
    let (base, exponent) = body.split_once("**")?;
    let axis = ["[0]", "[1]"].iter().position(|index| exponent.strip_prefix(parameter) == Some(index))?;
    Some((base.parse().ok().filter(|&base| base > 0.0)?, axis))
}

/// The map under a test's function for the cost of entering a cell. Pacman's y runs up from the bottom row.
fn with_costs(map: Map, test: &TestCase) -> Result<Map, Error> {
    let Some(field) = test.field("costfn").filter(|field| field.value.trim() != "None") else {
        return Ok(map);
    };
    let unread = || error!(Unsupported, "maze.test-costs", text = excerpt(field.value)).at(field.place);
    let (base, axis) = read_power(field.value).ok_or_else(unread)?;
    let size = map.size();
    let cost = |(x, y): Point| {
        // Beyond these a cost would be taken for a wall, where it is to be refused.
        let power = base.powi([x, size.height - 1 - y][axis] as i32).clamp(f64::MIN_POSITIVE, f64::MAX);
        map.cost((x, y)).map_or(0.0, |_| power)
    };
    Map::from_costs(size, &Vec::from_iter((0..size.cells()).map(|index| cost(size.locate(index)))))
}

/// Where the test names no heuristic that is built in, it is the student's own, and the best that we have stands in.
fn heuristic_of(test: &TestCase, is_tour: bool) -> Heuristic {
    match test.value("heuristic").map(plain_name).as_deref() {
        None | Some("nullheuristic") => Heuristic::Zero,
        Some("euclideanheuristic") => Heuristic::Euclidean,
        Some(_) if is_tour => Heuristic::SpanningTree,
        Some(_) => Heuristic::Manhattan,
    }
}

pub(super) fn read(
    text: &str,
    read_layout: impl Fn(&str) -> Result<MarkedGrid, Error>,
) -> Result<MarkedGrid, Error> {
    let test = TestCase::parse(text)?;
    if let Some(field) = test.fields.iter().find(|field| !FIELDS.contains(&field.name.as_str())) {
        return Err(error!(UnknownName, "maze.test-field", name = excerpt(&field.name)).at(field.place));
    }
    let layout = test.field("layout").ok_or_else(|| error!(EmptyInput, "input.empty"))?;
    // The autograder strips each row.
    let rows = Vec::from_iter(layout.value.lines().map(str::trim)).join("\n");
    let MarkedGrid { map, ends: [starts, dots], mut notes, .. } =
        read_layout(&rows).map_err(|error| error.on_line(layout.place.line))?;

    let size = map.size();
    let (right, bottom) = (size.width.saturating_sub(2), size.height.saturating_sub(2));
    let problem = problem_of(&test)?;
    let (goals, visit) = match problem {
        Problem::Corners => (vec![(1, 1), (right, 1), (1, bottom), (right, bottom)], Some(Visit::All)),
        Problem::Position if dots.is_empty() => (vec![(1, bottom)], None),
        Problem::Position => (dots, None),
        // With nothing to eat, Pacman is done where he stands.
        _ if dots.is_empty() => (starts.clone(), None),
        Problem::Food => (dots, Some(Visit::All)),
        Problem::AnyFood => (dots, Some(Visit::Nearest)),
    };
    if problem == Problem::Position && matches!(goals[..], [dot] if dot != (1, bottom)) {
        notes.push(message!("maze.test-dot"));
    }

    let is_tour = visit == Some(Visit::All);
    let mut search = NamedSearch::of_test(&test, &mut notes);
    if search.is_none() && is_tour && goals.len() > MAX_TOUR_GOALS {
        let heuristic = Some(Heuristic::SpanningTree.name().to_owned());
        search = Some(NamedSearch { algorithm: Algorithm::AStar, heuristic, ..NamedSearch::default() });
    } else if let Some(search) = &mut search {
        search.order = Some(ORDER.to_owned());
        search.heuristic =
            search.algorithm.uses_heuristic().then(|| heuristic_of(&test, is_tour).name().to_owned());
    }
    Ok(MarkedGrid { map: with_costs(map, &test)?, ends: [starts, goals], notes, visit, search })
}
