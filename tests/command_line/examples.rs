//! Runs the examples in the README and the docs, in order, in a scratch folder for each page.
//!
//! An example is a line of an `sh` block that begins with `huarong`, or with `printf` to make a file for it.
//! An `sh slow` block is not run. A page says what an example does in these ways:
//!
//! | On the page | The example must |
//! |---|---|
//! | Two spaces, then `# Solved in 5 moves` | Print those words somewhere |
//! | Two spaces, then `# exits 1` or `# exits 1: Unsolvable` | Exit with that code, and not with 0 |
//! | A `text` block straight after its `sh` block, of which it is the last line | Print that and no more |
//! | `--report FILE`, `--output FILE`, `--sheet FILE` or `> FILE` | Leave something in that file |
//!
//! What is printed means standard output. In a comment or a block, `…` stands for any text, and spacing does
//! not count. An example with no `> FILE` must print something, even if the page does not say what.
//!
//! Some shells take a pasted comment for arguments, so the pages for beginners use blocks alone.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

const GAP: &str = "…";

#[derive(Debug, PartialEq)]
struct Example {
    command: String,
    exit_code: i32,
    /// Each of these must match the whole output.
    patterns: Vec<String>,
}

impl Example {
    fn read(line: &str) -> Self {
        let (command, comment) = line.split_once("  # ").unwrap_or((line, ""));
        let (exit_code, quotation) = match comment.strip_prefix("exits ") {
            Some(rest) => rest.split_once(": ").unwrap_or((rest, "")),
            None => ("0", comment),
        };
        let patterns = if quotation.is_empty() { vec![] } else { vec![format!("{GAP}{quotation}{GAP}")] };
        Self { command: command.trim_end().to_owned(), exit_code: exit_code.parse().unwrap(), patterns }
    }

    fn run(&self, folder: &Path) -> Output {
        let binaries = Path::new(env!("CARGO_BIN_EXE_huarong")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap();
        Command::new("bash")
            .args(["-o", "pipefail", "-c", &self.command])
            .current_dir(folder)
            .env("PATH", env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap())
            .env("HOME", folder)
            .env_remove("LANGUAGE")
            .env("LC_ALL", "C")
            .env("COLUMNS", "80")
            // Not the other tests' cache, which an example may empty.
            .env("HUARONG_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/example-tables"))
            .stdin(Stdio::null())
            .output()
            .unwrap()
    }

    /// Runs the example, and says how it differs from its page.
    fn check(&self, folder: &Path) -> Result<(), String> {
        let output = self.run(folder);
        if output.status.code() != Some(self.exit_code) {
            return Err(format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr)));
        }

        let printed = String::from_utf8_lossy(&output.stdout);
        if let Some(pattern) = self.patterns.iter().find(|pattern| !matches(pattern, &printed)) {
            return Err(format!("the page says:\n{pattern}\nbut it printed:\n{printed}"));
        }
        let arguments: Vec<&str> = self.command.split_whitespace().collect();
        if printed.is_empty() && !arguments.contains(&">") {
            return Err("it printed nothing".to_owned());
        }

        for pair in
            arguments.windows(2).filter(|pair| ["--report", "--output", "--sheet", ">"].contains(&pair[0]))
        {
            let file = pair[1];
            if fs::read(folder.join(file)).unwrap_or_default().is_empty() {
                return Err(format!("it left nothing in {file}"));
            }
        }
        Ok(())
    }
}

fn examples(page: &str) -> Vec<Example> {
    let page = page.replace("\\\n", "");
    // Prose and fenced blocks take turns.
    let parts: Vec<&str> = page.split("```").collect();
    let mut examples: Vec<Example> = Vec::new();
    let mut follows_example = false;
    for pair in parts.chunks_exact(2) {
        let prose = pair[0];
        let (kind, body) = pair[1].split_once('\n').unwrap();
        if kind == "text" && follows_example && prose.trim().is_empty() {
            examples.last_mut().unwrap().patterns.push(body.to_owned());
        }
        follows_example = false;
        if kind == "sh" {
            for line in body.lines().map(str::trim).filter(|line| !line.is_empty()) {
                follows_example = line.starts_with("huarong ") || line.starts_with("printf ");
                examples.extend(follows_example.then(|| Example::read(line)));
            }
        }
    }
    examples
}

/// Runs of ASCII letters and digits, and every other visible character by itself. So 5 is not found in 15.
fn tokens(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let runs = characters.chunk_by(|one, next| one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric());
    runs.filter(|run| !run[0].is_whitespace()).map(String::from_iter).collect()
}

/// Whether `text` is `pattern` with something, or nothing, in place of each gap.
fn matches(pattern: &str, text: &str) -> bool {
    let pieces: Vec<_> = pattern.split(GAP).map(tokens).collect();
    let text = tokens(text);
    let [first, middle @ .., last] = &pieces[..] else { return pieces[0] == text };
    let Some(mut rest) = text.strip_prefix(&first[..]) else { return false };
    for piece in middle {
        let Some(at) = (0..=rest.len()).find(|&at| rest[at..].starts_with(piece)) else { return false };
        rest = &rest[at + piece.len()..];
    }
    rest.ends_with(last)
}

fn examples_in(page: impl AsRef<Path>) -> Vec<Example> {
    examples(&fs::read_to_string(page).unwrap())
}

#[test]
fn every_example_does_what_its_page_says() {
    let files = [".", "docs"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let is_page = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "md");
    let mut stated = 0;
    let mut faults = Vec::new();
    for page in files.map(|file| file.unwrap().path()).filter(is_page) {
        let folder = tempfile::tempdir().unwrap();
        for example in examples_in(&page) {
            stated += usize::from(!example.patterns.is_empty());
            if let Err(fault) = example.check(folder.path()) {
                faults.push(format!("{}: {}\n{fault}", page.display(), example.command));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(stated > 50, "only {stated} examples say what they print");
}

#[test]
fn a_translation_has_the_examples_of_its_original() {
    let outline = |page: String| -> Vec<_> {
        let entry = |example: Example| (example.command.replace(" --lang zh", ""), example.patterns.len());
        examples_in(page).into_iter().map(entry).collect()
    };
    for name in ["README", "docs/guide"] {
        let english = outline(format!("{name}.md"));
        assert!(!english.is_empty(), "{name}");
        assert_eq!(outline(format!("{name}.zh-CN.md")), english, "{name}");
    }
}

#[test]
fn comments_and_blocks_are_read_as_statements() {
    let page = "```sh\nhuarong a \"S #\"  # exits 1: No\nhuarong b\n```\n\n```text\nYes\n```\n\
                ```sh\nhuarong c\n```\nProse.\n```text\nA drawing\n```\n```sh slow\nhuarong d\n```\n";
    let example = |command: &str, exit_code, patterns: &[&str]| Example {
        command: command.to_owned(),
        exit_code,
        patterns: patterns.iter().map(ToString::to_string).collect(),
    };
    assert_eq!(
        examples(page),
        [
            example("huarong a \"S #\"", 1, &["…No…"]),
            example("huarong b", 0, &["Yes\n"]),
            example("huarong c", 0, &[])
        ]
    );
}

#[test]
fn a_pattern_matches_whole_words_in_order() {
    let text = "Solved in 15 moves.\nU  L\n";
    for pattern in ["Solved in 15 moves. U L", "…15 moves…", "Solved … U L", "…in…U…"] {
        assert!(matches(pattern, text), "{pattern}");
    }
    for pattern in ["", "Solved in 15 moves.", "…5 moves…", "…in 1…", "…U…in…", "in…", "…U", "…U L…L"]
    {
        assert!(!matches(pattern, text), "{pattern}");
    }
}
