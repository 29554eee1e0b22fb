//! `kgraph explore`.

use std::io::{self, Write};
use std::path::PathBuf;

use kgraph::{Census, Setup};

use super::boards::heading;
use super::ending::{Failure, Status};
use super::input;
use super::limits::{LimitArgs, stop_notice};
use super::output::Stdout;
use super::text::{amount, grouped};

/// Count the reachable positions at each distance from the start
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph puzzles four_knights | kgraph explore -")]
pub struct Args {
    /// A puzzle file, or - for standard input
    puzzle: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let setup = input::file(&self.puzzle)?.setup;
        let census = self.limits.watch(|limits| kgraph::explore(&setup, &limits))?;
        if self.json {
            out.json(&census)?;
        } else {
            print(out, &setup, &census)?;
        }
        Ok(if census.stopped.is_some() { Status::Stopped } else { Status::Answered })
    }
}

fn print(out: &mut Stdout, setup: &Setup, census: &Census) -> io::Result<()> {
    const BAR_EIGHTHS: usize = 50 * 8;
    out.lines(heading(setup))?;
    let metric = setup.metric().to_string();
    let largest = census.depths.iter().copied().fold(1, usize::max);
    let width = grouped(&largest).len().max("positions".len());
    writeln!(out, "{metric}  {:>width$}", "positions")?;
    for (depth, count) in census.depths.iter().enumerate() {
        let eighths = (count * BAR_EIGHTHS).div_ceil(largest);
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(out, "{depth:5}  {:>width$}  {bar}", grouped(count))?;
    }
    let positions = amount(&census.positions(), "positions");
    let farthest = amount(&(census.depths.len() - 1), &metric);
    match census.stopped {
        None => writeln!(out, "\n{positions} can be reached, the farthest in {farthest}."),
        Some(stop) => writeln!(
            out,
            "\n{positions} can be reached within {farthest}, and there may be more.\n{}",
            stop_notice(stop)
        ),
    }
}
