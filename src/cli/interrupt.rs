//! Handles Ctrl-C, SIGTERM and SIGHUP.
//!
//! During a search, the first signal asks the search to stop and give the best that it knows. Any
//! other signal ends the program at once, after removing a half-written output file.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::status::Status;

/// A second signal within this time is ignored. One Ctrl-C can arrive twice, by way of a parent
/// process and of the process group.
const ECHO: Duration = Duration::from_secs(1);

static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static UNFINISHED_FILE: Mutex<Option<PathBuf>> = Mutex::new(None);

/// The flag that Ctrl-C raises. The handler is installed on first use, so quick commands never pay
/// for it.
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // Without a handler a signal still ends the process, only less gracefully.
    // This one is not installed if SIGINT is ignored, as it is for a shell's background job.
    let _ = ctrlc::try_set_handler(on_signal);
    #[cfg(unix)]
    let _ = watch_termination();
    Arc::default()
});

#[cfg(unix)]
fn watch_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    // Under `nohup` a hangup is ignored, and must stay so. Linux lists such signals as a mask.
    // Other systems do not, so there SIGHUP is left to do whatever it did.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let bit_of = |signal: i32| 1_u64 << (signal - 1);
    let ignored = ignored.unwrap_or(bit_of(SIGHUP));
    let wanted = [SIGHUP, SIGTERM].into_iter().filter(|&signal| ignored & bit_of(signal) == 0);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| on_signal()))?;
    Ok(())
}

fn on_signal() {
    match FIRST_SIGNAL.get() {
        Some(time) if time.elapsed() < ECHO => {}
        None if IS_SEARCHING.load(Relaxed) => {
            FIRST_SIGNAL.get_or_init(Instant::now);
            RAISED.store(true, Relaxed);
        }
        _ => {
            if let Some(path) = &*UNFINISHED_FILE.lock().unwrap_or_else(PoisonError::into_inner) {
                let _ = std::fs::remove_file(path);
            }
            std::process::exit(Status::Stopped as i32);
        }
    }
}

/// Whether a signal has asked a search to stop.
pub fn was_raised() -> bool {
    FIRST_SIGNAL.get().is_some()
}

/// Runs `search`, and gives it the flag that a signal raises.
pub fn while_searching<T>(search: impl FnOnce(Arc<AtomicBool>) -> T) -> T {
    IS_SEARCHING.store(true, Relaxed);
    let result = search(RAISED.clone());
    IS_SEARCHING.store(false, Relaxed);
    result
}

/// Has the temporary file at `path` removed if Ctrl-C ends the program.
pub fn remove_on_exit(path: &Path) {
    LazyLock::force(&RAISED);
    *UNFINISHED_FILE.lock().unwrap_or_else(PoisonError::into_inner) = Some(path.into());
}
