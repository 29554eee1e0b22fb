//! Checks a certificate of `kgraph explain`, trusting nothing in it.
//!
//! It shares no code with kgraph, and is meant to be read: `docs/explain.md` has the format, and
//! why each check proves what it does.

mod abstraction;
mod certificate;
mod estimate;
mod positions;
mod puzzle;

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use certificate::{Certificate, Evidence, Meter, Refusal, proved, readable};
use estimate::{End, Estimates, FAR};
use puzzle::Puzzle;

const USAGE: &str = "\
Checks a certificate that `kgraph explain --certificate FILE` wrote.

Usage: kgraph-referee FILE    (or - for standard input)

Exit codes:
  0  the certificate proves its claim
  1  it does not
  2  it cannot be read, or is past the referee's limits";

const MOST_BYTES: u64 = 256 << 20;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (code, words) = match &arguments[..] {
        [flag] if flag == "--help" || flag == "-h" => (0, USAGE.into()),
        [path] => match read(path).and_then(|certificate| judge(&certificate)) {
            Ok(()) => (0, "Accepted: the certificate proves this claim.".into()),
            Err(Refusal::Unproved(why)) => (1, format!("Refused: {why}.")),
            Err(Refusal::Unreadable(why)) => {
                let why = why
                    .chars()
                    .take(300)
                    .map(|letter| if letter.is_control() { ' ' } else { letter });
                (2, format!("error: cannot read the certificate: {}", why.collect::<String>()))
            }
        },
        _ => (2, USAGE.into()),
    };
    // The exit code is the verdict, even if nobody is left to read the words.
    let _ = if code == 2 {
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
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    readable(bytes.len() as u64 <= MOST_BYTES, "it is larger than 256 MiB")?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let certificate: Certificate = serde_json::from_slice(text).map_err(io::Error::from)?;
    readable(certificate.format == 1, "its `format` is not 1; use a newer referee")?;
    Ok(certificate)
}

fn judge(certificate: &Certificate) -> Result<(), Refusal> {
    let puzzle = Puzzle::new(&certificate.puzzle)?;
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
            let stride = if puzzle.lengths_share_parity() { 2 } else { 1 };
            rule_out(&puzzle, &certificate.evidence, Some(i64::from(length) - stride))
        }
        _ => readable(false, "it needs `length` and `moves`, or `\"impossible\": true`"),
    }
}

/// Checks that no solution has `longest` moves or fewer; with `None`, that there is none at all.
fn rule_out(puzzle: &Puzzle, evidence: &Evidence, longest: Option<i64>) -> Result<(), Refusal> {
    let meter = Meter::default();
    let estimates = Estimates::new(puzzle, evidence, &meter)?;
    let bound = estimates.to(End::Goal, &puzzle.start);
    if evidence.permutation_parity {
        proved(puzzle.has_wrong_parity(), "the permutation's parity does not rule a solution out")
    } else if evidence.from_start.is_empty() && evidence.from_goal.is_empty() {
        let is_enough = longest.map_or(bound >= FAR, |longest| bound > longest);
        proved(is_enough, format!("the evidence only shows that a solution needs {bound} moves"))
    } else {
        positions::check(puzzle, evidence, &estimates, longest, &meter)
    }
}
