use std::fs;
use std::path::{Path, PathBuf};

use huarong::tiles::Puzzle;
use huarong::{Cache, Solver};

fn length(text: &str, folder: &Path) -> usize {
    let outcome = Solver::new().cache(Cache::at(folder)).solve(&text.parse::<Puzzle>().unwrap()).unwrap();
    outcome.solution().unwrap().moves.len()
}

fn tables(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() == "table").collect()
}

#[test]
fn a_damaged_table_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(length("867254301", folder.path()), 31);
    let table = tables(folder.path()).remove(0);
    let whole = fs::read(&table).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
    for damaged in [
        Vec::new(),
        whole[..whole.len() / 2].to_vec(),
        flipped(3),
        flipped(9),
        flipped(whole.len() - 1),
        [&whole[..], b"x"].concat(),
    ] {
        fs::write(&table, damaged).unwrap();
        assert_eq!(length("867254301", folder.path()), 31);
        assert_eq!(fs::read(&table).unwrap(), whole);
    }
}

#[test]
fn solvers_that_race_for_a_table_all_answer() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(length("0 5 3 2 1/9 4 8 7 6", folder.path()), 55));
        }
    });
    assert!(!tables(folder.path()).is_empty());
}

#[test]
fn an_unusable_folder_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(length("867254301", &file.path().join("below-a-file")), 31);
}

#[test]
fn an_easy_board_builds_no_table() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(length("1 2 3 4/5 6 7 8/0 10 11 12/9 13 14 15", folder.path()), 4);
    assert_eq!(tables(folder.path()), Vec::<PathBuf>::new());
}
