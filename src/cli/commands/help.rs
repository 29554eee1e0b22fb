//! Keeps `-h` short. It shows only the flags that most people need, and `--help` shows them all.

/// The flags that `-h` shows for each command. A command that is not listed has few flags anyway.
const COMMON_FLAGS: &[(&str, &[&str])] = &[
    ("solve", &["start", "goal", "count", "steps", "timeout", "json"]),
    ("explain", &["start", "goal", "output", "certificate", "timeout", "json"]),
    ("verify", &["json"]),
    ("explore", &["farthest", "diameter", "timeout", "json"]),
    ("render", &["output", "view", "hide", "title", "targets"]),
    ("studio", &["port", "no-open"]),
    ("distance", &["piece", "all", "via", "quiet", "output", "json"]),
    ("analyze", &["piece", "json"]),
    ("export", &["format", "graph", "layout", "output"]),
    ("tour", &["closed", "from", "count", "output", "json"]),
    ("design", &["white", "black", "squares", "levels", "length", "output", "append", "timeout"]),
    ("check", &["timeout", "json"]),
];

pub fn with_short_help(mut program: clap::Command) -> clap::Command {
    for &(name, common) in COMMON_FLAGS {
        let shorten = |argument: clap::Arg| {
            let is_rare = argument.get_long().is_some_and(|flag| !common.contains(&flag));
            argument.hide_short_help(is_rare)
        };
        program = program.mut_subcommand(name, |command| command.mut_args(shorten));
    }
    program
}
