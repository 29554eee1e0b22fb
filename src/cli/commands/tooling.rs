//! `kgraph schema`, `completions` and `man`: support for editors and shells.

use std::io::Write;

use clap_mangen::Man;

use crate::cli::failure::Failure;
use crate::cli::output::Stdout;
use crate::cli::status::Status;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph completions bash > kgraph.bash")]
pub struct CompletionArgs {
    /// The shell that will load it
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl CompletionArgs {
    pub fn run(self, out: &mut Stdout, command: &mut clap::Command) -> Result<Status, Failure> {
        // The generator panics on a failed write, which a buffer never has.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, command, "kgraph", &mut script);
        out.write_all(&script)?;
        Ok(Status::Answered)
    }
}

pub fn schema(out: &mut Stdout) -> Result<Status, Failure> {
    out.write_all(kgraph::json_schema().as_bytes())?;
    Ok(Status::Answered)
}

/// Prints the manual as one page of roff, with a section for each command.
pub fn man(out: &mut Stdout, command: clap::Command) -> Result<Status, Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    let mut text = Vec::new();
    for subcommand in command.get_subcommands() {
        writeln!(out, ".SH \"KGRAPH {}\"", subcommand.get_name().to_uppercase())?;
        let page = Man::new(subcommand.clone());
        for section in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ] {
            text.clear();
            section(&page, &mut text)?;
            // The headings of a command's own page become subheadings (`.SS`), and its examples
            // become a plain paragraph (`.PP`).
            out.lines(
                String::from_utf8_lossy(&text)
                    .replace(".SH EXTRA", ".PP")
                    .lines()
                    .map(|line| line.replace(".SH ", ".SS ")),
            )?;
        }
    }
    text.clear();
    page.render_extra_section(&mut text)?;
    out.lines(String::from_utf8_lossy(&text).replace(".SH EXTRA", ".SH NOTES").lines())?;
    Ok(Status::Answered)
}
