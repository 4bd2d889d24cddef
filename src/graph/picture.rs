//! A graph as SVG. What is marked is heavier as well as coloured, so that it reads in black and white.

use super::Puzzle;
use super::adjacency::NodeId;
use crate::base::number::Number;
use crate::base::svg::{self, text, text_width};

const RADIUS: f64 = 13.0;
/// How far apart the two edges of a pair that leads both ways are drawn.
const PAIR_GAP: f64 = 9.0;
const PLAIN: &str = r##"stroke="#777777""##;
const MARKED: &str = r##"stroke="#b5401f" stroke-width="3.5""##;
const INK: &str = r##"fill="#222222""##;

type Point = [f64; 2];

/// What stands out.
#[derive(Default)]
pub(super) struct Marks<'a> {
    pub nodes: Vec<&'a str>,
    pub edges: Vec<[&'a str; 2]>,
    pub are_flaws: bool,
    /// Each node's h, in place of the graph's own.
    pub estimates: Option<Vec<f64>>,
}

/// Text on a white ground, so that it can stand on a line.
fn label([x, y]: Point, attributes: &str, content: &str) -> String {
    let width = text_width(content) + 2.0;
    let ground = format!(
        r##"<rect x="{:.1}" y="{:.1}" width="{width:.1}" height="12" fill="#ffffff"/>"##,
        x - width / 2.0,
        y - 6.0
    );
    ground + &text(x, y + 4.0, attributes, content)
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    marks: &'a Marks<'a>,
    places: Vec<Point>,
    lines: String,
    labels: String,
}

impl Drawing<'_> {
    fn is_marked(&self, from: NodeId, to: NodeId) -> bool {
        self.marks.edges.contains(&[from, to].map(|node| self.puzzle.graph.name(node)))
    }

    fn add_edge(&mut self, from: NodeId, to: NodeId, units: f64) {
        let graph = &self.puzzle.graph;
        let cost = Number(graph.value(units)).to_string();
        let [[x, y], [end_x, end_y]] = [from, to].map(|node| self.places[node as usize]);
        if from == to {
            let (x, y) = (x - RADIUS, y - RADIUS);
            self.lines += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="10" fill="none" {PLAIN}/>"#);
            self.labels += &label([x - 9.0, y - 9.0], INK, &cost);
            return;
        }
        let back = graph.forward().of(to).iter().find(|link| link.node == from);
        let is_two_way = back.is_some_and(|back| back.units == units);
        if is_two_way && from > to {
            return;
        }
        let length = (end_x - x).hypot(end_y - y).max(1.0);
        let (across, down) = ((end_x - x) / length, (end_y - y) / length);
        let aside = if back.is_some() && !is_two_way { PAIR_GAP } else { 0.0 };
        let at = |along: f64, off: f64| {
            [x + across * along - down * (aside + off), y + down * along + across * (aside + off)]
        };
        let write = |[x, y]: Point| format!("{x:.1},{y:.1}");
        let is_marked = self.is_marked(from, to) || is_two_way && self.is_marked(to, from);
        let stroke = if is_marked { MARKED } else { PLAIN };
        let dashes = if is_marked && self.marks.are_flaws { r#" stroke-dasharray="7 3""# } else { "" };
        let tip = length - RADIUS - 2.0;
        let points =
            [at(RADIUS, 0.0), at(if is_two_way { length } else { tip - 4.0 }, 0.0)].map(write).join(" ");
        self.lines += &format!(r#"<polyline points="{points}" fill="none" {stroke}{dashes}/>"#);
        if !is_two_way {
            let head = [at(tip, 0.0), at(tip - 10.0, 4.5), at(tip - 10.0, -4.5)].map(write).join(" ");
            self.lines += &format!(r#"<polygon points="{head}" {INK}/>"#);
        }
        // Off the middle, where two edges that cross would both have theirs.
        self.labels += &label(at(length * 0.44, 0.0), INK, &cost);
    }

    fn add_node(&mut self, node: NodeId) {
        let graph = &self.puzzle.graph;
        let name = graph.name(node);
        let [x, y] = self.places[node as usize];
        let stroke = if self.marks.nodes.contains(&name) { MARKED } else { r##"stroke="#222222""## };
        let fill = if node == self.puzzle.start { "#d3ecdc" } else { "#f6ecd6" };
        let ring =
            |radius: f64| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" {stroke}/>"#);
        if self.puzzle.has_goal(node) {
            self.labels += &ring(RADIUS + 3.0);
        }
        self.labels += &ring(RADIUS);
        let bold = format!(r#"{INK} font-weight="bold""#);
        self.labels += &if text_width(name) < 2.0 * RADIUS - 2.0 {
            text(x, y + 4.0, &bold, name)
        } else {
            label([x, y - RADIUS - 10.0], &bold, name)
        };
        let h = self
            .marks
            .estimates
            .as_ref()
            .map_or(graph.given().estimates[node as usize], |all| Some(all[node as usize]));
        self.labels.extend(
            h.map(|h| label([x, y + RADIUS + 11.0], r##"fill="#1d5a8a""##, &format!("h={}", Number(h)))),
        );
    }
}

/// The picture, unless the graph is too large to draw.
pub(super) fn draw(puzzle: &Puzzle, marks: &Marks) -> Option<String> {
    let (places, [width, height]) = puzzle.fitted_places()?;
    let mut drawing = Drawing { puzzle, marks, places, lines: String::new(), labels: String::new() };
    for (from, link) in puzzle.graph.forward().all() {
        drawing.add_edge(from, link.node, link.units);
    }
    for node in 0..puzzle.graph.nodes().len() {
        drawing.add_node(node as NodeId);
    }
    let paper = format!(r##"<rect width="{width:.0}" height="{height:.0}" fill="#ffffff"/>"##);
    let title = format!("{} → {}", puzzle.start(), puzzle.goals().join(", "));
    Some(svg::document((width, height), &title, &[paper, drawing.lines, drawing.labels].concat()))
}
