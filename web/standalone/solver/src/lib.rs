//! The studio's jobs as WebAssembly. `../worker.js` calls them, and defines the imported functions.

use std::time::Duration;

use kgraph::front_end::studio::{self, SEARCH_MEMORY, SEARCH_TIME};
use kgraph::{Limits, Progress};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportBounds)]
    fn report_bounds(at_least: Option<usize>, at_most: Option<usize>);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(reply: &str);
}

/// The JSON that the server gives for `GET /start`.
#[wasm_bindgen]
#[must_use]
pub fn start() -> String {
    studio::start(&studio::default_puzzle()).to_string()
}

/// The last line of JSON that the server gives for `POST /work`.
#[wasm_bindgen]
#[must_use]
pub fn work(request: &str) -> String {
    // A panic and a failed allocation both end in a trap. Only a panic comes through this hook.
    std::panic::set_hook(Box::new(|_| report_panic(&studio::crashed().to_string())));
    let limits = |longest: Duration| {
        Limits::default()
            .threads(1)
            .timeout(longest.min(SEARCH_TIME))
            .max_memory(SEARCH_MEMORY)
            .on_progress(|progress: &Progress| report_bounds(progress.at_least, progress.at_most))
    };
    studio::run(request.as_bytes(), &limits).to_string()
}
