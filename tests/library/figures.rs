//! Figures, through their two back ends.

use huarong::Language;
use huarong::lab::Lab;
use huarong::maze::{Picture, Puzzle};
use huarong::report::Report;

use crate::{reread, solver};

#[test]
fn a_report_that_is_read_back_keeps_its_figures_for_word() {
    let mazes: [Puzzle; 1] = ["S../.#./..G".parse().unwrap()];
    let solver = solver();
    let trace = reread(&Lab::new(&mazes[0], &solver).trace().unwrap());
    let report = Report::homework(&mazes, &solver, Language::English).unwrap().trace(&trace);
    let text = |report: &Report| {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(report.to_docx())).unwrap();
        std::io::read_to_string(archive.by_name("word/document.xml").unwrap()).unwrap()
    };
    // It has each picture's size and title.
    assert_eq!(text(&reread(&report)), text(&report));
    assert!(text(&report).matches("<w:drawing>").count() > 2);
}

#[test]
fn a_maze_that_is_written_in_bands_has_every_wall() {
    const SIDE: usize = 1100;
    // A diagonal wall, of one cell to a row.
    let cell = |x, y| match (x, y) {
        (1, 0) => 'S',
        (2, 0) => 'G',
        _ if x == y => '#',
        _ => '.',
    };
    let rows = Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| cell(x, y)))));
    let mut svg = Vec::new();
    Picture::new(&rows.join("\n").parse().unwrap(), &[]).unwrap().write_svg(&mut svg).unwrap();

    let document = roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).unwrap();
    let bands = Vec::from_iter(document.descendants().filter_map(|node| node.attribute("d")));
    let mut walls = Vec::from_iter(bands.iter().flat_map(|band| band.split_inclusive('z')));
    walls.dedup();
    assert_eq!(bands.len(), 2);
    assert_eq!(walls, Vec::from_iter((0..SIDE).map(|at| format!("M{at} {at}H{0}V{0}H{at}z", at + 1))));
}
