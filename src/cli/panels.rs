//! Lays small drawings and words out to the terminal's width.

use console::{Alignment, measure_text_width, pad_str};

const GAP: &str = "   ";

/// A titled drawing.
pub(super) struct Panel {
    pub title: String,
    pub rows: Vec<String>,
}

impl Panel {
    fn lines(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.title).chain(&self.rows)
    }

    fn width(&self) -> usize {
        self.lines().map(|line| measure_text_width(line)).max().unwrap_or(0)
    }

    /// The lines that `count` panels like this one would take.
    pub fn lines_for(&self, count: usize, width: usize) -> usize {
        let panels_a_band = ((width + GAP.len()) / (self.width() + GAP.len())).max(1);
        // A band has a line for its titles and an empty one after it.
        count.div_ceil(panels_a_band) * (self.rows.len() + 2)
    }
}

/// As many panels to a band as fit in `width`, with an empty line between bands.
pub(super) fn side_by_side(panels: impl IntoIterator<Item = Panel>, width: usize) -> String {
    let mut bands = Vec::<Vec<String>>::new();
    let mut used = width;
    for panel in panels {
        let own = panel.width();
        if bands.is_empty() || used + own > width {
            bands.push(vec![String::new(); panel.rows.len() + 1]);
            used = 0;
        }
        for (line, part) in bands.last_mut().into_iter().flatten().zip(panel.lines()) {
            line.extend([&*pad_str(part, own, Alignment::Left, None), GAP]);
        }
        used += own + GAP.len();
    }
    let join = |band: &Vec<String>| band.iter().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>();
    bands.iter().map(join).collect::<Vec<_>>().join("\n")
}

/// Words in lines of at most `width` columns.
pub(super) fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> String {
    let mut text = String::new();
    let mut used = 0;
    for word in words {
        let own = measure_text_width(word.as_ref());
        if used > 0 {
            text.push(if used + own > width { '\n' } else { ' ' });
        }
        used = if used + own > width { 0 } else { used } + own + 1;
        text.push_str(word.as_ref());
    }
    text
}
