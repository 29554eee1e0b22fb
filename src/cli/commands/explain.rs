//! `kgraph explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use kgraph::front_end::{printout, unexpected_answer};
use kgraph::{ExplainOptions, Explanation, Outcome, Picture, PictureFormat, Puzzle};

use crate::cli::arguments::{BoardArgs, LabelArgs, LimitArgs};
use crate::cli::failure::Failure;
use crate::cli::messages::warn;
use crate::cli::output::{OutputFile, Stdout, wrapped};
use crate::cli::picture;
use crate::cli::remedy::stop_advice;
use crate::cli::status::Status;

/// Say why a puzzle takes as many moves as it does, or has no solution
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph explain four_knights -o why.svg \
                        --certificate proof.json")]
pub struct ExplainArgs {
    /// A puzzle file, a built-in puzzle's name, a diagram or FEN, or - for standard input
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
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl ExplainArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        if self.output.is_some() && self.output == self.certificate {
            return Err(Failure::new(
                "the picture and the certificate are one file",
                "name two files",
            ));
        }
        let format = self
            .output
            .as_deref()
            .map(|path| picture::format_of(path, picture::STILL))
            .transpose()?;
        let [picture_file, certificate_file] = [&self.output, &self.certificate].map(|path| {
            path.as_deref().map(|path| OutputFile::new(path, &[&self.puzzle])).transpose()
        });
        let (picture_file, certificate_file) = (picture_file?, certificate_file?);
        let source = self.reader.position(&self.puzzle)?;
        out.as_read = source.diagram;
        let puzzle = source.puzzle?.with_labels(self.labels.labels);
        let mut options = ExplainOptions::default();
        options.certificate = certificate_file.is_some();
        let explanation = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::explain(&puzzle, &options)
        })?;
        // If one of the files is standard output, nothing else may be printed there.
        let is_quiet = picture_file.iter().chain(&certificate_file).any(OutputFile::is_stdout);
        if !self.json && !is_quiet {
            Self::print(out, &puzzle, &explanation)?;
            out.flush()?;
        }
        if let Some(warning) = unexpected_answer(&puzzle, &explanation.answer) {
            warn(&warning);
        }
        let written = self.write_files(&explanation, certificate_file, picture_file.zip(format));
        // The JSON comes after the files, so that it has every warning.
        if self.json && !is_quiet {
            self.labels.print_json(out, puzzle.setup().board(), &explanation)?;
        }
        let written = written?;
        if !self.json && !is_quiet {
            out.lines(written.iter().map(|path| format!("Wrote {}.", path.display())))?;
        }
        Ok(match explanation.certificate {
            Some(Err(_)) => Status::Stopped,
            _ => Status::of(&explanation.answer.outcome),
        })
    }

    /// Writes the certificate and the picture, and returns the paths of those that were written.
    fn write_files(
        &self,
        explanation: &Explanation,
        certificate_file: Option<OutputFile<'_>>,
        picture_file: Option<(OutputFile<'_>, PictureFormat)>,
    ) -> Result<Vec<&PathBuf>, Failure> {
        let mut written = Vec::new();
        match explanation.certificate.as_ref().zip(certificate_file) {
            Some((Ok(certificate), file)) => {
                file.write(|out| {
                    serde_json::to_writer(&mut *out, certificate)?;
                    writeln!(out)
                })?;
                written.extend(&self.certificate);
            }
            Some((Err(error), _)) => Failure::from(error.clone()).report(),
            None => {}
        }
        if let Some((file, format)) = picture_file {
            picture::draw(&Picture::of_explanation(explanation, format)?, &file, &self.limits)?;
            written.extend(&self.output);
        }
        Ok(written)
    }

    fn print(out: &mut Stdout, puzzle: &Puzzle, explanation: &Explanation) -> io::Result<()> {
        let (outcome, metric) = (&explanation.answer.outcome, puzzle.setup().metric());
        out.lines(printout::heading(puzzle.setup()))?;
        out.lines(printout::start_and_goal(puzzle))?;
        for section in explanation.sections() {
            writeln!(out, "\n{}\n", section.heading)?;
            // Paragraphs are separated by a blank line, but the indented rows of a table are not.
            let are_rows =
                |one: &String, next: &String| one.starts_with(' ') && next.starts_with(' ');
            let wrap = |block: &[String]| block.iter().flat_map(|line| wrapped(line)).collect();
            let blocks: Vec<Vec<String>> =
                section.paragraphs.chunk_by(are_rows).map(wrap).collect();
            out.lines(blocks.join(&String::new()))?;
        }
        if !matches!(outcome, Outcome::Impossible { .. }) {
            writeln!(out)?;
            let verdict = match outcome {
                Outcome::Optimal { solution, .. } => {
                    vec![format!("A solution of {}", printout::length_in_words(solution, metric))]
                }
                _ => printout::verdict(outcome, metric, stop_advice),
            };
            out.lines(verdict)?;
        }
        if let Some(solution) = outcome.solution().filter(|solution| solution.length() > 0) {
            out.lines(printout::layout_of_moves(solution))?;
            writeln!(out)?;
            out.lines(printout::walks(puzzle, solution, printout::Boards::Omitted))?;
        }
        Ok(())
    }
}
