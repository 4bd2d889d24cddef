//! Chooses the splits that prune one board's search the most.
//!
//! A split sees only the conflicts within its patterns, and which those are depends on the board.

use std::sync::Arc;

use super::catalogue::{Catalogue, Split};
use super::database::{Database, TAILORED_VIEWS};
use super::lookup::Lookup;
use super::partition::Plan;
use super::sample::Tree;
use crate::search::{Limit, Meter, Progress};
use crate::solver::Settings;
use crate::tiles::Board;

pub(in crate::tiles) struct Tailored {
    pub lookup: Lookup,
    /// About how many nodes the round that it was chosen for will expand.
    pub nodes: f64,
}

impl Tailored {
    /// For the round that looks for solutions of `length` moves, from samples of `width` nodes a depth.
    /// `progress` is what to report meanwhile.
    pub fn new(
        catalogue: &Catalogue,
        [start, goal]: [&Board; 2],
        (length, width): (u32, usize),
        progress: Progress,
        settings: &Settings,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let plan = Plan::new(goal.size(), goal.blank());
        let cells = goal.tiles().len();
        let pruner = Database::load_pruner(plan, &settings.cache, meter)?;
        let (patterns, splits) = catalogue.splits(plan.blank);
        let lookup_with = |chosen: &[Split]| {
            let views =
                chosen.iter().map(|split| split.map(|number| patterns[number].clone()).into()).collect();
            let name = "pattern-database:6-6-6-6".to_owned();
            Lookup::new(
                Arc::new(Database { cells, views, pruner: Some(Arc::clone(&pruner)), name }),
                plan,
                goal,
            )
        };
        // How a board is written for the search does not depend on the splits.
        let board = lookup_with(&[]).snake_board(start);

        // The split that is highest at the start only gets the sampling going.
        let values: Vec<u32> = patterns.iter().map(|pattern| pattern.valued(&board, cells).value()).collect();
        let highest =
            splits.iter().max_by_key(|split| split.iter().map(|&number| values[number]).sum::<u32>());
        let highest = *highest.expect("the catalogue has splits for every goal");
        let tree = Tree { patterns: &patterns, pruner: &pruner, start: board, cells, length };
        let mut chosen = Vec::new();
        let mut nodes = 0.0;
        // The first choices prune most of a sample, so the last is made from a new one.
        for count in [TAILORED_VIEWS - 1, TAILORED_VIEWS] {
            let so_far = if chosen.is_empty() { &[highest][..] } else { &chosen };
            let mut sample = tree.sample(so_far, width, progress, meter)?;
            while chosen.len() < count {
                let forecasts = splits.iter().map(|&split| (sample.nodes_with(split), split));
                let (fewest, best) =
                    forecasts.min_by(|own, other| own.0.total_cmp(&other.0)).expect("a split");
                sample.prune(best);
                chosen.push(best);
                nodes = fewest;
            }
        }
        Ok(Self { lookup: lookup_with(&chosen), nodes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::search::{Limits, Stats};
    use crate::tiles::pattern::Deepening;
    use crate::tiles::{Generator, Goal};
    use crate::{Cache, Solver};

    /// Squares and lines. An inner line cuts the board in two, and has a table for each side.
    const DRAWINGS: [&str; 11] = [
        "aa.. aa.. .... ...b",
        "ba.. aa.. .... ....",
        "ab.. aa.. .... ....",
        "aa.. ab.. .... ....",
        "aaaa .... .... ...b",
        "baaa .... .... ....",
        "abaa .... .... ....",
        ".... aaaa .... ...b",
        "b... aaaa .... ....",
        ".... baaa .... ....",
        ".... abaa .... ....",
    ];

    #[test]
    fn chosen_splits_find_the_optimum_both_ways_in_about_the_nodes_foreseen() {
        let solver = Solver::new().cache(Cache::in_memory()).limits(Limits::new().threads(1));
        let settings = &solver.settings;
        let meter = Meter::start(&settings.limits);
        let size = Size::new(4, 4);
        let catalogue = Catalogue::drawn(size, &DRAWINGS, &settings.cache, &meter).unwrap();
        let goal = Goal::Ordered.board(size).unwrap();
        let mut generator = Generator::new(goal.clone(), 1);
        let (mut foreseen, mut expanded) = (0.0, 0);
        for length in 34..46 {
            let start = generator.at_distance(length as usize, &solver).unwrap();
            for [from, to] in [[&start, &goal], [&goal, &start]] {
                let progress = Progress::searching(0, 0.0);
                let Tailored { lookup, nodes } =
                    Tailored::new(&catalogue, [from, to], (length - 2, 256), progress, settings, &meter)
                        .unwrap();
                let mut proof = Deepening { known_length: length, ..Deepening::from(0, Stats::default()) };
                assert_eq!(lookup.deepen(from, &mut proof, &meter), Ok(None), "{from}");
                foreseen += nodes;
                expanded += proof.last_round;

                proof.known_length = u32::MAX;
                let moves = lookup.deepen(from, &mut proof, &meter).unwrap().unwrap();
                let mut board = from.clone();
                moves.iter().for_each(|&way| _ = board.slide(way));
                assert_eq!((moves.len() as u32, &board), (length, to), "{from}");
            }
        }
        assert!(
            expanded > 10_000 && (0.6..1.5).contains(&(foreseen / expanded as f64)),
            "{foreseen} {expanded}"
        );
    }
}
