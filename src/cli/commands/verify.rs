//! `kgraph verify`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use kgraph::front_end::{
    IgnoredLine, amount, compare_with_expected, expected_json, printout, verify_ignoring_remarks,
};
use kgraph::{Expectation, Puzzle, Verdict};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::cli::arguments::{BoardArgs, LabelArgs};
use crate::cli::failure::Failure;
use crate::cli::input::{self, folder};
use crate::cli::messages::{note, warn};
use crate::cli::output::Stdout;
use crate::cli::status::Status;

/// Check one solution, or mark many, and name the first illegal move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph solve guarini | kgraph verify guarini -")]
pub struct VerifyArgs {
    /// A puzzle file, a built-in puzzle's name, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// A file of moves such as `d4-c2` or `1. Nc2`, or - for standard input. Several files, or a
    /// folder of them, get one line each
    #[arg(required = true, value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
}

/// What is reported about one solution.
struct Mark {
    json: Value,
    words: String,
    status: Status,
}

impl VerifyArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        input::at_most_one_stdin(self.solutions.iter().chain([&self.puzzle]).map(|path| &**path))?;
        let source = self.reader.position(&self.puzzle)?;
        out.as_read.clone_from(&source.diagram);
        let puzzle = source.puzzle.clone()?.with_labels(self.labels.labels);
        let (json, lines, status) = match &self.solutions[..] {
            [path] if !path.is_dir() => {
                let Mark { json, words, status } = self.mark(&puzzle, path)?;
                (json, vec![words], status)
            }
            _ => self.mark_all(&puzzle)?,
        };
        if self.json {
            out.json(&json)?;
        } else {
            out.lines(source.as_read().into_iter().chain(lines))?;
        }
        Ok(status)
    }

    /// Marks every file, and returns the JSON, a line for each file, and the worst status.
    fn mark_all(&self, puzzle: &Puzzle) -> Result<(Value, Vec<String>, Status), Failure> {
        let listed = self.solutions.iter().map(|argument| folder::solutions_at(argument));
        let paths: Vec<PathBuf> = listed.flatten_ok().try_collect()?;
        let width = paths.iter().map(|path| input::name(path).width()).max().unwrap_or(0);
        let (mut entries, mut lines, mut worst) = (Vec::new(), Vec::new(), Status::Answered);
        for path in &paths {
            let Mark { mut json, words, status } =
                self.mark(puzzle, path).unwrap_or_else(|failure| {
                    let words = format!("Not read: {}.", failure.summary());
                    Mark { json: failure.to_json(), words, status: failure.status() }
                });
            let name = input::name(path);
            lines.push(format!("{name}{}  {words}", " ".repeat(width - name.width())));
            json["file"] = name.into();
            entries.push(json);
            worst = worst.max(status);
        }
        if !self.json && entries.iter().any(|entry| entry.get("error").is_some()) {
            note(
                "To see what to mend in a file that was not read, verify it alone. A remark that \
                 could be taken for a move, such as `Group B2`, needs a # before it.",
            );
        }
        Ok((json!({"files": entries}), lines, worst))
    }

    fn mark(&self, puzzle: &Puzzle, path: &Path) -> Result<Mark, Failure> {
        let (verdict, ignored_lines) = read_verdict(puzzle, path, self.reader.zero_based)?;
        let mut json = json!(verdict);
        let mut words = in_words(puzzle, &verdict);
        if let (Verdict::Valid(solution), Some(expected)) = (&verdict, puzzle.expectation()) {
            if expected != Expectation::Length(solution.length()) {
                json["expected"] = expected_json(expected);
            }
            words = format!("{words} {}", compare_with_expected(solution.length(), expected));
        }
        if ignored_lines > 0 {
            words = format!("{words} Ignored {} with no move.", amount(&ignored_lines, "lines"));
        }
        let is_valid = matches!(verdict, Verdict::Valid(_));
        Ok(Mark { json, words, status: if is_valid { Status::Answered } else { Status::No } })
    }
}

/// Reads a solution and replays it. It warns of each line that holds no move, and also returns how
/// many of those there were.
pub fn read_verdict(
    puzzle: &Puzzle,
    path: &Path,
    zero_based: bool,
) -> Result<(Verdict, usize), Failure> {
    let (verdict, ignored) =
        input::read(path, |bytes| verify_ignoring_remarks(puzzle, bytes, zero_based))?;
    for IgnoredLine { number, text } in &ignored {
        warn(&format!("{}: ignored line {number}, which holds no move: {text}", input::name(path)));
    }
    Ok((verdict, ignored.len()))
}

pub fn in_words(puzzle: &Puzzle, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Valid(solution) => {
            format!("Valid: {}.", printout::length_in_words(solution, puzzle.setup().metric()))
        }
        Verdict::Illegal { number, line, reason, .. } => {
            let line = line.map(|line| format!(", on line {line},")).unwrap_or_default();
            format!("Not valid: move {number}{line} is illegal: {reason}.")
        }
        Verdict::Unfinished { reason, .. } => format!("Not valid: {reason}."),
    }
}
