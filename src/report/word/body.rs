//! The main part of a Word file.

use super::figure;
use crate::base::svg::{escape, text_width};
use crate::report::document::{Block, Table, split_at_boards};

pub(super) const SCHEMAS: &str = "http://schemas.openxmlformats.org";
/// The room between the margins of A4, in twentieths of a point.
const TEXT_WIDTH: f64 = 9866.0;
const PAGE: &str = "<w:sectPr><w:pgSz w:w=\"11906\" w:h=\"16838\"/><w:pgMar w:top=\"1020\" w:right=\"1020\" \
                    w:bottom=\"1020\" w:left=\"1020\" w:header=\"500\" w:footer=\"500\" w:gutter=\"0\"/></w:sectPr>";
/// The largest figure, in millimetres.
const MAX_FIGURE: [f64; 2] = [174.0, 225.0];
/// Word measures a drawing in these.
const UNITS_PER_MILLIMETRE: f64 = 36_000.0;

pub(super) struct Body {
    pub xml: String,
    /// Each as EMF.
    pub figures: Vec<Vec<u8>>,
}

fn paragraph(style: &str, text: &str) -> String {
    let lines = text.split('\n').map(|line| format!("<w:t xml:space=\"preserve\">{}</w:t>", escape(line)));
    let lines = lines.collect::<Vec<_>>().join("<w:br/>");
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr><w:r>{lines}</w:r></w:p>")
}

/// Each column's width: enough for its longest word, and a share of the rest by how much more it could use.
fn column_widths(table: &Table) -> Vec<f64> {
    const TWENTIETHS_PER_PIXEL: f64 = 15.0;
    const PADDING: f64 = 220.0;
    let widest = |column: usize, is_break: fn(char) -> bool| {
        let cells = std::iter::once(&table.headers).chain(&table.rows).filter_map(|row| row.get(column));
        let parts = cells.flat_map(|cell| cell.split(is_break));
        parts.map(text_width).fold(20.0, f64::max).min(400.0) * TWENTIETHS_PER_PIXEL + PADDING
    };
    let columns = 0..table.headers.len();
    let least = Vec::from_iter(
        columns.clone().map(|column| widest(column, |letter| letter.is_whitespace() || !letter.is_ascii())),
    );
    // A cell of several lines reads badly once they wrap, and a cell that is one long list does not.
    let wish = |column: usize| {
        let has_lines = table.rows.iter().any(|row| row.get(column).is_some_and(|cell| cell.contains('\n')));
        let most = if has_lines { TEXT_WIDTH } else { TEXT_WIDTH / 4.0 };
        (widest(column, |letter| letter == '\n').min(most) - least[column]).max(1.0)
    };
    let wishes = Vec::from_iter(columns.map(wish));
    let spare = (TEXT_WIDTH - least.iter().sum::<f64>()).max(0.0) / wishes.iter().sum::<f64>();
    least.iter().zip(wishes).map(|(least, wish)| least + wish * spare.min(1.0)).collect()
}

fn table(table: &Table) -> String {
    let widths = column_widths(table);
    let row = |cells: &[String], style: &str, properties: &str| {
        let cell = |(text, width): (&String, &f64)| {
            let unbroken = |(part, is_board): (&str, bool)| {
                if is_board { part.replace(' ', "\u{a0}") } else { part.to_owned() }
            };
            let text: String = split_at_boards(text).map(unbroken).collect();
            format!(
                "<w:tc><w:tcPr><w:tcW w:w=\"{width:.0}\" w:type=\"dxa\"/></w:tcPr>{}</w:tc>",
                paragraph(style, &text)
            )
        };
        let cells: String = cells.iter().zip(&widths).map(cell).collect();
        format!("<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{cells}</w:tr>")
    };
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders =
        sides.map(|side| format!("<w:{side} w:val=\"single\" w:sz=\"4\" w:color=\"888888\"/>")).concat();
    let grid: String = widths.iter().map(|width| format!("<w:gridCol w:w=\"{width:.0}\"/>")).collect();
    format!(
        "<w:tbl><w:tblPr><w:tblW w:w=\"{:.0}\" w:type=\"dxa\"/><w:jc w:val=\"center\"/><w:tblBorders>{borders}</w:tblBorders>\
         <w:tblLayout w:type=\"fixed\"/><w:tblCellMar><w:left w:w=\"80\" w:type=\"dxa\"/><w:right w:w=\"80\" w:type=\"dxa\"/>\
         </w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{}{}</w:tbl>{}",
        widths.iter().sum::<f64>(),
        row(&table.headers, "HeaderCell", "<w:tblHeader/>"),
        table.rows.iter().map(|cells| row(cells, "Cell", "")).collect::<String>(),
        paragraph("Cell", "")
    )
}

impl Body {
    pub fn of<'a>(blocks: impl Iterator<Item = &'a Block>) -> Self {
        let xml = format!(
            "<w:document xmlns:w=\"{SCHEMAS}/wordprocessingml/2006/main\" xmlns:a=\"{SCHEMAS}/drawingml/2006/main\" \
             xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\" xmlns:pic=\"{SCHEMAS}/drawingml/2006/picture\" \
             xmlns:wp=\"{SCHEMAS}/drawingml/2006/wordprocessingDrawing\"><w:body>"
        );
        let mut body = Self { xml, figures: Vec::new() };
        let mut blocks = blocks.peekable();
        while let Some(block) = blocks.next() {
            let xml = body.write(block, matches!(blocks.peek(), Some(Block::Figure { .. })));
            body.xml += &xml;
        }
        body.xml += &format!("{PAGE}</w:body></w:document>");
        body
    }

    fn write(&mut self, block: &Block, leads_figure: bool) -> String {
        match block {
            Block::Title { text } => paragraph("Title", text),
            Block::Fields { labels } if labels.is_empty() => String::new(),
            Block::Fields { labels } => paragraph(
                "Figure",
                &Vec::from_iter(labels.iter().map(|label| format!("{label} ____________"))).join("    "),
            ),
            Block::Heading { text } => paragraph("Heading1", text),
            Block::Subheading { text } => paragraph("Heading2", text),
            Block::Paragraph { text } => paragraph(if leads_figure { "Lead" } else { "Normal" }, text),
            Block::Code { lines } => paragraph("Code", &lines.join("\n")),
            Block::Table(content) => table(content),
            Block::Figure { svg, .. } => self.picture(svg),
            Block::Cards { cards, .. } => cards
                .iter()
                .map(|card| self.picture(&card.svg) + &paragraph("Figure", &card.caption))
                .collect(),
            Block::Ruled { lines } => paragraph("Normal", "").repeat(usize::from(*lines)),
            Block::NewPage => "<w:p><w:r><w:br w:type=\"page\"/></w:r></w:p>".to_owned(),
        }
    }

    fn picture(&mut self, svg: &str) -> String {
        let Some(figure) = figure::convert(svg, MAX_FIGURE) else { return String::new() };
        let index = self.figures.len();
        let [width, height] = figure.millimetres.map(|length| (length * UNITS_PER_MILLIMETRE).round());
        self.figures.push(figure.emf);
        let names = format!("id=\"{}\" name=\"{index}.emf\" descr=\"{}\"", index + 1, escape(&figure.title));
        format!(
            "<w:p><w:pPr><w:pStyle w:val=\"Figure\"/></w:pPr><w:r><w:drawing><wp:inline><wp:extent cx=\"{width}\" cy=\"{height}\"/>\
             <wp:docPr {names}/><a:graphic><a:graphicData uri=\"{SCHEMAS}/drawingml/2006/picture\"><pic:pic>\
             <pic:nvPicPr><pic:cNvPr {names}/><pic:cNvPicPr/></pic:nvPicPr>\
             <pic:blipFill><a:blip r:embed=\"figure{index}\"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>\
             <pic:spPr><a:xfrm><a:off x=\"0\" y=\"0\"/><a:ext cx=\"{width}\" cy=\"{height}\"/></a:xfrm>\
             <a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>\
             </wp:inline></w:drawing></w:r></w:p>"
        )
    }
}
