//! Tiles in the lab.

use super::{Generator, Notation, Puzzle};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::Message;
use crate::lab::Studied;
use crate::solver::JobError;
use crate::solver::Solver;

/// 1,814,400 positions. The next size has 240 million.
const MOST_AUDITED_CELLS: usize = 10;

impl Studied for Puzzle {
    fn glossary(&self) -> Vec<Message> {
        vec![
            self.parity_argument(),
            Message::new(match self.written_as() {
                Notation::Blank => "lab.moves-blank",
                Notation::Tile => "lab.moves-tile",
                Notation::Number => "lab.moves-number",
            }),
            Message::new("lab.about-tiles"),
        ]
    }

    fn usual_runs(&self) -> Vec<&'static str> {
        let size = self.start().size();
        let optional = [
            (size == Size::new(3, 3), "astar:sequence"),
            (true, "astar:linear-conflict"),
            (size.cells() <= 16, "astar:pattern-database"),
        ];
        let optional = optional.into_iter().filter_map(|(applies, run)| applies.then_some(run));
        ["astar:zero", "astar:misplaced", "astar:manhattan"].into_iter().chain(optional).collect()
    }

    fn sample_depths(&self) -> Vec<usize> {
        let deepest = match self.start().size().cells() {
            4 => 6,
            6 => 20,
            _ => 24,
        };
        (2..=deepest).step_by(2).collect()
    }

    fn draw_samples(
        &self,
        depth: usize,
        count: usize,
        seed: u64,
        solver: &Solver,
    ) -> Result<Vec<Self>, JobError> {
        let mut generator = Generator::new(self.goal().clone(), seed);
        (0..count)
            .map(|_| Ok(Self::new(generator.at_distance(depth, solver)?, self.goal().clone())?))
            .collect()
    }

    fn check_auditable(&self) -> Result<(), Error> {
        let size = self.start().size();
        if size.cells() > MOST_AUDITED_CELLS {
            Err(refuse!(TooLarge, "lab.audit-too-large", size = size, most = MOST_AUDITED_CELLS))
        } else {
            Ok(())
        }
    }

    fn at(&self, state: &str) -> Result<Self, Error> {
        Self::new(state.parse()?, self.goal().clone())
    }
}
