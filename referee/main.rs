//! Checks a certificate of `kgraph explain`, trusting nothing in it.
//!
//! This program shares no code with kgraph, so that a fault in kgraph's search cannot hide itself.
//! It is meant to be read. `docs/certificates.md` describes the format of a certificate.
//!
//! A certificate claims either that a given solution is a shortest one, or that there is no
//! solution. The referee replays the solution, if there is one, and then checks that the evidence
//! rules out every shorter solution.
//!
//! | Module | Its job |
//! |---|---|
//! | `certificate`, `refusal` | the JSON of the file; the reasons for refusing it |
//! | `board`, `puzzle`, `describe` | the grid or graph; the rules of a move; the puzzle in words |
//! | `parity` | the two arguments from parity |
//! | `abstraction`, `estimate` | lower bounds from smaller puzzles, and from prices |
//! | `groups` | a lower bound from the moves that a few pieces need by themselves |
//! | `positions` | lists of positions that no short solution can leave |

mod abstraction;
mod board;
mod certificate;
mod describe;
mod estimate;
mod groups;
mod parity;
mod positions;
mod puzzle;
mod refusal;

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use certificate::{Certificate, Evidence};
use estimate::Estimates;
use puzzle::{End, FAR, Puzzle};
use refusal::{Meter, Refusal, proved, readable};

const USAGE: &str = "\
Checks a certificate that `kgraph explain --certificate FILE` wrote.

Usage: kgraph-referee FILE    (or - for standard input)

Exit codes:
  0  the certificate proves its claim
  1  it does not
  2  it cannot be read, or is past the referee's limits";

const MAX_BYTES: u64 = 256 << 20;

// The exit codes.
const SUCCESS: u8 = 0;
const UNPROVED: u8 = 1;
const UNREADABLE: u8 = 2;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (code, words) = match &arguments[..] {
        [flag] if flag == "--help" || flag == "-h" => (SUCCESS, USAGE.into()),
        [path] => match read(path).and_then(|certificate| judge(&certificate)) {
            Ok(()) => (SUCCESS, "Accepted: the certificate proves this claim.".into()),
            Err(Refusal::Unproved(why)) => (UNPROVED, format!("Refused: {why}.")),
            Err(Refusal::Unreadable(why)) => {
                // The reason may quote the file, which must not send commands to the terminal.
                let why = why
                    .chars()
                    .take(300)
                    .map(|letter| if letter.is_control() { ' ' } else { letter });
                (
                    UNREADABLE,
                    format!("error: cannot read the certificate: {}", why.collect::<String>()),
                )
            }
        },
        _ => (UNREADABLE, USAGE.into()),
    };
    // The exit code is the verdict, so a failure to print, as into a closed pipe, is ignored.
    let _ = if code == UNREADABLE {
        writeln!(io::stderr(), "{words}")
    } else {
        writeln!(io::stdout(), "{words}")
    };
    ExitCode::from(code)
}

fn read(path: &std::ffi::OsStr) -> Result<Certificate, Refusal> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    readable(bytes.len() as u64 <= MAX_BYTES, "it is larger than 256 MiB")?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let certificate: Certificate = serde_json::from_slice(text).map_err(io::Error::from)?;
    readable(
        matches!(certificate.format, 1 | 2),
        "its `format` is not 1 or 2; use a newer referee",
    )?;
    Ok(certificate)
}

/// Prints the puzzle and the claim, and checks the claim.
fn judge(certificate: &Certificate) -> Result<(), Refusal> {
    let puzzle = Puzzle::new(&certificate.puzzle, certificate.format)?;
    let announce = |claim: &str| {
        let _ = writeln!(io::stdout(), "{puzzle}\nClaim: {claim}.");
    };
    match (certificate.impossible, certificate.length, &certificate.moves) {
        (true, None, None) => {
            announce("there is no solution");
            rule_out(&puzzle, &certificate.evidence, None)
        }
        (true, ..) => proved(false, "it claims both a solution and that there is none"),
        (false, Some(length), Some(moves)) => {
            announce(&format!("the shortest solution has length {length}"));
            proved(moves.len() == length as usize, "`length` is not the number of `moves`")?;
            puzzle.replay(moves)?;
            // If all lengths have the same parity, the next shorter solution would be shorter by 2.
            let stride = if parity::lengths_share_parity(&puzzle) { 2 } else { 1 };
            rule_out(&puzzle, &certificate.evidence, Some(i64::from(length) - stride))
        }
        _ => readable(false, "it needs `length` and `moves`, or `\"impossible\": true`"),
    }
}

/// Checks that no solution has `longest` moves or fewer. With `None`, checks that there is no
/// solution at all.
fn rule_out(puzzle: &Puzzle, evidence: &Evidence, longest: Option<i64>) -> Result<(), Refusal> {
    let meter = Meter::default();
    let estimates = Estimates::new(puzzle, evidence, &meter)?;
    let by_groups = groups::total(puzzle, &evidence.groups, &meter)?;
    let bound = estimates.to(End::Goal, &puzzle.start).max(by_groups);
    if evidence.permutation_parity {
        proved(
            parity::has_wrong_parity(puzzle),
            "the permutation's parity does not rule a solution out",
        )
    } else if evidence.from_start.is_empty() && evidence.from_goal.is_empty() {
        let is_enough = longest.map_or(bound >= FAR, |longest| bound > longest);
        proved(is_enough, format!("the evidence only shows that a solution needs {bound} moves"))
    } else {
        positions::check(puzzle, evidence, &estimates, longest, &meter)
    }
}
