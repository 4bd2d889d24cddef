//! One recorded search, written up: the puzzle, conventions, steps, tree, solution and a check of h along it.

use super::document::{Block, Writer, number, stacked};
use super::recording::Recording;
use super::tree::Tree;
use super::{Estimate, Studied, svg};
use crate::base::choice::choice_enum;
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::search::{Algorithm, GoalTest, Outcome, Solution, Ties, Verdict};
use crate::solver::JobError;
use crate::solver::Solver;

/// Where a report is cut, so that it can still be printed and read.
const MOST_TABLED_STEPS: usize = 100;
const MOST_LISTED_NODES: usize = 24;
const MOST_DRAWN_STEPS: usize = 20;
const MOST_SHOWN_MOVES: usize = 120;
const MOST_QUOTED_BYTES: usize = 40;
const MOST_DRAWN_CELLS: usize = 256;
/// The work that finding f* may take.
const OPTIMUM_NODES: u64 = 20_000_000;

choice_enum! {
    /// A file format for the tree alone.
    pub(crate) enum TreeFormat as "format" {
        Svg = "svg",
        Graphviz = "dot",
    }
}

pub(crate) struct Study<'a, P: Studied> {
    puzzle: &'a P,
    solver: &'a Solver,
    pub outcome: Outcome<P::Move>,
    pub recording: Recording,
}

/// The choices that node counts depend on.
pub(crate) fn conventions(solver: &Solver) -> Message {
    let strategy = solver.strategy;
    let either = |first: bool, keys: [&'static str; 2]| Message::new(keys[usize::from(!first)]);
    message!(
        "lab.conventions-line",
        order = solver.order.map(Direction::letter).concat(),
        weight = strategy.weight
    )
    .nest("test", either(strategy.goal_test == GoalTest::Expand, ["lab.test-expand", "lab.test-generate"]))
    .nest("reopen", either(strategy.reopen, ["lab.reopen-yes", "lab.reopen-no"]))
    .nest("ties", either(strategy.ties == Ties::Deep, ["lab.ties-deep", "lab.ties-fifo"]))
    .nest("blank", either(solver.count_blank, ["lab.blank-counted", "lab.blank-unsaid"]))
}

impl Recording {
    /// Why a child met its fate, in plain words.
    pub fn explain(&self, child: usize, bound: Option<f32>) -> Message {
        let key = match self.nodes.reason[child] {
            "added" => "lab.why-added",
            "updated" => "lab.why-updated",
            "reopened" => "lab.why-reopened",
            "no-better" => "lab.why-no-better",
            "stays-closed" => "lab.why-stays-closed",
            "over-bound" => "lab.why-over-bound",
            _ => "lab.why-on-path",
        };
        let [g, f, known, bound] =
            [Some(self.nodes.g[child]), Some(self.nodes.f[child]), self.nodes.known_g[child], bound]
                .map(|value| number(value.unwrap_or(0.0)));
        message!(key, g = g, f = f, known = known, bound = bound)
    }

    /// `S3(5) S1(7) …`: the first nodes of a list that is `length` long, each with its f.
    pub fn list(&self, nodes: impl Iterator<Item = usize>, length: usize) -> Vec<String> {
        let named = nodes
            .take(MOST_LISTED_NODES)
            .map(|node| format!("{}({})", self.name(node), number(self.nodes.f[node])));
        named
            .chain(
                length
                    .checked_sub(MOST_LISTED_NODES)
                    .filter(|&more| more > 0)
                    .map(|more| format!("…+{more}")),
            )
            .collect()
    }
}

/// The puzzle's start and goal, under a heading.
fn introduce<P: Studied>(puzzle: &P, writer: &mut Writer) {
    let (start, goal) = (puzzle.write_state(&puzzle.initial()), puzzle.write_goal());
    writer.heading("lab.puzzle");
    let ends = [(writer.say("lab.start"), start), (writer.say("lab.goal"), goal)];
    if let Some(picture) = puzzle.picture(&[]) {
        writer.figure("map", picture);
    }
    writer.figure("puzzle", svg::boards(&writer.say("lab.puzzle"), &ends));
    puzzle.glossary().iter().for_each(|message| writer.paragraph(message));
}

impl<'a, P: Studied> Study<'a, P> {
    /// Enough steps for any document or drawing of the tree.
    pub const DRAWN_STEPS: usize = 2000;

    pub fn new(puzzle: &'a P, solver: &'a Solver, most_steps: usize) -> Result<Self, JobError> {
        let (outcome, recording) = Recording::of(puzzle, solver, most_steps)?;
        Ok(Self::of(puzzle, solver, outcome, recording))
    }

    pub fn of(puzzle: &'a P, solver: &'a Solver, outcome: Outcome<P::Move>, recording: Recording) -> Self {
        Self { puzzle, solver, outcome, recording }
    }

    pub fn tree_columns(&self) -> Vec<Option<f32>> {
        Tree::new(&self.recording, usize::MAX).columns
    }

    pub fn tree(&self, format: TreeFormat, language: Language) -> String {
        let tree = Tree::new(&self.recording, Self::DRAWN_STEPS);
        if format == TreeFormat::Svg { tree.svg(language) } else { tree.graphviz() }
    }

    pub fn document(&self, language: Language) -> Vec<Block> {
        let (mut writer, Outcome { verdict, stats, algorithm, heuristic, lower_bound }) =
            (Writer::new(language), &self.outcome);
        introduce(self.puzzle, &mut writer);
        if self.puzzle.quick_refutation().is_none() {
            let algorithm = algorithm.replace("idastar", "IDA*").replace("astar", "A*");
            writer.heading("lab.conventions");
            writer.paragraph(&message!("lab.method", algorithm = algorithm, heuristic = heuristic));
            writer.paragraph(&conventions(self.solver));
        }
        if stats.expanded > 0 {
            self.write_steps(&mut writer);
            self.write_tree(&mut writer);
        }
        writer.heading("lab.result");
        writer.paragraph(&match verdict {
            Verdict::Solved(solution) => message!(
                if solution.optimal { "lab.optimal" } else { "lab.unproved" },
                count = solution.moves.len(),
                cost = number(solution.cost)
            ),
            Verdict::Unsolvable => {
                message!(if stats.expanded > 0 { "lab.open-empty" } else { "lab.refuted" })
            }
            Verdict::Stopped(limit, _) => {
                message!("lab.stopped", limit = limit, bound = number(*lower_bound))
            }
        });
        writer.paragraph(&message!(
            "lab.counts",
            expanded = stats.expanded,
            generated = stats.generated,
            peak = stats.peak_open
        ));
        if let Verdict::Solved(solution) = verdict {
            self.write_solution(solution, &mut writer);
        }
        writer.blocks
    }

    fn write_cut(&self, most: usize, writer: &mut Writer) {
        let shown = most.min(self.recording.steps.node.len());
        if (shown as u64) < self.outcome.stats.expanded {
            writer.paragraph(&message!("lab.cut-steps", shown = shown, total = self.outcome.stats.expanded));
        }
    }

    fn write_steps(&self, writer: &mut Writer) {
        let (recording, nodes) = (&self.recording, &self.recording.nodes);
        let values = |node: usize| {
            format!(
                "{} g={} h={} f={}",
                recording.name(node),
                number(nodes.g[node]),
                number(nodes.h[node]),
                number(nodes.f[node])
            )
        };
        let list = |nodes: Vec<usize>| recording.list(nodes.iter().copied(), nodes.len()).join(" ");
        let row = |step: usize| {
            let (taken, bound) = (recording.steps.node[step] as usize, recording.steps.bound[step]);
            let child = |child| {
                let state = Some(recording.state(child))
                    .filter(|state| state.len() <= MOST_QUOTED_BYTES)
                    .map(|state| format!(" [{state}]"));
                format!(
                    "{}{}: {}",
                    values(child),
                    state.unwrap_or_default(),
                    recording.explain(child, bound).text(writer.language)
                )
            };
            let board = Some(recording.state(taken))
                .filter(|state| state.len() <= 4 * MOST_DRAWN_CELLS)
                .map(stacked)
                .unwrap_or_default();
            let (children, after) =
                (recording.children(step).map(child).collect::<Vec<_>>().join("\n"), step as u32 + 1);
            vec![
                after.to_string(),
                values(taken).replace(' ', "\n"),
                board,
                children,
                list(recording.open_after(after)),
                list(recording.closed_after(after)),
            ]
        };
        let rows = (0..recording.steps.node.len().min(MOST_TABLED_STEPS)).map(row).collect();
        writer.heading("lab.steps");
        writer.paragraph(&message!(
            "lab.steps-key",
            most = MOST_LISTED_NODES,
            first = list(recording.open_after(0))
        ));
        if self.solver.strategy.algorithm == Algorithm::Iddfs || self.solver.limits.depth.is_some() {
            writer.paragraph(&message!("lab.too-deep"));
        }
        self.write_cut(MOST_TABLED_STEPS, writer);
        writer.table(
            "steps",
            &["lab.step", "lab.taken", "lab.state", "lab.children", "OPEN", "CLOSED"],
            rows,
        );
    }

    fn write_tree(&self, writer: &mut Writer) {
        writer.heading("lab.tree");
        writer.paragraph(&message!("lab.tree-key"));
        self.write_cut(MOST_DRAWN_STEPS, writer);
        writer.figure("tree", Tree::new(&self.recording, MOST_DRAWN_STEPS).svg(writer.language));
    }

    fn write_solution(&self, solution: &Solution<P::Move>, writer: &mut Writer) {
        let (puzzle, moves) = (self.puzzle, &solution.moves[..solution.moves.len().min(MOST_SHOWN_MOVES)]);
        let (mut state, mut g, written) = (puzzle.initial(), 0.0, puzzle.write_steps(moves));
        let mut stations = vec![(writer.say("lab.start"), state.clone(), 0.0)];
        for ((step, written), count) in moves.iter().zip(&written).zip(1..) {
            g += puzzle.play(&mut state, step);
            stations.push((format!("{count}. {written}"), state.clone(), g));
        }
        writer.paragraph(&message!("lab.moves-line", moves = written.join(" ")));
        if moves.len() < solution.moves.len() {
            writer.paragraph(&message!("lab.cut-moves", shown = moves.len(), total = solution.moves.len()));
        }
        let boards = stations.iter().map(|(caption, state, _)| (caption.clone(), puzzle.write_state(state)));
        let picture = puzzle
            .picture(&solution.moves)
            .unwrap_or_else(|| svg::boards(&writer.say("lab.result"), &boards.collect::<Vec<_>>()));
        writer.figure("solution", picture);

        let estimate = |(_, state, _): &(String, P::State, f64)| {
            Estimate::of(&puzzle.starting_at(state.clone()), self.solver).map(|estimate| estimate.h).ok()
        };
        if let Some(estimates) = stations
            .iter()
            .map(estimate)
            .collect::<Option<Vec<f64>>>()
            .filter(|_| self.solver.strategy.algorithm.uses_heuristic())
        {
            self.write_check(solution, &stations, &estimates, writer);
        }
    }

    /// The two inequalities that an admissible and a consistent heuristic keep along a shortest path.
    fn write_check(
        &self,
        solution: &Solution<P::Move>,
        stations: &[(String, P::State, f64)],
        estimates: &[f64],
        writer: &mut Writer,
    ) {
        const ROUNDING: f64 = 1e-6;
        let mut exact = Solver::new()
            .cache(self.solver.cache.clone())
            .limits(self.solver.limits.clone().max_nodes(OPTIMUM_NODES));
        exact.limits.depth = None;
        let proved =
            || exact.solve(self.puzzle).ok()?.solution().filter(|best| best.optimal).map(|best| best.cost);
        let optimum = solution.optimal.then_some(solution.cost).or_else(proved);
        let row = |(index, (caption, state, g)): (usize, &(String, P::State, f64))| {
            let (h, child) =
                (estimates[index], stations.get(index + 1).map(|next| next.2 - g + estimates[index + 1]));
            let verdict = |value: f64, most: Option<f64>| {
                most.map_or("–".to_owned(), |most| writer.yes_or_no(value <= most + ROUNDING))
            };
            vec![
                caption.clone(),
                stacked(&self.puzzle.write_state(state)),
                number(*g),
                number(h),
                number(g + h),
                verdict(g + h, optimum),
                verdict(h, child),
            ]
        };
        let rows = stations.iter().enumerate().map(row).collect();
        writer.heading("lab.check");
        writer.paragraph(&optimum.map_or(message!("lab.optimum-unknown"), |optimum| {
            message!("lab.optimum", cost = number(optimum))
        }));
        writer.table(
            "check",
            &["lab.move", "lab.state", "g", "h", "f = g + h", "f(n) ≤ f*", "lab.monotone"],
            rows,
        );
    }
}
