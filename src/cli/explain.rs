//! `kgraph explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use kgraph::{ExplainOptions, Explanation, Outcome, Picture, Puzzle};

use super::boards::{heading, start_and_goal};
use super::choices::{PICTURES, by_extension};
use super::ending::{Failure, Status};
use super::expectation::warn_if_unexpected;
use super::file::OutputFile;
use super::labels::LabelArgs;
use super::limits::LimitArgs;
use super::output::Stdout;
use super::source::SourceArgs;
use super::text::{amount, wrapped};
use super::{render, solve};

/// Say why a puzzle takes as long as it does, or has no solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph puzzles four_knights | kgraph explain - -o why.svg \
                        --certificate proof.json")]
pub struct Args {
    /// A puzzle file, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// Also draw the argument, as .svg, .png or .pdf
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// Also write a proof that `kgraph-referee` can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        if self.output.is_some() && self.output == self.certificate {
            return Err(Failure::new(
                "the picture and the certificate are one file",
                "name two files",
            ));
        }
        let format =
            self.output.as_deref().map(|path| by_extension(path, &PICTURES[..3])).transpose()?;
        let [picture_file, certificate_file] = [&self.output, &self.certificate].map(|path| {
            path.as_deref().map(|path| OutputFile::new(path, &[&self.puzzle])).transpose()
        });
        let (picture_file, certificate_file) = (picture_file?, certificate_file?);
        let puzzle = self.source.puzzle(&self.puzzle)?.with_labels(self.labels.labels);
        let mut options = ExplainOptions::default();
        options.certificate = certificate_file.is_some();
        let explanation = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::explain(&puzzle, &options)
        })?;
        // Other text would end up inside such a file.
        let is_quiet = picture_file.iter().chain(&certificate_file).any(OutputFile::is_stdout);
        if self.json && !is_quiet {
            self.labels.print_json(out, puzzle.setup().board(), &explanation)?;
        } else if !is_quiet {
            self.print(out, &puzzle, &explanation)?;
        }
        out.flush()?;
        let outcome = &explanation.answer.outcome;
        warn_if_unexpected(&puzzle, &explanation.answer);
        let mut status = solve::status(outcome);
        let mut written = Vec::new();
        match explanation.certificate.as_ref().zip(certificate_file) {
            Some((Ok(certificate), file)) => {
                file.write(|out| {
                    serde_json::to_writer(&mut *out, certificate)
                        .map_err(io::Error::from)
                        .and_then(|()| writeln!(out))
                })?;
                written.extend(&self.certificate);
            }
            Some((Err(error), _)) => {
                Failure::from(error.clone()).report();
                status = Status::Stopped;
            }
            None => {}
        }
        if let Some((file, format)) = picture_file.zip(format) {
            render::draw(&Picture::of_explanation(&explanation, format)?, &file, &self.limits)?;
            written.extend(&self.output);
        }
        if !self.json && !is_quiet {
            out.lines(written.iter().map(|path| format!("Wrote {}.", path.display())))?;
        }
        Ok(status)
    }

    fn print(
        &self,
        out: &mut Stdout,
        puzzle: &Puzzle,
        explanation: &Explanation,
    ) -> io::Result<()> {
        let (outcome, metric) = (&explanation.answer.outcome, puzzle.setup().metric());
        out.lines(heading(puzzle.setup()))?;
        out.lines(start_and_goal(puzzle, self.labels.labels))?;
        let least = explanation.covered.map(|covered| amount(&covered, &metric.to_string()));
        let claim = least
            .map_or("there is no solution".into(), |least| format!("it takes at least {least}"));
        writeln!(out, "\nWhy {claim}\n")?;
        let argument = explanation.argument();
        let blocks = argument.chunk_by(|one, next| one.starts_with(' ') && next.starts_with(' '));
        let blocks: Vec<Vec<String>> =
            blocks.map(|block| block.iter().flat_map(|line| wrapped(line)).collect()).collect();
        out.lines(blocks.join(&String::new()))?;
        if !matches!(outcome, Outcome::Impossible { .. }) {
            writeln!(out)?;
            let verdict = match outcome {
                Outcome::Optimal { solution, .. } => {
                    format!("A solution of {}", solve::size(solution, metric))
                }
                _ => solve::verdict(outcome, metric),
            };
            out.lines(verdict.lines())?;
        }
        if let Some(solution) = outcome.solution().filter(|solution| solution.length() > 0) {
            writeln!(out)?;
            solve::print_walks(out, puzzle, solution, false)?;
        }
        writeln!(out)?;
        out.lines(wrapped(&explanation.conclusion()))
    }
}
