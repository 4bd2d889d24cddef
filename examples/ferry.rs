//! A problem of your own, with fractional costs, in the generic search: the quickest way between islands.
//!
//! Run it with `cargo run --example ferry`.

use huarong::search::{Algorithm, Guarantee, Limits, Problem, Search, Step, Strategy};

/// Each island's name and position, in kilometres.
const ISLANDS: [(&str, f64, f64); 6] = [
    ("Alder", 0.0, 0.0),
    ("Birch", 4.0, 3.0),
    ("Cedar", 5.0, -2.0),
    ("Elm", 9.0, 4.0),
    ("Fir", 10.0, -1.0),
    ("Hazel", 14.0, 1.0),
];

/// Two islands, and the speed of the ferry between them in km/h.
const FERRIES: [(usize, usize, f64); 8] = [
    (0, 1, 20.0),
    (0, 2, 12.0),
    (1, 2, 15.0),
    (1, 3, 9.0),
    (2, 4, 25.0),
    (3, 4, 18.0),
    (3, 5, 22.0),
    (4, 5, 16.0),
];

const TOP_SPEED: f64 = 25.0;

fn kilometres(from: usize, to: usize) -> f64 {
    (ISLANDS[from].1 - ISLANDS[to].1).hypot(ISLANDS[from].2 - ISLANDS[to].2)
}

struct Voyage {
    from: usize,
    to: usize,
}

impl Problem for Voyage {
    type State = usize;
    type Action = &'static str;
    /// Hours.
    type Cost = f64;

    fn start(&self) -> usize {
        self.from
    }

    fn is_goal(&self, island: &usize) -> bool {
        *island == self.to
    }

    fn successors(&self, &island: &usize, mut visit: impl FnMut(&'static str, usize, f64)) {
        for (one, other, speed) in
            FERRIES.into_iter().filter(|&(one, other, _)| island == one || island == other)
        {
            let next = one + other - island;
            visit(ISLANDS[next].0, next, kilometres(island, next) / speed);
        }
    }

    /// No voyage beats the fastest ferry on a straight course.
    fn heuristic(&self, &island: &usize) -> f64 {
        kilometres(island, self.to) / TOP_SPEED
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

fn main() -> Result<(), huarong::Error> {
    let voyage = Voyage { from: 0, to: 5 };
    let search = Search::new(&voyage, Strategy::new(Algorithm::AStar), &Limits::new())?;
    let outcome = search.watch(&mut |step: Step<usize, &str>| {
        let (name, node) = (ISLANDS[step.node.state].0, step.node);
        println!("expand {name:6} g = {:.2}  h = {:.2}  f = {:.2}", node.g, node.h, node.f);
    });
    match outcome.solution() {
        Some(route) => {
            println!("via {}: {:.2} hours, optimal: {}", route.moves.join(", "), route.cost, route.optimal)
        }
        None => println!("no route"),
    }
    Ok(())
}
