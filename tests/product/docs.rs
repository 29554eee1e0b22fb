//! Runs what the manual and `--help` show.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::{Run, command, kgraph, run};

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.sorted().chain(["README.md".into(), "python/README.md".into()]).collect()
}

/// Each fenced block of a page, as its language and its text.
fn blocks(page: &Path) -> Vec<(String, String)> {
    fs::read_to_string(page)
        .unwrap()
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

/// Runs a script as a reader would, with the programs on the `PATH`, and returns what it prints.
fn run_script(script: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_kgraph")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("bash");
    let done = shell.args(["-ec", script]).env("PATH", path).current_dir(folder).output().unwrap();
    assert!(done.status.success(), "{script}\n{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

/// A line of `…` in what the manual shows stands for any number of lines.
fn assert_is_shown(printed: &str, shown: &str) {
    let (mut rest, mut parts) = (printed, shown.split("…\n"));
    let mismatch = format!("the manual shows\n{shown}\nbut this was printed:\n{printed}");
    rest = rest.strip_prefix(parts.next().unwrap()).expect(&mismatch);
    for part in parts {
        rest = if part.is_empty() { "" } else { rest.split_once(part).expect(&mismatch).1 };
    }
    assert_eq!(rest.trim(), "", "{mismatch}");
}

/// Follows a page from top to bottom in `folder`, and returns how many commands it ran.
///
/// | Block | What is done |
/// |---|---|
/// | `toml` or `text`, beginning with `# NAME` | It is saved as that file. |
/// | `sh` | Its `kgraph` commands are run. |
/// | `console` | The same, and they must print what is shown. |
/// | `bash` | A shell runs it, and it must print what a `text` block directly after it shows. |
fn follow(page: &Path, folder: &Path) -> usize {
    let (mut count, mut printed_by_script) = (0, None::<String>);
    for (language, text) in blocks(page) {
        let file = text.lines().next().and_then(|line| line.strip_prefix("# "));
        match (language.as_str(), file, printed_by_script.take()) {
            ("toml" | "text", Some(file), _) => {
                fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
                fs::write(folder.join(file), &text).unwrap();
            }
            ("text", None, Some(printed)) => assert_is_shown(&printed, &text),
            ("bash", ..) if cfg!(unix) => printed_by_script = Some(run_script(&text, folder)),
            ("sh", ..) => {
                for line in text.lines().filter(|line| {
                    line.starts_with("kgraph ") || line.starts_with("cargo run --release -- ")
                }) {
                    pipeline(line, folder);
                    count += 1;
                }
            }
            ("console", ..) => {
                for example in text.split("$ ").skip(1) {
                    let (line, shown) = example.split_once('\n').unwrap();
                    assert_is_shown(&pipeline(line, folder).out, shown);
                    count += 1;
                }
            }
            _ => {}
        }
    }
    count
}

#[test]
fn commands_in_the_manual_run_and_print_what_it_shows() {
    let others = pages().into_iter().filter(|page| !page.ends_with("guide.md"));
    let count: usize = others.map(|page| follow(&page, workspace().path())).sum();
    assert!(count >= 40, "{count}");
}

#[test]
fn the_guide_can_be_followed_in_an_empty_folder() {
    let count = follow(Path::new("docs/guide.md"), tempfile::tempdir().unwrap().path());
    assert!(count >= 15, "{count}");
}

#[test]
fn puzzles_in_the_manual_have_the_answers_that_they_expect() {
    let blocks = pages().into_iter().flat_map(|page| blocks(&page));
    let files = blocks.filter(|(language, text)| language == "toml" && text.contains("[expect]"));
    let files = files.collect_vec();
    assert!(files.len() >= 6);
    for (_, text) in files {
        let solved = kgraph("solve -", &text);
        let wanted = i32::from(text.contains("impossible = true"));
        assert!(solved.code == wanted && solved.err.is_empty(), "{text}\n{}", solved.err);
    }
}

#[test]
fn links_in_the_manual_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        let words: String =
            heading.trim_start_matches(['#', ' ']).chars().filter(is_kept).collect();
        words.to_lowercase().replace(' ', "-")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{page:?}: {link}");
        }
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
