//! `kgraph check`.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::front_end::{Agreement, amount, expected_json, puzzle_data};
use kgraph::{Answer, ErrorKind, Expectation, Outcome, Puzzle, SolveOptions, harmless};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::cli::arguments::{BoardArgs, LimitArgs};
use crate::cli::failure::Failure;
use crate::cli::input;
use crate::cli::input::folder;
use crate::cli::messages::note;
use crate::cli::output::Stdout;
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;

const AFTER_HELP: &str = "\
Example:
  kgraph check puzzles --timeout 30

Exit codes:
  0  all agree
  1  some puzzle differs from its [expect]
  2  some file is bad, whatever else was found
  3  none differs, but some are unproved";

/// Solve a folder of puzzles, and compare each answer with the one in its file
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("timeout", |timeout| timeout.help("Give each puzzle this long")))]
pub struct CheckArgs {
    /// Puzzle files, or folders whose .toml files are all puzzles
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The result for one file. The greatest grade is the worst, and decides the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Solved(Agreement),
    /// The file could not be read or solved.
    Bad,
}

impl Grade {
    const ALL: [Self; 5] = [
        Self::Solved(Agreement::Agrees),
        Self::Solved(Agreement::Unstated),
        Self::Solved(Agreement::Unproved),
        Self::Solved(Agreement::Differs),
        Self::Bad,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Solved(Agreement::Agrees) => "agrees",
            Self::Solved(Agreement::Unstated) => "unstated",
            Self::Solved(Agreement::Unproved) => "unproved",
            Self::Solved(Agreement::Differs) => "differs",
            Self::Bad => "bad",
        }
    }

    fn status(self) -> Status {
        match self {
            Self::Solved(Agreement::Agrees | Agreement::Unstated) => Status::Answered,
            Self::Solved(Agreement::Unproved) => Status::Stopped,
            Self::Solved(Agreement::Differs) => Status::No,
            Self::Bad => Status::BadInput,
        }
    }
}

/// One file's puzzle with its answer, or why there is none.
struct Checked(Result<(Puzzle, Answer), Failure>);

impl CheckArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let files = self.files()?;
        let names = files.iter().map(|(path, _)| input::name(path)).collect_vec();
        let width = names.iter().map(|name| name.width()).fold("File".len(), usize::max);
        let row = |name: &str, [expected, found, result]: [&str; 3]| {
            let padding = " ".repeat(width - name.width());
            format!("{name}{padding}  {expected:>10}  {found:>14}  {result}")
        };
        if !self.json {
            out.lines([row("File", ["Expected", "Found", "Result"])])?;
        }
        let mut grades = Vec::new();
        let mut entries = Vec::new();
        let mut stops = Vec::new();
        for ((path, failure), name) in files.into_iter().zip(&names) {
            out.flush()?;
            let source = match failure {
                Some(failure) => Err(failure),
                None => self.reader.position(&path),
            };
            let as_read = source.as_ref().ok().and_then(|source| source.diagram.clone());
            let checked = Checked(source.and_then(|source| self.solve(source.puzzle?)));
            match checked.0 {
                Err(Failure::Request(error)) if error.kind() == ErrorKind::Internal => {
                    note(&format!("While checking {}:", harmless(name)));
                    return Err(error.into());
                }
                Err(ref failure) => failure.report(),
                Ok((_, Answer { outcome: Outcome::Stopped { by, .. }, .. })) => stops.push(by),
                Ok(_) => {}
            }
            grades.push(checked.grade());
            if self.json {
                let mut entry = checked.to_json(name);
                if let Some(diagram) = as_read {
                    entry["as_read"] = diagram.into();
                }
                entries.push(entry);
            } else {
                let [expected, found] = checked.in_words();
                out.lines([row(name, [&expected, &found, checked.grade().name()])])?;
            }
        }
        let counts = Grade::ALL
            .map(|grade| (grade.name(), grades.iter().filter(|&&other| other == grade).count()));
        if self.json {
            let counts: Value = counts.into_iter().collect();
            out.json(&json!({"files": entries, "counts": counts}))?;
        } else {
            let tally = counts.iter().filter(|(_, count)| *count > 0);
            let tally = tally.map(|(name, count)| format!("{name}: {count}")).join(", ");
            out.lines([
                String::new(),
                format!("Checked {} ({tally}).", amount(&grades.len(), "files")),
            ])?;
            out.lines(stops.into_iter().map(stop_notice).unique())?;
        }
        Ok(grades.into_iter().max().map_or(Status::Answered, Grade::status))
    }

    /// The files to check. A folder that cannot be listed, or has no puzzles, is returned with its
    /// failure, so that it gets a row too.
    fn files(&self) -> Result<Vec<(PathBuf, Option<Failure>)>, Failure> {
        input::at_most_one_stdin(self.paths.iter().map(PathBuf::as_path))?;
        let listed = |path: &PathBuf| match folder::puzzles_at(path) {
            Ok(files) => files.into_iter().map(|file| (file, None)).collect(),
            Err(failure) => vec![(path.clone(), Some(failure))],
        };
        Ok(self.paths.iter().flat_map(listed).collect())
    }

    fn solve(&self, puzzle: Puzzle) -> Result<(Puzzle, Answer), Failure> {
        let answer = self.limits.watch(|limits| {
            let mut options = SolveOptions::default();
            options.limits = limits;
            kgraph::answer(&puzzle, &options)
        })?;
        Ok((puzzle, answer))
    }
}

impl Checked {
    fn grade(&self) -> Grade {
        let Ok((puzzle, answer)) = &self.0 else { return Grade::Bad };
        Grade::Solved(Agreement::of(puzzle, answer))
    }

    /// What was expected, and what was found.
    fn in_words(&self) -> [String; 2] {
        let Ok((puzzle, answer)) = &self.0 else { return ["-".into(), "-".into()] };
        let length = |length: usize| amount(&length, &puzzle.setup().metric().to_string());
        let expected = match puzzle.expectation() {
            Some(Expectation::Length(expected)) => length(expected),
            Some(_) => "impossible".into(),
            None => "-".into(),
        };
        let found = match &answer.outcome {
            Outcome::Optimal { solution, .. } => length(solution.length()),
            Outcome::Impossible { .. } => "impossible".into(),
            Outcome::Stopped { lower_bound, best: Some(best), .. } => {
                format!("{lower_bound} to {}", best.length())
            }
            Outcome::Stopped { lower_bound, .. } => format!("at least {lower_bound}"),
        };
        [expected, found]
    }

    fn to_json(&self, name: &str) -> Value {
        let mut entry = json!({"file": name, "result": self.grade().name()});
        let (puzzle, answer) = match &self.0 {
            Ok(solved) => solved,
            Err(failure) => {
                entry["error"] = failure.to_json()["error"].take();
                return entry;
            }
        };
        entry["expected"] = puzzle.expectation().map(expected_json).into();
        let report = json!(answer);
        for key in ["status", "metric", "length", "lower_bound", "stopped", "moves"] {
            entry[key] = report[key].clone();
        }
        entry["puzzle"] = puzzle_data(puzzle);
        let meta = puzzle.setup().meta().and_then(|meta| meta.to_string().parse().ok());
        entry["meta"] = meta.map(|table| as_json(toml::Value::Table(table))).into();
        entry
    }
}

/// JSON has no dates and no infinities, so those become text.
fn as_json(value: toml::Value) -> Value {
    match value {
        toml::Value::Table(table) => {
            table.into_iter().map(|(key, value)| (key, as_json(value))).collect()
        }
        toml::Value::Array(items) => items.into_iter().map(as_json).collect(),
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Float(number) if !number.is_finite() => value.to_string().into(),
        _ => json!(value),
    }
}
