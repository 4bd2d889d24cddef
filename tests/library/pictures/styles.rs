//! Walls in colours and textures, and the less usual ways to store a picture.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageEncoder, Luma};

use super::*;

#[test]
fn walls_may_be_of_several_colours() {
    let paints = [BLACK, RED, GREEN, [0, 0, 255, 255], [250, 220, 0, 255], [0, 220, 230, 255]];
    for seed in 0..6 {
        let maze = with_gaps(seed);
        let mut canvas = PLAIN.draw(&maze);
        for (x, y, pixel) in canvas.0.enumerate_pixels_mut().filter(|(_, _, pixel)| pixel.0 == BLACK) {
            // The odd seeds colour only some inner walls, so that the outer wall gives nothing away.
            let is_inner = (50..130).contains(&x) && (50..100).contains(&y);
            let patch = (x / 64 + 3 * (y / 80)) as usize;
            pixel.0 = paints[if seed % 2 == 0 {
                (patch + seed as usize) % 6
            } else {
                usize::from(is_inner) * (1 + seed as usize / 2 % 2)
            }];
        }
        assert_reads(&canvas.png(), &maze, PLAIN, 0.0);
    }
}

#[test]
fn light_walls_with_a_dark_texture_are_not_corridors() {
    const DARK: [u8; 4] = [25, 25, 25, 255];
    let style = Style { pitch: 32.0, wall: 16.0, margin: 6.0, ink: [225, 225, 225, 255], ground: DARK };
    let specks = |x: u32, y: u32| x % 8 == 3 && y % 8 < 5;
    let bricks = |x: u32, y: u32| y % 8 == 1 || (x + y / 8 * 5).is_multiple_of(11);
    for (seed, is_joint) in (0..).zip([specks, bricks, specks, bricks]) {
        let maze = closed(6, 5, seed);
        let mut canvas = style.draw(&maze);
        canvas
            .0
            .enumerate_pixels_mut()
            .filter(|&(x, y, _)| is_joint(x, y))
            .for_each(|(_, _, pixel)| pixel.0 = DARK);
        for (cell, colour) in [(maze.start(), GREEN), (maze.goal(), RED)] {
            let (x, y) = style.middle(cell);
            let half = if seed < 2 { 8.0 } else { 5.0 };
            canvas.rectangle((x - half, y - half), (x + half, y + half), colour);
        }
        assert_reads(&canvas.png(), &maze, style, 0.0);
    }
}

#[test]
fn every_exif_turn_is_undone() {
    let maze = with_gaps(0);
    for value in 1..=8 {
        let mut stored = DynamicImage::from(PLAIN.draw(&maze).0).into_rgb8().into();
        let undone = [1, 2, 3, 4, 5, 8, 7, 6][usize::from(value) - 1];
        DynamicImage::apply_orientation(&mut stored, Orientation::from_exif(undone).unwrap());
        let big_endian =
            [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[value, 0, 0, 0, 0, 0, 0][..]].concat();
        let little_endian =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[value, 0, 0, 0, 0, 0, 0, 0][..]].concat();
        let (mut png, mut jpeg) = (Vec::new(), Vec::new());
        let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
        encoder.set_exif_metadata(if value % 2 == 0 { big_endian.clone() } else { little_endian }).unwrap();
        stored.write_with_encoder(encoder).unwrap();
        let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 90);
        encoder.set_exif_metadata(big_endian).unwrap();
        stored.write_with_encoder(encoder).unwrap();
        assert_eq!([rooms(&png), rooms(&jpeg)], [Ok(maze.clone()), Ok(maze.clone())], "{value}");
    }
}

#[test]
fn sixteen_bits_may_use_any_part_of_their_range() {
    let maze = with_gaps(1);
    let canvas = PLAIN.draw(&maze).0;
    for (wall, floor) in [(0_u16, 1), (0, 255), (200, 4095), (0, u16::MAX)] {
        let tone = |x, y| Luma([if canvas[(x, y)].0 == BLACK { wall } else { floor }]);
        let mut file = Cursor::new(Vec::new());
        ImageBuffer::from_fn(canvas.width(), canvas.height(), tone)
            .write_to(&mut file, ImageFormat::Png)
            .unwrap();
        assert_eq!(rooms(file.get_ref()), Ok(maze.clone()), "{floor}");
    }
}

#[test]
fn webp_is_read_and_a_phones_other_formats_say_what_to_do() {
    let maze = with_gaps(2);
    assert_reads(&PLAIN.draw(&maze).file(ImageFormat::WebP), &maze, PLAIN, 0.0);
    let files: [(&[u8], _); 3] = [
        (b"\0\0\0\x18ftypheic\0\0", "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0", "AVIF"),
        (b"II*\0\x08\0\0\0\0", "TIFF"),
    ];
    for (file, kind) in files {
        let message = rooms(file).unwrap_err().to_string();
        assert!(message.contains(kind) && message.contains("JPEG or PNG"), "{message}");
    }
}

#[test]
fn a_pen_line_across_the_route_is_refused_and_not_walked_round() {
    let style = Style { pitch: 40.0, wall: 4.0, ..PLAIN };
    for seed in 0..4 {
        let maze = with_gaps(seed);
        let route = path(&maze);
        let mut canvas = style.draw(&maze);
        // A slanting stroke through a room, from one post to the opposite one, and another across it.
        let (x, y) = style.middle(route[(route.len() / 2) | 1]);
        for step in -20..=20 {
            canvas.dot((x + f64::from(step), y + f64::from(step)), 1.5, BLACK);
            canvas.dot((x + f64::from(step), y - f64::from(step)), 1.5, BLACK);
        }
        let error = read_between(&canvas.png(), None).unwrap_err();
        assert!(error.to_string().contains("not a wall"), "{error}");
    }
}
