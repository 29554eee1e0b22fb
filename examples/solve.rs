//! Solves a puzzle within a time limit, and handles each outcome.

use std::time::Duration;

use kgraph::{Limits, Outcome, Puzzle, SolveOptions, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The text of a puzzle file: three black and three white knights must swap places on 3x4.
    let puzzle: Puzzle = r#"start = "BBB/.../.../WWW""#.parse()?;
    let mut options = SolveOptions::default();
    options.limits = Limits::default().timeout(Duration::from_secs(10));
    match solve(&puzzle, &options)? {
        Outcome::Optimal { solution, .. } => {
            for step in solution.moves() {
                println!("{step}");
            }
        }
        Outcome::Impossible { reason, .. } => println!("There is no solution: {reason}."),
        Outcome::Stopped { by, lower_bound, .. } => {
            println!("Stopped by {by}; it takes at least {lower_bound} moves.");
        }
    }
    Ok(())
}
