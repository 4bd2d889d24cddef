//! The search tree: where each node stands, and drawings of it.

use super::document::number;
use super::recording::Recording;
use super::svg::{self, Board};
use crate::base::message::{Language, Message};
use crate::search::Fate;

/// Packing a deeper tree tightly would take too long, so each of its leaves gets a column of its own.
const DEEPEST_PACKED: u32 = 400;
const ACCENT: &str = "#b5401f";

/// The tree as it stood after some number of steps.
pub(super) struct Tree<'a> {
    recording: &'a Recording,
    steps: usize,
    /// Each node's column, or `None` for a duplicate, which is left out.
    pub columns: Vec<Option<f32>>,
    /// The step that expanded each node.
    expanded_at: Vec<Option<usize>>,
}

impl<'a> Tree<'a> {
    pub fn new(recording: &'a Recording, steps: usize) -> Self {
        let steps = steps.min(recording.steps.node.len());
        let mut expanded_at =
            vec![None; steps.checked_sub(1).map_or(0, |last| recording.steps.nodes_end[last] as usize)];
        (0..steps).for_each(|step| expanded_at[recording.steps.node[step] as usize] = Some(step));
        let mut tree = Self { recording, steps, columns: Vec::new(), expanded_at };
        tree.lay_out();
        tree
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let nodes = &self.recording.nodes;
        let is_drawn =
            |&child: &usize| nodes.fate[child] != Fate::Discarded || nodes.known_g[child].is_none();
        self.expanded_at[node].into_iter().flat_map(|step| self.recording.children(step)).filter(is_drawn)
    }

    /// Children first: a leaf takes the next free column of its level, and a parent stands over its children,
    /// pushing them right if its own level is taken that far (Wetherell and Shannon).
    fn lay_out(&mut self) {
        let (nodes, count) = (&self.recording.nodes, self.expanded_at.len());
        let deepest = nodes.depth[..count].iter().copied().max().unwrap_or(0);
        let (mut columns, mut pushes, mut reach) =
            (vec![None; count], vec![0.0; count], nodes.depth[..count].to_vec());
        let (mut free, mut rightmost) = (vec![0.0f32; deepest as usize + 1], 0.0f32);
        for root in (0..count).filter(|&node| nodes.parent[node].is_none()) {
            free.fill(if root == 0 { 0.0 } else { rightmost + 0.5 });
            let mut stack = vec![(root, false)];
            while let Some((node, children_done)) = stack.pop() {
                let children: Vec<usize> = self.children(node).collect();
                if !children_done {
                    stack.push((node, true));
                    stack.extend(children.into_iter().rev().map(|child| (child, false)));
                    continue;
                }
                let (depth, column_of) =
                    (nodes.depth[node] as usize, |child: Option<&usize>| columns[*child?]);
                let middle = column_of(children.first())
                    .zip(column_of(children.last()))
                    .map(|(first, last): (f32, f32)| (first + last) / 2.0);
                let column =
                    middle.unwrap_or(if deepest > DEEPEST_PACKED { rightmost } else { 0.0 }).max(free[depth]);
                reach[node] = children.iter().map(|&child| reach[child]).fold(reach[node], u32::max);
                pushes[node] = column - middle.unwrap_or(column);
                (columns[node], free[depth], rightmost) =
                    (Some(column), column + 1.0, rightmost.max(column + 1.0));
                for level in
                    free[depth + 1..=reach[node] as usize].iter_mut().take_while(|_| pushes[node] > 0.0)
                {
                    *level += pushes[node];
                    rightmost = rightmost.max(*level);
                }
            }
        }
        for (node, parent) in (0..count).filter_map(|node| Some((node, nodes.parent[node]? as usize))) {
            columns[node] = columns[node].map(|column| column + pushes[parent]);
            pushes[node] += pushes[parent];
        }
        self.columns = columns;
    }

    fn drawn(&self) -> impl Iterator<Item = (usize, f64)> {
        self.columns.iter().enumerate().filter_map(|(node, column)| Some((node, f64::from((*column)?))))
    }

    /// The colour of the list that a node is in.
    fn fill(&self, node: usize) -> &'static str {
        let (nodes, steps) = (&self.recording.nodes, self.steps as u32);
        match () {
            () if steps < nodes.closed_at[node] => "#d3ecdc",
            () if self.expanded_at[node].is_some() => "#d9e6f5",
            () => "#eeeeee",
        }
    }

    fn sum(&self, node: usize) -> String {
        let (nodes, [f, g, h]) = (
            &self.recording.nodes,
            [&self.recording.nodes.f, &self.recording.nodes.g, &self.recording.nodes.h]
                .map(|column| number(column[node])),
        );
        if (nodes.g[node] + nodes.h[node] - nodes.f[node]).abs() < 1e-3 {
            format!("{f}={g}+{h}")
        } else {
            format!("f={f}")
        }
    }

    pub fn svg(&self, language: Language) -> String {
        let (recording, say) = (self.recording, |key| Message::new(key).text(language));
        let extents = self.drawn().map(|(node, _)| Board::new(recording.state(node)).extent());
        let (width, height) = extents
            .fold((0.0, 0.0), |(width, height): (f64, f64), (own, tall)| (width.max(own), height.max(tall)));
        let label_width = self.drawn().map(|(node, _)| self.sum(node).len()).max().unwrap_or(0) as f64 * 6.4;
        let (pitch, line) = (width.max(label_width) + 14.0, height + 62.0);
        let place = |node: usize, column: f64| {
            ((column + 0.5) * pitch + 6.0, f64::from(recording.nodes.depth[node]) * line + 46.0)
        };
        let (mut edges, mut boards, mut extent) = (String::new(), String::new(), (560.0f64, 24.0f64));
        for (node, column) in self.drawn() {
            let (x, y) = place(node, column);
            let stroke = if recording.path.contains(&(node as u32)) {
                format!("stroke=\"{ACCENT}\" stroke-width=\"2.5\"")
            } else {
                "stroke=\"#888\"".to_owned()
            };
            if let Some(parent) = recording.nodes.parent[node].map(|parent| parent as usize) {
                let (from_x, from_y) = place(parent, self.columns[parent].map_or(0.0, f64::from));
                edges += &format!(
                    "<path d=\"M{from_x:.1} {:.1}L{x:.1} {:.1}\" {stroke}/>",
                    from_y + height + 17.0,
                    y - 15.0
                );
            }
            let order = self.expanded_at[node].map(|step| format!(" #{}", step + 1)).unwrap_or_default();
            boards += &Board::new(recording.state(node)).draw(x, y, self.fill(node), &stroke);
            boards += &(svg::text(x, y - 4.0, "font-size=\"10\"", &(recording.name(node) + &order))
                + &svg::text(x, y + height + 13.0, "", &self.sum(node)));
            extent = (extent.0.max(x + pitch / 2.0 + 6.0), extent.1.max(y + height + 22.0));
        }
        let keys = [
            ("#d3ecdc", "OPEN", 8.0),
            ("#d9e6f5", "lab.key-expanded", 80.0),
            ("#eeeeee", "lab.key-dropped", 250.0),
            (ACCENT, "lab.key-solution", 440.0),
        ];
        let key = |(fill, key, x): (&str, &'static str, f64)| {
            format!("<rect x=\"{x}\" y=\"6\" width=\"12\" height=\"12\" fill=\"{fill}\" stroke=\"#888\"/>")
                + &svg::text(x + 17.0, 16.0, "text-anchor=\"start\"", &say(key))
        };
        let margin =
            (extent.0 - 12.0 - self.drawn().map(|(_, column)| column + 1.0).fold(0.0, f64::max) * pitch)
                .max(0.0)
                / 2.0;
        svg::document(
            extent,
            &say("lab.tree"),
            &format!("{}<g transform=\"translate({margin:.0})\">{edges}{boards}</g>", keys.map(key).concat()),
        )
    }

    pub fn graphviz(&self) -> String {
        let mut text = String::from(
            "digraph search {\n  ordering=out;\n  node [shape=box, style=filled, fontname=monospace];\n",
        );
        for (node, _) in self.drawn() {
            let board =
                self.recording.state(node).replace('\\', "\\\\").replace('"', "\\\"").replace('/', "\\n");
            let order = self.expanded_at[node].map(|step| format!(" #{}", step + 1)).unwrap_or_default();
            let marked = if self.recording.path.contains(&(node as u32)) {
                format!("color=\"{ACCENT}\", penwidth=2.5")
            } else {
                "color=gray".to_owned()
            };
            let (name, sum, fill) = (self.recording.name(node), self.sum(node), self.fill(node));
            text += &format!(
                "  n{node} [label=\"{name}{order}\\n{board}\\n{sum}\", fillcolor=\"{fill}\", {marked}];\n"
            );
            text.extend(
                self.recording.nodes.parent[node]
                    .map(|parent| format!("  n{parent} -> n{node} [{marked}];\n")),
            );
        }
        text + "}\n"
    }
}
