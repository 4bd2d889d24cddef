//! `trace`: a textbook search, one expansion at a time, as it happens.

use std::io;

use serde::Serialize;

use super::args::TraceArguments;
use super::console::{Console, Failure, json_line};
use super::panels::{self, Panel};
use super::{Shown, compare, sink, solve, source};
use crate::api::{Number, Report};
use crate::base::message::message;
use crate::base::text::printable;
use crate::lab::{Recorder, Recording, Run, Study, TreeFormat, conventions};
use crate::search::{Fate, Node, Step};
use crate::solver::Model;

#[derive(Serialize)]
struct NodeLine {
    state: String,
    g: Number,
    h: Number,
    f: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Fate>,
}

#[derive(Serialize)]
struct StepLine {
    step: u64,
    node: NodeLine,
    open: usize,
    closed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Number>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    backward: bool,
    children: Vec<NodeLine>,
}

fn json_step<M: Model>(model: &M, step: &Step<M::State, M::Action>) -> Vec<u8> {
    let line = |node: &Node<M::State>, outcome| NodeLine {
        state: model.write_state(&node.state),
        g: Number(node.g),
        h: Number(node.h),
        f: Number(node.f),
        outcome,
    };
    let children = step.children.iter().map(|child| line(&child.node, Some(child.fate))).collect();
    let &Step { number, open, closed, backward, .. } = step;
    json_line(&StepLine {
        step: number,
        node: line(&step.node, None),
        open,
        closed,
        bound: step.bound.map(Number),
        backward,
        children,
    })
}

/// The step just recorded: its node and children as boards, what became of each, and both lists.
fn describe_step<S: Clone + Eq + std::hash::Hash>(recorder: &Recorder<S>, console: &Console) -> String {
    let recording: &Recording = &recorder.recording;
    let (nodes, steps, step) = (&recording.nodes, &recording.steps, recording.steps.node.len() - 1);
    let (taken, bound) = (steps.node[step] as usize, steps.bound[step]);
    let values =
        |node: usize| [nodes.g[node], nodes.h[node], nodes.f[node]].map(|value| Number(f64::from(value)));
    let panel = |node: usize| Panel {
        title: recording.name(node),
        rows: recording.state(node).split('/').map(printable).collect(),
    };

    let is_new_round = bound.filter(|_| step == 0 || steps.bound[step - 1] != bound);
    let mut text = is_new_round
        .map(|bound| {
            format!("\n{}\n", console.say(&message!("trace.round", bound = Number(f64::from(bound)))))
        })
        .unwrap_or_default();
    let (key, [g, h, f]) =
        (if steps.backward[step] { "trace.take-backward" } else { "trace.take" }, values(taken));
    text += &format!(
        "\n{}\n",
        console::style(console.say(&message!(
            key,
            step = step + 1,
            name = recording.name(taken),
            g = g,
            h = h,
            f = f
        )))
        .bold()
    );
    text += &panels::side_by_side(
        std::iter::once(taken).chain(recording.children(step)).map(panel),
        console.width,
    );
    for child in recording.children(step) {
        let [g, h, f] = values(child);
        text += &format!(
            "  {:<5} g={g:<4} h={h:<4} f={f:<4} {}\n",
            recording.name(child),
            console.say(&recording.explain(child, bound))
        );
    }
    let (open, closed) = (recorder.open(), recording.closed_after(step as u32 + 1));
    let lists = [
        ("OPEN  ", open.len(), open.map(|node| node as usize).collect::<Vec<_>>()),
        ("CLOSED", closed.len(), closed),
    ];
    for (name, length, nodes) in lists {
        text += &(panels::wrap(
            [name.to_owned()].into_iter().chain(recording.list(nodes.into_iter(), length)),
            console.width,
        ) + "\n");
    }
    text
}

pub(super) fn run<P: Shown>(
    arguments: &TraceArguments<P::Options>,
    console: &Console,
) -> Result<u8, Failure> {
    let solver = arguments.limits.solver(arguments.search.method(), console)?;
    let ending = arguments
        .report
        .as_deref()
        .map(|path| sink::ending(path, &["html", "md", "csv", "svg", "dot"]))
        .transpose()?;
    let reading = P::read(
        &source::puzzle_bytes::<P>(&arguments.input.puzzle, console)?,
        &P::setup(&arguments.input.options)?,
    )?;
    let (puzzle, mut recording, mut written) = (&reading.puzzle, Recording::default(), io::Result::Ok(()));
    let introduce = || format!("{}{}\n", puzzle.introduce(console), console.say(&conventions(&solver)));
    console.catch_signals();

    let outcome = solver.search(puzzle, |model, search| {
        let mut recorder = Recorder::new(&solver, Study::<P>::DRAWN_STEPS);
        let outcome = search.watch(&mut |step: Step<_, _>| {
            let was_cut = recorder.recording.cut;
            recorder.record(model, &step);
            let text = match (console.json, recorder.recording.cut) {
                (true, _) => json_step(model, &step),
                (_, false) => (if step.number == 1 { introduce() } else { String::new() }
                    + &describe_step(&recorder, console))
                    .into_bytes(),
                (_, true) if was_cut => return,
                (_, true) => format!("\n{}\n", console.say(&message!("trace.cut", count = step.number - 1)))
                    .into_bytes(),
            };
            if let Err(error) = console.write(text).and_then(|()| {
                if step.number.is_power_of_two() || !console.json { console.flush() } else { Ok(()) }
            }) {
                written = Err(error);
                console.cancel.cancel();
            }
        });
        recording = recorder.finish(model, outcome.solution().map_or(&[], |solution| &solution.moves));
        outcome
    })?;
    written?;

    let study = Study::of(puzzle, &solver, outcome, recording);
    if let Some((path, ending)) = arguments.report.as_deref().zip(ending) {
        match ending.parse::<TreeFormat>() {
            Ok(format) => sink::write_text(path, &study.tree(format, console.language))?,
            Err(_) => {
                let runs = Run::list(&[], puzzle, &solver)?;
                let outcomes: Vec<_> =
                    runs.iter().map(|run| run.solver.solve(puzzle)).collect::<Result<_, _>>()?;
                let comparison = crate::lab::comparison(&runs, &outcomes, &solver, console.language);
                compare::save(path, &[study.document(console.language), comparison].concat(), console)?;
            }
        }
    }
    let report = Report::of_search(&reading, &solver, &study.outcome, console.language);
    console.conclude(&report, || {
        let opening = if study.outcome.stats.expanded == 0 { introduce() } else { String::new() };
        opening
            + "\n"
            + &solve::notes(&report, console)
            + &solve::describe(puzzle, &study.outcome, false, console)
    })
}
