//! Gives a file to the reader whose form it is in.

use super::marked::MarkedGrid;
use super::sheet::Sheet;
use super::source::Source;
use super::{
    Format, ReadOptions, berkeley, costs, esri, layout, lines, matrix, micromouse, moving_ai, npy, pacman,
    picture, symbols, text,
};
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::input::{
    Fit, Found, JsonRecord, Legend, TestCase, Text, choose, not_in_form, read_decoded, refuse_cell_errors,
};
use crate::maze::Cells;
use crate::maze::Diagonals;

const ROLES: &[&str] = &["wall", "open", "start", "goal"];
/// The forms that are a symbol a cell. A matrix comes first, since its mistakes are the ones to report.
const SHEET_FORMS: [Format; 5] =
    [Format::Pacman, Format::Matrix, Format::Text, Format::Costs, Format::Symbols];

type Read = Result<(Format, MarkedGrid), Error>;

fn read_sheet(sheet: &Sheet, is_table: bool, legend: &Legend, options: &ReadOptions) -> Read {
    let named = options.format.filter(|format| SHEET_FORMS.contains(format));
    let named = named.or((!legend.is_empty()).then_some(Format::Symbols));
    let source = &Source { sheet, is_table, legend, options, is_named: named.is_some() };
    if is_table && named.is_none() && source.is_plainly_costs() {
        source.check_filled()?;
    }
    let read = |format| match format {
        Format::Pacman => pacman::read(source),
        Format::Matrix => matrix::read(source),
        Format::Text => text::read(source),
        Format::Costs => costs::read(source),
        _ => symbols::read(source),
    };
    choose(&SHEET_FORMS, named, read, |one, other| one.map == other.map && one.ends == other.ends)
}

fn read_plain_text(text: &str, legend: &Legend, options: &ReadOptions) -> Read {
    refuse_cell_errors(text)?;
    let text = Text::new(text);
    let lines = layout::filled_lines(&text)?;
    let named = options.format.filter(|&format| format != Format::Json);
    let has_own_walls = legend.symbol("wall").is_some() && named.is_none();
    let has_costs = named == Some(Format::Costs);
    // These have a header or a frame that no other form has.
    for format in [Format::Esri, Format::MovingAi, Format::Micromouse, Format::Lines] {
        let fit = match format {
            Format::Esri if has_costs => esri::read(&lines, true),
            _ if named.is_some_and(|named| named != format) => Fit::No,
            Format::Esri => esri::read(&lines, false),
            Format::MovingAi => moving_ai::read(&lines),
            _ if has_own_walls => Fit::No,
            Format::Micromouse => micromouse::read(&lines, legend, named.is_some()),
            _ => lines::read(&lines, '+', legend),
        };
        if let Fit::Certain(result) = fit {
            return Ok((format, result?));
        }
    }
    if let Some(format) = named.filter(|format| !SHEET_FORMS.contains(format)) {
        return Err(not_in_form(format));
    }
    let (Found { grid: sheet, notes }, is_table) = layout::read(&lines, legend, options.labels)?;
    let (format, mut marked) = read_sheet(&sheet, is_table, legend, options)?;
    marked.notes.extend(notes);
    Ok((format, marked))
}

fn read_record(record: &JsonRecord, legend: &Legend, options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let text = record.text("maze").ok_or_else(|| error!(EmptyInput, "maze.record-without-map"))?;
    let (_, mut marked) = read_plain_text(&text, legend, options).map_err(Error::unplaced)?;
    marked.visit = record.choice("goals")?;
    let marks_several = marked.visit.is_some();
    let notation: Cells = record.choice("cells")?.unwrap_or_default();
    for ((key, given), marks) in
        [("start", &options.from), ("goal", &options.to)].into_iter().zip(&mut marked.ends)
    {
        match record.get(key).filter(|_| given.is_none()) {
            Some(serde_json::Value::String(cells)) if marks_several => {
                *marks = cells.split(' ').map(|cell| notation.read(cell)).collect::<Result<_, _>>()?
            }
            Some(serde_json::Value::String(cell)) => *marks = vec![notation.read(cell)?],
            // Others write a pair as row and column as often as the other way round.
            Some(_) => return Err(error!(Ambiguous, "maze.record-pair", key = key)),
            None => {}
        }
    }
    let rule = record.choice("diagonals")?.unwrap_or(marked.map.rule);
    let mut map = marked.map.diagonals(rule);
    if let Some(cost) = record.get("diagonal_cost").filter(|_| options.diagonals != Some(Diagonals::Never)) {
        map = map.diagonal_cost(cost.as_f64().unwrap_or(f64::NAN))?;
    }
    Ok(MarkedGrid { map, ..marked })
}

/// Whether it is a short text with the two keys that every ROS map's YAML has.
pub(super) fn is_ros_map(bytes: &[u8]) -> bool {
    const MAX_BYTES: usize = 1 << 16;
    let has_keys = |text: &str| {
        ["image", "resolution"].iter().all(|key| {
            let is_key = |part: &str| part.trim_matches([' ', '\t', '"', '\'']) == *key;
            text.split(['\n', '\r', '{', ','])
                .filter_map(|entry| entry.split_once(':'))
                .any(|(name, _)| is_key(name))
        })
    };
    bytes.len() <= MAX_BYTES && crate::input::read_text(bytes).is_ok_and(|text| has_keys(&text))
}

fn read_text(text: &str, legend: &Legend, options: &ReadOptions) -> Read {
    if options.format.map_or_else(|| is_ros_map(text.as_bytes()), |format| format == Format::Ros) {
        #[cfg(feature = "pictures")]
        return Ok((Format::Ros, super::ros::read(text, options)?));
        #[cfg(not(feature = "pictures"))]
        return Err(error!(Unsupported, "maze.ros-needs-file", name = "image"));
    }
    let may_be_test = matches!(options.format, None | Some(Format::Berkeley | Format::Pacman));
    if may_be_test && TestCase::has_block(text, "layout") {
        let as_pacman = ReadOptions { format: Some(Format::Pacman), ..options.clone() };
        let read_layout = |layout: &str| Ok(read_plain_text(layout, legend, &as_pacman)?.1);
        return Ok((Format::Berkeley, berkeley::read(text, read_layout)?));
    } else if may_be_test && TestCase::has_block(text, "graph") {
        return Err(error!(Unsupported, "maze.test-of-graph"));
    }
    let may_be_record = matches!(options.format, None | Some(Format::Json));
    match JsonRecord::find(text, &["maze", "status"]).filter(|_| may_be_record) {
        Some(record) => Ok((Format::Json, read_record(&record?, legend, options)?)),
        None if options.format == Some(Format::Json) => Err(not_in_form(Format::Json)),
        None => read_plain_text(text, legend, options),
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Read {
    if let Some(wall @ 2..) = options.wall {
        return Err(unknown_choice("wall", &wall.to_string(), &["0", "1"]));
    }
    let legend = &Legend::parse(options.legend.as_deref(), ROLES)?;
    if options.format.map_or_else(|| picture::fits(bytes), |format| format == Format::Picture) {
        Ok((Format::Picture, picture::read(bytes, options)?))
    } else if options.corners.is_some() {
        Err(error!(BadOption, "board.corners-of-text"))
    } else if npy::fits(bytes) {
        // Its numbers may be named as a matrix or as costs.
        let named = options.format.filter(|format| *format != Format::Npy && !SHEET_FORMS.contains(format));
        named.map_or(Ok(()), |format| Err(not_in_form(format)))?;
        Ok((Format::Npy, read_sheet(&npy::read(bytes)?, true, legend, options)?.1))
    } else {
        let read = |text: &str| read_text(text, legend, options);
        read_decoded(bytes, options.encoding.as_deref(), read, |(_, marked)| &mut marked.notes)
    }
}
