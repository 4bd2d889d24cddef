//! An Excel workbook as the tab-separated text that copying its cells would give, which every reader takes.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use crate::base::error::{Error, error};
use crate::base::text::{excerpt, listing};

/// A small archive can unpack to any size.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// One far cell can ask for millions of empty ones.
const MAX_TEXT_BYTES: usize = 64 << 20;

/// The cells of a row that are not empty, each after its column.
type FilledCells = Vec<(usize, String)>;

fn damaged(cause: impl Display) -> Error {
    error!(UnknownToken, "input.bad-workbook", cause = excerpt(&cause.to_string()))
}

fn too_large() -> Error {
    error!(TooLarge, "input.large-workbook", unpacked = MAX_UNPACKED_BYTES >> 20, text = MAX_TEXT_BYTES >> 20)
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn cell_text(value: &DataRef) -> String {
    match value {
        // A time of day or a duration is a fraction of a day, with no date.
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 24.0 * 3600.0).round() as u64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// `A` for column 0, and `AA` for column 26.
fn column_name(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Repeats a cell that is merged over several rows in each of them that holds anything, since it stands for all.
fn fill_merged(rows: &mut [FilledCells], merged: &[Dimensions], mut room: usize) -> Result<(), Error> {
    for region in merged.iter().filter(|region| region.end.0 > region.start.0) {
        let [top, bottom, column] =
            [region.start.0, region.end.0, region.start.1].map(|index| index as usize);
        let mut covered = rows.iter_mut().take(bottom.saturating_add(1)).skip(top);
        let Some(first) = covered.next() else { continue };
        room = room.checked_sub(first.len()).ok_or_else(too_large)?;
        let Some(cell) = first.iter().find(|cell| cell.0 == column) else { continue };
        for row in covered {
            room = room.checked_sub(size_of::<String>() + cell.1.len()).ok_or_else(too_large)?;
            if !row.is_empty() {
                row.push(cell.clone());
            }
        }
    }
    Ok(())
}

fn sheet_text(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<String, Error> {
    let merged = workbook.merge_cells_by_sheet_name(name).map_err(damaged)?;
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows: Vec<FilledCells> = Vec::new();
    let mut width = 0;
    let mut bytes = 0;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
        let text = cell_text(&cell.value);
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            return Err(error!(
                UnknownToken,
                "input.bare-formula",
                cell = format!("{}{}", column_name(column), row + 1)
            ));
        } else if text.is_empty() {
            continue;
        }
        let height = rows.len().max(row + 1);
        width = width.max(column + 1);
        bytes += text.len();
        if bytes.saturating_add(height.saturating_mul(width.max(size_of::<String>()))) > MAX_TEXT_BYTES {
            return Err(too_large());
        }
        rows.resize_with(height, Vec::new);
        rows[row].push((column, text));
    }
    fill_merged(&mut rows, &merged, MAX_TEXT_BYTES - bytes)?;
    let mut writer = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    for filled in &rows {
        let mut row = vec![""; width.max(2)];
        for (column, text) in filled {
            row[*column] = text;
        }
        writer.write_record(row).map_err(damaged)?;
    }
    String::from_utf8(writer.into_inner().map_err(damaged)?).map_err(damaged)
}

/// The text of the one visible sheet that is not empty.
pub(super) fn read(bytes: &[u8]) -> Result<String, Error> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut filled = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let text = sheet_text(&mut workbook, &sheet.name)?;
            filled.extend((!text.is_empty()).then_some((sheet.name, text)));
        }
        if filled.len() > 1 {
            let names = listing(filled.iter().map(|(name, _)| excerpt(name)));
            return Err(error!(Ambiguous, "input.several-sheets", names = names));
        }
    }
    Ok(filled.pop().map(|(_, text)| text).unwrap_or_default())
}
