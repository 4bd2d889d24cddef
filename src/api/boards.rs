//! Finds the boards in a picture for the served page. With no server, `bindings/wasm/recogniser` does that.

use std::io::Cursor;

use huarong::Size;
use huarong::camera::{BoardKind, Hints, Sighting, find_boards};
use image::{ImageReader, ImageResult, Limits, RgbImage};
use serde::Deserialize;

use super::bytes::Base64;

/// The recogniser gains nothing from more, so the page sends no more.
const MAX_SIDE: u32 = 2048;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardsRequest {
    /// An upright PNG or JPEG, in base64.
    #[cfg_attr(test, ts(as = "String"))]
    picture: Base64,
    #[serde(default)]
    hints: Hints,
}

fn decode(file: &[u8]) -> ImageResult<RgbImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgb8())
}

/// The boards in the picture of a request in JSON. The page sends none that is refused, so a refusal is in English.
pub(crate) fn boards_in(request: &[u8]) -> Result<Vec<Sighting>, String> {
    let BoardsRequest { picture, hints } =
        serde_json::from_slice(request).map_err(|cause| format!("the request cannot be read: {cause}"))?;
    let kinds = [BoardKind::Tiles, BoardKind::Blocks, BoardKind::Cars];
    if let Some(size) = hints.size.filter(|&size| !kinds.iter().any(|kind| kind.has_size(size))) {
        return Err(format!("no board is read at {size}"));
    }
    let pixels = decode(&picture.0).map_err(|cause| format!("the picture cannot be read: {cause}"))?;
    if pixels.is_empty() {
        return Err("the picture has no pixels".to_owned());
    }
    let size = Size::new(pixels.width() as usize, pixels.height() as usize);
    Ok(find_boards(size, pixels.into_raw(), &hints))
}
