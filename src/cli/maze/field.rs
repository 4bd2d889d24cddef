//! `maze field`: the cost to go from every cell.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use huarong::jobs::file_ending;
use huarong::maze::{Field, Map, Move, Puzzle, read_goals};
use huarong::report::Number;
use huarong::search::Limit;
use huarong::wording::{error, message};
use huarong::{Readable, Reading};
use serde_json::json;

use super::drawing::fits;
use super::options::MapOptions;
use crate::cli::args::LimitArguments;
use crate::cli::console::{Console, Failure, json_line};
use crate::cli::documents;
use crate::cli::source::{self, FILES};

const ENDINGS: &[&str] = &["csv", "npy", "png"];
/// In the order of [`Move`].
const ARROWS: [char; 8] = ['←', '↑', '→', '↓', '↖', '↗', '↘', '↙'];

#[derive(Args)]
pub(in crate::cli) struct FieldArguments {
    #[arg(value_name = "PUZZLE", allow_negative_numbers = true)]
    puzzle: Vec<OsString>,
    #[command(flatten)]
    map: MapOptions,
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    value: Vec<f64>,
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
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
        (Some(distance), next) => {
            format!("{}{}", Number(distance), next.map_or(' ', |next: Move| ARROWS[next as usize]))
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
    let job = arguments.limits.job(console)?;
    documents::check_output(arguments.output.as_deref(), ENDINGS)?;
    let mut options = arguments.map.read_options();
    options.encoding = arguments.encoding.clone();
    let bytes = source::puzzle_bytes(&arguments.puzzle, Puzzle::max_file_bytes, console)?;
    let options = source::with_named_file::<Puzzle>(&options, &bytes, &arguments.puzzle)?;
    let given_goals = options.earlier_goals.len() + usize::from(options.to.is_some());
    if !arguments.value.is_empty() && arguments.value.len() != given_goals {
        return Err(error!(
            BadOption,
            "maze.value-count",
            count = arguments.value.len(),
            goals = given_goals
        )
        .into());
    }
    let Reading { puzzle: (map, goals), notes, format, .. } = read_goals(&bytes, &options)?;
    drop(bytes);
    console.catch_signals();
    let began = Instant::now();
    let values = arguments.value.iter().copied().chain(std::iter::repeat(0.0));
    let valued_goals = Vec::from_iter(goals.iter().copied().zip(values));
    let field = map.field_from(&valued_goals, arguments.max_cost, job.limits())?;
    let seconds = began.elapsed().as_secs_f64();
    if let Some(path) = &arguments.output {
        let ending = file_ending(path, ENDINGS)?;
        FILES.write(path, &job.limits().after(began.elapsed()), |out| match ending {
            "csv" => field.write_csv(out),
            "npy" => field.write_npy(out),
            _ => field.write_png(out),
        })?;
    }

    let reached = || field.distances().iter().copied().filter(|distance| distance.is_finite());
    let farthest = reached().reduce(f64::max).map(Number);
    let width = map.size().width;
    if console.json {
        let head = json_line(&json!({
            "status": "solved",
            "goal": Vec::from_iter(goals.iter().map(|&goal| map.notation().write(goal))).join(" "),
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
    let size = map.size();
    console.write(console.line(&match arguments.max_cost {
        Some(most) => message!("maze.field-within", size = size, count = count, most = Number(most)),
        None => message!(
            "maze.field-summary",
            size = size,
            count = count,
            farthest = farthest.unwrap_or_default()
        ),
    }))?;
    match draw(&map, &field, console.width) {
        Some(table) => console.write(table)?,
        None if arguments.output.is_none() => {
            console.write(console.line(&message!("maze.field-on-request")))?
        }
        None => {}
    }
    Ok(0)
}
