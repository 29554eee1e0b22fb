//! The work behind the studio. `kgraph studio` runs it in its server, and the one-file studio runs
//! it in the browser, as WebAssembly. `web/studio/types.d.ts` describes the JSON.

mod download;
mod hardest;
mod jobs;
mod remedy;

use std::time::Duration;

use serde_json::{Value, json};

use super::collection::{self, COLLECTION};
use crate::error::Error;
use crate::limits::Limits;
use crate::puzzle::{Puzzle, Spec};
use jobs::JobFailure;
pub use jobs::check_size;

/// The time limit of a search, unless the user gives another.
pub const SEARCH_TIME: Duration = Duration::from_mins(1);
/// The memory limit of a search, unless the user gives another.
pub const SEARCH_MEMORY: usize = 512 << 20;

/// The puzzle that the studio opens with, unless the user names another.
#[must_use]
pub fn default_puzzle() -> Spec {
    let puzzle = collection::find("four_knights").and_then(|(_, text)| text.parse::<Puzzle>().ok());
    puzzle.unwrap_or_else(|| unreachable!("the tests read the whole collection")).to_spec()
}

/// What the editor needs in order to start: the `first` puzzle, and the built-in ones.
#[must_use]
pub fn start(first: &Spec) -> Value {
    json!({"spec": first, "collection": COLLECTION})
}

/// Runs the job that `request` describes, and returns an object with its `result` or its `error`.
/// `limits` is given the longest time that a part of the job should take.
pub fn run(request: &[u8], limits: &dyn Fn(Duration) -> Limits) -> Value {
    match jobs::run(request, limits) {
        Ok(result) => json!({"result": result}),
        Err(JobFailure::File(error)) => json!({"error": error.reworded(remedy::with_control)}),
        Err(JobFailure::Request(error)) => json!({"error": error.reworded(remedy::with_control)}),
    }
}

/// The reply for a job that ended without one.
#[must_use]
pub fn crashed() -> Value {
    json!({"error": Error::internal("the work failed")})
}
