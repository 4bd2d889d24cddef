//! A graph as a figure. What is marked is heavier as well as coloured, so that it reads in black and white.

use super::Puzzle;
use super::adjacency::NodeId;
use crate::base::figure::{Colour, Figure, Font, Item, Pattern, Point, Shape, Stroke, text, text_width};
use crate::base::number::Number;

const RADIUS: f64 = 13.0;
/// How far apart the two edges of a pair that leads both ways are drawn.
const PAIR_GAP: f64 = 9.0;
const PLAIN: Stroke = Stroke::new(Colour::Rgb(0x777777), 1.0);
const MARKED: Stroke = Stroke::new(Colour::Rgb(0xb5401f), 3.5);
const COST_FONT: Font = Font { colour: Colour::INK, ..Font::PLAIN };
const NAME_FONT: Font = Font { is_bold: true, ..COST_FONT };
const ESTIMATE_FONT: Font = Font { colour: Colour::Rgb(0x1d5a8a), ..Font::PLAIN };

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
fn label([x, y]: Point, font: Font, content: &str) -> [Item; 2] {
    let width = text_width(content) + 2.0;
    let ground = Shape::rect([x - width / 2.0, y - 6.0], [width, 12.0]).filled(Colour::WHITE);
    [ground, text([x, y + 4.0], font, content)]
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    marks: &'a Marks<'a>,
    places: Vec<Point>,
    lines: Vec<Item>,
    labels: Vec<Item>,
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
            self.lines.push(Shape::Circle { centre: [x, y], radius: 10.0 }.stroked(PLAIN));
            self.labels.extend(label([x - 9.0, y - 9.0], COST_FONT, &cost));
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
        let is_marked = self.is_marked(from, to) || is_two_way && self.is_marked(to, from);
        let stroke = match (is_marked, self.marks.are_flaws) {
            (true, true) => Stroke { pattern: Pattern::Dashed, ..MARKED },
            (true, false) => MARKED,
            (false, _) => PLAIN,
        };
        let tip = length - RADIUS - 2.0;
        let end = if is_two_way { length } else { tip - 4.0 };
        self.lines.push(Shape::line(at(RADIUS, 0.0), at(end, 0.0)).stroked(stroke));
        if !is_two_way {
            let head = vec![at(tip, 0.0), at(tip - 10.0, 4.5), at(tip - 10.0, -4.5)];
            self.lines.push(Shape::Polygon(head).filled(Colour::INK));
        }
        // Off the middle, where two edges that cross would both have theirs.
        let cost_label = label(at(length * 0.44, 0.0), COST_FONT, &cost);
        // A classic problem's moves all cost 1, which would only crowd its picture.
        if graph.given().about.is_none() {
            self.labels.extend(cost_label);
        }
    }

    fn add_node(&mut self, node: NodeId) {
        let graph = &self.puzzle.graph;
        let name = graph.name(node);
        let [x, y] = self.places[node as usize];
        let stroke = if self.marks.nodes.contains(&name) { MARKED } else { Stroke::new(Colour::INK, 1.0) };
        let fill = Colour::Rgb(if node == self.puzzle.start { 0xd3ecdc } else { 0xf6ecd6 });
        let ring = |radius: f64| Shape::Circle { centre: [x, y], radius }.painted(fill, stroke);
        if self.puzzle.has_goal(node) {
            self.labels.push(ring(RADIUS + 3.0));
        }
        self.labels.push(ring(RADIUS));
        if text_width(name) < 2.0 * RADIUS - 2.0 {
            self.labels.push(text([x, y + 4.0], NAME_FONT, name));
        } else {
            self.labels.extend(label([x, y - RADIUS - 10.0], NAME_FONT, name));
        }
        let h = self
            .marks
            .estimates
            .as_ref()
            .map_or(graph.given().estimates[node as usize], |all| Some(all[node as usize]));
        if let Some(h) = h {
            self.labels.extend(label([x, y + RADIUS + 11.0], ESTIMATE_FONT, &format!("h={}", Number(h))));
        }
    }
}

/// The picture, unless the graph is too large to draw.
pub(super) fn draw(puzzle: &Puzzle, marks: &Marks) -> Option<Figure> {
    let (places, extent) = puzzle.fitted_places()?;
    let mut drawing = Drawing { puzzle, marks, places, lines: Vec::new(), labels: Vec::new() };
    for (from, link) in puzzle.graph.forward().all() {
        drawing.add_edge(from, link.node, link.units);
    }
    for node in 0..puzzle.graph.nodes().len() {
        drawing.add_node(node as NodeId);
    }
    let paper = Shape::rect([0.0; 2], extent.map(f64::round_ties_even)).filled(Colour::WHITE);
    let title = format!("{} → {}", puzzle.start(), puzzle.goals().join(", "));
    Some(Figure::new(&title, extent, [vec![paper], drawing.lines, drawing.labels].concat()))
}
