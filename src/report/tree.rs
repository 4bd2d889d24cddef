//! Drawings of the search tree.

use super::board::Board;
use super::chart;
use super::layout::Layout;
use super::sentences::rounded;
use crate::base::choice::choice_enum;
use crate::base::figure::{Anchor, Colour, Figure, Font, Item, Shape, Stroke, group, text};
use crate::base::message::{Language, Message};
use crate::lab::{DRAWN_STEPS, Recording, Trace};
use crate::search::CostSum;

const OPEN_FILL: Colour = Colour::Rgb(0xd3ecdc);
const EXPANDED_FILL: Colour = Colour::Rgb(0xd9e6f5);
const DROPPED_FILL: Colour = Colour::Rgb(0xeeeeee);
const SOLUTION_STROKE: Colour = Colour::Rgb(0xb5401f);
const OUTLINE: Stroke = Stroke::new(Colour::Rgb(0x888888), 1.0);
/// Each colour, the key of its meaning, and where that stands.
const LEGEND: [(Colour, &str, f64); 4] = [
    (OPEN_FILL, "OPEN", 8.0),
    (EXPANDED_FILL, "lab.key-expanded", 80.0),
    (DROPPED_FILL, "lab.key-dropped", 250.0),
    (SOLUTION_STROKE, "lab.key-solution", 440.0),
];
const LEGEND_EXTENT: [f64; 2] = [560.0, 24.0];
const MARGIN: f64 = 6.0;
const DIGIT_WIDTH: f64 = 6.4;

choice_enum! {
    /// A file format for the tree alone.
    pub enum TreeFormat as "format" {
        /// A picture.
        Svg = "svg",
        /// Graphviz's language.
        Graphviz = "dot",
    }
}

/// The tree of a trace's first 2,000 steps, as a file's content.
pub fn draw_tree<M>(trace: &Trace<M>, format: TreeFormat, language: Language) -> String {
    draw_tree_after(trace, DRAWN_STEPS, format, language)
}

/// The tree as it stood after this many steps, and 2,000 at most. A local search has hardly a tree, so its picture is
/// h over the whole search.
pub fn draw_tree_after<M>(trace: &Trace<M>, steps: usize, format: TreeFormat, language: Language) -> String {
    let tree = Tree::new(trace, steps.min(DRAWN_STEPS));
    match format {
        TreeFormat::Svg if trace.recording.algorithm.is_local() => heights_chart(trace, language).to_svg(),
        TreeFormat::Svg => tree.figure(language).to_svg(),
        TreeFormat::Graphviz => tree.graphviz(),
    }
}

/// h over the steps of a local search.
pub(super) fn heights_chart<M>(trace: &Trace<M>, language: Language) -> Figure {
    let say = |key| Message::new(key).text(language);
    let points = trace.heights().iter().map(|&(steps, h)| (steps as f64, h)).collect();
    chart::lines(&say("lab.heights"), &say("lab.step"), &[("h".to_owned(), points)], chart::Scale::Linear)
}

/// The tree as it stood after some number of steps.
pub(super) struct Tree<'a> {
    recording: &'a Recording,
    pub steps: usize,
    weight: f64,
    layout: Layout,
}

fn legend(lacks_closed: bool, language: Language) -> Vec<Item> {
    let font = Font { anchor: Anchor::Start, ..Font::PLAIN };
    let entry = |(fill, key, x)| {
        let key = if lacks_closed && fill == EXPANDED_FILL { "lab.expanded" } else { key };
        let swatch = Shape::rect([x, 6.0], [12.0; 2]).painted(fill, OUTLINE);
        [swatch, text([x + 17.0, 16.0], font, &Message::new(key).text(language))]
    };
    LEGEND.into_iter().flat_map(entry).collect()
}

impl<'a> Tree<'a> {
    pub fn new<M>(trace: &'a Trace<M>, steps: usize) -> Self {
        let recording = &trace.recording;
        let weight = trace.conventions.strategy.weight;
        let steps = steps.min(recording.steps.len());
        Self { recording, steps, weight, layout: Layout::new(recording, steps) }
    }

    /// The tree after as many of these steps as fit a page, with labels of 7 points or more.
    pub fn fitted<M>(trace: &'a Trace<M>, steps: usize, language: Language) -> Self {
        const MAX_EXTENT: (f64, f64) = (760.0, 720.0);
        let fits = |tree: &Self| {
            let [width, height] = tree.figure(language).extent;
            width <= MAX_EXTENT.0 && height <= MAX_EXTENT.1
        };
        let trees = (2..=steps.min(trace.recording.steps.len())).map(|steps| Self::new(trace, steps));
        trees.take_while(fits).last().unwrap_or_else(|| Self::new(trace, 1))
    }

    /// Each node that is drawn, with its column.
    fn drawn(&self) -> impl Iterator<Item = (usize, f64)> {
        self.layout
            .columns
            .iter()
            .enumerate()
            .filter_map(|(node, column)| Some((node, f64::from((*column)?))))
    }

    /// The colour of the list that a node is in.
    fn fill(&self, node: usize) -> Colour {
        if self.steps < self.recording.nodes[node].closed_at as usize {
            OPEN_FILL
        } else if self.layout.expanded_at[node].is_some() {
            EXPANDED_FILL
        } else {
            DROPPED_FILL
        }
    }

    fn is_on_solution(&self, node: usize) -> bool {
        self.recording.path.contains(&(node as u32))
    }

    /// `S3 #2`: its name, and the step that expanded it.
    fn title(&self, node: usize) -> String {
        // A state that is a name is in the box already.
        let name = if self.recording.has_names { String::new() } else { self.recording.name(node) };
        match self.layout.expanded_at[node] {
            Some(step) => format!("{name} #{}", step + 1),
            None => name,
        }
    }

    /// `5=1+4`, `9=1+2·4` under a weight, or `f=4` where f is no such sum.
    fn sum(&self, node: usize) -> String {
        let [g, h, f] = rounded(self.recording.values(node));
        let value = |shown: &str| shown.parse::<f64>().unwrap_or(f64::NAN);
        let adds_up = |weight: f64| CostSum::from(value(&g) + weight * value(&h)).ties_with(value(&f).into());
        if !adds_up(self.weight) {
            format!("f={f}")
        } else if self.weight == 1.0 {
            format!("{f}={g}+{h}")
        } else {
            format!("{f}={g}+{}·{h}", self.weight)
        }
    }

    /// The width and height that every node has room for.
    fn node_extent(&self) -> (f64, f64) {
        let mut extent = (0.0f64, 0.0f64);
        for (node, _) in self.drawn() {
            let (width, height) = Board::new(&self.recording.diagram(node)).extent();
            let sum_width = self.sum(node).chars().count() as f64 * DIGIT_WIDTH;
            extent = (extent.0.max(width).max(sum_width), extent.1.max(height));
        }
        extent
    }

    pub fn figure(&self, language: Language) -> Figure {
        let (width, height) = self.node_extent();
        let column_width = width + 14.0;
        let row_height = height + 52.0;
        // The middle of the top edge of a node's board.
        let place = |node: usize| {
            let column = self.layout.columns[node].map_or(0.0, f64::from);
            let row = f64::from(self.recording.values(node).depth);
            ((column + 0.5) * column_width + MARGIN, row * row_height + 46.0)
        };
        let mut edges = Vec::new();
        let mut boards = Vec::new();
        let mut extent = LEGEND_EXTENT;
        for (node, _) in self.drawn() {
            let (x, y) = place(node);
            let stroke = if self.is_on_solution(node) { Stroke::new(SOLUTION_STROKE, 2.5) } else { OUTLINE };
            if let Some(parent) = self.recording.nodes[node].parent {
                let (from_x, from_y) = place(parent as usize);
                let below_parent = from_y + height + 17.0;
                let above_title = y - 15.0;
                edges.push(Shape::line([from_x, below_parent], [x, above_title]).stroked(stroke));
            }
            boards.push(Board::new(&self.recording.diagram(node)).draw([x, y], self.fill(node), stroke));
            boards.push(text([x, y - 4.0], Font::PLAIN, &self.title(node)));
            boards.push(text([x, y + height + 13.0], Font::PLAIN, &self.sum(node)));
            extent = [extent[0].max(x + column_width / 2.0 + MARGIN), extent[1].max(y + height + 22.0)];
        }
        // A tree that is narrower than the legend is centred under it.
        let columns = self.drawn().map(|(_, column)| column + 1.0).fold(0.0, f64::max);
        let shift = ((extent[0] - 2.0 * MARGIN - columns * column_width).max(0.0) / 2.0).round_ties_even();
        let mut items = legend(self.recording.lacks_closed, language);
        items.push(group([shift, 0.0], edges.into_iter().chain(boards).collect()));
        Figure::new(&Message::new("lab.tree").text(language), extent, items)
    }

    fn graphviz(&self) -> String {
        let mut text = String::from(
            "digraph search {\n  ordering=out;\n  node [shape=box, style=filled, fontname=monospace];\n",
        );
        for (node, _) in self.drawn() {
            let lines = self.recording.diagram(node).lines();
            let board = lines.join("\n").replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            let label = format!("{}\\n{board}\\n{}", self.title(node), self.sum(node));
            let stroke = if self.is_on_solution(node) {
                format!("color=\"{SOLUTION_STROKE}\", penwidth=2.5")
            } else {
                "color=gray".to_owned()
            };
            text += &format!("  n{node} [label=\"{label}\", fillcolor=\"{}\", {stroke}];\n", self.fill(node));
            if let Some(parent) = self.recording.nodes[node].parent {
                text += &format!("  n{parent} -> n{node} [{stroke}];\n");
            }
        }
        text + "}\n"
    }
}
