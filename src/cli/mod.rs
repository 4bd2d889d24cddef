//! The command line: it reads arguments, calls the library, and shows the result as text or JSON.

#![allow(clippy::field_reassign_with_default, reason = "outside the crate, options are built in that way")]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod args;
mod batch;
mod blocks;
mod check;
mod command;
mod compare;
mod console;
mod documents;
mod family;
mod grade;
mod graph;
mod help;
mod lesson;
mod maze;
mod new;
mod outcome;
mod panels;
mod progress;
mod puzzle_command;
mod reference;
mod serve;
mod solve;
mod source;
mod tiles;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use self::command::Command;
use self::console::{Console, Failure};

fn run(console: &Console) -> Result<u8, Failure> {
    match help::parse(console)? {
        Some(Command::Tiles(command)) => tiles::run(command, console),
        Some(Command::Blocks(command)) => blocks::run(command, console),
        Some(Command::Maze(command)) => maze::run(command, console),
        Some(Command::Graph(command)) => graph::run(command, console),
        Some(Command::Serve(arguments)) => serve::run(&arguments, console),
        Some(Command::Completions { shell }) => reference::completions(shell, console),
        Some(Command::Man) => reference::man(console),
        None => Ok(0),
    }
}

/// Runs the command line on this process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(main_with(std::env::args_os().collect()))
}

/// Runs the command line, once in a process, on a name and its arguments. It gives the exit code.
pub fn main_with(words: Vec<OsString>) -> u8 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::return_freed_memory();
    let console = Console::new(words);
    let result = run(&console);
    console.finish(result)
}
