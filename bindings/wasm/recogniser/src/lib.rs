//! The board recogniser, as a module of its own that the page fetches when it is first used.
//! `web/engine/recogniser-worker.js` is the other side.
//!
//! The hints arrive as plain arguments, and no `huarong::Error` is put into words. That keeps a JSON parser and the
//! message catalogues out of the download.

use huarong::Size;
use huarong::camera::{self, BoardKind, Corners, Hints};
use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

fn kind_named(name: &str) -> Result<BoardKind, JsError> {
    BoardKind::deserialize(StrDeserializer::<NameError>::new(name)).map_err(|_| JsError::new("unknown kind"))
}

fn corners_at(places: &[f64]) -> Result<Corners, JsError> {
    let points: [[f64; 2]; 4] =
        places.as_chunks().0.try_into().map_err(|_| JsError::new("not four corners"))?;
    Corners::new(points.map(|[x, y]| (x, y))).map_err(|_| JsError::new("the corners are not convex"))
}

/// The boards in a picture of red, green and blue bytes, as JSON. `corners` has the x and the y of each in turn.
#[wasm_bindgen(js_name = findBoards)]
pub fn find_boards(
    width: usize,
    height: usize,
    pixels: Vec<u8>,
    kind: Option<String>,
    corners: Option<Vec<f64>>,
    columns: Option<usize>,
    rows: Option<usize>,
) -> Result<String, JsError> {
    let mut hints = Hints::default();
    hints.kinds.extend(kind.as_deref().map(kind_named).transpose()?);
    hints.corners = corners.as_deref().map(corners_at).transpose()?;
    hints.size = columns.zip(rows).map(|(columns, rows)| Size::new(columns, rows));
    let sightings = camera::find_boards(Size::new(width, height), pixels, &hints);
    serde_json::to_string(&sightings).map_err(|_| JsError::new("the boards cannot be written"))
}
