//! The flags of long work, and the progress line.

use std::io::IsTerminal;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use kgraph::{Limits, Progress, Stop};

use super::interrupt;
use super::text::grouped;

/// Work that ends sooner than this shows no progress.
const MOMENT: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop after this long, with the best known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Stop rather than use more memory, such as 512M or 4G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<usize>,
}

impl LimitArgs {
    /// These limits, with `timeout` if the user gave none.
    pub fn or_timeout(&self, timeout: Option<Duration>) -> Self {
        Self { timeout: self.timeout.or(timeout), ..*self }
    }

    /// Runs `work` under these limits, stopping it on Ctrl-C and showing its progress on a terminal.
    pub fn watch<T>(&self, work: impl FnOnce(Limits) -> T) -> T {
        let mut limits = Limits::default();
        if let Some(threads) = self.threads {
            limits = limits.threads(threads.into());
        }
        if let Some(timeout) = self.timeout {
            limits = limits.timeout(timeout);
        }
        if let Some(bytes) = self.max_memory {
            limits = limits.max_memory(bytes);
        }
        interrupt::while_searching(|flag| {
            let limits = limits.interrupt(flag);
            if std::io::stderr().is_terminal() { with_progress(limits, work) } else { work(limits) }
        })
    }
}

fn with_progress<T>(limits: Limits, work: impl FnOnce(Limits) -> T) -> T {
    let bar = ProgressBar::hidden().with_style(
        ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_spinner()),
    );
    let (finished, watcher) = mpsc::channel::<()>();
    let reporter = bar.clone();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if watcher.recv_timeout(MOMENT) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while watcher.recv_timeout(MOMENT / 4) == Err(mpsc::RecvTimeoutError::Timeout) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        let _finished = finished;
        work(limits.on_progress(move |progress| reporter.set_message(describe(progress))))
    })
}

fn describe(progress: &Progress) -> String {
    let bounds = match (progress.at_least, progress.at_most) {
        (Some(least), Some(most)) => format!("between {least} and {most}; "),
        (Some(least), None) => format!("at least {least}; "),
        (None, Some(most)) => format!("at most {most}; "),
        (None, None) => String::new(),
    };
    format!("{bounds}{}: {}", progress.activity, grouped(&progress.visited))
}

/// Tells a person what stopped the work, and how to let it go further.
pub fn stop_notice(stop: Stop) -> String {
    match stop {
        Stop::Timeout => format!("Stopped by {stop}; raise --timeout to go further."),
        Stop::Memory => format!("Stopped by {stop}; raise --max-memory to go further."),
        _ => format!("Stopped by {stop}."),
    }
}

/// The value of the JSON key `stopped`.
pub fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Timeout => "timeout",
        Stop::Memory => "memory",
        _ => "interrupt",
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .trim()
        .trim_end_matches('s')
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) =
        text.split_at(text.find(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&prefix| prefix == unit.trim_end_matches('B').trim_end_matches('I'));
    let (whole, fraction) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    let size = || {
        let scaled =
            format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(1 << (10 * power?))?;
        usize::try_from(scaled / 10_u128.checked_pow(fraction.len().try_into().ok()?)?).ok()
    };
    match size() {
        Some(bytes) if bytes >= 1024 => Ok(bytes),
        _ => Err("give a size of at least 1K with its unit, such as 512M or 4G"),
    }
}
