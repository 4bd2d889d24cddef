//! `huarong._native`: the library's public items, with results as JSON. The package beside it makes them Python's.

mod errors;
mod family;
mod files;
mod game;
mod grid;
mod job;
mod json;
mod problem;
mod proof;
mod puzzle;
mod reading;
mod shortest;
mod study;
mod tiles;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        files::{coursework, homework, protect, report, solution_sheet},
        game::Game,
        grid::Grid,
        job::Job,
        problem::search,
        proof::{Proof, prove, run_piece},
        puzzle::Puzzle,
        reading::{
            build_graph, find_cost, levels, new_layout, new_maze, read_blocks, read_graph, read_maze,
            read_text, read_tiles,
        },
        shortest::{Solutions, census, first_moves},
        study::Study,
        tiles::{best_moves, distances, new_boards, write_board},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command_line(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| huarong::run_command_line_with(words))
    }
}
