//! `huarong._native`: the library's public items, with results as JSON. The package beside it makes them Python's.

mod episodes;
mod errors;
mod family;
mod files;
mod found;
mod game;
mod grid;
mod guide;
mod job;
mod json;
mod problem;
mod proof;
mod puzzle;
mod reading;
mod searches;
mod shortest;
mod sparse;
mod study;
mod tiles;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        episodes::Episodes,
        files::{coursework, homework, protect, report, solution_sheet},
        found::{Found, Paths},
        game::Game,
        grid::Grid,
        job::Job,
        problem::Problem,
        proof::{Proof, prove, run_piece},
        puzzle::Puzzle,
        reading::{
            build_graph, find_cost, levels, named_picture, new_layout, new_maze, read_blocks, read_graph,
            read_maze, read_text, read_tiles,
        },
        searches::{audit, compare, grade, sample, solve, trace},
        shortest::{Solutions, census, first_moves},
        sparse::SparseGraph,
        study::Study,
        tiles::{best_moves, distances, new_boards, solve_in_batches, solve_small, write_board},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command_line(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| huarong::run_command_line_with(words))
    }
}
