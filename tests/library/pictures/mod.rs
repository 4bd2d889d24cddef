//! Mazes read from pictures, and paths drawn back on them.

mod drawing;
mod lens;
mod overlay;
mod photographs;
mod styles;

use huarong::maze::{Generator, Move, Picture, Puzzle, ReadOptions};
use huarong::search::Limits;
use huarong::{ErrorCode, Size};
use image::ImageFormat;

use self::drawing::{BLACK, CLEAR, Canvas, GREEN, PLAIN, Place, RED, Style, WHITE};
use crate::solver;

type Cell = (usize, usize);

fn read_between(file: &[u8], ends: Option<[(usize, usize); 2]>) -> Result<Puzzle, huarong::Error> {
    let options =
        ends.map_or_else(ReadOptions::new, |[start, goal]| ReadOptions::new().start(start).goal(goal));
    Ok(Puzzle::read(file, &options)?.puzzle)
}

fn closed(width: usize, height: usize, seed: u64) -> Puzzle {
    let generator = [Generator::Backtracker, Generator::Wilson, Generator::Prim][seed as usize % 3];
    generator.maze(Size::new(width, height), 0.0, seed, &Limits::new()).unwrap()
}

/// The maze with these cells opened, from the first to the second.
fn opened(maze: &Puzzle, gaps: &[Cell]) -> Puzzle {
    let cost = |x, y| u8::from(maze.map().cost((x, y)).is_some() || gaps.contains(&(x, y)));
    Puzzle::new(maze.size(), cost, gaps[0], gaps.get(1).copied().unwrap_or(maze.goal())).unwrap()
}

/// A maze of 9x7 rooms, with gaps on two sides that the seed chooses.
fn with_gaps(seed: u64) -> Puzzle {
    let gaps =
        [[(3, 0), (15, 14)], [(0, 3), (18, 11)], [(1, 0), (18, 7)], [(0, 13), (13, 14)], [(3, 0), (13, 0)]];
    opened(&closed(9, 7, seed), &gaps[seed as usize % gaps.len()])
}

fn moves(maze: &Puzzle) -> Vec<Move> {
    solver().solve(maze).unwrap().solution().expect("there is a path").moves.clone()
}

fn path(maze: &Puzzle) -> Vec<Cell> {
    maze.path(&moves(maze)).unwrap()
}

fn read(file: &[u8]) -> Puzzle {
    read_between(file, None).unwrap()
}

fn rooms(file: &[u8]) -> Result<Puzzle, huarong::Error> {
    Ok(Puzzle::read(file, &ReadOptions::new().rooms(true))?.puzzle)
}

fn notes(file: &[u8], options: &ReadOptions) -> String {
    Puzzle::read(file, options).unwrap().notes.iter().map(ToString::to_string).collect()
}

fn distance(from: Place, to: Place) -> f64 {
    (from.0 - to.0).hypot(from.1 - to.1)
}

/// Whether the path over a picture's pixels passes near each of these places, and never strays far from them.
fn follows(file: &[u8], places: &[Place], reach: f64) -> bool {
    let pixels = Vec::from_iter(path(&read(file)).into_iter().map(|(x, y)| (x as f64, y as f64)));
    let is_near = |all: &[Place], &one: &Place| all.iter().any(|&other| distance(one, other) < reach);
    places.iter().all(|place| is_near(&pixels, place)) && pixels.iter().all(|pixel| is_near(places, pixel))
}

/// Both ways of reading a picture give the maze that was drawn, `shift` pixels from where its style puts it.
#[track_caller]
fn assert_reads(file: &[u8], maze: &Puzzle, style: Style, shift: f64) {
    assert_eq!(rooms(file).map(|read| read.to_string()), Ok(maze.to_string()), "{style:?}");
    let places = path(maze).into_iter().map(|cell| style.middle(cell)).map(|(x, y)| (x + shift, y + shift));
    assert!(follows(file, &Vec::from_iter(places), style.pitch), "{style:?}");
}

#[test]
fn walls_of_any_width_at_any_scale_and_offset() {
    let mut seed = 0;
    for pitch in [8.0, 11.3, 16.0, 27.7] {
        for wall in [1.0, 1.6, pitch / 4.0, pitch / 2.0] {
            for margin in [0.0, 2.5, 31.25] {
                seed += 1;
                let style = Style { pitch, wall, margin, ..PLAIN };
                let maze = with_gaps(seed);
                assert_reads(&style.draw(&maze).png(), &maze, style, 0.0);
            }
        }
    }
}

#[test]
fn any_colours_at_any_jpeg_quality() {
    let navy = [20, 25, 60, 255];
    let pairs = [(BLACK, WHITE), (WHITE, BLACK), (RED, WHITE), (GREEN, WHITE), ([120, 220, 255, 255], navy)];
    let mut seed = 0;
    for (ink, ground) in
        pairs.into_iter().chain([([150, 150, 150, 255], WHITE), (navy, [250, 240, 200, 255])])
    {
        for (quality, wall) in [(30, 3.0), (60, 9.0), (90, 2.0)] {
            seed += 1;
            let style = Style { pitch: 18.4, wall, ink, ground, ..PLAIN };
            let maze = with_gaps(seed);
            assert_reads(&style.draw(&maze).jpeg(quality), &maze, style, 0.0);
        }
    }
}

#[test]
fn a_margin_is_no_corridor_and_what_is_written_there_is_no_wall() {
    let maze = with_gaps(0);
    let mut captioned = PLAIN.draw(&maze);
    captioned.caption((24.0, 4.0), BLACK);
    captioned.caption((100.0, 138.0), [128, 128, 128, 255]);
    let bare = Style { margin: 0.0, ..PLAIN }.draw(&maze);
    for colour in [WHITE, CLEAR, [40, 70, 170, 255], [255, 220, 90, 255], RED] {
        assert_reads(&bare.surrounded(30, colour).png(), &maze, PLAIN, 10.0);
        assert_reads(&captioned.surrounded(10, colour).png(), &maze, PLAIN, 10.0);
    }
    assert_reads(&captioned.surrounded(60, BLACK).jpeg(70), &maze, PLAIN, 60.0);
    assert_reads(&captioned.surrounded(2, BLACK).surrounded(8, WHITE).png(), &maze, PLAIN, 10.0);
    assert!(notes(&captioned.png(), &ReadOptions::new()).contains("margin"));
}

#[test]
fn transparency_is_floor_under_dark_walls_and_light_ones() {
    let maze = with_gaps(1);
    for (ink, ground) in [(BLACK, CLEAR), (WHITE, [255, 255, 255, 0]), (WHITE, BLACK)] {
        let style = Style { ink, ground, margin: 0.0, ..PLAIN };
        assert_reads(&style.draw(&maze).surrounded(9, CLEAR).png(), &maze, style, 9.0);
    }
}

#[test]
fn a_blocked_maze_is_not_solved_round_the_outside() {
    let maze = with_gaps(0);
    let blocked = path(&maze).into_iter().skip(5).find(|cell| cell.0 % 2 != cell.1 % 2).unwrap();
    let cost = |x, y| u8::from(maze.map().cost((x, y)).is_some() && (x, y) != blocked);
    let file = PLAIN.draw(&Puzzle::new(maze.size(), cost, maze.start(), maze.goal()).unwrap()).png();
    for read in [read(&file), rooms(&file).unwrap()] {
        assert!(solver().solve(&read).unwrap().solution().is_none());
    }
}

#[test]
fn round_mazes_are_solved_on_their_pixels_and_have_no_rooms() {
    for (seed, wall, quality) in [(1, 2.0, 90), (2, 3.5, 40), (3, 6.0, 75)] {
        let style = Style { wall, margin: 30.0, ..PLAIN };
        let maze = closed(20, 5, seed);
        // The second has one gap, and a way into the centre.
        for gaps in [[(21, 0), (39, 0)], [(5, 0), (11, 10)]] {
            let maze = opened(&maze, &gaps);
            let mut canvas = style.draw_round(&maze);
            canvas.caption((4.0, 4.0), BLACK);
            let file = canvas.jpeg(quality);
            let place = |(x, y): Cell| style.round_middle(maze.size(), (x as f64, y as f64));
            let mut places = Vec::from_iter(path(&maze).into_iter().map(place));
            places.extend((11..=18).filter(|_| gaps[1].1 > 0).map(|y| place((11, y))));
            assert!(follows(&file, &places, 2.5 * style.pitch), "{seed} {gaps:?}");
            assert!(rooms(&file).unwrap_err().to_string().contains("leave out --rooms"));
        }
    }
}

#[test]
fn a_green_and_a_red_mark_are_the_ends() {
    let maze = closed(9, 7, 4).between((13, 3), (3, 9)).unwrap();
    for (ink, ground) in [(BLACK, WHITE), (WHITE, BLACK)] {
        let style = Style { ink, ground, ..PLAIN };
        let mut canvas = style.draw(&maze);
        canvas.dot(style.middle(maze.start()), 5.0, GREEN);
        canvas.dot(style.middle(maze.goal()), 5.0, RED);
        assert_reads(&canvas.png(), &maze, style, 0.0);
        assert_reads(&canvas.jpeg(50), &maze, style, 0.0);
    }
    // Marks in the margin point at gaps, here from the bottom one to the top.
    let maze = opened(&closed(9, 7, 4), &[(15, 14), (3, 0)]);
    let mut canvas = PLAIN.draw(&maze);
    canvas.dot((PLAIN.middle(maze.start()).0, 144.0), 5.0, GREEN);
    canvas.dot((PLAIN.middle(maze.goal()).0, 9.0), 5.0, RED);
    assert_reads(&canvas.png(), &maze, PLAIN, 0.0);
}

#[test]
fn our_own_pictures_read_back_with_and_without_a_path() {
    for (width, height, solved) in [(12, 2, false), (2, 9, true), (40, 5, true), (300, 20, true)] {
        let maze = closed(width, height, 3);
        let mut file = Vec::new();
        let drawn = if solved { moves(&maze) } else { Vec::new() };
        Picture::new(&maze, &drawn).unwrap().write_png(&mut file).unwrap();
        assert_eq!(rooms(&file), Ok(maze), "{width}x{height}");
        assert!(!moves(&read(&file)).is_empty());
    }
}

#[test]
fn gif_bmp_and_a_robots_map() {
    let maze = with_gaps(2);
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        assert_reads(&PLAIN.draw(&maze).file(format), &maze, PLAIN, 0.0);
    }
    let file =
        [&b"P5\n# CREATOR: map_saver\n3 3\n255\n"[..], &[254, 205, 254, 254, 0, 254, 254, 254, 254]].concat();
    let options = ReadOptions::new().start((0, 0)).goal((2, 0));
    assert_eq!(Puzzle::read(&file, &options).unwrap().puzzle.to_string(), "S#G\n.#.\n...\n");
    assert!(notes(&file, &options).contains("unknown"));
}

/// A pixel a cell: `#` is black, `+` a light grey and `-` a dark one.
fn grid(rows: &[&str]) -> Vec<u8> {
    let mut canvas = Canvas::new(rows[0].len() as f64, rows.len() as f64, WHITE);
    for (x, y, pixel) in canvas.0.enumerate_pixels_mut() {
        let grey =
            [0, 110, 140, 255]["#-+.".find(char::from(rows[y as usize].as_bytes()[x as usize])).unwrap()];
        pixel.0 = [grey, grey, grey, 255];
    }
    canvas.png()
}

#[test]
fn a_pixel_is_still_a_cell() {
    let file = grid(&["#..####", "#.+...#", "..#-#.#", "#####.#"]);
    assert_eq!(read(&file).to_string(), "#S.####\n#.....#\n..###.#\n#####G#\n");
    // A map with no outer wall keeps its open edges.
    let rows = ["........", ".##..#..", ".....#..", "..#.....", "........"];
    let map = read_between(&grid(&rows), Some([(0, 0), (7, 4)])).unwrap();
    assert_eq!(map.to_string().replace(['S', 'G'], "."), rows.join("\n") + "\n");
    for seed in 0..30 {
        let maze = opened(&closed(2 + seed as usize % 7, 4, seed), &[(1, 0), (3, 8)]);
        let style = Style { pitch: 2.0, wall: 1.0, margin: 0.0, ..PLAIN };
        assert_eq!(read(&style.draw(&maze).png()), maze);
    }
}

#[test]
fn a_refusal_says_how_to_give_the_ends() {
    let refusal = |file: &[u8], ends| read_between(file, ends).map(drop).unwrap_err();
    let shut = refusal(&PLAIN.draw(&closed(9, 7, 1)).png(), None);
    assert!(shut.code() == ErrorCode::NoStart && shut.to_string().contains("--from X,Y"), "{shut}");
    let three = PLAIN.draw(&opened(&closed(9, 7, 1), &[(3, 0), (0, 5), (18, 5)])).png();
    assert!(refusal(&three, None).to_string().contains("3 gaps, at 44,20  20,60  165,60"));
    let outside = refusal(&three, Some([(40, 2), (60, 60)]));
    assert!(outside.code() == ErrorCode::OutsideMap && outside.to_string().contains("44,20"), "{outside}");
    assert_eq!(refusal(&grid(&["#", "."]), None).code(), ErrorCode::NoStart);
    assert_eq!(refusal(&grid(&[".", "#"]), None).code(), ErrorCode::NoGoal);
}

#[test]
fn the_legend_says_which_tone_is_wall() {
    let file = Style { ink: WHITE, ground: BLACK, ..PLAIN }.draw(&with_gaps(0)).png();
    assert!(notes(&file, &ReadOptions::new()).contains("--legend wall=dark"));
    let options = ReadOptions::new().start((20, 20)).goal((21, 21));
    assert_eq!(
        Puzzle::read(&file, &options.clone().legend("wall=dark")).unwrap().puzzle.map().cost((28, 28)),
        None
    );
    assert_eq!(Puzzle::read(&file, &options.legend("wall=X")).unwrap_err().code(), ErrorCode::BadOption);
}

#[test]
fn a_wall_that_is_half_there_is_refused_and_not_guessed() {
    let maze = with_gaps(0);
    let mut canvas = PLAIN.draw(&maze);
    let (x, y) = PLAIN.middle(path(&maze).into_iter().find(|cell| cell.0 % 2 == 0).unwrap());
    canvas.rectangle((x - 1.0, y - 8.0), (x + 1.0, y), BLACK);
    assert!(rooms(&canvas.png()).unwrap_err().to_string().contains("neither a whole wall nor an opening"));
}

#[test]
fn noise_and_damage_never_panic() {
    let mut state = 1_u32;
    let mut next = move |below: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % below
    };
    let mut solved = 0;
    for round in 0..400 {
        let colours = [BLACK, WHITE, BLACK, WHITE, RED, GREEN, CLEAR];
        let mut canvas = Canvas::new((1 + next(40)).into(), (1 + next(40)).into(), colours[round % 7]);
        for _ in 0..next(40) {
            let from = (f64::from(next(40)), f64::from(next(40)));
            let to = (from.0 + f64::from(1 + next(3).pow(5)), from.1 + f64::from(1 + next(3).pow(5)));
            canvas.rectangle(from, to, colours[next(7) as usize]);
        }
        let mut file = canvas.file([ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp][round % 3]);
        if round % 10 == 0 {
            file.truncate(20 + next(file.len() as u32 - 20) as usize);
        }
        for maze in [rooms(&file), read_between(&file, None)].into_iter().flatten() {
            if let Some(solution) = solver().solve(&maze).unwrap().solution() {
                solved += overlay::drawn(&maze, &solution.moves).map_or(0, |_| 1);
            }
        }
    }
    assert!(solved > 0);
}
