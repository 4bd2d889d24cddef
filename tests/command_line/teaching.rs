//! `--explain`, and animations.

use crate::{run, run_with};

#[test]
fn the_stages_of_each_family_are_a_solution() {
    for puzzle in
        ["tiles # 867254301 --notation number", "tiles # 0123456789abcdef --goal snake", "blocks # 横刀立马"]
    {
        let record = run(&format!("{} --explain --json", puzzle.replace('#', "solve"))).record();
        let stages = record["stages"].as_array().unwrap_or_else(|| panic!("{record}"));
        let moves = stages.iter().flat_map(|stage| stage["moves"].as_array().unwrap());
        let moves: Vec<&str> = moves.map(|word| word.as_str().unwrap()).collect();
        let checked =
            run_with(&format!("{} --moves - --json", puzzle.replace('#', "check")), moves.join(" "));
        assert!(stages.len() > 2 && checked.record()["status"] == "solved", "{puzzle}");
    }
    assert!(run("tiles solve 213456780 --explain --json").record().get("stages").is_none());
    assert!(run("tiles solve 023156478 --explain --metric multi").err.contains("one move at a time"));
}

#[test]
fn animations_are_well_formed_and_move() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.svg");
    for command in [
        "tiles solve 867254301",
        "tiles solve 023156478 --metric multi",
        "blocks solve \"<<./.&. -> .../.<<\"",
        "blocks check 横刀立马 --moves G:D",
        "maze solve S../.#./..G --animate",
    ] {
        let _ = std::fs::remove_file(&path);
        let ended = run(&format!("{command} --output \"{}\"", path.display()));
        let text = std::fs::read_to_string(&path).unwrap_or_else(|_| panic!("{command}: {}", ended.err));
        let drawing = roxmltree::Document::parse(&text).unwrap();
        let changes = |values: &str| values.split(';').any(|value| !values.starts_with(value));
        assert!(drawing.descendants().filter_map(|node| node.attribute("values")).any(changes), "{command}");
    }
    assert!(run("tiles solve 867254301 --output moves.gif").err.contains("svg"));
}
