//! Tiles for the solver and the lab.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use super::model::TileModel;
use super::options::{COUNT_BLANK, FAMILY, counts_blank};
use super::read::{ReadOptions, read_goal};
use super::{Board, Generator, Goal, Notation, Puzzle, tuned};
use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::{Direction, Size};
use crate::base::message::{Message, message};
use crate::search::{JobError, Meter, Outcome};
use crate::solver::{
    Diagram, Draw, Family, FamilyOption, Notate, Readable, Reading, Settings, Solver, repeat,
};

/// 1,814,400 positions. The next size has 240 million.
const MAX_AUDITED_CELLS: usize = 10;
/// A comparison builds tables unasked only where that takes moments.
const MAX_CELLS_FOR_QUICK_TABLES: usize = 16;

impl Notate for Puzzle {
    type Position = Board;
    type SolutionMove = Direction;

    fn format_start(&self) -> String {
        self.start().write()
    }

    fn format_goal(&self) -> String {
        self.goal().write()
    }

    fn format_solution(&self, moves: &[Direction]) -> Vec<Cow<'static, str>> {
        self.write_moves(moves)
    }

    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        // Collecting would sort, which shows in a batch of small boards.
        let mut facts = Map::new();
        facts.insert("notation".into(), self.notation.name().into());
        facts
    }

    fn notation_key(&self) -> Vec<Message> {
        vec![Message::new(match self.written_as() {
            Notation::Blank => "lab.moves-blank",
            Notation::Tile => "lab.moves-tile",
            Notation::Number => "lab.moves-number",
        })]
    }

    fn glossary(&self) -> Vec<Message> {
        [vec![self.parity_argument()], self.notation_key()].concat()
    }
}

impl Draw for Puzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        [self.start().diagram(), self.goal().diagram()]
    }
}

impl Family for Puzzle {
    type Model<'a> = TileModel<'a>;

    const FAMILY: &'static str = FAMILY;
    const SWITCHES: &'static [FamilyOption] = &[COUNT_BLANK];

    fn unsolvable_reason(&self) -> Option<&'static str> {
        (!self.start().reaches(self.goal())).then_some("parity")
    }

    fn unsolvable_facts(&self) -> Map<String, Value> {
        let inversions = json!({"start": self.start().inversions(), "goal": self.goal().inversions()});
        let goals = json!(Goal::reachable_from(self.start()));
        Map::from_iter([("inversions".to_owned(), inversions), ("solvable_goals".to_owned(), goals)])
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Direction>, Error> {
        Ok(tuned::solve(self, settings))
    }

    fn optimal_path_from(
        &self,
        from: &Board,
        farther: Option<&Board>,
        settings: &Settings,
    ) -> Option<Result<Outcome<Board>, Error>> {
        let outcome = tuned::prove(
            from,
            self.goal(),
            farther.map(Board::blank),
            settings,
            &Meter::start(&settings.limits),
        );
        let mut board = from.clone();
        let after = |direction| {
            board.slide(direction);
            board.clone()
        };
        Some(Ok(outcome.map_moves(|moves| moves.into_iter().map(after).collect())))
    }

    fn model(&self, settings: &Settings, tables: Option<&Meter>) -> Result<TileModel<'_>, JobError> {
        TileModel::new(self, settings, tables)
    }

    fn usual_runs(&self, settings: &Settings) -> Vec<&'static str> {
        let size = self.start().size();
        let mut runs = vec!["astar:zero", "astar:misplaced", "astar:manhattan"];
        if size == Size::new(3, 3) {
            runs.push("astar:sequence");
        }
        runs.push("astar:linear-conflict");
        // A pattern database has no form that counts the blank.
        if size.cells() <= MAX_CELLS_FOR_QUICK_TABLES && !counts_blank(settings) {
            runs.push("astar:pattern-database");
        }
        runs
    }

    fn check_auditable(&self) -> Result<(), Error> {
        let size = self.start().size();
        if size.cells() > MAX_AUDITED_CELLS {
            return Err(error!(TooLarge, "lab.audit-too-large", size = size, most = MAX_AUDITED_CELLS));
        }
        Ok(())
    }

    /// The even depths up to 24, as in Russell and Norvig's table, or as far as a small board goes.
    fn sample_depths(&self) -> Vec<usize> {
        let deepest = match self.start().size().cells() {
            4 => 6,
            6 => 20,
            _ => 24,
        };
        (2..=deepest).step_by(2).collect()
    }

    fn draw_samples(
        &self,
        depth: usize,
        count: usize,
        seed: u64,
        settings: &Settings,
    ) -> Result<Vec<Self>, JobError> {
        let mut generator = Generator::new(self.goal().clone(), seed);
        repeat(settings, count, |solver| {
            Ok(Self::new(generator.at_distance(depth, solver)?, self.goal().clone())?)
        })
    }
}

/// A board that a spreadsheet has taken for a number, and whether a 0 had to be put back. Such a program drops the 0
/// of 023184765, and may write 2.3184765E+07.
fn restore_cell(cell: &str) -> (String, bool) {
    let is_scientific = cell.contains('.') && cell.len() > 9;
    let digits = match cell.parse::<f64>() {
        Ok(number) if is_scientific && (1e7..1e9).contains(&number) && number.fract() == 0.0 => {
            number.to_string()
        }
        _ => cell.to_owned(),
    };
    let has_lost_zero = digits.len() == 8 && ('1'..='8').all(|tile| digits.contains(tile));
    (if has_lost_zero { format!("0{digits}") } else { digits }, has_lost_zero)
}

impl Readable for Puzzle {
    type ReadOptions = ReadOptions;

    fn max_file_bytes(beginning: &[u8]) -> usize {
        crate::camera::board::max_file_bytes(beginning, Self::MAX_BYTES)
    }

    fn with_encoding(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }

    fn read_line(line: &str, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read_line(line, options)
    }

    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        options.goal = goal.map(|cell| restore_cell(cell).0).or(options.goal);
        let mut reading = match start {
            Some(cell) => Self::read_line(&restore_cell(cell).0, &options)?,
            None => Self::read(shared.unwrap_or_default(), &options)?,
        };
        if start.into_iter().chain(goal).any(|cell| restore_cell(cell).1) {
            reading.notes.push(message!("marks.lost-zero"));
        }
        Ok(reading)
    }

    fn check_options(options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        super::model::check_heuristic(&solver.settings)?;
        match options.goal.as_deref().map(|goal| read_goal(goal, None)) {
            // A flat list may yet get its size from the start.
            Some(Err(error)) if error.code() != ErrorCode::NeedsSize => Err(error),
            _ => Ok(()),
        }
    }
}
