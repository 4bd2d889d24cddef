//! What can be added to a maze's solution: its cells, its triples, its points of the compass, and every other path.

use super::Job;
use crate::base::error::Error;
use crate::maze::{Move, Puzzle};
use crate::report::{Record, Status};
use crate::search::{ALLOCATION_BYTES, JobError, Meter};

/// What to add to the record of a maze's solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathForms {
    /// Each cell of the path.
    pub cells: bool,
    /// Each cell with the direction that leaves it.
    pub triples: bool,
    /// The moves as points of the compass.
    pub compass: bool,
    /// The paths that visit no cell twice, up to this many.
    pub max_paths: Option<usize>,
}

fn written_cells(maze: &Puzzle, moves: &[Move]) -> Result<Vec<String>, Error> {
    Ok(maze.path(moves)?.into_iter().map(|cell| maze.map().notation().write(cell)).collect())
}

impl Job {
    /// Adds these forms to the record of a search that found these moves. A limit that ends the list of paths is in
    /// the record, beside the paths that were found by then.
    ///
    /// # Errors
    /// `illegal-move`, or `unsupported` for the paths of a tour.
    pub fn add_paths(
        &self,
        maze: &Puzzle,
        moves: Option<&[Move]>,
        forms: PathForms,
        record: &mut Record,
    ) -> Result<(), Error> {
        if let Some(moves) = moves {
            record.path = forms.cells.then(|| written_cells(maze, moves)).transpose()?;
            record.triples = forms.triples.then(|| maze.triples(moves)).transpose()?;
            let points = moves.iter().map(|played| played.compass(self.language).to_owned());
            record.compass = forms.compass.then(|| points.collect());
        }
        let Some(max_paths) = forms.max_paths.filter(|_| record.limit.is_none()) else { return Ok(()) };
        let mut paths = Vec::new();
        let listed = self.list_paths(maze, max_paths, &mut paths);
        record.paths_complete = Some(listed == Ok(true));
        record.path_count = Some(paths.len());
        record.paths = Some(paths);
        match listed {
            Ok(_) => {}
            Err(JobError::Refused(error)) => return Err(error),
            Err(JobError::Stopped(limit)) => {
                record.status = Status::Limit;
                record.limit = Some(limit);
            }
        }
        Ok(())
    }

    /// Says whether the paths that it has listed are all that there are.
    fn list_paths(
        &self,
        maze: &Puzzle,
        max_paths: usize,
        paths: &mut Vec<Vec<String>>,
    ) -> Result<bool, JobError> {
        // A cell is held as a string, and again in what is printed.
        const CELL_BYTES: usize = 2 * (size_of::<String>() + ALLOCATION_BYTES);
        let mut memory = Meter::start(self.limits()).reservation();
        for moves in self.solver.simple_paths(maze)? {
            let moves = moves?;
            if paths.len() == max_paths {
                return Ok(false);
            }
            memory.grow((moves.len() + 1) * CELL_BYTES)?;
            paths.push(written_cells(maze, &moves)?);
        }
        Ok(true)
    }
}
