use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use kgraph::{Limits, Outcome, Puzzle, SolveOptions, Stop, Verdict, solve};

use crate::{command, kgraph};

/// Its optimum is 70, which takes a minute to prove.
const HARD: &str = "start = 'BBBBB/BBBBB/BBBBB/BB.WW/WWWWW/WWWWW/WWWWW'";

#[test]
fn each_limit_ends_in_a_legal_solution_and_true_bounds() {
    let flag = Arc::new(AtomicBool::new(false));
    let raise = flag.clone();
    let interrupted = Limits::default()
        .interrupt(flag)
        .on_progress(move |progress| raise.store(progress.at_most.is_some(), Ordering::Relaxed));
    let puzzle: Puzzle = HARD.parse().unwrap();
    for (limits, stop) in [
        (Limits::default().timeout(Duration::from_millis(200)), Stop::Timeout),
        (Limits::default().max_memory(1 << 20), Stop::Memory),
        (interrupted, Stop::Interrupt),
    ] {
        let mut options = SolveOptions::default();
        options.limits = limits;
        let Outcome::Stopped { by, lower_bound, best, .. } = solve(&puzzle, &options).unwrap()
        else {
            panic!("{stop:?} gave no bounds")
        };
        assert!(by == stop && (34..=70).contains(&lower_bound), "{by:?} {lower_bound}");
        // A slow machine may find no solution before the time is up.
        assert!(best.is_some() || stop == Stop::Timeout, "{stop:?}");
        if let Some(best) = best {
            assert!(
                best.length() >= 70 && matches!(puzzle.verify(best.moves()), Verdict::Valid(_))
            );
        }
    }
}

#[test]
fn a_proof_goes_on_in_little_memory() {
    let answer = kgraph("solve puzzles/mandarin.toml --json --max-memory 256K", "");
    assert_eq!((answer.code, &answer.json()["length"]), (0, &30.into()));
}

#[test]
fn a_stopped_command_exits_with_3_and_claims_nothing() {
    for (arguments, key, value) in [
        ("solve - --method bfs --max-memory 1M", "status", "\"unknown\""),
        ("solve - --max-memory 1M", "status", "\"bounded\""),
        ("solve - --timeout 0.1", "stopped", "\"timeout\""),
        ("explore - --max-memory 1M", "complete", "false"),
        ("tour 8x8 --count --max-memory 1M", "tours", "null"),
        ("tour 100x100 --timeout 0", "tour", "null"),
        ("analyze 30x30 --domination --timeout 0.2", "domination_number", "null"),
        ("distance 200x200 a1 --wrap both --timeout 0", "stopped", "\"timeout\""),
        ("distance 200x200 a1 b7 --piece camel --timeout 0", "stopped", "\"timeout\""),
        ("distance 50x50 a1 b7 --method dfs --timeout 0", "stopped", "\"timeout\""),
        ("distance 900x900 a1 b7 --piece queen --max-memory 5M", "stopped", "\"memory\""),
        ("design 6x6 --white 4 --black 4 --timeout 0.3", "exhaustive", "false"),
    ] {
        let stopped = kgraph(&format!("{arguments} --json"), HARD);
        assert_eq!(
            (stopped.code, stopped.json()[key].to_string()),
            (3, value.to_owned()),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command("tour 300x300").spawn().unwrap();
    child.stdin.take().unwrap().flush().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
