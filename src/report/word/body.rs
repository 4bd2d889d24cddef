//! The main part of a Word file.

use super::emf;
use super::text::{self, paragraph};
use crate::base::figure::Figure;
use crate::base::text::escape_markup;
use crate::report::document::Block;

pub(super) const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const PAGE: &str = "<w:sectPr><w:pgSz w:w=\"11906\" w:h=\"16838\"/><w:pgMar w:top=\"1020\" w:right=\"1020\" \
                    w:bottom=\"1020\" w:left=\"1020\" w:header=\"500\" w:footer=\"500\" w:gutter=\"0\"/></w:sectPr>";
/// The largest figure, in millimetres.
const MAX_FIGURE: [f64; 2] = [174.0, 225.0];
const MILLIMETRES_PER_PIXEL: f64 = 25.4 / 96.0;
/// Word measures a drawing in these.
const UNITS_PER_MILLIMETRE: f64 = 36_000.0;

pub(super) struct Body {
    pub xml: String,
    /// Each as EMF.
    pub figures: Vec<Vec<u8>>,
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
            Block::Table(content) => text::write(content),
            Block::Figure { figure, .. } => self.picture(figure),
            Block::Cards { cards, .. } => cards
                .iter()
                .map(|card| self.picture(&card.figure) + &paragraph("Figure", &card.caption))
                .collect(),
            Block::Ruled { lines } => paragraph("Normal", "").repeat(usize::from(*lines)),
            Block::NewPage => "<w:p><w:r><w:br w:type=\"page\"/></w:r></w:p>".to_owned(),
        }
    }

    /// The figure at its own size, or smaller if it would not fit the page.
    fn picture(&mut self, figure: &Figure) -> String {
        let Some(figure) = &figure.with_items() else { return String::new() };
        let millimetres_per_unit = figure
            .millimetres_per_unit
            .unwrap_or(MILLIMETRES_PER_PIXEL)
            .min(MAX_FIGURE[0] / figure.extent[0])
            .min(MAX_FIGURE[1] / figure.extent[1]);
        let [width, height] =
            figure.extent.map(|units| (units * millimetres_per_unit * UNITS_PER_MILLIMETRE).round());
        let index = self.figures.len();
        self.figures.push(emf::render(figure, millimetres_per_unit));
        let names =
            format!("id=\"{}\" name=\"{index}.emf\" descr=\"{}\"", index + 1, escape_markup(&figure.title));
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
