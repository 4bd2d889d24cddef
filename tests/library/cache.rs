use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use huarong::search::{Limit, Limits, Outcome, Task, Verdict};
use huarong::tiles::Puzzle;
use huarong::{Cache, Direction, Solver};
use tempfile::TempDir;

/// A board that needs exactly one table.
const HARDEST_3X3: &str = "867254301";

/// Progress is reported ten times a second, so a job held for this long reports the next thing that it does.
const UNTIL_PER_REPORT_IS_DUE: Duration = Duration::from_millis(250);

fn length(text: &str, folder: &Path) -> usize {
    let outcome = Solver::new().cache(Cache::at(folder)).solve(&text.parse::<Puzzle>().unwrap()).unwrap();
    outcome.solution().unwrap().moves.len()
}

fn tables(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "table")).collect()
}

#[test]
fn a_damaged_table_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(length(HARDEST_3X3, folder.path()), 31);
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
        assert_eq!(length(HARDEST_3X3, folder.path()), 31);
        assert_eq!(fs::read(&table).unwrap(), whole);
    }
}

/// A solver at work on another thread. It stands still at each report of progress, so a test decides what
/// happens in which order.
struct Job {
    pauses: Receiver<Pause>,
    thread: JoinHandle<Outcome<Direction>>,
}

/// The job goes on when this is dropped.
struct Pause {
    task: Task,
    _resume: Sender<()>,
}

impl Job {
    fn start(cache: &Cache, limits: Limits) -> Self {
        let (reporter, pauses) = mpsc::channel();
        let limits = limits.threads(1).on_progress(move |progress| {
            let (resume, resumed) = mpsc::channel();
            drop(reporter.send(Pause { task: progress.task, _resume: resume }));
            let _ = resumed.recv();
        });
        let solver = Solver::new().cache(cache.clone()).limits(limits);
        let thread = thread::spawn(move || solver.solve(&HARDEST_3X3.parse::<Puzzle>().unwrap()).unwrap());
        Self { pauses, thread }
    }

    /// Lets the job run until it reports `task`.
    #[track_caller]
    fn pause_at(&self, task: Task) -> Pause {
        let Some(pause) = self.pauses.iter().find(|pause| pause.task == task) else {
            panic!("the job ended without reporting `{task}`")
        };
        pause
    }

    fn finish(self) -> Outcome<Direction> {
        drop(self.pauses);
        self.thread.join().unwrap()
    }

    #[track_caller]
    fn assert_solves(self) {
        let outcome = self.finish();
        assert_eq!(outcome.solution().map(|solution| solution.moves.len()), Some(31), "{outcome:?}");
    }
}

/// A cache folder as another process leaves it while building: the table is missing and its lock is held.
struct BusyFolder {
    folder: TempDir,
    table: PathBuf,
    /// What the table's file will hold.
    contents: Vec<u8>,
    lock: File,
}

impl BusyFolder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(length(HARDEST_3X3, folder.path()), 31);
        let [table] = tables(folder.path()).try_into().unwrap();
        let contents = fs::read(&table).unwrap();
        fs::remove_file(&table).unwrap();
        let lock = File::create(table.with_extension("lock")).unwrap();
        lock.lock().unwrap();
        Self { folder, table, contents, lock }
    }

    fn cache(&self) -> Cache {
        Cache::at(self.folder.path())
    }
}

#[test]
fn a_solver_waits_for_another_process_and_reads_its_table() {
    let busy = BusyFolder::new();
    let job = Job::start(&busy.cache(), Limits::new());
    let waiting = job.pause_at(Task::Wait);
    assert!(!busy.table.exists());

    // The other process finishes. Its file gets a date that no new file could have.
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    fs::write(&busy.table, &busy.contents).unwrap();
    File::options().write(true).open(&busy.table).unwrap().set_modified(long_ago).unwrap();
    busy.lock.unlock().unwrap();
    drop(waiting);

    job.assert_solves();
    assert_eq!(fs::metadata(&busy.table).unwrap().modified().unwrap(), long_ago, "it was built again");
}

#[test]
fn a_solver_holds_the_lock_while_it_builds() {
    let busy = BusyFolder::new();
    let job = Job::start(&busy.cache(), Limits::new());
    let waiting = job.pause_at(Task::Wait);

    // The other process dies without leaving a table.
    busy.lock.unlock().unwrap();
    thread::sleep(UNTIL_PER_REPORT_IS_DUE);
    drop(waiting);

    let building = job.pause_at(Task::Table);
    assert!(matches!(busy.lock.try_lock(), Err(TryLockError::WouldBlock)), "the lock is free");
    drop(building);

    job.assert_solves();
    assert_eq!(fs::read(&busy.table).unwrap(), busy.contents);
    busy.lock.try_lock().expect("the lock is given back");
}

#[test]
fn solvers_with_one_cache_wait_for_one_copy_of_a_table() {
    let busy = BusyFolder::new();
    let cache = busy.cache();
    let first = Job::start(&cache, Limits::new());
    let first_waiting = first.pause_at(Task::Wait);

    // With the file's lock free, only the first job's claim in memory can make the second wait.
    busy.lock.unlock().unwrap();
    let no_memory = || Limits::new().max_memory_mb(0);
    let second = Job::start(&cache, no_memory());
    let second_waiting = second.pause_at(Task::Wait);

    drop(first_waiting);
    first.assert_solves();
    drop(second_waiting);
    second.assert_solves();

    // The second had no memory for a copy of its own, as a job with another cache shows.
    let stranger = Job::start(&busy.cache(), no_memory());
    assert_eq!(stranger.finish().verdict, Verdict::Stopped(Limit::Memory, None));
}

#[test]
fn solvers_that_race_for_a_table_all_answer() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(length("0 5 3 2 1/9 4 8 7 6", folder.path()), 55));
        }
    });
    assert!(!tables(folder.path()).is_empty());
}

#[test]
fn an_unusable_folder_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(length(HARDEST_3X3, &file.path().join("below-a-file")), 31);
}

#[test]
fn an_easy_board_builds_no_table() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(length("1 2 3 4/5 6 7 8/0 10 11 12/9 13 14 15", folder.path()), 4);
    assert_eq!(tables(folder.path()), Vec::<PathBuf>::new());
}

/// Forks, as Python's `multiprocessing` does, while another thread is building a table.
#[cfg(all(target_os = "linux", feature = "cli"))]
mod forks {
    use std::io::{Read, Write};
    use std::os::unix::net::UnixStream;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    /// Makes a failure of what would be an endless wait.
    const PATIENCE: Duration = Duration::from_secs(60);

    /// Runs `work` in a child process.
    #[allow(unsafe_code)]
    fn fork(work: impl FnOnce()) {
        // SAFETY: glibc keeps its allocator and threads usable in a child, which never returns into the test runner.
        unsafe {
            if libc::fork() == 0 {
                libc::_exit(catch_unwind(AssertUnwindSafe(work)).is_err().into());
            }
        }
    }

    /// A job that stands still in the middle of a build, and holds the table's slot and its file's lock.
    fn begin_build(busy: &BusyFolder, cache: &Cache) -> (Job, Pause) {
        let job = Job::start(cache, Limits::new());
        let waiting = job.pause_at(Task::Wait);
        busy.lock.unlock().unwrap();
        thread::sleep(UNTIL_PER_REPORT_IS_DUE);
        drop(waiting);
        let building = job.pause_at(Task::Table);
        (job, building)
    }

    fn send_length(cache: &Cache, mut socket: &UnixStream) {
        let solver = Solver::new().cache(cache.clone()).limits(Limits::new().timeout(PATIENCE));
        let outcome = solver.solve(&HARDEST_3X3.parse::<Puzzle>().unwrap()).unwrap();
        socket.write_all(&[outcome.solution().map_or(0, |solution| solution.moves.len() as u8)]).unwrap();
    }

    fn receive(mut socket: &UnixStream) -> u8 {
        let mut byte = [0];
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.read_exact(&mut byte).expect("the other process answers");
        byte[0]
    }

    #[test]
    fn a_child_gets_the_table_that_its_parent_was_building() {
        let busy = BusyFolder::new();
        let cache = busy.cache();
        let (ours, theirs) = UnixStream::pair().unwrap();
        let (job, building) = begin_build(&busy, &cache);
        fork(|| send_length(&cache, &theirs));
        drop(building);
        job.assert_solves();
        assert_eq!(receive(&ours), 31);
    }

    #[test]
    fn a_child_builds_the_table_itself_if_its_parent_dies() {
        let busy = BusyFolder::new();
        let cache = busy.cache();
        let (ours, theirs) = UnixStream::pair().unwrap();
        fork(|| {
            let build = begin_build(&busy, &cache);
            fork(|| send_length(&cache, &theirs));
            std::mem::forget(build);
        });
        assert_eq!(receive(&ours), 31);
    }

    #[test]
    fn an_idle_child_does_not_keep_the_lock() {
        let busy = BusyFolder::new();
        let (mut ours, theirs) = UnixStream::pair().unwrap();
        let (job, building) = begin_build(&busy, &busy.cache());
        fork(|| assert_eq!(receive(&theirs), 0));
        drop(building);
        job.assert_solves();
        let is_free = busy.lock.try_lock().is_ok();
        ours.write_all(&[0]).unwrap();
        assert!(is_free);
    }
}
