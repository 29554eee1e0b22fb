//! Runs what the manual and `--help` show.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::{Run, command, kgraph, run};

/// Each fenced block of the README and the docs, as its language and its text.
fn blocks() -> Vec<(String, String)> {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let pages = pages
        .sorted()
        .chain(["README.md".into()])
        .map(|path| fs::read_to_string(path).unwrap())
        .join("\n");
    pages
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .map(|(language, text)| (language.into(), text.into()))
        .collect()
}

/// A folder with what a checkout has.
fn workspace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("docs")).unwrap();
    fs::create_dir(folder.path().join("puzzles")).unwrap();
    for path in fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path()) {
        fs::copy(&path, folder.path().join(&path)).unwrap();
    }
    folder
}

/// Runs the `kgraph` commands at the head of a pipeline. Each must end with exit code 0, unless a
/// comment on the line names another for the last one, as `# exit code 1` does.
fn pipeline(line: &str, folder: &Path) -> Run {
    let named_code = line.split_once("exit code ").map(|(_, rest)| rest[..1].parse().unwrap());
    let line = line.split(" #").next().unwrap().replace("cargo run --release --", "kgraph");
    let (line, target) = line
        .split_once(" > ")
        .map_or((line.as_str(), None), |(line, target)| (line, Some(target.trim())));
    let mut last = Run { code: 0, out: String::new(), err: String::new() };
    let stages = line.split(" | ").map_while(|stage| stage.strip_prefix("kgraph "));
    // The studio runs until it is ended, and has its tests in `web/`.
    let stages = stages.filter(|arguments| !arguments.starts_with("studio")).collect_vec();
    for (index, arguments) in stages.iter().enumerate() {
        last = run(command(arguments).current_dir(folder), &last.out);
        let wanted = named_code.filter(|_| index + 1 == stages.len()).unwrap_or(0);
        // Whether a time limit is reached depends on the machine.
        let was_too_slow = last.code == 3 && arguments.contains("--timeout");
        assert!(
            last.code == wanted && last.err.is_empty() || was_too_slow,
            "{line}\nexit code {}\n{}",
            last.code,
            last.err
        );
    }
    if let Some(target) = target {
        fs::write(folder.join(target), &last.out).unwrap();
    }
    last
}

#[test]
fn commands_in_the_manual_run_and_print_what_it_shows() {
    let (folder, mut count) = (workspace(), 0);
    for (language, text) in blocks() {
        if language == "sh" {
            for line in text.lines().filter(|line| {
                line.starts_with("kgraph ") || line.starts_with("cargo run --release -- ")
            }) {
                pipeline(line, folder.path());
                count += 1;
            }
        }
        for example in text.split("$ ").skip(1).filter(|_| language == "console") {
            let (line, shown) = example.split_once('\n').unwrap();
            assert_eq!(pipeline(line, folder.path()).out.trim_end(), shown.trim_end(), "{line}");
        }
    }
    assert!(count >= 20, "{count}");
}

#[test]
fn puzzles_in_the_manual_have_the_answers_that_they_expect() {
    let files = blocks()
        .into_iter()
        .filter(|(language, text)| language == "toml" && text.contains("start"))
        .collect_vec();
    assert!(files.len() >= 6);
    for (_, text) in files {
        let solved = kgraph("solve -", &text);
        let wanted = i32::from(text.contains("impossible = true"));
        assert!(
            text.contains("[expect]") && solved.code == wanted && solved.err.is_empty(),
            "{text}\n{}",
            solved.err
        );
    }
}

#[test]
fn each_command_has_an_example_that_runs_and_a_part_in_the_manual_page() {
    let (help, manual, folder) = (kgraph("--help", "").out, kgraph("man", "").out, workspace());
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect_vec();
    assert_eq!(commands.len(), 16);
    for name in commands {
        let help = kgraph(&format!("{name} --help"), "").out;
        let examples = help
            .split("\nExample")
            .nth(1)
            .unwrap()
            .lines()
            .skip(1)
            .map(|line| pipeline(line.trim(), folder.path()))
            .collect_vec();
        assert!(
            !examples.is_empty() && manual.contains(&format!("KGRAPH {}", name.to_uppercase())),
            "{name}"
        );
    }
}
