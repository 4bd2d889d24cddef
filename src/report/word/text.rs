//! Paragraphs and tables. A table that is too wide for the page is set in smaller type, and if that is not enough it
//! is cut into several, each of which repeats the first column. Widths are in twentieths of a point.

use crate::base::text::escape_markup;
use crate::report::document::{Table, split_at_boards};

/// The room between the margins of A4, in twentieths of a point.
const TEXT_WIDTH: f64 = 9866.0;
/// The room on either side of a cell's text, together.
const PADDING: f64 = 190.0;
/// A longer word is broken, so that any column fits beside the first.
const MAX_WORD_WIDTH: f64 = TEXT_WIDTH / 4.0;
/// Chinese may break anywhere, but a remark with fewer characters to a line cannot be read.
const MIN_WRAPPED_EMS: f64 = 4.0;

/// A size of type: its styles in `styles.xml`, and the width of an em.
struct Font {
    header_style: &'static str,
    cell_style: &'static str,
    em: f64,
}

const NORMAL: Font = Font { header_style: "HeaderCell", cell_style: "Cell", em: 180.0 };
const SMALL: Font = Font { header_style: "SmallHeaderCell", cell_style: "SmallCell", em: 150.0 };

#[derive(Clone, Copy)]
struct Column {
    index: usize,
    /// Enough for its longest word.
    min_width: f64,
    /// How much more it could use.
    stretch: f64,
}

pub(super) fn paragraph(style: &str, text: &str) -> String {
    let line = |line| format!("<w:t xml:space=\"preserve\">{}</w:t>", escape_markup(line));
    let lines = Vec::from_iter(text.split('\n').map(line)).join("<w:br/>");
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr><w:r>{lines}</w:r></w:p>")
}

/// About the width of a text in Times New Roman and SimSun.
fn ems(text: &str) -> f64 {
    let width = |letter| match letter {
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' | ':' | '/' | '-' | '(' | ')' | '[' | ']' => 0.34,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.9,
        'A'..='Z' => 0.75,
        '\0'..='\u{7f}' => 0.53,
        _ => 1.05,
    };
    text.chars().map(width).sum()
}

fn measure(table: &Table, font: &Font) -> Vec<Column> {
    let column = |index: usize| {
        let cells = || table.rows.iter().filter_map(|row| row.get(index));
        let widest = |is_break: fn(char) -> bool| {
            let parts = cells().chain([&table.headers[index]]).flat_map(|cell| cell.split(is_break));
            parts.map(ems).fold(2.0, f64::max).min(33.0) * font.em + PADDING
        };
        let word = widest(|letter| letter.is_whitespace() || !letter.is_ascii());
        let line = widest(|letter| letter == '\n');
        let min_width = word.max(line.min(MIN_WRAPPED_EMS * font.em + PADDING)).min(MAX_WORD_WIDTH);
        // A cell of several lines reads badly once they wrap, and a cell that is one long list does not.
        let max_width = if cells().any(|cell| cell.contains('\n')) { TEXT_WIDTH } else { MAX_WORD_WIDTH };
        let stretch = (line.min(max_width) - min_width).max(1.0);
        Column { index, min_width, stretch }
    };
    (0..table.headers.len()).map(column).collect()
}

/// The width that is left when each column has its least.
fn spare_width(columns: &[Column]) -> f64 {
    TEXT_WIDTH - columns.iter().map(|column| column.min_width).sum::<f64>()
}

pub(super) fn write(table: &Table) -> String {
    let font = if spare_width(&measure(table, &NORMAL)) >= 0.0 { &NORMAL } else { &SMALL };
    let mut xml = String::new();
    let mut part = Vec::new();
    for column in measure(table, font) {
        if column.min_width > spare_width(&part) {
            xml += &write_columns(table, &part, font);
            part.truncate(1);
        }
        part.push(column);
    }
    xml + &write_columns(table, &part, font)
}

fn write_columns(table: &Table, columns: &[Column], font: &Font) -> String {
    let share = (spare_width(columns) / columns.iter().map(|column| column.stretch).sum::<f64>()).min(1.0);
    let widths =
        Vec::from_iter(columns.iter().map(|column| (column.min_width + column.stretch * share) as u32));
    let row = |cells: &[String], style: &str, properties: &str| {
        let cell = |(column, width): (&Column, &u32)| {
            let unbroken = |(part, is_board): (&str, bool)| {
                if is_board { part.replace(' ', "\u{a0}") } else { part.to_owned() }
            };
            let text = cells.get(column.index).map_or("", String::as_str);
            let text: String = split_at_boards(text).map(unbroken).collect();
            format!(
                "<w:tc><w:tcPr><w:tcW w:w=\"{width}\" w:type=\"dxa\"/></w:tcPr>{}</w:tc>",
                paragraph(style, &text)
            )
        };
        let cells: String = columns.iter().zip(&widths).map(cell).collect();
        format!("<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{cells}</w:tr>")
    };
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders =
        sides.map(|side| format!("<w:{side} w:val=\"single\" w:sz=\"4\" w:color=\"888888\"/>")).concat();
    let grid: String = widths.iter().map(|width| format!("<w:gridCol w:w=\"{width}\"/>")).collect();
    format!(
        "<w:tbl><w:tblPr><w:tblW w:w=\"{}\" w:type=\"dxa\"/><w:jc w:val=\"center\"/><w:tblBorders>{borders}</w:tblBorders>\
         <w:tblLayout w:type=\"fixed\"/><w:tblCellMar><w:left w:w=\"80\" w:type=\"dxa\"/><w:right w:w=\"80\" w:type=\"dxa\"/>\
         </w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{}{}</w:tbl>{}",
        widths.iter().sum::<u32>(),
        row(&table.headers, font.header_style, "<w:tblHeader/>"),
        table.rows.iter().map(|cells| row(cells, font.cell_style, "")).collect::<String>(),
        paragraph("Cell", "")
    )
}
