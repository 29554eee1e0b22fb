//! Shows the progress of long work: as one live line on a terminal, and as an occasional line in a
//! log.

use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use kgraph::front_end::printout::Opening;
use kgraph::{Limits, Progress, grouped};

use crate::cli::messages::note;

/// Work that ends sooner than this shows no progress.
const MOMENT: Duration = Duration::from_millis(400);
/// In a log the lines begin this far apart, and the gap doubles up to the longest.
const FIRST_GAP: Duration = Duration::from_secs(4);
const LONGEST_GAP: Duration = Duration::from_mins(1);

/// Runs `work` with `limits`, and shows its reports on standard error. `sought` names the number
/// that the work is looking for, as in "the answer is at least 12".
pub fn shown<T>(limits: Limits, sought: &str, work: impl FnOnce(Limits) -> T) -> T {
    let latest = Arc::new(Mutex::new(Progress::default()));
    let reported = latest.clone();
    // Nothing is ever sent. Dropping the sender when the work ends wakes the watcher at once.
    let (finished, watcher) = mpsc::channel::<()>();
    let line = move || describe(&latest.lock().unwrap_or_else(PoisonError::into_inner), sought);
    std::thread::scope(|scope| {
        let show = if std::io::stderr().is_terminal() { on_terminal } else { in_log };
        // If no thread can be started, the work runs without showing progress.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || show(&watcher, &line));
        let _finished = finished;
        work(limits.on_progress(move |progress| {
            reported.lock().unwrap_or_else(PoisonError::into_inner).clone_from(progress);
        }))
    })
}

/// Waits this long, or until the work ends. Returns whether it is still going on.
fn goes_on(watcher: &Receiver<()>, wait: Duration) -> bool {
    watcher.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
}

fn on_terminal(watcher: &Receiver<()>, line: &dyn Fn() -> String) {
    if goes_on(watcher, MOMENT) {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let bar = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_elapsed(MOMENT);
        while goes_on(watcher, MOMENT / 4) {
            bar.set_message(line());
            bar.tick();
        }
        bar.finish_and_clear();
    }
}

fn in_log(watcher: &Receiver<()>, line: &dyn Fn() -> String) {
    let began = Instant::now();
    let mut gap = FIRST_GAP;
    while goes_on(watcher, gap) {
        note(&format!("{}{} s; {}", Opening::Progress, began.elapsed().as_secs(), line()));
        gap = LONGEST_GAP.min(began.elapsed());
    }
}

fn describe(progress: &Progress, sought: &str) -> String {
    let activity = match (progress.activity, progress.visited) {
        ("", _) => "preparing".into(),
        (activity, 0) => activity.into(),
        (activity, count) => format!("{activity} ({} so far)", grouped(&count)),
    };
    match (progress.at_least.filter(|&least| least > 0), progress.at_most) {
        (Some(least), Some(most)) if least == most => format!("{activity}; {sought} is {least}"),
        (Some(least), Some(most)) => {
            format!("{activity}; {sought} is between {least} and {most}")
        }
        (Some(least), None) => format!("{activity}; {sought} is at least {least}"),
        (None, Some(most)) => format!("{activity}; {sought} is at most {most}"),
        (None, None) => activity,
    }
}
