//! `examples/own_problem.rs`, which uses only public items, gives the answers that can be worked out by hand.

#[path = "../examples/own_problem.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
mod example;

#[test]
fn the_jugs_are_traced_compared_audited_and_written_up() {
    let report = example::study().unwrap().render(huarong::report::Format::Markdown);
    // Fill the 5, pour 3, empty 3, pour 2, fill the 5, pour 1.
    for part in [
        "Moves: fill-5 pour-5 empty-3 pour-5 fill-5 pour-5",
        "Solved in 6 moves at a cost of 19, proved optimal.",
        "| dijkstra | 6 (19) | yes |",
        "| astar:by-total | 8 (23) | no |",
        "nearest-jug was tried on all 16 states that the start leads to",
        "Consistent: no move lowers it by more than the move costs.",
        "The nearest to the goal is 4+3, with h = 12 at a distance of 0.",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}
