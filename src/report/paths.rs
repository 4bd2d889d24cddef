//! A maze's paths, in the forms that a course on data structures asks for.

use super::document::Report;
use super::record::Record;
use crate::base::message::{Message, message};

/// `(1,1,1) (1,2,2) (2,2,0)`, a word for each cell.
fn written_triples(triples: &[[usize; 3]]) -> Vec<String> {
    triples.iter().map(|[first, second, direction]| format!("({first},{second},{direction})")).collect()
}

impl Record {
    /// Its triples, as a word each.
    pub fn written_triples(&self) -> Option<Vec<String>> {
        self.triples.as_deref().map(written_triples)
    }

    /// How many paths visit no cell twice, if they were listed.
    pub fn paths_sentence(&self) -> Option<Message> {
        let key = if self.paths_complete? { "paths.count" } else { "paths.first" };
        Some(message!(key, count = self.path_count?))
    }
}

impl Report {
    /// Adds what a record has of the path as triples and as points of the compass, and of every other path.
    /// `cells` says how its cells are written.
    pub fn paths(mut self, record: &Record, cells: &Message) -> Self {
        let words = |words: &[String]| message!("report.plain", text = words.join(" "));
        if let Some(triples) = record.written_triples() {
            self.heading("paths.found");
            self.paragraph(cells);
            self.paragraph(&message!("paths.triples"));
            self.paragraph(&words(&triples));
        }
        if let Some(compass) = &record.compass {
            self.paragraph(&message!("paths.compass"));
            self.paragraph(&words(compass));
        }
        if let Some((sentence, paths)) = record.paths_sentence().zip(record.paths.as_ref()) {
            self.heading("paths.all");
            self.paragraph(&sentence);
            let row = |(cells, number): (&Vec<String>, usize)| {
                let bracketed = Vec::from_iter(cells.iter().map(|cell| format!("({cell})")));
                vec![number.to_string(), (cells.len() - 1).to_string(), bracketed.join(" ")]
            };
            if !paths.is_empty() {
                self.table(
                    "paths",
                    &["#", "lab.length", "paths.cells"],
                    paths.iter().zip(1..).map(row).collect(),
                );
            }
        }
        self
    }
}
