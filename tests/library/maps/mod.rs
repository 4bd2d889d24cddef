//! Real costs, changes, several goals, fields and prepared maps, held against another crate's Dijkstra.

mod lines;
mod routes;

use std::collections::HashMap;

use huarong::maze::{Diagonals, Generator, Map, Move, Puzzle, Visit};
use huarong::search::{Algorithm, Limit, Limits, Verdict};
use huarong::{ErrorCode, Size, Solver};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{seeded, solver};

type Cell = (usize, usize);

/// Each rule, with the number of open cells that a diagonal needs beside it.
const RULES: [(Diagonals, usize); 4] =
    [(Diagonals::Never, 3), (Diagonals::Clear, 2), (Diagonals::OneSide, 1), (Diagonals::Always, 0)];
/// The cheapest and the dearest cost. Between them they call for every kind of queue.
const RANGES: [(f64, f64); 7] =
    [(1.0, 1.0), (1.0, 1.2), (1.0, 10.0), (0.001, 0.2), (1e-9, 1e9), (1e-200, 3e-200), (1e200, 1e203)];

/// A map beside the plain numbers that it should hold. A wall is 0.
#[derive(Clone, Debug)]
struct Ground {
    map: Map,
    costs: Vec<f64>,
    open_sides: usize,
    diagonal: f64,
    range: (f64, f64),
}

fn cost_of(noise: u8, walls: u8, (cheapest, dearest): (f64, f64)) -> f64 {
    if noise < walls { 0.0 } else { cheapest * (dearest / cheapest).powf(f64::from(noise % 64) / 63.0) }
}

prop_compose! {
    fn grounds()(
        (width, height) in (1..40usize, 1..16usize),
        (rule, open_sides) in prop::sample::select(&RULES[..]),
        range in prop::sample::select(&RANGES[..]),
        walls in prop::sample::select(vec![0, 20, 60, 100]),
        noise in prop::collection::vec(any::<u8>(), 40 * 16),
    ) -> Ground {
        let mut costs = Vec::from_iter(noise[..width * height].iter().map(|&noise| cost_of(noise, walls, range)));
        costs[0] = range.0;
        let map = Map::from_costs(Size::new(width, height), &costs).unwrap().diagonals(rule);
        Ground { map, costs, open_sides, diagonal: 2f64.sqrt(), range }
    }
}

impl Ground {
    fn cost(&self, (x, y): Cell) -> Option<f64> {
        let Size { width, height } = self.map.size();
        (x < width && y < height).then(|| self.costs[y * width + x]).filter(|&cost| cost > 0.0)
    }

    fn open(&self) -> Vec<Cell> {
        let width = self.map.size().width;
        let cells = (0..self.costs.len()).map(|index| (index % width, index / width));
        cells.filter(|&cell| self.cost(cell).is_some()).collect()
    }

    fn exits(&self, (x, y): Cell) -> Vec<(Cell, f64)> {
        let at = |dx, dy| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let steps = (-1..=1isize).flat_map(|dx| (-1..=1isize).map(move |dy| (dx, dy)));
        let is_allowed = |&(dx, dy): &(isize, isize)| {
            let open_sides = [at(dx, 0), at(0, dy)].iter().flat_map(|&side| self.cost(side)).count();
            (dx, dy) != (0, 0) && (dx * dy == 0 || open_sides >= self.open_sides)
        };
        let length = |dx, dy| if dx * dy == 0 { 1.0 } else { self.diagonal };
        let priced = |(dx, dy)| Some((at(dx, dy), self.cost(at(dx, dy))? * length(dx, dy)));
        steps.filter(is_allowed).filter_map(priced).collect()
    }

    /// The cost to each cell in reach. It is summed as integers, in units far below the cheapest cell.
    fn distances_from(&self, start: Cell) -> HashMap<Cell, f64> {
        let unit = self.range.0 * 1e-14;
        let successors =
            |&cell: &Cell| self.exits(cell).into_iter().map(|(next, cost)| (next, (cost / unit) as u128));
        let reached = dijkstra_all(&start, successors).into_iter();
        reached.map(|(cell, (_, cost))| (cell, cost as f64 * unit)).chain([(start, 0.0)]).collect()
    }

    fn step_cost(&self, from: Cell, to: Cell) -> f64 {
        self.exits(from).into_iter().find(|&(next, _)| next == to).expect("the step is legal").1
    }

    /// Checks a solver's answer, and gives the cells of its path.
    #[track_caller]
    fn assert_solves(&self, solver: &Solver, query: &Puzzle, expected: Option<f64>) -> Vec<Cell> {
        let outcome = solver.solve(query).unwrap();
        let (Some(solution), Some(expected)) = (outcome.solution(), expected) else {
            assert_eq!((outcome.verdict, expected), (Verdict::Unsolvable, None), "{query:?}\n{query}");
            return Vec::new();
        };
        let path = query.path(&solution.moves).unwrap();
        let walked: f64 = path.windows(2).map(|step| self.step_cost(step[0], step[1])).sum();
        let is_right = solution.optimal && is_close(solution.cost, expected) && is_close(walked, expected);
        assert!(
            is_right,
            "{} gives {}, not {expected}: {query:?}\n{query}",
            outcome.algorithm, solution.cost
        );
        assert!(query.goals().contains(&path[path.len() - 1]));
        path
    }
}

fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-8 * expected
}

/// The least cost of visiting all of `goals`, by trying every order.
fn best_tour(from: Cell, goals: &[Cell], distances: &HashMap<Cell, HashMap<Cell, f64>>) -> Option<f64> {
    let beginning_with = |&first: &Cell| {
        let rest = Vec::from_iter(goals.iter().copied().filter(|&goal| goal != first));
        Some(distances[&from].get(&first)? + best_tour(first, &rest, distances)?)
    };
    if goals.is_empty() { Some(0.0) } else { goals.iter().filter_map(beginning_with).reduce(f64::min) }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn paths_are_cheapest_through_changes_and_preparing(
        mut ground in grounds(),
        rounds in prop::collection::vec(any::<([Index; 2], [(Index, u8); 3], bool)>(), 6),
    ) {
        for ([from, to], changes, prepares) in rounds {
            if prepares {
                ground.map.prepare();
            }
            let open = ground.open();
            let (start, goal) = (*from.get(&open), *to.get(&open));
            let expected = ground.distances_from(start).get(&goal).copied();
            ground.assert_solves(&solver(), &ground.map.query(start, goal).unwrap(), expected);
            let width = ground.map.size().width;
            for (place, noise) in changes {
                let index = place.index(ground.costs.len());
                ground.costs[index] = cost_of(noise, if index == 0 { 0 } else { 128 }, ground.range);
                ground.map.set_cost((index % width, index / width), ground.costs[index]).unwrap();
            }
            prop_assert_eq!(&ground.map.costs(), &ground.costs);
        }
    }

    #[test]
    fn textbook_searches_are_cheapest_at_any_scale(ground in grounds(), [from, to] in any::<[Index; 2]>()) {
        let open = ground.open();
        let (start, goal) = (*from.get(&open), *to.get(&open));
        let query = ground.map.query(start, goal).unwrap();
        let expected = ground.distances_from(start).get(&goal).copied();
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra] {
            ground.assert_solves(&solver().algorithm(algorithm), &query, expected);
        }
    }

    #[test]
    fn the_nearest_goal_and_the_best_tour(
        ground in grounds(),
        from in any::<Index>(),
        places in prop::collection::vec(any::<Index>(), 1..5),
        prepares in any::<bool>(),
    ) {
        let open = ground.open();
        let start = *from.get(&open);
        let goals = Vec::from_iter(places.iter().map(|place| *place.get(&open)));
        let distances: HashMap<_, _> =
            goals.iter().chain([&start]).map(|&cell| (cell, ground.distances_from(cell))).collect();
        let nearest = goals.iter().filter_map(|goal| distances[&start].get(goal).copied()).reduce(f64::min);
        if prepares {
            ground.map.prepare();
        }
        for solver in [solver(), solver().algorithm(Algorithm::AStar)] {
            ground.assert_solves(&solver, &ground.map.query_goals(start, &goals, Visit::Nearest).unwrap(), nearest);
            let tour = ground.map.query_goals(start, &goals, Visit::All).unwrap();
            let path = ground.assert_solves(&solver, &tour, best_tour(start, &goals, &distances));
            prop_assert!(path.is_empty() || goals.iter().all(|goal| path.contains(goal)));
        }
    }

    #[test]
    fn a_field_has_each_cost_to_go_and_leads_there(
        ground in grounds(),
        places in prop::collection::vec(any::<Index>(), 1..4),
        starts in any::<[Index; 8]>(),
    ) {
        let open = ground.open();
        let goals = Vec::from_iter(places.iter().map(|place| *place.get(&open)));
        let field = ground.map.field(&goals, &Limits::new()).unwrap();
        for (&cost, distance) in ground.costs.iter().zip(field.distances()) {
            prop_assert!(cost > 0.0 || distance.is_infinite());
        }
        for start in starts.map(|start| *start.get(&open)) {
            let distances = ground.distances_from(start);
            let expected = goals.iter().filter_map(|goal| distances.get(goal).copied()).reduce(f64::min);
            let steps = std::iter::successors(Some(start), |&cell| field.next_cell(cell));
            let way = Vec::from_iter(steps.take(open.len() + 1));
            let Some(expected) = expected else {
                prop_assert_eq!((field.distance(start), way.len()), (None, 1));
                continue;
            };
            let walked: f64 = way.windows(2).map(|step| ground.step_cost(step[0], step[1])).sum();
            prop_assert!(is_close(field.distance(start).unwrap(), expected) && is_close(walked, expected));
            prop_assert!(goals.contains(&way[way.len() - 1]));
        }
    }
}

#[test]
fn a_prepared_maze_without_loops_needs_no_search() {
    let maze = Generator::Wilson.maze(Size::new(30, 20), 0.0, 1, &Limits::new()).unwrap();
    let rooms = || (0..40).map(|number| (1 + 2 * (number * 7 % 30), 1 + 2 * (number * 11 % 20)));
    let solve_all = || {
        let queries = rooms().zip(rooms().skip(3)).map(|(from, to)| maze.between(from, to).unwrap());
        Vec::from_iter(queries.map(|query| solver().solve(&query).unwrap()))
    };
    let searched = solve_all();
    maze.map().prepare();
    for (before, after) in searched.iter().zip(solve_all()) {
        assert_eq!((&after.verdict, after.stats.expanded), (&before.verdict, 0));
    }
}

#[test]
fn a_goal_out_of_reach_is_known_at_once_until_the_wall_is_opened() {
    let costs = Vec::from_iter((0..900).map(|index| if index % 30 == 15 { 0.0 } else { 1.5 }));
    let mut map = Map::from_costs(Size::new(30, 30), &costs).unwrap();
    map.prepare();
    let earlier = map.query((0, 0), (29, 0)).unwrap();
    let outcome = solver().solve(&earlier).unwrap();
    assert_eq!((outcome.verdict, outcome.stats.expanded), (Verdict::Unsolvable, 0));
    map.set_cost((15, 0), 1.5).unwrap();
    let outcome = solver().solve(&map.query((0, 0), (29, 0)).unwrap()).unwrap();
    assert_eq!(outcome.solution().unwrap().moves, [Move::Right; 29]);
    assert_eq!(solver().solve(&earlier).unwrap().verdict, Verdict::Unsolvable, "a query keeps its map");
}

#[test]
fn a_bad_change_is_refused_and_long_jobs_keep_to_their_limits() {
    let costs = Vec::from_iter((0..250_000).map(|index| f64::from(index % 37 != 5)));
    let mut map = Map::from_costs(Size::new(500, 500), &costs).unwrap();
    assert_eq!(map.set_cost((0, 0), f64::NAN).unwrap_err().code(), ErrorCode::BadCost);
    assert_eq!(map.set_cost((500, 0), 1.0).unwrap_err().code(), ErrorCode::OutsideMap);
    assert_eq!(map.costs(), costs);
    let tight = Limits::new().max_memory_mb(1);
    assert_eq!(Solver::new().limits(tight.clone()).prepare(&map), Err(Limit::Memory));
    assert_eq!(map.field(&[(0, 0)], &tight).unwrap_err(), Limit::Memory.into());
    let goals = Vec::from_iter((6..23).map(|x| (x, 0)));
    let tour = map.query_goals((0, 0), &goals, Visit::All).unwrap();
    assert_eq!(Solver::new().solve(&tour).unwrap_err().code(), ErrorCode::TooLarge);
}

#[test]
fn undo_gives_a_real_cost_back_exactly() {
    let map = Map::from_costs(Size::new(3, 1), &[1.0, 0.1, 1e20]).unwrap();
    let mut game = huarong::Game::new(map.query((0, 0), (2, 0)).unwrap());
    game.push_written("R R").unwrap();
    game.undo();
    assert_eq!(game.cost(), 0.1);
}

#[test]
fn an_infinite_estimate_that_is_not_vouched_for_proves_nothing() {
    let maze: Puzzle = "S..G".parse().unwrap();
    for (blocked, algorithm) in (0..4).flat_map(|x| [(x, Algorithm::IdaStar), (x, Algorithm::AStar)]) {
        let estimate = move |&(x, _): &Cell| if x == blocked { f64::INFINITY } else { 0.0 };
        let heuristic = huarong::lab::Heuristic::new("mine", estimate);
        let outcome = solver().algorithm(algorithm).solve(&heuristic.guide(&maze)).unwrap();
        assert_eq!(outcome.solution().map(|solution| solution.cost), Some(3.0), "{algorithm} {blocked}");
    }
}
