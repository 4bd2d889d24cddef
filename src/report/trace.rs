//! One search, written up: the puzzle, conventions, steps, tree, solution and a check of h along it.

use super::document::{NO_VALUE, Report, number};
use super::sentences::rounded;
use super::tree::{Tree, heights_chart};
use super::{board, sentences, titles};
use crate::base::figure::Figure;
use crate::base::message::{Language, Message, message};
use crate::lab::{PathNode, Recording, Trace};
use crate::search::{Limit, Outcome, Verdict};
use crate::solver::Diagram;

// Where a report is cut, so that it can still be printed and read.
const MAX_TABLED_STEPS: usize = 100;
const MAX_DRAWN_STEPS: usize = 20;
/// A child's state is quoted if it is about as short as a 4x4 board's.
const MAX_QUOTED_BYTES: usize = 40;
/// The node taken is shown if it is no larger than a 16x16 board.
const MAX_SHOWN_BYTES: usize = 1024;

fn stacked(diagram: &Diagram) -> String {
    diagram.lines().join("\n")
}

/// A node's name, then its g, h and f.
fn values(recording: &Recording, node: usize) -> [String; 4] {
    let [g, h, f] = rounded(recording.values(node));
    [recording.name(node), format!("g={g}"), format!("h={h}"), format!("f={f}")]
}

pub(super) fn verdict<M>(outcome: &Outcome<M>, language: Language) -> Message {
    match &outcome.verdict {
        Verdict::Solved(solution) => {
            let key = if solution.optimal { "lab.optimal" } else { "lab.unproved" };
            message!(key, count = solution.moves.len(), cost = number(solution.cost))
        }
        Verdict::Unsolvable if outcome.stats.expanded > 0 => message!("lab.open-empty"),
        Verdict::Unsolvable => message!("lab.refuted"),
        Verdict::Stopped(Limit::Stuck, _) => message!("lab.stuck"),
        Verdict::Stopped(limit, _) => {
            message!(
                "lab.stopped",
                limit = titles::limit(*limit, language),
                bound = number(outcome.lower_bound)
            )
        }
    }
}

impl Report {
    /// Adds a search: the puzzle, the method, the first steps with OPEN and CLOSED, the tree, the solution, and a
    /// check of the heuristic along it.
    pub fn trace<M>(mut self, trace: &Trace<M>) -> Self {
        let Outcome { stats, algorithm, heuristic, .. } = &trace.outcome;
        self.write_problem(trace.puzzle_picture.clone(), &trace.ends, &trace.glossary);
        if !trace.is_refuted {
            let [algorithm, heuristic] = match self.language {
                Language::English => {
                    [algorithm.replace("idastar", "IDA*").replace("astar", "A*"), heuristic.to_string()]
                }
                language => [algorithm, heuristic].map(|name| titles::name(name, language)),
            };
            self.heading("lab.conventions");
            self.paragraph(&message!("lab.method", algorithm = algorithm, heuristic = heuristic));
            self.paragraph(&sentences::conventions(&trace.conventions));
        }
        if stats.expanded > 0 {
            self.write_steps(trace);
            self.write_tree(trace);
        }
        self.heading("lab.result");
        for passed in sentences::before_end(&trace.recording) {
            self.paragraph(&passed);
        }
        if let Some(last) = trace.recording.meetings.last().filter(|_| !trace.is_cut()) {
            self.paragraph(&sentences::meeting(&trace.recording, last));
        }
        self.paragraph(&verdict(&trace.outcome, self.language));
        self.paragraph(&message!(
            "lab.counts",
            expanded = stats.expanded,
            generated = stats.generated,
            peak = stats.peak_open
        ));
        if let Some(solution) = trace.outcome.solution() {
            self.format_solution(trace, solution.moves.len(), true);
            self.write_check(None, trace);
        }
        self
    }

    pub(super) fn write_problem(
        &mut self,
        picture: Option<Figure>,
        [start, goal]: &[Diagram; 2],
        glossary: &[Message],
    ) {
        self.heading("lab.puzzle");
        if let Some(picture) = picture {
            self.figure("map", picture);
        }
        let ends = [(self.say("lab.start"), start), (self.say("lab.goal"), goal)];
        self.figure("puzzle", board::boards(&self.say("lab.puzzle"), &ends));
        for entry in glossary {
            self.paragraph(entry);
        }
    }

    fn note_cut<M>(&mut self, trace: &Trace<M>, most: usize) {
        let shown = most.min(trace.recording.steps.len());
        let total = trace.outcome.stats.expanded;
        if (shown as u64) < total {
            self.paragraph(&message!("lab.cut-steps", shown = shown, total = total));
        }
    }

    fn write_steps<M>(&mut self, trace: &Trace<M>) {
        let recording = &trace.recording;
        let first = self.halves(recording, &recording.open_after(0)).join(" ");
        self.heading("lab.steps");
        let key = match recording.lacks_closed {
            true if recording.algorithm.is_local() => "lab.steps-key-local",
            true => "lab.steps-key-tree",
            false => "lab.steps-key",
        };
        self.paragraph(&message!(key, most = sentences::MAX_LISTED_NODES, first = first));
        if !recording.passes.is_empty() {
            self.paragraph(&message!("lab.too-deep"));
        }
        self.note_cut(trace, MAX_TABLED_STEPS);
        self.write_step_table(recording, MAX_TABLED_STEPS, true);
    }

    pub(super) fn write_step_table(&mut self, recording: &Recording, most: usize, has_boards: bool) {
        const STATE_COLUMN: usize = 2;
        const OPEN_COLUMN: usize = 4;
        const CLOSED_COLUMN: usize = 5;
        let mut headers = vec!["lab.step", "lab.taken", "lab.state", "lab.children", "OPEN", "CLOSED"];
        let steps = 0..recording.steps.len().min(most);
        let mut rows = Vec::from_iter(steps.map(|step| self.step_row(recording, step, has_boards)));
        // From the right, so that the columns still to go keep their places.
        let columns = [
            (CLOSED_COLUMN, !recording.lacks_closed),
            (OPEN_COLUMN, !recording.algorithm.is_local()),
            (STATE_COLUMN, has_boards),
        ];
        for (column, _) in columns.into_iter().filter(|&(_, is_shown)| !is_shown) {
            headers.remove(column);
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
        self.table(if has_boards { "steps" } else { "lists" }, &headers, rows);
    }

    fn halves(&self, recording: &Recording, nodes: &[usize]) -> Vec<String> {
        // Where names have spaces in them, a space would not show where one ends.
        let has_spaces = recording.has_names && nodes.iter().any(|&node| recording.state(node).contains(' '));
        let separator = if has_spaces { "; " } else { " " };
        sentences::halves(recording, nodes, self.language).iter().map(|half| half.join(separator)).collect()
    }

    fn step_row(&self, recording: &Recording, step: usize, has_boards: bool) -> Vec<String> {
        let taken = recording.steps[step].node as usize;
        let describe_child = |child| {
            let state = recording.state(child);
            let is_quoted = has_boards && !recording.has_names && state.len() <= MAX_QUOTED_BYTES;
            let quoted = if is_quoted { format!(" [{state}]") } else { String::new() };
            let fate = sentences::explain(recording, child, &recording.steps[step]).text(self.language);
            format!("{}{quoted}: {fate}", values(recording, child).join(" "))
        };
        let is_shown = recording.state(taken).len() <= MAX_SHOWN_BYTES;
        let after = step as u32 + 1;
        let passes = sentences::before_step(recording, step);
        let passed = passes.iter().map(|passed| passed.text(self.language));
        let meeting =
            recording.meeting_in(step).map(|met| sentences::meeting(recording, met).text(self.language));
        vec![
            after.to_string(),
            passed
                .chain([values(recording, taken).join(if has_boards { "\n" } else { " " })])
                .chain(
                    sentences::step_condition(recording, step).map(|condition| condition.text(self.language)),
                )
                .collect::<Vec<_>>()
                .join("\n"),
            if is_shown { stacked(&recording.diagram(taken)) } else { String::new() },
            recording.children(step).map(describe_child).chain(meeting).collect::<Vec<_>>().join("\n"),
            self.halves(recording, &recording.open_after(after)).join("\n"),
            self.halves(recording, &recording.closed_after(after)).join("\n"),
        ]
    }

    fn write_tree<M>(&mut self, trace: &Trace<M>) {
        if trace.recording.algorithm.is_local() {
            self.heading("lab.heights");
            self.figure("heights", heights_chart(trace, self.language));
            return;
        }
        self.heading("lab.tree");
        self.paragraph(
            &message!("lab.tree-key").nest("formula", sentences::formula(trace.conventions.strategy)),
        );
        let tree = Tree::fitted(trace, MAX_DRAWN_STEPS, self.language);
        self.note_cut(trace, tree.steps);
        self.figure("tree", tree.figure(self.language));
    }

    fn captions<M>(&self, trace: &Trace<M>) -> Vec<String> {
        let numbered =
            trace.written_moves.iter().zip(1..).map(|(written, number)| format!("{number}. {written}"));
        std::iter::once(self.say("lab.start")).chain(numbered).collect()
    }

    pub(super) fn format_solution<M>(&mut self, trace: &Trace<M>, length: usize, draws_boards: bool) {
        let written = &trace.written_moves;
        let between = if trace.recording.has_names { " → " } else { " " };
        self.paragraph(&message!("lab.moves-line", moves = written.join(between)));
        if written.len() < length {
            self.paragraph(&message!("lab.cut-moves", shown = written.len(), total = length));
        }
        if let Some(picture) = &trace.solution_picture {
            self.figure("solution", picture.clone());
        } else if draws_boards {
            let diagrams = trace.stations.iter().map(|station| &station.diagram);
            let boards = Vec::from_iter(self.captions(trace).into_iter().zip(diagrams));
            self.figure("solution", board::course(&self.say("lab.result"), &boards));
        }
    }

    /// The two inequalities that an admissible and a consistent heuristic keep along a shortest path.
    pub(super) fn write_check<M>(&mut self, run: Option<&str>, trace: &Trace<M>) {
        if trace.stations.is_empty() || !trace.conventions.strategy.algorithm.uses_heuristic() {
            return;
        }
        let captions = self.captions(trace);
        let stations = &trace.stations;
        let optimum = trace.optimum;
        let strategy = trace.conventions.strategy;
        // The check is of h alone, so its sum is f only where the search's is.
        let is_f = strategy.algorithm.uses_weight() && strategy.weight == 1.0;
        let [sum, sum_heading, bounded] =
            if is_f { ["f(n)", "f = g + h", "f(n) ≤ f*"] } else { ["g + h", "g + h", "g + h ≤ f*"] };
        let answer = |holds: Option<bool>| match holds {
            Some(holds) => self.yes_or_no(holds),
            None => NO_VALUE.to_owned(),
        };
        let mut rows = Vec::new();
        for (index, (caption, PathNode { diagram, g, h })) in captions.iter().zip(stations).enumerate() {
            rows.push(vec![
                caption.clone(),
                stacked(diagram),
                number(*g),
                number(*h),
                number(g + h),
                answer(trace.is_within_optimum_at(index)),
                answer(trace.is_monotone_at(index)),
            ]);
        }
        self.heading("lab.check");
        run.into_iter().for_each(|run| self.subheading(&message!("report.plain", text = run)));
        self.paragraph(&match optimum {
            Some(optimum) => message!("lab.optimum", cost = number(optimum), sum = sum),
            None => message!("lab.optimum-unknown"),
        });
        self.table("check", &["lab.move", "lab.state", "g", "h", sum_heading, bounded, "lab.monotone"], rows);
    }
}
