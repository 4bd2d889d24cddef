use std::collections::{BTreeMap, BTreeSet, HashSet};

use huarong::Game;
use huarong::blocks::{Generator, Level, Metric, Puzzle};
use huarong::search::{Algorithm, Limit, Limits, Verdict};
use huarong::{ErrorCode, Solver};
use proptest::prelude::*;

use crate::{seeded, solver};

type Shape = BTreeSet<(i32, i32)>;
type Pieces = BTreeMap<char, Shape>;

/// The optimum, after replaying the solution; `None` if unsolvable.
fn optimum(solver: &Solver, puzzle: &Puzzle) -> Option<usize> {
    let outcome = solver.solve(puzzle).unwrap();
    let Some(solution) = outcome.solution() else {
        assert_eq!(outcome.verdict, Verdict::Unsolvable);
        return None;
    };
    let written: Vec<String> = solution.moves.iter().map(ToString::to_string).collect();
    assert!(solution.optimal && Game::replay(puzzle, &written.join(" ")).unwrap().is_solved(), "{puzzle}");
    Some(written.len())
}

#[test]
fn every_level_takes_its_par() {
    assert_eq!(Level::all().len(), 50);
    for level in Level::all() {
        assert_eq!(
            optimum(&solver(), &level.puzzle()),
            level.par().map(|par| par as usize),
            "{}",
            level.latin_name()
        );
        assert_eq!(level.latin_name().parse::<Puzzle>().unwrap().to_string(), level.puzzle().to_string());
    }
}

#[test]
fn the_classic_takes_81_90_and_116() {
    for (metric, length) in [(Metric::Moves, 81), (Metric::Slides, 90), (Metric::Steps, 116)] {
        assert_eq!(optimum(&solver(), &"横刀立马".parse::<Puzzle>().unwrap().metric(metric)), Some(length));
    }
}

/// A board that shares nothing with the solver: labelled sets of cells.
#[derive(Debug)]
struct Plain {
    size: (i32, i32),
    walls: Shape,
    lanes: bool,
}

impl Plain {
    fn fits(&self, shape: &Shape, pieces: &Pieces, except: char) -> bool {
        let inside =
            shape.iter().all(|&(x, y)| (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y));
        inside
            && shape.is_disjoint(&self.walls)
            && pieces.iter().all(|(&label, other)| label == except || shape.is_disjoint(other))
    }

    fn moves(&self, pieces: &Pieces, metric: Metric) -> Vec<Pieces> {
        let mut found = Vec::new();
        for (&label, shape) in pieces {
            let (mut seen, mut unvisited) = (BTreeSet::from([shape.clone()]), vec![(shape.clone(), None)]);
            while let Some((at, last)) = unvisited.pop() {
                for way in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                    let next: Shape = at.iter().map(|(x, y)| (x + way.0, y + way.1)).collect();
                    let across: BTreeSet<i32> =
                        next.iter().map(|&(x, y)| if way.0 == 0 { x } else { y }).collect();
                    let counts = last.is_none()
                        || metric == Metric::Moves
                        || metric == Metric::Slides && last == Some(way);
                    if counts
                        && (!self.lanes || across.len() == 1)
                        && self.fits(&next, pieces, label)
                        && seen.insert(next.clone())
                    {
                        found.push(pieces.clone().into_iter().chain([(label, next.clone())]).collect());
                        unvisited.push((next, Some(way)));
                    }
                }
            }
        }
        found
    }

    /// A lower-case goal label stands for any piece that the goal does not name.
    fn distance(&self, start: &Pieces, goal: &Pieces, metric: Metric) -> Option<usize> {
        let named = |label: &char| goal.contains_key(label).then_some(*label);
        let key = |pieces: &Pieces| {
            pieces.iter().map(|(label, shape)| (named(label), shape.clone())).collect::<BTreeSet<_>>()
        };
        let wanted: BTreeSet<_> = goal
            .iter()
            .map(|(label, shape)| (label.is_uppercase().then_some(*label), shape.clone()))
            .collect();
        let (mut layer, mut seen, mut depth) = (vec![start.clone()], HashSet::from([key(start)]), 0);
        while !layer.iter().any(|pieces| key(pieces).is_superset(&wanted)) {
            layer = layer
                .iter()
                .flat_map(|pieces| self.moves(pieces, metric))
                .filter(|next| seen.insert(key(next)))
                .collect();
            depth += 1;
            layer.first()?;
        }
        Some(depth)
    }

    fn write(&self, pieces: &Pieces) -> String {
        let label = |cell| {
            pieces
                .iter()
                .find(|(_, shape)| shape.contains(&cell))
                .map_or(if self.walls.contains(&cell) { '#' } else { '.' }, |(&label, _)| label)
        };
        (0..self.size.1)
            .map(|y| (0..self.size.0).map(|x| label((x, y))).collect::<String>())
            .collect::<Vec<_>>()
            .join("/")
    }
}

const SHAPES: [&[(i32, i32)]; 6] = [
    &[(0, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1)],
    &[(0, 0), (0, 1), (1, 1)],
    &[(1, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (0, 1), (1, 1)],
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_solvers_agree_with_plain_search(
        (width, padded) in (3..5i32, prop::bool::weighted(0.15)),
        walls in prop::collection::btree_set((0..4i32, 0..3i32), 0..2),
        drops in prop::collection::vec((0..SHAPES.len(), 0..4i32, 0..3i32), 3..9),
        walk in prop::collection::vec(any::<prop::sample::Index>(), 0..40),
        (lanes, exchanged) in (prop::bool::weighted(0.2), prop::bool::weighted(0.3)),
        (named, unnamed) in (0..3usize, 0..3usize),
        metric in prop::sample::select(vec![Metric::Moves, Metric::Slides, Metric::Steps]),
    ) {
        // Walls around the same play area make a board too large for one word.
        let size = if padded { (9, 9) } else { (width, 3) };
        let padding = (0..81).map(|cell| (cell % 9, cell / 9)).filter(|&(x, y)| x >= width || y >= 3);
        let board = Plain { size, walls: walls.into_iter().chain(padding).collect(), lanes };
        let mut start = Pieces::new();
        for ((shape, left, top), label) in drops.into_iter().zip('A'..) {
            let shape = SHAPES[shape].iter().map(|(x, y)| (x + left, y + top)).collect();
            start.extend(board.fits(&shape, &start, ' ').then_some((label, shape)));
        }
        prop_assume!(!start.is_empty() && named + unnamed > 0);
        // Walking with the lanes' rule the other way round gives some goals that cannot be reached.
        let walker = Plain { lanes: lanes != exchanged, walls: board.walls.clone(), size };
        let end = walk.iter().fold(start.clone(), |at, pick| Some(walker.moves(&at, metric)).filter(|moves| !moves.is_empty()).map_or(at, |moves| pick.get(&moves).clone()));
        let goal: Pieces = end.into_iter().take(named + unnamed).enumerate().map(|(index, (label, shape))| (if index < named { label } else { label.to_ascii_lowercase() }, shape)).collect();

        let puzzle = format!("{} -> {}", board.write(&start), board.write(&goal)).parse::<Puzzle>().unwrap().lanes(lanes).unwrap().metric(metric);
        let expected = board.distance(&start, &goal, metric);
        prop_assert_eq!(optimum(&solver(), &puzzle), expected, "{}", puzzle);
        prop_assert_eq!(optimum(&solver().algorithm(Algorithm::AStar), &puzzle), expected, "{}", puzzle);
        if goal.len() == start.len() {
            prop_assert_eq!(optimum(&solver().algorithm(Algorithm::Bidirectional), &puzzle), expected, "{}", puzzle);
        }
        let review = Game::replay(&puzzle, "").unwrap().review(&solver()).unwrap();
        prop_assert_eq!(review.distances, [expected.map_or(f64::INFINITY, |moves| moves as f64)]);
    }
}

#[test]
fn a_board_of_many_kinds_of_piece_is_still_solved() {
    let row = |pieces: &str| format!("{pieces:.<16}/");
    let start = ["AB", "CCDD", "EEEFFF", "GGGGHHHH", "IIIIIJJJJJ", "KKKKKKLLLLLL", "Z"].map(row).concat()
        + &row("").repeat(9);
    let goal = [".A"].map(row).concat() + &row("").repeat(15);
    assert_eq!(optimum(&solver(), &format!("{start} -> {goal}").parse().unwrap()), Some(2));
}

#[test]
fn running_out_of_memory_keeps_the_bound() {
    let puzzle: Puzzle =
        "ABCD..../EFGH..../......../........ -> ......../......../....DCBA/....HGFE".parse().unwrap();
    let outcome = solver().limits(Limits::new().max_memory_mb(2)).solve(&puzzle).unwrap();
    assert_eq!(outcome.verdict, Verdict::Stopped(Limit::Memory, None));
    assert!((2.0..=8.0).contains(&outcome.lower_bound));
}

#[test]
fn new_layouts_have_the_length_asked_for() {
    for distance in [0, 1, 60, 138] {
        assert_eq!(
            optimum(&solver(), &Generator::new(1).layout(Some(distance), &solver()).unwrap()),
            Some(distance)
        );
    }
}

#[test]
fn every_form_of_a_layout_is_read() {
    let classic = "BAAC/BAAC/DEEF/DGHF/I..J -> ..../..../..../.AA./.AA.";
    for text in [
        "HENG-dao li mǎ",
        "1a9bf0c",
        "横刀立马\nBAAC\nBAAC\nDEEF\nDGHF\nI00J",
        "Level 1\nB,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,,,J",
        "3443/3443/3223/3113/1001",
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), classic, "{text}");
    }
    assert_eq!(
        "卒兵./关关. -> ..卒/...".parse::<Puzzle>().unwrap().to_string(),
        "卒1 卒2 ./关 关 . -> . . 卒/. . ."
    );
    assert_eq!("aa,bb,, -> ,,aa,bb".parse::<Puzzle>().unwrap().to_string(), "aa bb . . -> . . aa bb");
    for (text, code) in [
        ("aa,#*b,, -> ,,aa,.", ErrorCode::UnknownToken),
        ("A.A/... -> .../..A", ErrorCode::SplitPiece),
        ("AB./...", ErrorCode::NeedsGoal),
        ("A../... -> x.y/...", ErrorCode::GoalMismatch),
        ("A../... -> ../.A", ErrorCode::SizeMismatch),
        ("1A9BF0C0F", ErrorCode::BadCode),
        ("heng dao li niu", ErrorCode::UnknownName),
        ("BAA\nBAAC\nDEEF\nDGHF\nI..J", ErrorCode::RaggedRows),
        ("A................/.................", ErrorCode::TooLarge),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().code(), code, "{text}");
    }
}

#[test]
fn a_new_car_park_needs_exactly_its_distance_and_reads_back() {
    let solver = Solver::new();
    let plain = Solver::new().algorithm(huarong::search::Algorithm::Bfs);
    let mut generator = huarong::blocks::Generator::new(5);
    for distance in [0, 1, 7, 13, 19] {
        let made = generator.car_park(Some(distance), &solver).unwrap();
        assert_eq!(plain.solve(&made).unwrap().solution().unwrap().moves.len(), distance);
        assert_eq!(made.start().to_string().parse::<Puzzle>().unwrap(), made);
    }
    assert!(generator.car_park(Some(31), &solver).is_err());
    assert!(generator.of_size(Some(huarong::Size::new(5, 5)), None, &solver).is_err());
}
