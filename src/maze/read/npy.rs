//! A NumPy array, whose numbers mean what they would in a text.

use std::borrow::Cow;

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

use super::alphabet::Alphabet;
use super::sheet::{Sheet, Symbols};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::text::{excerpt, listing};
use crate::maze::grid::check_size;

pub(super) fn fits(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x93NUMPY")
}

fn damaged(cause: std::io::Error) -> Error {
    error!(UnknownToken, "maze.bad-npy", cause = excerpt(&cause.to_string()))
}

fn sheet<T: Deserialize + Copy>(
    file: NpyFile<&[u8]>,
    size: Size,
    value: fn(T) -> f64,
) -> Result<Sheet<'static>, Error> {
    let [across, down] = if file.order() == Order::C { [1, size.width] } else { [size.height, 1] };
    let values: Vec<T> = file.into_vec().map_err(damaged)?;
    let alphabet = Alphabet::default();
    let row = |y: usize| {
        let mut numbers = Vec::new();
        let code = |x: usize| alphabet.code_number(value(values[x * across + y * down]), &mut numbers);
        Symbols { cells: Cow::Owned((0..size.width).map(code).collect()), numbers, line: None }
    };
    let rows = (0..size.height).map(row).collect();
    Ok(Sheet::new(rows, alphabet))
}

/// Refuses a header that is longer than the file, or has more brackets than an array of numbers needs. The parser
/// would ask for the memory that one claims, and takes a time that doubles with each bracket.
fn check_header(bytes: &[u8]) -> Result<(), Error> {
    const MAX_HEADER_BYTES: usize = 10_000;
    const MAX_BRACKETS: usize = 2;
    let (length, rest) = match bytes.get(6..) {
        Some([1, _, low, high, rest @ ..]) => (u16::from_le_bytes([*low, *high]).into(), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        _ => return Err(damaged(std::io::ErrorKind::UnexpectedEof.into())),
    };
    let header = rest.get(..length).ok_or_else(|| damaged(std::io::ErrorKind::UnexpectedEof.into()))?;
    if length > MAX_HEADER_BYTES || header.iter().filter(|byte| b"{[(".contains(byte)).count() > MAX_BRACKETS
    {
        return Err(error!(UnknownToken, "maze.npy-header"));
    }
    Ok(())
}

pub(super) fn read(bytes: &[u8]) -> Result<Sheet<'static>, Error> {
    check_header(bytes)?;
    let file = NpyFile::new(bytes).map_err(damaged)?;
    let size = match *file.shape() {
        [height, width] | [height, width, 1] | [1, height, width] => {
            let side = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
            Size::new(side(width), side(height))
        }
        ref shape => return Err(error!(SizeMismatch, "maze.npy-shape", shape = listing(shape))),
    };
    check_size(size)?;
    let unfit = error!(UnknownToken, "maze.npy-type", dtype = excerpt(&file.dtype().descr()));
    let DType::Plain(kind) = file.dtype() else { return Err(unfit) };
    // The header must not ask for memory that the file does not back.
    if size.cells() as u64 > bytes.len() as u64 / kind.size_field().max(1) {
        return Err(damaged(std::io::ErrorKind::UnexpectedEof.into()));
    }
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => sheet::<bool>(file, size, f64::from),
        (TypeChar::Uint, 1) => sheet::<u8>(file, size, f64::from),
        (TypeChar::Uint, 2) => sheet::<u16>(file, size, f64::from),
        (TypeChar::Uint, 4) => sheet::<u32>(file, size, f64::from),
        (TypeChar::Uint, 8) => sheet::<u64>(file, size, |value| value as f64),
        (TypeChar::Int, 1) => sheet::<i8>(file, size, f64::from),
        (TypeChar::Int, 2) => sheet::<i16>(file, size, f64::from),
        (TypeChar::Int, 4) => sheet::<i32>(file, size, f64::from),
        (TypeChar::Int, 8) => sheet::<i64>(file, size, |value| value as f64),
        (TypeChar::Float, 4) => sheet::<f32>(file, size, f64::from),
        (TypeChar::Float, 8) => sheet::<f64>(file, size, |value| value),
        _ => Err(unfit),
    }
}
