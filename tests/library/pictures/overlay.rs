//! The path, drawn on the picture that the maze came from.

use huarong::maze::Overlay;
use huarong::search::{Cancel, JobError, Limit};

use super::*;

/// The PNG of these moves on the maze's own picture, if it has one.
pub fn drawn(maze: &Puzzle, moves: &[Move]) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    Overlay::new(maze, moves, &Limits::new()).unwrap()?.write_png(&mut file).unwrap();
    Some(file)
}

#[test]
fn the_line_keeps_to_the_middle_of_its_corridors() {
    for (seed, pitch, wall) in [(0, 16.0, 2.0), (1, 40.0, 3.0), (2, 24.0, 12.0), (3, 9.0, 1.0)] {
        let style = Style { pitch, wall, ..PLAIN };
        let maze = with_gaps(seed);
        let file = style.draw(&maze).png();
        let middles = Vec::from_iter(path(&maze).into_iter().map(|cell| style.middle(cell)));
        let between = |pair: &[Place], share: f64| {
            (pair[0].0 + (pair[1].0 - pair[0].0) * share, pair[0].1 + (pair[1].1 - pair[0].1) * share)
        };
        let fine = |line: &[Place]| {
            let steps = line
                .windows(2)
                .flat_map(|pair| (0..20).map(move |step| between(pair, f64::from(step) / 20.0)));
            Vec::from_iter(steps)
        };
        let ideal = fine(&middles);
        for read in [read(&file), rooms(&file).unwrap()] {
            let overlay = Overlay::new(&read, &moves(&read), &Limits::new()).unwrap().unwrap();
            let off =
                |point: Place| ideal.iter().map(|&other| distance(point, other)).fold(f64::MAX, f64::min);
            // The line goes on through the outer wall, whose middle is the last of the ideal's points.
            let is_inner = |&point: &Place| {
                [0, middles.len() - 1].iter().all(|&end| distance(point, middles[end]) > wall)
            };
            let worst = fine(overlay.line()).into_iter().filter(is_inner).map(off).fold(0.0, f64::max);
            // The shortest path itself is half a corridor off at every corner.
            assert!(worst < 0.3 * (pitch - wall), "{worst} in {style:?}");
        }
    }
}

#[test]
fn the_users_picture_comes_back_and_reads_again() {
    let maze = with_gaps(1);
    let mut canvas = Style { ground: [250, 240, 200, 255], ..PLAIN }.draw(&maze);
    canvas.caption((24.0, 4.0), [0, 0, 200, 255]);
    let read = read(&canvas.png());
    let file = drawn(&read, &moves(&read)).unwrap();
    let after = image::load_from_memory(&file).unwrap().into_rgba8();
    let changed = canvas.0.pixels().zip(after.pixels()).filter(|(before, after)| before != after);
    let changed = Vec::from_iter(changed.map(|(before, _)| before.0));
    assert!(changed.len() > 500 && changed.iter().all(|&before| before == [250, 240, 200, 255]));
    assert_eq!(rooms(&file), Ok(maze));
}

#[test]
fn an_svg_holds_the_picture_and_the_line() {
    let canvas = PLAIN.draw(&with_gaps(0));
    for (file, start) in
        [(canvas.jpeg(80), "jpeg;base64,/9j/"), (canvas.file(ImageFormat::Bmp), "png;base64,iVBOR")]
    {
        let maze = read(&file);
        let mut svg = Vec::new();
        Overlay::new(&maze, &moves(&maze), &Limits::new()).unwrap().unwrap().write_svg(&mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(svg.contains(start) && svg.contains(r#"points="44.5,20.5 "#), "{svg}");
    }
}

#[test]
fn drawing_obeys_the_limits() {
    let maze = read(&Style { pitch: 110.0, ..PLAIN }.draw(&with_gaps(0)).png());
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, limit) in [
        (Limits::new().max_memory_mb(1), Limit::Memory),
        (Limits::new().cancel_with(&cancel), Limit::Cancelled),
    ] {
        assert_eq!(Overlay::new(&maze, &moves(&maze), &limits).unwrap_err(), JobError::from(limit));
    }
}

#[test]
fn a_maze_with_no_picture_to_draw_in_has_no_overlay() {
    assert_eq!(drawn(&closed(3, 3, 1), &[]), None);
    assert_eq!(drawn(&read(&grid(&["#.#", "#.#"])), &[]), None);
}
