//! A document as HTML, Markdown or CSV. In each, text stays text.

use std::collections::HashSet;

use super::document::{Block, Card, Report, Table, split_at_boards};
use crate::base::choice::choice_enum;
use crate::base::message::{Language, message};
use crate::base::text::{displayable, escape_markup as escape};

choice_enum! {
    /// A file format for a document.
    pub enum Format as "format" {
        /// One file with its figures, which needs no other.
        Html = "html",
        /// The text and the tables.
        Markdown = "markdown",
        /// The tables alone, for a spreadsheet.
        Csv = "csv",
    }
}

const STYLE: &str = include_str!("report.css");
/// Only the conventions are longer, and a short sentence may rightly stand twice.
const MAX_REPEATED_BYTES: usize = 200;

impl Report {
    /// Sections are written to stand alone, so each states its conventions. Together they need not.
    pub(super) fn blocks_said_once(&self) -> impl Iterator<Item = &Block> {
        let mut said = HashSet::new();
        self.blocks.iter().filter(move |block| match block {
            Block::Paragraph { text } if text.len() > MAX_REPEATED_BYTES => said.insert(text),
            _ => true,
        })
    }

    /// The report as a file's content.
    pub fn render(&self, format: Format) -> String {
        let blocks = self.blocks_said_once();
        displayable(&match format {
            Format::Html => html(blocks, self.language),
            Format::Markdown => blocks.filter_map(markdown).collect::<Vec<_>>().join("\n"),
            // Excel reads UTF-8 only after a byte order mark.
            Format::Csv => format!("\u{feff}{}", blocks.filter_map(csv).collect::<Vec<_>>().join("\r\n")),
        })
    }
}

fn html<'a>(blocks: impl Iterator<Item = &'a Block>, language: Language) -> String {
    let row = |tag: &str, cells: &[String]| {
        let part = |(text, is_board): (&str, bool)| {
            if is_board { format!("<span>{}</span>", escape(text)) } else { escape(text) }
        };
        let cell = |text: &String| {
            format!(
                "<{tag}>{}</{tag}>",
                split_at_boards(text).map(part).collect::<String>().replace('\n', "<br>")
            )
        };
        format!("<tr>{}</tr>\n", cells.iter().map(cell).collect::<String>())
    };
    let block = |block: &Block| match block {
        Block::Heading { text } => format!("<h2>{}</h2>\n", escape(text)),
        Block::Paragraph { text } => format!("<p>{}</p>\n", escape(text)),
        Block::Figure { figure, .. } => format!("<figure>{}</figure>\n", figure.to_svg()),
        Block::Title { .. } => String::new(),
        Block::Fields { labels } => {
            let blanks: String =
                labels.iter().map(|label| format!("<span>{}</span>", escape(label))).collect();
            format!("<p class=\"fields\">{blanks}</p>\n")
        }
        Block::Subheading { text } => format!("<h3>{}</h3>\n", escape(text)),
        Block::Code { lines } => format!("<pre>{}</pre>\n", escape(&lines.join("\n"))),
        Block::Cards { cards, across } => {
            let card = |Card { figure, caption }: &Card| {
                format!("<figure>{}<figcaption>{}</figcaption></figure>", figure.to_svg(), escape(caption))
            };
            let row = |cards: &[Card]| {
                format!(
                    "<div class=\"cards\" style=\"--across: {across}\">{}</div>\n",
                    cards.iter().map(card).collect::<String>()
                )
            };
            cards.chunks(1.max(*across)).map(row).collect()
        }
        Block::Ruled { lines } => {
            format!("<div class=\"ruled\">{}</div>\n", "<hr>".repeat(usize::from(*lines)))
        }
        Block::NewPage => "<div class=\"new-page\"></div>\n".to_owned(),
        // Word keeps these attributes when a table is pasted, and drops the style sheet.
        Block::Table(Table { id, headers, rows, .. }) => format!(
            "<table class=\"{}\" border=\"1\" cellspacing=\"0\" cellpadding=\"4\">\n<thead>{}</thead>\n<tbody>\n{}</tbody></table>\n",
            escape(id),
            row("th", headers),
            rows.iter().map(|cells| row("td", cells)).collect::<String>()
        ),
    };
    let mut blocks = blocks.peekable();
    let title = match blocks.peek() {
        Some(Block::Title { text }) => escape(text),
        _ => message!("lab.title").text(language),
    };
    let tag = if language == Language::Chinese { "zh-CN" } else { "en" };
    format!(
        "<!doctype html>\n<html lang=\"{tag}\"><head><meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title><style>\n{STYLE}</style></head>\n<body><h1>{title}</h1>\n{}</body></html>\n",
        blocks.map(block).collect::<String>()
    )
}

fn markdown(block: &Block) -> Option<String> {
    let plain = |text: &str| {
        let mut plain = String::new();
        for character in text.chars() {
            if "\\`*_[]<>|#&~".contains(character) {
                plain.push('\\');
            }
            plain.push(character);
        }
        plain.replace('\n', "<br>")
    };
    let row = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| plain(cell)).collect::<Vec<_>>().join(" | "))
    };
    Some(match block {
        Block::Heading { text } => format!("## {}\n", plain(text)),
        Block::Paragraph { text } => plain(text) + "\n",
        Block::Table(table) => {
            row(&table.headers)
                + &row(&vec!["---".to_owned(); table.headers.len()])
                + &table.rows.iter().map(row).collect::<String>()
        }
        Block::Title { text } => format!("# {}\n", plain(text)),
        Block::Subheading { text } => format!("### {}\n", plain(text)),
        Block::Fields { labels } => labels.iter().map(|label| format!("- {}\n", plain(label))).collect(),
        Block::Code { lines } => {
            lines.iter().map(|line| format!("    {}\n", line.replace('\n', " "))).collect()
        }
        Block::Figure { .. } | Block::Cards { .. } | Block::Ruled { .. } | Block::NewPage => return None,
    })
}

/// Whether a spreadsheet would take a text for a formula, or a maze's cell such as `1,101` for a number.
fn is_misread(cell: &str) -> bool {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    let is_point = cell.contains(',') && cell.split(',').all(|part| part.parse::<u32>().is_ok());
    is_formula || is_point
}

fn csv(block: &Block) -> Option<String> {
    let Block::Table(table) = block else { return None };
    // An apostrophe keeps a spreadsheet from reinterpreting a cell.
    let inert = |cell: &String| if is_misread(cell) { format!("'{cell}") } else { cell.clone() };
    let mut writer =
        csv::WriterBuilder::new().flexible(true).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    table.keyed_rows().iter().try_for_each(|cells| writer.write_record(cells.iter().map(inert))).ok()?;
    String::from_utf8(writer.into_inner().ok()?).ok()
}
