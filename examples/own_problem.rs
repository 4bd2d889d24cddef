//! A problem of your own in the lab: traced, compared, audited and written up.
//!
//! Two jugs hold 5 and 3 litres, and 4 litres are to be measured out while moving the least water. Moves differ in
//! cost, and most cannot be taken back.
//!
//! Run it with `cargo run --example own_problem -- jugs.html`.

use std::error::Error;

use huarong::lab::{Describe, Diagram, Heuristic, Lab};
use huarong::report::{Format, Report};
use huarong::search::{Guarantee, Problem};
use huarong::{Language, Solver};

/// The litres in each jug.
type Litres = [u32; 2];

struct Jugs {
    capacities: Litres,
    wanted: u32,
}

#[derive(Clone, Copy)]
enum Action {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Problem for Jugs {
    type State = Litres;
    type Action = Action;
    /// The litres moved.
    type Cost = u32;

    fn start(&self) -> Litres {
        [0, 0]
    }

    fn is_goal(&self, litres: &Litres) -> bool {
        litres.contains(&self.wanted)
    }

    fn successors(&self, litres: &Litres, mut visit: impl FnMut(Action, Litres, u32)) {
        for (jug, other) in [(0, 1), (1, 0)] {
            let mut offer = |action, in_jug: u32, in_other: u32| {
                let moved = in_jug.abs_diff(litres[jug]);
                if moved > 0 {
                    visit(action, if jug == 0 { [in_jug, in_other] } else { [in_other, in_jug] }, moved);
                }
            };
            let poured = litres[jug].min(self.capacities[other] - litres[other]);
            offer(Action::Fill(jug), self.capacities[jug], litres[other]);
            offer(Action::Empty(jug), 0, litres[other]);
            offer(Action::PourFrom(jug), litres[jug] - poured, litres[other] + poured);
        }
    }

    /// Moving a litre changes a jug by one litre at most.
    fn heuristic(&self, litres: &Litres) -> u32 {
        litres[0].abs_diff(self.wanted).min(litres[1].abs_diff(self.wanted))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

impl Describe for Jugs {
    fn describe_state(&self, litres: &Litres) -> String {
        format!("{}+{}", litres[0], litres[1])
    }

    fn describe_action(&self, action: &Action) -> String {
        match *action {
            Action::Fill(jug) => format!("fill-{}", self.capacities[jug]),
            Action::Empty(jug) => format!("empty-{}", self.capacities[jug]),
            Action::PourFrom(jug) => format!("pour-{}", self.capacities[jug]),
        }
    }

    fn describe_goal(&self) -> String {
        format!("{} litres in a jug", self.wanted)
    }

    fn draw(&self, litres: &Litres) -> Diagram {
        Diagram::grid(2, litres)
    }

    fn heuristic_name(&self) -> String {
        "nearest-jug".to_owned()
    }
}

/// Prints what is found, and gives the report of it.
pub fn study() -> Result<Report, Box<dyn Error>> {
    let jugs = Jugs { capacities: [5, 3], wanted: 4 };
    let solver = Solver::new();
    let lab = Lab::new(&jugs, &solver);

    let trace = lab.trace()?;
    for step in trace.steps() {
        println!(
            "step {}: {} with g = {} and h = {}",
            step.number, step.node.state, step.node.g, step.node.h
        );
    }

    // Nobody vouches for this guess, so a search that it guides proves nothing.
    let guess =
        Heuristic::new("by-total", |litres: &Litres| 4.0 * f64::from((litres[0] + litres[1]).abs_diff(4)));
    let mut runs = lab.usual_runs()?;
    runs.push(lab.run("astar")?.guided_by(&guess));
    let comparison = lab.compare(&runs)?;
    for row in &comparison.rows {
        let solution = row.outcome.solution().ok_or("a run found no solution")?;
        println!("{}: cost {}, proved: {}", row.run, solution.cost, solution.optimal);
    }

    let audits = [lab.audit()?, Lab::new(&guess.guide(&jugs), &solver).audit()?];
    for audit in &audits {
        println!("{} overestimates on {} of {} states", audit.heuristic, audit.overestimates, audit.states);
    }

    let report = Report::new(Language::English).trace(&trace).comparison(&comparison);
    Ok(audits.iter().fold(report, Report::audit))
}

fn main() -> Result<(), Box<dyn Error>> {
    let report = study()?;
    let path = std::env::args().nth(1).unwrap_or_else(|| "jugs.html".to_owned());
    std::fs::write(&path, report.render(Format::Html))?;
    println!("wrote {path}");
    Ok(())
}
