//! Reading a board from a 12-megapixel photograph.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::harness::{Bench, median, print_row, seconds};

/// A fixture, enlarged and given a sensor's noise, so that its file is as large as a camera's.
fn photograph(name: &str) -> Vec<u8> {
    let small = image::open(format!("tests/fixtures/boards/{name}.jpg")).expect("the fixture").into_rgb8();
    let mut large = resize(&small, 4032, 3024, FilterType::Triangle);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    large.iter_mut().for_each(|sample| *sample = sample.saturating_add((random.next_u32() % 16) as u8));
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 92).encode_image(&large).expect("room for the picture");
    file
}

pub fn run(bench: &Bench) {
    let path = bench.path("photo.jpg");
    for (family, name, work, status) in [
        ("tiles", "fifteen", "a 15-puzzle", "\"start\""),
        ("blocks", "huarong-dao", "Huarong Dao", "\"start\""),
        ("blocks", "car-park", "a car park", "\"start\""),
        ("tiles", "car-park", "no tiles", "empty-input"),
        ("blocks", "fifteen", "no blocks", "empty-input"),
    ] {
        let file = photograph(name);
        std::fs::write(&path, &file).expect("room for the picture");
        let mut printed = String::new();
        // With no moves to check, nothing is searched.
        let mut command = bench.command(0, &format!("{family} check --json --threads 1 --moves="));
        command.arg(&path);
        let time = median(5, || {
            seconds(|| printed = String::from_utf8_lossy(&command.output().expect("a build").stdout).into())
        });
        assert!(printed.contains(status), "{printed}");
        print_row(&format!("{work}, in a JPEG of {:.1} MB", file.len() as f64 / 1e6), time, None);
    }
}
