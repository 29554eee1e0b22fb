//! `kgraph explore`.

use std::io::{self, Write};
use std::path::PathBuf;

use kgraph::front_end::{amount, printout};
use kgraph::{Census, Setup, SurveyOptions, grouped};

use crate::cli::arguments::{BoardArgs, LimitArgs};
use crate::cli::failure::Failure;
use crate::cli::output::Stdout;
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;

/// Count the reachable positions at each distance from the start
#[derive(clap::Args)]
#[command(mut_arg("goal", |flag| flag.hide(true)))]
#[command(after_help = "Example:\n  kgraph explore four_knights")]
pub struct ExploreArgs {
    /// A puzzle file, a built-in puzzle's name, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// Also show up to 100 of the positions farthest from the start
    #[arg(long)]
    farthest: bool,
    /// Also find the greatest distance between two reachable positions
    #[arg(long)]
    diameter: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl ExploreArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let source = self.reader.position(&self.puzzle)?;
        out.as_read.clone_from(&source.diagram);
        let setup = &source.setup;
        let mut options = SurveyOptions::default();
        options.farthest = self.farthest;
        options.diameter = self.diameter;
        let census = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::survey(setup, &options)
        })?;
        if self.json {
            out.json(&census)?;
        } else {
            out.lines(source.as_read())?;
            print(out, setup, &census)?;
            print_extremes(out, setup, &census)?;
        }
        let stopped = census.stopped.or(census.diameter.and_then(|diameter| diameter.stopped));
        Ok(if stopped.is_some() { Status::Stopped } else { Status::Answered })
    }
}

/// Prints the number of positions at each distance, as a table with bars.
fn print(out: &mut Stdout, setup: &Setup, census: &Census) -> io::Result<()> {
    // The longest bar has 50 characters, and a character can be filled in eighths.
    const BAR_EIGHTHS: usize = 50 * 8;
    out.lines(printout::heading(setup))?;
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

/// Prints the diameter and the farthest positions, if they were asked for.
fn print_extremes(out: &mut Stdout, setup: &Setup, census: &Census) -> io::Result<()> {
    let metric = setup.metric().to_string();
    if let Some(diameter) = census.diameter {
        let least = diameter.at_least;
        let size = match diameter.at_most {
            Some(most) if most == least => amount(&most, &metric),
            Some(most) => format!("between {} and {}", grouped(&least), amount(&most, &metric)),
            None => format!("at least {}", amount(&least, &metric)),
        };
        writeln!(out, "The diameter, the greatest distance between two of them, is {size}.")?;
        // If the count itself was stopped, the notice has been printed already.
        if census.stopped.is_none() {
            out.lines(diameter.stopped.map(stop_notice))?;
        }
    }
    if let Some(farthest) = &census.farthest {
        let depth = census.depths.len() - 1;
        let count = amount(&census.depths[depth], "positions");
        let shown = if farthest.len() < census.depths[depth] {
            format!("{} of the", farthest.len())
        } else {
            "The".into()
        };
        writeln!(out, "\n{shown} {count} at {}:", amount(&depth, &metric))?;
        out.lines(farthest.iter().map(|diagram| format!("  {diagram}")))?;
    }
    Ok(())
}
