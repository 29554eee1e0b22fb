//! The library and the binary, used as their users use them.

mod checking;
mod design;
mod differential;
mod distance;
mod distinct;
mod docs;
mod dresses;
mod explaining;
mod figures;
mod graph_files;
mod graphs;
mod labels;
mod limits;
mod narrow;
mod output;
mod packs;
mod pasting;
mod pictures;
mod playing;
mod posing;
mod reading;
mod referee;
mod routes;
mod solving;
mod structure;
mod tours;
mod verifying;
mod wrapping;

use std::io::Write;
use std::process::{Command, Stdio};

use kgraph::{Board, Wrap};

const FOUR_KNIGHTS: &str = include_str!("../../puzzles/four_knights.toml");

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kgraph"));
    // Windows takes either slash in a path, and a backslash would be read as an escape.
    let arguments = if cfg!(windows) { arguments.replace('\\', "/") } else { arguments.into() };
    command
        .args(shlex::split(&arguments).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments never reads its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    // Whether these appear depends on the machine's speed.
    let err = String::from_utf8(output.stderr).unwrap();
    let err = err.split_inclusive('\n').filter(|line| !line.starts_with("progress: ")).collect();
    Run { code: output.status.code().unwrap(), out: String::from_utf8(output.stdout).unwrap(), err }
}

fn kgraph(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input)
}

/// A board with about one square in `one_in` missing.
fn random_board(rng: &mut fastrand::Rng, files: usize, ranks: usize, one_in: usize) -> Board {
    let full = Board::rectangle(files, ranks).unwrap();
    full.without(full.squares().skip(1).filter(|_| rng.usize(..one_in) == 0))
}

/// Half the time none.
fn random_wrap(rng: &mut fastrand::Rng) -> Wrap {
    [Wrap::Files, Wrap::Ranks, Wrap::Both].get(rng.usize(..6)).copied().unwrap_or_default()
}
