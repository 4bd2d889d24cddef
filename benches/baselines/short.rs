//! The mean length of the solutions that a budget buys, beside the published ones of DeepCubeA.

use crate::harness::Bench;

/// Each board has a process to itself, and so every core.
fn print_mean(bench: &Bench, work: &str, boards: &[&str], seconds: u32, published: Option<f64>) {
    for (build, whose) in bench.builds() {
        let solve = |board: &&str| {
            bench.time(bench.command(build, &format!("tiles solve --json --timeout {seconds}")), board);
            bench.total("/length")
        };
        let mean = boards.iter().map(solve).sum::<f64>() / boards.len() as f64;
        let beside =
            |theirs: f64| format!(", {:+.2}% on DeepCubeA's {theirs:.2}", 100.0 * (mean / theirs - 1.0));
        println!(
            "  {whose}{} {work}: {mean:.2} moves{}",
            boards.len(),
            published.map_or(String::new(), beside)
        );
    }
}

/// On the first `count` boards of each set.
fn deepcubea(bench: &Bench, count: usize, seconds: u32) {
    for tiles in [24, 35, 48] {
        let Some(table) = bench.data(&format!("tiles/deepcubea-{tiles}.tsv")) else { return };
        let rows = table.lines().skip(1).take(count).filter_map(|row| row.split_once('\t'));
        let (boards, lengths): (Vec<&str>, Vec<&str>) = rows.unzip();
        let total: f64 = lengths.iter().map(|length| length.parse::<f64>().expect("a length")).sum();
        print_mean(bench, &format!("{tiles}-puzzles"), &boards, seconds, Some(total / boards.len() as f64));
    }
}

pub fn in_a_second(bench: &Bench) {
    deepcubea(bench, 20, 1);
    for (size, count) in [("10x10", 5), ("16x16", 2), ("64x64", 2)] {
        bench.time_huarong(&format!("tiles new --size {size} --count {count} --seed 1"), "");
        print_mean(bench, &format!("random {size}"), &bench.output().lines().collect::<Vec<_>>(), 1, None);
    }
}

pub fn in_ten_seconds(bench: &Bench) {
    deepcubea(bench, 12, 10);
}
