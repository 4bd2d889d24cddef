//! A graph in reports.

use super::picture::{Marks, draw};
use super::{Move, Puzzle};
use crate::base::figure::Figure;
use crate::solver::{Diagram, Draw, Flaws, Notate};

impl Puzzle {
    /// The graph as SVG, with these moves marked. `None` if it has more than 150 nodes or 600 edges.
    pub fn to_svg(&self, moves: &[Move]) -> Option<String> {
        Some(self.illustrate(moves)?.to_svg())
    }
}

impl Draw for Puzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        [Diagram::label(self.format_start()), Diagram::label(self.format_goal())]
    }

    fn illustrate(&self, moves: &[Move]) -> Option<Figure> {
        let edges = moves.iter().map(|played| [played.from(), played.to()]).collect();
        draw(self, &Marks { edges, ..Marks::default() })
    }

    fn illustrate_flaws(&self, flaws: &Flaws) -> Option<Figure> {
        let estimates = Some(flaws.estimates.iter().map(|&(_, h)| h).collect());
        let (nodes, edges) = (flaws.overestimated.clone(), flaws.inconsistent.clone());
        draw(self, &Marks { nodes, edges, are_flaws: true, estimates })
    }
}
