//! Takes the measurements, and prints the tables.
//!
//! Each measurement runs in a child process, so that its peak memory is not mixed with that of
//! others, and so that it can be killed at the *cap* on time or memory.
//!
//! A closure cannot be sent to another process. So the child is this same program, which runs the
//! same table's function, with the number of one measurement in `KGRAPH_MEASUREMENT`. It skips the
//! earlier measurements, takes that one, prints `SECONDS KIBIBYTES ANSWER`, and exits. A table's
//! function must therefore ask for the same measurements in the child as in the parent.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt, fs, thread};

/// The bytes that one measurement may use.
pub const MEMORY_CAP: usize = 8 << 30;

/// The time that one measurement may take.
pub fn time_cap() -> Duration {
    Duration::from_secs(
        env::var("KGRAPH_CAP")
            .map_or(60, |seconds| seconds.parse().expect("KGRAPH_CAP is in whole seconds")),
    )
}

/// The result of one measurement. It displays as its time.
#[derive(Clone)]
pub struct Sample {
    /// Infinite if the measurement reached a cap.
    pub seconds: f64,
    /// The peak resident memory.
    pub mebibytes: f64,
    /// What the work computed, as text that can be compared with a peer's.
    pub answer: String,
}

impl Sample {
    fn capped() -> Self {
        Self { seconds: f64::INFINITY, mebibytes: 0.0, answer: String::new() }
    }

    /// How many times as long `peer` took, or a lower bound on that if the peer reached a cap.
    pub fn speedup_over(&self, peer: &Self) -> String {
        if peer.seconds.is_finite() {
            let gain = peer.seconds / self.seconds;
            format!("{gain:.*}", usize::from(gain < 10.0))
        } else {
            format!(">{:.0}", time_cap().as_secs_f64() / self.seconds)
        }
    }

    /// Panics if the peer finished with a different answer.
    pub fn assert_agrees_with(&self, peer: &Self) {
        assert!(
            peer.seconds.is_infinite() || self.answer == peer.answer,
            "{} but the peer has {}",
            self.answer,
            peer.answer
        );
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            f64::INFINITY => formatter.write_str("-"),
            ..0.01 => write!(formatter, "{:.2} ms", self.seconds * 1000.0),
            ..1.0 => write!(formatter, "{:.0} ms", self.seconds * 1000.0),
            _ => write!(formatter, "{:.1} s", self.seconds),
        }
    }
}

/// The state of one table, in the parent process or in a child.
pub struct Bench {
    table: &'static str,
    /// The number of measurements that the table has asked for so far.
    count: usize,
    /// In a child: the number of the measurement to take. In the parent: `None`.
    child_number: Option<usize>,
}

impl Bench {
    pub fn new(table: &'static str) -> Self {
        let bench = Self {
            table,
            count: 0,
            child_number: env::var("KGRAPH_MEASUREMENT")
                .ok()
                .and_then(|number| number.parse().ok()),
        };
        bench.print(&format!("\n## {table}\n"));
        bench
    }

    /// Prints a line of the table. A child prints nothing here.
    pub fn print(&self, line: &str) {
        if self.child_number.is_none() {
            println!("{line}");
        }
    }

    /// Prints the head of a Markdown table, from column names that are separated by `|`.
    pub fn header(&self, columns: &str) {
        self.print(&format!("| {columns} |\n{}|", "|---".repeat(columns.split('|').count())));
    }

    /// Measures `work`, which returns its answer. The time is the median of five runs, or of as
    /// many as start within a second.
    pub fn measure(&mut self, work: impl Fn() -> String) -> Sample {
        self.measure_with(&[], work)
    }

    /// Like `measure`, with more environment variables for the child.
    pub fn measure_with(
        &mut self,
        variables: &[(&str, &str)],
        work: impl Fn() -> String,
    ) -> Sample {
        self.count += 1;
        if self.child_number == Some(self.count) {
            let began = Instant::now();
            let mut times = Vec::new();
            let mut answer = String::new();
            let mut first_peak = None;
            while times.len() < 5 && began.elapsed().as_secs() < 1 {
                let start = Instant::now();
                answer = work();
                times.push(start.elapsed());
                first_peak.get_or_insert_with(|| kibibytes("self", "VmHWM:"));
            }
            times.sort();
            println!(
                "{} {} {answer}",
                times[times.len() / 2].as_secs_f64(),
                first_peak.unwrap_or(0)
            );
            std::process::exit(0);
        }
        let mut child = Command::new(env::current_exe().expect("the benchmark knows its own path"));
        self.run_capped(
            child
                .arg(self.table)
                .env("KGRAPH_MEASUREMENT", self.count.to_string())
                .envs(variables.iter().copied()),
        )
    }

    /// Measures a script in `benches/peers`, or returns `None` if `KGRAPH_PYTHON` is not set. The
    /// script gets the time cap as its last argument, and prints the same line as a child does.
    pub fn python(&self, script: &str, arguments: &[&str]) -> Option<Sample> {
        let mut python = Command::new(env::var_os("KGRAPH_PYTHON")?);
        Some(
            self.run_capped(
                python
                    .arg(format!("benches/peers/{script}"))
                    .args(arguments)
                    .arg(time_cap().as_secs().to_string()),
            ),
        )
    }

    /// Runs a command and parses the line that it prints. The command is killed if it reaches a
    /// cap.
    fn run_capped(&self, command: &mut Command) -> Sample {
        // A child skips every measurement but its own.
        if self.child_number.is_some() {
            return Sample::capped();
        }
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the measurement starts");
        let began = Instant::now();
        // A search that stops itself at the time cap needs a moment more to print its bounds.
        let grace = Duration::from_secs(2);
        let status = loop {
            if let Some(status) = child.try_wait().expect("the child can be waited for") {
                break status;
            }
            if began.elapsed() > time_cap() + grace
                || kibibytes(&child.id().to_string(), "VmRSS:") as usize > MEMORY_CAP >> 10
            {
                child.kill().and_then(|()| child.wait()).expect("the child can be ended");
                return Sample::capped();
            }
            thread::sleep(Duration::from_millis(50));
        };
        assert!(status.success(), "{command:?} failed");
        let output =
            String::from_utf8(child.wait_with_output().expect("its output can be read").stdout)
                .expect("its output is text");
        let mut words = output.trim().splitn(3, ' ');
        let mut number = || {
            words
                .next()
                .and_then(|word| word.parse::<f64>().ok())
                .expect("it prints seconds and KiB")
        };
        Sample {
            seconds: number(),
            mebibytes: number() / 1024.0,
            answer: words.next().unwrap_or_default().into(),
        }
    }
}

/// Reads an amount of memory from Linux's `/proc/PROCESS/status`. Returns 0 on other systems.
fn kibibytes(process: &str, label: &str) -> u32 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .split_once(label)
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok())
        .unwrap_or(0)
}
