//! `maze field`: the cost to go from every cell.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::drawing::fits;
use super::options::MapOptions;
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::number::Number;
use crate::cli::args::LimitArguments;
use crate::cli::console::{Console, Failure, json_line};
use crate::cli::{sink, source};
use crate::maze::{Field, Map, Move, Puzzle, ReadOptions, read_goals};
use crate::search::{Limit, Meter};
use crate::solver::{Readable, Reading};

/// In the order of [`Move`].
const ARROWS: [char; 8] = ['←', '↑', '→', '↓', '↖', '↗', '↘', '↙'];

#[derive(Args)]
pub(in crate::cli) struct FieldArguments {
    #[arg(value_name = "PUZZLE", allow_negative_numbers = true)]
    puzzle: Vec<OsString>,
    #[command(flatten)]
    map: MapOptions,
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

fn ending(path: &Path) -> Result<&'static str, Error> {
    sink::ending(path, &["csv", "npy", "png"])
}

/// Prints a key whose value is a list of rows. A large field is never held as text.
fn print_rows<R: serde::Serialize>(
    key: &str,
    rows: impl Iterator<Item = R>,
    console: &Console,
) -> Result<(), Failure> {
    console.write(format!(",\"{key}\":["))?;
    for (number, row) in rows.enumerate() {
        if console.cancel.is_cancelled() {
            console.write("\n")?;
            return Err(Limit::Cancelled.into());
        }
        console.write(if number == 0 { "" } else { "," })?;
        console.write(json_line(&row).trim_ascii_end())?;
    }
    Ok(console.write("]")?)
}

/// Each cell's cost to go and its arrow, in columns, if they fit in `width`.
fn draw(map: &Map, field: &Field, width: usize) -> Option<String> {
    let size = Some(field.size()).filter(|&size| fits(size, width))?;
    let write = |cell| match (field.distance(cell), field.next_move(cell)) {
        (Some(distance), way) => {
            format!("{}{}", Number(distance), way.map_or(' ', |way: Move| ARROWS[way as usize]))
        }
        (None, _) => (if map.cost(cell).is_none() { "# " } else { "- " }).to_owned(),
    };
    let cells: Vec<String> = (0..size.cells()).map(|index| write(size.locate(index))).collect();
    let widest = cells.iter().map(|cell| cell.chars().count() + 1).max()?;
    let line = |row: &[String]| {
        row.iter().map(|cell| format!("{cell:>widest$}")).collect::<String>().trim_end().to_owned() + "\n"
    };
    (widest * size.width <= width).then(|| cells.chunks(size.width).map(line).collect())
}

pub(super) fn run(arguments: &FieldArguments, console: &Console) -> Result<u8, Failure> {
    let limits = arguments.limits.solver(console)?.settings.limits;
    arguments.output.as_deref().map(ending).transpose()?;
    let options = ReadOptions { encoding: arguments.encoding.clone(), ..arguments.map.read_options() };
    let bytes = source::puzzle_bytes(&arguments.puzzle, Puzzle::MAX_BYTES, console)?;
    let Reading { puzzle: (map, goals), notes, format } = read_goals(&bytes, &options)?;
    drop(bytes);
    console.catch_signals();
    let meter = Meter::start(&limits);
    let field = map.field(&goals, &limits)?;
    let seconds = meter.elapsed().as_secs_f64();
    if let Some(path) = &arguments.output {
        let ending = ending(path)?;
        sink::write_file(path, &meter, |out| match ending {
            "csv" => field.write_csv(out),
            "npy" => field.write_npy(out),
            _ => field.write_png(out),
        })?;
    }

    let reached = || field.distances().iter().copied().filter(|distance| distance.is_finite());
    let farthest = Number(reached().fold(0.0, f64::max));
    let width = map.size().width;
    if console.json {
        let head = json_line(&json!({
            "status": "solved",
            "goal": Vec::from_iter(goals.iter().map(|(x, y)| format!("{x},{y}"))).join(" "),
            "diagonals": map.diagonal_rule(),
            "reached": reached().count(),
            "farthest": farthest,
            "format": format,
            "notes": Vec::from_iter(notes.iter().map(|note| console.say(note))),
            "stats": { "seconds": seconds },
        }));
        console.write(&head[..head.len() - "}\n".len()])?;
        let distances =
            field.distances().chunks(width).map(|row| Vec::from_iter(row.iter().copied().map(Number)));
        print_rows("distances", distances, console)?;
        print_rows("next", field.moves().chunks(width), console)?;
        console.write("}\n")?;
        return Ok(0);
    }
    for note in &notes {
        console.write(console.line(&message!("text.note", note = console.say(note))))?;
    }
    let count = indicatif::HumanCount(reached().count() as u64);
    console.write(console.line(&message!(
        "maze.field-summary",
        size = map.size(),
        count = count,
        farthest = farthest
    )))?;
    match draw(&map, &field, console.width) {
        Some(table) => console.write(table)?,
        None if arguments.output.is_none() => {
            console.write(console.line(&message!("maze.field-on-request")))?
        }
        None => {}
    }
    Ok(0)
}
