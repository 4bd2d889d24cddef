//! Where a puzzle comes from: a file, the arguments themselves, or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use huarong::jobs::Files;
use huarong::wording::error;
use huarong::{Error, Message, read_text, read_text_as};

use super::console::Console;

/// Every file is written through this, which is told of every file that is read.
pub(super) static FILES: Files = Files::new();

const FILE_EXTENSIONS: &[&str] = &[
    "txt", "text", "csv", "tsv", "json", "md", "map", "scen", "png", "jpg", "jpeg", "heic", "gif", "bmp",
    "pgm", "npy", "lay", "dat", "in", "xlsx", "xls", "dot", "gv", "test", "jsonl", "log", "graphml", "gml",
    "gr", "asc", "edgelist", "py", "webp", "solution", "yaml", "yml",
];
/// The most that a goal or a list of moves may take.
const MAX_OPTION_BYTES: usize = 64 << 20;
/// A line that comes this soon after an empty one was pasted with it.
const PASTE_GAP: Duration = Duration::from_millis(60);

/// Enough of a file to tell a picture from a text.
const BEGINNING_BYTES: usize = 1024;

/// The longest file that is read, given how it begins.
type SizeLimit = fn(&[u8]) -> usize;

pub(super) fn read_error(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => error!(NoSuchFile, "io.no-such-file", path = path.display()),
        _ => error!(Io, "io.read", path = path.display(), cause = error),
    }
}

/// Standard input, once: a second reader would find it empty and take that for the user's text.
fn claim_standard_input() -> Result<io::Stdin, Error> {
    static IS_CLAIMED: AtomicBool = AtomicBool::new(false);
    if IS_CLAIMED.swap(true, Ordering::Relaxed) {
        return Err(error!(BadOption, "input.read-twice"));
    }
    FILES.protect_stdin();
    Ok(io::stdin())
}

/// A file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if path == Path::new("-") {
        return Ok(Box::new(claim_standard_input()?));
    }
    let file = File::open(path).map_err(|error| read_error(path, &error))?;
    FILES.protect(path);
    Ok(Box::new(file))
}

fn read_whole(path: &Path, limit: SizeLimit) -> Result<Vec<u8>, Error> {
    let mut input = open(path)?;
    let mut bytes = Vec::new();
    let mut read_more = |count: usize, bytes: &mut Vec<u8>| {
        input.by_ref().take(count as u64).read_to_end(bytes).map_err(|error| read_error(path, &error))
    };
    let is_whole = read_more(BEGINNING_BYTES, &mut bytes)? < BEGINNING_BYTES;
    let max_bytes = limit(&bytes);
    if !is_whole {
        read_more(max_bytes, &mut bytes)?;
    }
    if bytes.len() > max_bytes {
        Err(error!(TooLarge, "io.too-large", path = path.display(), megabytes = max_bytes >> 20))
    } else {
        Ok(bytes)
    }
}

pub(super) fn names_a_file(word: &OsStr) -> bool {
    let path = Path::new(word);
    let has_usual_ending = path
        .extension()
        .is_some_and(|ending| FILE_EXTENSIONS.iter().any(|usual| ending.eq_ignore_ascii_case(usual)));
    // A board such as `../..` is also the name of a folder.
    word == "-" || has_usual_ending || path.exists() && !path.is_dir()
}

fn file_or_text(word: &OsStr, limit: SizeLimit) -> Result<Vec<u8>, Error> {
    if names_a_file(word) { read_whole(Path::new(word), limit) } else { Ok(word.as_encoded_bytes().to_vec()) }
}

/// The text of an option that takes a file or the text itself.
pub(super) fn option_text(word: &OsStr) -> Result<String, Error> {
    Ok(read_text(&file_or_text(word, |_| MAX_OPTION_BYTES)?)?.into_owned())
}

/// The text of a file, or of standard input for `-`.
pub(super) fn file_text(path: &Path, encoding: Option<&str>) -> Result<String, Error> {
    Ok(read_text_as(&read_whole(path, |_| MAX_OPTION_BYTES)?, encoding)?.into_owned())
}

/// Says what is wanted, if a batch is about to wait for typing.
pub(super) fn invite_batch(path: &Path, console: &Console) {
    if path == Path::new("-") && io::stdin().is_terminal() {
        console.remark(&Message::new("input.batch-prompt"));
    }
}

/// Reads typed lines up to an empty one. A pasted text may go on past that, to its goal.
fn prompt(input: io::Stdin, console: &Console) -> io::Result<Vec<u8>> {
    console.remark(&Message::new("text.prompt"));
    // Only a thread can wait for a line with a time limit on every platform.
    let (sender, lines) = mpsc::channel();
    thread::Builder::new().spawn(move || input.lock().split(b'\n').try_for_each(|line| sender.send(line)))?;
    let mut typed = Vec::new();
    let mut may_end = false;
    while let Some(line) = if may_end { lines.recv_timeout(PASTE_GAP).ok() } else { lines.recv().ok() } {
        let line = line?;
        may_end = line.trim_ascii().is_empty() && !typed.trim_ascii().is_empty();
        typed.extend(line);
        typed.push(b'\n');
    }
    Ok(typed)
}

pub(super) fn puzzle_bytes(
    words: &[OsString],
    limit: SizeLimit,
    console: &Console,
) -> Result<Vec<u8>, Error> {
    let standard_input = Path::new("-");
    let words = if words == [standard_input.as_os_str()] { &[] } else { words };
    match words {
        [] if io::stdin().is_terminal() => {
            prompt(claim_standard_input()?, console).map_err(|error| read_error(standard_input, &error))
        }
        [] => read_whole(standard_input, limit),
        _ => file_or_text(&words.join(OsStr::new(" ")), limit),
    }
}

/// The options, with the content of any file that the puzzle's own file names.
pub(super) fn with_named_file<F: huarong::Readable>(
    options: &F::ReadOptions,
    bytes: &[u8],
    words: &[OsString],
) -> Result<F::ReadOptions, Error> {
    let Some(name) = F::named_file(bytes) else { return Ok(options.clone()) };
    let file = words.first().map(Path::new).filter(|path| path.is_file());
    let folder = file.and_then(Path::parent).unwrap_or(Path::new("."));
    // With a folder before it, a file that is called `-` is not standard input.
    let content = read_whole(&Path::new(".").join(folder).join(name), F::max_file_bytes)?;
    Ok(F::with_named_file(options.clone(), content))
}
