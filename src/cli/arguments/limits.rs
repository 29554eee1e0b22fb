//! The flags that limit time, memory and threads, and running work under those limits.

use std::time::Duration;

use kgraph::Limits;

use crate::cli::{interrupt, progress};

/// After Ctrl-C has ended a search, drawing what it has found may take this long.
const LAST_MOMENT: Duration = Duration::from_millis(700);

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop after this long, and give the best answer so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Stop rather than use more memory, such as 512M or 4G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<usize>,
}

impl LimitArgs {
    /// These limits, with `timeout` if the user gave none.
    pub fn or_timeout(&self, timeout: Option<Duration>) -> Self {
        Self { timeout: self.timeout.or(timeout), ..*self }
    }

    /// These limits, with `bytes` if the user gave no memory limit.
    pub fn or_memory(&self, bytes: usize) -> Self {
        Self { max_memory: self.max_memory.or(Some(bytes)), ..*self }
    }

    /// These limits, with no more time than `longest`.
    pub fn within(&self, longest: Duration) -> Self {
        Self {
            timeout: Some(self.timeout.map_or(longest, |timeout| timeout.min(longest))),
            ..*self
        }
    }

    /// Runs `work` under these limits, stopping it on Ctrl-C and showing its progress on a
    /// terminal.
    pub fn watch<T>(&self, work: impl FnOnce(Limits) -> T) -> T {
        self.watch_for("the answer", work)
    }

    /// Like [`Self::watch`], with other words than "the answer" for what the work seeks.
    pub fn watch_for<T>(&self, sought: &str, work: impl FnOnce(Limits) -> T) -> T {
        interrupt::while_searching(|flag| {
            progress::shown(self.limits().interrupt(flag), sought, work)
        })
    }

    /// Like [`Self::watch`], for writing a result. `--timeout` does not apply, because it is for
    /// the search. If Ctrl-C has ended the search, the writing gets only a moment.
    pub fn watch_output<T>(&self, work: impl FnOnce(Limits) -> T) -> T {
        if interrupt::was_raised() {
            work(Self { timeout: Some(LAST_MOMENT), ..*self }.limits())
        } else {
            Self { timeout: None, ..*self }.watch(work)
        }
    }

    /// The time and memory limits, as they would be typed again.
    pub fn as_typed(&self) -> Vec<String> {
        const MEBIBYTE: usize = 1 << 20;
        let timeout = self.timeout.map(|timeout| format!("--timeout {}", timeout.as_secs_f64()));
        let memory = self.max_memory.map(|bytes| match bytes % MEBIBYTE {
            0 => format!("--max-memory {}M", bytes / MEBIBYTE),
            _ => format!("--max-memory {bytes}"),
        });
        timeout.into_iter().chain(memory).collect()
    }

    pub fn limits(&self) -> Limits {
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
        limits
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
    let size = parse_size::Config::new().with_binary().parse_size(text.trim());
    match size.ok().map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)) {
        Some(bytes) if bytes >= 1024 => Ok(bytes),
        _ => Err("give a size of at least 1K with its unit, such as 512M or 4G"),
    }
}
