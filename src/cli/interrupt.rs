//! Ctrl-C: it asks a search for its best answer, and otherwise ends the program without leaving half a file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::ending::Status;

/// One Ctrl-C can arrive twice, by way of a parent process and of the process group.
const ECHO: Duration = Duration::from_secs(1);

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static UNFINISHED_FILE: Mutex<Option<PathBuf>> = Mutex::new(None);

/// The flag that Ctrl-C raises. The handler is installed on first use, so quick commands never pay for it.
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let mut first: Option<Instant> = None;
    // Without a handler Ctrl-C still ends the process, only less gracefully.
    let _ = ctrlc::set_handler(move || match first {
        Some(time) if time.elapsed() < ECHO => {}
        None if IS_SEARCHING.load(Relaxed) => {
            first = Some(Instant::now());
            RAISED.store(true, Relaxed);
        }
        _ => {
            if let Some(path) = &*UNFINISHED_FILE.lock().unwrap_or_else(PoisonError::into_inner) {
                let _ = std::fs::remove_file(path);
            }
            std::process::exit(Status::Stopped as i32);
        }
    });
    Arc::default()
});

/// Runs a search that watches the flag.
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
