//! ESRI's ASCII grid: a header, and then the cost of each cell. A cell with no data is a wall.

use super::marked::MarkedGrid;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Fit, Line, read_number};
use crate::maze::Map;
use crate::maze::grid::check_size;

const DEFAULT_NO_DATA: f64 = -9999.0;
/// These say where the grid lies on a map.
const PLACEMENT: [&str; 7] = ["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];

/// `has_walls` says that 0 and negative numbers are walls too.
pub(super) fn read(lines: &[Line], has_walls: bool) -> Fit<MarkedGrid> {
    let first_word = lines[0].text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    if ["ncols", "nrows"].contains(&first_word.as_str()) {
        Fit::Certain(read_grid(lines, has_walls))
    } else {
        Fit::No
    }
}

fn read_grid(lines: &[Line], has_walls: bool) -> Result<MarkedGrid, Error> {
    let value = |word: &str| word.parse().ok().or_else(|| read_number(word));
    let is_header =
        |line: &&Line| line.text.split_whitespace().next().is_none_or(|word| value(word).is_none());
    let (header, body) = lines.split_at(lines.iter().take_while(is_header).count());
    let mut size = Size::new(0, 0);
    let mut no_data = DEFAULT_NO_DATA;
    for line in header.iter().filter(|line| !line.is_blank()) {
        let text = line.text.to_ascii_lowercase();
        let (key, written) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
        match (key, value(written.trim())) {
            ("ncols", Some(count)) if count.fract() == 0.0 => size.width = count as usize,
            ("nrows", Some(count)) if count.fract() == 0.0 => size.height = count as usize,
            ("nodata_value", Some(value)) => no_data = value,
            (_, Some(_)) if PLACEMENT.contains(&key) => {}
            _ => {
                return Err(
                    error!(UnknownToken, "maze.esri-header", text = excerpt(line.text)).at(line.place)
                );
            }
        }
    }
    check_size(size)?;
    let words = || body.iter().flat_map(|line| line.text.split_whitespace().map(|word| (word, line.place)));
    let count = words().count();
    if count != size.cells() {
        return Err(error!(SizeMismatch, "maze.esri-count", count = count, size = size));
    }
    // A grid of 32-bit floats prints its least value with fewer digits than its header does.
    let is_no_data = |cost: f64| {
        cost as f32 == no_data as f32 && (cost == no_data || cost.abs() > 1e30)
            || cost.is_nan() && no_data.is_nan()
    };
    let cost = |(word, place)| match value(word) {
        Some(cost) if is_no_data(cost) => Ok(f64::INFINITY),
        Some(cost) if cost > 0.0 || has_walls => Ok(cost),
        Some(_) => Err(error!(Ambiguous, "maze.esri-zero", token = excerpt(word)).at(place)),
        None => Err(error!(UnknownToken, "maze.not-a-cost", token = excerpt(word)).at(place)),
    };
    let costs: Vec<f64> = words().map(cost).collect::<Result<_, _>>()?;
    Ok(MarkedGrid::new(Map::from_costs(size, &costs)?, Default::default(), [message!("maze.esri")]))
}
