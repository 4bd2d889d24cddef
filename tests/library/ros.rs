//! Maps of ROS.

use huarong::jobs::{Job, RouteOptions};
use huarong::maze::{Puzzle, ReadOptions};
use huarong::{Error, ErrorCode, Language, Readable};

use crate::{reread, solver};

const YAML: &str = "image: room.pgm\nresolution: 0.5\norigin: [-1.0, 2.0, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
/// The top row has an obstacle, and a cell that is unknown.
const PICTURE: &str = "P2 4 3 255\n254 0 205 254\n254 254 254 254\n254 254 254 254\n";

fn read(yaml: &str, options: ReadOptions) -> Result<Puzzle, Error> {
    Ok(Puzzle::read(yaml.as_bytes(), &Puzzle::with_named_file(options, PICTURE.into()))?.puzzle)
}

fn in_metres(from: &str, to: &str) -> ReadOptions {
    let mut options = ReadOptions::new();
    options.world = true;
    options.from = Some(from.into());
    options.to = Some(to.into());
    options
}

#[test]
fn thresholds_say_which_pixels_are_open() {
    let top_row = |yaml: &str, end| {
        read(yaml, ReadOptions::new().start(end).goal(end)).unwrap().map().costs()[..4].to_vec()
    };
    assert_eq!(Puzzle::named_file(YAML.as_bytes()), Some("room.pgm".into()));
    assert_eq!(top_row(YAML, (0, 0)), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(top_row(&YAML.replace('\n', "\r"), (0, 0)), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(top_row(&YAML.replace("0.196", "0.25"), (0, 0)), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(top_row(&YAML.replace("negate: 0", "negate: true"), (1, 0)), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn places_the_radius_and_the_cost_are_in_metres() {
    let route = |options| {
        let puzzle = reread(&read(YAML, options).unwrap());
        Job::new(solver(), Language::English).route(&puzzle, RouteOptions::default()).unwrap().record
    };
    let record = route(in_metres("-0.9,3.1", "0.9,3.4"));
    assert_eq!(record.waypoints.unwrap(), [[-0.75, 3.25], [-0.75, 2.75], [0.75, 2.75], [0.75, 3.25]]);
    assert_eq!(record.cost.unwrap().0, 2.5);
    let mut wide = in_metres("-0.75,2.75", "0.75,2.75");
    wide.radius = Some(0.5);
    assert_eq!(route(wide).cost.unwrap().0, 2.5);
}

#[test]
fn a_turned_map_has_its_places_turned() {
    let turned = YAML.replace("2.0, 0]", "2.0, 1.5707963]");
    let puzzle = read(&turned, in_metres("-1.25,2.25", "-1.25,3.75")).unwrap();
    assert_eq!([puzzle.start(), puzzle.goal()], [(0, 2), (3, 2)]);
}

#[test]
fn faults_are_named() {
    let refusal = |yaml: &str, from| read(yaml, in_metres(from, "0,2")).unwrap_err();
    assert_eq!(refusal(YAML, "5,5").code(), ErrorCode::OutsideMap);
    assert!(refusal(YAML, "-0.25,3.25").to_string().contains("-0.25,3.25"));
    assert!(refusal(&YAML.replace("negate: 0\n", ""), "0,2").to_string().contains("negate"));
    assert!(refusal(&YAML.replace("0.196", "0.9"), "0,2").to_string().contains("free_thresh"));
}
