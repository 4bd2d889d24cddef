//! Mazes in photographs. Each is read rightly, or refused with its cause.

use huarong::camera::Corners;
use huarong::maze::{Overlay, Photo};

use super::lens::{SQUARE_ON, Shot};
use super::*;

const PRINT: Style = Style { pitch: 22.0, wall: 3.0, margin: 36.0, ink: [40, 40, 40, 255], ground: WHITE };
const ASKEW: Shot = Shot { degrees: 9.0, tilt: 0.12, light: |_, y| 0.95 - 0.5 * y, ..SQUARE_ON };

/// Asserts that a line in the photograph goes through each cell of the maze's path, and nowhere else.
#[track_caller]
fn assert_on_path(line: &[Place], maze: &Puzzle, page: &Canvas, shot: Shot) {
    let steps = line.windows(2).flat_map(|pair| {
        let (from, to) = (pair[0], pair[1]);
        (0..=20)
            .map(|step| f64::from(step) / 20.0)
            .map(move |t| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t))
    });
    let drawn = Vec::from_iter(steps.map(|place| shot.on_page(page, place)));
    let wanted = Vec::from_iter(path(maze).into_iter().map(|cell| PRINT.middle(cell)));
    let is_near =
        |all: &[Place], &one: &Place| all.iter().any(|&other| distance(one, other) < 0.45 * PRINT.pitch);
    assert!(wanted.iter().all(|place| is_near(&drawn, place)), "{shot:?}");
    assert!(drawn.iter().all(|place| is_near(&wanted, place)), "{shot:?}");
}

fn line_of(read: &Puzzle) -> Vec<Place> {
    Overlay::new(read, &moves(read), &Limits::new()).unwrap().unwrap().line().to_vec()
}

fn refusal(file: &[u8], options: &ReadOptions) -> huarong::Error {
    Puzzle::read(file, options).map(drop).unwrap_err()
}

/// The pixel that a message names.
fn named_pixel(error: &huarong::Error) -> Place {
    let text = error.to_string();
    let after = text.split_once("the pixel ").unwrap_or_else(|| panic!("{text}")).1;
    let mut numbers =
        after.split(|letter: char| !letter.is_ascii_digit()).map(|number| number.parse().unwrap());
    (numbers.next().unwrap(), numbers.next().unwrap())
}

/// An opening between two rooms, some way along the path.
fn opening_on(maze: &Puzzle) -> Cell {
    path(maze).into_iter().skip(7).find(|cell| cell.0 % 2 == 0).unwrap()
}

/// Draws a wall, in this grey, across an opening between a room and the one to its right.
fn bar(page: &mut Canvas, opening: Cell, grey: u8) {
    let (x, y) = PRINT.middle(opening);
    page.rectangle((x - 1.5, y - 9.5), (x + 1.5, y + 9.5), [grey, grey, grey, 255]);
}

#[test]
fn any_light_and_angle_gives_the_rooms_and_a_line_on_the_photograph() {
    let shots = [
        SQUARE_ON,
        Shot { light: |x, _| 1.0 - 0.7 * x, ..SQUARE_ON },
        Shot { light: |x, y| 0.45 + 0.5 * (25.0 * (1.1 - x - y)).clamp(0.0, 1.0), ..SQUARE_ON },
        ASKEW,
        Shot { degrees: -33.0, tilt: -0.2, ..ASKEW },
        Shot { degrees: 2.0, curl: 7.0, ..ASKEW },
    ];
    for (seed, shot) in (0..).zip(shots) {
        let maze = with_gaps(seed);
        let mut page = PRINT.draw(&maze);
        page.caption((60.0, 14.0), BLACK);
        let file = shot.take(&page).jpeg(75);
        let by_rooms = rooms(&file).unwrap();
        assert_eq!(by_rooms.to_string(), maze.to_string(), "{shot:?}");
        let by_pixels = read(&file);
        assert_eq!(by_pixels.size(), Size::new(400, 400));
        let photo = Photo::solve(&file, &ReadOptions::new(), [None; 2], &solver()).unwrap();
        for line in [line_of(&by_rooms), line_of(&by_pixels), photo.line] {
            assert_on_path(&line, &maze, &page, shot);
        }
    }
}

#[test]
fn marks_and_light_walls_survive_the_camera() {
    let maze = closed(9, 7, 4).between((13, 3), (3, 9)).unwrap();
    for (ink, ground) in [(PRINT.ink, WHITE), (WHITE, [20, 20, 40, 255])] {
        let mut page = Style { ink, ground, ..PRINT }.draw(&maze);
        page.dot(PRINT.middle(maze.start()), 6.0, GREEN);
        page.dot(PRINT.middle(maze.goal()), 6.0, RED);
        assert_eq!(rooms(&ASKEW.take(&page).jpeg(85)), Ok(maze.clone()), "{ink:?}");
    }
}

#[test]
fn a_round_maze_is_solved_in_falling_light() {
    let style = Style { wall: 2.5, margin: 30.0, ..PLAIN };
    let maze = opened(&closed(20, 5, 1), &[(21, 0), (39, 0)]);
    let page = style.draw_round(&maze);
    let line = line_of(&read(&ASKEW.take(&page).png()));
    for (x, y) in path(&maze) {
        let place = style.round_middle(maze.size(), (x as f64, y as f64));
        assert!(line.iter().any(|&point| distance(ASKEW.on_page(&page, point), place) < 1.5 * style.pitch));
    }
}

#[test]
fn ends_and_corners_are_in_the_photographs_own_pixels() {
    let maze = closed(9, 7, 2).between((3, 11), (15, 1)).unwrap();
    let page = PRINT.draw(&maze);
    let file = ASKEW.take(&page).png();
    let ends = [maze.start(), maze.goal()].map(|cell| ASKEW.pixel_of(&page, PRINT.middle(cell)));
    let read = read_between(&file, Some(ends)).unwrap();
    assert_eq!([read.start(), read.goal()], ends);
    assert_on_path(&line_of(&read), &maze, &page, ASKEW);

    let photo = Photo::solve(&file, &ReadOptions::new(), ends.map(Some), &solver()).unwrap();
    assert_on_path(&photo.line, &maze, &page, ASKEW);
    assert_eq!(photo.room_ends, [Some(maze.start()), Some(maze.goal())]);
    for (found, cell) in photo.corners.unwrap().points().into_iter().zip([(0, 0), (18, 0), (18, 14), (0, 14)])
    {
        assert!(distance(ASKEW.on_page(&page, found), PRINT.middle(cell)) < 6.0, "{found:?}");
    }
}

#[test]
fn corners_choose_a_maze_and_which_way_is_up() {
    let mazes = [with_gaps(0), with_gaps(1)];
    let mut page = PRINT.draw(&mazes[0]).surrounded(150, WHITE);
    let second = Style { margin: 4.0, ..PRINT }.draw(&mazes[1]);
    image::imageops::replace(&mut page.0, &second.0, 182, 351);
    let shot = Shot { side: 620, degrees: 170.0, ..ASKEW };
    let file = shot.take(&page).jpeg(80);
    // As a finger places them, each a few pixels out.
    let rough = [(183.0, 352.0), (384.0, 358.0), (390.0, 510.0), (188.0, 515.0)];
    let points = rough.map(|place| shot.pixel_of(&page, place)).map(|(x, y)| (x as f64, y as f64));
    let options = ReadOptions::new().rooms(true).corners(Corners::new(points).unwrap());
    assert_eq!(Puzzle::read(&file, &options).unwrap().puzzle, mazes[1]);

    let within = |corners: &str| ReadOptions::new().corners(corners.parse().unwrap());
    assert!(refusal(&file, &within("0,0 60,0 60,60 0,60")).to_string().contains("within the corners"));
    assert!(refusal(&file, &within("0,0 4000,0 4000,3000 0,3000")).to_string().contains("620x620"));
    assert_eq!(refusal(b"S.G", &within("0,0 9,0 9,9 0,9")).code(), ErrorCode::BadOption);
}

#[test]
fn a_faint_wall_on_the_path_is_refused_where_it_is() {
    let maze = with_gaps(0);
    let opening = opening_on(&maze);
    let mut page = PRINT.draw(&maze);
    bar(&mut page, opening, 180);
    let file = ASKEW.take(&page).png();
    for (wants_rooms, cause) in [(false, "may be a wall"), (true, "neither a whole wall")] {
        let error = refusal(&file, &ReadOptions::new().rooms(wants_rooms));
        assert!(error.to_string().contains(cause), "{error}");
        assert!(
            distance(ASKEW.on_page(&page, named_pixel(&error)), PRINT.middle(opening)) < PRINT.pitch,
            "{error}"
        );
    }
    assert!(Photo::solve(&file, &ReadOptions::new(), [None; 2], &solver()).is_err());
}

#[test]
fn a_faint_wall_off_the_path_changes_nothing() {
    let maze = with_gaps(0);
    let is_aside = |&cell: &Cell| maze.map().cost(cell).is_some() && !path(&maze).contains(&cell);
    let opening = (1..9).flat_map(|x| (0..7).map(move |y| (2 * x, 2 * y + 1))).find(is_aside).unwrap();
    let mut page = PRINT.draw(&maze);
    bar(&mut page, opening, 180);
    assert_on_path(&line_of(&read(&ASKEW.take(&page).png())), &maze, &page, ASKEW);
}

#[test]
fn a_crack_in_a_wall_is_no_door() {
    let maze = with_gaps(0);
    let mut page = PRINT.draw(&maze);
    bar(&mut page, opening_on(&maze), 40);
    let (x, y) = PRINT.middle(opening_on(&maze));
    page.rectangle((x - 3.0, y - 2.5), (x + 3.0, y + 2.5), WHITE);
    assert!(refusal(&ASKEW.take(&page).png(), &ReadOptions::new()).to_string().contains("may be a wall"));
}

#[test]
fn only_rooms_prove_that_a_photograph_has_no_path() {
    let maze = with_gaps(0);
    let mut page = PRINT.draw(&maze);
    bar(&mut page, opening_on(&maze), 40);
    let file = ASKEW.take(&page).png();
    let error = refusal(&file, &ReadOptions::new());
    assert!(error.code() == ErrorCode::Ambiguous && error.to_string().contains("--rooms"), "{error}");
    assert!(solver().solve(&rooms(&file).unwrap()).unwrap().solution().is_none());
}

#[test]
fn glare_that_burns_out_walls_is_not_walked_through() {
    let light = |x: f64, y: f64| 0.7 + 12.0 * (-((x - 0.37).powi(2) + (y - 0.5).powi(2)) * 700.0).exp();
    let maze = opened(&closed(9, 7, 0), &[(9, 0), (9, 14)]);
    let file = Shot { light, ..SQUARE_ON }.take(&PRINT.draw(&maze)).png();
    assert_eq!(refusal(&file, &ReadOptions::new()).code(), ErrorCode::Ambiguous);
    assert!(rooms(&file).is_err());
}

#[test]
fn a_maze_that_is_cut_off_or_absent_is_refused() {
    let page = PRINT.draw(&with_gaps(0));
    let ends = ReadOptions::new().start((100, 100)).goal((120, 130));
    let cut = Shot { side: 220, degrees: 30.0, ..ASKEW }.take(&page).png();
    assert!(refusal(&cut, &ends).to_string().contains("cut off"));
    let mut letter = Canvas::new(270.0, 230.0, WHITE);
    (1..14).for_each(|line| letter.caption((30.0, 15.0 * f64::from(line)), BLACK));
    assert!(refusal(&ASKEW.take(&letter).png(), &ends).to_string().contains("no maze was found"));
}

#[test]
fn a_scan_that_is_askew_has_rooms() {
    let maze = with_gaps(3);
    let page = PRINT.draw(&maze).surrounded(150, WHITE);
    let mut scan = Shot { degrees: 4.0, ..SQUARE_ON }.take(&page);
    scan.0.iter_mut().for_each(|sample| *sample = if *sample < 128 { 0 } else { 255 });
    assert_eq!(rooms(&scan.png()), Ok(maze));
}

#[test]
fn thin_walls_are_found_in_a_large_screenshot_and_the_line_shows() {
    let maze = opened(&closed(30, 20, 1), &[(1, 0), (59, 40)]);
    let mut screen = Canvas::new(1920.0, 1080.0, [30, 30, 36, 255]);
    (0..20).for_each(|row| screen.caption((40.0, 40.0 * f64::from(row)), WHITE));
    let style = Style { pitch: 14.0, wall: 1.0, ink: [90, 90, 90, 255], ..PLAIN };
    image::imageops::replace(&mut screen.0, &style.draw(&maze).0, 900, 300);
    let photo = Photo::solve(&screen.png(), &ReadOptions::new(), [None; 2], &solver()).unwrap();
    assert_eq!(photo.rooms.as_ref(), Some(maze.map()));
    assert!(photo.line_width > 0.6 * 13.0 && photo.line_width < 13.0, "{}", photo.line_width);
}
