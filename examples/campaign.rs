//! Makes the page's campaign: `cargo run --release --example campaign > web/shell/levels.js`.
//!
//! Each game gets a pool of seeded puzzles, ranked by how hard they are to play well. Fifty are taken at even steps
//! from the easiest up. Released levels never change, so this may only ever add to its output.

use std::collections::BTreeMap;

use huarong::search::Limits;
use huarong::{Game, Puzzle, Size, Solver, blocks, maze, tiles};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

const CHAPTERS: usize = 5;
const LEVELS_PER_CHAPTER: usize = 10;
const PARK_SIDE: usize = 6;

struct Candidate {
    source: Value,
    par: usize,
    difficulty: f64,
}

/// Difficulty is in bits: how unlikely it is that moves picked at random are a shortest solution, which grows with
/// the length and with how few of the moves are right, and how many positions there are to be lost among.
fn rate<P: Puzzle>(puzzle: &P, positions: f64, source: Value, solver: &Solver) -> Candidate {
    let shortest = solver.shortest(puzzle).expect("no limit is near");
    let solutions = shortest.count().to_u64().unwrap_or(u64::MAX) as f64;
    let moves = shortest.into_iter().next().expect("it is solvable");
    let mut game = Game::new(puzzle.clone());
    let mut choices = 0.0;
    for played in &moves {
        // Nobody is tempted to take the last move straight back.
        let tempting = game.legal_moves().len() - usize::from(!game.moves().is_empty());
        choices += (tempting.max(1) as f64).log2();
        game.push(played.clone()).expect("it is legal");
    }
    Candidate {
        source,
        par: moves.len(),
        difficulty: (choices - solutions.log2()).max(0.0) + positions.log2(),
    }
}

fn boards(solver: &Solver) -> Vec<Candidate> {
    let mut pool = Vec::new();
    for (width, height, distances) in [(3, 2, 3..=9), (3, 3, 6..=22), (4, 3, 16..=28), (4, 4, 22..=40)] {
        let goal = tiles::Goal::Ordered.board(Size::new(width, height)).expect("a size");
        let positions: f64 = (3..=width * height).map(|factor| factor as f64).product();
        let mut generator = tiles::Generator::new(goal.clone(), 1);
        for distance in distances.flat_map(|distance| [distance; 3]) {
            let start = generator.at_distance(distance, solver).expect("a distance that exists");
            let source = json!({"family": "tiles", "text": start.to_string(), "goal": goal.to_string()});
            pool.push(rate(
                &tiles::Puzzle::new(start, goal.clone()).expect("one size"),
                positions,
                source,
                solver,
            ));
        }
    }
    pool
}

fn rate_layout(puzzle: &blocks::Puzzle, positions: u64, solver: &Solver) -> Candidate {
    let (text, goal) = (puzzle.start().to_string(), puzzle.goal().to_string());
    let source = json!({"family": "blocks", "text": text, "goal": goal, "lanes": puzzle.has_lanes()});
    rate(puzzle, positions as f64, source, solver)
}

/// Short ones are many, so that the first chapter is gentle.
fn passes(solver: &Solver) -> Vec<Candidate> {
    let mut generator = blocks::Generator::new(1);
    let distances =
        (2..=16).flat_map(|distance| [distance; 4]).chain((17..=40).flat_map(|distance| [distance; 2]));
    let rate = |distance| {
        let puzzle = generator.layout(Some(distance), solver).expect("a distance that exists");
        rate_layout(&puzzle, puzzle.census(solver).expect("no limit is near").positions, solver)
    };
    distances.chain(41..=85).map(rate).collect()
}

/// The red car and as many of `tries` others as fit. Nothing else lies along its row, which would lock it in.
fn park(tries: usize, random: &mut ChaCha8Rng) -> blocks::Puzzle {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut cells = ['.'; PARK_SIDE * PARK_SIDE];
    cells[2 * PARK_SIDE..][..2].fill('A');
    let mut labels = 'B'..='Z';
    for _ in 0..tries {
        let length = 2 + usize::from(below(4) == 0);
        let (along, lane, is_upright) = (below(PARK_SIDE + 1 - length), below(PARK_SIDE), below(2) == 0);
        let cell = |step: usize| {
            if is_upright { (along + step) * PARK_SIDE + lane } else { lane * PARK_SIDE + along + step }
        };
        if (is_upright || lane != 2) && (0..length).all(|step| cells[cell(step)] == '.') {
            let label = labels.next().expect("fewer cars than letters");
            (0..length).for_each(|step| cells[cell(step)] = label);
        }
    }
    let rows: Vec<String> = cells.chunks(PARK_SIDE).map(String::from_iter).collect();
    let options = blocks::ReadOptions::new().goal("....../....../....AA/....../....../......").lanes(true);
    blocks::Puzzle::read(rows.join("/").as_bytes(), &options).expect("a layout").puzzle
}

/// Each random park is made its hardest start. Most are still easy, so only a few of each length are kept.
fn parks(solver: &Solver) -> Vec<Candidate> {
    const MAX_PER_LENGTH: usize = 5;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut by_length: BTreeMap<usize, Vec<Candidate>> = BTreeMap::new();
    for attempt in 0..6000 {
        let census = park(4 + attempt / 60, &mut random).census(solver).expect("no limit is near");
        let Some(hardest) = census.hardest.filter(|_| census.at_distance.len() > 2) else { continue };
        let alike = by_length.entry(census.at_distance.len()).or_default();
        if alike.len() < MAX_PER_LENGTH {
            alike.push(rate_layout(&hardest, census.positions, solver));
        }
    }
    by_length.into_values().flatten().collect()
}

fn mazes(solver: &Solver) -> Vec<Candidate> {
    use maze::Generator::{Backtracker, Kruskal, Wilson};
    let recipes = (4..=20).flat_map(|side| {
        [(Kruskal, 0.0), (Wilson, 0.0), (Backtracker, 0.1), (Wilson, 0.1)].map(|way| (side, way))
    });
    let rate = |((side, (generator, loops)), seed): ((usize, (maze::Generator, f64)), u64)| {
        let puzzle = generator.maze(Size::new(side, side), loops, seed, &Limits::new()).expect("a size");
        rate(&puzzle, (side * side) as f64, json!({"family": "maze", "text": puzzle.to_string()}), solver)
    };
    recipes.zip(1..).map(rate).collect()
}

fn main() {
    let solver = Solver::new();
    let games = [
        ("tiles", boards(&solver)),
        ("cars", parks(&solver)),
        ("pass", passes(&solver)),
        ("maze", mazes(&solver)),
    ];
    let count = CHAPTERS * LEVELS_PER_CHAPTER;
    let ladders = games.map(|(name, mut pool)| {
        pool.sort_by_key(|candidate| candidate.source.to_string());
        pool.dedup_by(|one, other| one.source == other.source);
        pool.sort_by(|one, other| one.difficulty.total_cmp(&other.difficulty));
        let level = |index: usize| {
            let Candidate { source, par, .. } = &pool[index * (pool.len() - 1) / (count - 1)];
            let chapter = format!("{name}-{}", index / LEVELS_PER_CHAPTER + 1);
            json!({"id": format!("{name}-{}", index + 1), "chapter": chapter, "par": par, "puzzle": source})
        };
        (0..count).map(level).collect::<Vec<_>>()
    });
    println!("// Made by examples/campaign.rs. A released level never changes.\n");
    println!("/** @type {{import(\"./types.js\").CampaignLevel[]}} */\nexport const LEVELS = [");
    for chapter in 0..CHAPTERS {
        for level in
            ladders.iter().flat_map(|ladder| &ladder[chapter * LEVELS_PER_CHAPTER..][..LEVELS_PER_CHAPTER])
        {
            println!("  {level},");
        }
    }
    println!("];");
}
