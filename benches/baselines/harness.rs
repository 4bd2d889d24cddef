//! Runs whole processes and prints their times.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

pub struct Bench {
    data: Option<PathBuf>,
    /// This build, and perhaps another.
    programs: Vec<PathBuf>,
    scratch: TempDir,
}

/// The median time of `runs` runs.
pub fn median(runs: usize, mut time: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = (0..runs).map(|_| time()).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// Runs the sides in turn for some rounds, so that they meet the same noise. A side times each of its jobs,
/// and its result is the sum of each job's best time.
pub fn race<const SIDES: usize>(rounds: usize, sides: [&dyn Fn() -> Vec<f64>; SIDES]) -> [f64; SIDES] {
    let mut best = sides.map(|side| side());
    for _ in 1..rounds {
        for (best, side) in best.iter_mut().zip(sides) {
            best.iter_mut().zip(side()).for_each(|(best, time)| *best = best.min(time));
        }
    }
    best.map(|times| times.iter().sum())
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

pub fn print_row(work: &str, seconds: f64, baseline: Option<f64>) {
    let ratio = baseline
        .map_or(String::new(), |baseline| format!("{:9.2} times the baseline's speed", baseline / seconds));
    println!("  {work:<58} {:>11.3} ms{ratio}", seconds * 1e3);
}

impl Bench {
    pub fn new(data: Option<PathBuf>, other: Option<PathBuf>) -> Self {
        let programs = [env!("CARGO_BIN_EXE_huarong").into()].into_iter().chain(other).collect();
        Self { data, programs, scratch: tempfile::tempdir().expect("a scratch folder") }
    }

    /// The text of a file in the data folder, if one was given.
    pub fn data(&self, name: &str) -> Option<String> {
        let path = self.data.as_ref()?.join(name);
        Some(fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.path("cache"));
    }

    /// The numbers of the builds, this one last, each with what to call its rows.
    pub fn builds(&self) -> impl Iterator<Item = (usize, &'static str)> {
        ["", "the other build: "].into_iter().enumerate().take(self.programs.len()).rev()
    }

    pub fn command(&self, build: usize, arguments: &str) -> Command {
        let mut command = Command::new(&self.programs[build]);
        command.args(arguments.split(' ')).env("HUARONG_CACHE", self.path("cache").join(build.to_string()));
        command
    }

    /// Runs the builds by turns, and prints each one's best time. This build's output is the last.
    pub fn compare(&self, work: &str, rounds: usize, [arguments, input]: [&str; 2], baseline: Option<f64>) {
        let mut best = vec![f64::INFINITY; self.programs.len()];
        for (build, _) in (0..rounds).flat_map(|_| self.builds()) {
            best[build] = best[build].min(self.time(self.command(build, arguments), input).expect("a build"));
        }
        print_row(work, best[0], baseline);
        if let Some(other) = best.get(1) {
            println!(
                "    {:.2} times the speed of the other build, which takes {:.3} ms",
                other / best[0],
                other * 1e3
            );
        }
    }

    pub fn print_totals(&self) {
        println!("    {} moves, {} nodes generated", self.total("/length"), self.total("/stats/generated"));
    }

    /// The wall time of a process that reads `input`, or `None` if it is not installed.
    pub fn time(&self, mut command: Command, input: &str) -> Option<f64> {
        fs::write(self.path("input"), input).expect("room for the input");
        command.stdin(File::open(self.path("input")).expect("the input"));
        command.stdout(File::create(self.path("output")).expect("room for the output"));
        let began = Instant::now();
        let status = command.status().ok()?;
        let seconds = began.elapsed().as_secs_f64();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
        Some(seconds)
    }

    pub fn time_huarong(&self, arguments: &str, input: &str) -> f64 {
        self.time(self.command(0, arguments), input).expect("the binary was built")
    }

    /// What the last process printed.
    pub fn output(&self) -> String {
        fs::read_to_string(self.path("output")).expect("the output")
    }

    /// The sum of one field over the records that the last process printed.
    pub fn total(&self, pointer: &str) -> f64 {
        let field = |line| {
            serde_json::from_str::<Value>(line).expect("JSON").pointer(pointer).and_then(Value::as_f64)
        };
        self.output().lines().filter_map(field).sum()
    }
}
