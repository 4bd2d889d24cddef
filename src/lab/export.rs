//! A document as HTML, Markdown or CSV. In each, text stays text.

use super::document::{Block, Table};
use super::svg::escape;
use crate::base::choice::choice_enum;
use crate::base::message::{Language, message};

choice_enum! {
    /// A file format for a document.
    pub(crate) enum Format as "format" {
        Html = "html",
        Markdown = "markdown",
        Csv = "csv",
    }
}

const STYLE: &str = include_str!("report.css");

impl Format {
    pub fn render(self, document: &[Block], language: Language) -> String {
        // Parts that were written to stand alone each state their conventions.
        let mut said = std::collections::HashSet::new();
        let is_news = |block: &&Block| !matches!(block, Block::Paragraph { text } if text.len() > 200 && !said.insert(text.clone()));
        let document = &document.iter().filter(is_news).cloned().collect::<Vec<_>>();
        match self {
            Self::Html => html(document, language),
            Self::Markdown => document.iter().filter_map(markdown).collect::<Vec<_>>().join("\n"),
            // Excel reads UTF-8 only after a byte order mark.
            Self::Csv => {
                format!("\u{feff}{}", document.iter().filter_map(csv).collect::<Vec<_>>().join("\r\n"))
            }
        }
    }
}

fn html(document: &[Block], language: Language) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cell = |text: &String| format!("<{tag}>{}</{tag}>", escape(text).replace('\n', "<br>"));
        format!("<tr>{}</tr>\n", cells.iter().map(cell).collect::<String>())
    };
    let block = |block: &Block| match block {
        Block::Heading { text } => format!("<h2>{}</h2>\n", escape(text)),
        Block::Paragraph { text } => format!("<p>{}</p>\n", escape(text)),
        Block::Figure { svg, .. } => format!("<figure>{svg}</figure>\n"),
        // Word keeps these attributes when a table is pasted, and drops the style sheet.
        Block::Table(Table { id, headers, rows }) => format!(
            "<table class=\"{}\" border=\"1\" cellspacing=\"0\" cellpadding=\"4\">\n<thead>{}</thead>\n<tbody>\n{}</tbody></table>\n",
            escape(id),
            row("th", headers),
            rows.iter().map(|cells| row("td", cells)).collect::<String>()
        ),
    };
    let (title, tag) =
        (message!("lab.title").text(language), if language == Language::Chinese { "zh-CN" } else { "en" });
    format!(
        "<!doctype html>\n<html lang=\"{tag}\"><head><meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title><style>\n{STYLE}</style></head>\n<body><h1>{title}</h1>\n{}</body></html>\n",
        document.iter().map(block).collect::<String>()
    )
}

fn markdown(block: &Block) -> Option<String> {
    let plain = |text: &str| {
        let mut plain = String::new();
        for character in text.chars() {
            plain.extend("\\`*_[]<>|#&~".contains(character).then_some('\\').into_iter().chain([character]));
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
        Block::Figure { .. } => return None,
    })
}

fn csv(block: &Block) -> Option<String> {
    let Block::Table(table) = block else { return None };
    // An apostrophe keeps a spreadsheet from running a cell as a formula.
    let inert = |cell: &String| {
        if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err() {
            format!("'{cell}")
        } else {
            cell.clone()
        }
    };
    let mut writer =
        csv::WriterBuilder::new().flexible(true).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    std::iter::once(&table.headers)
        .chain(&table.rows)
        .try_for_each(|cells| writer.write_record(cells.iter().map(inert)))
        .ok()?;
    String::from_utf8(writer.into_inner().ok()?).ok()
}
