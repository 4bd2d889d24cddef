//! What games and robots ask for: digits for terrain, the closest cell, a radius, a diagonal's cost and valued fields.

use huarong::jobs::{Job, RouteOptions};
use huarong::maze::{Diagonals, Map};
use huarong::report::Status;
use huarong::search::{Algorithm, Limits};
use huarong::{ErrorCode, JobError, Language, Size};
use proptest::prelude::*;
use proptest::sample::Index;

use super::{Cell, Ground, grounds, is_close};
use crate::{reread, seeded, solver};

prop_compose! {
    /// Maps as games have them. They are wider than a word of bits, and their costs are digits.
    fn game_grounds()(
        (width, height) in (1..90usize, 1..24usize),
        dearest in prop::sample::select(vec![1, 2, 9]),
        walls in prop::sample::select(vec![0, 10, 40, 90]),
        noise in prop::collection::vec(any::<u8>(), 90 * 24),
    ) -> Ground {
        let cost = |&noise: &u8| if noise < walls { 0.0 } else { f64::from(1 + noise % dearest) };
        let mut costs = Vec::from_iter(noise[..width * height].iter().map(cost));
        costs[0] = 1.0;
        let map = Map::from_costs(Size::new(width, height), &costs).unwrap();
        Ground { map, costs, open_sides: 3, diagonal: 0.0, range: (1.0, dearest.into()) }
    }
}

fn all_cells(ground: &Ground) -> Vec<Cell> {
    let size = ground.map.size();
    Vec::from_iter((0..size.cells()).map(|index| (index % size.width, index / size.width)))
}

fn squared_distance(one: Cell, other: Cell) -> usize {
    one.0.abs_diff(other.0).pow(2) + one.1.abs_diff(other.1).pow(2)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn paths_on_game_maps_are_cheapest_through_changes(
        mut ground in game_grounds(),
        rounds in prop::collection::vec(any::<([Index; 5], [(Index, u8); 6])>(), 4),
    ) {
        let cells = all_cells(&ground);
        for ([from, goals @ ..], changes) in rounds {
            let open = ground.open();
            let start = *from.get(&open);
            let distances = ground.distances_from(start);
            for goal in goals.map(|goal| *goal.get(&open)) {
                ground.assert_solves(&solver(), &ground.map.query(start, goal).unwrap(), distances.get(&goal).copied());
            }
            let changes = changes.map(|(place, noise)| {
                let index = place.index(cells.len());
                ground.costs[index] = f64::from(noise % (ground.range.1 as u8 + 1)).max((index == 0).into());
                (cells[index], ground.costs[index])
            });
            ground.map.set_costs(changes).unwrap();
            prop_assert_eq!(&ground.map.costs(), &ground.costs);
        }
    }

    #[test]
    fn every_type_of_array_gives_the_same_map(numbers in prop::collection::vec(-2..11i32, 70), is_digits: bool) {
        let numbers = Vec::from_iter(numbers.iter().map(|&number| if is_digits { number.min(9) } else { number }));
        let expected = Vec::from_iter(numbers.iter().map(|&number| f64::from(number.max(0))));
        let size = Size::new(35, 2);
        let as_floats = Vec::from_iter(numbers.iter().map(|&cost| if cost == -1 { f32::INFINITY } else { cost as f32 }));
        for map in [
            Map::from_array(size, &numbers),
            Map::from_array(size, &as_floats),
            Map::from_array(size, &Vec::from_iter(numbers.iter().map(|&cost| i64::from(cost)))),
            Map::from_array(size, &Vec::from_iter(numbers.iter().map(|&cost| cost.max(0) as u8))),
        ] {
            prop_assert_eq!(&map.unwrap().costs(), &expected);
        }
    }

    #[test]
    fn many_paths_are_those_of_single_queries(ground in game_grounds(), ends in any::<Vec<[Index; 2]>>()) {
        let open = ground.open();
        let ends = Vec::from_iter(ends.iter().map(|ends| ends.map(|end| *end.get(&open))));
        let together = solver().limits(Limits::new().threads(3)).solve_paths(&ground.map, &ends).unwrap();
        let alone = ends.iter().map(|&[start, goal]| solver().solve(&ground.map.query(start, goal).unwrap()).unwrap());
        prop_assert!(together.into_iter().map(|outcome| outcome.verdict).eq(alone.map(|outcome| outcome.verdict)));
    }

    #[test]
    fn the_closest_cell_is_nearest_and_then_cheapest(ground in grounds(), [from, to] in any::<[Index; 2]>()) {
        let (start, goal) = (*from.get(&ground.open()), *to.get(&all_cells(&ground)));
        let distances = ground.distances_from(start);
        let least = distances.keys().map(|&cell| squared_distance(cell, goal)).min().unwrap();
        let nearest = distances.iter().filter(|&(&cell, _)| squared_distance(cell, goal) == least);
        let cost = nearest.map(|(_, &cost)| cost).fold(f64::INFINITY, f64::min);

        let puzzle = reread(&ground.map.query_towards(start, goal).unwrap());
        let mut options = RouteOptions::default();
        options.closest = true;
        let route = Job::new(solver(), Language::English).route(&puzzle, options).unwrap();
        let solution = route.outcome.as_ref().unwrap().solution().unwrap();
        let end = *puzzle.path(&solution.moves).unwrap().last().unwrap();
        prop_assert_eq!(route.record.status, if least == 0 { Status::Solved } else { Status::Unfinished });
        prop_assert_eq!(squared_distance(end, goal), least);
        prop_assert!(is_close(solution.cost, cost));
    }

    #[test]
    fn a_radius_covers_the_cells_within_it(ground in grounds(), radius in prop_oneof![0.0..6.0, (0..6).prop_map(f64::from)]) {
        let cells = all_cells(&ground);
        let walls = Vec::from_iter(cells.iter().copied().filter(|&cell| ground.cost(cell).is_none()));
        let inflated = ground.map.inflated(radius).unwrap();
        for cell in cells {
            let is_covered = walls.iter().any(|&wall| squared_distance(cell, wall) as f64 <= radius * radius);
            prop_assert_eq!(inflated.cost(cell), ground.cost(cell).filter(|_| !is_covered));
        }
        prop_assert_eq!(ground.map.costs(), ground.costs);
    }

    #[test]
    fn a_diagonal_may_have_any_cost(
        mut ground in grounds().prop_filter("it has diagonals", |ground| ground.open_sides < 3),
        diagonal in prop_oneof![Just(1.0), Just(2.0), 1.0..2.0],
        [from, to] in any::<[Index; 2]>(),
        prepares: bool,
    ) {
        ground.map = reread(&ground.map.diagonal_cost(diagonal).unwrap());
        ground.diagonal = diagonal;
        if prepares {
            ground.map.prepare();
        }
        let open = ground.open();
        let (start, goal) = (*from.get(&open), *to.get(&open));
        let expected = ground.distances_from(start).get(&goal).copied();
        for solver in [solver(), solver().algorithm(Algorithm::AStar), solver().algorithm(Algorithm::Dijkstra)] {
            ground.assert_solves(&solver, &ground.map.query(start, goal).unwrap(), expected);
        }
        let found = ground.map.field(&[goal], &Limits::new()).unwrap().distance(start);
        prop_assert!(found.zip(expected).map_or(found == expected, |(found, expected)| is_close(found, expected)));
    }

    #[test]
    fn a_field_starts_from_values_and_stops_at_a_cost(
        ground in prop_oneof![game_grounds(), grounds().prop_filter("it is usual", |ground| ground.range.0 == 1.0)],
        sources in prop::collection::vec((any::<Index>(), -30.0..30.0), 1..5),
        max_cost in prop::option::of(-10.0..60.0),
        starts in any::<[Index; 6]>(),
    ) {
        let open = ground.open();
        let goals = Vec::from_iter(sources.iter().map(|(place, value)| (*place.get(&open), *value)));
        let field = ground.map.field_from(&goals, max_cost, &Limits::new()).unwrap();
        for start in starts.map(|start| *start.get(&open)) {
            let distances = ground.distances_from(start);
            let sums = goals.iter().filter_map(|(goal, value)| Some(distances.get(goal)? + value));
            let expected = sums.reduce(f64::min).filter(|&sum| max_cost.is_none_or(|most| sum <= most));
            prop_assert_eq!(field.distance(start).is_some(), expected.is_some());
            let Some(expected) = expected else { continue };
            let way = Vec::from_iter(std::iter::successors(Some(start), |&cell| field.next_cell(cell)).take(open.len() + 1));
            let walked: f64 = way.windows(2).map(|step| ground.step_cost(step[0], step[1])).sum();
            let end = way[way.len() - 1];
            let value = goals.iter().filter(|goal| goal.0 == end).map(|goal| goal.1).fold(f64::INFINITY, f64::min);
            prop_assert!([field.distance(start).unwrap(), walked + value].iter().all(|sum| (sum - expected).abs() < 1e-6));
        }
    }
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut map = Map::from_costs(Size::new(3, 1), &[1.0; 3]).unwrap();
    let error = map.set_costs([((0, 0), 5.0), ((1, 0), f64::NAN)]).unwrap_err();
    assert_eq!((error.code(), map.costs()), (ErrorCode::BadCost, vec![1.0; 3]));
}

#[test]
fn options_outside_their_range_are_refused() {
    let map = Map::from_costs(Size::new(3, 1), &[1.0, 0.0, 1.0]).unwrap();
    let slanted = || map.clone().diagonals(Diagonals::Always);
    let refusals = [
        map.inflated(-1.0),
        map.clone().diagonal_cost(1.5),
        slanted().diagonal_cost(0.9),
        slanted().diagonal_cost(f64::NAN),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().code()), [ErrorCode::BadOption; 4]);
    let onto_wall = solver().solve_paths(&map, &[[(0, 0), (2, 0)], [(0, 0), (1, 0)]]);
    assert!(matches!(onto_wall, Err(JobError::Refused(error)) if error.code() == ErrorCode::OnWall));
}
