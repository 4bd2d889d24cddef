//! Runs the examples in the README and the docs, in order, in a scratch folder for each page.
//!
//! An example is a line of an `sh` block that begins with `huarong`, or with `printf` to make a file for it.
//! It must exit with 0 unless it ends in a comment such as `# exits 1`. An `sh slow` block is not run.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

fn examples(page: &str) -> Vec<String> {
    let (mut examples, mut is_run) = (Vec::new(), false);
    for line in page.replace("\\\n", "").lines().map(str::trim) {
        if let Some(kind) = line.strip_prefix("```") {
            is_run = kind == "sh";
        } else if is_run && (line.starts_with("huarong ") || line.starts_with("printf ")) {
            examples.push(line.to_owned());
        }
    }
    examples
}

/// What is wrong with the example, if anything.
fn fault(example: &str, folder: &Path) -> Option<String> {
    let expected = example.rsplit_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap());
    let binaries = Path::new(env!("CARGO_BIN_EXE_huarong")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", example])
        .current_dir(folder)
        .env("PATH", env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap())
        .env("HOME", folder)
        // Not the other tests' cache, which an example may empty.
        .env("HUARONG_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/example-tables"))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (output.status.code() != Some(expected))
        .then(|| format!("{example}\n{}: {}", output.status, String::from_utf8_lossy(&output.stderr)))
}

#[test]
fn every_example_exits_as_its_page_says() {
    let files = [".", "docs"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let is_page = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "md");
    let (mut count, mut faults) = (0, Vec::new());
    for page in files.map(|file| file.unwrap().path()).filter(is_page) {
        let folder = tempfile::tempdir().unwrap();
        for example in examples(&fs::read_to_string(&page).unwrap()) {
            count += 1;
            faults.extend(fault(&example, folder.path()).map(|fault| format!("{}: {fault}", page.display())));
        }
    }
    assert!(count > 50, "only {count} examples were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
