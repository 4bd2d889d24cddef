//! Boards from pictures. `training/held_out.py` drew the fixtures, in fonts that the networks have not seen.

use std::io::Cursor;

use huarong::camera::{BoardKind, Corners, Hints, find_boards};
use huarong::{Error, ErrorCode, Language, Notate, Size, blocks, tiles};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use proptest::prelude::*;

use crate::{seeded, solver};

const EIGHT: &str = "8 2 5/1 6 3/7 0 4";
const EIGHT_CORNERS: &str = "68,108 270,104 267,290 86,291";
const FIFTEEN: &str = "15 11 3 5/7 14 0 8/1 13 6 9/10 4 12 2";
const HUARONG_DAO: &str = "BCCD/EEFD/GGHI/JAA./KAA.";
const CAR_PARK: &str = "....../...BBB/CAA.../C....D/..EE.D/...FF.";

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/boards/{name}.jpg")).unwrap()
}

fn photo(name: &str) -> RgbImage {
    image::load_from_memory(&file(name)).unwrap().into_rgb8()
}

fn saved(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Bmp).unwrap();
    bytes.into_inner()
}

fn corners(text: &str) -> Corners {
    text.parse().unwrap()
}

fn read_tiles(bytes: &[u8], options: tiles::ReadOptions) -> Result<String, Error> {
    Ok(tiles::Puzzle::read(bytes, &options)?.puzzle.format_start())
}

fn read_blocks(bytes: &[u8], options: blocks::ReadOptions) -> Result<String, Error> {
    Ok(blocks::Puzzle::read(bytes, &options)?.puzzle.format_start())
}

#[track_caller]
fn assert_refused(result: Result<String, Error>, code: ErrorCode, words: &[&str]) {
    let error = result.unwrap_err();
    assert!(error.code() == code && words.iter().all(|word| error.to_string().contains(word)), "{error}");
    assert!(!error.text(Language::Chinese).contains(['{', '}']));
}

#[test]
fn each_kind_of_board_is_found_and_read() {
    let reading = tiles::Puzzle::read(&file("fifteen"), &tiles::ReadOptions::new()).unwrap();
    assert_eq!((reading.puzzle.format_start().as_str(), &*reading.format), (FIFTEEN, "picture"));
    assert!(reading.notes[0].to_string().contains(FIFTEEN));
    assert_eq!(read_blocks(&file("huarong-dao"), blocks::ReadOptions::new()).unwrap(), HUARONG_DAO);

    let cars = blocks::Puzzle::read(&file("car-park"), &blocks::ReadOptions::new()).unwrap().puzzle;
    assert_eq!(cars, CAR_PARK.parse().unwrap());
    assert!(cars.has_lanes());
}

#[test]
fn the_kind_need_not_be_known() {
    for (name, kind) in
        [("eight", BoardKind::Tiles), ("huarong-dao", BoardKind::Blocks), ("car-park", BoardKind::Cars)]
    {
        let picture = photo(name);
        let size = Size::new(picture.width() as usize, picture.height() as usize);
        let found = find_boards(size, picture.into_raw(), &Hints::default());
        assert!(matches!(&found[..], [only] if only.kind == kind && only.doubts.is_empty()), "{found:?}");
    }
}

#[test]
fn rough_corners_are_enough_with_or_without_the_size() {
    let rough = tiles::ReadOptions::new().corners(corners("50,90 285,95 280,305 70,300"));
    assert_eq!(read_tiles(&file("eight"), rough.clone()).unwrap(), EIGHT);
    assert_eq!(read_tiles(&file("eight"), rough.clone().size(Size::new(3, 3))).unwrap(), EIGHT);
    assert!(read_tiles(&file("eight"), rough.size(Size::new(4, 4))).is_err());
}

#[test]
fn tiles_are_read_whichever_way_up_they_are() {
    let upright = photo("fifteen");
    for turned in [imageops::rotate90(&upright), imageops::rotate180(&upright), imageops::rotate270(&upright)]
    {
        assert_eq!(read_tiles(&saved(&turned), tiles::ReadOptions::new()).unwrap(), FIFTEEN);
    }
}

#[test]
fn blocks_whose_exit_is_unclear_are_refused_until_the_corners_say() {
    let sideways = saved(&imageops::rotate90(&photo("huarong-dao")));
    assert_refused(
        read_blocks(&sideways, blocks::ReadOptions::new()),
        ErrorCode::Ambiguous,
        &["on its side"],
    );
    let upright = blocks::ReadOptions::new().corners(corners("234,157 205,274 63,258 86,113"));
    assert_eq!(read_blocks(&sideways, upright).unwrap(), HUARONG_DAO);

    let cars = photo("car-park");
    for turned in [imageops::rotate90(&cars), imageops::rotate180(&cars), imageops::rotate270(&cars)] {
        assert_refused(
            read_blocks(&saved(&turned), blocks::ReadOptions::new()),
            ErrorCode::Ambiguous,
            &["red car"],
        );
    }
}

#[test]
fn a_number_that_is_seen_twice_is_a_doubt_that_names_both_cells() {
    let mut picture = photo("eight");
    let two = imageops::crop_imm(&picture, 145, 113, 50, 52).to_image();
    imageops::replace(&mut picture, &two, 211, 112);
    let refusal = read_tiles(&saved(&picture), tiles::ReadOptions::new());
    assert_refused(refusal, ErrorCode::Ambiguous, &["row 1 column 2, row 1 column 3", "/1 6 3/7 0 4"]);
}

#[test]
fn a_board_that_the_picture_cuts_short_is_refused() {
    let cut = imageops::crop_imm(&photo("eight"), 0, 0, 348, 235).to_image();
    assert!(read_tiles(&saved(&cut), tiles::ReadOptions::new()).is_err());
    let cut = imageops::crop_imm(&photo("huarong-dao"), 0, 115, 400, 175).to_image();
    assert!(read_blocks(&saved(&cut), blocks::ReadOptions::new()).is_err());
}

#[test]
fn of_two_boards_the_corners_choose_one() {
    let mut both = RgbImage::new(750, 400);
    imageops::replace(&mut both, &photo("eight"), 0, 0);
    imageops::replace(&mut both, &imageops::thumbnail(&photo("fifteen"), 300, 288), 400, 50);
    assert_refused(
        read_tiles(&saved(&both), tiles::ReadOptions::new()),
        ErrorCode::Ambiguous,
        &["two boards"],
    );
    assert_eq!(
        read_tiles(&saved(&both), tiles::ReadOptions::new().corners(corners(EIGHT_CORNERS))).unwrap(),
        EIGHT
    );
}

#[test]
fn a_picture_of_something_else_is_refused() {
    let stripes = RgbImage::from_fn(300, 200, |x, y| Rgb([(x * 7 % 256) as u8, (y * 3 % 256) as u8, 90]));
    for other in [stripes, RgbImage::new(1, 1), RgbImage::new(3000, 2), photo("car-park")] {
        assert_refused(
            read_tiles(&saved(&other), tiles::ReadOptions::new()),
            ErrorCode::EmptyInput,
            &["--corners"],
        );
    }
    assert_refused(
        read_blocks(&file("fifteen"), blocks::ReadOptions::new()),
        ErrorCode::EmptyInput,
        &["Huarong Dao"],
    );
    let around_tiles = blocks::ReadOptions::new().corners(corners(EIGHT_CORNERS));
    assert_refused(
        read_blocks(&file("eight"), around_tiles),
        ErrorCode::EmptyInput,
        &["between those corners"],
    );
}

#[test]
fn options_that_cannot_apply_are_refused() {
    let placed = || tiles::ReadOptions::new().corners(corners("0,0 900,0 900,900 0,900"));
    assert_refused(read_tiles(EIGHT.as_bytes(), placed()), ErrorCode::BadOption, &["--corners"]);
    assert_refused(read_tiles(&file("eight"), placed()), ErrorCode::BadOption, &["348x400"]);
    let large = tiles::ReadOptions::new().size(Size::new(9, 9));
    assert_refused(read_tiles(&file("eight"), large), ErrorCode::Unsupported, &["3 to 8"]);
    let square = || blocks::ReadOptions::new().size(Size::new(5, 5));
    assert_refused(read_blocks(&file("car-park"), square()), ErrorCode::Unsupported, &["4x5", "6x6"]);
    assert_refused(read_blocks(HUARONG_DAO.as_bytes(), square()), ErrorCode::SizeMismatch, &["4x5", "5x5"]);
}

/// A layout as the plainest program would draw it.
fn screenshot(layout: &blocks::Layout, cell: u32, gap: u32, [floor, piece]: [[u8; 3]; 2]) -> RgbImage {
    let labels = layout.labels();
    let Size { width, height } = layout.size();
    let label_at = |x: u32, y: u32| {
        let (column, row) = (((x / cell) as usize).wrapping_sub(1), ((y / cell) as usize).wrapping_sub(1));
        if column < width && row < height { labels[row * width + column] } else { "" }
    };
    RgbImage::from_fn((width as u32 + 2) * cell, (height as u32 + 2) * cell, |x, y| {
        let label = label_at(x, y);
        let around = [(0, 0), (0, 2), (2, 0), (2, 2)].map(|(across, down)| {
            label_at((x + across * gap).saturating_sub(gap), (y + down * gap).saturating_sub(gap))
        });
        Rgb(match label {
            "" => [128, 110, 90],
            _ if label == "." || around != [label; 4] => floor,
            _ => piece,
        })
    })
}

#[test]
fn a_piece_of_another_shape_is_never_cut_to_fit() {
    let puzzle: blocks::Puzzle = "BBBB.C/D..E.C/DAAE../D..E.F/.....F/.GGG..".parse().unwrap();
    let bytes = saved(&screenshot(&puzzle.start(), 50, 3, [[200; 3], [200, 190, 60]]));
    assert_eq!(read_blocks(&bytes, blocks::ReadOptions::new()).unwrap_err().code(), ErrorCode::Ambiguous);
}

#[test]
fn a_car_park_that_opens_to_the_left_is_refused() {
    let puzzle: blocks::Puzzle = "B...CC/B.D..E/B.DAAE/..D..E/FF...G/.HHH.G".parse().unwrap();
    let mut picture = screenshot(&puzzle.start(), 50, 3, [[220; 3], [40, 90, 200]]);
    assert!(read_blocks(&saved(&picture), blocks::ReadOptions::new()).is_ok());
    imageops::replace(&mut picture, &RgbImage::from_pixel(50, 50, Rgb([220; 3])), 0, 150);
    assert_refused(
        read_blocks(&saved(&picture), blocks::ReadOptions::new()),
        ErrorCode::Ambiguous,
        &["exit"],
    );
}

fn shapes(layout: &blocks::Layout) -> Vec<Vec<(usize, usize)>> {
    let mut shapes = Vec::from_iter(layout.pieces().iter().map(blocks::Piece::cells));
    shapes.sort();
    shapes
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn a_plainly_drawn_layout_is_read_as_it_was_drawn(
        seed in 0..1000_u64,
        cell in 30..70_u32,
        gap in 1..4_u32,
        floor in prop::array::uniform3(0..60_u8),
        piece in prop::array::uniform3(150..=255_u8),
    ) {
        let layout = blocks::Generator::new(seed).of_size(None, Some(10), &solver()).unwrap().start();
        let bytes = saved(&screenshot(&layout, cell, gap, [floor, piece]));
        let read = blocks::Puzzle::read(&bytes, &blocks::ReadOptions::new()).unwrap().puzzle.start();
        prop_assert_eq!(shapes(&read), shapes(&layout));
    }
}
